"""The shared store: `eventsourcing`'s PostgreSQL recorder, with bounded waits and a lighter lock."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from typing import Any, cast

from eventsourcing.persistence import InterfaceError, OperationalError, PersistenceError, StoredEvent
from eventsourcing.postgres import PostgresApplicationRecorder, PostgresDatastore
from psycopg import Cursor
from psycopg.rows import DictRow

from domain.refusal import Refusal
from server.store.connections import ANSWER_SECONDS, Address, Connection, Connections
from server.store.format import FORMAT, refuse_newer
from server.store.streams import Store

WRITERS_LOCK = int.from_bytes(b"rk-write")
"""Whoever changes `stored_events` holds this advisory lock until the commit."""
_SETUP_LOCK = int.from_bytes(b"rk-setup")
_BYTES_A_SECOND = 2**20


class Datastore(PostgresDatastore):
    def __init__(self, address: Address) -> None:
        super().__init__("", "", "", "", "", originator_id_type="text")
        self.connections = Connections(address)
        self.pool = cast(Any, self.connections)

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

    def insert_events(self, stored_events: Sequence[StoredEvent], **_: Any) -> None:
        """One round trip: a pipeline is a transaction. So no lock is held while a server is waited for."""
        with self.datastore.get_connection() as connection:
            size = sum(len(event.state) for event in stored_events)
            self.datastore.connections.allow(connection, ANSWER_SECONDS + size / _BYTES_A_SECOND)
            with connection.pipeline(), connection.cursor() as cursor:
                self._insert_stored_events(cursor, stored_events)

    def _lock_table(self, curs: Cursor[DictRow]) -> None:
        # The library locks the table, and so waits a second whenever it meets autovacuum.
        curs.execute("SELECT pg_advisory_xact_lock(%s)", [WRITERS_LOCK], prepare=True)


def open_store(url: str) -> Store:
    recorder = _recorder(Address(url))
    return Store(recorder, recorder.datastore.close)


def create_tables(url: str) -> None:
    _recorder(Address(url)).datastore.close()


def connect(url: str) -> Connection:
    """For work on the whole store: in autocommit, with no time limits. It creates nothing."""
    address = Address(url)
    with _using(address):
        return address.connect()


def check_format(connection: Connection, what: str) -> bool:
    """Whether the database holds a store. One from a newer release is refused."""
    found = connection.execute(
        "SELECT FROM pg_tables WHERE schemaname = 'public' AND tablename = 'store_format'"
    )
    if found.rowcount:
        for row in connection.execute("SELECT version FROM public.store_format"):
            refuse_newer(row["version"], what)
    return bool(found.rowcount)


@contextmanager
def _using(address: Address) -> Iterator[None]:
    try:
        yield
    except PersistenceError as error:
        raise Refusal("unavailable", f"Cannot use {address}: {' '.join(str(error).split())}") from None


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
                cursor.execute("CREATE TABLE public.store_format (version integer NOT NULL)")
                cursor.execute("INSERT INTO public.store_format VALUES (%s)", [FORMAT])
        datastore.register_type_adapters()
        on_failure.pop_all()
    return recorder
