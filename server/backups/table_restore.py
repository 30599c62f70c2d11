"""Setting one table's games back to a backup, while the server runs. Nothing stored is changed or removed.

The fights and the library are stored under new names, where nobody can reach them. One action of the table
then switches to them, so the restore happens whole or not at all, and for every server at once.
"""

import asyncio
import secrets
from collections.abc import Iterator

import msgspec
from msgspec.structs import replace

from domain import fields
from domain.model import table as t
from domain.model.events import Event
from domain.model.party import EncounterApplied
from domain.model.state import DM
from domain.refusal import Refusal
from domain.slicing import yielding
from server import pacing, rules
from server.application import imports, party_page, pictures, tables
from server.application.import_validation import is_time
from server.application.open_fight import stream_of as fight_stream
from server.application.open_table import OpenTable
from server.backups.table_backup import Games, Lengths, busy, lengths_of
from server.library.open_library import OpenLibrary
from server.library.open_library import stream_of as library_stream
from server.protocol import Restored
from server.store import chain
from server.store.admin import EventRecord
from server.store.chain import Receipt, StoredLine
from server.store.clock import now

MAX_FIGHTS = 5_000
MAX_TABLE_EVENTS = 50_000
"""The table's own events are stored in one commit, which every other table waits for."""


def _table_of(games: Games) -> t.Table:
    if len(games.events) > MAX_TABLE_EVENTS or len(games.fights) > MAX_FIGHTS:
        most = f"{MAX_FIGHTS:,} fights, and {MAX_TABLE_EVENTS:,} changes to its party and its list of fights"
        raise Refusal("too-large", f"A table to restore here can have at most {most}.")
    with imports.refusing("This backup's table cannot be read.", " Nothing was restored."):
        table = t.Table()
        for event in yielding(games.events):
            table = t.evolve(table, event)
            if (key := getattr(event, "encounter", "")) and key not in table.encounters:
                raise LookupError(key)
        for listed in yielding(table.encounters.values()):
            fields.NAME.read(listed.name)
            rules.stored(listed.ruleset)
        if not all(map(is_time, (games.made, *(listed.added for listed in table.encounters.values())))):
            raise Refusal("invalid", "A time in it is not a time.")
        msgspec.json.encode(party_page.view_of(table, ()))
        return table


async def preview(games: Games) -> Restored:
    table = await pacing.sliced(_table_of, games)
    fights = (listed.name for listed in table.encounters.values() if not listed.deleted)
    party = (member.character.name for member in table.party.values() if not member.retired)
    return Restored(games.name[:300], games.made, tuple(fights), tuple(party))


async def restore(open_table: OpenTable, games: Games, receipt: Receipt | None) -> Restored:
    """A fight that cannot be replayed is left out, and named. Links and seats stay as they are."""
    report, table = await preview(games), await pacing.sliced(_table_of, games)
    if receipt and receipt.id in open_table.receipts:
        return report
    await pictures.keep(open_table, games.pictures, restoring=True)
    before, ids, unread = await lengths_of(open_table), dict[str, str](), list[str]()
    library = await _library(open_table, games.library, before)
    applied = await pacing.sliced(_most_applied, games.events)
    for key, listed in table.encounters.items():
        # A fight with no lines is dealt with at once, and there may be many.
        await asyncio.sleep(0)
        records = games.fights[key]
        if same := await _same_fight(open_table, key, listed, records, before, set(ids.values())):
            ids[key] = same
            continue
        ids[key] = secrets.token_hex(8)
        if await _can_be_played(records, listed, applied.get(key, 0)):
            await _stage(open_table, fight_stream(ids[key]), records)
        else:
            unread.append(key)
    events = await pacing.sliced(_under_new_ids, games.events, ids)
    events += (t.EncounterDeleted(ids[key], True) for key in unread)
    await open_table.party.write_back()
    replaced = await lengths_of(open_table)
    kept = (library_stream(library), *map(fight_stream, ids.values()))
    if any(replaced.get(stream) != before.get(stream) for stream in kept):
        raise busy()

    def decide(present: t.Table) -> list[Event]:
        if receipt and receipt.id in open_table.receipts:
            return []
        if open_table.length != replaced[f"table:{open_table.id}"]:
            raise busy()
        restored = t.TableRestored(now(), games.made, library, replaced)
        return [restored, *events, *_set_aside(present, set(ids.values()))]

    await open_table.change(DM, decide, receipt=receipt)
    open_table.purged.update(ids[key] for key in unread)
    lost = (table.encounters[key] for key in unread)
    return replace(report, unread=tuple(listed.name for listed in lost if not listed.deleted))


