"""The attack roll: three range bands, aiming, and critical ranges."""

from collections.abc import Iterator

from domain.dice.expressions import Plan, Reason
from domain.dice.rolls import Roll
from domain.engine.decision import Decision
from domain.engine.ruleset import Move, Verdict
from domain.engine.situation import Situation
from domain.mechanics import effects
from domain.model.creatures import Weapon, rating
from domain.model.state import Combatant, Effect, RollInput
from domain.rulesets.d20 import flags
from domain.rulesets.destiny import guardians, opportunity
from domain.rulesets.fifth import attack_rolls, monsters


def weapon_tags(weapon: Weapon) -> tuple[str, ...]:
    band = weapon.fields.get("range_band")
    said = (
        tag for tag in monsters.weapon_tags(weapon) if tag != "ranged" or "firearm" not in weapon.properties
    )
    return (*said, *([f"{band} range"] if band else []))


def range_reasons(situation: Situation) -> Iterator[Reason]:
    bands, distance = situation.weapon.range, situation.circumstances.distance
    if len(bands) < 3 or distance is None:
        yield from attack_rolls.range_reasons(situation)
    elif distance > bands[1]:
        yield Reason("beyond extended range", "disadvantage")
    elif distance > bands[0] and situation.fight.settings["extended_range_needs_aim"]:
        aiming = situation.attacker.has("aiming")
        yield (
            Reason("extended range, aiming")
            if aiming
            else Reason("extended range, not aiming", "disadvantage")
        )


def attack_roll(situation: Situation) -> Plan:
    if situation.circumstances.opportunity:
        return attack_rolls.roll_with(opportunity.at_its_distance(situation), opportunity.reasons(situation))
    return attack_rolls.roll_with(
        situation, (*range_reasons(situation), *attack_rolls.crowding_reasons(situation))
    )


def check_attack(decision: Decision, situation: Situation) -> None:
    flags.check(situation, used=("offhand",), modifiable=guardians.is_payload(situation.weapon))
    attack_rolls.check_distance(decision, situation)
    attack_rolls.check_charm(decision, situation)
    if situation.circumstances.opportunity:
        opportunity.check(decision, situation)
    if situation.circumstances.offhand:
        guardians.check_offhand(decision, situation.attacker, situation.weapon)


def _widened(situation: Situation, name: str) -> int:
    attacker = situation.attacker
    return rating((*situation.weapon.properties, *attacker.creature.features), name) + effects.total_level(
        attacker, name
    )


def _told(situation: Situation, name: str, faces: str) -> str:
    """The whole table reads a verdict, so it gives no enemy's range, and none that a secret widened."""
    attacker = situation.attacker
    if any(effect.secret and effect.name == name for effect in attacker.effects):
        return ""
    words = "critical range" if name == "crit-range" else "critical miss range"
    return f"{words} {faces}" if attacker.is_character else f"in its {words}"


def judge(situation: Situation, roll: Roll, reaches: bool) -> Verdict:
    """Of a total, the player has said whether it was critical."""
    situation = opportunity.at_its_distance(situation)
    if roll.way == "total" or roll.natural is None:
        return attack_rolls.judge(situation, roll, reaches)
    lowest_hit, highest_miss = 20 - _widened(situation, "crit-range"), 1 + _widened(situation, "miss-range")
    hits, misses = roll.natural >= lowest_hit, roll.natural <= highest_miss
    if misses and not (hits and situation.fight.settings["crit_range_overlap"] == "hit"):
        return Verdict(
            "critical-miss", _told(situation, "miss-range", f"1-{highest_miss}") if highest_miss > 1 else ""
        )
    if hits:
        return Verdict(
            "critical-hit",
            _told(situation, "crit-range", f"{max(1, lowest_hit)}-20") if lowest_hit < 20 else "",
        )
    return attack_rolls.plain_verdict(situation, reaches=reaches)


def _aim(decision: Decision, actor: Combatant, *_: list[Combatant] | str | RollInput) -> None:
    if actor.has("aiming"):
        effects.end_named(decision, actor.id, "aiming", "lowered the weapon")
    else:
        effects.lay(decision, actor.id, Effect("", "aiming", source=actor.id))


AIM = Move(
    "aim",
    "Aim, or stop aiming",
    "While aiming, extended range has no disadvantage, and you make no opportunity attacks.",
    _aim,
    offered=lambda fight, combatant: any(len(weapon.range) == 3 for weapon in combatant.creature.attacks),
)
