"""The attack roll: three range bands, aiming, and critical ranges."""

from collections.abc import Iterator

from domain.creatures import Weapon, rating
from domain.dice import Plan, Reason
from domain.mechanics import effects
from domain.play import Play
from domain.rolls import Roll
from domain.ruleset import Move, Verdict
from domain.rulesets import flags
from domain.rulesets.destiny import guardians, opportunity
from domain.rulesets.fifth import attack_rolls, monsters
from domain.situation import Situation
from domain.state import Combatant, Effect, Typed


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


def check_attack(play: Play, situation: Situation) -> None:
    flags.check(situation, used=("offhand",), modifiable=guardians.is_payload(situation.weapon))
    attack_rolls.check_distance(play, situation)
    attack_rolls.check_charm(play, situation)
    if situation.circumstances.opportunity:
        opportunity.check(play, situation)
    if situation.circumstances.offhand:
        guardians.check_offhand(play, situation.attacker, situation.weapon)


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


def _aim(play: Play, actor: Combatant, *_: list[Combatant] | str | Typed) -> None:
    if actor.has("aiming"):
        effects.end_named(play, actor.id, "aiming", "lowered the weapon")
    else:
        effects.lay(play, actor.id, Effect("", "aiming", source=actor.id))


AIM = Move(
    "aim",
    "Aim, or stop aiming",
    "While aiming, extended range has no disadvantage, and you make no opportunity attacks.",
    _aim,
    offered=lambda fight, combatant: any(len(weapon.range) == 3 for weapon in combatant.creature.attacks),
)
