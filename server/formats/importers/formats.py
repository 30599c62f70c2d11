"""Telling a file's format from its content, and reading it."""

import re
from collections.abc import Iterable

from msgspec.structs import replace

from domain.engine.ruleset import Ruleset
from domain.refusal import Refusal
from server import rules as rule_systems
from server.formats.files import documents
from server.formats.files.definitions import LISTS, OwnEntries
from server.formats.files.text import decoded, require_at_most
from server.formats.importers import (
    fight_club,
    foundry_files,
    library_file,
    obsidian,
    other_formats,
    own,
    reading,
    sizes,
)
from server.formats.importers.assembly import assembled
from server.formats.importers.automation import earlier
from server.formats.importers.characters import assembly as characters
from server.formats.importers.characters import beyond, forms, pdf
from server.formats.importers.characters.sheet import Sheet
from server.formats.importers.draft import Draft
from server.formats.importers.pages import attribute_list, blocks, markup
from server.formats.importers.reading import MAX_BYTES, MAX_SHEETS, Caveat, CreatureFile, Format
from server.formats.importers.records import detection, tags, values
from server.formats.importers.sheets import rows

_OPENING = 100_000
_JSON = re.compile(r'\{\s*+(?:["\'\u201c}]|\w++ ?:)|\[\s*+[\[{\]"\d]|[\[{]\s*+$')
_OUR_KEY = re.compile(r"(?m)(?:^[ \t\xa0-]*+|[{,] ?)(?:combatants|hit_points|hit_dice|armor_class) ?:")
_ANY_KEY = re.compile(r"(?im)(?:^[ \t\xa0-]*+|\{ ?)(?:name|combatants|hit[ _-]points) ?:")
_LISTED_NAME = re.compile(r"(?m)^[ \t]++- name:")
_UNKNOWN = (
    "No creature was found. A stat block needs a line for its armour class and one for its hit points; "
    "a table needs a header with a name and hit points."
)


def read_creatures(
    content: bytes | str, *, rules: Ruleset = rule_systems.DEFAULT, named: OwnEntries | None = None
) -> CreatureFile:
    """`rules` is for files in our own format that name none. Every other format is of the default system.

    Creatures in our own format can list the spells and features that are `named`.
    """
    content = content.encode(errors="replace") if isinstance(content, str) else content
    if library := library_file.read(content):
        is_from_0_1 = library.without_shipped is None
        return (
            replace(library, creatures=tuple(map(earlier.of_a_file, library.creatures)))
            if is_from_0_1
            else library
        )
    if pdf.is_pdf(content):
        require_at_most(content, sizes.MAX_PDF_BYTES)
        return _reading("pdf", [forms.sheet_of(pdf.boxes(content))], [])
    other_formats.check_opening(content)
    most = sizes.most_bytes(content)
    text = decoded(content, most)
    if not text.strip():
        raise Refusal("invalid", "The file is empty.")
    if fight_club.XML.match(text) and not blocks.holds_one(text[:_OPENING]):
        warnings: list[Caveat] = []
        return _reading("fight-club", fight_club.drafts(text, warnings), warnings, most)
    require_at_most(content, MAX_BYTES)
    if _JSON.match(documents.bare(documents.unfenced(text)[:_OPENING]).lstrip()):
        return _document(text, rules, named)
    reading.require_few_lines(text)
    page, embedded = obsidian.apart(text)
    if not embedded and _OUR_KEY.search(page):
        return _document(text, rules, named)
    if embedded or not _ANY_KEY.search(page):
        return _printed(page, embedded)
    # "Name: Goblin" may open our own format, or a stat block that somebody typed.
    if _LISTED_NAME.search(page):
        return _document(text, rules, named)
    try:
        ours = _document(text, rules, named)
    except Refusal as refusal:
        if refusal.code == "too-large" or not blocks.holds_one(page):
            raise
    else:
        if any(creature.arrival for creature in ours.creatures) or not blocks.holds_one(page):
            return ours
    return _printed(page, [])


def _document(text: str, rules: Ruleset, named: OwnEntries | None) -> CreatureFile:
    document = values.parsed(text)
    warnings = detection.beside(document, "legendarygroup")
    entries = detection.records(document)
    reading.require_few(len(entries))
    other_formats.check_document(document)
    if any(map(beyond.character_in, entries)):
        return _reading("dnd-beyond", beyond.sheets(entries, warnings), warnings)
    if any(map(foundry_files.recognises, entries)):
        return _reading("foundry", foundry_files.actors(entries, warnings), warnings)
    if foreign := detection.drafts(document, warnings):
        return _reading(*foreign, warnings)
    ours = own.read(documents.read(text), text, rules, named)
    return replace(ours, warnings=tuple(detection.beside(document, *LISTS)))


def _printed(text: str, embedded: list[Draft]) -> CreatureFile:
    warnings: list[Caveat] = []
    text = tags.untagged(text) if "{@" in text else text
    marked = bool(embedded or markup.MARKDOWN.search(text))
    if listed := attribute_list.drafts(text):
        return _reading("text", listed, warnings)
    # A brew may have a table of its monsters above their stat blocks, and a table may look like a block.
    if not marked and (table := rows.drafts(text, warnings)):
        return _reading("csv", table, warnings)
    if found := [*embedded, *blocks.drafts(text, warnings)]:
        return _reading("markdown" if marked else "text", found, warnings)
    if marked and (table := rows.drafts(text, warnings)):
        return _reading("csv", table, warnings)
    raise Refusal("invalid", _UNKNOWN)


def _reading(
    kind: Format, drafts: Iterable[Draft | Sheet], warnings: list[Caveat], most: int = MAX_BYTES
) -> CreatureFile:
    creatures, size, sheets = [], 0, 0
    for draft in drafts:
        if isinstance(draft, Sheet):
            if (sheets := sheets + 1) > MAX_SHEETS:
                raise Refusal("too-large", f"A file can hold at most {MAX_SHEETS} character sheets.")
            creatures.append(characters.assembled(draft))
            continue
        size += draft.size
        if size > most:
            raise Refusal("too-large", f"With their copies spelt out, creatures can fill {most // 2**20} MB.")
        creatures.append(assembled(draft))
        reading.require_few(len(creatures))
    if not creatures:
        whose = "This file from Foundry" if kind == "foundry" else "The file"
        raise Refusal("invalid", " ".join((f"{whose} holds no creatures.", *map(str, warnings[:3]))))
    return CreatureFile(kind, tuple(creatures), tuple(warnings))
