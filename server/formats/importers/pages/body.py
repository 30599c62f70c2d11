"""The traits and actions of a stat block: where each begins, and which section it is in."""

import re
from collections.abc import Iterator
from dataclasses import replace

from domain.model.creatures import Section
from server.formats.importers import labels
from server.formats.importers.draft import Draft, Paragraph
from server.formats.importers.pages.markup import PageLine
from server.formats.importers.prose import headings, usage
from server.formats.importers.prose.attacks import OPENER
from server.formats.importers.typography import has_open_bracket, unwrapped

# Small capitals come out of a PDF as "A ctions".
_SECTIONS = {label.replace(" ", ""): section for label, section in labels.SECTIONS.items()}
_NEW_LINE = re.compile(r"(?i)at will:|cantrips? \(|\d\w\w[- ]level \(|\d ?/ ?day(?: each)?:")
_LEGENDARY = re.compile(r"(?i)[\w ,'-]{1,50} can take \w{1,5} legendary actions?\b|legendary action uses")
_VILLAIN = re.compile(r"(?i)(?:(?:villain )?action|round) \d ?[:.—-] ?([^.!?]{1,50}[.!?]) ?")
_NUMBERED = re.compile(r"\d[.)] (?=[A-Z])")
_OF_THE_LAIR = re.compile(r"(?i)initiative|lair action|\bfollowing\b|:$|same (?:effect|one)|two rounds")
"""The words of a paragraph on when lair actions are taken."""
_SPELLS = re.compile(r"(?i)(?:\w{1,15} )?(?:spells|spellcasting):?")
_HANGS = re.compile(r"(?:[,-]|\b(?:the|an?|and|or|of|is|its|to|with|in|on))$")
_UNWRAPPED = 130
"""A line this long was not broken by a column, so its end is a paragraph's."""


def section_of(line: PageLine) -> Section | None:
    """A line of an action may be just "actions.", so a heading has no full stop."""
    if len(line.text) > 50 or line.text.endswith((".", ",")):
        return None
    if line.text[0].islower() and not (line.heading or line.text.endswith(("actions", "traits"))):
        return None
    title = re.sub(r"^[\w -]{2,30}'s? (?=Lair A)|(?<=Actions): \d.*", "", line.text.partition("(")[0])
    return _SECTIONS.get(labels.bare(title).replace(" ", ""))


def describe(draft: Draft, name: str, text: str) -> None:
    if text:
        draft.paragraphs.append(Paragraph("description", name, text))


def read(lines: list[PageLine], draft: Draft, section: Section = "trait") -> None:
    found: list[tuple[Section, str, list[str]]] = []
    styled = any(line.bold for line in lines)
    headed = any(section_of(line) == "action" for line in lines)
    before, is_villain = "", False
    for line in _with_names_rejoined(lines):
        name = found[-1][1] if found else ""
        if opened := section_of(line):
            section, before = opened, ""
            regional = section == "description" and not line.text.lower().startswith("desc")
            found.append((section, line.text if regional else "", []))
            is_villain, count = "villain" in line.text.lower(), re.search(r"[(:] ?(\d)", line.text)
            if count and section == "legendary":
                draft.lines["legendary_actions"] = count[1]
            elif count:
                draft.warn("The number in this heading is not counted.", line.text)
            continue
        if section == "lair" and not name and (numbered := _NUMBERED.match(line.text)):
            line = replace(line, text=line.text[numbered.end() :], after_gap=True)
        numbered = _VILLAIN.match(line.text) if section == "legendary" else None
        if villain := (
            (numbered[1].rstrip("."), line.text[numbered.end() :])
            if numbered
            else is_villain and _opens(line, before, name, styled=styled)
        ):
            # It takes one a round, and each only once in a fight.
            draft.lines["legendary_actions"] = "1"
            once = "" if usage.read(villain[0]).limited else " (1/Short Rest)"
            found.append((section, villain[0] + once, [villain[1]]))
        elif (
            section != "trait"
            and before.endswith(".")
            and line.text[0].isupper()
            and _SPELLS.fullmatch(line.text)
        ):
            found.append(("trait", "Spellcasting", []))
        elif section == "lair" and not name and _is_next_item(line, found[-1][2] if found else []):
            found[-1][2].extend(["\n", line.text])
        elif section != "legendary" and _LEGENDARY.match(line.text):
            found.append((section := "legendary", "", [line.text]))
        elif named := _opens(line, before, name, styled=styled):
            title, text = named
            if section == "trait" and not headed and _is_action(title, text):
                section = "action"
            found.append(("description" if title == "Source" else section, title, [text]))
        elif line.after_gap and before.endswith(".") and _is_bare_title(line.text):
            found.append((section := "description", line.text, []))
        elif not found:
            found.append((section, "", [line.text]))
        else:
            apart = _NEW_LINE.match(line.text) or (
                line.after_gap and (styled or section == "lair") and not _HANGS.search(before[-6:])
            )
            found[-1][2].extend(["\n", line.text] if apart else [line.text])
        before = line.text
    for section, name, parts in found:
        text = unwrapped(parts)
        if name or text:
            draft.paragraphs += named_lair_actions(Paragraph(section, name, text))


