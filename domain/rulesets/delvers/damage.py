"""Damage: the margin over Defense, criticals, and armour."""

from msgspec.structs import replace

from domain.dice import expressions
from domain.dice.expressions import Plan, Reason, Term
from domain.engine.situation import IncomingDamage, Situation, terms_of
from domain.model.events import Portion
from domain.model.state import Combatant, SaveCall
from domain.rulesets.delvers import ammunition, attack_rolls
from domain.rulesets.fifth import conditions, damage, saves

_MARGIN = 5


def damage_roll(situation: Situation) -> Plan:
    weapon, roll = situation.weapon, situation.attack.roll
    added: list[Term] = []
    if weapon.to_hit is None and situation.activity.is_weapon_strike:
        only_the_head = ammunition.ARMED in weapon.properties and situation.ranged
        if situation.fight.settings["strength_damage"] and not weapon.shoots and not only_the_head:
            added.append(conditions.ability_term(situation.attacker, "strength"))
        added.append(Term(number=weapon.magic, label="Magic"))
    if roll is not None:
        added.append(Term(number=attack_rolls.margin(situation, roll.total) // _MARGIN, label="Over Defense"))
    return at_most_if_critical(situation, damage.plain_damage(situation, added))


def at_most_if_critical(situation: Situation, plan: Plan) -> Plan:
    if situation.attack.outcome != "critical-hit":
        return plan
    return Plan(
        tuple(expressions.maximum(term) if term.sides else term for term in plan.terms), (Reason("critical"),)
    )


def save_call(situation: Situation, call: SaveCall) -> SaveCall:
    dc = situation.fight.settings["save_dc"] if call.dc is None else call.dc
    return saves.save_call(situation, replace(call, dc=dc), damage_roll)


def own_dc(situation: Situation, dc: int) -> int:
    """A DC of the attacker's, which its stuck arrows lower."""
    return dc + expressions.average(terms_of(situation.bonuses("dc")))


def is_flesh(combatant: Combatant) -> bool:
    return "bloodless" not in combatant.creature.features


def mitigate(incoming: IncomingDamage, kind: str, amount: int) -> Portion:
    """Armour meets an attack once: it is set against the weapon's first type of damage."""
    situation = incoming.situation
    if situation is None or situation.attack.roll is None or kind != situation.main_damage_type:
        return damage.mitigate(incoming, kind, amount)
    stopped, reasons = _armor(situation, situation.attack.roll.total, amount)
    portion = damage.mitigate(incoming, kind, amount - stopped)
    barb = ammunition.fired(situation) == "barbed" and _wounds_flesh(situation, portion.taken)
    return Portion(kind, amount, portion.taken + barb, (*reasons, *portion.reasons, *["barbed +1"] * barb))


def _wounds_flesh(situation: Situation, taken: int) -> bool:
    """`taken` includes what came before any `extra`, so it is set against the pools as they were then."""
    target, attack = situation.target, situation.attack
    absorbed = attack.taken - attack.wounds - attack.overflow
    buffer = target.temp_hit_points + target.pools.get("vitality", 0) + absorbed
    return is_flesh(target) and taken > buffer and (target.hit_points != 0 or attack.wounds > 0)


def _armor(situation: Situation, total: int, amount: int) -> tuple[int, tuple[str, ...]]:
    """The whole table reads the reason, so it holds no number that the damage does not show."""
    if not situation.target.creature.fields.get("armor", {}).get("reduction"):
        return 0, ()
    if situation.attack.outcome == "critical-hit":
        return 0, ("a critical ignores armour",)
    reduction, pierced = attack_rolls.reduction_met(situation, total), attack_rolls.penetration(situation)
    if not reduction:
        return 0, ("armour bypassed",)
    if pierced >= reduction:
        return 0, ("armour penetrated",)
    stopped = min(amount, reduction - pierced)
    after = f" after penetration {pierced}" if pierced and situation.attacker.is_character else ""
    return stopped, (f"armour stops {stopped}{after}",)
