"""A player asks for spells or features, and the DM answers. Nothing here reads the library for a player."""

from typing import Any

from domain import fields
from domain.engine import entry_fields, statblocks
from domain.engine.ruleset import Ruleset
from domain.model.creatures import Weapon
from domain.model.events import Event
from domain.model.proposals import Answer, Proposal, ProposalAnswered, ProposalMade
from domain.model.table import Table
from domain.names import exactly, fold
from domain.refusal import Refusal, quoted
from projections.entry_shapes import EntryText
from server import pacing, protocol
from server import rules as rule_systems
from server.application import holders
from server.application.holders import Holder
from server.application.open_table import OpenTable
from server.application.screens import Caller
from server.formats.files.definitions import read_own
from server.library import definitions, descriptions, drafts
from server.library.editing import require_id

MAX_OPEN = 10
MAX_CHANGES = 50


async def _played(open_table: OpenTable, seat: str) -> list[Holder]:
    """Of namesakes in several rule systems, the one in the shown fight."""
    held = open_table.table.seats.get(seat)
    own, found = set(map(fold, held.characters if held else ())), dict[str, Holder]()
    for one in await holders.holders(open_table):
        if fold(one.joined_as) in own:
            found.setdefault(fold(one.joined_as), one)
    return list(found.values())


async def spellbooks(open_table: OpenTable, seat: str) -> protocol.Spellbooks:
    def book(one: Holder) -> protocol.Spellbook:
        lists = one.creature.spells, one.creature.own_features
        spells, features = (tuple(map(entry_fields.written_weapon, entries)) for entries in lists)
        return protocol.Spellbook(one.name, one.ruleset, tuple(one.creature.classes), spells, features)

    return protocol.Spellbooks(tuple(map(book, await _played(open_table, seat))))


def _spell(value: Any, rules: Ruleset) -> Weapon:
    return (
        entry_fields.read_spell(value, rules) if isinstance(value, str) else read_own(value, "spell", rules)
    )


def _made(key: str, seat: str, holder: Holder, asked: protocol.Propose) -> ProposalMade:
    rules = rule_systems.stored(holder.ruleset)
    if not 0 < len(asked.spells) + len(asked.features) + len(asked.remove) <= MAX_CHANGES:
        raise Refusal("invalid", f"A proposal adds or removes from 1 to {MAX_CHANGES} spells and features.")
    with fields.inside("spells"):
        added = fields.list_of(fields.Kind("record", lambda one: _spell(one, rules))).read(asked.spells)
    with fields.inside("features"):
        feature = fields.Kind("record", lambda one: read_own(one, "feature", rules))
        added += fields.list_of(feature).read(asked.features)
    had = [entry.name for entry in (*holder.creature.spells, *holder.creature.own_features)]
    if lacking := [name for name in asked.remove if not exactly(name, had)]:
        raise Refusal("invalid", f"{holder.name} lists no {quoted(lacking[0])}.", path=("remove",))
    removed = tuple(dict.fromkeys(exactly(name, had) or "" for name in asked.remove))
    added = tuple({fold(entry.name): entry for entry in added}.values())
    made = ProposalMade(key, seat, holder.joined_as, rules.name, added, removed)
    # The player learns now, and not from the DM, if the character could not have it.
    statblocks.read_arrival(statblocks.written(made.applied_to(holder.creature)), rules)
    return made


async def propose(open_table: OpenTable, seat: str, key: str, asked: protocol.Propose) -> None:
    """One that is sent again under its id counts once."""
    require_id(key)

    def is_known(table: Table) -> bool:
        if key in table.proposals and table.proposals[key].made.seat != seat:
            raise Refusal("invalid", "Another proposal has this id.")
        return key in table.proposals

    if is_known(open_table.table):
        return
    played = await _played(open_table, seat)
    holder = next((one for one in played if fold(one.name) == fold(asked.character)), None)
    if holder is None:
        raise Refusal("forbidden", f"This seat does not play {quoted(asked.character)}.")
    made = await pacing.sliced(_made, key, seat, holder, asked)

    def decide(table: Table) -> list[Event]:
        if is_known(table):
            return []
        if sum(one.made.seat == seat and not one.answer for one in table.proposals.values()) >= MAX_OPEN:
            raise Refusal("too-large", f"{MAX_OPEN} proposals of yours wait for the DM already.")
        return [made]

    await open_table.change(seat, decide)


def _visible(table: Table, caller: Caller, key: str) -> Proposal:
    found = table.proposals.get(key)
    if found is None or (caller.role != "dm" and found.made.seat != caller.seat):
        raise Refusal("not-found", "There is no such proposal.")
    return found


async def texts(open_table: OpenTable, caller: Caller, key: str) -> tuple[EntryText, ...]:
    """What each added spell or feature would do, with the character's own numbers."""
    made = _visible(open_table.table, caller, key).made
    holder = await holders.character(open_table, made.character, made.ruleset)
    rules = rule_systems.stored(made.ruleset)
    creature, found = made.applied_to(holder.creature), []
    for entry in made.added:
        text = await pacing.sliced(drafts.text_of, entry, rules, holder.edition, creature)
        found.append(
            await descriptions.described(open_table.store, text, entry, creature, rules, holder.edition)
        )
    return tuple(found)


async def answer(open_table: OpenTable, caller: Caller, key: str, given: Answer) -> None:
    """The answer is stored last. The steps before it are idempotent, so one that fails can be tried again."""

    def decide(table: Table) -> list[Event]:
        earlier = _visible(table, caller, key).answer
        if earlier not in (None, given):
            raise Refusal("stale", f"That proposal has been {earlier}.")
        return [] if earlier else [ProposalAnswered(key, given)]

    async with holders.turn_at(open_table):
        if decide(open_table.table) and given == "accepted":
            made = open_table.table.proposals[key].made
            if own := [entry for entry in made.added if entry.feature or entry.level is not None]:
                await definitions.keep_new(open_table.library, made.ruleset, own)
            holder = await holders.character(open_table, made.character, made.ruleset)
            await holders.rewrite(open_table, caller, holder, made.applied_to(holder.creature))
        await open_table.change(caller.seat, decide)
