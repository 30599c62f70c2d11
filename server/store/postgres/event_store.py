"""The shared store: `eventsourcing`'s PostgreSQL recorder, with bounded waits and a lighter lock."""

import asyncio
import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from typing import Any, TypeVar, cast

from eventsourcing.persistence import InterfaceError, OperationalError, PersistenceError, StoredEvent
from eventsourcing.postgres import PostgresApplicationRecorder, PostgresDatastore
from psycopg import Cursor, Error
from psycopg.rows import DictRow
from psycopg.sql import SQL, Composed
from psycopg.types.composite import CompositeInfo, register_composite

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
    def __init__(self, address: Address) -> None:
        super().__init__("", "", "", "", "", originator_id_type="text", schema=address.schema.name)
        self.connections = Connections(address)
        self.pool = cast(Any, self.connections)

    def register_type_adapters(self) -> None:
        # The library's does not quote the schema's name, and so misses one with a capital or a space in it.
        with self.get_connection() as connection:
            for name in self.db_type_names:
                if info := CompositeInfo.fetch(connection, name):
                    register_composite(info, connection)
                    self.psycopg_type_adapters[name] = info
                    self.psycopg_python_types[name] = info.python_type

    @contextmanager
    def get_connection(self) -> Iterator[Connection]:
        try:
            with super().get_connection() as connection:
                yield connection
        except (InterfaceError, OperationalError) as error:
            # The recorder would try these ten times, and so make every wait ten times as long.
            raise PersistenceError(str(error)) from error.__cause__


class Recorder(PostgresApplicationRecorder):
    datastore: Datastore

    def __init__(self, datastore: Datastore) -> None:
        super().__init__(datastore)
        # Events sent as text take five times as long to prepare, and nobody reads their ids.
        insert = self.insert_events_statement.as_string().removesuffix(" RETURNING notification_id")
        self.insert_events_statement = Composed([SQL(insert.replace("%s", "%b"))])

    def insert_events(self, stored_events: Sequence[StoredEvent], **_: Any) -> None:
        """One round trip: a pipeline is a transaction. So no lock is held while a server is waited for."""
        starts = {event.originator_id: event.originator_version for event in reversed(stored_events)}
        lengths = {str(event.originator_id): event.originator_version + 1 for event in stored_events}
        with self.datastore.get_connection() as connection:
            size = sum(len(event.state) for event in stored_events)
            self.datastore.connections.allow(connection, ANSWER_SECONDS + size / _BYTES_A_SECOND)
            with connection.pipeline():
                self._insert_stored_events(connection.cursor(), stored_events)
                after = (list(starts), list(starts.values()), announcement(lengths))
                connection.execute("SELECT after_append(%s::text[], %s::bigint[], %s)", after)

    def probe(self) -> None:
        with self.datastore.transaction(commit=True) as cursor:
            self._lock_table(cursor)
            # Random, because PostgreSQL would compress zeros to nothing.
            cursor.execute("INSERT INTO stored_events VALUES ('', 0, '', %b)", [os.urandom(PROBE_BYTES)])
            cursor.execute("DELETE FROM stored_events WHERE originator_id = ''")

    def _lock_table(self, curs: Cursor[DictRow]) -> None:
        # The library locks the table, and so waits a second whenever it meets autovacuum.
        lock = self.datastore.connections.schema.writers_lock
        curs.execute("SELECT pg_advisory_xact_lock(%s)", [lock], prepare=True)

    def _notify_channel(self, curs: Cursor[DictRow]) -> None:
        """Ours says which streams grew."""


class SharedStore(Store):
    def __init__(self, recorder: Recorder, address: Address) -> None:
        super().__init__(recorder, recorder.probe, recorder.datastore.close)
        self.feed = Feed(Notifications(address, self._faults))
        # Each takes a connection.
        self._readers = ThreadPoolExecutor(3, "store-read")

    async def _query(self, query: Callable[[], T]) -> T:
        async with asyncio.timeout(ANSWER_SECONDS + 1):
            return await asyncio.get_running_loop().run_in_executor(self._readers, query)

    def _may_have_committed(self, error: BaseException | None) -> bool:
        """It did not if nothing was sent, or if the database itself refused it and lived on."""
        if error is None or isinstance(error, UnreachableError):
            return False
        cause = error.__cause__
        return not isinstance(cause, Error) or cause.diag.severity_nonlocalized != "ERROR"

    async def close(self) -> None:
        await super().close()
        self._readers.shutdown(wait=False, cancel_futures=True)


def open_store(url: str, *, reading: bool) -> Store:
    address = Address(url, reading=reading)
    return SharedStore(_recorder(address), address)


def create_tables(url: str) -> None:
    _recorder(Address(url)).datastore.close()


def connect(url: str) -> Connection:
    """For work on the whole store: in autocommit, with no time limits. It creates nothing."""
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


def _recorder(address: Address) -> Recorder:
    """Two servers may start at once on an empty database. A later one takes no lock that play waits for."""
    with ExitStack() as on_failure, _using(address):
        datastore = Datastore(address)
        on_failure.callback(datastore.close)
        recorder = Recorder(datastore)
        with datastore.transaction(commit=True) as cursor:
            cursor.execute("SELECT pg_advisory_xact_lock(%s)", [_SETUP_LOCK])
            if not check_format(cursor.connection, f"The store in {address}"):
                for statement in recorder.sql_create_statements:
                    cursor.execute(statement)
                cursor.execute(_AFTER_APPEND.format(address.schema.appends_channel))
                cursor.execute("CREATE TABLE store_format (version integer NOT NULL)")
                cursor.execute(SQL("COMMENT ON TABLE store_format IS {}").format(MARK))
                cursor.execute("INSERT INTO store_format VALUES (%s)", [FORMAT])
        datastore.register_type_adapters()
        on_failure.pop_all()
    return recorder
