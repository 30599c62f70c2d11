"""The embedded store: `eventsourcing`'s SQLite recorder, made to wait for the disk."""

import sqlite3
from collections.abc import AsyncIterator, Iterator
from contextlib import ExitStack, asynccontextmanager, closing, contextmanager
from pathlib import Path

from eventsourcing.persistence import PersistenceError
from eventsourcing.sqlite import (
    SQLiteApplicationRecorder,
    SQLiteConnection,
    SQLiteConnectionPool,
    SQLiteDatastore,
)

from domain.refusal import Refusal
from server.store.streams import Store

FILE_NAME = "roundkeeper.sqlite"
_LOCK_NAME = "serving.lock"


class _DurablePool(SQLiteConnectionPool):
    def _create_connection(self) -> SQLiteConnection:
        # The library leaves `synchronous` to SQLite's build, and has no setting for it.
        connection = super()._create_connection()
        with connection.cursor() as cursor:
            cursor.execute("PRAGMA synchronous=FULL")
            cursor.execute("PRAGMA fullfsync=ON")
        return connection


def datastore(file: Path) -> SQLiteDatastore:
    uri = file.resolve().as_uri()
    opened = SQLiteDatastore(uri, originator_id_type="text")
    opened.pool = _DurablePool(db_name=uri)
    return opened


def open_store(folder: Path) -> Store:
    file = folder / FILE_NAME
    opened = datastore(file)
    recorder = SQLiteApplicationRecorder(opened)
    try:
        recorder.create_table()
    except (PersistenceError, sqlite3.Error) as error:
        raise Refusal("unavailable", f"{file} cannot be opened: {error}.") from error
    return Store(recorder, opened.close)


@asynccontextmanager
async def opened_store(folder: Path) -> AsyncIterator[Store]:
    store = open_store(folder)
    try:
        yield store
    finally:
        await store.close()


@contextmanager
def only_server_of(
    folder: Path, advice: str = "Stop it, or choose another folder with --data."
) -> Iterator[None]:
    """Two servers on one file would each show their screens a different fight.

    SQLite's own lock works on every system, and ends with the process however that ends.
    """
    file = folder / _LOCK_NAME
    with ExitStack() as stack:
        try:
            lock = stack.enter_context(closing(sqlite3.connect(file, timeout=0)))
            lock.execute("PRAGMA journal_mode=OFF")
            lock.execute("BEGIN EXCLUSIVE")
        except sqlite3.Error as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                raise Refusal("unavailable", f"{file} cannot be opened: {error}.") from error
            raise Refusal("unavailable", f"Another Roundkeeper is running on {folder}. {advice}") from error
        yield
