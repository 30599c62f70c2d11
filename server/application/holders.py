"""Changing the spells and features of those who have them: in the party, the shown fight or the library."""

import asyncio
from dataclasses import dataclass
from weakref import WeakKeyDictionary

from domain import downtime
from domain.engine import statblocks
from domain.engine.derived import unbuilt
from domain.model.commands import EditCreature
from domain.model.creatures import Creature
from domain.model.definitions import Definition, with_entries
from domain.model.library import EntrySaved, LibraryEvent
from domain.model.party import key_of
from domain.model.state import Combatant
from domain.names import fold, pick
from domain.refusal import Refusal
from domain.slicing import yielding
from server import pacing, protocol
from server import rules as rule_systems
from server.application import party_page
from server.application.game import Chance
from server.application.open_table import OpenTable
from server.application.screens import Caller
from server.formats.files.creatures import read_fit
from server.library.catalog import Catalog

_Names = tuple[str, ...]
_TURNS: WeakKeyDictionary[OpenTable, asyncio.Lock] = WeakKeyDictionary()


@dataclass(frozen=True)
class Holder:
    """A member of the party or, with a `fight`, a combatant who is none. `id` is the one for commands."""

    id: str
    name: str
    joined_as: str
    ruleset: str
    edition: str
    creature: Creature
    fight: str = ""


def turn_at(open_table: OpenTable) -> asyncio.Lock:
    """A change reads a stat block and writes all of it back, so two at once would lose one of them."""
    return _TURNS.setdefault(open_table, asyncio.Lock())


async def holders(open_table: OpenTable) -> list[Holder]:
    """Those of the shown fight come first."""
    table, fight = await open_table.party.current_table(), open_table.showing
    members = {
        key: Holder(
            downtime.id_of(one.joined_as),
            one.character.name,
            one.joined_as,
            one.ruleset,
            table.edition,
            one.character.creature,
        )
        for key, one in table.party.items()
        if not one.retired
    }
    if fight is None:
        return list(members.values())
    ruleset, is_standalone = fight.game.timeline.rules.name, table.encounters[fight.id].standalone

    def holder(one: Combatant) -> Holder:
        key = key_of(ruleset, one.joined_as)
        if one.is_character and not is_standalone and key in members:
            return members.pop(key)
        joined_as, edition = one.joined_as * one.is_character, fight.game.fight.edition
        return Holder(one.id, one.name, joined_as, ruleset, edition, unbuilt(one.creature), fight.id)

    fighting = [holder(one) for one in fight.game.fight.staying() if one.is_character or not one.is_played]
    return [*fighting, *members.values()]


async def character(open_table: OpenTable, joined_as: str, ruleset: str) -> Holder:
    for one in await holders(open_table):
        if fold(one.joined_as) == fold(joined_as) and one.ruleset == ruleset:
            return one
    raise Refusal("not-found", f"{joined_as} is neither in the party nor in the fight that is shown.")


async def rewrite(open_table: OpenTable, dm: Caller, holder: Holder, creature: Creature) -> None:
    """It is an ordinary edit, so the fight's undo or the character's history can take it back."""
    if creature == holder.creature:
        return
    command, key = EditCreature(holder.id, statblocks.written(creature)), Chance().new_id("edit-")
    try:
        if holder.fight:
            await open_table.execute(dm, holder.fight, protocol.CommandRequest(key, command=command))
        else:
            request = protocol.PartyCommand(key, command=command, ruleset=holder.ruleset)
            await party_page.execute(open_table, request)
    except Refusal as refusal:
        raise Refusal(refusal.code, f"{holder.name}: {refusal.message}") from None


async def holding(open_table: OpenTable, definition: Definition) -> tuple[_Names, _Names, _Names]:
    """The names of all who have it, of those who have an earlier version, and of those who could get it."""
    playing = [(one.name, one.creature) for one in await holders(open_table)]
    kept = (await open_table.library.catalog()).kept()

    def sort() -> tuple[_Names, _Names, _Names]:
        every = (*playing, *((one.creature.name, one.creature) for one in kept))
        having = [(name, creature) for name, creature in yielding(every) if definition.is_held_by(creature)]
        behind = {name: None for name, creature in having if definition.updated(creature) != creature}
        others = {name: None for name, creature in playing if not definition.is_held_by(creature)}
        return tuple(dict(having)), tuple(behind), tuple(others)

    return await pacing.sliced(sort)


async def give(open_table: OpenTable, dm: Caller, definition: Definition, name: str) -> None:
    """It takes the place of anything else of its name."""
    async with turn_at(open_table):
        by_name = {one.name: one for one in reversed(await holders(open_table))}
        holder = by_name[pick(name, by_name, "creature", "not-found")]
        if not definition.is_held_by(holder.creature):
            await rewrite(open_table, dm, holder, with_entries(holder.creature, (definition.entry,)))


async def update(open_table: OpenTable, dm: Caller, definition: Definition) -> None:
    """Give the latest version to all who have an earlier one. One who cannot take it holds up no other."""
    faults: list[str] = []

    def in_library(catalog: Catalog) -> tuple[list[LibraryEvent], None]:
        events: list[LibraryEvent] = []
        for one in catalog.kept():
            if (creature := definition.updated(one.creature)) != one.creature:
                try:
                    fit = read_fit(statblocks.written(creature), rule_systems.stored(one.ruleset))
                    events.append(EntrySaved(one.id, one.ruleset, fit.creature))
                except Refusal as refusal:
                    faults.append(f"{creature.name}: {refusal.message}")
        return events, None

    async with turn_at(open_table):
        for holder in await holders(open_table):
            try:
                await rewrite(open_table, dm, holder, definition.updated(holder.creature))
            except Refusal as refusal:
                if refusal.code != "invalid":
                    raise
                faults.append(refusal.message)
    await open_table.library.change(in_library)
    if faults:
        raise Refusal("invalid", f"{' '.join(faults[:3])} Any others have the new version.")
