"""A record, beside the embedded store, of who may use each table.

A backup is restored most often when the store is damaged or gone, and can no longer tell which links and
seats have ended. The record holds digests alone, and never lets anybody in by itself.
"""

import hashlib
import logging
from contextlib import suppress
from pathlib import Path

import msgspec

from domain.base import Data
from domain.model.access import Access, Role, Seat
from server.store import disk

FOLDER_NAME = "access"
_log = logging.getLogger("roundkeeper")


class Grants(Data, frozen=True):
    """The links that work, and a `holding` for each character of each seat."""

    roles: dict[str, Role]
    generations: dict[Role, int]
    holdings: frozenset[str]


def holding(seat: Seat, character: str) -> str:
    """A digest of who plays a character. It changes when the seat is handed to another phone."""
    return hashlib.sha256(msgspec.json.encode((seat.id, seat.digest, character))).hexdigest()


def of(access: Access) -> Grants:
    held = (holding(seat, character) for seat in access.seats.values() for character in seat.characters)
    return Grants(access.roles, access.generations, frozenset(held))


def _file(data: Path, salt: str) -> Path:
    """The salt tells a table from one that was made later under the same id."""
    return data / FOLDER_NAME / f"{hashlib.sha256(salt.encode()).hexdigest()[:32]}.json"


def recorded(data: Path, salt: str) -> Grants | None:
    try:
        return msgspec.json.decode(_file(data, salt).read_bytes(), type=Grants)
    except (OSError, msgspec.DecodeError, UnicodeDecodeError):
        return None


def record(data: Path, salt: str, grants: Grants) -> None:
    """If the record cannot be written, the old one is deleted, because it would be trusted."""
    file = _file(data, salt)
    try:
        file.parent.mkdir(exist_ok=True, mode=0o700)
        disk.hand_over(file.parent)
        with disk.part_in(file.parent) as part:
            part.write_bytes(msgspec.json.encode(grants))
            disk.hand_over(part)
            disk.publish(part, file, replace=True)
    except OSError as error:
        _log.warning("%s cannot be written: %s.", file, error.strerror)
        with suppress(OSError):
            file.unlink()
