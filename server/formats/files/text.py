"""From a file's bytes to its text, however it was saved."""

import codecs

from domain.refusal import Refusal

MAX_BYTES = 4 * 1024 * 1024

# UTF-32 first: its little-endian mark begins with that of UTF-16.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8"),
)


def decoded(content: bytes, most: int = MAX_BYTES) -> str:
    if len(content) > most:
        raise Refusal("too-large", f"A file can be at most {most // 2**20} MB.")
    for encoding in _likely_encodings(content):
        try:
            text = content.decode(encoding)
        except UnicodeDecodeError:
            continue
        if "\0" not in text:
            # Ctrl-Z is how old Windows tools end a file.
            return text.lstrip("\ufeff").rstrip("\x1a").replace("\r\n", "\n").replace("\r", "\n")
    raise Refusal("invalid", "This is not a text file. Save it as plain text, in UTF-8.")


def _likely_encodings(content: bytes) -> tuple[str, ...]:
    for mark, encoding in _MARKS:
        if content.startswith(mark):
            return (encoding,)
    if b"\0" in content[:2]:
        return ("utf-16-be" if content[0] == 0 else "utf-16-le",)
    return ("utf-8", "cp1252")
