"""The embedded store: `eventsourcing`'s SQLite recorder, made to wait for the disk."""

import logging
import os
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from functools import cache
from pathlib import Path

from eventsourcing.persistence import PersistenceError
from eventsourcing.sqlite import (
    SQLiteApplicationRecorder,
    SQLiteConnection,
    SQLiteConnectionPool,
    SQLiteCursor,
    SQLiteDatastore,
)

from domain.refusal import Refusal
from server.backups import folder as backups
from server.store import disk, sqlite_file
from server.store.format import FORMAT
from server.store.sqlite_file import FILE_NAME as FILE_NAME
from server.store.streams import Store
from server.store.writer import Append, Errors

_log = logging.getLogger("roundkeeper")
LOCK_NAME = "serving.lock"
_LOCKED_SECONDS = 2
_COLUMNS = 4
_VALUES_AT_ONCE = 100 * _COLUMNS
_SELECT = (
    "SELECT state, originator_version FROM stored_events"
    " WHERE originator_id = ? AND originator_version >= ? ORDER BY originator_version LIMIT ?"
)


@cache
def _inserting(values: int) -> str:
    return "INSERT INTO stored_events VALUES " + ",".join(["(?,?,?,?)"] * (values // _COLUMNS))


class _DurablePool(SQLiteConnectionPool):
    def _create_connection(self) -> SQLiteConnection:
        # The library leaves `synchronous` to SQLite's build, and has no setting for it.
        connection = super()._create_connection()
        with connection.cursor() as cursor:
            cursor.execute("PRAGMA synchronous=FULL")
            cursor.execute("PRAGMA fullfsync=ON")
        return connection


class _Datastore(SQLiteDatastore):
    def __init__(self, file: Path) -> None:
        super().__init__(file.resolve().as_uri(), originator_id_type="text")
        self.pool = _DurablePool(db_name=self.pool.db_name, lock_timeout=_LOCKED_SECONDS)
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
        if sqlite_file.is_damage(error) and not self._told_of_damage:
            self._told_of_damage = True
            _log.error("The store is damaged. %s", backups.way_back(self._folder))


def datastore(file: Path) -> SQLiteDatastore:
    return _Datastore(file)


class _CountingRecorder(SQLiteApplicationRecorder):
    """SQLite takes a damaged write-ahead log for a shorter one, and says nothing.

    So the number of events is noted beside the store after each commit. The note does not wait for
    the disk: it may be behind, but it is never ahead.
    """

    datastore: _Datastore

    def __init__(self, folder: Path) -> None:
        super().__init__(_Datastore(folder / FILE_NAME))
        self._folder = folder
        self._note: int | None = None
        self._writing: SQLiteConnection | None = None
        self.waits_for_lock = self._waited_for_lock = True

    def insert_rows(self, values: list[object]) -> None:
        """Many rows go in one statement, on a connection that is kept.

        The library runs one for each. After each, this thread would wait its turn for the interpreter.
        """
        try:
            self._writing = self._writing or self.datastore.pool._create_connection()
            connection = self._writing._sqlite_conn
            if self.waits_for_lock != self._waited_for_lock:
                connection.execute(f"PRAGMA busy_timeout={1000 * _LOCKED_SECONDS * self.waits_for_lock}")
                self._waited_for_lock = self.waits_for_lock
            if several := len(values) > _VALUES_AT_ONCE:
                connection.execute("BEGIN")
            for start in range(0, len(values), _VALUES_AT_ONCE):
                some = values[start : start + _VALUES_AT_ONCE]
                count = connection.execute(_inserting(len(some)), some).lastrowid
            if several:
                connection.commit()
        except (PersistenceError, sqlite3.Error) as error:
            # Closing it rolls back, and the next commit starts from a clean connection.
            self._stop_writing()
            self.datastore.report(error)
            raise
        with suppress(OSError):
            self._write_note(b"%20d" % (count or 0))

    def _stop_writing(self) -> None:
        writing, self._writing, self._waited_for_lock = self._writing, None, True
        if writing is not None:
            writing.close()

    def _write_note(self, count: bytes) -> None:
        if self._note is None:
            self._note = os.open(self._folder / sqlite_file.COUNT_NAME, os.O_CREAT | os.O_WRONLY, 0o600)
        if hasattr(os, "pwrite"):
            os.pwrite(self._note, count, 0)
        else:
            os.lseek(self._note, 0, os.SEEK_SET)
            os.write(self._note, count)

    def report_losses(self) -> None:
        lost = sqlite_file.counted(self._folder) - (self.max_notification_id() or 0)
        if lost > 0:
            _log.error(
                "The store has lost its last %d events: its files were damaged, deleted or swapped."
                " Play can go on from what is left. %s",
                lost,
                backups.way_back(self._folder),
            )

    def close(self) -> None:
        self._stop_writing()
        self.datastore.close()
        if self._note is not None:
            os.close(self._note)
            self._note = None


class _EmbeddedStore(Store):
    _recorder: _CountingRecorder

    def _insert(self, batch: list[Append]) -> None:
        values: list[object] = []
        for append in batch:
            for stream, lines in append.items():
                for line in lines:
                    values += stream, line.number, line.topic, line.content
        self._recorder.insert_rows(values)

    def _commit_at_once(self, batch: list[Append]) -> Errors | None:
        self._recorder.waits_for_lock = False
        try:
            self._insert(batch)
        except Exception as error:
            is_locked = getattr(error, "sqlite_errorname", "").startswith("SQLITE_BUSY")
            return None if is_locked else self._failed(batch, error)
        finally:
            self._recorder.waits_for_lock = True
        self.commits += 1
        return [None]

    def _select(self, stream: str, start: int, limit: int) -> tuple[list[bytes], int]:
        with self._recorder.datastore.transaction(commit=False) as cursor:
            cursor.execute(_SELECT, (stream, start, limit))
            rows = cursor.fetchall()
        return [row[0] for row in rows], rows[-1][1] + 1 if rows else start


def open_store(folder: Path) -> Store:
    found = sqlite_file.stored_format(folder)
    with suppress(OSError):
        disk.create_private(folder / FILE_NAME)
    recorder = _CountingRecorder(folder)
    try:
        if found != FORMAT:
            with recorder.datastore.transaction(commit=True) as cursor:
                for statement in (*recorder.create_table_statements, *sqlite_file.STAMP):
                    cursor.execute(statement)
        recorder.report_losses()
    except (PersistenceError, sqlite3.Error) as error:
        recorder.close()
        raise sqlite_file.failure(folder, error) from error
    return _EmbeddedStore(recorder, recorder.close)


def schema() -> list[str]:
    """The statements that make an empty store."""
    with closing(SQLiteDatastore(":memory:")) as unused:
        return [*SQLiteApplicationRecorder(unused).create_table_statements, *sqlite_file.STAMP]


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
