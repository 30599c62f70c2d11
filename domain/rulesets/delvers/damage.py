"""Damage: the margin over Defense, criticals, and armour."""

from collections.abc import Iterator

from msgspec.structs import replace

from domain.dice import expressions
from domain.dice.expressions import Plan, Reason, Term
from domain.engine import modifiers
from domain.engine.collector import Declarations, Source
from domain.engine.modifiers import ability_term
from domain.engine.situation import IncomingDamage, Situation
from domain.model.events import Portion
from domain.model.state import Combatant, SaveCall
from domain.rulesets.delvers import ammunition, attack_rolls

_MARGIN = 5


def strength(_: Source, situation: Situation) -> Iterator[Term]:
    weapon = situation.weapon
    only_the_head = ammunition.ARMED in weapon.properties and situation.ranged
    if situation.fight.settings["strength_damage"] and not weapon.shoots and not only_the_head:
        yield ability_term(situation.attacker, "strength")


def over_defense(source: Source, situation: Situation) -> Iterator[Term]:
    if (roll := situation.attack.roll) and (defense := modifiers.ATTACK_ARMOR(source.rules, situation)):
        yield Term(number=max(0, roll.total - defense.value) // _MARGIN, label="Over Defense")


def at_most_if_critical(_: Source, plan: Plan, situation: Situation, *__: Plan) -> Plan:
    if situation.attack.outcome != "critical-hit":
        return plan
    terms = tuple(expressions.maximum(term) if term.sides else term for term in plan.terms)
    return Plan(terms, (Reason("critical"),))


def usual_dc(_: Source, call: SaveCall, situation: Situation, __: SaveCall) -> SaveCall:
    return replace(call, dc=situation.fight.settings["save_dc"]) if call.dc is None else call


def is_flesh(combatant: Combatant) -> bool:
    return "bloodless" not in combatant.creature.features


def _rolled_attack(incoming: IncomingDamage, kind: str) -> Situation | None:
    """Armour and barbs count once in an attack: on the weapon's first type of damage."""
    situation = incoming.situation
    return situation if situation and situation.attack.roll and kind == situation.main_damage_type else None


def meet_armor(source: Source, portion: Portion, incoming: IncomingDamage, kind: str, amount: int) -> Portion:
    if (situation := _rolled_attack(incoming, kind)) is None:
        return portion
    if not situation.target.creature.fields.get("armor", {}).get("reduction"):
        return portion
    stopped, reason = _armor(source.rules, situation, portion.taken)
    return Portion(kind, amount, portion.taken - stopped, (*portion.reasons, reason))


def add_barb(_: Source, portion: Portion, incoming: IncomingDamage, kind: str, amount: int) -> Portion:
    situation = _rolled_attack(incoming, kind)
    if situation and ammunition.fired(situation) == "barbed" and _wounds_flesh(situation, portion.taken):
        return Portion(kind, amount, portion.taken + 1, (*portion.reasons, "barbed +1"))
    return portion


def _wounds_flesh(situation: Situation, taken: int) -> bool:
    """`taken` is the whole attack's damage, so it is set against the pools as they were before the attack."""
    target, attack = situation.target, situation.attack
    absorbed = attack.taken - attack.wounds - attack.overflow
    buffer = target.temp_hit_points + target.pools.get("vitality", 0) + absorbed
    return is_flesh(target) and taken > buffer and (target.hit_points != 0 or attack.wounds > 0)


def _armor(rules: Declarations, situation: Situation, amount: int) -> tuple[int, str]:
    """What armour stops, and why. Players read the reason, so it has no number that the damage hides."""
    if situation.attack.outcome == "critical-hit":
        return 0, "a critical ignores armour"
    assert situation.attack.roll is not None
    reduction = attack_rolls.reduction_met(rules, situation, situation.attack.roll.total)
    pierced = attack_rolls.PENETRATION(rules, situation)
    if not reduction:
        return 0, "armour bypassed"
    if pierced >= reduction:
        return 0, "armour penetrated"
    stopped = min(amount, reduction - pierced)
    after = f" after penetration {pierced}" if pierced and situation.attacker.is_played else ""
    return stopped, f"armour stops {stopped}{after}"
