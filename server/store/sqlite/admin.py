"""Administration of the embedded store. A change builds a new file, which then takes the old one's place."""

import os
import shutil
import sqlite3
from collections.abc import Collection, Generator, Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from domain.refusal import Refusal
from server.store import disk
from server.store.admin import EventRecord
from server.store.sqlite import event_store
from server.store.sqlite.files import COUNT_NAME, StoreFile

# A damaged row may hold any type in any column.
_ROWS = """SELECT CAST(ifnull(originator_id, '') AS TEXT), CAST(ifnull(originator_version, -1) AS INTEGER),
    CAST(ifnull(topic, '') AS TEXT), CAST(ifnull(state, '') AS BLOB) FROM stored_events ORDER BY rowid"""
_COUNT = "SELECT count(*) FROM stored_events"


class SQLiteAdmin:
    def __init__(self, store_file: StoreFile) -> None:
        self.name = str(store_file.folder)
        self._store_file = store_file
        # If the file is a symbolic link, the bytes that must go are at its other end.
        self._file = Path(os.path.realpath(store_file.path))
        logs = (Path(f"{self._file}-{ending}") for ending in ("wal", "shm", "journal"))
        self._beside = (store_file.folder / COUNT_NAME, *logs)
        self._copied = False

    def count(self) -> int:
        if self._store_file.stored_format() is None:
            return 0
        with self._store_file.reading() as connection:
            return int(connection.execute(_COUNT).fetchone()[0])

    def is_empty(self) -> bool:
        with closing(self.records()) as records:
            return next(records, None) is None

    def records(self) -> Generator[EventRecord, None, None]:
        if self._store_file.stored_format() is None:
            return
        with self._store_file.reading() as connection:
            connection.execute("BEGIN")
            read = 0
            for row in connection.execute(_ROWS):
                read += 1
                yield EventRecord(*row)
            # Counting by the index reveals lost rows. If only the index is damaged, the rows are still good.
            with suppress(sqlite3.DatabaseError):
                if connection.execute(_COUNT).fetchone()[0] > read:
                    raise self._store_file.damaged("events are missing")

    def replace(self, records: Iterable[EventRecord]) -> None:
        with self._changing():
            disk.sweep(self._file.parent)
            with disk.part_in(self._file.parent) as part:
                _build(part, records)
                disk.hand_over(part)
                disk.sync(part)
                self._checkpoint()
                for file in self._beside:
                    file.unlink(missing_ok=True)
                # The old log must never meet the new file, even after a power cut.
                disk.sync_folder(self._file.parent)
                disk.publish(part, self._file, replace=True)

    def delete(self, streams: Collection[str]) -> None:
        self.replace(record for record in self.records() if record.stream not in streams)

    def keep_damaged(self, folder: Path) -> str:
        with self._changing():
            folder.mkdir(mode=0o700)
            try:
                for file in (self._file, *self._beside):
                    with suppress(FileNotFoundError):
                        disk.sync(Path(shutil.copyfile(file, folder / file.name)))
            except OSError:
                shutil.rmtree(folder, ignore_errors=True)
                raise
            disk.sync_folder(folder)
            disk.sync_folder(folder.parent)
        self._copied = True
        return str(folder)

    def kept_damaged(self) -> list[str]:
        return []

    def _checkpoint(self) -> None:
        """Leave the old store whole in one file. SQLite refuses while anyone else has it open."""
        if not self._file.exists():
            return
        try:
            with closing(sqlite3.connect(self._file, timeout=1)) as connection:
                connection.execute("PRAGMA journal_mode=DELETE")
        except (sqlite3.Error, UnicodeDecodeError) as error:
            if getattr(error, "sqlite_errorcode", 0) == sqlite3.SQLITE_BUSY:
                raise Refusal(
                    "unavailable", f"Another program has {self._file} open. Close it. Nothing was changed."
                ) from error
            if not self._copied:
                raise

    @contextmanager
    def _changing(self) -> Iterator[None]:
        try:
            yield
        except (OSError, sqlite3.Error) as error:
            cause = getattr(error, "strerror", None) or error
            raise Refusal(
                "unavailable", f"The store in {self.name} cannot be changed: {cause}. It is as it was."
            ) from error


def _build(file: Path, records: Iterable[EventRecord]) -> None:
    with closing(sqlite3.connect(file)) as connection:
        # Nobody reads the file until it is complete and on the disk.
        for statement in ("PRAGMA journal_mode=OFF", "PRAGMA synchronous=OFF", *event_store.schema()):
            connection.execute(statement)
        connection.executemany("INSERT INTO stored_events VALUES (?, ?, ?, ?)", records)
        connection.commit()
        connection.execute("PRAGMA journal_mode=WAL")
