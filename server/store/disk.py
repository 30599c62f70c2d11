"""Writing files atomically and durably, and so that only their owner can read them."""

import errno
import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

KEY_NAME, BACKUPS_NAME = "host-key", "backups"
_PART = ".roundkeeper-{}.part"


@contextmanager
def part_in(folder: Path, *, private: bool = True) -> Iterator[Path]:
    """An empty file to fill and then `publish`. It is deleted afterwards, whatever happens."""
    part = folder / _PART.format(secrets.token_hex(4))
    part.touch(0o600 if private else 0o666, exist_ok=False)
    try:
        yield part
    finally:
        with suppress(OSError):
            part.unlink()


def hand_over(path: Path) -> None:
    """A file that root makes in a service's data folder goes to the folder's owner, who must use it."""
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        with suppress(OSError):
            owner = path.parent.stat()
            os.chown(path, owner.st_uid, owner.st_gid, follow_symlinks=False)


def sweep(folder: Path) -> None:
    """Remove the temporary files that a killed process left."""
    for part in folder.glob(_PART.format("*")):
        part.unlink(missing_ok=True)


def publish(part: Path, file: Path, *, replace: bool) -> None:
    sync(part)
    if replace or not _linked(part, file):
        part.replace(file)
    sync_folder(file.parent)


def _linked(part: Path, file: Path) -> bool:
    """Unlike a rename, a hard link never replaces a file. A memory stick has no hard links."""
    try:
        os.link(part, file)
    except OSError:
        if os.path.lexists(file):
            raise FileExistsError(errno.EEXIST, os.strerror(errno.EEXIST), str(file)) from None
        return False
    return True


def sync(file: Path) -> None:
    with file.open("r+b") as opened:
        os.fsync(opened.fileno())


def sync_folder(folder: Path) -> None:
    # Windows cannot open a folder, and has no need to.
    with suppress(OSError):
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)
