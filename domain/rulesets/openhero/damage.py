"""Damage, payloads and injuries."""

from collections.abc import Iterable

from domain import fields
from domain.dice import expressions
from domain.dice.expressions import Plan
from domain.engine import triggers
from domain.engine.collector import Source
from domain.engine.decision import Decision
from domain.engine.modifiers import Addition
from domain.engine.procedures import Task
from domain.engine.situation import IncomingDamage, Situation
from domain.mechanics import economy, effects
from domain.model.activities import activity_of
from domain.model.creatures import Bonus, Creature, Weapon
from domain.model.state import Effect
from domain.refusal import Refusal
from domain.rulesets.d20 import damage
from domain.rulesets.openhero import defenses

EFFECT, MAXIMUM, INJURY = "critical-effect", "max-damage", "injury"
INJURIES, INJURED = "injuries", "injured"


def prepare(_: Source, creature: Creature, __: Creature) -> Creature:
    for index, weapon in enumerate(creature.attacks):
        if "payload" in weapon.fields and not activity_of(weapon).damage:
            with fields.inside("attacks", index):
                raise Refusal("invalid", 'A "payload" rides on "damage", which is missing.')
    return creature


def payload_tag(_: Source, weapon: Weapon) -> list[str]:
    payload = weapon.fields.get("payload")
    return [f"payload {payload}"] if payload else []


def at_most_if_chosen(source: Source, plan: Plan, situation: Situation) -> Plan:
    """A critical doubles nothing. Before the choice is made, it is reckoned as maximum damage."""
    attack = situation.attack
    may_choose = attack.outcome == "critical-hit" and not defenses.is_immune(source.rules, situation)
    if attack.choices.get(EFFECT, MAXIMUM if may_choose else "") != MAXIMUM:
        return plan
    terms = tuple(expressions.maximum(t) if t.sides and not t.label else t for t in plan.terms)
    return Plan(terms, plan.reasons)


def payload(_: Source, situation: Situation) -> Iterable[Addition]:
    dice = situation.weapon.fields.get("payload")
    return expressions.labelled(dice, "Payload") if dice else ()


def resistances(source: Source, incoming: IncomingDamage, kind: str) -> Iterable[str]:
    """For the types that an attack declares, resistance was a die and immunity a miss, so they stay whole.

    Other damage, such as a payload's, met no die, so it is halved, doubled or ignored as an area's is.
    So is a declared type that the target is immune to, when it could be hit by way of the others.
    """
    creature, situation = defenses.by_single_types(incoming.target.creature), incoming.situation
    if situation is None:
        return damage.listed(creature, (), kind, incoming.qualities)
    immune = damage.covers(creature.immunities, kind, incoming.qualities)
    ignored = immune and not defenses.is_immune(source.rules, situation)
    if kind in defenses.declared_types(situation.weapon) and not ignored:
        return ()
    return damage.listed(creature, defenses.up_against(situation, kind), kind, incoming.qualities)


def injure(task: Task) -> None:
    decision, attack = task.decision, task.situation().attack
    target = decision[attack.target]
    is_hurt = attack.wounds or (attack.taken and target.hit_points is None)
    if attack.choices.get(EFFECT) == INJURY and is_hurt:
        economy.set_pool(decision, target.id, INJURIES, target.pools.get(INJURIES, 0) + 1, "a critical hit")
        triggers.CHANGED.fire(decision, target.id)


def follow_injuries(_: Source, decision: Decision, who: str) -> None:
    """Injuries are counted in a pool, and the condition that carries their penalty is kept equal to it."""
    combatant = decision[who]
    injuries, old = combatant.pools.get(INJURIES, 0), combatant.effect(INJURED)
    penalty = injuries * decision.fight.settings["injury_penalty"]
    bonuses = (Bonus("Injuries", str(-penalty), ("attack", "save", "check")),) if penalty else ()
    if injuries and (old is None or (old.level, old.bonuses) != (injuries, bonuses)):
        effects.put(decision, who, Effect("", INJURED, injuries, bonuses=bonuses), old)
    elif old and not injuries:
        effects.end(decision, who, old, "mended")
    too_many = injuries > combatant.creature.fields.get("blocks", injuries)
    effects.keep(decision, who, "incapacitated", "too many injuries", while_true=too_many, reason="mended")
