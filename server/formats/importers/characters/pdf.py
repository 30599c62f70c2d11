"""The filled-in fields of a PDF form."""

import io
import logging
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

from domain import limits
from domain.refusal import Refusal

MAX_PAGES = 30
MAX_SECONDS = 10
_NO_FIELDS = (
    "This PDF has no filled-in fields, so it was scanned, printed or flattened. Export the sheet again from "
    "where it was made, or save the form without printing it. For a monster, copy its text and paste that."
)


class Box(NamedTuple):
    """A field, with its name in lower case and without spaces, and its place on the page."""

    name: str
    value: str
    page: int = 0
    left: float = 0
    bottom: float = 0


class _TooSlow(BaseException):
    """It is no `Exception`, because the library catches those and reads on."""


def is_pdf(content: bytes) -> bool:
    return b"%PDF-" in content[:1024]


@contextmanager
def _deadline() -> Iterator[None]:
    """The library has no time limit of its own, and signals are not available on every system."""
    end, earlier = time.process_time() + MAX_SECONDS, sys.getprofile()

    def check(_: object, event: str, __: object) -> None:
        if event == "call" and time.process_time() > end:
            raise _TooSlow

    sys.setprofile(check)
    try:
        yield
    finally:
        sys.setprofile(earlier)


def boxes(content: bytes) -> list[Box]:
    # It is slow to import, and few files need it.
    import pypdf

    # Its remarks on slightly broken files would mean nothing to a player.
    logging.getLogger("pypdf").setLevel(logging.CRITICAL)
    try:
        with _deadline():
            pages = pypdf.PdfReader(io.BytesIO(content)).pages
            if len(pages) > MAX_PAGES:
                raise Refusal("too-large", f"A character sheet can have at most {MAX_PAGES} pages.")
            found = [box for number, page in enumerate(pages) for box in _on_page(page, number)]
    except _TooSlow:
        raise Refusal("too-large", f"This PDF takes over {MAX_SECONDS} seconds to read.") from None
    except Refusal:
        raise
    except pypdf.errors.FileNotDecryptedError:
        raise Refusal("invalid", "This PDF needs a password. Save a copy without one.") from None
    except Exception:
        raise Refusal("invalid", "This PDF is damaged or cut short. Export it again.") from None
    if not any(box.value for box in found):
        raise Refusal("invalid", _NO_FIELDS)
    return found


def _on_page(page: Any, number: int) -> Iterator[Box]:
    """D&D Beyond's files list their fields only on the pages, and not in the document's form."""
    for reference in page.annotations or ():
        widget = reference.get_object()
        parent = widget["/Parent"].get_object() if widget.get("/Parent") else {}
        name, value = (next((one[key] for one in (widget, parent) if key in one), "") for key in ("/T", "/V"))
        if isinstance(name, str) and isinstance(value, str) and name:
            left, bottom = map(float, widget["/Rect"][:2]) if "/Rect" in widget else (0, 0)
            text = "\n".join(value[: limits.NOTES].strip().splitlines())
            yield Box("".join(name.lower().split()), "" if text == "/Off" else text, number, left, bottom)
