"""Bringing a character to the table: into the party and its fights, or in place of an earlier sheet."""

import asyncio
from collections.abc import Callable, Sequence

from msgspec.structs import replace

from domain import limits, names
from domain.engine import starters, statblocks
from domain.engine.ruleset import Ruleset
from domain.model.commands import AddCombatants
from domain.model.creatures import Creature
from domain.model.events import Event
from domain.model.party import CharacterStored, key_of
from domain.model.proposals import ProposalMade
from domain.model.table import Table
from domain.refusal import Refusal
from domain.write_back import party_for
from server import rules as rule_systems
from server.application import holders, party_page
from server.application.holders import Holder
from server.application.open_table import OpenTable
from server.application.screens import Caller
from server.library import characters
from server.library.protocol import CharacterDraft, DraftCharacter, SubmitCharacter
from server.library.renewing import renewed
from server.protocol import CommandRequest
from server.store.chain import Receipt
from server.store.faults import StoreError


def rules_of(open_table: OpenTable, asked: str | None = None) -> Ruleset:
    """Unless one is asked for: that of the fight that is shown, of the party, or of the latest fight."""
    if asked:
        return rule_systems.chosen(asked)
    table = open_table.table
    if open_table.showing:
        return open_table.showing.game.timeline.rules
    played = [one.ruleset for one in table.encounters.values() if not one.deleted]
    played += (one.ruleset for one in table.party.values() if not one.retired)
    return rule_systems.stored(played[-1]) if played else rule_systems.DEFAULT


def edition_of(open_table: OpenTable, rules: Ruleset) -> str:
    edition = open_table.showing.game.fight.edition if open_table.showing else open_table.table.edition
    return edition if rules.catalog and edition in rules.catalog.editions else ""


def _taken(open_table: OpenTable, table: Table, ruleset: str) -> list[str]:
    """A seat holds a character by its name alone, so a newcomer may have no name that a seat holds."""
    members = [one for one in table.party.values() if one.ruleset == ruleset and not one.retired]
    return [
        *(name for one in members for name in (one.joined_as, one.character.name)),
        *(name for one in open_table.showing_characters() for name in (one.joined_as, one.name)),
        *(name for seat in table.seats.values() for name in seat.characters),
    ]


async def namesake(open_table: OpenTable, name: str, ruleset: str) -> Holder | None:
    """The character who has this name, or once had it."""
    own = [one for one in await holders.holders(open_table) if one.joined_as and one.ruleset == ruleset]
    member = party_for(open_table.table, ruleset).named(name)
    now = next((one for one in own if names.exactly(name, [one.name])), None)
    return now or next((one for one in own if member and one.joined_as == member.joined_as), None)


async def _to_replace(open_table: OpenTable, name: str | None, ruleset: str) -> Holder | None:
    if name and not (found := await namesake(open_table, name, ruleset)):
        raise Refusal("not-found", f"{name} is neither in the party nor in the fight that is shown.")
    return found if name else None


def may_see(open_table: OpenTable, caller: Caller, holder: Holder) -> bool:
    seat = open_table.table.seat_of(holder.joined_as)
    return caller.role == "dm" or (seat is not None and seat.id == caller.seat)


def _sheets(table: Table, holder: Holder) -> list[Creature]:
    """One who is only in a demo or a branch has no history, so all of its stat block counts as a sheet."""
    member = None if holder.fight else table.party.get(key_of(holder.ruleset, holder.joined_as))
    return member.sheets() if member else [holder.creature]


async def shown(
    open_table: OpenTable, caller: Caller, creature: Creature, rules: Ruleset, old: Holder | None
) -> CharacterDraft:
    """The changes would tell of the old sheet, so only its player and the DM get them."""
    seen = old.creature if old and may_see(open_table, caller, old) else None
    edition, sheets = edition_of(open_table, rules), _sheets(open_table.table, old) if old else ()
    draft = await asyncio.to_thread(characters.drafted, creature, rules, edition, seen, sheets)
    return replace(draft, replaces=old.name if old else "")


async def draft_of(
    open_table: OpenTable, caller: Caller, creature: Creature, rules: Ruleset, replaces: str | None
) -> CharacterDraft:
    """It replaces the character who is named, who keeps that name, or else any of its own name."""
    old = await _to_replace(open_table, replaces, rules.name) or await namesake(
        open_table, creature.name, rules.name
    )
    return await shown(open_table, caller, replace(creature, name=old.name) if old else creature, rules, old)


async def draft(open_table: OpenTable, caller: Caller, asked: DraftCharacter) -> CharacterDraft:
    rules, table = rules_of(open_table, asked.ruleset), open_table.table
    sent = (one.made.creature for one in table.proposals.values() if one.is_waiting(table))
    taken = [*_taken(open_table, table, rules.name), *(creature.name for creature in sent if creature)]
    edition, old = edition_of(open_table, rules), await _to_replace(open_table, asked.replaces, rules.name)
    if old and asked.class_name and not asked.species and may_see(open_table, caller, old):
        offered = await asyncio.to_thread(starters.species_names, rules, edition)
        asked = replace(asked, species=old.creature.species if old.creature.species in offered else None)
    creature = await asyncio.to_thread(characters.picked, asked, rules, edition, taken)
    return await draft_of(open_table, caller, creature, rules, asked.replaces)


