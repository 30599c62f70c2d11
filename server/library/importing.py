"""From a file or pasted text into a library."""

import asyncio
import re
from collections import Counter
from collections.abc import Awaitable, Callable, Collection
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import PureWindowsPath

from msgspec.structs import replace

from domain import limits
from domain.engine.ruleset import Ruleset
from domain.model.creatures import Creature
from domain.model.library import LibraryEvent
from domain.refusal import Refusal
from projections.wording import plural
from server import rules as rule_systems
from server.formats.files.definitions import OwnEntries
from server.formats.importers import child_process
from server.formats.importers.reading import CreatureFile
from server.library import definitions, errata
from server.library.catalog import Catalog, row
from server.library.editions import EDITIONS, attribution, edition_of
from server.library.merging import OUR_FORMAT, FileCreature, Merge
from server.library.open_library import OpenLibrary
from server.library.protocol import Clash, ImportReport, Incoming, IncomingDefinition, Unread
from server.library.sheets import sheet_of
from server.library.shipped import shipped

SHEETS = 50
# Imports have their own threads, so that many at once cannot use up those that play needs.
_READERS = ThreadPoolExecutor(2, "import")
_AUDIT_LOG = re.compile(rb'\s{0,99}(\xef\xbb\xbf)?\{"n":0,"type":"')


@dataclass(frozen=True)
class Upload:
    """`source` is the one that the DM typed. `skip` holds indexes among the creatures that were read."""

    content: bytes
    name: str = ""
    source: str = ""
    ruleset: Ruleset = rule_systems.DEFAULT
    clash: Clash = "both"
    skip: Collection[int] = ()


async def preview(
    open_library: OpenLibrary, upload: Upload, sheets_from: int, edition: str = ""
) -> ImportReport:
    if texts := _of_texts(upload):
        return texts
    catalog = await open_library.catalog()
    reading, incoming = await asyncio.wrap_future(_READERS.submit(_read, upload, catalog.own_entries))

    sheets = range(sheets_from, sheets_from + SHEETS)
    events, report = await asyncio.to_thread(_merged, catalog, upload, reading, incoming, sheets, edition)
    await asyncio.to_thread(open_library.capacity.require, catalog, events)
    return report


async def store(
    open_library: OpenLibrary,
    upload: Upload,
    keep_pictures: Callable[[list[bytes]], Awaitable[None]] | None = None,
) -> ImportReport:
    """The portraits are kept first, so that no entry ever refers to one that is missing."""
    if texts := _of_texts(upload):
        return texts
    own = await open_library.own_entries()
    reading, incoming = await asyncio.wrap_future(_READERS.submit(_read, upload, own))
    read = enumerate(one for one in reading.creatures if one.arrival)
    if keep_pictures and (
        pictures := [one.picture for at, one in read if one.picture and at not in upload.skip]
    ):
        await keep_pictures(pictures)
    return await open_library.change(lambda catalog: _merged(catalog, upload, reading, incoming))


def _of_texts(upload: Upload) -> ImportReport | None:
    """The SRD's file of spells holds no creature. The store keeps it as a download."""
    for edition in EDITIONS:
        if edition.texts.holds(upload.content):
            text = f"The texts of the spells of {edition.source}."
            return ImportReport("srd-texts", (), (), (), edition.attribution, text, ())
    return None


def _read(upload: Upload, own: OwnEntries) -> tuple[CreatureFile, list[FileCreature]]:
    if _AUDIT_LOG.match(upload.content):
        raise Refusal("not-allowed", "This is the log of a fight, and not a file of creatures.")
    edition = edition_of(upload.content)
    reading = errata.corrected(child_process.read_creatures(upload.content, upload.ruleset, own), edition)
    incoming = []
    for one in reading.creatures:
        if one.arrival:
            creature = one.arrival.creature
            stated = edition.source if edition else upload.source or creature.source
            made_up = "" if stated or reading.format == OUR_FORMAT else _source(upload.name, creature)
            creature = replace(creature, source=stated or made_up)
            warnings = tuple(map(str, one.warnings))
            incoming.append(FileCreature(one.ruleset, creature, bool(stated), warnings))
    return reading, incoming


def _source(file_name: str, creature: Creature) -> str:
    """The file's name, without the number that a browser gives to a second download."""
    stem = re.sub(r"\s*\([0-9]+\)$", "", PureWindowsPath(file_name).stem)
    printable = " ".join("".join(c if c.isprintable() else " " for c in stem).split())
    if any(c.isalnum() for c in printable):
        return printable[: limits.NAME].rstrip()
    return "Pasted, 2024 wording" if creature.edition == "2024" else "Pasted"


def _merged(
    catalog: Catalog,
    upload: Upload,
    reading: CreatureFile,
    incoming: list[FileCreature],
    sheets: Collection[int] = (),
    edition: str = "",
) -> tuple[list[LibraryEvent], ImportReport]:
    outcome = Merge(catalog, reading, incoming, upload.clash, upload.skip)
    events, defined = definitions.merged(catalog, reading.definitions, upload.clash)
    creatures = tuple(
        Incoming(
            row(one.entry),
            one.status,
            one.event is not None,
            one.entry.warnings,
            sheet_of(one.entry, edition) if index in sheets else None,
            one.clash,
        )
        for index, one in enumerate(outcome.placed)
    )
    unread = tuple(Unread(one.name, one.error) for one in reading.creatures if not one.arrival)
    credits = dict.fromkeys(attribution(one.row.source) for one in creatures)
    warnings = list(map(str, reading.warnings))
    if outcome.binned:
        binned = ", ".join(shipped().entry(key).creature.name for key in outcome.binned)
        warnings.append(f"The saved library had done away with these, so they go to the bin: {binned}.")
    credit, text = " ".join(filter(None, credits)), summary(creatures, len(unread))
    if reading.definitions:
        text = f"{text if creatures or unread else ''} {_of_definitions(defined, len(reading.definitions))}"
        unread += tuple(Unread(one.name, one.error) for one in reading.definitions if not one.entry)
    report = ImportReport(reading.format, creatures, unread, tuple(warnings), credit, text.strip(), defined)
    return [*outcome.events, *events], report


def _of_definitions(defined: Collection[IncomingDefinition], listed: int) -> str:
    words = {"new": "new", "same": "already in the library", "edited": "with a namesake in the library"}
    counts = Counter(words[one.status] for one in defined)
    counts["not understood"] = listed - len(defined)
    parts = ", ".join(f"{count:,} {words}" for words, count in counts.items() if count)
    return f"{listed:,} {'spell or feature' if listed == 1 else 'spells and features'}: {parts}."


def _outcome_words(one: Incoming) -> str:
    if not one.stored:
        left = {"same": "already in the library", "edited": "left as you edited"}
        return left.get(one.status, "skipped")
    if one.clash == "both":
        return "beside one of the same name"
    if one.status == "edited":
        return "in spite of your edits"
    return "new" if one.status == "new" else "in place of the library's"


def summary(creatures: Collection[Incoming], unread: int) -> str:
    counts = Counter(map(_outcome_words, creatures))
    counts["not understood"] = unread
    parts = ", ".join(f"{count:,} {words}" for words, count in counts.items() if count)
    return f"{plural(len(creatures) + unread, 'creature')}: {parts}." if parts else "No creatures."
