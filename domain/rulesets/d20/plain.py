"""A bare d20 game, which every rule system starts from."""

from domain.engine import modifiers, triggers
from domain.engine.collector import BASE, EARLY, FINAL, LATE
from domain.engine.ruleset import Ruleset
from domain.mechanics import damage_offers, forms, moments, summons
from domain.rulesets.d20 import (
    attack_rolls,
    bonuses,
    damage,
    defenses,
    falling,
    features,
    flags,
    monsters,
    saves,
    turn,
)

ATTACK_DIE = modifiers.ATTACK.change(attack_rolls.with_d20, order=FINAL)

RULES = Ruleset(
    name="plain",
    title="Plain d20",
    damage_types=(
        "acid",
        "bludgeoning",
        "cold",
        "fire",
        "force",
        "lightning",
        "necrotic",
        "piercing",
        "poison",
        "psychic",
        "radiant",
        "slashing",
        "thunder",
    ),
    conditions=falling.CONDITIONS,
    properties=features.properties(
        "finesse", "magical", "natural", "ranged", "spell", "thrown", "two-handed"
    ),
    general_rules=(
        *bonuses.RULES,
        *forms.RULES,
        *summons.RULES,
        *damage_offers.RULES,
        *moments.RULES,
        modifiers.OFF_TURN.change(monsters.off_turn, order=BASE),
        modifiers.QUALITIES.add("magical", when=lambda weapon: weapon.magic, order=LATE),
        triggers.DECLARING.do(flags.check, order=BASE),
        triggers.DECLARING.do(attack_rolls.check_distance, order=EARLY),
        modifiers.DEFENSES_BEFORE_ROLL.add(defenses.before_roll),
        modifiers.ATTACK.add(attack_rolls.own_terms, order=BASE),
        modifiers.ATTACK.add(attack_rolls.range_reasons, order=EARLY),
        modifiers.ATTACK.add(attack_rolls.defense_reasons, order=LATE),
        ATTACK_DIE,
        modifiers.ARMOR.change(defenses.armor, order=BASE),
        modifiers.ATTACK_ARMOR.change(defenses.attack_armor, order=BASE),
        modifiers.DEFENSES_AFTER_HIT.add(defenses.after_hit),
        modifiers.DAMAGE.add(damage.ability, when=damage.adds_own_numbers, order=BASE + 1),
        modifiers.DAMAGE.add(damage.magic, when=damage.adds_own_numbers, order=BASE + 2),
        modifiers.SAVE_CALL.change(saves.save_call),
        modifiers.SAVE.change(attack_rolls.with_d20, order=FINAL),
        modifiers.CHECK.change(attack_rolls.with_d20, order=FINAL),
        modifiers.RESISTANCES.add(damage.resistances),
        modifiers.DAMAGE_TAKEN.change(damage.resist, order=LATE),
        triggers.DAMAGED.do(lambda _, decision, __, taken: triggers.CHANGED.fire(decision, taken.who)),
        triggers.CHANGED.do(falling.follow_health, order=LATE),
    ),
    long_range=attack_rolls.long_range,
    pay_for_attack=turn.pay_with_action,
    pay_for_defense=defenses.pay,
    dying=falling.DYING,
)
