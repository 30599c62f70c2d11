"""The embedded store: `eventsourcing`'s SQLite recorder, made to wait for the disk."""

import asyncio
import logging
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from functools import partial
from pathlib import Path

from eventsourcing.persistence import PersistenceError
from eventsourcing.sqlite import (
    SQLiteApplicationRecorder,
    SQLiteConnection,
    SQLiteConnectionPool,
    SQLiteCursor,
    SQLiteDatastore,
)

from domain.model.table import Table
from domain.refusal import Refusal
from server.backups import folder as backups
from server.store import grants
from server.store.format import FORMAT
from server.store.sqlite import files
from server.store.sqlite.files import FILE_NAME as FILE_NAME
from server.store.sqlite.inserts import Inserter
from server.store.streams import PROBE_BYTES, Store
from server.store.writer import Append, Errors

_log = logging.getLogger("roundkeeper")
LOCK_NAME = "serving.lock"
_SELECT = (
    "SELECT state, originator_version FROM stored_events"
    " WHERE originator_id = ? AND originator_version >= ? ORDER BY originator_version LIMIT ?"
)


class _DurablePool(SQLiteConnectionPool):
    def _create_connection(self) -> SQLiteConnection:
        # The library leaves `synchronous` to SQLite's build, and has no setting for it.
        connection = super()._create_connection()
        with connection.cursor() as cursor:
            for statement in files.DURABLE:
                cursor.execute(statement)
        return connection


class _Datastore(SQLiteDatastore):
    def __init__(self, file: Path) -> None:
        super().__init__(files.uri(file.resolve()), originator_id_type="text")
        self.pool = _DurablePool(db_name=self.pool.db_name, lock_timeout=files.LOCKED_SECONDS)
        self._folder = file.parent
        self._told_of_damage = False

    @contextmanager
    def transaction(self, *, commit: bool) -> Iterator[SQLiteCursor]:
        try:
            with super().transaction(commit=commit) as cursor:
                yield cursor
        except (PersistenceError, sqlite3.Error) as error:
            self.report(error)
            raise

    def report(self, error: Exception) -> None:
        # The way back names the host's files, so it goes to the terminal and not to a phone.
        if files.is_damage(error) and not self._told_of_damage:
            self._told_of_damage = True
            _log.error("The store is damaged. %s", backups.way_back(self._folder))


class _EmbeddedStore(Store):
    def __init__(self, datastore: _Datastore, folder: Path) -> None:
        super().__init__(SQLiteApplicationRecorder(datastore), partial(_probe, folder), self._close_files)
        self._datastore = datastore
        self._folder = folder
        self._inserter = Inserter(folder)

    def _insert(self, batch: list[Append], *, wait: bool = True) -> None:
        try:
            self._inserter.insert(batch, wait=wait)
        except sqlite3.Error as error:
            self._datastore.report(error)
            raise
        if wait:
            self._inserter.note_count()
        else:
            # This is the event loop, and the screens come first.
            asyncio.get_running_loop().call_soon(self._inserter.note_count)

    def _commit_at_once(self, batch: list[Append]) -> Errors | None:
        try:
            self._insert(batch, wait=False)
        except Exception as error:
            is_locked = getattr(error, "sqlite_errorname", "").startswith("SQLITE_BUSY")
            return None if is_locked else self._failed(batch, error)
        self.commits += 1
        return [None]

    def _select(self, stream: str, start: int, limit: int) -> tuple[list[bytes], int]:
        with self._datastore.transaction(commit=False) as cursor:
            cursor.execute(_SELECT, (stream, start, limit))
            rows = cursor.fetchall()
        return [row[0] for row in rows], rows[-1][1] + 1 if rows else start

    async def record_access(self, table: Table) -> None:
        await asyncio.to_thread(grants.record, self._folder, table.salt, grants.of(table))

    def _close_files(self) -> None:
        self._inserter.close()
        self._datastore.close()


def _probe(folder: Path) -> None:
    with closing(files.writing(folder)) as connection:
        # With a larger cache, the row would be deleted before it ever reached the disk.
        connection.execute("PRAGMA cache_size=1")
        connection.execute("BEGIN IMMEDIATE")
        connection.execute("INSERT INTO stored_events VALUES ('', 0, '', zeroblob(?))", [PROBE_BYTES])
        connection.execute("DELETE FROM stored_events WHERE originator_id = ''")
        connection.execute("COMMIT")


def open_store(folder: Path) -> Store:
    found = files.stored_format(folder)
    with suppress(OSError):
        (folder / FILE_NAME).touch(0o600, exist_ok=False)
    datastore = _Datastore(folder / FILE_NAME)
    try:
        with datastore.transaction(commit=False) as cursor:
            # A build of SQLite without JSON is better refused now than at the first long commit.
            cursor.execute("SELECT * FROM json_each('[]')")
        if found != FORMAT:
            with datastore.transaction(commit=True) as cursor:
                for statement in schema():
                    cursor.execute(statement)
        _report_losses(folder, SQLiteApplicationRecorder(datastore).max_notification_id() or 0)
    except (PersistenceError, sqlite3.Error) as error:
        datastore.close()
        raise files.failure(folder, error) from error
    return _EmbeddedStore(datastore, folder)


def _report_losses(folder: Path, stored: int) -> None:
    if (lost := files.counted(folder) - stored) > 0:
        _log.error(
            "The store has lost its last %d events: its files were damaged, deleted or swapped."
            " Play can go on from what is left. %s",
            lost,
            backups.way_back(folder),
        )


def schema() -> list[str]:
    """The statements that make an empty store."""
    with closing(SQLiteDatastore(":memory:")) as unused:
        return [*SQLiteApplicationRecorder(unused).create_table_statements, *files.STAMP]


@contextmanager
def only_server_of(
    folder: Path, advice: str = "Stop it, or choose another folder with --data."
) -> Iterator[None]:
    """Two servers on one file would each show their screens a different fight.

    SQLite's own lock works on every system, and ends with the process however that ends.
    """
    file = folder / LOCK_NAME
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
