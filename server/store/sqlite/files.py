"""The embedded store's files: connecting to them, locking them, and saying what is wrong with them."""

import os
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path, PurePath
from urllib.parse import quote

from domain.refusal import Refusal
from server.store.disk import BACKUPS_NAME
from server.store.faults import DamagedError
from server.store.format import FORMAT, refuse_newer

FILE_NAME = "roundkeeper.sqlite"
COUNT_NAME = f"{FILE_NAME}-count"
LOCK_NAME = "serving.lock"
_APPLICATION = int.from_bytes(b"RndK")
STAMP = (f"PRAGMA application_id={_APPLICATION}", f"PRAGMA user_version={FORMAT}")
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
_DAMAGE_WITHOUT_A_CODE = ("unsupported file format", "Could not decode")


def is_damage(error: BaseException) -> bool:
    """`eventsourcing` wraps SQLite's errors, so the cause is looked at too."""
    code = getattr(error.__cause__, "sqlite_errorcode", 0) or getattr(error, "sqlite_errorcode", 0)
    return code & 0xFF in _DAMAGE or str(error).startswith(_DAMAGE_WITHOUT_A_CODE)


def uri(file: PurePath) -> str:
    """`as_uri` would make a network share's computer the URI's authority, which SQLite refuses."""
    return f"file:{quote(os.fsencode(file), safe='')}"


class StoreFile:
    """`recovery_advice` gives the sentences that tell the owner of a damaged store what to do."""

    def __init__(self, folder: Path, recovery_advice: Callable[[], str]) -> None:
        self.folder = folder
        self.path = folder / FILE_NAME
        self.recovery_advice = recovery_advice

    def damaged(self, cause: object) -> DamagedError:
        message = f"{self.path} cannot be opened: it is damaged ({cause}). {self.recovery_advice()}"
        return DamagedError("unavailable", message)

    def failure(self, error: Exception) -> Refusal:
        if is_damage(error):
            return self.damaged(error)
        return Refusal("unavailable", f"{self.path} cannot be opened: {error}.")

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        """A connection that leaves every file as it found it."""
        file = self.path.resolve()
        if any(os.path.exists(f"{file}-{ending}") for ending in ("wal", "journal")):
            # A writable connection would checkpoint the write-ahead log as it closes.
            mode = "mode=ro"
        else:
            # A read-only connection would leave an empty log behind, and fail on a read-only disk.
            mode = "mode=rw" if os.access(file.parent, os.W_OK) else "immutable=1"
        try:
            with closing(sqlite3.connect(f"{uri(file)}?{mode}", uri=True, isolation_level=None)) as opened:
                yield opened
        except sqlite3.Error as error:
            raise self.failure(error) from error
        except UnicodeDecodeError as error:
            # SQLite's message quotes a damaged schema, which may no longer be text.
            raise self.damaged(error) from error

    def stored_format(self) -> int | None:
        """None, if nothing is stored yet. A newer, damaged or foreign file is refused."""
        if not os.path.exists(self.path):
            return None
        if not self.path.stat().st_size:
            if self.noted_count() or any((self.folder / BACKUPS_NAME).glob("automatic-*")):
                raise self.damaged("the file is empty")
            return None
        with self.reading() as connection:
            [application] = connection.execute("PRAGMA application_id").fetchone()
            [version] = connection.execute("PRAGMA user_version").fetchone()
            if application not in (0, _APPLICATION):
                raise self.damaged("it is another program's database")
            refuse_newer(version, self.path)
            tables = {name for (name,) in connection.execute("SELECT name FROM sqlite_master")}
        if tables and "stored_events" not in tables:
            raise self.damaged("it has no table of events")
        return int(version) if tables else None

    def noted_count(self) -> int:
        """How many events the store had at its last commit, as noted beside it."""
        try:
            return int((self.folder / COUNT_NAME).read_bytes())
        except (OSError, ValueError):
            return 0


@contextmanager
def locked(folder: Path, advice: str) -> Iterator[None]:
    """Keeps other processes out: two servers on one file would each show their screens a different fight.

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
