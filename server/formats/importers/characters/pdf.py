"""The filled-in fields of a PDF form."""

import io
import logging
import re
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

from domain import limits
from domain.dice import expressions
from domain.refusal import Refusal

MAX_PAGES = 30
MAX_SECONDS = 10
_ANCESTORS = 4
_NO_FIELDS = (
    "This PDF has no filled-in fields: it is blank, or was scanned, printed or flattened. Export the sheet "
    "again from where it was made, or fill in the fillable one and save it without printing it. "
    "For a monster, copy its text and paste that."
)


class Box(NamedTuple):
    """A field, with its name in lower case and without spaces, and its place on the page."""

    name: str
    value: str
    page: int = 0
    left: float = 0
    bottom: float = 0


def number_in(text: str) -> int | None:
    found = re.search(r"[+-]? ?[0-9]{1,3}", expressions.plain_signs(text))
    return int(found[0].replace(" ", "")) if found else None


class Form:
    """A name may come back on a later page. Asked by name alone, the first that is filled in answers."""

    def __init__(self, boxes: list[Box]) -> None:
        self.boxes = boxes
        self._filled = {(box.page, box.name): box for box in boxes if box.value}
        self._first = {box.name: box.value for box in reversed(self._filled.values())}

    def text(self, *names: str) -> str:
        return next((self._first[name] for name in names if name and name in self._first), "")

    def number(self, *names: str) -> int | None:
        return number_in(self.text(*names))

    def beside(self, box: Box, name: str) -> str:
        """The value of this name on the box's page."""
        return self._filled.get((box.page, name), Box(name, "")).value

    def matching(self, pattern: str) -> list[Box]:
        return [box for box in self.boxes if box.value and re.fullmatch(pattern, box.name)]

    def joined(self, pattern: str) -> str:
        """A long text runs on through numbered boxes."""
        found = sorted(self.matching(pattern), key=lambda box: (box.page, len(box.name), box.name))
        return "\n".join(dict.fromkeys(box.value for box in found))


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
        family = [widget]
        while len(family) < _ANCESTORS and family[-1].get("/Parent"):
            family.append(family[-1]["/Parent"].get_object())
        name, *above = [str(one["/T"]) for one in family if "/T" in one] or [""]
        # The rows of a table are only numbered, under the name of their column.
        name = f"{above[0]}.{name}" if above and name.isdigit() else name
        value = next((one["/V"] for one in family if "/V" in one), "")
        if isinstance(value, str) and name:
            left, bottom = map(float, widget["/Rect"][:2]) if "/Rect" in widget else (0, 0)
            text = "\n".join(value[: limits.NOTES].strip().splitlines())
            yield Box("".join(name.lower().split()), "" if text == "/Off" else text, number, left, bottom)
