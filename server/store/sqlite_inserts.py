"""Adding rows to the embedded store, in as few calls as can be.

`eventsourcing` runs a statement for each row, and keeps only one prepared. Around every call to SQLite, the
writing thread has to wait its turn for the interpreter.
"""

import os
import sqlite3
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from threading import Lock

from server.store import sqlite_file
from server.store.writer import Append

_COLUMNS = 4
_ROWS_AT_ONCE = 2_000
_STATEMENTS_KEPT = 24


@lru_cache(maxsize=_STATEMENTS_KEPT)
def _inserting(rows: int) -> str:
    return "INSERT INTO stored_events VALUES " + ",".join(["(?,?,?,?)"] * rows)


class Inserter:
    """SQLite takes a damaged write-ahead log for a shorter one, and says nothing.

    So the number of events is noted beside the store after each commit. The note does not wait for
    the disk: it may be behind, but it is never ahead.
    """

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._connection: sqlite3.Connection | None = None
        self._waits = True
        self._most = 0
        self._count = 0
        self._noting = Lock()
        self._note: int | None = None

    def connection(self) -> sqlite3.Connection:
        if self._connection is None:
            self._connection = connection = sqlite3.connect(
                f"{(self._folder / sqlite_file.FILE_NAME).resolve().as_uri()}?mode=rw",
                timeout=sqlite_file.LOCKED_SECONDS,
                isolation_level=None,
                check_same_thread=False,
                cached_statements=_STATEMENTS_KEPT,
                uri=True,
            )
            self._waits = True
            allowed = connection.getlimit(sqlite3.SQLITE_LIMIT_VARIABLE_NUMBER) // _COLUMNS
            self._most = _COLUMNS * min(_ROWS_AT_ONCE, allowed)
            for statement in sqlite_file.DURABLE:
                connection.execute(statement)
        return self._connection

    def insert(self, batch: list[Append], *, wait: bool) -> None:
        """In one transaction. Unless it is to `wait`, a lock on the file is an error at once."""
        values: list[object] = []
        for append in batch:
            for stream, lines in append.items():
                for line in lines:
                    values += stream, line.number, line.topic, line.content
        try:
            self._count = self._run(self._connection or self.connection(), values, wait) or 0
        except BaseException:
            # Closing it rolls back, and the next commit starts from a clean connection.
            self._disconnect()
            raise

    def note_count(self) -> None:
        with self._noting, suppress(OSError):
            if count := self._count:
                self._write_note(b"%20d" % count)

    def _run(self, connection: sqlite3.Connection, values: list[object], wait: bool) -> int | None:
        if wait != self._waits:
            connection.execute(f"PRAGMA busy_timeout={1000 * sqlite_file.LOCKED_SECONDS * wait}")
            self._waits = wait
        if len(values) <= self._most:
            return connection.execute(_inserting(len(values) // _COLUMNS), values).lastrowid
        connection.execute("BEGIN")
        for start in range(0, len(values), self._most):
            some = values[start : start + self._most]
            count = connection.execute(_inserting(len(some) // _COLUMNS), some).lastrowid
        connection.commit()
        return count

    def _write_note(self, count: bytes) -> None:
        if self._note is None:
            self._note = os.open(self._folder / sqlite_file.COUNT_NAME, os.O_CREAT | os.O_WRONLY, 0o600)
        if hasattr(os, "pwrite"):
            os.pwrite(self._note, count, 0)
        else:
            os.lseek(self._note, 0, os.SEEK_SET)
            os.write(self._note, count)

    def _disconnect(self) -> None:
        connection, self._connection = self._connection, None
        if connection is not None:
            connection.close()

    def close(self) -> None:
        self._disconnect()
        self.note_count()
        self._count = 0
        if self._note is not None:
            os.close(self._note)
            self._note = None
