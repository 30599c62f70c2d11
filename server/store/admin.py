"""Store administration, for backups: reading or replacing every record, and deleting streams for good."""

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


def nothing_in(location: object) -> Refusal:
    return Refusal("not-found", f"Nothing is stored in {location}. Choose another --data or --database.")


class StoreAdmin(Protocol):
    """`name` is for messages. Only an `exclusive_admin` may change the store."""

    name: str

    def is_empty(self) -> bool: ...

    def records(self) -> Iterator[EventRecord]:
        """A snapshot of every record, in the order in which they were stored."""

    def replace(self, records: Iterable[EventRecord]) -> None:
        """All or nothing."""

    def delete(self, streams: Collection[str]) -> None:
        """All or nothing, and their bytes leave the store's files."""

    def keep_damaged(self, folder: Path) -> str:
        """Save unreadable data from `replace`, in this new folder or a table named after it. Says where."""

    def kept_damaged(self) -> list[str]:
        """The copies that `keep_damaged` has left inside the database."""
