"""Finding the stat blocks on a page, among whatever else it holds."""

import itertools
import re
from collections.abc import Iterator

from server.formats.importers import defenses
from server.formats.importers.draft import Draft, caveat
from server.formats.importers.pages import body, head, layout, markup
from server.formats.importers.pages.markup import PageLine
from server.formats.importers.prose import headings
from server.formats.importers.reading import MAX_CREATURES, Caveat, require_few
from server.formats.importers.stat_lines import KIND
from server.formats.importers.typography import has_open_bracket, unwrapped

_VITALS = ("armor_class", "hit_points")
_NEAR = 8
"""How many lines may stand between a name, an armour class and hit points."""
_NAMELESS = "It has no name: the line above its size and type should give one."
_RATED = re.compile(r"(?i)(.{2,80}?)[ ,(\[—-]++(?:CR|Challenge):? ?([\d/]{1,3})[)\]]?((?: [a-z]{4,20})?)")
_RATING = re.compile(
    r"(?:(?P<first>[A-Z][a-z]{3,15}),? )?(?i:CR|Challenge(?: Rating)?):? ?(?P<rating>[\d/½¼⅛]{1,3})"
    r"(?P<role>(?: [A-Z][a-z]{3,15}){0,2}) ?(?P<more>\([^()]{1,40}\)|[\d,]{1,7} ?XP)?"
)
_STOP = re.compile(r"(?<!ft)\.")
_STRAYS = ("proficiency_bonus", "saves", "skills", "senses", "languages", *defenses.KEYS)
_POINTS = re.compile(r"([\d,]{1,7}) ?XP|XP:? ?([\d,]{1,7})")
_SITE_LABEL = re.compile(
    r"(?i)legacy|learn more|this doesn't reflect .{0,80}|(?:stat ?block|stat(?:istic)?s)"
)


def drafts(text: str, warnings: list[Caveat]) -> list[Draft]:
    lines = _lines(text)
    starts = list(itertools.islice(_starts(lines), MAX_CREATURES + 1))
    require_few(len(starts))
    found = []
    outside = lines[: starts[0][0]] if starts else []
    ends = [*(start for start, _, _ in starts[1:]), len(lines)]
    for (start, name, first), end in zip(starts, ends, strict=False):
        own = _extent(lines[start], lines[first:end])
        outside += lines[first + len(own) : end]
        found.append(_draft(name, own))
    if prose := unwrapped([line.text for line in outside if not line.heading]):
        if len(found) == 1:
            found[0].keep("Text around the stat block", prose, "is no part of it")
        else:
            warnings.append(caveat("The text between the stat blocks is not imported.", prose))
    return found


def holds_one(text: str) -> bool:
    return any(_starts(_lines(text)))


def _lines(text: str) -> list[PageLine]:
    if markup.MARKDOWN.search(text):
        return head.apart(markup.markdown_lines(text))
    return head.apart(markup.plain_lines(layout.in_one_column(text)))


def _vital(lines: list[PageLine], index: int) -> str | None:
    pair = head.labelled(lines[index])
    if not pair or pair[0] not in _VITALS:
        return None
    value = pair[1] or (lines[index + 1].text if index + 1 < len(lines) else "")
    return pair[0] if value[:1].isdigit() or lines[index].bold else None


def _is_kind(line: PageLine) -> bool:
    found = KIND.match(line.text)
    return bool(found and len(line.text) < 120 and not line.heading and not line.text.endswith("."))


def _is_mid_sentence(lines: list[PageLine], index: int) -> bool:
    """A rope or a web has an armour class and hit points too, and a line may break just before them."""
    before = lines[index - 1] if index else None
    if before is None or before.heading or lines[index].bold or head.labelled(before):
        return False
    return has_open_bracket(before.text) or len(before.text.split()) > 7


def _starts(lines: list[PageLine]) -> Iterator[tuple[int, str, int]]:
    """For each block: its first line, its name, and the first line after that name."""
    floor = 0
    for index in range(len(lines)):
        if index < floor or not (vital := _vital(lines, index)):
            continue
        ahead = range(index + 1, min(len(lines), index + _NEAR))
        other = next((at for at in ahead if _vital(lines, at)), None)
        if other is not None and _vital(lines, other) == vital:
            other = None
        behind = range(index - 1, max(floor, index - _NEAR) - 1, -1)
        kind = next((at for at in behind if _is_kind(lines[at])), None)
        if other is None and (kind is None or index - kind > 2):
            continue
        if kind is None and _is_mid_sentence(lines, index):
            continue
        yield _named(lines, range((index if kind is None else kind) - 1, behind.stop - 1, -1), index, floor)
        floor = (other or index) + 1


