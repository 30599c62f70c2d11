"""A store as a whole, for backups: every row out, every row in, and streams deleted for good."""

from collections.abc import Collection, Iterable, Iterator
from pathlib import Path
from typing import NamedTuple, Protocol

from domain.refusal import Refusal

STOP_IT_FIRST = "Stop it first. Nothing was changed."


class EventRecord(NamedTuple):
    stream: str
    number: int
    topic: str
    content: bytes


class DamagedError(Refusal):
    """The database cannot read its own file."""


def nothing_in(place: object) -> Refusal:
    return Refusal("not-found", f"Nothing is stored in {place}. Choose another --data or --database.")


class StoreAdmin(Protocol):
    """`name` is for messages. Only a store that was opened `alone` may be changed."""

    name: str

    def is_empty(self) -> bool: ...

    def rows(self) -> Iterator[EventRecord]:
        """As they were at one moment, in the order in which they were stored."""

    def replace(self, rows: Iterable[EventRecord]) -> None:
        """All or nothing."""

    def delete(self, streams: Collection[str]) -> None:
        """All or nothing, and their bytes leave the store's files."""

    def keep_damaged(self, folder: Path) -> str:
        """Have what cannot be read outlive `replace`, in this new folder or named after it. Says where."""

    def kept_damaged(self) -> list[str]:
        """Those that are inside the database."""
