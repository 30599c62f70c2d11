"""What can be told of a picture without decoding it, and the limits on one."""

import hashlib
import re
from typing import NamedTuple

from domain.refusal import Refusal

MAX_BYTES = 20 * 2**20
MAX_PIXELS = 64_000_000
MEDIA_TYPE = "image/webp"
FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "AVIF", "BMP")
WHAT_IS_TAKEN = "Use a JPEG, PNG, WebP, GIF, AVIF or BMP file."

_KNOWN_OTHERS = {
    rb"....ftyp(heic|heix|heim|heis|hevc|hevx)": (
        "This is a HEIC photo, which Roundkeeper cannot read. Export it as JPEG, or use a screenshot of it."
    ),
    rb"(\xef\xbb\xbf)?\s*(<[?!].*)?<svg\b": "This is an SVG drawing, and not a picture. Export it as PNG.",
    rb"%PDF-": "This is a PDF. Paste a screenshot of the picture in it.",
    rb"\Z": "The file is empty.",
}
_OPENING = 2_000


class Frame(NamedTuple):
    """The shape, and the most pixels and bytes, of a stored picture."""

    width: int
    height: int
    most_bytes: int


PORTRAIT = Frame(512, 512, 64 * 2**10)
BACKDROP = Frame(1920, 1080, 512 * 2**10)


class Crop(NamedTuple):
    """In percent. `x` and `y` say how much of what is cut off lies to the left, and above.

    A tall picture's face is usually near its top.
    """

    x: int = 50
    y: int = 25
    zoom: int = 100


def id_of(picture: bytes) -> str:
    """The same picture has the same id at every table, so files can refer to it."""
    return hashlib.sha256(picture).hexdigest()[:32]


def refuse_known_others(content: bytes) -> None:
    for pattern, message in _KNOWN_OTHERS.items():
        if re.match(pattern, content[:_OPENING], re.DOTALL):
            raise Refusal("invalid", message)


def holds_only_pixels(content: bytes) -> bool:
    """Whether this is a still WebP with no chunk of metadata, and nothing after its end."""
    if content[:4] != b"RIFF" or content[8:12] != b"WEBP":
        return False
    chunks: list[bytes] = []
    at = 12
    while at < len(content) and len(chunks) < 4:
        chunks.append(content[at : at + 4])
        size = int.from_bytes(content[at + 4 : at + 8], "little")
        at += 8 + size + size % 2
    is_whole = at == len(content) == int.from_bytes(content[4:8], "little") + 8
    return is_whole and chunks in ([b"VP8 "], [b"VP8X", b"ALPH", b"VP8 "])
