"""Dungeons & Destiny: fifth edition with firearms, payloads and shields."""

import dataclasses

from domain.engine.ruleset import Condition
from domain.fields import SWITCH, Field, choice, number
from domain.rulesets import fifth
from domain.rulesets.destiny import damage, guardians, opportunity, shooting
from domain.rulesets.destiny.armory import ARMORY

_FIFTH = fifth.RULES
_RANGES = ("crit-range N", "miss-range N")

RULES = dataclasses.replace(
    _FIFTH,
    name="destiny",
    title="Dungeons & Destiny",
    damage_types=("kinetic", "arc", "solar", "void", "light", "darkness", *_FIFTH.damage_types),
    conditions={
        "aiming": Condition("No disadvantage at extended range, but no opportunity attacks.", fleeting=True),
        "empowered": Condition("Adds a die for each level to weapon damage.", levels_add=True),
        "crit-range": Condition("Each level widens its critical range by 1.", levels_add=True),
        "miss-range": Condition("Each level widens its critical miss range by 1.", levels_add=True),
        opportunity.TELEPORTED: Condition("Provokes no opportunity attack this turn."),
        **_FIFTH.conditions,
    },
    properties=(
        *_FIFTH.properties,
        "agile",
        "automatic-fire",
        "firearm",
        "payload",
        "strength",
        "unarmed",
        *_RANGES,
    ),
    features=("death-saves", "heavy-weapons-expert", "magic-resistance", "offhand-any", *_RANGES),
    settings=(
        *_FIFTH.settings,
        Field(
            "extended_range_needs_aim",
            SWITCH,
            "Extended range has disadvantage unless aiming",
            True,
            house=True,
        ),
        Field(
            "unwieldy_opportunity",
            SWITCH,
            "Medium and long weapons have disadvantage on opportunity attacks",
            True,
            house=True,
        ),
        Field(
            "crit_range_overlap",
            choice("winner", "miss", "hit"),
            "Where the critical ranges overlap",
            "miss",
            house=True,
        ),
        Field("empowered_die", number(1, 100), "Sides of the Empowered die", 4, house=True),
        Field("payload_dc", number(0, 99), "A payload's DC, before proficiency and ability", 8, house=True),
    ),
    creature_fields=(
        *_FIFTH.creature_fields,
        Field("shields", number(), "Shields"),
        Field("overshield", number(), "Overshield"),
    ),
    attack_fields=(
        *_FIFTH.attack_fields,
        Field("range_band", choice("range band", "close", "medium", "long"), "Range band", house=True),
    ),
    armory=ARMORY,
    moves=(shooting.AIM, opportunity.PROVOKE),
    borrows_from=(_FIFTH.name,),
    prepare=guardians.prepare,
    pools=guardians.pools,
    absorbs=guardians.SHIELDS,
    hands=guardians.hands,
    off_turn=opportunity.off_turn,
    weapon_tags=shooting.weapon_tags,
    attack_flags=guardians.attack_flags,
    check_attack=shooting.check_attack,
    pay_for_attack=guardians.pay_for_attack,
    attack_roll=shooting.attack_roll,
    edges_without_roll=guardians.is_payload,
    judge=shooting.judge,
    damage_roll=damage.damage_roll,
    save_call=damage.save_call,
    procedures=(*_FIFTH.procedures, opportunity.OFFER),
)
