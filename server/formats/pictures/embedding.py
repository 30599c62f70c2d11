"""A portrait inside a file of creatures, where it stands as a `data:` URL in place of its id."""

import base64
import re
import time
from typing import Any

from domain import fields
from domain.base import Document
from domain.refusal import Refusal
from server.formats.pictures import files

_PREFIX = f"data:{files.MEDIA_TYPE};base64,"
MOST_BYTES = len(_PREFIX) + 4 * (files.PORTRAIT.most_bytes // 3 + 1)
"""The most that a portrait adds to a file."""
MAX_SECONDS = 120
"""For all the portraits of one file. Those of the largest library take a few."""


def embedded(creature: Document, picture: bytes | None) -> Document:
    return creature | {"portrait": _PREFIX + base64.b64encode(picture).decode()} if picture else creature


def extracted(creature: Any, started: float) -> tuple[Any, bytes]:
    """The creature with an id in place of any embedded portrait, and that picture as it is stored.

    `started` is the monotonic time at which the reading of its file began.
    """
    written = creature.get("portrait") if isinstance(creature, dict) else None
    if not isinstance(written, str) or not (prefix := re.match(r"data:[^,]{0,99};base64,", written)):
        return creature, b""
    # Pillow is slow to load, and few files need it.
    from server.formats.pictures.scaling import scaled

    with fields.inside("portrait"):
        if time.monotonic() - started > MAX_SECONDS:
            raise Refusal("too-large", f"The pictures of one file must be read within {MAX_SECONDS} seconds.")
        try:
            content = base64.b64decode(written[prefix.end() :])
        except ValueError:
            raise Refusal("invalid", "The picture is not valid Base64.") from None
        picture = scaled(content, files.PORTRAIT, files.Crop())
    return creature | {"portrait": files.id_of(picture)}, picture
