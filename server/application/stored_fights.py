"""The fights in a store, read without opening their tables for play."""

from functools import reduce
from typing import NamedTuple

from domain import names
from domain.model import table as t
from domain.model.events import FightCreated, FightEnded
from domain.refusal import Refusal, quoted
from projections.updates.timeline import Timeline
from server import rules
from server.application.open_fight import closing_hash, stream_of
from server.formats.exports.formats import ExportSource
from server.store import chain
from server.store.streams import Store


class Shelved(NamedTuple):
    """`touched` is when it was last played, or else added."""

    id: str
    table: str
    listed: t.Listed
    touched: str


async def fights_in(store: Store) -> tuple[list[Shelved], list[str]]:
    """Oldest first; and what is wrong with each table that cannot be read, which holds up no other."""
    found, faults = [], []
    for stream in await store.streams_with("table-created"):
        table_id, lines = stream.partition(":")[2], await store.read(stream)
        try:
            table, added = _table_of(lines)
        except Refusal as refusal:
            faults.append(f"The table {table_id} is left out. {refusal.message}")
            continue
        for key, listed in table.encounters.items():
            played = chain.time_of(await store.last(stream_of(key)) or b"")
            found.append(Shelved(key, table_id, listed, max(added[key], played)))
    return sorted(found, key=lambda fight: fight.touched), faults


def _table_of(lines: list[bytes]) -> tuple[t.Table, dict[str, str]]:
    """With the time at which each fight was added."""
    table = t.Table()
    added: dict[str, str] = {}
    for action, _, _ in chain.read(chain.Tip(), lines):
        table = reduce(t.evolve, action.events, table)
        added |= {e.encounter: action.time for e in action.events if isinstance(e, t.EncounterAdded)}
    return table, added


def chosen(fights: list[Shelved], typed: str | None) -> Shelved:
    """By default the latest; one that is only prepared for a later evening comes last."""
    if typed is None:
        return max(reversed(fights), key=lambda fight: fight.listed.was_shown)
    wanted = names.fold(typed)
    found = (
        [fight for fight in fights if fight.id == typed]
        or [fight for fight in fights if names.fold(fight.listed.name) == wanted]
        or [
            f
            for f in fights
            if wanted and (f.id.startswith(typed) or names.fold(f.listed.name).startswith(wanted))
        ]
    )
    if not found:
        hint = names.hint(typed, (fight.listed.name for fight in fights))
        raise Refusal("unknown-name", f"There is no fight {quoted(typed)}.{hint}")
    if len(found) > 1:
        which = names.listed((f"{f.id} ({f.listed.name}, {f.touched[:10]})" for f in found), "or")
        raise Refusal("ambiguous-name", f"{quoted(typed)} could be {which}. Give its id.")
    return found[0]


async def opened(store: Store, key: str) -> ExportSource:
    """A server that is writing meanwhile leaves no action half read."""
    timeline, tip, endings = None, chain.Tip(), {}
    for action, _, tip in chain.read(chain.Tip(), await store.read(stream_of(key))):
        if isinstance(first := action.events[0], FightCreated):
            timeline = Timeline(rules.stored(first.ruleset))
        if timeline is None:
            break
        timeline.append(action)
        if any(type(event) is FightEnded for event in action.events):
            endings[action.number] = tip.hash
    if timeline is None:
        raise Refusal("unavailable", "The stored log of this fight is missing.")
    return ExportSource(store, stream_of(key), tip, timeline, closing_hash(timeline.history, endings))
