"""Dodge and hard armour class: fifth edition, where the target picks one of two before each roll."""

import dataclasses
from math import inf

from msgspec.structs import replace

from domain.dice.rolls import Roll
from domain.engine import modifiers
from domain.engine.collector import BASE, EARLY, Declarations, Source
from domain.engine.decision import Decision
from domain.engine.modifiers import Verdict
from domain.engine.procedures import Task
from domain.engine.ruleset import Move
from domain.engine.situation import Situation
from domain.fields import SWITCH, Field, choice, number
from domain.mechanics import attack_steps, editing
from domain.model.creatures import Creature, Weapon, rating
from domain.model.events import ArmorClassChosen, RemarkMade
from domain.model.state import Armor, Combatant, Modifier, Option, RollInput
from domain.refusal import Refusal
from domain.rulesets.d20 import defenses, protections, srd
from domain.rulesets.d20.armory import weapon

DODGE, HARD = "dAC", "hAC"
_STANDING = {
    "best": "Whichever is higher",
    "dac": "Always dodge",
    "hac": "Always trust the armour",
    "ask": "Ask each time",
}


def _in_hand(combatant: Combatant) -> list[Weapon]:
    """Where nothing is said to be wielded, the first weapons listed are in hand."""
    creature = combatant.creature
    if combatant.wielding is not None:
        return [held for name in combatant.wielding if (held := creature.weapon(name))]
    first = creature.attacks[:2]
    return list(first[:1] if any("two-handed" in held.properties for held in first) else first)


def armor(source: Source, _: tuple[Armor, ...], combatant: Combatant) -> tuple[Armor, ...]:
    creature, added = combatant.creature, defenses.bonuses(source.rules, combatant)
    guards = [Modifier(held.name, rating(held.properties, "defense")) for held in _in_hand(combatant)[:2]]
    guards[1:] = [replace(second, value=min(1, second.value)) for second in guards[1:]]
    dodge = (Modifier("Base", 8), Modifier("DEX", creature.modifier("dexterity")), *guards)
    classes = {DODGE: dodge}
    if base := protections.base(source.rules, combatant, with_shield="shield" not in creature.fields):
        worn = replace(base[0], label="Armour") if base[0].label == "Base" else base[0]
        shield = Modifier("Shield", creature.fields.get("shield", 0))
        classes[HARD] = (worn, *base[1:], shield)
    return tuple(
        defenses.summed(label, (parts[0], *(p for p in parts[1:] if p.value), *added))
        for label, parts in classes.items()
    )


def _standing_choice(rules: Declarations, combatant: Combatant) -> Armor | None:
    """With no `armor_class`, nobody can say which is higher, so the DM is asked whether it hits."""
    classes = {one.label.lower(): one for one in modifiers.ARMOR(rules, combatant)}
    standing = combatant.creature.fields.get("defense", "best")
    if standing in ("dac", "hac"):
        return classes.get(standing)
    return max(classes.values(), key=lambda one: one.value) if len(classes) == 2 else None


def attack_armor(source: Source, _: Armor | None, situation: Situation) -> Armor | None:
    rules, target = source.rules, situation.target
    picked = (one for one in modifiers.ARMOR(rules, target) if one.label == situation.attack.armor)
    chosen = next(picked, None) or _standing_choice(rules, target)
    return defenses.against_attack(situation, chosen) if chosen else None


def _open_value(one: Armor) -> int:
    """An armour class without its secret bonuses, for a prompt that a player reads."""
    return sum(part.value for part in one.parts if not part.secret)


def _choose_armor(task: Task) -> None:
    decision, situation = task.decision, task.situation()
    target, classes = situation.target, decision.rules.armor(situation.target)
    asks = target.creature.fields.get("defense") == "ask" and len({one.value for one in classes}) == 2
    if task.answer or asks:
        options = [Option(one.label.lower(), f"{one.label} {_open_value(one)}") for one in classes]
        chosen = task.choose(target.id, "armor-class", "Dodge, or trust your armour?", options)
        decision.emit(ArmorClassChosen(situation.attack.id, target.id, DODGE if chosen == "dac" else HARD))
    elif standing := _standing_choice(decision.rules, target):
        decision.emit(ArmorClassChosen(situation.attack.id, target.id, standing.label, standing=True))


def _low_roll(_: Source, verdict: Verdict, situation: Situation, roll: Roll, reaches: bool) -> Verdict:
    if roll.natural == 1 and not situation.fight.settings["natural_one_misses"]:
        return Verdict("hit" if reaches else "miss")
    return verdict


def _set_standing_choice(
    decision: Decision, actor: Combatant, _: list[Combatant], option: str, __: RollInput
) -> None:
    edited = replace(actor.creature, fields=actor.creature.fields | {"defense": option})
    editing.edit(decision, actor, "defense", option, edited)
    if actor.is_played:
        # An edit is logged for the DM alone, and the player must see that this one was taken.
        decision.emit(RemarkMade(actor.id, f"makes a standing choice of AC: {_STANDING[option].lower()}."))


def _check_shield(_: Source, creature: Creature, __: Creature) -> Creature:
    if creature.armor_class is None and creature.fields.get("shield"):
        raise Refusal("invalid", '"shield" adds to "armor_class", which is missing.')
    return creature


RULES = dataclasses.replace(
    srd.RULES,
    name="dual-ac",
    title="Dodge and hard AC",
    properties={**srd.RULES.properties, "defense N": ()},
    general_rules=(
        *srd.RULES.without(defenses.armor, defenses.attack_armor),
        modifiers.STAT_BLOCK.change(_check_shield),
        modifiers.ARMOR.change(armor, order=BASE),
        modifiers.ATTACK_ARMOR.change(attack_armor, order=BASE),
        modifiers.VERDICT.change(_low_roll, order=EARLY),
    ),
    settings=(
        *srd.RULES.settings,
        Field("natural_one_misses", SWITCH, "A natural 1 always misses", False, house=True),
    ),
    creature_fields=(
        *srd.RULES.creature_fields,
        Field("shield", number(0, 99), "Shield bonus"),
        Field("defense", choice("standing choice", *_STANDING), "Standing choice of AC"),
    ),
    armory=(
        weapon("Rapier", "1d8 piercing", "finesse, defense 3"),
        weapon("Parrying Dagger", "1d4 piercing", "finesse, light, defense 2"),
        weapon("Arming Sword", "1d8 slashing", "defense 2"),
        weapon("Quarterstaff", "1d8 bludgeoning", "two-handed, defense 4"),
        weapon("Poleaxe", "1d10 slashing", "heavy, two-handed, defense 2", reach=10),
        weapon("Flanged Mace", "1d6 bludgeoning", "defense 1"),
        weapon("War Bow", "1d8 piercing", "ranged, two-handed", range="150/600", ammo="arrow"),
    ),
    moves=(
        Move(
            "defense",
            "Standing choice of AC",
            "Which class meets an attack, unless you are asked.",
            _set_standing_choice,
            options=tuple(Option(value, label) for value, label in _STANDING.items()),
            chosen=lambda combatant: combatant.creature.fields.get("defense", "best"),
            gain=lambda _, combatant: inf if combatant.creature.fields.get("defense") == "ask" else 0,
        ),
    ),
    borrows_from=("5e",),
    procedures=(
        *srd.RULES.procedures,
        attack_steps.ATTACK.with_step(("armor-class", _choose_armor), before="defense"),
    ),
)
