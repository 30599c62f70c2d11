"""The attack roll: its bonus, its range, advantage and the verdict."""

from collections.abc import Iterator

from domain.dice.expressions import Plan, Reason, Term, flat
from domain.dice.rolls import Roll
from domain.engine import modifiers
from domain.engine.collector import Hook, Source
from domain.engine.decision import Decision
from domain.engine.modifiers import Verdict, ability_term
from domain.engine.situation import Situation
from domain.model.creatures import Weapon
from domain.model.state import Combatant, Option
from domain.rulesets.d20.senses import sees

ABILITY, ability_of = modifiers.ABILITY, modifiers.ability_of
ADJACENT: Hook[[Situation], bool] = Hook(lambda situation: situation.adjacent, modifiers.in_attack)
REACH: Hook[[Weapon], int] = Hook(lambda weapon: weapon.reach or 5, modifiers.of_weapon)
OFFHAND = modifiers.FLAGS.add(Option("offhand", "Offhand"))


def with_d20(_: Source, plan: Plan, __: object) -> Plan:
    """Advantage and disadvantage cancel, however many there are of each."""
    kinds = {reason.gives for reason in plan.reasons}
    edge = ("advantage" in kinds) - ("disadvantage" in kinds)
    die = Term(1 + abs(edge), 20, drop_lowest=int(edge > 0), drop_highest=int(edge < 0))
    return Plan((die, *plan.terms), plan.reasons)


def own_terms(source: Source, situation: Situation) -> tuple[Term, ...]:
    attacker, weapon = situation.attacker, situation.weapon
    if weapon.to_hit is not None:
        return (flat(weapon.to_hit, "To hit"),)
    return (
        ability_term(attacker, ability_of(source.rules, situation)),
        flat(attacker.creature.proficiency_bonus * weapon.proficient, "Prof"),
        flat(weapon.magic, "Magic"),
    )


def defense_reasons(_: Source, situation: Situation) -> Iterator[Reason]:
    for defense in situation.attack.defenses:
        if defense.grants == "disadvantage":
            yield Reason(defense.name, "disadvantage")


def range_reasons(_: Source, situation: Situation) -> Iterator[Reason]:
    distance, normal = situation.circumstances.distance, long_range(situation)
    if distance is not None and normal is not None and distance > normal:
        yield Reason("long range", "disadvantage")


def crowding_reasons(source: Source, situation: Situation) -> Iterator[Reason]:
    rules, attacker, target = source.rules, situation.attacker, situation.target
    threatened = situation.adjacent and situation.ranged and target.id and target.opposes(attacker)
    if threatened and not rules.is_incapacitated(target) and sees(rules, situation, target, attacker):
        yield Reason("shooting within 5 ft", "disadvantage")


def is_melee(situation: Situation) -> bool:
    return not situation.ranged and not situation.activity.calls_saves


def long_range(situation: Situation) -> int | None:
    bands = situation.weapon.range
    return bands[0] if len(bands) > 1 else None


def check_opportunity(_: Source, decision: Decision, situation: Situation) -> None:
    if situation.circumstances.opportunity and not is_melee(situation):
        why = f"An opportunity attack is a melee attack, and {situation.weapon.name} makes none here."
        decision.forbid("not-allowed", why)


def check_offhand(_: Source, decision: Decision, situation: Situation) -> None:
    if not situation.circumstances.offhand:
        return
    attacker = situation.attacker
    first = attacker.creature.weapon(attacker.last_weapon)
    both_light = first and "light" in first.properties and "light" in situation.weapon.properties
    if not both_light or "action" not in attacker.spent:
        why = "An offhand attack needs a light weapon, and follows an attack with another."
        decision.forbid("not-allowed", why)


def check_distance(_: Source, decision: Decision, situation: Situation) -> None:
    weapon, distance = situation.weapon, situation.circumstances.distance
    if distance is None:
        return
    if weapon.range:
        furthest = weapon.range[-1]
    elif situation.ranged or (weapon.reach is None and not situation.activity.is_weapon_strike):
        return
    else:
        furthest = REACH(decision.rules, weapon)
    if distance > furthest:
        why = f"{weapon.name} reaches {furthest} ft, and the target is {distance} ft away."
        decision.forbid("out-of-range", why)


def naturals(_: Source, verdict: Verdict, __: Situation, roll: Roll, reaches: bool) -> Verdict:
    if roll.natural in (1, 20):
        return Verdict("critical-hit" if roll.natural == 20 else "critical-miss")
    return verdict


def can_grip(attacker: Combatant, weapon: Weapon) -> bool:
    """Whether to offer two hands. A weapon that is wielded alone is in both already."""
    return "two_handed_damage" in weapon.fields and attacker.wielding != (weapon.name,)
