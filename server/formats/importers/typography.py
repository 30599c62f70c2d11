"""Undoing what typesetters and word processors do to text.

Every pattern in this package is bounded or possessive, and most count on the single spaces of `plain`.
Those that go through whole files open with a character and then look behind, which is several times quicker.
"""

import re
import unicodedata

_UNSEEN = (*range(9), *range(14, 32), *range(127, 160), 0xAD, 0x200B, 0x200E, 0x200F, 0x2060, 0xFEFF)
_PLAIN: dict[int, str | None] = {
    **dict.fromkeys(_UNSEEN),
    **dict.fromkeys(range(0xD800, 0xE000), "?"),
    **dict.fromkeys(map(ord, "\u2212\u2010\u2011\u2012\u2013"), "-"),
    **dict.fromkeys(map(ord, "\u2018\u2019\u2032"), "'"),
    **dict.fromkeys(map(ord, "\u201c\u201d"), '"'),
    **dict.fromkeys(map(ord, "\v\f\r\u2028\u2029"), "\n"),
    **{
        code: unicodedata.normalize("NFKC", chr(code))
        for code in (*range(0xFB00, 0xFB05), *range(0xFF01, 0xFF5F), 0x2026)
    },
}
_ODD = re.compile(f"[{re.escape(''.join(map(chr, _PLAIN)))}]")
_COLOURS = re.compile(r"\x1b\[[\d;]{0,20}m")
_SPACES = re.compile(r"[^\S\n](?:[^\S\n]++|(?<! ))")
_DOUBLED = re.compile(r"(?<=\d)--(?![ -])|(?<![\w-])--(?=\d)|(?<=\bnon)--")
_EMPHASIS = re.compile(r"\*(?<!\\.)\**+|_(?<![\w\\].)_*+|_(?<![\\_].)_*+(?![^\W_])")
_KEEPS_HYPHEN = re.compile(r"(?:\d|\b(?:non|foot|half|self|one|two|three|\d\w\w))-$", re.IGNORECASE)
_NOTHING = {"", "-", "--", "—", "⏤", "n/a", "#n/a", "na", "n.a.", "none", "null", "nan", "?"}


def plain(text: str) -> str:
    text = text.replace("\r\n", "\n").replace("-\u00ad\u2010", "-").replace("\u00ad\n", "-\n")
    text = _COLOURS.sub("", text)
    text = _ODD.sub(lambda found: _PLAIN[ord(found[0])] or "", unicodedata.normalize("NFC", text))
    text = _SPACES.sub(" ", text)
    return _DOUBLED.sub("-", text).strip()


def one_line(text: str) -> str:
    return " ".join(plain(text).split())


def without_emphasis(text: str) -> str:
    return _EMPHASIS.sub("", text)


def is_nothing(text: str) -> bool:
    """Whether it is one of the ways to leave a line or a cell empty."""
    return text.strip().lower() in _NOTHING


def has_open_bracket(text: str) -> bool:
    return text.count("(") > text.count(")")


def unwrapped(lines: list[str]) -> str:
    """Lines that a narrow column broke, as one, with hyphenated words made whole."""
    parts: list[str] = []
    for line in filter(None, lines):
        last = parts[-1][-12:] if parts else ""
        if last.endswith("-") and last[-2:-1].isalnum():
            same_case = line[0].isalpha() and line[0].islower() == last[-2].islower()
            if same_case and not _KEEPS_HYPHEN.search(last):
                parts[-1] = parts[-1][:-1]
        elif last and not last.endswith("\n"):
            parts.append(" ")
        parts.append(line)
    return "".join(parts).replace(" \n", "\n").strip()
