"""Damage, payloads and injuries."""

from msgspec.structs import replace

from domain import dice, fields
from domain.creatures import Bonus, Creature, Weapon
from domain.dice import Plan
from domain.events import EffectAdded, Portion
from domain.mechanics import economy, effects
from domain.play import Play
from domain.procedures import Task
from domain.refusal import Refusal
from domain.rulesets import falling
from domain.rulesets.fifth import damage
from domain.rulesets.openhero import defenses
from domain.situation import Blow, Situation
from domain.state import Effect

EFFECT, MAXIMUM, INJURY = "critical-effect", "max-damage", "injury"
INJURIES, INJURED = "injuries", "injured"


def prepare(creature: Creature) -> Creature:
    for index, weapon in enumerate(creature.attacks):
        if "payload" in weapon.fields and not weapon.damage:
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
        terms = tuple(dice.maximum(term) if term.sides and not term.label else term for term in terms)
    payload = situation.weapon.fields.get("payload")
    return Plan((*terms, *(dice.typed(dice.labelled(payload, "Payload"), terms[0].type) if payload else ())))


def mitigate(blow: Blow, kind: str, amount: int) -> Portion:
    """For the types that an attack declares, resistance was a die and immunity a miss, so they stay whole.

    Other damage, such as a payload's, met no die, so it is halved, doubled or ignored as an area's is.
    So is a declared type that the target is immune to, when it could be hit by way of the others.
    """
    creature, situation = defenses.by_single_types(blow.target.creature), blow.situation
    if situation is not None:
        ignored = damage.covers(creature.immunities, kind, blow.qualities) and not defenses.is_immune(
            situation
        )
        if kind in defenses.declared_types(situation.weapon) and not ignored:
            return Portion(kind, amount, amount)
        attack = replace(situation.attack, defenses=defenses.up_against(situation, kind))
        situation = replace(situation, attack=attack)
    target = replace(blow.target, creature=creature)
    return damage.mitigate(replace(blow, target=target, situation=situation), kind, amount)


def injure(task: Task) -> None:
    play, attack = task.play, task.situation().attack
    if attack.choices.get(EFFECT) == INJURY and (
        attack.wounds or (attack.taken and play[attack.target].hit_points is None)
    ):
        economy.set_pool(
            play, attack.target, INJURIES, play[attack.target].pools.get(INJURIES, 0) + 1, "a critical hit"
        )
        after_change(play, attack.target)


def after_change(play: Play, who: str) -> None:
    """The pool is the truth; the condition that carries its penalty follows it."""
    combatant = play[who]
    injuries, old = combatant.pools.get(INJURIES, 0), combatant.effect(INJURED)
    penalty = injuries * play.fight.settings["injury_penalty"]
    bonuses = (Bonus("Injuries", str(-penalty), ("attack", "save", "check")),) if penalty else ()
    if injuries and (old is None or (old.level, old.bonuses) != (injuries, bonuses)):
        play.emit(
            EffectAdded(
                who, Effect(old.id if old else play.context.new_id("e"), INJURED, injuries, bonuses=bonuses)
            )
        )
    elif old and not injuries:
        effects.end(play, who, old, "mended")
    too_many = injuries > combatant.creature.fields.get("blocks", injuries)
    effects.keep(play, who, "incapacitated", "too many injuries", while_true=too_many, reason="mended")
    falling.after_change(play, who)
