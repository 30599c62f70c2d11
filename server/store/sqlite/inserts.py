"""Adding rows to the embedded store, in one statement for each commit.

`eventsourcing` runs a statement for each row. Around every call to SQLite, the writing thread has to wait its
turn for the interpreter, and play waits while each value is bound.
"""

import os
import sqlite3
from contextlib import suppress
from functools import cache
from itertools import accumulate
from operator import attrgetter
from pathlib import Path
from threading import Lock

import msgspec

from server.store.chain import StoredLine
from server.store.sqlite import files
from server.store.writer import Append

_FEW_ROWS = 24
_MANY = (
    "INSERT INTO stored_events SELECT json_extract(value, '$[0]'), json_extract(value, '$[1]'),"
    " json_extract(value, '$[2]'), substr(?, json_extract(value, '$[3]'), json_extract(value, '$[4]'))"
    " FROM json_each(?)"
)
_NUMBER, _TOPIC, _CONTENT = map(attrgetter, ("number", "topic", "content"))


@cache
def _few(rows: int) -> str:
    return "INSERT INTO stored_events VALUES " + ",".join(["(?,?,?,?)"] * rows)


def _statement(batch: list[Append]) -> tuple[str, list[object]]:
    """Many rows are bound as two values: all their bytes end to end, and a list of where each lies."""
    streams: list[str] = []
    lines: list[StoredLine] = []
    for append in batch:
        for stream, some in append.items():
            streams += [stream] * len(some)
            lines += some
    if 0 < len(lines) <= _FEW_ROWS:
        values: list[object] = []
        for stream, line in zip(streams, lines, strict=True):
            values += stream, line.number, line.topic, line.content
        return _few(len(lines)), values
    contents = list(map(_CONTENT, lines))
    sizes = list(map(len, contents))
    starts = accumulate(sizes, initial=1)
    rows = list(zip(streams, map(_NUMBER, lines), map(_TOPIC, lines), starts, sizes, strict=False))
    return _MANY, [b"".join(contents), msgspec.json.encode(rows).decode()]


class Inserter:
    """SQLite takes a damaged write-ahead log for a shorter one, and says nothing.

    So the number of events is noted beside the store after each commit. The note does not wait for
    the disk: it may be behind, but it is never ahead.
    """

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._connection: sqlite3.Connection | None = None
        self._waits = True
        self._count = 0
        self._noting = Lock()
        self._note: int | None = None

    def connection(self) -> sqlite3.Connection:
        if self._connection is None:
            self._connection = files.writing(self._folder)
            self._waits = True
        return self._connection

    def insert(self, batch: list[Append], *, wait: bool) -> None:
        """In one transaction. Unless it is to `wait`, a lock on the file is an error at once."""
        try:
            connection = self._connection or self.connection()
            if wait != self._waits:
                connection.execute(f"PRAGMA busy_timeout={1000 * files.LOCKED_SECONDS * wait}")
                self._waits = wait
            self._count = connection.execute(*_statement(batch)).lastrowid or 0
        except BaseException:
            # The next commit starts from a clean connection.
            self._disconnect()
            raise

    def note_count(self) -> None:
        with self._noting, suppress(OSError):
            if count := self._count:
                self._write_note(b"%20d" % count)

    def _write_note(self, count: bytes) -> None:
        if self._note is None:
            self._note = os.open(self._folder / files.COUNT_NAME, os.O_CREAT | os.O_WRONLY, 0o600)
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
