"""Splitting a typed line into words."""

import re

from msgspec import Struct

from domain.refusal import Refusal

MAX_LINE = 10_000

_PIECE = re.compile(
    r"""(?P<space>\s+)|(?P<comma>,)
    |["\u201c](?P<double>(?:[^"\u201d]|"")*)(?P<closed>["\u201d])?
    |(?<![^\s,:=])['\u2018](?P<single>[^'\u2019]*)['\u2019](?![^\s,])
    |(?P<bare>[^\s,"\u201c]+)""",
    re.VERBOSE,
)
# A phone's keyboard turns two hyphens into a dash.
_FLAG = re.compile(r"(?:--|[\u2014\u2013])([a-zA-Z][\w-]*)(?:=(.*))?", re.DOTALL)


class Word(Struct):
    """Its `items` are the parts between commas. `start` is where the last of them begins."""

    items: list[str]
    start: int
    flag: str = ""
    spaced: bool = False

    @property
    def text(self) -> str:
        """Free text keeps the space that followed its commas."""
        return (", " if self.spaced else ",").join(self.items)


def split(line: str, *, unfinished: bool = False) -> list[Word]:
    if len(line) > MAX_LINE:
        raise Refusal("too-large", f"A command can be at most {MAX_LINE:,} characters long.")
    words: list[Word] = []
    joined = after_comma = False
    for piece in _PIECE.finditer(line):
        if piece["space"]:
            joined = after_comma
            if after_comma:
                words[-1].spaced = True
            continue
        if piece["double"] is not None and not piece["closed"] and not unfinished:
            raise Refusal("invalid", "A quotation mark is opened and never closed.")
        flag = _FLAG.fullmatch(piece["bare"] or "") if after_comma or not joined else None
        if flag:
            words.append(Word([flag[0]], piece.start(), flag[1].lower().replace("_", "-")))
            if flag[2] is not None:
                words.append(Word([flag[2]], piece.start() + flag.start(2)))
        elif piece["comma"] and words:
            words[-1].items.append("")
            words[-1].start = piece.end()
        else:
            text = piece["bare"] or piece["single"] or (piece["double"] or "").replace('""', '"')
            if not joined:
                words.append(Word([""], piece.start()))
            elif after_comma:
                words[-1].start = piece.start()
            words[-1].items[-1] += text
        joined, after_comma = True, bool(piece["comma"])
    return _without_prefix(words)


def _without_prefix(words: list[Word]) -> list[Word]:
    if words and words[0].text.lower() in ("/combat", "/"):
        return words[1:]
    if words and words[0].text.startswith("/"):
        words[0].items[0] = words[0].items[0][1:]
        words[0].start += 1
    return words
