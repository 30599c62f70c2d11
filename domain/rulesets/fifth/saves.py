"""Saving throws and initiative."""

from msgspec.structs import replace

from domain import dice
from domain.dice import Plan, Term
from domain.rulesets.fifth import attack_rolls, conditions, damage, defenses
from domain.rulesets.fifth.conditions import HELPLESS, because
from domain.situation import Situation, bonus_terms
from domain.state import Combatant, SaveCall


def save_roll(combatant: Combatant, call: SaveCall) -> Plan | str:
    if call.ability in ("strength", "dexterity"):
        for reason in because(combatant, HELPLESS, "disadvantage"):
            return "cannot move" if reason.secret else reason.label
    listed = combatant.creature.saves.get(call.ability)
    own = conditions.ability_term(combatant, call.ability)
    terms = [
        own if listed is None else Term(number=listed, label=f"{own.label} save"),
        *bonus_terms(combatant, "save"),
    ]
    reasons = [*call.reasons, *conditions.exhausted(combatant, 3)]
    if call.ability == "dexterity":
        reasons += because(combatant, ("restrained",), "disadvantage")
        reasons += because(combatant, ("dodging",) if conditions.dodges(combatant) else (), "advantage")
        terms += [Term(number=defenses.COVER[call.cover], label=f"{call.cover} cover")] if call.cover else []
    return conditions.d20(reasons, terms)


def save_call(situation: Situation, call: SaveCall) -> SaveCall:
    """Fill in the DC and the damage of the save that an attack calls for."""
    weapon, creature = situation.weapon, situation.attacker.creature
    assert weapon.save is not None
    terms = (
        dice.typed(dice.parse(weapon.save.damage), weapon.save.damage_type or weapon.damage_type)
        if weapon.save.damage
        else ()
    )
    if weapon.calls_saves and weapon.damage:
        terms = (*damage.damage_roll(situation).terms, *terms)
    dc = 8 + creature.proficiency_bonus + creature.modifier(attack_rolls.ability_of(situation))
    return replace(
        call,
        dc=dc if call.dc is None else call.dc,
        damage=Plan(terms) if terms else None,
        cover=situation.circumstances.cover if weapon.calls_saves else "",
    )


def initiative_roll(combatant: Combatant) -> Plan:
    """Initiative is a Dexterity check, so what hampers checks hampers it."""
    listed = combatant.creature.initiative_bonus
    own = (
        conditions.ability_term(combatant, "dexterity")
        if listed is None
        else Term(number=listed, label="Initiative")
    )
    reasons = (
        *because(combatant, ("frightened", "poisoned"), "disadvantage"),
        *conditions.exhausted(combatant, 1),
    )
    return conditions.d20(reasons, (own, *bonus_terms(combatant, "initiative")))
