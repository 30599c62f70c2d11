"""Files that are their owner's alone, and appear only when they are whole."""

import errno
import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

KEY_NAME = "host-key"
_PART = ".roundkeeper-{}.part"


@contextmanager
def part_in(folder: Path, *, private: bool = True) -> Iterator[Path]:
    """An empty file to build in. It is gone afterwards, whatever happens."""
    part = folder / _PART.format(secrets.token_hex(4))
    part.touch(0o600 if private else 0o666, exist_ok=False)
    try:
        yield part
    finally:
        with suppress(OSError):
            part.unlink()


def hand_over(path: Path) -> None:
    """What root makes in a service's data folder must stay of use to the service."""
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        with suppress(OSError):
            owner = path.parent.stat()
            os.chown(path, owner.st_uid, owner.st_gid, follow_symlinks=False)


def sweep(folder: Path) -> None:
    """Remove what a killed process was building."""
    for part in folder.glob(_PART.format("*")):
        part.unlink(missing_ok=True)


def publish(part: Path, file: Path, *, replace: bool) -> None:
    sync(part)
    if replace or not _linked(part, file):
        part.replace(file)
    sync_folder(file.parent)


def _linked(part: Path, file: Path) -> bool:
    """Unlike a rename, a link never takes the place of a file. A memory stick has no links."""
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
