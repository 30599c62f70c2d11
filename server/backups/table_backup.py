"""One table's games as a backup, made or read while the server runs.

Such a backup holds no link, no seat and not the table's salt. With the salt, a DM could test guesses at the
host key against their own token.
"""

import asyncio
import io
import secrets
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from msgspec.structs import replace

from domain.model import table as t
from domain.model.access import AccessEvent
from domain.model.events import Event
from domain.model.proposals import ProposalEvent
from domain.refusal import Refusal
from server.application import pictures
from server.application.open_fight import stream_of as fight_stream
from server.application.open_table import OpenTable
from server.backups import archive
from server.backups.contents import tables_in
from server.formats.pictures import files
from server.library.open_library import stream_of as library_stream
from server.store import chain, single_events
from server.store.admin import EventRecord
from server.store.clock import dm_only_action, now

MAX_BYTES = 256 * 2**20
"""Of a file to restore, both as it is and unpacked."""
MAX_EVENTS = 1_000_000
MAX_LINE = 16 * 2**20
_TRIES = 5

Lengths = dict[str, int]
"""A table at one moment: how many events each of its streams had."""


@dataclass
class Games:
    """All of a table but who may use it. `fights` has each one's stored lines, by its id."""

    name: str
    made: str
    events: list[Event]
    fights: dict[str, list[EventRecord]]
    library: list[EventRecord]
    pictures: list[bytes]


def busy() -> Refusal:
    return Refusal("stale", "The table keeps changing. Nothing was changed; try again in a quiet moment.")


async def lengths_of(open_table: OpenTable) -> Lengths:
    """A fight's action and what the table learns from it are one commit. So the lengths fit each other if the
    table's own has not changed while they were read.
    """
    store, own = open_table.store, f"table:{open_table.id}"
    for _ in range(_TRIES):
        await open_table.refresh()
        table, lengths = open_table.table, {own: open_table.length}
        for stream in (library_stream(open_table.library.key), *map(fight_stream, table.encounters)):
            lengths[stream] = await store.length(stream)
        if await store.length(own) == lengths[own] and table is open_table.table:
            return lengths
    raise busy()


def _game_events(lines: list[EventRecord]) -> tuple[str, list[Event]]:
    """The table's name, and the events that make its games what they are."""
    name, events = "", list[Event]()
    for action, _, _ in chain.read(chain.Tip(), (line.content for line in lines)):
        for event in action.events:
            if isinstance(event, t.TableCreated):
                name = event.name
            elif isinstance(event, t.TableRestored):
                events = []
            elif not isinstance(event, AccessEvent | ProposalEvent | t.PictureAdded):
                events.append(t.dated(event, action))
    return name, events


async def stored_games(open_table: OpenTable, lengths: Lengths, made: str) -> Games:
    streams = {
        stream: await open_table.store.records(stream, 0, length) for stream, length in lengths.items()
    }
    library = next(stream for stream in streams if stream.startswith(library_stream("")))
    # A picture never changes or leaves, so today's are a backup's of any earlier moment too.
    for stream in [pictures.stream_of(open_table.id, key) for key in open_table.table.pictures]:
        streams[stream] = await open_table.store.records(stream, 0, 1)
    return await asyncio.to_thread(_games, streams, open_table.id, library, made)


def _games(streams: dict[str, list[EventRecord]], table_id: str, library: str, made: str) -> Games:
    name, events = _game_events(streams[f"table:{table_id}"])
    listed = (event.encounter for event in events if isinstance(event, t.EncounterAdded))
    fights = {key: streams.get(fight_stream(key), []) for key in listed}
    return Games(name, made, events, fights, streams.get(library, []), list(_pictures(streams, table_id)))


def _pictures(streams: dict[str, list[EventRecord]], table_id: str) -> Iterator[bytes]:
    """Anyone can write a backup, so what Roundkeeper would not have stored is left out."""
    for stream, records in streams.items():
        if stream.startswith(pictures.stream_of(table_id, "")):
            found = single_events.event_in([record.content for record in records], t.PictureStored)
            content = found.content if found else b""
            if len(content) <= files.BACKDROP.most_bytes and files.holds_only_pixels(content):
                yield content


def packed(games: Games, table_id: str) -> bytes:
    """Call it in a thread."""
    file = io.BytesIO()
    archive.pack(_records(games, table_id), file, games.made)
    return file.getvalue()


def _records(games: Games, table_id: str) -> Iterator[EventRecord]:
    created = t.TableCreated(games.name, secrets.token_hex(16))
    by_id = {files.id_of(content): content for content in games.pictures}
    added = (t.PictureAdded(key, len(content)) for key, content in by_id.items())
    action = replace(dm_only_action(0, (created, *games.events, *added)), time=games.made)
    for line in chain.write(chain.Tip(), action)[0]:
        yield EventRecord(f"table:{table_id}", line.number, line.topic, line.content)
    for record in games.library:
        yield record._replace(stream=library_stream(table_id))
    for records in games.fights.values():
        yield from records
    for key, content in by_id.items():
        for line in single_events.lines_of(t.PictureStored(content)):
            yield EventRecord(pictures.stream_of(table_id, key), line.number, line.topic, line.content)


async def backup(open_table: OpenTable, before: t.TableRestored | None = None) -> tuple[Games, bytes]:
    """The table as it is or, with `before`, as that restore found it."""
    lengths, made = (before.replaced, before.time) if before else (await lengths_of(open_table), now())
    games = await stored_games(open_table, lengths, made)
    return games, await asyncio.to_thread(packed, games, open_table.id)


def unpacked(content: bytes, table_id: str) -> Games:
    """The one table of a file or, of several, that with this id. Call it in a thread."""
    file = archive.Upload(content, MAX_BYTES)
    streams: dict[str, list[EventRecord]] = defaultdict(list)
    for count, record in enumerate(archive.read(file), 1):
        if count > MAX_EVENTS or len(record.content) > MAX_LINE:
            most = f"{MAX_EVENTS:,} events, of up to {MAX_LINE // 2**20} MB each"
            raise Refusal("too-large", f"A backup to restore here can have at most {most}.")
        streams[record.stream].append(record)
    own = (record for stream, records in streams.items() if stream.startswith("table:") for record in records)
    tables = tables_in(own)
    table = next(iter(tables.values())) if len(tables) == 1 else tables.get(table_id)
    if table is None:
        holds = f"{len(tables):,} tables, and this one is not among them" if tables else "no table"
        raise Refusal("invalid", f"This backup holds {holds}.")
    try:
        return _games(
            streams, table.id, library_stream(table.library or table.id), archive.manifest_of(file).made
        )
    except Refusal as refusal:
        raise Refusal("invalid", f"This backup's table cannot be read. {refusal.message}") from refusal
