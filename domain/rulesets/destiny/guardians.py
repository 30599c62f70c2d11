"""What every creature has here: shields, fists, two hands, and an offhand attack."""

from collections.abc import Mapping

from msgspec.structs import replace

from domain.engine import modifiers
from domain.engine.collector import Hook, Source
from domain.engine.decision import Decision
from domain.engine.modifiers import Pool
from domain.engine.situation import Situation
from domain.mechanics import economy
from domain.model.activities import activity_of
from domain.model.creatures import Creature, Weapon
from domain.model.state import Combatant
from domain.names import exactly
from domain.rulesets.d20 import turn

SHIELDS = ("overshield", "shields")
UNARMED = Weapon("Unarmed Strike", "1", "kinetic", properties=("natural", "unarmed"))

SPELT_OUT: Hook[[Weapon], Weapon] = Hook(lambda weapon: weapon, modifiers.of_weapon)
"""A weapon, with what its properties mean put into the fields that the engine reads."""


def prepare(source: Source, creature: Creature, _: Creature) -> Creature:
    attacks = tuple(SPELT_OUT(source.rules, weapon) for weapon in creature.attacks)
    has_fists = exactly(UNARMED.name, (weapon.name for weapon in attacks))
    attacks = attacks if has_fists else (*attacks, UNARMED)
    fists = [weapon.name for weapon in attacks if is_unarmed(weapon)]
    fists_first = tuple(sorted(creature.wielding or (), key=lambda name: not exactly(name, fists)))
    wielding = creature.wielding and fists_first
    return replace(creature, attacks=attacks, wielding=wielding)


def pools(_: Source, others: Mapping[str, Pool], creature: Creature) -> dict[str, Pool]:
    """An overshield can be granted to anyone who has shields, so it is kept even at 0."""
    fields = creature.fields
    shielded = any(name in fields for name in SHIELDS)
    own = {name: Pool(name.capitalize(), fields.get(name, 0)) for name in SHIELDS if shielded}
    return own | dict(others)


def is_payload(weapon: Weapon) -> bool:
    return "payload" in weapon.properties


def is_unarmed(weapon: Weapon) -> bool:
    return "unarmed" in weapon.properties


def counts_as_weapon(attacker: Combatant, weapon: Weapon) -> bool:
    if is_unarmed(weapon):
        return weapon.name in (attacker.wielding or ())
    activity = activity_of(weapon)
    return not activity.is_spell and (not activity.calls_saves or is_payload(weapon))


def hands(weapons: list[Weapon]) -> list[Weapon]:
    return sorted(weapons, key=lambda weapon: not is_unarmed(weapon))


def check_offhand(_: Source, decision: Decision, situation: Situation) -> None:
    if not situation.circumstances.offhand:
        return
    attacker, weapon = situation.attacker, situation.weapon
    stowed = attacker.wielding is not None and weapon.name not in attacker.wielding
    if stowed or not counts_as_weapon(attacker, weapon):
        decision.forbid("not-allowed", f"An offhand attack needs a weapon in hand, and {weapon.name} is not.")
    if "offhand-any" in attacker.creature.features:
        return
    used = [w for w in attacker.creature.attacks if w.name in attacker.attacked_with and w.takes == "action"]
    if not used or any("agile" not in earlier.properties for earlier in used):
        why = "An offhand attack follows an Attack action made wholly with an agile weapon."
        decision.forbid("not-allowed", why)
    if "agile" not in weapon.properties or weapon.name in attacker.attacked_with:
        decision.forbid("not-allowed", "An offhand attack is made with a different agile weapon.")


def pay_for_attack(decision: Decision, situation: Situation, legendary: bool) -> None:
    weapon = situation.weapon
    one_attack = weapon.takes == "action" and "loading" not in weapon.properties
    off_turn = legendary or weapon.fields.get("legendary") or weapon.fields.get("lair")
    if situation.circumstances.offhand:
        economy.take(decision, situation.attacker.id, "interaction")
    elif is_payload(weapon) and one_attack and not off_turn:
        economy.take_attack(decision, situation.attacker.id)
    else:
        turn.pay_for_attack(decision, situation, legendary)
