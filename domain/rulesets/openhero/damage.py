"""Damage, payloads and injuries."""

from msgspec.structs import replace

from domain import fields
from domain.dice import expressions
from domain.dice.expressions import Plan
from domain.engine.decision import Decision
from domain.engine.procedures import Task
from domain.engine.situation import IncomingDamage, Situation
from domain.mechanics import economy, effects
from domain.model.activities import activity_of
from domain.model.creatures import Bonus, Creature, Weapon
from domain.model.events import EffectAdded, Portion
from domain.model.state import Effect
from domain.refusal import Refusal
from domain.rulesets.d20 import falling
from domain.rulesets.fifth import damage
from domain.rulesets.openhero import defenses

EFFECT, MAXIMUM, INJURY = "critical-effect", "max-damage", "injury"
INJURIES, INJURED = "injuries", "injured"


def prepare(creature: Creature) -> Creature:
    for index, weapon in enumerate(creature.attacks):
        if "payload" in weapon.fields and not activity_of(weapon).damage:
            with fields.inside("attacks", index):
                raise Refusal("invalid", 'A "payload" rides on "damage", which is missing.')
    return creature


def weapon_tags(weapon: Weapon) -> tuple[str, ...]:
    payload = weapon.fields.get("payload")
    return (*weapon.properties, *([f"payload {payload}"] if payload else []))


def damage_roll(situation: Situation) -> Plan:
    """A critical doubles nothing. Before the choice is made, it is reckoned as maximum damage."""
    attack = situation.attack
    terms = damage.plain_damage(situation, damage.ability_and_magic(situation)).terms
    undecided = MAXIMUM if attack.outcome == "critical-hit" and not defenses.is_immune(situation) else ""
    if attack.choices.get(EFFECT, undecided) == MAXIMUM:
        terms = tuple(expressions.maximum(term) if term.sides and not term.label else term for term in terms)
    payload = situation.weapon.fields.get("payload")
    return Plan(
        (
            *terms,
            *(expressions.typed(expressions.labelled(payload, "Payload"), terms[0].type) if payload else ()),
        )
    )


def mitigate(incoming: IncomingDamage, kind: str, amount: int) -> Portion:
    """For the types that an attack declares, resistance was a die and immunity a miss, so they stay whole.

    Other damage, such as a payload's, met no die, so it is halved, doubled or ignored as an area's is.
    So is a declared type that the target is immune to, when it could be hit by way of the others.
    """
    creature, situation = defenses.by_single_types(incoming.target.creature), incoming.situation
    if situation is not None:
        ignored = damage.covers(creature.immunities, kind, incoming.qualities) and not defenses.is_immune(
            situation
        )
        if kind in defenses.declared_types(situation.weapon) and not ignored:
            return Portion(kind, amount, amount)
        attack = replace(situation.attack, defenses=defenses.up_against(situation, kind))
        situation = replace(situation, attack=attack)
    target = replace(incoming.target, creature=creature)
    return damage.mitigate(replace(incoming, target=target, situation=situation), kind, amount)


def injure(task: Task) -> None:
    decision, attack = task.decision, task.situation().attack
    if attack.choices.get(EFFECT) == INJURY and (
        attack.wounds or (attack.taken and decision[attack.target].hit_points is None)
    ):
        economy.set_pool(
            decision,
            attack.target,
            INJURIES,
            decision[attack.target].pools.get(INJURIES, 0) + 1,
            "a critical hit",
        )
        after_change(decision, attack.target)


def after_change(decision: Decision, who: str) -> None:
    """The pool is the truth; the condition that carries its penalty follows it."""
    combatant = decision[who]
    injuries, old = combatant.pools.get(INJURIES, 0), combatant.effect(INJURED)
    penalty = injuries * decision.fight.settings["injury_penalty"]
    bonuses = (Bonus("Injuries", str(-penalty), ("attack", "save", "check")),) if penalty else ()
    if injuries and (old is None or (old.level, old.bonuses) != (injuries, bonuses)):
        decision.emit(
            EffectAdded(
                who,
                Effect(old.id if old else decision.context.new_id("e"), INJURED, injuries, bonuses=bonuses),
            )
        )
    elif old and not injuries:
        effects.end(decision, who, old, "mended")
    too_many = injuries > combatant.creature.fields.get("blocks", injuries)
    effects.keep(decision, who, "incapacitated", "too many injuries", while_true=too_many, reason="mended")
    falling.after_change(decision, who)