def _is_next_item(line: PageLine, so_far: list[str]) -> bool:
    """In a list with no bullets, an item of one whole line is followed by another item."""
    named = headings.split(line.text)
    follows_item = so_far[-2:-1] == ["\n"] and so_far[-1].endswith(".")
    offers = len(so_far) == 1 and "following" in so_far[0] and not _OF_THE_LAIR.search(line.text)
    follows_colon = bool(so_far) and so_far[-1].endswith((":", *["."] * offers))
    is_named = line.bold or line.heading or (named and named[2] != "possible")
    return (follows_item or follows_colon) and line.text[0].isupper() and not is_named


def _is_action(name: str, text: str) -> bool:
    return bool(OPENER.match(text)) or headings.opens_attack(text) or name.lower().startswith("multiattack")


def _is_bare_title(text: str) -> bool:
    return text[-1].isalpha() and headings.is_title(text)


def named_lair_actions(paragraph: Paragraph) -> Iterator[Paragraph]:
    """Books list lair actions without names, after a paragraph on when they are taken."""
    intro, *items = paragraph.text.split("\n")
    if paragraph.section != "lair" or paragraph.name or not items:
        yield paragraph
        return
    if _OF_THE_LAIR.search(intro):
        yield Paragraph("lair", "", intro)
    elif intro:
        items.insert(0, intro)
    yield from (Paragraph("lair", f"Lair action {number}", item) for number, item in enumerate(items, 1))


def _with_names_rejoined(lines: list[PageLine]) -> list[PageLine]:
    found: list[PageLine] = []
    for line in lines:
        fresh = len(found) < 2 or found[-2].text.endswith(".") or bool(section_of(found[-2]))
        if found and (whole := _rejoined(found[-1], line, fresh=fresh)):
            found[-1] = replace(found[-1], text=whole)
        else:
            found.append(line)
    return found


def _rejoined(first: PageLine, second: PageLine, *, fresh: bool) -> str | None:
    """Two lines as one, if the break splits a name, or parts it from its brackets or its attack.

    The first line is `fresh` if it does not carry on the one before it.
    """
    if len(first.text) > 90 or first.heading or second.heading or second.bold or section_of(first):
        return None
    whole = unwrapped([first.text, second.text])
    if has_open_bracket(first.text) or (second.text[0] == "(" and usage.USAGE.match(second.text, 1)):
        return whole
    if "." in first.text or not _is_bare_title(first.text):
        return None
    if headings.opens_roll(second.text):
        return f"{first.text}. {second.text}"
    named = None if second.after_gap or not fresh else headings.split(whole)
    return whole if named and named[2] == "likely" else None


def _opens(line: PageLine, before: str, current: str, *, styled: bool) -> tuple[str, str] | None:
    """The name and the first words of the paragraph that this line begins."""
    if line.heading:
        return line.text, ""
    if not line.bold and (short := headings.short_attack(line.text)):
        return short
    named = headings.split(line.text)
    if line.bold and line.text.startswith(line.bold) and not headings.NOT_NAMES.fullmatch(line.bold):
        if named and named[2] != "possible" and len(line.bold) >= len(named[0].partition(" (")[0]):
            return named[:2]
        return line.bold, line.text[len(line.bold) :].lstrip(".:-— ")
    if named is None:
        return None
    name, rest, sureness = named
    finished = not before or before.endswith((".", "!", "?", '."', ".)"))
    if name[0].islower() and not finished and current[:1].isupper():
        return None
    if sureness == "likely":
        listing = "spellcasting" in current.lower() or len(before) > _UNWRAPPED or line.after_gap
        finished = finished or before.endswith(":") or (listing and not _HANGS.search(before[-6:]))
    elif sureness == "possible":
        # A name that fills its line is followed by its own text.
        finished = finished and before != f"{current}." and not before.endswith("ft.")
        finished = finished and not styled and name[0].isupper() == rest[0].isupper()
    return (name, rest) if finished or sureness == "certain" else None
