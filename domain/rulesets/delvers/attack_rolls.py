"""The attack roll, Defense, penetration and the critical range."""

from collections.abc import Iterator

from msgspec.structs import replace

from domain import fields
from domain.dice.expressions import Plan, Reason, Term
from domain.dice.rolls import Roll
from domain.engine import modifiers
from domain.engine.collector import BASE, Declarations, Hook, Source
from domain.engine.decision import Decision
from domain.engine.modifiers import Addition, Verdict, ability_term
from domain.engine.situation import Situation
from domain.model.creatures import Creature, Weapon, rating
from domain.model.state import Armor, Combatant
from domain.refusal import Refusal
from domain.rulesets.d20 import defenses, senses
from domain.rulesets.d20.attack_rolls import is_melee
from domain.rulesets.delvers import ammunition, reach

_BEST_MASTERWORK = 5


def prepare(_: Source, creature: Creature, __: Creature) -> Creature:
    for index, weapon in enumerate(creature.attacks):
        with fields.inside("attacks", index):
            if fault := _fault_in(weapon):
                raise Refusal("invalid", fault)
    return creature


def _fault_in(weapon: Weapon) -> str:
    properties = weapon.properties
    masterwork = any(word.startswith("masterwork") for word in properties)
    if masterwork and not 1 <= rating(properties, "masterwork") <= _BEST_MASTERWORK:
        return f"masterwork runs from 1 to {_BEST_MASTERWORK}."
    for name in ("armor-penetration", "impale", "wounding"):
        if (number := rating(properties, name)) < 0:
            return f'Write "{name} {-number}", with no minus sign.'
    if len(weapon.range) > 1:
        return "In this rule system, range is one number: the increment."
    if "alchemical" in properties and (weapon.capacity != 1 or not weapon.ammo):
        return "An alchemical weapon holds one head: give it capacity: 1, and its first head as ammo."
    if "load_rounds" in weapon.fields and not weapon.capacity:
        return '"load_rounds" needs a "capacity".'
    if "load_rounds" in weapon.fields and weapon.reload_actions > 1:
        return 'Give "load_rounds" or "reload_actions", not both.'
    return ""


def armor(_: Source, classes: tuple[Armor, ...], combatant: Combatant) -> tuple[Armor, ...]:
    worn = combatant.creature.fields.get("armor", {})
    return (
        *(replace(one, label="Defense") for one in classes),
        *(Armor(name.capitalize(), worn[name]) for name in ("reduction", "bypass") if name in worn),
    )


def defense(source: Source, _: Armor | None, situation: Situation) -> Armor | None:
    standing = (one for one in modifiers.ARMOR(source.rules, situation.target) if one.label == "Defense")
    return situation.known_armor or next((defenses.against_attack(situation, one) for one in standing), None)


