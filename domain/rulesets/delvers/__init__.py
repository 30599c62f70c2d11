"""Dungeons & Delvers, second edition playtest."""

import dataclasses
from collections.abc import Mapping

from domain.engine import modifiers, triggers
from domain.engine.collector import BASE, FINAL, LATE, Condition, Source
from domain.engine.modifiers import Pool
from domain.fields import BONUS, Field, number, record
from domain.mechanics import attack_steps
from domain.mechanics.attack_steps import Once, had_hit, had_hit_this_target
from domain.model.creatures import Creature
from domain.rulesets.d20 import attack_rolls as usual_rolls
from domain.rulesets.d20 import damage as usual_damage
from domain.rulesets.d20 import defenses, falling, features, plain, senses
from domain.rulesets.delvers import ammunition, attack_rolls, damage, loading, reach, wounds
from domain.rulesets.delvers.armory import ARMORY
from domain.rulesets.delvers.settings import SETTINGS


def _pools(_: Source, others: Mapping[str, Pool], creature: Creature) -> dict[str, Pool]:
    vitality = creature.fields.get("vitality")
    return ({} if vitality is None else {"vitality": Pool("Vitality", vitality)}) | dict(others)


_ARMOR = record((Field("reduction", number(0, 999), "Reduction"), Field("bypass", number(0, 999), "Bypass")))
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
        "bleeding": wounds.BLEEDING,
        "blinded": Condition(
            "Its attacks are Hindered.",
            (modifiers.ATTACK.add(attack_rolls.hinders_unless_sensed, order=1),),
            traits=(senses.BLIND,),
        ),
        "burning": wounds.BURNING,
        "climbed": Condition(
            "Someone is climbing it: close-quarters weapons gain their bonus.",
            attack_rolls.CLIMBED,
            fleeting=True,
        ),
        "deafened": Condition("Cannot hear."),
        "engaged": Condition("Gets no first strike.", fleeting=True),
        "grabbed": Condition(
            "Close-quarters weapons gain their bonus against it.", attack_rolls.GRABBED, fleeting=True
        ),
        "hindered": Condition(
            "Its attacks have disadvantage.", (modifiers.ATTACK.add(attack_rolls.hinders),)
        ),
        wounds.PAINED: Condition("A stuck arrow hampers its rolls and save DCs."),
        wounds.STUCK: wounds.STUCK_ARROW,
        **falling.CONDITIONS,
    },
    properties={
        "accurate N": attack_rolls.ADDS_TO_HIT,
        "alchemical": (modifiers.FIRES_AT_ONCE.change(lambda *_: False),),
        "armor-penetration N": attack_rolls.PENETRATES,
        "close-quarters N": (),
        "grenade": (),
        "heavy": (),
        "impale N": attack_rolls.IMPALES,
        **features.properties("magical"),
        "masterwork N": attack_rolls.ADDS_TO_HIT,
        **features.properties("natural", "ranged", "silvered", "spell"),
        "strength-range": (),
        **features.properties("thrown", "two-handed"),
        "wounding N": (),
    },
    features={"bloodless": (), "far-shot": attack_rolls.FAR_SHOT},
    general_rules=(
        *plain.RULES.without(
            usual_rolls.check_distance,
            usual_rolls.own_terms,
            usual_rolls.range_reasons,
            defenses.attack_armor,
            usual_damage.ability,
        ),
        modifiers.STAT_BLOCK.change(attack_rolls.prepare),
        modifiers.POOLS.change(_pools),
        modifiers.ARMOR.change(attack_rolls.armor),
        modifiers.FLAGS.add(reach.attack_flags),
        triggers.DECLARING.do(attack_rolls.check_attack),
        modifiers.ATTACK.add(attack_rolls.own_terms, order=BASE),
        modifiers.ATTACK.add(usual_damage.magic, when=attack_rolls.adds_own_numbers, order=BASE + 1),
        modifiers.ATTACK.add(attack_rolls.situation_terms, order=BASE + 4),
        modifiers.ATTACK.change(attack_rolls.settle_hindered, order=LATE - 1),
        modifiers.ATTACK_ARMOR.change(attack_rolls.defense, order=BASE),
        modifiers.VERDICT.change(attack_rolls.judge, order=BASE),
        modifiers.DAMAGE.add(damage.strength, when=usual_damage.adds_own_numbers, order=BASE + 1),
        modifiers.DAMAGE.add(damage.over_defense, order=BASE + 3),
        modifiers.DAMAGE.change(damage.at_most_if_critical, order=FINAL),
        modifiers.EXTRA_DAMAGE.change(damage.at_most_if_critical, order=FINAL),
        modifiers.SAVE_CALL.change(damage.usual_dc, order=BASE),
        modifiers.DAMAGE_TAKEN.change(damage.meet_armor),
        modifiers.DAMAGE_TAKEN.change(damage.add_barb, order=FINAL),
        falling.HOLD_TO_MAXIMUM,
        triggers.USED.do(ammunition.after_use),
        triggers.TURN_STARTED.do(loading.go_on_loading),
        triggers.FIGHT_ENDED.do(ammunition.recover),
    ),
    own_flags=("approach", "charge"),
    settings=SETTINGS,
    creature_fields=(
        Field("vitality", number(), "Vitality", house=True),
        Field("armor", _ARMOR, "Armour"),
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
    absorbs=("vitality",),
    armor_fields=("armor",),
    starts_loading=loading.starts_loading,
    ammo_for=ammunition.ammo_for,
    with_ammo=ammunition.with_ammo,
    long_range=attack_rolls.increment,
    pay_for_attack=loading.pay_for_attack,
    procedures=(_ATTACK, wounds.STICKING, wounds.BURN, wounds.REMOVAL, wounds.TEARING),
)
