"""The embedded store: `eventsourcing`'s SQLite recorder, made to wait for the disk."""

import asyncio
import logging
import os
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from weakref import WeakSet

from eventsourcing.persistence import PersistenceError, StoredEvent
from eventsourcing.sqlite import SQLiteApplicationRecorder, SQLiteConnection, SQLiteDatastore

from domain.model.table import Table
from server.store import grants
from server.store.format import FORMAT
from server.store.sqlite.files import COUNT_NAME, STAMP, StoreFile, is_damage, uri
from server.store.streams import PROBE_BYTES, Store

_log = logging.getLogger("roundkeeper")
_LOCKED_SECONDS = 2


class _Datastore(SQLiteDatastore):
    def __init__(self, file: StoreFile) -> None:
        super().__init__(uri(file.path.resolve()), lock_timeout=_LOCKED_SECONDS, originator_id_type="text")
        self._file = file
        self._durable = WeakSet[SQLiteConnection]()
        self._reported_damage = False

    @contextmanager
    def get_connection(self, *, commit: bool) -> Iterator[SQLiteConnection]:
        with super().get_connection(commit=commit) as connection:
            try:
                if connection not in self._durable:
                    # The library leaves `synchronous` to SQLite's build, and has no setting for it.
                    with connection.cursor() as cursor:
                        cursor.executescript("PRAGMA synchronous=FULL; PRAGMA fullfsync=ON")
                    self._durable.add(connection)
                yield connection
            except (PersistenceError, sqlite3.Error) as error:
                # The advice names the host's files, so it goes to the terminal and not to a phone.
                if is_damage(error) and not self._reported_damage:
                    self._reported_damage = True
                    _log.error("The store is damaged. %s", self._file.recovery_advice())
                # The library does not roll back a COMMIT that failed, which could keep the write lock.
                connection.rollback()
                raise


class _SQLiteStore(Store):
    def __init__(self, datastore: _Datastore, file: StoreFile) -> None:
        super().__init__(SQLiteApplicationRecorder(datastore))
        self._datastore = datastore
        self._file = file
        self._count_file: int | None = None

    def _insert(self, events: Sequence[StoredEvent]) -> None:
        if row_ids := self._recorder.insert_events(events):
            self._note_count(row_ids[-1])

    def _note_count(self, count: int) -> None:
        """SQLite silently takes a damaged write-ahead log for a shorter one, so the count is noted beside it.

        The note does not wait for the disk: it may be behind the store, but it is never ahead.
        """
        with suppress(OSError):
            if self._count_file is None:
                self._count_file = os.open(self._file.folder / COUNT_NAME, os.O_CREAT | os.O_WRONLY, 0o600)
            os.lseek(self._count_file, 0, os.SEEK_SET)
            os.write(self._count_file, b"%20d" % count)

    def _probe(self) -> None:
        with closing(_Datastore(self._file)) as datastore, datastore.transaction(commit=True) as cursor:
            # With a larger cache, the row would be deleted before it ever reached the disk.
            cursor.execute("PRAGMA cache_size=1")
            cursor.execute("INSERT INTO stored_events VALUES ('', 0, '', zeroblob(?))", [PROBE_BYTES])
            cursor.execute("DELETE FROM stored_events WHERE originator_id = ''")

    def _may_have_committed(self, error: BaseException | None) -> bool:
        """SQLite knows that a commit failed, unless the error came from the disk."""
        while error is not None and not isinstance(error, sqlite3.Error):
            error = error.__cause__
        return getattr(error, "sqlite_errorname", "SQLITE_IOERR").startswith("SQLITE_IOERR")

    async def record_access(self, table: Table) -> None:
        await asyncio.to_thread(grants.record, self._file.folder, table.salt, grants.of(table))

    async def close(self) -> None:
        await super().close()
        self._datastore.close()
        if self._count_file is not None:
            os.close(self._count_file)
            self._count_file = None


def open_store(file: StoreFile) -> Store:
    found = file.stored_format()
    with suppress(OSError):
        file.path.touch(0o600, exist_ok=False)
    datastore = _Datastore(file)
    try:
        if found != FORMAT:
            with datastore.transaction(commit=True) as cursor:
                for statement in schema():
                    cursor.execute(statement)
        lost = file.noted_count() - (SQLiteApplicationRecorder(datastore).max_notification_id() or 0)
    except (PersistenceError, sqlite3.Error) as error:
        datastore.close()
        raise file.failure(error) from error
    if lost > 0:
        _log.error(
            "The store has lost its last %d events: its files were damaged, deleted or swapped."
            " Play can go on from what is left. %s",
            lost,
            file.recovery_advice(),
        )
    return _SQLiteStore(datastore, file)


def schema() -> list[str]:
    """The statements that make an empty store."""
    with closing(SQLiteDatastore(":memory:")) as unused:
        return [*SQLiteApplicationRecorder(unused).create_table_statements, *STAMP]
