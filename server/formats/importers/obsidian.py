"""An Obsidian note's YAML: its front matter, and the `statblock` fences of Fantasy Statblocks."""

import re

from domain.refusal import Refusal
from server.formats.files import documents
from server.formats.importers.draft import Draft
from server.formats.importers.pages import markup
from server.formats.importers.reading import require_few
from server.formats.importers.records import database
from server.formats.importers.records.values import record, words

_FRONT_MATTER = re.compile(r"---[ \t]*+\n(.*?)\n---[ \t]*+(?:\n|$)", re.DOTALL)
_FENCE = re.compile(r"^```statblock[ \t]*+\n((?:[^`]++|`(?!``))*+)(?:```)?", re.MULTILINE)


def apart(text: str) -> tuple[str, list[Draft]]:
    """The note's text without its YAML, and the creatures that the YAML describes."""
    fenced = _FENCE.findall(text)
    require_few(len(fenced))
    found = [_draft(source, number) for number, source in enumerate(fenced, 1)]
    if front := _FRONT_MATTER.match(text):
        if not found and re.search(r"(?m)^statblock: ?true", front[1]):
            found = [_draft(front[1], 1)]
        if found or text[front.end() :].strip():
            text = text[front.end() :]
    return _FENCE.sub("", text), found


def _draft(source: str, number: int) -> Draft:
    try:
        monster = record(documents.read(markup.unlinked(source).replace("`", "")))
    except Refusal as refusal:
        if refusal.code == "too-large":
            raise
        return Draft(f"Stat block {number}", error=refusal.message)
    if (other := words(monster.get("monster") or monster.get("extends"))) and "hp" not in monster:
        return Draft(
            other, error="It only names a creature of the plugin's own bestiary, which is not in this file."
        )
    return database.draft(monster)
