"""The attack roll, Defense, penetration and the critical range."""

from collections.abc import Iterator

from domain import fields
from domain.dice.expressions import Plan, Reason, Term
from domain.dice.rolls import Roll
from domain.engine.decision import Decision
from domain.engine.ruleset import Verdict
from domain.engine.situation import Situation
from domain.model.creatures import Creature, Weapon, rating
from domain.model.state import Armor, Combatant
from domain.refusal import Refusal
from domain.rulesets.d20 import flags, senses
from domain.rulesets.delvers import ammunition, reach
from domain.rulesets.fifth import attack_rolls, conditions, defenses

_BEST_MASTERWORK = 5


def prepare(creature: Creature) -> Creature:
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


def armor(combatant: Combatant) -> tuple[Armor, ...]:
    worn = combatant.creature.fields.get("armor", {})
    standing = (defenses.summed("Defense", one.parts) for one in defenses.armor(combatant))
    return (
        *standing,
        *(Armor(name.capitalize(), worn[name]) for name in ("reduction", "bypass") if name in worn),
    )


def defense(situation: Situation) -> Armor | None:
    standing = (one for one in armor(situation.target) if one.label == "Defense")
    return situation.known_armor or next((defenses.against_attack(situation, one) for one in standing), None)


def increment(situation: Situation) -> int | None:
    weapon = situation.weapon
    if not weapon.range:
        return None
    feet = weapon.range[0] + ammunition.kind_of(situation).feet
    if "strength-range" in weapon.properties:
        feet += situation.fight.settings["strength_range_feet"] * situation.attacker.creature.modifier(
            "strength"
        )
    return max(5, feet // 2 if ammunition.fired(situation) == "swallowtail" else feet)


def _own_terms(situation: Situation) -> Iterator[Term]:
    attacker, weapon = situation.attacker, situation.weapon
    if weapon.to_hit is not None:
        yield Term(number=weapon.to_hit, label="To hit")
        return
    yield conditions.ability_term(attacker, weapon.ability or "dexterity")
    yield Term(number=attacker.creature.fields.get("attack_bonus", 0), label="Class")
    yield Term(number=rating(weapon.properties, "accurate"), label="Accurate")
    yield Term(number=rating(weapon.properties, "masterwork"), label="Masterwork")
    yield Term(number=weapon.magic, label="Magic")


def _situation_terms(situation: Situation) -> Iterator[Term]:
    target, settings = situation.target, situation.fight.settings
    for held in list(conditions.because(target, ("grabbed", "climbed"), "advantage"))[:1]:
        yield Term(
            number=rating(situation.weapon.properties, "close-quarters"),
            label="Close Quarters",
            secret=held.secret,
        )
    if not situation.ranged:
        yield Term(number=settings["gang_up_bonus"] * reach.allies_on_target(situation), label="Gang Up")
    yield Term(number=ammunition.kind_of(situation).to_hit, label="Rough stone")
    distance, step = situation.circumstances.distance, increment(situation)
    if situation.ranged and distance and step:
        further = (distance - 1) // step
        far_shot = "far-shot" in situation.attacker.creature.features
        label = f"Increment {further + 1} of {step} ft{', Far Shot' * far_shot}"
        yield Term(number=-(further * settings["increment_penalty"] // (1 + far_shot)), label=label)


def attack_roll(situation: Situation) -> Plan:
    attacker = situation.attacker
    blind = not senses.special_sense(situation, attacker)
    hindered = [
        *conditions.because(attacker, ("hindered", "blinded") if blind else ("hindered",), "disadvantage")
    ]
    hindered += [Reason("Hindered by a swallowtail", "disadvantage")] * (
        ammunition.fired(situation) == "swallowtail"
    )
    terms = [*_own_terms(situation), *_situation_terms(situation), *attack_rolls.added_terms(situation)]
    if hindered and (penalty := situation.fight.settings["hindered_penalty"]):
        terms.append(Term(number=-penalty, label="Hindered", secret=all(one.secret for one in hindered)))
        hindered = []
    reasons = (*attack_rolls.added_reasons(situation), *hindered, *attack_rolls.defense_reasons(situation))
    return conditions.d20(reasons, terms)


def check_attack(decision: Decision, situation: Situation) -> None:
    weapon, said = situation.weapon, situation.circumstances
    flags.check(situation, used=("approach", "charge"))
    if said.carrying and (ammunition.fired(situation) != "smoke" or "alchemical" in weapon.properties):
        raise Refusal("invalid", "Only smoke that is shot carries another effect.")
    inside = situation.attacker.loaded_with.get(weapon.name, weapon.ammo)
    if "alchemical" in weapon.properties and said.ammo not in ("", inside):
        raise Refusal(
            "not-allowed", f"{weapon.name} takes its head when it is reloaded: reload --ammo {said.ammo}."
        )
    ammunition.require_of_use(situation.attacker.creature.weapon(weapon.name) or weapon, said.ammo)
    if (situation.ranged or situation.activity.calls_saves) and (
        said.approach or said.charge or said.opportunity
    ):
        decision.forbid("not-allowed", f"That takes a melee attack, and {weapon.name} makes none here.")


def penetration(situation: Situation) -> int:
    properties = situation.weapon.properties
    impale = rating(properties, "impale") if situation.circumstances.charge else 0
    return rating(properties, "armor-penetration") + ammunition.kind_of(situation).penetration + impale


def margin(situation: Situation, total: int) -> int:
    """By how much a total beats Defense; 0 where that is not known."""
    standing = defense(situation)
    return max(0, total - standing.value) if standing else 0


def reduction_met(situation: Situation, total: int) -> int:
    worn, standing = situation.target.creature.fields.get("armor", {}), defense(situation)
    bypassed = "bypass" in worn and standing is not None and total >= standing.value + worn["bypass"]
    return 0 if bypassed else int(worn.get("reduction", 0))


def judge(situation: Situation, roll: Roll, reaches: bool) -> Verdict:
    settings = situation.fight.settings
    if roll.natural == 1 and settings["natural_one_misses"]:
        return Verdict("miss")
    spare = (
        max(0, penetration(situation) - reduction_met(situation, roll.total))
        if settings["penetration_crits"]
        else 0
    )
    if roll.natural is not None and roll.natural >= 20 - spare:
        return Verdict(
            "critical-hit", "" if roll.natural == 20 else "spare penetration widens the critical range"
        )
    return Verdict("hit" if reaches else "miss")
