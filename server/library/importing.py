"""From a file or pasted text into a library, and from a library into a file."""

import asyncio
import re
from collections import Counter
from collections.abc import Collection
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import PureWindowsPath

import orjson
from msgspec.structs import replace

from domain import limits, statblocks
from domain.creatures import Creature
from domain.library import EntryImported
from domain.refusal import Refusal
from domain.ruleset import Ruleset
from projections.wording import plural
from server import rules as rule_systems
from server.importers.reading import Caveat, Reading
from server.library import errata
from server.library.catalog import Catalog, row
from server.library.editions import attribution, edition_of
from server.library.live import LiveLibrary, require_room
from server.library.merging import OUR_FORMAT, Clash, Newcomer, Placed, merged
from server.library.protocol import ImportReport, Incoming, Unread
from server.library.sheets import sheet_of
from server.library.shipped import shipped

SHEETS = 50
# Threads of their own, so that many imports at once cannot take those that play needs.
_READERS = ThreadPoolExecutor(2, "import")
_AUDIT_LOG = re.compile(rb'\s*(\xef\xbb\xbf)?\{"n":0,"type":"')
_WORDING_OF_2024 = re.compile(r"Attack Roll:|Saving Throw:")


@dataclass(frozen=True)
class Upload:
    """`source` is the DM's word for where it is from. `skip` counts the creatures that were read."""

    content: bytes
    name: str = ""
    source: str = ""
    rules: Ruleset = rule_systems.DEFAULT
    clash: Clash = "keep"
    skip: Collection[int] = ()


async def preview(live: LiveLibrary, upload: Upload, sheets_from: int) -> ImportReport:
    reading, newcomers = await asyncio.wrap_future(_READERS.submit(_read, upload))
    catalog = await live.catalog()

    def report() -> ImportReport:
        placed = merged(catalog, newcomers, upload.clash, upload.skip)
        require_room(catalog, [one.event for one in placed if one.event])
        return _report(reading, placed, range(sheets_from, sheets_from + SHEETS))

    return await asyncio.to_thread(report)


async def store(live: LiveLibrary, upload: Upload) -> ImportReport:
    reading, newcomers = await asyncio.wrap_future(_READERS.submit(_read, upload))

    def decide(catalog: Catalog) -> tuple[list[EntryImported], ImportReport]:
        placed = merged(catalog, newcomers, upload.clash, upload.skip)
        return [one.event for one in placed if one.event], _report(reading, placed, ())

    return await live.change(decide)


def _read(upload: Upload) -> tuple[Reading, list[Newcomer]]:
    # Its patterns are slow to compile, and most starts of the server import nothing.
    from server.importers.formats import read_creatures

    if _AUDIT_LOG.match(upload.content):
        raise Refusal("not-allowed", "This is the log of a fight, and not a file of creatures.")
    reading = read_creatures(upload.content, rules=upload.rules)
    edition = edition_of(upload.content)
    newcomers = []
    for one in reading.creatures:
        if one.arrival:
            creature = one.arrival.creature
            stated = edition.source if edition else upload.source or creature.source
            made_up = "" if stated or reading.format == OUR_FORMAT else _source(upload.name, creature)
            creature = replace(creature, source=stated or made_up)
            warnings = tuple(map(_words, one.warnings))
            if edition:
                creature, warnings = errata.corrected(creature, warnings)
            newcomers.append(Newcomer(one.ruleset, creature, bool(stated), reading.format, warnings))
    return reading, newcomers


def _source(file_name: str, creature: Creature) -> str:
    """The file's name, without the number that a browser gives to a second download."""
    stem = re.sub(r"\s*\([0-9]+\)$", "", PureWindowsPath(file_name).stem)
    printable = " ".join("".join(c if c.isprintable() else " " for c in stem).split())
    if any(c.isalnum() for c in printable):
        return printable[: limits.NAME].rstrip()
    is_2024 = any(_WORDING_OF_2024.search(weapon.notes) for weapon in creature.attacks)
    return "Pasted, 2024 wording" if is_2024 else "Pasted"


def _words(caveat: Caveat) -> str:
    return f'{caveat.message} "{caveat.text}"' if caveat.text else caveat.message


def _report(reading: Reading, placed: list[Placed], sheets: Collection[int]) -> ImportReport:
    creatures = tuple(
        Incoming(
            row(one.entry),
            one.status,
            one.event is not None,
            one.entry.warnings,
            sheet_of(one.entry) if index in sheets else None,
        )
        for index, one in enumerate(placed)
    )
    unread = tuple(Unread(one.name, one.error) for one in reading.creatures if not one.arrival)
    credits = dict.fromkeys(attribution(one.row.source) for one in creatures)
    return ImportReport(
        reading.format,
        creatures,
        unread,
        tuple(map(_words, reading.warnings)),
        " ".join(filter(None, credits)),
        summary(creatures, len(unread)),
    )


def summary(creatures: Collection[Incoming], unread: int) -> str:
    outcomes = {
        ("new", True): "new",
        ("changed", True): "in a newer form",
        ("edited", True): "in spite of your edits",
        ("same", False): "already in the library",
        ("edited", False): "left as you edited",
    }
    counts = Counter(outcomes.get((one.status, one.stored), "skipped") for one in creatures)
    counts["not understood"] = unread
    parts = ", ".join(f"{count:,} {words}" for words, count in counts.items() if count)
    return f"{plural(len(creatures) + unread, 'creature')}: {parts}." if parts else "No creatures."


def exported(catalog: Catalog, rules: Ruleset | None) -> bytes:
    """Our own format, as JSON: all that is not deleted, but for shipped creatures that are as they came."""
    from_here = [entry for entry in catalog.kept() if rules is None or entry.ruleset == rules.name]
    entries = [entry for entry in from_here if entry is not shipped().by_id.get(entry.id)]
    credits = dict.fromkeys(attribution(entry.creature.source) for entry in entries)
    documents = [{"ruleset": entry.ruleset} | statblocks.written(entry.creature) for entry in entries]
    document = {"attribution": " ".join(filter(None, credits)), "creatures": documents}
    return orjson.dumps(
        {key: value for key, value in document.items() if value != ""}, option=orjson.OPT_INDENT_2
    )
