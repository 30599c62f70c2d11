"""Formats that are known, and not read. Each is named, with a way to bring its creatures in all the same."""

import re
from typing import Any, NoReturn

from domain.refusal import Refusal
from server.formats.importers.records.values import items, record

_PASTE = "Copy its stat blocks as text, and paste them."
_BY_OPENING = (
    (rb"PK\x03\x04.{0,2000}?xl/", "an Excel workbook", "Save it as CSV."),
    (rb"PK\x03\x04.{0,100}?opendocument\.spreadsheet", "an OpenDocument spreadsheet", "Save it as CSV."),
    (rb"PK\x03\x04.{0,2000}?(word/|opendocument\.text)|\{\\rtf", "a word processor's document", _PASTE),
    (rb"PK\x03\x04", "a zip archive, or an office document", "Unpack it, or save it as text or CSV."),
    (rb"\xd0\xcf\x11\xe0", "an old Word or Excel file", "Save it as text or CSV."),
    (rb"\x89PNG|\xff\xd8\xff|GIF8|RIFF....WEBP|....ftyphei", "a picture", "Type or paste the stat block."),
    (rb"SQLite format 3", "a database", "To go back to a Roundkeeper store, restore a backup."),
)
_BY_KEYS = (
    ({"schema_version", "character"}, "a Roll20 character export", _PASTE),
    ({"schema_version", "attribs"}, "a Roll20 character export", _PASTE),
    ({"build", "success"}, "a Pathbuilder character, for Pathfinder", "Enter its numbers in the form."),
    ({"flavor", "stats"}, "from CritterDB", "Export it there as Homebrewery Markdown."),
    ({"hitdice", "armorname", "strpoints"}, "from Tetra-cube's generator", "Export it there as Markdown."),
)
_BY_ROOT = {
    "root": ("a Fantasy Grounds file", _PASTE),
    "pc": ("a Fight Club character", "Bring its PDF sheet, or make it from its class and level."),
    "character": ("an Aurora character", "Save its sheet as a fillable PDF."),
    "elements": ("an Aurora content file", _PASTE),
    "document": ("a Hero Lab export", _PASTE),
}


def _refuse(what: str, instead: str) -> NoReturn:
    raise Refusal("invalid", f"This is {what}, which Roundkeeper does not read. {instead}")


def check_opening(content: bytes) -> None:
    for pattern, what, instead in _BY_OPENING:
        if re.match(pattern, content[:4000], re.DOTALL):
            _refuse(what, instead)


def check_document(document: Any) -> None:
    first = next(iter(items(record(document).get("creatures", document))), None)
    for keys, what, instead in _BY_KEYS:
        if keys <= record(first).keys():
            _refuse(what, instead)


def refuse_xml(root: str) -> NoReturn:
    _refuse(*_BY_ROOT.get(root, ("XML of another program than Fight Club", _PASTE)))
