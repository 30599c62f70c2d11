"""The fights in a store, read without opening their tables for play."""

from typing import NamedTuple

from domain import names
from domain.model import table as t
from domain.refusal import Refusal, quoted
from server.application.open_fight import OpenFight, stream_of
from server.formats.exports.formats import ExportSource
from server.store import chain
from server.store.streams import Store


class ListedFight(NamedTuple):
    """`touched` is when it was last played, or else added."""

    id: str
    table: str
    listed: t.Listed
    touched: str


async def fights_in(store: Store) -> tuple[list[ListedFight], list[str]]:
    """The fights, oldest first, and a message for each table that cannot be read and is skipped."""
    found, faults = [], []
    for stream in await store.streams_with("table-created"):
        table_id, lines = stream.partition(":")[2], await store.read(stream)
        try:
            table = table_of(lines)
        except Refusal as refusal:
            faults.append(f"The table {table_id} is left out. {refusal.message}")
            continue
        for key, listed in table.encounters.items():
            if not listed.deleted:
                played = chain.time_of(await store.last(stream_of(key)) or b"")
                found.append(ListedFight(key, table_id, listed, max(listed.added, played)))
    return sorted(found, key=lambda fight: fight.touched), faults


def table_of(lines: list[bytes]) -> t.Table:
    table = t.Table()
    for action, _, _ in chain.read(chain.Tip(), lines):
        table = t.after(table, action)
    return table


def chosen(fights: list[ListedFight], typed: str | None) -> ListedFight:
    """The fight that was named. By default it is the latest, preferring those that have been shown."""
    if typed is None:
        return max(reversed(fights), key=lambda fight: fight.listed.was_shown)
    wanted = names.fold(typed)
    by_id = [fight for fight in fights if fight.id == typed]
    found = by_id or [fight for fight in fights if names.fold(fight.listed.name) == wanted]
    if wanted and not found:
        found = [f for f in fights if f.id.startswith(typed) or names.fold(f.listed.name).startswith(wanted)]
    if not found:
        hint = names.hint(typed, (fight.listed.name for fight in fights))
        raise Refusal("unknown-name", f"There is no fight {quoted(typed)}.{hint}")
    if len(found) > 1:
        which = names.listed((f"{f.id} ({f.listed.name}, {f.touched[:10]})" for f in found), "or")
        raise Refusal("ambiguous-name", f"{quoted(typed)} could be {which}. Give its id.")
    return found[0]


async def opened(store: Store, found: ListedFight) -> ExportSource:
    """The fight as it is now. Actions are stored whole, so a running server does no harm."""
    fight = OpenFight(store, found.id)
    await fight.load(follow=False)
    fight.game.timeline.title = found.listed.title
    return fight.export_source()