async def proposed(
    open_table: OpenTable, caller: Caller, asked: SubmitCharacter, blank: ProposalMade
) -> ProposalMade:
    rules = rules_of(open_table, asked.ruleset)
    creature = await asyncio.to_thread(characters.read, asked.creature, rules)
    old = await _to_replace(open_table, asked.replaces, rules.name)
    creature, character = (replace(creature, name=old.name), old.joined_as) if old else (creature, "")
    # The player learns now, and not from the DM, if the character cannot be built.
    await shown(open_table, caller, creature, rules, None)
    warnings = characters.clipped(asked.warnings)
    return replace(blank, ruleset=rules.name, character=character, creature=creature, warnings=warnings)


async def renew(open_table: OpenTable, dm: Caller, old: Holder, creature: Creature) -> None:
    """It is an edit, so wounds and what was spent stay as they are."""
    sheet, key = replace(creature, name=old.creature.name), key_of(old.ruleset, old.joined_as)
    sheets, rules = _sheets(open_table.table, old), rule_systems.stored(old.ruleset)
    whole, _ = await asyncio.to_thread(renewed, old.creature, sheet, sheets, rules)

    def record(table: Table) -> list[Event]:
        back = open_table.party.with_deferred(table)
        member = back.table.party[key]
        return [*back.events, CharacterStored(old.ruleset, member.joined_as, member.character, sheet=sheet)]

    await holders.rewrite(open_table, dm, old, whole)
    if not old.fight and sheet not in sheets:
        await open_table.change(dm.seat, record)


async def add_to_party(
    open_table: OpenTable,
    dm: Caller,
    creature: Creature,
    rules: Ruleset,
    is_done: Callable[[Table], bool],
    also: Callable[[Table, str], Sequence[Event]] = lambda _, __: (),
    receipt: Receipt | None = None,
) -> None:
    """A name that is taken gets a number. `also` gives events to store with it, from that name."""

    def decide(table: Table) -> list[Event]:
        if is_done(table):
            return []
        taken = _taken(open_table, table, rules.name)
        name = creature.name
        if names.exactly(name, taken):
            name = names.numbered(name[: limits.NAME - len(" 999")].rstrip(), 1, taken)[0]
        command = AddCombatants(name, creature=statblocks.written(replace(creature, name=name)))
        events, _ = party_page.performed(open_table, table, command, rules.name)
        added = next(one for one in reversed(events) if isinstance(one, CharacterStored) and one.new)
        return [*events, *also(table, added.joined_as)]

    await open_table.party.write_back()
    await open_table.change(dm.seat, decide, receipt=receipt)


async def add_to_fights(open_table: OpenTable, dm: Caller, joined_as: str, ruleset: str, key: str) -> None:
    """Those that are being prepared, and the one that is shown. Under one `key`, each takes it only once."""
    table, left_out = open_table.table, []
    member = table.party.get(key_of(ruleset, joined_as))
    for encounter, listed in sorted(table.encounters.items(), key=lambda pair: pair[0] != table.showing):
        is_ahead = listed.phase == "preparing" and not (
            listed.standalone or listed.archived or listed.deleted
        )
        is_on = encounter == table.showing and listed.phase != "ended"
        if not member or member.retired or listed.ruleset != ruleset or not (is_ahead or is_on):
            continue
        # A demo or a branch does not read the party, so it is given the stat block.
        block = statblocks.written(member.character.creature) if listed.standalone else None
        try:
            fight = await open_table.fight(encounter)
            there = (one.joined_as for one in fight.game.fight.combatants.values() if one.is_character)
            if not names.exactly(joined_as, there):
                command = AddCombatants(member.character.name, creature=block)
                await open_table.execute(dm, encounter, CommandRequest(f"join-{key}"[:64], command=command))
        except StoreError:
            raise
        except Refusal as refusal:
            left_out.append(f'not in "{listed.name}". {refusal.message}')
    if left_out:
        raise Refusal("not-allowed", f"{joined_as} is in the party, but {left_out[0]}")


async def bring(
    open_table: OpenTable, dm: Caller, key: str, creature: Creature, rules: Ruleset, replaces: str | None
) -> None:
    """The DM's own import. One that is sent again under its `key` counts once."""
    if old := await _to_replace(open_table, replaces, rules.name):
        await renew(open_table, dm, old, creature)
        return
    joined_as = creature.name

    def is_done(table: Table) -> bool:
        if key not in open_table.receipts and names.exactly(joined_as, _taken(open_table, table, rules.name)):
            raise Refusal("invalid", f"The name {joined_as} is taken at this table.", path=("name",))
        return key in open_table.receipts

    await add_to_party(open_table, dm, creature, rules, is_done, receipt=Receipt(key, "", 0))
    await add_to_fights(open_table, dm, joined_as, rules.name, key)
