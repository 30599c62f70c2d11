"""The result of reading a file of creatures, and the limits on such a file."""

from typing import Literal

from domain.base import Data, Document
from domain.engine import statblocks
from domain.model.creatures import Arrival, Weapon
from domain.refusal import Refusal
from server import rules
from server.formats.pictures.embedding import embedded

MAX_BYTES = 16 * 1024 * 1024
MAX_CREATURES = 10_000
MAX_SHEETS = 20
MAX_LINES = 500_000
MAX_CHARACTERS = 200_000
MAX_ENTRIES = 200
"""`MAX_CHARACTERS` and `MAX_ENTRIES` limit one creature."""

Format = Literal[
    "roundkeeper",
    "text",
    "markdown",
    "csv",
    "5e-database",
    "5etools",
    "improved-initiative",
    "open5e",
    "foundry",
    "fight-club",
    "dnd-beyond",
    "pdf",
]


class Caveat(Data, frozen=True):
    """A warning, and the `text` that was not understood."""

    message: str
    text: str = ""

    def __str__(self) -> str:
        return f'{self.message} "{self.text}"' if self.text else self.message


class Imported(Data, frozen=True):
    """One creature of a file, as it would enter a fight, or the `error` that says why it was not read.

    `picture` is the portrait that came with it.
    """

    name: str
    ruleset: str
    arrival: Arrival | None = None
    warnings: tuple[Caveat, ...] = ()
    error: str = ""
    picture: bytes = b""

    @property
    def document(self) -> Document | None:
        """The creature in our own format."""
        if self.arrival is None:
            return None
        made_for = {} if self.ruleset == rules.DEFAULT.name else {"ruleset": self.ruleset}
        return embedded(
            {"name": self.name} | made_for | statblocks.written_arrival(self.arrival), self.picture
        )


class ImportedDefinition(Data, frozen=True):
    """A spell or a feature that a file lists by itself, or the `error` that says why it was not read."""

    name: str
    ruleset: str
    entry: Weapon | None = None
    error: str = ""


class CreatureFile(Data, frozen=True):
    """A saved library also lists the ids of the shipped creatures that it had changed or deleted."""

    format: Format
    creatures: tuple[Imported, ...]
    warnings: tuple[Caveat, ...] = ()
    is_library: bool = False
    without_shipped: tuple[str, ...] | None = None
    definitions: tuple[ImportedDefinition, ...] = ()


def require_few(count: int) -> None:
    if count > MAX_CREATURES:
        raise Refusal("too-large", f"A file can hold at most {MAX_CREATURES:,} creatures.")


def require_small(size: int) -> None:
    if size > MAX_CHARACTERS:
        raise Refusal("too-large", f"A creature can have at most {MAX_CHARACTERS:,} characters.")


def require_few_lines(text: str) -> None:
    if text.count("\n") + text.count("\f") > MAX_LINES:
        raise Refusal("too-large", f"A file can have at most {MAX_LINES:,} lines, unless it is JSON.")
