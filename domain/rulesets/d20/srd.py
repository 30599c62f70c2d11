"""The rules of the System Reference Document 5.1, which 5e and its variants share."""

import dataclasses
from importlib.resources import files

from domain.engine import modifiers, triggers
from domain.engine.catalog import Catalog
from domain.engine.collector import BASE, EARLY, FINAL, LATE
from domain.fields import DICE, SWITCH, Field, choice, number
from domain.model.state import Option
from domain.rulesets.d20 import (
    attack_rolls,
    conditions,
    damage,
    difficulty,
    dying,
    editions,
    falling,
    features,
    masteries,
    monsters,
    plain,
    recovery,
    revised_conditions,
    saves,
    spell_limits,
    turn,
)

RULES = dataclasses.replace(
    plain.RULES,
    conditions=revised_conditions.BOTH_EDITIONS,
    properties=features.PROPERTIES,
    features=features.FEATURES,
    general_rules=(
        *plain.RULES.without(falling.follow_health),
        *monsters.RULES,
        *dying.RULES,
        *masteries.RULES,
        *recovery.RULES,
        falling.HOLD_TO_MAXIMUM,
        modifiers.FLAGS.add(Option("two_handed", "Two hands"), when=attack_rolls.can_grip, order=LATE),
        triggers.DECLARING.do(attack_rolls.check_opportunity),
        triggers.DECLARING.do(attack_rolls.check_offhand, order=LATE),
        modifiers.ATTACK.add(attack_rolls.crowding_reasons, order=EARLY),
        modifiers.VERDICT.change(attack_rolls.naturals, order=BASE),
        modifiers.OTHER_DICE.change(damage.other_dice),
        modifiers.DAMAGE.change(damage.other_damage, order=BASE),
        modifiers.DAMAGE.change(damage.if_critical, order=FINAL),
        modifiers.EXTRA_DAMAGE.change(damage.if_critical, order=FINAL),
        modifiers.SAVE.add(saves.cover),
        spell_limits.RULE,
        triggers.CHANGED.do(conditions.let_go, order=LATE),
    ),
    settings=(
        editions.SETTING,
        Field(
            "crit_damage",
            choice("critical damage", "double-dice", "roll-twice", "max-plus-roll"),
            "Critical damage",
            "double-dice",
        ),
    ),
    creature_fields=(
        Field("legendary_actions", number(0, 99), "Legendary actions"),
        Field("legendary_resistance", number(0, 99), "Legendary resistances"),
        Field("lair", SWITCH, "Has a lair turn"),
        Field("in_lair", SWITCH, "Is in its lair"),
        Field("legendary_actions_in_lair", number(0, 99), "Legendary actions in its lair"),
        Field("legendary_resistance_in_lair", number(0, 99), "Legendary resistances in its lair"),
    ),
    attack_fields=(
        Field("two_handed_damage", DICE, "Damage in two hands"),
        Field("ranged_damage", DICE, "Damage at range"),
        Field("bloodied_damage", DICE, "Damage at half its hit points"),
        Field("advantage_damage", DICE, "Damage with advantage"),
        masteries.FIELD,
        Field("recharge", monsters.RECHARGE_ON, "Recharges on"),
        Field("uses", number(1, 99), "Uses a day"),
        Field("legendary", number(1, 99), "Legendary actions that it costs"),
        Field("lair", SWITCH, "Is a lair action"),
    ),
    catalog=Catalog(files(__package__) / "catalog", (editions.ORIGINAL, editions.REVISED)),
    own_flags=("offhand",),
    budget=difficulty.BUDGET,
    pay_for_attack=turn.pay_for_attack,
    dying=dying.DYING,
    procedures=(dying.DEATH_SAVE, monsters.RECHARGE, monsters.SAVE_WITH_LEGENDARY_RESISTANCE),
)