def _named(lines: list[PageLine], behind: range, vital: int, floor: int) -> tuple[int, str, int]:
    above = [at for at in behind if at >= floor and not _SITE_LABEL.fullmatch(lines[at].text)]
    if not above and behind.start + 2 < vital:
        # "Giant Rat" is a name, and so is "Large Spider".
        above = [behind.start + 1]
    titled = [at for at in above[:4] if lines[at].heading and not body.section_of(lines[at])]
    for at in itertools.takewhile(lambda at: not lines[at].heading, above):
        if (pair := head.labelled(lines[at])) and pair[0] == "name" and pair[1] and ":" in lines[at].text:
            return at, pair[1], at + 1
    for at in (*titled, *above):
        pair = head.labelled(lines[at])
        if not pair or not re.match(r"(?:Size|Type|Alignment) |[\w ]{2,20}:|\D{2,20}[+-]?\d", lines[at].text):
            if len(lines[at].text) > 80 or lines[at].text.endswith((".", "name:")):
                break
            return at, lines[at].text, at + 1
    start = min(behind.start + 1, vital)
    return start, "", start


def _extent(title: PageLine, lines: list[PageLine]) -> list[PageLine]:
    """A block ends with its frame or quote, or at a heading as high as its own."""
    vitals = next((index for index in range(len(lines)) if _vital(lines, index)), 0)
    for index, line in enumerate(lines[vitals:], vitals):
        higher = 0 < line.heading <= title.heading and not body.section_of(line)
        if higher or line.depth < title.depth:
            return lines[:index]
    return lines


def _rating(text: str) -> str:
    found = _RATING.fullmatch(re.sub(" [•·|] ", " ", text[:120]))
    if not found:
        return ""
    role = found["role"] or (f" {found['first']}" if found["first"] else "")
    return f"{found['rating']}{role} ({(found['more'] or '').strip('()')})".removesuffix(" ()")


def _without_rating(lines: list[PageLine], draft: Draft) -> list[PageLine]:
    """Lines that are printed in a corner, as a challenge may be, are copied after all else, or among it."""
    rest = []
    last_sentence = max((at for at, line in enumerate(lines) if _STOP.search(line.text)), default=len(lines))
    for at, line in enumerate(lines):
        key, value = (head.labelled(line) if at > last_sentence else None) or ("", "")
        if "challenge" not in draft.lines and (rating := _rating(line.text)):
            draft.lines["challenge"] = rating
        elif key in _STRAYS and key not in draft.lines and value and line.text[0].isupper():
            draft.lines[key] = value
        elif "experience" not in draft.lines and (points := _POINTS.fullmatch(line.text)):
            draft.lines["experience"] = points[1] or points[2]
        else:
            rest.append(line)
    return rest


def _opens_another(name: PageLine, kind: PageLine) -> bool:
    return _is_kind(kind) and "," in kind.text and headings.is_title(name.text) and "." not in name.text


def _draft(name: str, lines: list[PageLine]) -> Draft:
    draft = Draft(name, error="" if name else _NAMELESS)
    lines = layout.without_margins(lines, draft)
    # A callout repeats the name of its note.
    lines = [line for at, line in enumerate(lines) if at >= _NEAR or line.text != name]
    vitals = next((index for index in range(len(lines)) if _vital(lines, index)), 0)
    first = next((index for index in range(vitals) if head.labelled(lines[index])), vitals)
    # A source or a challenge may stand between the name and the size, and a size may be a label's value.
    late = next((at for at in range(first + 1, vitals) if _is_kind(lines[at])), 0)
    before_late = head.labelled(lines[late - 1]) if late else None
    if late and (not before_late or before_late[1]) and not any(map(_is_kind, lines[:first])):
        lines = [*lines[:first], lines[late], *lines[first:late], *lines[late + 1 :]]
        first += 1
    above = [line for line in lines[:first] if not line.heading and not _SITE_LABEL.fullmatch(line.text)]
    kind = next((index for index, line in enumerate(above) if _is_kind(line)), len(above) - 1)
    body.describe(draft, "", unwrapped([line.text for line in above[:kind]]))
    if above:
        draft.lines["type"] = unwrapped([line.text for line in above[kind:]])
    rest = _without_rating(head.read(lines[first:], draft), draft)
    if second := next((at for at in range(1, len(rest)) if _opens_another(rest[at - 1], rest[at])), 0):
        draft.warn(
            "What follows may be another creature, with no armour class or hit points.", rest[second - 1].text
        )
    body.read(layout.without_numbers(rest, draft), draft)
    if "challenge" not in draft.lines and (rated := _RATED.fullmatch(name)):
        draft.name, draft.lines["challenge"] = rated[1], rated[2] + rated[3]
    return draft
