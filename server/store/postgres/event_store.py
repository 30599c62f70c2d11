"""The shared store: `eventsourcing`'s PostgreSQL recorder, with our own connections and insert."""

import asyncio
import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from typing import TypeVar

from eventsourcing.persistence import IntegrityError, PersistenceError, StoredEvent
from eventsourcing.postgres import PostgresApplicationRecorder, PostgresDatastore
from psycopg import Error, errors
from psycopg.sql import SQL

from domain.refusal import Refusal
from server.settings import SettingError
from server.store.feed import Feed
from server.store.format import FORMAT, refuse_newer
from server.store.postgres.connections import (
    ANSWER_SECONDS,
    Address,
    Connection,
    Connections,
    UnreachableError,
)
from server.store.postgres.notifications import Notifications, announcement
from server.store.postgres.schemas import MARK, schema_of
from server.store.streams import PROBE_BYTES, Store

T = TypeVar("T")
_SETUP_LOCK = int.from_bytes(b"rk-setup")
_BYTES_A_SECOND = 2**20
_INSERT = """INSERT INTO stored_events (originator_id, originator_version, topic, state)
    SELECT * FROM unnest(%b::text[], %b::bigint[], %b::text[], %b::bytea[])"""
# A stream that was deleted under a running server must not grow a new end with no beginning.
_AFTER_APPEND = SQL("""
    CREATE FUNCTION after_append(streams text[], starts bigint[], announcement text) RETURNS void
    LANGUAGE plpgsql AS $$ BEGIN
        FOR i IN 1 .. cardinality(streams) LOOP
            IF starts[i] > 0 AND NOT EXISTS (
                SELECT FROM stored_events
                WHERE originator_id = streams[i] AND originator_version = starts[i] - 1
            ) THEN
                RAISE integrity_constraint_violation;
            END IF;
        END LOOP;
        PERFORM pg_notify({}, announcement);
    END $$
""")


class Datastore(PostgresDatastore):
    def __init__(self, connections: Connections) -> None:
        self.connections = connections
        super().__init__("", "", "", "", "", originator_id_type="text", schema=connections.schema.name)

    def register_type_adapters(self) -> None:
        """Only the library's insert needs its row type, whose look-up fails if the schema needs quotes."""

    @contextmanager
    def get_connection(self) -> Iterator[Connection]:
        try:
            with self.connections.connection() as connection:
                yield connection
        except errors.IntegrityError as error:
            raise IntegrityError(str(error)) from error
        except Error as error:
            # The recorder would try an `OperationalError` ten times, and so wait ten times as long.
            raise PersistenceError(str(error)) from error

    def close(self) -> None:
        self.connections.close()


class _PostgresStore(Store):
    def __init__(self, datastore: Datastore, address: Address) -> None:
        super().__init__(PostgresApplicationRecorder(datastore))
        self._datastore = datastore
        self._writers_lock = f"SELECT pg_advisory_xact_lock({address.schema.writers_lock})"
        self.feed = Feed(Notifications(address, self._faults))
        # Few threads, because each takes a connection.
        self._readers = ThreadPoolExecutor(3, "store-read")

    def _insert(self, events: Sequence[StoredEvent]) -> None:
        """The library's insert locks the table, and so waits a second whenever it meets autovacuum.

        A pipeline is a transaction in one round trip, so a server that stalls holds no lock meanwhile.
        """
        rows = ((e.originator_id, e.originator_version, e.topic, e.state) for e in events)
        starts = {event.originator_id: event.originator_version for event in reversed(events)}
        lengths = {str(event.originator_id): event.originator_version + 1 for event in events}
        with self._datastore.get_connection() as connection:
            size = sum(len(event.state) for event in events)
            self._datastore.connections.allow(connection, ANSWER_SECONDS + size / _BYTES_A_SECOND)
            with connection.pipeline():
                connection.execute(self._writers_lock)
                connection.execute(_INSERT, [list(column) for column in zip(*rows, strict=True)])
                after = (list(starts), list(starts.values()), announcement(lengths))
                connection.execute("SELECT after_append(%s::text[], %s::bigint[], %s)", after)

    def _probe(self) -> None:
        with self._datastore.transaction(commit=True) as cursor:
            cursor.execute(self._writers_lock)
            # Random, because PostgreSQL would compress zeros to nothing.
            cursor.execute("INSERT INTO stored_events VALUES ('', 0, '', %b)", [os.urandom(PROBE_BYTES)])
            cursor.execute("DELETE FROM stored_events WHERE originator_id = ''")

    async def _query(self, query: Callable[[], T]) -> T:
        async with asyncio.timeout(ANSWER_SECONDS + 1):
            return await asyncio.get_running_loop().run_in_executor(self._readers, query)

    def _may_have_committed(self, error: BaseException) -> bool:
        """A commit surely failed if nothing was sent, or if the database refused it and kept running."""
        if isinstance(error, UnreachableError):
            return False
        cause = error.__cause__
        return not isinstance(cause, Error) or cause.diag.severity_nonlocalized != "ERROR"

    async def close(self) -> None:
        await super().close()
        self._datastore.close()
        self._readers.shutdown(wait=False, cancel_futures=True)


def open_store(url: str, *, reading: bool) -> Store:
    address = Address(url, reading=reading)
    return _PostgresStore(_set_up(address), address)


def create_tables(url: str) -> None:
    _set_up(Address(url)).close()


def connect(url: str) -> Connection:
    """A connection for administration: in autocommit, with no time limits. It creates nothing."""
    address = Address(url, reading=True)
    with ExitStack() as on_failure, _using(address):
        connection = on_failure.enter_context(address.connect())
        schema_of(connection).enter(connection)
        on_failure.pop_all()
    return connection


def check_format(connection: Connection, what: str) -> bool:
    """Whether the connection's schema holds a store. One from a newer release is refused."""
    found = connection.execute(
        "SELECT FROM pg_tables WHERE schemaname = current_schema() AND tablename = 'store_format'"
    )
    if found.rowcount:
        for row in connection.execute("SELECT version FROM store_format"):
            refuse_newer(row["version"], what)
    return bool(found.rowcount)


@contextmanager
def _using(address: Address) -> Iterator[None]:
    try:
        yield
    except (PersistenceError, Error) as error:
        message = f"Cannot use {address}: {' '.join(str(error).split())}"
        raise (SettingError(message) if address.is_malformed() else Refusal("unavailable", message)) from None


def _set_up(address: Address) -> Datastore:
    """Two servers may start at once on an empty database. Setup takes no lock that play waits for."""
    with ExitStack() as on_failure, _using(address):
        datastore = Datastore(Connections(address))
        on_failure.callback(datastore.close)
        with datastore.transaction(commit=True) as cursor:
            cursor.execute("SELECT pg_advisory_xact_lock(%s)", [_SETUP_LOCK])
            if not check_format(cursor.connection, f"The store in {address}"):
                for statement in PostgresApplicationRecorder(datastore).sql_create_statements:
                    cursor.execute(statement)
                cursor.execute(_AFTER_APPEND.format(address.schema.appends_channel))
                cursor.execute("CREATE TABLE store_format (version integer NOT NULL)")
                cursor.execute(SQL("COMMENT ON TABLE store_format IS {}").format(MARK))
                cursor.execute("INSERT INTO store_format VALUES (%s)", [FORMAT])
        on_failure.pop_all()
    return datastore
