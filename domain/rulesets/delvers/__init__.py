"""Dungeons & Delvers, second edition playtest."""

import dataclasses

from domain.engine.ruleset import Condition, Pool, counters
from domain.fields import BONUS, Field, number, record
from domain.mechanics import attack_steps
from domain.mechanics.attack_steps import Once, had_hit, had_hit_this_target
from domain.model.creatures import Creature
from domain.rulesets.d20 import falling, plain
from domain.rulesets.delvers import ammunition, attack_rolls, damage, loading, reach, wounds
from domain.rulesets.delvers.armory import ARMORY
from domain.rulesets.delvers.settings import SETTINGS


def _pools(creature: Creature) -> dict[str, Pool]:
    vitality = creature.fields.get("vitality")
    return ({} if vitality is None else {"vitality": Pool("Vitality", vitality)}) | counters(creature)


_ATTACK = (
    attack_steps.ATTACK.with_step(("first-strike", Once(reach.offer_first_strike)), before="defense")
    .with_step(("head", Once(loading.spend_head, had_hit)), before="effects")
    .with_step(("cloud", Once(ammunition.release_smoke, had_hit)), before="effects")
    .with_step(("alchemy", Once(ammunition.take_effect, had_hit_this_target)), before="effects")
    .with_step(("burst", Once(loading.burst, had_hit)), before="effects")
    .with_step(("wound", wounds.AGGRAVATE), before="effects")
)

RULES = dataclasses.replace(
    plain.RULES,
    name="delvers",
    title="Dungeons & Delvers",
    conditions={
        "bleeding": Condition("Loses WP for each level as its turn starts.", levels_add=True),
        "blinded": Condition("Its attacks are Hindered."),
        "burning": Condition("Takes fire damage as its turn starts, until it is put out."),
        "climbed": Condition(
            "Someone is climbing it: close-quarters weapons gain their bonus.", fleeting=True
        ),
        "deafened": Condition("Cannot hear."),
        "engaged": Condition("Gets no first strike.", fleeting=True),
        "grabbed": Condition("Close-quarters weapons gain their bonus against it.", fleeting=True),
        "hindered": Condition("Its attacks have disadvantage."),
        wounds.PAINED: Condition("A stuck arrow hampers its rolls and save DCs."),
        wounds.STUCK: Condition("Lowers its maximum WP until it is pulled."),
        **falling.CONDITIONS,
    },
    properties=(
        "accurate N",
        "alchemical",
        "armor-penetration N",
        "close-quarters N",
        "grenade",
        "heavy",
        "impale N",
        "magical",
        "masterwork N",
        "natural",
        "ranged",
        "silvered",
        "spell",
        "strength-range",
        "thrown",
        "two-handed",
        "wounding N",
    ),
    features=("bloodless", "far-shot"),
    settings=SETTINGS,
    creature_fields=(
        Field("vitality", number(), "Vitality", house=True),
        Field(
            "armor",
            record(
                (Field("reduction", number(0, 999), "Reduction"), Field("bypass", number(0, 999), "Bypass"))
            ),
            "Armour",
        ),
        Field("attack_bonus", BONUS, "Class attack bonus"),
        Field("medicine", BONUS, "Medicine bonus"),
    ),
    attack_fields=(Field("load_rounds", number(1, 999), "Rounds that loading takes", house=True),),
    hit_points_name="WP",
    reach_unit="",
    armory=ARMORY,
    ammunition={name: kind.about for name, kind in ammunition.KINDS.items()},
    ammunition_aliases=ammunition.ALIASES,
    moves=(wounds.PULL, wounds.DOUSE),
    prepare=attack_rolls.prepare,
    pools=_pools,
    absorbs=("vitality",),
    max_hit_points=wounds.max_wound_points,
    armor=attack_rolls.armor,
    armor_fields=("armor",),
    starts_loading=loading.starts_loading,
    attack_flags=reach.attack_flags,
    ammo_for=ammunition.ammo_for,
    with_ammo=ammunition.with_ammo,
    fires_at_once=lambda weapon: "alchemical" not in weapon.properties,
    long_range=attack_rolls.increment,
    check_attack=attack_rolls.check_attack,
    pay_for_attack=loading.pay_for_attack,
    attack_roll=attack_rolls.attack_roll,
    attack_armor=attack_rolls.defense,
    judge=attack_rolls.judge,
    damage_roll=damage.damage_roll,
    extra_damage=damage.at_most_if_critical,
    save_call=damage.save_call,
    mitigate=damage.mitigate,
    after_change=wounds.after_change,
    after_use=ammunition.after_use,
    turn_started=wounds.turn_started,
    fight_ended=ammunition.recover,
    procedures=(
        _ATTACK,
        wounds.STICKING,
        wounds.BURN,
        wounds.REMOVAL,
        wounds.TEARING,
    ),
)
