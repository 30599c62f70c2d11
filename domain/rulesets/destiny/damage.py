"""Damage dice, and payloads.

The order is: double on a critical; add a die for automatic fire; reroll for the expert; drop the lowest.
"""

from collections.abc import Iterator

from msgspec.structs import replace

from domain import limits
from domain.dice import expressions
from domain.dice.expressions import Plan, Reason, Term
from domain.engine import modifiers
from domain.engine.collector import BASE, FINAL, Condition, Source
from domain.engine.modifiers import ability_term
from domain.engine.situation import NOBODY, Situation
from domain.model.creatures import Save, Weapon
from domain.model.state import SaveCall
from domain.rulesets.d20 import attack_rolls, bonuses
from domain.rulesets.destiny import guardians


def _rolls_weapon_dice(plan: Plan, situation: Situation) -> bool:
    is_weapon = guardians.counts_as_weapon(situation.attacker, situation.weapon)
    return is_weapon and any(map(_is_weapon_die, plan.terms))


def _fire_automatically(_: Source, plan: Plan, situation: Situation) -> Plan:
    if not _rolls_weapon_dice(plan, situation):
        return plan
    return Plan(tuple(_with_a_spare_die(list(plan.terms))), (*plan.reasons, Reason("automatic fire")))


def _reroll_low_dice(source: Source, plan: Plan, situation: Situation) -> Plan:
    if not _rolls_weapon_dice(plan, situation):
        return plan
    terms = (replace(t, reroll=(1, 2), reroll_until=False) if _is_weapon_die(t) else t for t in plan.terms)
    return Plan(tuple(terms), (*plan.reasons, Reason("Heavy Weapons Expert", secret=source.secret)))


def _is_weapon_die(term: Term) -> bool:
    return bool(term.sides) and not term.label


def _with_a_spare_die(terms: list[Term]) -> list[Term]:
    """A critical that is rolled twice repeats the term, and the lowest of all its dice must go.

    A pool that keeps only some of its dice stays apart from its repeat, and takes the spare die itself.
    """
    first = next(filter(_is_weapon_die, terms))
    at = terms.index(first)
    apart = first.drop_lowest or first.drop_highest
    rest = [term for term in terms[at + 1 :] if apart or term != first]
    times = len(terms) - at - len(rest)
    pool = replace(first, count=times * first.count + 1, drop_lowest=first.drop_lowest + 1)
    return [*terms[:at], pool, *rest]


def _empowered(source: Source, situation: Situation) -> Iterator[Term]:
    """Secret levels get a separate term, so that the term which players see does not count them."""
    for secret in (False, True):
        level = sum(effect.levels for effect in source.effects if effect.secret == secret)
        if level > 0 and guardians.counts_as_weapon(situation.attacker, situation.weapon):
            sides = situation.fight.settings["empowered_die"]
            yield Term(min(level, limits.ITEMS), sides, label="Empowered", secret=secret)


def ability_and_magic(source: Source, situation: Situation) -> Iterator[Term]:
    attacker, weapon = situation.attacker, situation.weapon
    if not weapon.has_complete_damage and (
        guardians.counts_as_weapon(attacker, weapon) or guardians.is_unarmed(weapon)
    ):
        if not situation.circumstances.offhand:
            yield ability_term(attacker, attack_rolls.ability_of(source.rules, situation))
        yield Term(number=weapon.magic, label="Magic")


def _as_area(_: Source, weapon: Weapon, __: Weapon) -> Weapon:
    return replace(weapon, area=weapon.area or "blast", save=None if weapon.nodes else weapon.save or Save())


def _payload_dc(source: Source, call: SaveCall, situation: Situation, _: SaveCall) -> SaveCall:
    """Where a stat block gives `to_hit`, that stands for proficiency and ability in the DC."""
    weapon, creature = situation.weapon, situation.attacker.creature
    ability = creature.modifier(attack_rolls.ability_of(source.rules, situation))
    own = creature.proficiency_bonus * weapon.proficient + ability if weapon.to_hit is None else weapon.to_hit
    dc = situation.fight.settings["payload_dc"] + own if call.dc is None else call.dc
    return replace(call, dc=dc + expressions.average(bonuses.terms(bonuses.to_attack(source, situation))))


def _payload_edges(source: Source, call: SaveCall, situation: Situation, _: SaveCall) -> SaveCall:
    """A payload's targets get the opposite of the edge that the attack would have had."""
    # All the targets get one edge, so nothing about any one target bears on it.
    said = replace(situation.circumstances, opportunity=False)
    would_have = modifiers.ATTACK(source.rules, replace(situation, target=NOBODY, circumstances=said)).reasons
    edges = {reason.gives for reason in would_have} - {"note"}
    reasons = tuple(
        Reason(
            f"payload with {reason.gives} ({reason.label})",
            "advantage" if reason.gives == "disadvantage" else "disadvantage",
            reason.secret or not situation.attacker.seen,
        )
        for reason in would_have
        if edges == {reason.gives}
    )
    return replace(call, reasons=reasons)


AUTOMATIC_FIRE = (modifiers.DAMAGE.change(_fire_automatically, order=FINAL + 1),)
HEAVY_WEAPONS_EXPERT = (modifiers.DAMAGE.change(_reroll_low_dice, order=FINAL + 2),)
EMPOWERED = Condition(
    "Adds a die for each level to weapon damage.",
    (modifiers.DAMAGE.add(_empowered, order=BASE),),
    levels_add=True,
)
PAYLOAD = (
    guardians.SPELT_OUT.change(_as_area),
    modifiers.EDGES_WITHOUT_ROLL.change(lambda *_: True),
    modifiers.SAVE_CALL.change(_payload_dc, order=BASE),
    modifiers.SAVE_CALL.change(_payload_edges),
)
