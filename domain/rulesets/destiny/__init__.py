"""Dungeons & Destiny: fifth edition with firearms, payloads and shields."""

import dataclasses

from msgspec.structs import replace

from domain.engine import modifiers, triggers
from domain.engine.collector import BASE, EARLY, LATE, Condition
from domain.fields import SWITCH, Field, choice, house_rule, number
from domain.rulesets.d20 import attack_rolls, srd
from domain.rulesets.d20 import damage as usual_damage
from domain.rulesets.destiny import damage, guardians, opportunity, shooting
from domain.rulesets.destiny.armory import ARMORY

_RANGES = {"crit-range N": shooting.WIDENS_CRITS, "miss-range N": shooting.WIDENS_MISSES}

RULES = dataclasses.replace(
    srd.RULES,
    name="destiny",
    title="Dungeons & Destiny",
    damage_types=("kinetic", "arc", "solar", "void", "light", "darkness", *srd.RULES.damage_types),
    conditions={
        "aiming": shooting.AIMING,
        "empowered": damage.EMPOWERED,
        "crit-range": Condition(
            "Each level widens its critical range by 1.", shooting.WIDENS_CRITS, levels_add=True
        ),
        "miss-range": Condition(
            "Each level widens its critical miss range by 1.", shooting.WIDENS_MISSES, levels_add=True
        ),
        opportunity.TELEPORTED: opportunity.TELEPORTING,
        **srd.RULES.conditions,
    },
    properties={
        **srd.RULES.properties,
        "light": (),
        "agile": (attack_rolls.OFFHAND,),
        "automatic-fire": damage.AUTOMATIC_FIRE,
        "firearm": shooting.FIREARM,
        "payload": damage.PAYLOAD,
        "strength": (guardians.SPELT_OUT.change(lambda _, weapon, __: replace(weapon, ability="strength")),),
        "unarmed": (),
        **_RANGES,
    },
    features={
        "death-saves": srd.RULES.features["death-saves"],
        "heavy-weapons-expert": damage.HEAVY_WEAPONS_EXPERT,
        "magic-resistance": srd.RULES.features["magic-resistance"],
        "offhand-any": (attack_rolls.OFFHAND,),
        **_RANGES,
    },
    general_rules=(
        *srd.RULES.without(
            attack_rolls.check_opportunity,
            attack_rolls.check_offhand,
            attack_rolls.range_reasons,
            attack_rolls.crowding_reasons,
            usual_damage.ability,
            usual_damage.magic,
        ),
        modifiers.STAT_BLOCK.change(guardians.prepare),
        modifiers.POOLS.change(guardians.pools),
        modifiers.TAGS.add(shooting.range_band),
        triggers.DECLARING.do(opportunity.check, order=LATE),
        triggers.DECLARING.do(guardians.check_offhand, order=LATE),
        attack_rolls.ADJACENT.change(opportunity.is_adjacent),
        modifiers.ATTACK.add(shooting.range_reasons, order=EARLY),
        modifiers.VERDICT.change(shooting.judge, order=EARLY),
        modifiers.DAMAGE.add(damage.ability_and_magic, order=BASE + 1),
    ),
    settings=(
        *srd.RULES.settings,
        house_rule("extended_range_needs_aim", SWITCH, "Extended range has disadvantage unless aiming", True),
        house_rule(
            "unwieldy_opportunity",
            SWITCH,
            "Medium and long weapons have disadvantage on opportunity attacks",
            True,
        ),
        house_rule(
            "crit_range_overlap", choice("winner", "miss", "hit"), "Where the critical ranges overlap", "miss"
        ),
        house_rule("empowered_die", number(1, 100), "Sides of the Empowered die", 4),
        house_rule("payload_dc", number(0, 99), "A payload's DC, before proficiency and ability", 8),
    ),
    creature_fields=(
        *srd.RULES.creature_fields,
        Field("shields", number(), "Shields"),
        Field("overshield", number(), "Overshield"),
    ),
    attack_fields=(
        *srd.RULES.attack_fields,
        Field("range_band", choice("range band", "close", "medium", "long"), "Range band", house=True),
    ),
    armory=ARMORY,
    moves=(shooting.AIM, opportunity.PROVOKE),
    borrows_from=("5e",),
    absorbs=guardians.SHIELDS,
    hands=guardians.hands,
    pay_for_attack=guardians.pay_for_attack,
    procedures=(*srd.RULES.procedures, opportunity.OFFER),
)
