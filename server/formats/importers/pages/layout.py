"""What a printed page adds to its text: a second column, its number, and the words in its margins."""

import re
from collections import Counter

from server.formats.importers.draft import Draft
from server.formats.importers.pages.markup import PageLine

_MARGIN = re.compile(
    r"(?:Not for resale\..{0,120}|(?:\d{1,3} )?System Reference Document 5\.[\d.]{1,3}(?: \d{1,3})?"
    r"|(?:\d{1,3} )?(?i:chapter|appendix|part) \w{1,2} ?[|:] [^.]{1,50})"
)
_GUTTER = re.compile(r"(?<=   )\S")
_UNIT = re.compile(r"(?i)\(|f[eot]|-|hit|pounds|gp")
_NARROWEST = 28
_FEWEST = 5
"""A page has two columns only if this many lines have words in both."""


def in_one_column(text: str) -> str:
    """A PDF saved with its layout has two columns on each line, with spaces between them."""
    return "\n".join(_page_in_one_column(page) if "   " in page else page for page in text.split("\f"))


def _page_in_one_column(page: str) -> str:
    lines = page.split("\n")
    starts = Counter(
        found.start()
        for line in lines[:200]
        for found in _GUTTER.finditer(line, max(_NARROWEST, len(line) - len(line.lstrip()) + 1), 200)
    )
    for at, count in starts.most_common(1):
        crossing = {line for line in lines if line[at - 2 : at].strip()}
        left = [line if line in crossing else line[:at] for line in lines]
        # Labels with their values lined up beside them are no two columns.
        if count >= _FEWEST and len(crossing) <= count // _FEWEST and re.search(r"\d|\. ", " ".join(left)):
            right = [line[at:] for line in lines if line not in crossing]
            return "\n".join(map(str.strip, ("\n".join(left), "\n".join(right))))
    return page


def without_margins(lines: list[PageLine], draft: Draft) -> list[PageLine]:
    margins = {index for index, line in enumerate(lines) if not line.heading and _MARGIN.fullmatch(line.text)}
    beside = {
        index
        for margin in margins
        for index in (margin - 1, margin + 1)
        if 0 <= index < len(lines) and lines[index].text.isdigit()
    }
    return _without(lines, margins | beside, draft)


def without_numbers(lines: list[PageLine], draft: Draft) -> list[PageLine]:
    """Drop page numbers: a number alone on its line is one, unless it fits into the sentence around it."""
    texts = ["", *(line.text for line in lines), ""]
    numbers = {
        index
        for index, (before, text, after) in enumerate(zip(texts, texts[1:], texts[2:], strict=False))
        if text.isdigit() and (before.endswith(".") or (len(text) == 3 and not _UNIT.match(after)))
    }
    return _without(lines, numbers, draft)


def _without(lines: list[PageLine], places: set[int], draft: Draft) -> list[PageLine]:
    if places:
        text = " ".join(lines[index].text for index in sorted(places))
        draft.keep("The margin of a page", text, "is no part of the stat block")
    return [line for index, line in enumerate(lines) if index not in places]
