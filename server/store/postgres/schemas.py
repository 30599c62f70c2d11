"""Which PostgreSQL schema holds the store, and the locks and channels that belong to it."""

import hashlib
from dataclasses import dataclass

import psycopg
from psycopg.rows import DictRow
from psycopg.sql import SQL, Identifier

MARK = "A Roundkeeper store, found through search_path."
"""The comment on the table `store_format`. Version 0.1 wrote none."""

# Version 0.1 used `public` whatever the search path said, so its stores are found there too.
_FIND = """
    SELECT coalesce((
        SELECT nspname FROM pg_class AS format JOIN pg_namespace ON pg_namespace.oid = relnamespace
        WHERE relname = 'store_format' AND has_table_privilege(format.oid, 'SELECT') AND (
            nspname = ANY(current_schemas(false))
            OR nspname = 'public' AND obj_description(format.oid, 'pg_class') IS DISTINCT FROM %s
        )
        ORDER BY array_position(current_schemas(false), nspname) NULLS LAST LIMIT 1
    ), current_schema()) AS name
"""


@dataclass(frozen=True)
class Schema:
    """Advisory locks and notifications reach the whole database, so each schema's store has its own."""

    name: str

    @property
    def serving_lock(self) -> int:
        """Every connection of a store shares this advisory lock. Whoever gets it exclusively is alone."""
        return int.from_bytes(b"rk-serve") ^ self._salt

    @property
    def writers_lock(self) -> int:
        """Whoever changes `stored_events` holds this advisory lock until the commit."""
        return int.from_bytes(b"rk-write") ^ self._salt

    @property
    def appends_channel(self) -> str:
        return f"roundkeeper_appends{self._salt or ''}"

    @property
    def notes_channel(self) -> str:
        return f"roundkeeper_notes{self._salt or ''}"

    @property
    def _salt(self) -> int:
        """Zero for `public`, where a 0.1 server may still be running."""
        return 0 if self.name == "public" else int.from_bytes(hashlib.sha256(self.name.encode()).digest()[:7])

    def enter(self, connection: psycopg.Connection[DictRow]) -> None:
        """From here on, the connection's unqualified names are this schema's."""
        connection.execute(SQL("SET search_path = {}").format(Identifier(self.name)))


def schema_of(connection: psycopg.Connection[DictRow]) -> Schema:
    """The first schema on the search path that holds a store, or else the one where a new table would go."""
    [row] = connection.execute(_FIND, [MARK])
    if row["name"] is None:
        raise psycopg.ProgrammingError(
            "its search_path names no schema that this user can use. Create the schema, or grant USAGE."
        )
    if "%" in row["name"]:
        # The driver would take it for a placeholder, in the statements that `eventsourcing` writes.
        raise psycopg.ProgrammingError("the name of its schema must not hold a %.")
    return Schema(row["name"])
