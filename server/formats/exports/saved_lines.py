"""The lines of a log file as they were written, however the file was saved since."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from domain.refusal import Refusal
from domain.slicing import yield_point
from server.formats.files import documents
from server.formats.files.text import best_reading

MAX_LINE = 16 * 2**20
MAX_VALUES = 1_000_000
_BLOCK = 2**14
_START_BYTES = 32
# Ctrl-Z is how old Windows tools end a file.
_PADDING = " \t\n\ufeff\x1a"


@contextmanager
def log_file(path: Path) -> Iterator[BinaryIO]:
    try:
        with path.open("rb") as file:
            # The start is read twice, which a pipe does not allow.
            yield file if file.seekable() else io.BytesIO(file.read())
    except OSError as error:
        raise Refusal("not-found", f"{path} cannot be read: {error.strerror}.") from error


def saved_lines(file: BinaryIO) -> Iterator[tuple[int, bytes]]:
    """Each line that is not blank, in UTF-8, with the number that an editor gives it."""
    # A log may be too large to decode at once. Its start is ASCII, and shows how wide its characters are.
    start = best_reading(file.read(_START_BYTES))
    file.seek(0)
    encoding = start.encoding if start else "utf_8"
    errors = "surrogateescape" if encoding == "utf_8" else "replace"
    with io.TextIOWrapper(file, encoding, errors) as lines:
        first = 1
        # In blocks of whole lines, so that millions of blank ones are passed over quickly.
        while block := lines.read(_BLOCK) + lines.readline(MAX_LINE + 1):
            yield_point()
            if len(block) > MAX_LINE or block.strip(_PADDING):
                for number, line in enumerate(block.split("\n"), first):
                    _require_short(number, line)
                    if text := line.strip(_PADDING):
                        yield number, _as_utf8(text)
            first += block.count("\n")


def _require_short(number: int, line: str) -> None:
    """A line is parsed in one go, which cannot be paused."""
    if len(line) > MAX_LINE:
        raise Refusal(
            "too-large", f"Line {number} is too long: a line can be at most {MAX_LINE // 2**20} MB."
        )
    if len(line) > MAX_VALUES and documents.has_too_many_values(line, MAX_VALUES):
        raise Refusal(
            "too-large", f"Line {number} is too long: a line can hold at most {MAX_VALUES:,} values."
        )


def _as_utf8(text: str) -> bytes:
    try:
        return text.encode()
    except UnicodeEncodeError:
        # Saved as "ANSI" on Windows. If that lost a letter, the hash will say so.
        return str(best_reading(text.encode(errors="surrogateescape")) or "?").encode()
