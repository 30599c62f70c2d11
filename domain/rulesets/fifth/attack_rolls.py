"""The attack roll: its bonus, its range, advantage and the verdict."""

from collections.abc import Iterable, Iterator

from domain.dice.expressions import Plan, Reason, Term, flat
from domain.dice.rolls import Roll
from domain.engine.decision import Decision
from domain.engine.ruleset import Verdict
from domain.engine.situation import UNREMARKED, Situation, edges_of, terms_of
from domain.model.creatures import Weapon
from domain.model.state import Combatant, Option
from domain.rulesets.d20 import flags
from domain.rulesets.d20.senses import sees, unless_sensed
from domain.rulesets.fifth import conditions
from domain.rulesets.fifth.conditions import HELPLESS, HIT_IS_CRITICAL, because

_MENTAL = ("intelligence", "wisdom", "charisma")


def ability_of(situation: Situation) -> str:
    weapon, creature = situation.weapon, situation.attacker.creature
    if weapon.ability:
        return weapon.ability
    if situation.activity.is_spell:
        return max(_MENTAL, key=creature.modifier)
    if "finesse" in weapon.properties:
        return max(("dexterity", "strength"), key=creature.modifier)
    return "dexterity" if weapon.shoots else "strength"


def attack_terms(situation: Situation) -> tuple[Term, ...]:
    return (*_own_terms(situation), *added_terms(situation))


def _own_terms(situation: Situation) -> tuple[Term, ...]:
    attacker, weapon = situation.attacker, situation.weapon
    if weapon.to_hit is not None:
        return (flat(weapon.to_hit, "To hit"),)
    return (
        conditions.ability_term(attacker, ability_of(situation)),
        flat(attacker.creature.proficiency_bonus * weapon.proficient, "Prof"),
        flat(weapon.magic, "Magic"),
    )


def added_terms(situation: Situation) -> Iterator[Term]:
    return terms_of((*situation.bonuses(*situation.scopes), *situation.given()))


def added_reasons(situation: Situation) -> Iterator[Reason]:
    return edges_of((*situation.given(), *situation.bonuses(*situation.scopes)))


def attacker_reasons(situation: Situation) -> Iterator[Reason]:
    attacker = situation.attacker
    yield from unless_sensed(situation, situation.target, because(attacker, ("invisible",), "advantage"))
    yield from unless_sensed(situation, attacker, because(attacker, ("blinded",), "disadvantage"))
    yield from because(attacker, ("frightened", "poisoned", "prone", "restrained"), "disadvantage")
    yield from conditions.exhausted(attacker, 3)


def target_reasons(situation: Situation) -> Iterator[Reason]:
    attacker, target = situation.attacker, situation.target
    yield from unless_sensed(situation, target, because(target, ("blinded",), "advantage", "target "))
    yield from because(target, ("restrained", *HELPLESS), "advantage", "target ")
    yield from unless_sensed(situation, attacker, because(target, ("invisible",), "disadvantage", "target "))
    yield from because(target, ("prone",), "advantage" if situation.adjacent else "disadvantage", "target ")
    if conditions.dodges(target) and _sees_attacker(situation):
        yield from because(target, ("dodging",), "disadvantage", "target ")
    yield from defense_reasons(situation)


def defense_reasons(situation: Situation) -> Iterator[Reason]:
    for defense in situation.attack.defenses:
        if defense.grants == "disadvantage":
            yield Reason(defense.name, "disadvantage")


def range_reasons(situation: Situation) -> Iterator[Reason]:
    distance, normal = situation.circumstances.distance, long_range(situation)
    if distance is not None and normal is not None and distance > normal:
        yield Reason("long range", "disadvantage")


def crowding_reasons(situation: Situation) -> Iterator[Reason]:
    target = situation.target
    threatens = target.id and target.opposes(situation.attacker) and not conditions.incapacitated(target)
    if situation.ranged and situation.adjacent and threatens and _sees_attacker(situation):
        yield Reason("shooting within 5 ft", "disadvantage")


