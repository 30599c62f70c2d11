"""Damage rolls, critical hits, and what a target resists."""

from collections.abc import Iterable, Iterator
from itertools import chain

from msgspec.structs import replace

from domain.dice import expressions
from domain.dice.expressions import Plan, Reason, Term
from domain.engine import modifiers
from domain.engine.collector import Source
from domain.engine.modifiers import ability_term
from domain.engine.situation import IncomingDamage, Situation
from domain.engine.vocabulary import ALL_TYPES
from domain.model.creatures import Creature, Defense, Resistance
from domain.model.events import Portion
from domain.rulesets.d20 import attack_rolls


def other_dice(source: Source, usual: str, situation: Situation) -> str:
    """A weapon may list other dice for special cases. The first case that holds replaces its usual dice."""
    attacker, weapon, roll = situation.attacker, situation.weapon, situation.attack.roll
    if not weapon.fields:
        return usual
    is_foreseen = not roll and "advantage_damage" in weapon.fields
    reasons = (
        modifiers.ATTACK(source.rules, situation).reasons if is_foreseen else roll.reasons if roll else ()
    )
    edges = {reason.gives for reason in reasons}
    cases = {
        # Reading hit points has the attacker's buttons drawn again at each wound, so only this field does it.
        "bloodied_damage": "bloodied_damage" in weapon.fields
        and 2 * (attacker.hit_points or 0) <= (attacker.max_hit_points or -1),
        "advantage_damage": "advantage" in edges and "disadvantage" not in edges,
        "ranged_damage": situation.ranged,
        "two_handed_damage": (situation.circumstances.two_handed or attacker.wielding == (weapon.name,))
        and not (situation.ranged and not weapon.shoots),
    }
    return next((weapon.fields[name] for name in cases if cases[name] and weapon.fields.get(name)), usual)


def other_damage(source: Source, plan: Plan, situation: Situation) -> Plan:
    dice = other_dice(source, "", situation)
    return Plan(expressions.of_type(dice, situation.activity.damage_type)) if dice else plan


def adds_own_numbers(situation: Situation) -> bool:
    """Complete damage already holds the ability and the magic."""
    return not situation.weapon.has_complete_damage and situation.activity.is_weapon_strike


def ability(source: Source, situation: Situation) -> list[Term]:
    """An offhand attack adds the modifier only if it is a penalty."""
    term = ability_term(situation.attacker, attack_rolls.ability_of(source.rules, situation))
    return [] if situation.circumstances.offhand and term.number > 0 else [term]


def magic(_: Source, situation: Situation) -> list[Term]:
    return [expressions.flat(situation.weapon.magic, "Magic")]


def _doubled(term: Term) -> tuple[Term, ...]:
    """A term that drops dice is repeated, since one doubled pool would keep better dice than two pools."""
    return (term, term) if term.drop_lowest or term.drop_highest else (replace(term, count=2 * term.count),)


def if_critical(_: Source, plan: Plan, situation: Situation, *__: Plan) -> Plan:
    if situation.attack.outcome != "critical-hit":
        return plan
    setting = situation.fight.settings["crit_damage"]
    if setting == "roll-twice":
        terms, note = plan.terms * 2, "critical: rolled twice"
    elif setting == "max-plus-roll":
        maxima = tuple(expressions.maximum(term) for term in plan.terms if term.sides)
        terms, note = plan.terms + maxima, "critical: maximum plus a roll"
    else:
        terms, note = tuple(chain.from_iterable(map(_doubled, plan.terms))), "critical: dice doubled"
    return Plan(terms, (*plan.reasons, Reason(note)))


def covers(entries: Iterable[Resistance], kind: str, qualities: tuple[str, ...]) -> bool:
    return any(e.type in (kind, ALL_TYPES) and set(e.unless).isdisjoint(qualities) for e in entries)


def listed(
    creature: Creature, defenses: Iterable[Defense], kind: str, qualities: tuple[str, ...]
) -> Iterator[str]:
    """What a stat block, and the defences that were switched on, set against one type of damage."""
    yield from (defense.grants for defense in defenses)
    for word, entries in (
        ("immunity", creature.immunities),
        ("resistance", creature.resistances),
        ("vulnerability", creature.vulnerabilities),
    ):
        if entries and covers(entries, kind, qualities):
            yield word


def resistances(_: Source, incoming: IncomingDamage, kind: str) -> Iterator[str]:
    defenses = incoming.attack.defenses if incoming.attack else ()
    return listed(incoming.target.creature, defenses, kind, incoming.qualities)


def resist(source: Source, portion: Portion, incoming: IncomingDamage, kind: str, amount: int) -> Portion:
    """Half for a save, then resistance, then vulnerability; each half is rounded down."""
    found = modifiers.RESISTANCES(source.rules, incoming, kind)
    taken, reasons = portion.taken, list(portion.reasons)
    if "immunity" in found:
        return Portion(kind, amount, 0, (*reasons, "immune"))
    if incoming.halved:
        taken //= 2
        reasons.append("half for the save")
    if "resistance" in found:
        taken //= 2
        reasons.append("resistant")
    if "vulnerability" in found:
        taken *= 2
        reasons.append("vulnerable")
    return Portion(kind, amount, taken, tuple(reasons))
