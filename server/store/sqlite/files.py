"""Connecting to the embedded store's file, and saying what is wrong with it."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path, PurePath
from urllib.parse import quote

from domain.refusal import Refusal
from server.backups import folder as backups
from server.store.admin import DamagedError
from server.store.format import FORMAT, refuse_newer

FILE_NAME = "roundkeeper.sqlite"
COUNT_NAME = f"{FILE_NAME}-count"
_APPLICATION = int.from_bytes(b"RndK")
LOCKED_SECONDS = 2
DURABLE = ("PRAGMA synchronous=FULL", "PRAGMA fullfsync=ON")
STAMP = (f"PRAGMA application_id={_APPLICATION}", f"PRAGMA user_version={FORMAT}")
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
_DAMAGE_WITHOUT_A_CODE = ("unsupported file format", "Could not decode")


def is_damage(error: BaseException) -> bool:
    """`eventsourcing` wraps SQLite's errors, so the cause is looked at too."""
    code = getattr(error.__cause__, "sqlite_errorcode", 0) or getattr(error, "sqlite_errorcode", 0)
    return code & 0xFF in _DAMAGE or str(error).startswith(_DAMAGE_WITHOUT_A_CODE)


def damaged(folder: Path, cause: object) -> DamagedError:
    message = f"{folder / FILE_NAME} cannot be opened: it is damaged ({cause}). {backups.way_back(folder)}"
    return DamagedError("unavailable", message)


def failure(folder: Path, error: Exception) -> Refusal:
    if is_damage(error):
        return damaged(folder, error)
    return Refusal("unavailable", f"{folder / FILE_NAME} cannot be opened: {error}.")


def uri(file: PurePath) -> str:
    """`as_uri` would make a network share's computer the URI's authority, which SQLite refuses."""
    return f"file:{quote(os.fsencode(file), safe='')}"


def writing(folder: Path) -> sqlite3.Connection:
    """In autocommit, waiting for the disk. It never creates the file."""
    connection = sqlite3.connect(
        f"{uri((folder / FILE_NAME).resolve())}?mode=rw",
        timeout=LOCKED_SECONDS,
        isolation_level=None,
        check_same_thread=False,
        uri=True,
    )
    with ExitStack() as on_failure:
        on_failure.callback(connection.close)
        for statement in DURABLE:
            connection.execute(statement)
        on_failure.pop_all()
    return connection


@contextmanager
def reading(folder: Path) -> Iterator[sqlite3.Connection]:
    file = (folder / FILE_NAME).resolve()
    if any(os.path.exists(f"{file}-{ending}") for ending in ("wal", "journal")):
        # Any other connection would fold the log into the file as it closes.
        way = "mode=ro"
    else:
        # One that is read-only would leave an empty log behind, and fail on a disk that is read-only.
        way = "mode=rw" if os.access(file.parent, os.W_OK) else "immutable=1"
    try:
        with closing(sqlite3.connect(f"{uri(file)}?{way}", uri=True, isolation_level=None)) as connection:
            yield connection
    except (sqlite3.Error, UnicodeDecodeError) as error:
        # SQLite's message quotes a damaged schema, which may no longer be text.
        raise (failure if isinstance(error, sqlite3.Error) else damaged)(folder, error) from error


def stored_format(folder: Path) -> int | None:
    """None, if nothing is stored yet. A newer, damaged or foreign file is refused."""
    file = folder / FILE_NAME
    if not os.path.exists(file):
        return None
    if not file.stat().st_size:
        if backups.automatic(folder) or counted(folder):
            raise damaged(folder, "the file is empty")
        return None
    with reading(folder) as connection:
        application, version = (
            connection.execute(f"PRAGMA {name}").fetchone()[0] for name in ("application_id", "user_version")
        )
        if application not in (0, _APPLICATION):
            raise damaged(folder, "it is another program's database")
        refuse_newer(version, file)
        tables = {name for (name,) in connection.execute("SELECT name FROM sqlite_master")}
    if tables and "stored_events" not in tables:
        raise damaged(folder, "it has no table of events")
    return int(version) if tables else None


def counted(folder: Path) -> int:
    """How many events the store had at its last commit, as noted beside it."""
    try:
        return int((folder / COUNT_NAME).read_bytes())
    except (OSError, ValueError):
        return 0
