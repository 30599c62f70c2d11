"""Saving throws and initiative."""

from collections.abc import Callable, Iterable

from msgspec.structs import replace

from domain.dice import expressions
from domain.dice.expressions import Plan, Reason, Term
from domain.engine.situation import Situation, active_bonuses, edges_of, terms_of
from domain.model.state import Combatant, SaveCall
from domain.rulesets.fifth import attack_rolls, conditions, damage, defenses
from domain.rulesets.fifth.conditions import HELPLESS, because


def save_terms(combatant: Combatant, call: SaveCall) -> list[Term]:
    listed = combatant.creature.saves.get(call.ability)
    own = conditions.ability_term(combatant, call.ability)
    return [
        own if listed is None else Term(number=listed, label=f"{own.label} save"),
        *terms_of(active_bonuses(combatant, "save")),
    ]


def save_reasons(combatant: Combatant, call: SaveCall) -> tuple[Reason, ...]:
    return (*call.reasons, *edges_of(active_bonuses(combatant, "save")))


def plain_save(combatant: Combatant, call: SaveCall) -> Plan:
    """For systems whose conditions leave saves alone."""
    return conditions.d20(save_reasons(combatant, call), save_terms(combatant, call))


def save_roll(combatant: Combatant, call: SaveCall) -> Plan | str:
    if call.ability in ("strength", "dexterity"):
        for reason in because(combatant, HELPLESS, "disadvantage"):
            return "cannot move" if reason.secret else reason.label
    terms = save_terms(combatant, call)
    reasons = [*save_reasons(combatant, call), *conditions.exhausted(combatant, 3)]
    if "magical" in call.qualities and "magic-resistance" in combatant.creature.features:
        reasons.append(Reason("magic resistance", "advantage", secret=not combatant.is_character))
    if call.ability == "dexterity":
        reasons += because(combatant, ("restrained",), "disadvantage")
        reasons += because(combatant, ("dodging",) if conditions.dodges(combatant) else (), "advantage")
        terms += [Term(number=defenses.COVER[call.cover], label=f"{call.cover} cover")] if call.cover else []
    return conditions.d20(reasons, terms)


def save_call(
    situation: Situation, call: SaveCall, damage_roll: Callable[[Situation], Plan] = damage.damage_roll
) -> SaveCall:
    """Fill in the DC and the damage of the save that an attack calls for."""
    weapon, creature = situation.weapon, situation.attacker.creature
    assert weapon.save is not None
    terms = (
        expressions.typed(
            expressions.parse(weapon.save.damage), weapon.save.damage_type or weapon.damage_type
        )
        if weapon.save.damage
        else ()
    )
    if situation.activity.calls_saves and weapon.damage:
        terms = (*damage_roll(situation).terms, *terms)
    dc = 8 + creature.proficiency_bonus + creature.modifier(attack_rolls.ability_of(situation))
    return replace(
        call,
        dc=(dc if call.dc is None else call.dc) + expressions.average(terms_of(situation.bonuses("dc"))),
        damage=Plan(terms) if terms else None,
        cover=situation.circumstances.cover if situation.activity.calls_saves else "",
    )


def plain_initiative(combatant: Combatant, hampered: Iterable[Reason] = ()) -> Plan:
    listed, added = (
        combatant.creature.initiative_bonus,
        tuple(active_bonuses(combatant, "initiative", "check")),
    )
    own = (
        conditions.ability_term(combatant, "dexterity")
        if listed is None
        else Term(number=listed, label="Initiative")
    )
    return conditions.d20((*hampered, *edges_of(added)), (own, *terms_of(added)))


def initiative_roll(combatant: Combatant) -> Plan:
    """Initiative is a Dexterity check, so what hampers checks hampers it."""
    hampered = because(combatant, ("frightened", "poisoned"), "disadvantage")
    return plain_initiative(combatant, (*hampered, *conditions.exhausted(combatant, 1)))
