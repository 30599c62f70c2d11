"""Roll20's pages, which give a monster's numbers as a list of attributes below its actions."""

import re

from domain.refusal import Refusal
from server.formats.importers import labels
from server.formats.importers.draft import Draft
from server.formats.importers.pages import body, markup

_HEADING = re.compile(r"(?im)^[#* \t]{0,8}attributes[*: \t]{0,8}$")
_KEYS = {label: key for label, key in (labels.LINES | labels.SCORES).items() if key != "name"}
_LABEL = re.compile(rf"(?i)({'|'.join(sorted(_KEYS, key=len, reverse=True))})\b:? ?(.*)")
_OF_THE_SITE = re.compile(r"(?i)(?:(?:show|hide) attribute list|edit page content)")


def drafts(text: str) -> list[Draft]:
    """Some attributes have unknown labels, so nothing shows where a second page would begin."""
    first, *rest = _HEADING.split(text, 2)
    found = _draft(first, rest[0]) if rest else None
    if found and rest[1:]:
        raise Refusal("invalid", "This text holds several of Roll20's pages. Paste one at a time.")
    return [found] if found else []


def _draft(actions: str, attributes: str) -> Draft | None:
    """A value is on its label's line, or on the next."""
    above = [line for line in markup.lines(actions) if not _OF_THE_SITE.fullmatch(line.text)]
    below = iter(line.text for line in markup.lines(attributes))
    lines: dict[str, str] = {}
    for line in below:
        if labelled := _LABEL.fullmatch(line):
            lines.setdefault(_KEYS[labelled[1].lower()], labelled[2] or next(below, ""))
    if not above or not {"armor_class", "hit_points"} <= lines.keys():
        return None
    found = Draft(above[0].text, lines)
    body.read(above[1:], found)
    return found
