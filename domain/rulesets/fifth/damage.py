"""Damage rolls, critical hits, and what a target resists."""

from collections.abc import Iterable
from itertools import chain

from msgspec.structs import replace

from domain.base import memoized
from domain.dice import expressions
from domain.dice.expressions import Plan, Reason, Term
from domain.engine.situation import IncomingDamage, Situation, terms_of
from domain.engine.vocabulary import ALL_TYPES
from domain.model.activities import activity_of
from domain.model.creatures import Resistance, Weapon
from domain.model.events import Portion
from domain.rulesets.fifth import attack_rolls, conditions


def damage_roll(situation: Situation) -> Plan:
    return if_critical(situation, plain_damage(situation, ability_and_magic(situation)))


def plain_damage(situation: Situation, added: Iterable[Term]) -> Plan:
    """The weapon's own terms, which alone have no label, then these, then any bonuses."""
    if bonuses := situation.bonuses("damage"):
        added = (*added, *terms_of(bonuses))
    return _plan(_own_damage(situation), situation.activity.damage_type, *added)


@memoized
def _plan(damage: str, kind: str, *more: Term) -> Plan:
    own = expressions.typed(expressions.parse(damage), kind)
    return Plan((*own, *expressions.typed((term for term in more if term.sides or term.number), own[0].type)))


def _own_damage(situation: Situation) -> str:
    """The first of the weapon's other damages whose case this is, or else its usual one."""
    attacker, weapon, roll = situation.attacker, situation.weapon, situation.attack.roll
    if not weapon.fields:
        return situation.activity.damage
    edges = {reason.gives for reason in roll.reasons} if roll else set()
    cases = {
        "bloodied_damage": 2 * (attacker.hit_points or 0) <= (attacker.max_hit_points or -1),
        "advantage_damage": "advantage" in edges and "disadvantage" not in edges,
        "ranged_damage": situation.ranged,
        "two_handed_damage": (situation.circumstances.two_handed or attacker.wielding == (weapon.name,))
        and not (situation.ranged and not weapon.shoots),
    }
    others = (weapon.fields.get(name) for name, holds in cases.items() if holds)
    return str(next(filter(None, others), situation.activity.damage))


def ability_and_magic(situation: Situation) -> list[Term]:
    attacker, weapon = situation.attacker, situation.weapon
    if weapon.to_hit is not None or not situation.activity.is_weapon_strike:
        return []
    ability = conditions.ability_term(attacker, attack_rolls.ability_of(situation))
    if situation.circumstances.offhand and "two-weapon-fighting" not in attacker.creature.features:
        ability = replace(ability, number=min(0, ability.number))
    return [ability, expressions.flat(weapon.magic, "Magic")]


def healing_roll(situation: Situation) -> Plan:
    return Plan(expressions.parse(situation.weapon.healing))


def _doubled(term: Term) -> tuple[Term, ...]:
    """Dice of which only some are kept are rolled twice over: as one pool, both of the best could be kept."""
    return (term, term) if term.drop_lowest or term.drop_highest else (replace(term, count=2 * term.count),)


def if_critical(situation: Situation, plan: Plan) -> Plan:
    if situation.attack.outcome != "critical-hit":
        return plan
    setting = situation.fight.settings["crit_damage"]
    if setting == "roll-twice":
        terms, note = plan.terms * 2, "critical: rolled twice"
    elif setting == "max-plus-roll":
        terms, note = (
            (*plan.terms, *(expressions.maximum(t) for t in plan.terms if t.sides)),
            "critical: maximum plus a roll",
        )
    else:
        terms, note = tuple(chain.from_iterable(map(_doubled, plan.terms))), "critical: dice doubled"
    return Plan(terms, (*plan.reasons, Reason(note)))


def qualities(weapon: Weapon) -> tuple[str, ...]:
    if not weapon.properties and not weapon.magic:
        return ()
    found = [word for word in ("silvered", "adamantine") if word in weapon.properties]
    magical = weapon.magic or "magical" in weapon.properties or activity_of(weapon).is_spell
    return (*found, "magical") if magical else tuple(found)


def covers(entries: Iterable[Resistance], kind: str, blow_qualities: tuple[str, ...]) -> bool:
    return any(e.type in (kind, ALL_TYPES) and set(e.unless).isdisjoint(blow_qualities) for e in entries)


def mitigate(incoming: IncomingDamage, kind: str, amount: int) -> Portion:
    """Half for a save, then resistance, then vulnerability; each half is rounded down."""
    target, creature = incoming.target, incoming.target.creature
    defenses = incoming.situation.attack.defenses if incoming.situation else ()
    if not (
        defenses
        or incoming.halved
        or target.effects
        or creature.immunities
        or creature.resistances
        or creature.vulnerabilities
    ):
        return Portion(kind, amount, amount)
    granted = {defense.grants for defense in defenses}
    stone = target.has("petrified")
    if (
        "immunity" in granted
        or covers(creature.immunities, kind, incoming.qualities)
        or (stone and kind == "poison")
    ):
        return Portion(kind, amount, 0, ("immune",))
    taken, reasons = amount, []
    if incoming.halved:
        taken //= 2
        reasons.append("half for the save")
    if "resistance" in granted or stone or covers(creature.resistances, kind, incoming.qualities):
        taken //= 2
        reasons.append("resistant")
    if covers(creature.vulnerabilities, kind, incoming.qualities):
        taken *= 2
        reasons.append("vulnerable")
    return Portion(kind, amount, taken, tuple(reasons))