def increment(situation: Situation) -> int | None:
    weapon = situation.weapon
    if not weapon.range:
        return None
    feet = weapon.range[0] + ammunition.kind_of(situation).feet
    if "strength-range" in weapon.properties:
        strength = situation.attacker.creature.modifier("strength")
        feet += strength * situation.fight.settings["strength_range_feet"]
    return max(5, feet // 2 if ammunition.fired(situation) == "swallowtail" else feet)


def adds_own_numbers(situation: Situation) -> bool:
    return situation.weapon.to_hit is None


def own_terms(_: Source, situation: Situation) -> Iterator[Term]:
    attacker, weapon = situation.attacker, situation.weapon
    if weapon.to_hit is not None:
        yield Term(number=weapon.to_hit, label="To hit")
    else:
        yield ability_term(attacker, weapon.ability or "dexterity")
        yield Term(number=attacker.creature.fields.get("attack_bonus", 0), label="Class")


def _at_close_quarters(source: Source, plan: Plan, situation: Situation) -> Plan:
    """The bonus counts once, however the target is held."""
    bonus = Term(number=rating(situation.weapon.properties, "close-quarters"), label="Close Quarters")
    counted = any(term.label == bonus.label for term in plan.terms)
    return plan if counted else modifiers.to_roll(source, plan, bonus)


def _halve_penalty(_: Source, penalty: Term, __: Situation) -> Term:
    return Term(number=-(-penalty.number // 2), label=f"{penalty.label}, Far Shot")


def _range_penalty(situation: Situation) -> Term:
    distance, step = situation.circumstances.distance, increment(situation)
    if not (situation.ranged and distance and step):
        return Term()
    further = (distance - 1) // step
    label = f"Increment {further + 1} of {step} ft"
    return Term(number=-further * situation.fight.settings["increment_penalty"], label=label)


_RANGE_PENALTY: Hook[[Situation], Term] = Hook(_range_penalty, modifiers.in_attack)
FAR_SHOT = (_RANGE_PENALTY.change(_halve_penalty),)
ADDS_TO_HIT = (modifiers.ATTACK.add(lambda source, _: [source.level], when=adds_own_numbers, order=BASE),)
GRABBED = (modifiers.ATTACK.change(_at_close_quarters, on="other", order=BASE + 2),)
CLIMBED = (modifiers.ATTACK.change(_at_close_quarters, on="other", order=BASE + 3),)


def situation_terms(source: Source, situation: Situation) -> Iterator[Addition]:
    if not situation.ranged:
        bonus = situation.fight.settings["gang_up_bonus"]
        yield Term(number=bonus * reach.allies_on_target(situation), label="Gang Up")
    yield Term(number=ammunition.kind_of(situation).to_hit, label="Rough stone")
    yield _RANGE_PENALTY(source.rules, situation)


class Hindered(Reason, frozen=True):
    """A reason for being Hindered, which `settle_hindered` turns into disadvantage or one penalty."""


def hinders(source: Source, _: Situation) -> list[Reason]:
    return [Hindered(source.label)]


def hinders_unless_sensed(source: Source, situation: Situation) -> list[Reason]:
    sensed = senses.special_sense(source.rules, situation, situation.attacker)
    return [] if sensed else hinders(source, situation)


def settle_hindered(_: Source, plan: Plan, situation: Situation) -> Plan:
    found = [reason for reason in plan.reasons if isinstance(reason, Hindered)]
    found += [Hindered("Hindered by a swallowtail")] * (ammunition.fired(situation) == "swallowtail")
    others = tuple(reason for reason in plan.reasons if not isinstance(reason, Hindered))
    if found and (penalty := situation.fight.settings["hindered_penalty"]):
        term = Term(number=-penalty, label="Hindered", secret=all(reason.secret for reason in found))
        return Plan((*plan.terms, term), others)
    return Plan(plan.terms, (*others, *(Reason(one.label, "disadvantage", one.secret) for one in found)))


def check_attack(_: Source, decision: Decision, situation: Situation) -> None:
    weapon, said = situation.weapon, situation.circumstances
    if said.carrying and (ammunition.fired(situation) != "smoke" or "alchemical" in weapon.properties):
        raise Refusal("invalid", "Only smoke that is shot carries another effect.")
    inside = situation.attacker.loaded_with.get(weapon.name, weapon.ammo)
    if "alchemical" in weapon.properties and said.ammo not in ("", inside):
        why = f"{weapon.name} takes its head when it is reloaded: reload --ammo {said.ammo}."
        raise Refusal("not-allowed", why)
    ammunition.require_of_use(situation.attacker.creature.weapon(weapon.name) or weapon, said.ammo)
    if (said.approach or said.charge or said.opportunity) and not is_melee(situation):
        decision.forbid("not-allowed", f"That takes a melee attack, and {weapon.name} makes none here.")


PENETRATION: Hook[[Situation], int] = Hook(
    lambda situation: ammunition.kind_of(situation).penetration, modifiers.in_attack
)
PENETRATES = (PENETRATION.change(lambda source, pierced, _: pierced + source.level),)
IMPALES = (
    PENETRATION.change(lambda source, pierced, now: pierced + source.level * now.circumstances.charge),
)


def reduction_met(rules: Declarations, situation: Situation, total: int) -> int:
    worn = situation.target.creature.fields.get("armor", {})
    standing = modifiers.ATTACK_ARMOR(rules, situation)
    bypassed = "bypass" in worn and standing is not None and total >= standing.value + worn["bypass"]
    return 0 if bypassed else int(worn.get("reduction", 0))


def judge(source: Source, verdict: Verdict, situation: Situation, roll: Roll, _: bool) -> Verdict:
    rules, settings = source.rules, situation.fight.settings
    if roll.natural == 1 and settings["natural_one_misses"]:
        return Verdict("miss")
    if roll.natural == 20:
        return Verdict("critical-hit")
    spare = PENETRATION(rules, situation) - reduction_met(rules, situation, roll.total)
    if settings["penetration_crits"] and roll.natural is not None and roll.natural >= 20 - spare:
        return Verdict("critical-hit", "spare penetration widens the critical range")
    return verdict
