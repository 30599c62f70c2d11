"""What comes of reading a file of creatures."""

from typing import Literal

from domain.base import Data, Document
from domain.refusal import Refusal

MAX_BYTES = 16 * 1024 * 1024
MAX_CREATURES = 10_000
MAX_LINES = 500_000
MAX_CHARACTERS = 200_000
MAX_ENTRIES = 200
"""The last two are of one creature."""

Format = Literal[
    "roundkeeper", "text", "markdown", "csv", "5e-database", "5etools", "improved-initiative", "open5e"
]


class Caveat(Data, frozen=True):
    """A warning, and the `text` that was not understood."""

    message: str
    text: str = ""


class Imported(Data, frozen=True):
    """One creature of a file: its `document` in our own format, or the `error` that says why not."""

    name: str
    ruleset: str
    document: Document | None = None
    warnings: tuple[Caveat, ...] = ()
    error: str = ""


class Reading(Data, frozen=True):
    format: Format
    creatures: tuple[Imported, ...]
    warnings: tuple[Caveat, ...] = ()


def require_few(count: int) -> None:
    if count > MAX_CREATURES:
        raise Refusal("too-large", f"A file can hold at most {MAX_CREATURES:,} creatures.")


def require_few_lines(text: str) -> None:
    if text.count("\n") > MAX_LINES:
        raise Refusal("too-large", f"A file can have at most {MAX_LINES:,} lines, unless it is JSON.")
