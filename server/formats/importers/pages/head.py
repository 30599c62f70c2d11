"""The labelled lines at the head of a stat block."""

import re
from dataclasses import replace

from domain.base import memoized
from domain.names import fold
from server.formats.importers import labels
from server.formats.importers.draft import Draft
from server.formats.importers.pages import body, scores
from server.formats.importers.pages.markup import PageLine
from server.formats.importers.prose import headings
from server.formats.importers.typography import has_open_bracket, unwrapped

_OTHERS = ("habitat", "treasure", "environment")
_USUAL = [label for label, key in labels.LINES.items() if label != "meta" and key != "name"]
_LABELS = sorted((*_USUAL, "name", "title", *_OTHERS), key=len)[::-1]
_LABEL = re.compile(rf"(?i)({'|'.join(_LABELS).replace(' ', ' ?')})(?: ?[:=]| -(?= )|\.(?= ))? ?")
_LONGEST = len(_LABELS[0]) + 5
_label_of = memoized(_LABEL.match)
_KEYS = {label.replace(" ", ""): labels.LINES.get(label, label) for label in _LABELS} | {"title": "name"}
_HALVES = {label.split()[0] for label in _LABELS if " " in label} - set(_LABELS)
_GLUES = re.compile(r"(?i)damage|condition|senses|languages|skills|saving throws|immunities|resistances")
_NEXT_LABEL = re.compile(
    r"(?:[,;] ?| )(?=(?:Initiative|Hit Points|HP|Speed|Proficiency Bonus|Armou?r Class|AC|CR"
    r"|Challenge)\b:? ?[+-]?\d"
    r"(?![^()]{0,40}\)(?! )))",
    re.IGNORECASE,
)
_BOOK_AND_PAGE = re.compile(r"([A-Z][\w'-]{0,4}[A-Z][\w'-]{0,6}) p\d{1,3}")


def labelled(line: PageLine) -> tuple[str, str] | None:
    """A line's key and its value. A PDF may glue the two together."""
    found = _label_of(line.text[:_LONGEST])
    if not found:
        return None
    label, value = found[1].lower(), line.text[found.end() :]
    if not value and line.text[0].islower() and not line.bold:
        return None
    if found.end() == len(label) and value[:1].isalpha() and not _GLUES.match(label):
        return None
    if line.bold and len(line.bold.rstrip(":. ")) > len(label) and not re.search(r"\d|:.", line.bold):
        return None
    return _KEYS.get(fold(label).replace(" ", ""), label), value


def apart(lines: list[PageLine]) -> list[PageLine]:
    """Give each label its own line: split `AC 15 Initiative +5`, and join `Hit` to `Points 7` below it."""
    found: list[PageLine] = []
    for line in lines:
        if found and _is_one_label(found[-1].text, line.text):
            first = found.pop()
            line = replace(first, text=f"{first.text} {line.text}")
        if book := _BOOK_AND_PAGE.fullmatch(line.text):
            line = replace(line, text=f"Source: {book[1]}")
        pair = labelled(line) if len(line.text) < 300 else None
        if pair and (pair[1][:1].isdigit() or pair[0] in ("initiative", "challenge")):
            parts = _NEXT_LABEL.split(line.text)
            found += (replace(line, text=part, heading=0, bold="") for part in parts)
        else:
            found.append(line)
    return found


def _is_one_label(first: str, second: str) -> bool:
    """Whether a line break fell within a label, or between a book and its page."""
    if first.lower() in _HALVES and _LABEL.match(f"{first} {second}"):
        return True
    return len(second) < 5 and bool(_BOOK_AND_PAGE.fullmatch(f"{first} {second}"))


def read(lines: list[PageLine], draft: Draft) -> list[PageLine]:
    """Fill in the draft's lines. Gives those that are left, for the traits and actions."""
    values: dict[str, list[str]] = {}
    table: list[str] = []
    rest: list[PageLine] = []
    last: list[str] | None = None
    in_body = False
    for line in lines:
        pair = labelled(line)
        awaited = last is not None and not any(last)
        in_table = not (in_body or _continues(last, line, after_table=bool(table)))
        in_table &= not pair or bool(re.fullmatch(r"(?i)saves|sav.{2,10} [+\d-][^a-z]*+", line.text))
        if in_table and scores.is_table(line.text):
            table.append(line.text)
            last = None
        elif pair and pair[0] not in values and _is_label(line, pair, in_body=in_body):
            last = values[pair[0]] = [pair[1]]
        elif last is not None and not body.section_of(line) and (awaited or _runs_on(last, line, values)):
            last.append(line.text)
        elif line.heading and not rest and not body.section_of(line):
            last = None
        else:
            rest.append(line)
            in_body = in_body or bool(
                body.section_of(line) or headings.split(line.text) or "challenge" in values
            )
            last = None
    for key, parts in values.items():
        if key in _OTHERS:
            body.describe(draft, key.capitalize(), unwrapped(parts))
        elif key != "name":
            draft.lines[key] = unwrapped(parts)
    if table:
        scores.read(" ".join(table), draft)
    return rest


def _is_label(line: PageLine, pair: tuple[str, str], *, in_body: bool) -> bool:
    """A trait may be called "Speed Burst", and a line of one may start with "hit points"."""
    if in_body:
        is_bold = bool(line.bold) and not line.bold.endswith(".")
        return is_bold or (pair[0] in _OTHERS and ":" in line.text[:12])
    named = headings.split(line.text)
    return not (named and named[2] == "likely" and len(named[1]) > 20 and ":" not in line.text[:24])


def _continues(last: list[str] | None, line: PageLine, *, after_table: bool) -> bool:
    """Whether numbers belong to the label before them, and not to the table of abilities."""
    if last is None:
        return False
    if after_table or not any(last) or has_open_bracket(last[-1]):
        return True
    return bool(re.match(r"\(\d*+d|\(\d\d?\)$", line.text))


def _runs_on(last: list[str], line: PageLine, values: dict[str, list[str]]) -> bool:
    if line.bold or line.heading:
        return False
    if last[-1].endswith((",", ";", "-", " and", " or")) or has_open_bracket(last[-1]):
        return True
    if last is values.get("speed") and re.match(r"(?!Ft|Fly|Swim|Climb|Burrow)[A-Z][a-z]", line.text):
        return False
    named = headings.split(line.text)
    if named and (named[2] != "possible" or "challenge" in values):
        return False
    return line.text[0] == "(" or (last is not values.get("challenge") and not line.after_gap)
