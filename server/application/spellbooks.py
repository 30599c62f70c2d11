"""The spells and features that a seat's characters list, and the changes that it proposes.

Nothing here reads the library for a player.
"""

from typing import Any

from msgspec.structs import replace

from domain import fields
from domain.engine import entry_fields, statblocks
from domain.engine.ruleset import Ruleset
from domain.model.creatures import Weapon
from domain.model.definitions import with_entries
from domain.model.proposals import ProposalMade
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


def _with_changes(blank: ProposalMade, holder: Holder, asked: protocol.ProposeEntries) -> ProposalMade:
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
    # The player learns now, and not from the DM, if the character could not have it.
    statblocks.read_arrival(statblocks.written(with_entries(holder.creature, added, removed)), rules)
    return replace(blank, ruleset=rules.name, character=holder.joined_as, added=added, removed=removed)


async def proposed(
    open_table: OpenTable, seat: str, asked: protocol.ProposeEntries, blank: ProposalMade
) -> ProposalMade:
    for holder in await _played(open_table, seat):
        if fold(holder.name) == fold(asked.character):
            return await pacing.sliced(_with_changes, blank, holder, asked)
    raise Refusal("forbidden", f"This seat does not play {quoted(asked.character)}.")


async def texts(open_table: OpenTable, made: ProposalMade, holder: Holder) -> tuple[EntryText, ...]:
    """What each added spell or feature would do, with the character's own numbers."""
    rules = rule_systems.stored(made.ruleset)
    creature, found = with_entries(holder.creature, made.added, made.removed), []
    for entry in made.added:
        text = await pacing.sliced(drafts.text_of, entry, rules, holder.edition, creature)
        found.append(
            await descriptions.described(open_table.store, text, entry, creature, rules, holder.edition)
        )
    return tuple(found)


async def accept(open_table: OpenTable, dm: Caller, made: ProposalMade, holder: Holder) -> None:
    """The library keeps those that the player wrote."""
    if own := [entry for entry in made.added if entry.feature or entry.level is not None]:
        await definitions.keep_new(open_table.library, made.ruleset, own)
    await holders.rewrite(open_table, dm, holder, with_entries(holder.creature, made.added, made.removed))