def _sees_attacker(situation: Situation) -> bool:
    return sees(situation, situation.target, situation.attacker)


def attack_roll(situation: Situation) -> Plan:
    if situation.circumstances.distance is None:
        return roll_with(situation, ())
    return roll_with(situation, (*range_reasons(situation), *crowding_reasons(situation)))


def roll_with(situation: Situation, for_range: Iterable[Reason]) -> Plan:
    if situation.is_plain():
        return conditions.d20(for_range, _own_terms(situation))
    reasons = (
        *added_reasons(situation),
        *for_range,
        *attacker_reasons(situation),
        *target_reasons(situation),
    )
    return conditions.d20(reasons, attack_terms(situation))


def long_range(situation: Situation) -> int | None:
    bands = situation.weapon.range
    return bands[0] if len(bands) > 1 else None


def check_attack(decision: Decision, situation: Situation) -> None:
    attacker, weapon = situation.attacker, situation.weapon
    if situation.circumstances is UNREMARKED and not attacker.effects:
        return
    flags.check(situation, used=("offhand",))
    check_distance(decision, situation)
    if situation.circumstances.opportunity and (situation.ranged or situation.activity.calls_saves):
        decision.forbid(
            "not-allowed", f"An opportunity attack is a melee attack, and {weapon.name} makes none here."
        )
    check_charm(decision, situation)
    if situation.circumstances.offhand:
        first = attacker.creature.weapon(attacker.last_weapon)
        if (
            first is None
            or "action" not in attacker.spent
            or {"light"} - set(first.properties)
            or "light" not in weapon.properties
        ):
            decision.forbid(
                "not-allowed", "An offhand attack needs a light weapon, and follows an attack with another."
            )


def check_charm(decision: Decision, situation: Situation) -> None:
    target = situation.target
    for effect in situation.attacker.effects if target.id and not situation.activity.heals else ():
        if effect.name == "charmed" and effect.source == target.id and not effect.secret:
            decision.forbid(
                "not-allowed", f"{decision.name(situation.attacker)} is charmed by {decision.name(target)}."
            )


def reach_of(weapon: Weapon) -> int:
    return weapon.reach or (10 if "reach" in weapon.properties else 5)


def check_distance(decision: Decision, situation: Situation) -> None:
    weapon, distance = situation.weapon, situation.circumstances.distance
    if distance is None:
        return
    if weapon.range:
        furthest = weapon.range[-1]
    elif situation.ranged or (weapon.reach is None and not situation.activity.is_weapon_strike):
        return
    else:
        furthest = reach_of(weapon)
    if distance > furthest:
        decision.forbid(
            "out-of-range", f"{weapon.name} reaches {furthest} ft, and the target is {distance} ft away."
        )


def judge(situation: Situation, roll: Roll, reaches: bool) -> Verdict:
    if roll.natural == 20:
        return Verdict("critical-hit")
    if roll.natural == 1:
        return Verdict("critical-miss")
    return plain_verdict(situation, reaches=reaches)


def plain_verdict(situation: Situation, *, reaches: bool) -> Verdict:
    if not reaches:
        return Verdict("miss")
    if situation.target.effects and situation.adjacent:
        for reason in because(situation.target, HIT_IS_CRITICAL, "advantage", "target "):
            return Verdict("critical-hit", "" if reason.secret else f"{reason.label} within 5 ft")
    return Verdict("hit")


def attack_flags(attacker: Combatant, weapon: Weapon) -> tuple[Option, ...]:
    return offered_flags(attacker, weapon, offhand="light" in weapon.properties)


def offered_flags(attacker: Combatant, weapon: Weapon, *, offhand: bool) -> tuple[Option, ...]:
    """A weapon that is wielded alone is in both hands already."""
    versatile = "two_handed_damage" in weapon.fields and attacker.wielding != (weapon.name,)
    return (Option("offhand", "Offhand"),) * offhand + (Option("two_handed", "Two hands"),) * versatile
