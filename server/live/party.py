"""The standing party: what a table hands to a fight, and what a fight writes back."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from domain import table as t
from domain.creatures import Arrival
from domain.events import Event
from domain.mechanics.party import carried
from domain.names import fold
from domain.play import Party
from domain.refusal import Refusal
from domain.ruleset import Ruleset
from domain.state import Combatant, Fight
from domain.table import Table
from server.store.faults import StoreError

if TYPE_CHECKING:
    from server.live.rooms import Room


def _characters(fight: Fight) -> list[Combatant]:
    return [c for c in fight.staying() if c.is_character]


async def party_for(room: "Room", rules: Ruleset, encounter_id: str) -> Party:
    """The numbers as the last fight left them, and as each paused fight holds them."""
    elsewhere = []
    for key, listed in room.table.encounters.items():
        paused = listed.phase == "running" and not listed.archived and not listed.standalone
        if paused and key != encounter_id and listed.ruleset == rules.name:
            try:
                fight = (await room.fight(key)).game.fight
            except StoreError:
                raise
            except Refusal:
                # One that is damaged must not keep every later fight from starting.
                continue
            elsewhere.append((listed.name, tuple(carried(rules, c) for c in _characters(fight))))
    rested = (member.carried for member in room.table.party.values() if member.ruleset == rules.name)
    return Party(tuple(rested), tuple(elsewhere))


def arrivals(room: "Room", rules: Ruleset) -> Iterator[Arrival]:
    """The party's stat blocks: as last stored, but those of the fight that is showing come first."""
    creatures = {
        fold(m.carried.name): m.creature for m in room.table.party.values() if m.ruleset == rules.name
    }
    # One that has ended is stored already, and may hold someone who has since retired.
    showing = room.showing if room.showing and room.showing.game.fight.phase != "ended" else None
    if showing and showing.game.timeline.rules is rules and not room.table.encounters[showing.id].standalone:
        creatures |= {fold(c.joined_as): c.creature for c in _characters(showing.game.fight)}
    return (Arrival(creature) for creature in creatures.values())


def write_back(table: Table, rules: Ruleset, encounter_id: str, after: Fight) -> Iterator[Event]:
    """What the table learns from a fight's action; it is stored in the same transaction.

    After the end, a rest or a heal still counts, until a later fight has ended with that character.
    """
    listed = table.encounters[encounter_id]
    if after.phase != listed.phase:
        yield t.EncounterProgressed(encounter_id, after.phase)
    if after.phase != "ended" or listed.standalone:
        return
    # One of the party who fled keeps their wounds too. One who never took part is left as they were.
    fled = (
        c for c in after.combatants.values() if c.is_character and c.place == "gone" and c.id in after.order
    )
    for character in (*fled, *_characters(after)):
        member = t.Member(encounter_id, rules.name, character.creature, carried(rules, character))
        stored = table.party.get(member.key)
        if character.place == "gone" and stored is None and not member.carried.wounds:
            continue
        if stored != member and (
            listed.phase != "ended" or stored is None or stored.encounter == encounter_id
        ):
            yield t.CharacterStored(member)
