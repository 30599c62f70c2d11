"""Administration of the PostgreSQL store. Each change is one transaction."""

import time
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import psycopg
from psycopg.rows import DictRow, args_row
from psycopg.sql import SQL, Identifier

from domain.refusal import Refusal
from server.store.admin import STOP_IT_FIRST, EventRecord, nothing_in
from server.store.faults import DamagedError
from server.store.postgres import event_store
from server.store.postgres.connections import Connection
from server.store.postgres.schemas import schema_of

_SETTINGS = """
    SET lock_timeout = '10s';
    SET statement_timeout = 0;
    SET idle_in_transaction_session_timeout = 0;
    SELECT set_config('synchronous_commit', 'on', false) WHERE current_setting('synchronous_commit') = 'off'
"""
_ROWS = """SELECT originator_id, originator_version, coalesce(topic, ''), coalesce(state, '')
    FROM stored_events ORDER BY notification_id"""
_CORRUPTION = "XX"
_COPY = "COPY stored_events (originator_id, originator_version, topic, state) FROM STDIN"
# The planner keeps samples of each column, until the column is given a type.
_FORGET_SAMPLES = "ALTER TABLE stored_events ALTER originator_id TYPE text, ALTER state TYPE bytea"
_SET_ASIDE = SQL("""
    ALTER TABLE stored_events RENAME TO {0};
    CREATE TABLE stored_events (LIKE {0} INCLUDING ALL);
    ALTER SEQUENCE stored_events_notification_id_seq OWNED BY stored_events.notification_id
""")
_TRIES, _RETRY_SECONDS = 10, 0.03


@contextmanager
def opened(
    url: str, name: str, *, exclusive: bool = False, create: bool = False
) -> Iterator["PostgresAdmin"]:
    if create:
        event_store.create_tables(url)
    with _connected(url, name) as connection:
        if not event_store.check_format(connection, f"The store in {name}"):
            raise nothing_in(name)
        if exclusive:
            _keep_servers_out(connection, name)
        yield PostgresAdmin(connection, url, name)


def _keep_servers_out(connection: Connection, name: str) -> None:
    """The lock lasts until the connection closes. Queueing for it would shut a running server out."""
    lock = schema_of(connection).serving_lock
    for _ in range(_TRIES):
        if connection.execute("SELECT WHERE pg_try_advisory_lock(%s)", [lock]).rowcount:
            return
        # The connections of a server that has just stopped take a moment to go.
        time.sleep(_RETRY_SECONDS)
    raise Refusal("unavailable", f"Another Roundkeeper is running on {name}. {STOP_IT_FIRST}")


@contextmanager
def _connected(url: str, name: str) -> Iterator[Connection]:
    try:
        with event_store.connect(url) as connection:
            connection.execute(_SETTINGS)
            yield connection
    except psycopg.Error as error:
        why = " ".join(str(error).split())
        kind = DamagedError if (error.sqlstate or "").startswith(_CORRUPTION) else Refusal
        raise kind("unavailable", f"Cannot use {name}: {why}") from None


class PostgresAdmin:
    def __init__(self, connection: Connection, url: str, name: str) -> None:
        self.name = name
        self._connection = connection
        self._url = url
        self._aside = ""

    def is_empty(self) -> bool:
        with _connected(self._url, self.name) as connection:
            return not connection.execute("SELECT FROM stored_events LIMIT 1").rowcount

    def records(self) -> Iterator[EventRecord]:
        """One statement sees one snapshot. It gets its own connection, because a reader may abandon it."""
        with (
            _connected(self._url, self.name) as connection,
            connection.transaction(),
            connection.cursor("rows", row_factory=args_row(EventRecord)) as cursor,
        ):
            cursor.itersize = 1000
            yield from cursor.execute(_ROWS)

    def replace(self, records: Iterable[EventRecord]) -> None:
        with self._changing() as cursor:
            if self._aside:
                cursor.execute(_SET_ASIDE.format(Identifier(self._aside)))
            cursor.execute("TRUNCATE stored_events")
            with cursor.copy(_COPY) as copy:
                for record in records:
                    copy.write_row(record)

    def delete(self, streams: Collection[str]) -> None:
        """DELETE would leave the bytes in the table's file. TRUNCATE starts a new file."""
        with self._changing() as cursor:
            cursor.execute("CREATE TEMPORARY TABLE staying (LIKE stored_events) ON COMMIT DROP")
            cursor.execute(
                "INSERT INTO staying SELECT * FROM stored_events WHERE originator_id <> ALL(%s)",
                [list(streams)],
            )
            cursor.execute("TRUNCATE stored_events")
            cursor.execute(_FORGET_SAMPLES)
            cursor.execute("INSERT INTO stored_events SELECT * FROM staying ORDER BY notification_id")
        # The old samples are still in that table's file. Only the database's owner may rewrite it.
        with suppress(psycopg.Error):
            self._connection.execute("VACUUM FULL pg_catalog.pg_statistic")

    @contextmanager
    def _changing(self) -> Iterator[psycopg.Cursor[DictRow]]:
        with self._connection.transaction(), self._connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_xact_lock(%s)", [schema_of(self._connection).writers_lock])
            yield cursor
            cursor.execute("ANALYZE stored_events")

    def keep_damaged(self, folder: Path) -> str:
        self._aside = folder.stem.replace("-", "_")
        return self._named(self._aside)

    def kept_damaged(self) -> list[str]:
        query = """SELECT tablename FROM pg_tables
            WHERE schemaname = current_schema() AND tablename ~ '^replaced_[0-9]'"""
        return [self._named(row["tablename"]) for row in self._connection.execute(query)]

    def _named(self, table: str) -> str:
        return f"the table {table} of {self.name}"
