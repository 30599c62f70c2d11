"""The lines of a log file as they were written, however the file was saved since."""

import codecs
import io
from collections.abc import Iterator
from typing import BinaryIO

# UTF-32 first: its little-endian mark begins with that of UTF-16.
_STARTS = (
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
    (b"{\0", "utf-16-le"),
    (b"\0{", "utf-16-be"),
)
# Ctrl-Z is how old Windows tools end a file.
_PADDING = " \t\n\ufeff\x1a"


def saved_lines(file: BinaryIO) -> Iterator[tuple[int, bytes]]:
    """Each line that is not blank, in UTF-8, with the number that an editor gives it."""
    start = file.read(4)
    file.seek(0)
    encoding = next((name for mark, name in _STARTS if start.startswith(mark)), "utf-8")
    errors = "surrogateescape" if encoding == "utf-8" else "replace"
    for number, line in enumerate(io.TextIOWrapper(file, encoding, errors), 1):
        if text := line.strip(_PADDING):
            yield number, _as_utf8(text)


def _as_utf8(text: str) -> bytes:
    try:
        return text.encode()
    except UnicodeEncodeError:
        # Saved as "ANSI" on Windows. If that lost a letter, the hash will say so.
        return text.encode(errors="surrogateescape").decode("cp1252", "replace").encode()
