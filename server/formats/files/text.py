"""From a file's bytes to its text, however it was saved."""

import codecs
import math

from charset_normalizer import CharsetMatch, from_bytes

from domain.refusal import Refusal

MAX_BYTES = 4 * 1024 * 1024
_MARKS = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
_ENCODINGS = ["utf_8", "cp1252", "utf_16", "utf_16_le", "utf_16_be", "utf_32"]


def best_reading(content: bytes) -> CharsetMatch | None:
    """None, if the bytes are not text.

    The library's own `best` takes UTF-8 that has a minus sign for Windows-1252, and short Windows-1252
    for UTF-16. So its ranking decides only among the wide encodings.
    """
    if 0 < content.count(0) < len(content) // 10 and not content.startswith(_MARKS):
        # A stray NUL would pass for UTF-16, where every Latin letter has one.
        return None
    matches = from_bytes(content, cp_isolation=_ENCODINGS, threshold=math.inf, preemptive_behaviour=False)
    texts = (each for match in matches for each in (match, *match.submatch) if "\0" not in str(each))
    return min(texts, key=lambda match: (match.encoding != "utf_8", match.encoding != "cp1252"), default=None)


def require_at_most(content: bytes, most: int) -> None:
    if len(content) > most:
        raise Refusal("too-large", f"A file can be at most {most // 2**20} MB.")


def decoded(content: bytes, most: int = MAX_BYTES) -> str:
    require_at_most(content, most)
    if (reading := best_reading(content)) is None:
        raise Refusal("invalid", "This is not a text file. Save it as plain text, in UTF-8.")
    # Ctrl-Z is how old Windows tools end a file.
    return str(reading).lstrip("\ufeff").rstrip("\x1a").replace("\r\n", "\n").replace("\r", "\n")
