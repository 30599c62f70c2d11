"""The backups inside a data folder: their names, which of them to keep, and which to recommend."""

import os
import re
import shlex
import subprocess
from collections.abc import Collection, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from domain.refusal import Refusal
from server.backups import archive
from server.backups.archive import Manifest
from server.store import disk
from server.store.location import StoreLocation

NAME = disk.BACKUPS_NAME
ENDING = ".backup"
AUTOMATIC, REPLACED = "automatic", "replaced"
_LATEST, _DAYS, _MONTHS = 2, 4, 3


class StoredBackup(NamedTuple):
    file: Path
    manifest: Manifest


def stamp(time: str) -> str:
    """A time as it stands in a file's name."""
    return time[:19].replace("T", "-").replace(":", "")


def numbered(data: Path, kind: str) -> list[tuple[int, Path]]:
    """Newest first. Numbers give the order, because a computer that is offline may have any date."""
    found = ((re.match(rf"{kind}-(\d+)-", file.name), file) for file in (data / NAME).glob("*"))
    return sorted(((int(match[1]), file) for match, file in found if match), reverse=True)


def next_file(data: Path, kind: str, time: str) -> Path:
    try:
        data.mkdir(parents=True, exist_ok=True, mode=0o700)
        (data / NAME).mkdir(exist_ok=True, mode=0o700)
        disk.hand_over(data / NAME)
    except OSError as error:
        raise Refusal("unavailable", f"{data / NAME} cannot be made: {error.strerror}.") from error
    number = 1 + max((number for number, _ in numbered(data, kind)), default=0)
    return data / NAME / f"{kind}-{number:04}-{stamp(time)}{ENDING}"


def automatic(data: Path) -> list[StoredBackup]:
    """Newest first. A backup that cannot be read is neither counted nor deleted."""
    found = []
    for _, file in numbered(data, AUTOMATIC):
        with suppress(Refusal):
            found.append(StoredBackup(file, archive.manifest_of(file)))
    return found


def surplus(backups: Sequence[StoredBackup]) -> list[Path]:
    """The backups to delete: all but the latest few, and the last of each recent day and month of play.

    A backup goes only if one that stays holds all of it. So a store that was damaged, emptied or
    set back never pushes out the last copy of anything.
    """
    wanted = {kept.file for kept in backups[:_LATEST]}
    for period, count in ((len("2030-01-31"), _DAYS), (len("2030-01"), _MONTHS)):
        last_of: dict[str, Path] = {}
        for kept in backups:
            last_of.setdefault(kept.manifest.made[:period], kept.file)
        wanted.update(list(last_of.values())[:count])
    staying: list[StoredBackup] = []
    for kept in backups:
        if kept.file in wanted or not any(later.manifest.covers(kept.manifest) for later in staying):
            staying.append(kept)
    return [kept.file for kept in backups if kept not in staying]


def recovery_advice(data: Path, damaged: Collection[str] = ()) -> str:
    """What to tell someone whose store is damaged: as a whole, or in these streams."""
    for file, manifest in automatic(data):
        has_them = all(stream in manifest.streams and stream not in manifest.damaged for stream in damaged)
        if has_them and archive.is_intact(file):
            words = ["roundkeeper", "restore", str(file), "--force", "--data", str(data)]
            command = subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words)
            return (
                f"The latest good backup is from {when(manifest.made)}. To go back to it, with the present"
                f" store kept aside, stop Roundkeeper and run: {command}"
            )
    return (
        "There is no good automatic backup. Restore one of your own with `roundkeeper restore FILE --force`,"
        " or start afresh in another folder with --data."
    )


def location_of(data: Path, database: str | None = None) -> StoreLocation:
    """A store's location, whose reports of damage name the backup to go back to."""
    return StoreLocation(data, database, recovery_advice)


def when(time: str) -> str:
    return f"{time[:16].replace('T', ' ')} UTC"
