"""The embedded store as a whole. It is changed by building a new file, which then takes its place."""

import os
import shutil
import sqlite3
from collections.abc import Collection, Generator, Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from domain.refusal import Refusal
from server.store import disk
from server.store.admin import EventRecord
from server.store.sqlite import event_store, files
from server.store.sqlite.files import COUNT_NAME, FILE_NAME

# A damaged row may hold any type in any column.
_ROWS = """SELECT CAST(ifnull(originator_id, '') AS TEXT), CAST(ifnull(originator_version, -1) AS INTEGER),
    CAST(ifnull(topic, '') AS TEXT), CAST(ifnull(state, '') AS BLOB) FROM stored_events ORDER BY rowid"""
_COUNT = "SELECT count(*) FROM stored_events"


class SQLiteAdmin:
    def __init__(self, folder: Path) -> None:
        self.name = str(folder)
        self._folder = folder
        # If it is a link, the bytes that must go are at its other end.
        self._file = Path(os.path.realpath(folder / FILE_NAME))
        logs = (Path(f"{self._file}-{ending}") for ending in ("wal", "shm", "journal"))
        self._beside = (folder / COUNT_NAME, *logs)
        self._copied = False

    def count(self) -> int:
        if files.stored_format(self._folder) is None:
            return 0
        with files.reading(self._folder) as connection:
            return int(connection.execute(_COUNT).fetchone()[0])

    def is_empty(self) -> bool:
        with closing(self.rows()) as rows:
            return next(rows, None) is None

    def rows(self) -> Generator[EventRecord, None, None]:
        if files.stored_format(self._folder) is None:
            return
        with files.reading(self._folder) as connection:
            connection.execute("BEGIN")
            read = 0
            for row in connection.execute(_ROWS):
                read += 1
                yield EventRecord(*row)
            # The index is a second witness. If only it is damaged, the rows are still worth having.
            with suppress(sqlite3.DatabaseError):
                if connection.execute(_COUNT).fetchone()[0] > read:
                    raise files.damaged(self._folder, "events are missing")

    def replace(self, rows: Iterable[EventRecord]) -> None:
        with self._changing():
            disk.sweep(self._file.parent)
            with disk.part_in(self._file.parent) as part:
                _build(part, rows)
                disk.hand_over(part)
                disk.sync(part)
                self._fold_log()
                for file in self._beside:
                    file.unlink(missing_ok=True)
                # The old log must never meet the new file, even after a power cut.
                disk.sync_folder(self._file.parent)
                disk.publish(part, self._file, replace=True)

    def delete(self, streams: Collection[str]) -> None:
        self.replace(row for row in self.rows() if row.stream not in streams)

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

    def _fold_log(self) -> None:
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


def _build(file: Path, rows: Iterable[EventRecord]) -> None:
    with closing(sqlite3.connect(file)) as connection:
        # Nobody reads it until it is whole and on the disk.
        for statement in ("PRAGMA journal_mode=OFF", "PRAGMA synchronous=OFF", *event_store.schema()):
            connection.execute(statement)
        connection.executemany("INSERT INTO stored_events VALUES (?, ?, ?, ?)", rows)
        connection.commit()
        connection.execute("PRAGMA journal_mode=WAL")