def _under_new_ids(events: list[Event], ids: dict[str, str]) -> list[Event]:
    """No id from a file is used as it stands, because it could name another table's fight."""
    return [
        replace(event, encounter=ids[key]) if (key := getattr(event, "encounter", "")) else event
        for event in yielding(events)
    ]


def _set_aside(table: t.Table, kept: set[str]) -> Iterator[Event]:
    """The other fights are deleted. One that is brought back stands alone, since its party is gone."""
    for key, listed in table.encounters.items():
        if key not in kept:
            origin = listed.origin or "replaced"
            yield t.EncounterAdded(
                key, listed.name, listed.ruleset, True, listed.inherited, origin, listed.added
            )
            if listed.is_renamed:
                yield t.EncounterRenamed(key, listed.name)
            if listed.backdrop:
                yield t.BackdropChosen(key, listed.backdrop)
            yield t.EncounterProgressed(key, listed.phase)
            yield t.EncounterDeleted(key, True)


async def _holds(open_table: OpenTable, stream: str, records: list[EventRecord], lengths: Lengths) -> bool:
    """Every byte is compared, because the stored copy may be the damaged one."""
    if lengths.get(stream) != len(records):
        return False
    if records and await open_table.store.last(stream) != records[-1].content:
        return False
    return await open_table.store.read(stream) == [record.content for record in records]


async def _same_fight(
    open_table: OpenTable,
    key: str,
    listed: t.Listed,
    records: list[EventRecord],
    lengths: Lengths,
    taken: set[str],
) -> str:
    """The id of this table's fight with just these lines, if it has one."""
    for own, there in sorted(open_table.table.encounters.items(), key=lambda pair: pair[0] != key):
        is_alike = own not in taken and (there.added, there.inherited) == (listed.added, listed.inherited)
        if is_alike and await _holds(open_table, fight_stream(own), records, lengths):
            return own
    return ""


def _most_applied(events: list[Event]) -> dict[str, int]:
    """For each fight, the last of its actions that the party refers to."""
    most: dict[str, int] = {}
    for event in yielding(events):
        if type(event) is EncounterApplied:
            most[event.encounter] = max(event.action, most.get(event.encounter, 0))
    return most


async def _can_be_played(records: list[EventRecord], listed: t.Listed, applied: int) -> bool:
    try:
        fight = await imports.read_lines([record.content for record in records])
    except Refusal:
        return False
    fits = fight.game.timeline.rules.name == listed.ruleset and applied < fight.inherited
    await tables.free(fight.lines, fight.game)
    return fits


async def _stage(open_table: OpenTable, stream: str, records: list[EventRecord]) -> None:
    typed = (StoredLine(n, chain.type_of(one.content), one.content) for n, one in enumerate(records))
    if lines := await pacing.sliced(lambda: list(yielding(typed))):
        await open_table.store.append({stream: await open_table.store.stage(stream, lines)})


async def _library(open_table: OpenTable, records: list[EventRecord], lengths: Lengths) -> str:
    """The key of a library with these lines."""
    if await _holds(open_table, library_stream(open_table.library.key), records, lengths):
        return open_table.library.key
    key = f"{open_table.id}:{secrets.token_hex(8)}"
    with imports.refusing("This backup's library cannot be read.", " Nothing was restored."):
        await pacing.finish(chain.read(chain.Tip(), (record.content for record in records)))
        await _stage(open_table, library_stream(key), records)
        await OpenLibrary(open_table.store, key).catalog()
    return key
