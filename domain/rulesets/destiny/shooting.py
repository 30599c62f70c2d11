"""The attack roll: three range bands, aiming, and critical ranges."""

from collections.abc import Iterable, Iterator
from math import inf

from msgspec.structs import replace

from domain.dice.expressions import Plan, Reason
from domain.dice.rolls import Roll
from domain.engine import modifiers
from domain.engine.collector import Condition, Hook, Source
from domain.engine.decision import Decision
from domain.engine.modifiers import OffTurn, Verdict
from domain.engine.ruleset import Move
from domain.engine.situation import Situation
from domain.mechanics import effects
from domain.model.activities import activity_of
from domain.model.creatures import Weapon
from domain.model.state import Combatant, Effect, Fight, RollInput
from domain.rulesets.d20 import attack_rolls
from domain.rulesets.destiny import guardians, opportunity

_NOT_AIMING = Reason("extended range, not aiming", "disadvantage")


def _as_ranged(_: Source, weapon: Weapon, __: Weapon) -> Weapon:
    if "ranged" in weapon.properties:
        return weapon
    return replace(weapon, properties=(*weapon.properties, "ranged"))


def _threatens(_: Source, usual: OffTurn, weapon: Weapon) -> OffTurn:
    return "opportunity" if usual == "no" and not activity_of(weapon).calls_saves else usual


FIREARM = (
    guardians.SPELT_OUT.change(_as_ranged),
    modifiers.OFF_TURN.change(_threatens),
    modifiers.TAGS.change(lambda _, tags, __: tuple(tag for tag in tags if tag != "ranged")),
)


def range_band(_: Source, weapon: Weapon) -> list[str]:
    band = weapon.fields.get("range_band")
    return [f"{band} range"] if band else []


def range_reasons(source: Source, situation: Situation) -> Iterator[Reason]:
    bands, distance = situation.weapon.range, situation.circumstances.distance
    if situation.circumstances.opportunity:
        band = situation.weapon.fields.get("range_band")
        if band in ("medium", "long") and situation.fight.settings["unwieldy_opportunity"]:
            yield Reason(f"{band}-range weapon on an opportunity attack", "disadvantage")
        return
    if len(bands) < 3 or distance is None:
        yield from attack_rolls.range_reasons(source, situation)
    elif distance > bands[1]:
        yield Reason("beyond extended range", "disadvantage")
    elif distance > bands[0] and situation.fight.settings["extended_range_needs_aim"]:
        yield _NOT_AIMING
    yield from attack_rolls.crowding_reasons(source, situation)


def _take_aim(source: Source, plan: Plan, _: Situation) -> Plan:
    aimed = Reason("extended range, aiming", secret=source.secret)
    return Plan(plan.terms, tuple(aimed if reason == _NOT_AIMING else reason for reason in plan.reasons))


AIMING = Condition(
    "No disadvantage at extended range, but no opportunity attacks.",
    (
        modifiers.ATTACK.change(_take_aim),
        opportunity.OBSTACLE.change(lambda *_: "Nobody makes an opportunity attack while aiming."),
    ),
    fleeting=True,
)


# The sources that widen each range, by their levels.
_CRIT_RANGE: Hook[[Situation], tuple[Source, ...]] = Hook(lambda _: (), modifiers.in_attack)
_MISS_RANGE: Hook[[Situation], tuple[Source, ...]] = Hook(lambda _: (), modifiers.in_attack)
WIDENS_CRITS = (_CRIT_RANGE.change(lambda source, found, _: (*found, source)),)
WIDENS_MISSES = (_MISS_RANGE.change(lambda source, found, _: (*found, source)),)


def _reason(attacker: Combatant, widening: Iterable[Source], words: str, faces: str) -> str:
    """Players read a verdict's reason, so it hides an enemy's range, and any that a secret effect widened."""
    if any(effect.secret for source in widening for effect in source.effects):
        return ""
    return f"{words} {faces}" if attacker.is_played else f"in its {words}"


def judge(source: Source, verdict: Verdict, situation: Situation, roll: Roll, reaches: bool) -> Verdict:
    """A total is critical if the player said so, whatever the ranges."""
    if roll.way == "total" or roll.natural is None:
        return verdict
    crits, fails = _CRIT_RANGE(source.rules, situation), _MISS_RANGE(source.rules, situation)
    lowest_hit, highest_miss = 20 - sum(one.level for one in crits), 1 + sum(one.level for one in fails)
    hits, misses = roll.natural >= lowest_hit, roll.natural <= highest_miss
    if misses and not (hits and situation.fight.settings["crit_range_overlap"] == "hit"):
        reason = _reason(situation.attacker, fails, "critical miss range", f"1-{highest_miss}")
        return Verdict("critical-miss", reason if highest_miss > 1 else "")
    if hits:
        reason = _reason(situation.attacker, crits, "critical range", f"{max(1, lowest_hit)}-20")
        return Verdict("critical-hit", reason if lowest_hit < 20 else "")
    return Verdict("hit" if reaches else "miss")


def _aim(decision: Decision, actor: Combatant, *_: list[Combatant] | str | RollInput) -> None:
    if actor.has("aiming"):
        effects.end_named(decision, actor.id, "aiming", "lowered the weapon")
    else:
        effects.lay(decision, actor.id, Effect("", "aiming", source=actor.id))


def _gain_of_aiming(_: Fight, combatant: Combatant) -> float:
    """A forecast has no ranges, so only an entry that needs it makes aiming worth while."""
    is_needed = any("has aiming" in entry.requires for entry in combatant.creature.repertoire)
    return inf if is_needed and not combatant.has("aiming") else 0


AIM = Move(
    "aim",
    "Aim, or stop aiming",
    "While aiming, extended range has no disadvantage, and you make no opportunity attacks.",
    _aim,
    offered=lambda fight, combatant: any(len(weapon.range) == 3 for weapon in combatant.creature.attacks),
    gain=_gain_of_aiming,
)
