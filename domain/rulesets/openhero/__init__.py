"""OpenHero: defences paid before the roll, a prime die, and Dramatic Events."""

import dataclasses
from collections.abc import Mapping

from domain.engine import modifiers, triggers
from domain.engine.collector import BASE, EARLY, FINAL, LATE, Source
from domain.engine.modifiers import Pool
from domain.fields import DICE, SWITCH, Field, choice, house_rule, number
from domain.mechanics.attack_steps import ATTACK, Once
from domain.model.creatures import Creature
from domain.rulesets.d20 import attack_rolls, falling, plain
from domain.rulesets.d20 import damage as usual_damage
from domain.rulesets.d20 import defenses as usual_defenses
from domain.rulesets.d20.armory import weapon
from domain.rulesets.openhero import criticals, damage, defenses, prime_die


def _pools(_: Source, others: Mapping[str, Pool], creature: Creature) -> dict[str, Pool]:
    fields = creature.fields
    power = {"power": Pool("Power", fields["power"], spendable=True)} if "power" in fields else {}
    return power | {damage.INJURIES: Pool("Injuries", fields.get("blocks"), tally=True)} | dict(others)


_ATTACK = (
    ATTACK.with_step(("defense", defenses.defend), before="roll")
    .with_step(("hold", Once(defenses.hold_for_dm)), before="roll")
    .with_step(("drama", Once(criticals.announce_drama, criticals.had_drama)), before="reaction")
    .with_step(("dramatic-event", Once(criticals.choose_drama, criticals.had_drama)), before="reaction")
    .with_step(("critical-fail", Once(criticals.choose_fail, criticals.had_this_outcome)), before="damage")
    .with_step(("critical-hit", criticals.choose_effect), before="damage")
    .with_step(("injury", damage.injure), before="effects")
)

RULES = dataclasses.replace(
    plain.RULES,
    name="openhero",
    title="OpenHero",
    damage_types=(
        "cold",
        "disruption",
        "electricity",
        "energy",
        "fire",
        "impact",
        "mental",
        defenses.PHYSICAL,
        "piercing",
        "slashing",
        "sonic",
        "toxic",
    ),
    any_damage_type=True,
    conditions={criticals.JAMMED: criticals.JAM, **falling.CONDITIONS},
    features={"no-injuries": ()},
    general_rules=(
        *plain.RULES.without(
            attack_rolls.defense_reasons, plain.ATTACK_DIE, usual_defenses.after_hit, usual_damage.resistances
        ),
        modifiers.STAT_BLOCK.change(damage.prepare),
        modifiers.POOLS.change(_pools),
        modifiers.TAGS.add(damage.payload_tag),
        modifiers.ATTACK.add(defenses.reasons, order=LATE),
        modifiers.ATTACK.change(prime_die.with_dice, order=FINAL),
        modifiers.VERDICT.change(prime_die.judge, order=BASE),
        modifiers.VERDICT.change(attack_rolls.naturals, order=EARLY),
        modifiers.DAMAGE.add(damage.payload, order=LATE),
        modifiers.DAMAGE.change(damage.at_most_if_chosen, order=FINAL),
        modifiers.RESISTANCES.add(damage.resistances),
        triggers.CHANGED.do(damage.follow_injuries),
    ),
    settings=(
        Field("hold_for_dm", SWITCH, "Every attack waits for the DM's modifiers", False),
        Field("public_armor_class", SWITCH, "A target's AC is public once it has defended", True),
        house_rule("injury_penalty", number(0, 99), "Penalty on rolls for each injury", 1),
        house_rule("cancel_order", choice("order", "rolled", "weakest"), "Which dice cancel first", "rolled"),
        house_rule(
            "after_drama", choice("outcome", "resume", "miss"), "The attack, after a Dramatic Event", "resume"
        ),
    ),
    creature_fields=(
        Field("power", number(), "Power, in PR"),
        Field("blocks", number(0, 999), "Injuries that it can bear", house=True),
    ),
    attack_fields=(Field("payload", DICE, "Further damage on a hit"),),
    armory=(
        weapon("Haymaker", "1d10 impact", "natural"),
        weapon("Shock Baton", "1d6 impact", "finesse", payload="1d6 electricity"),
        weapon("Monowire", "1d8 slashing", "finesse", reach=15),
        weapon("Service Pistol", "1d8 piercing", "ranged", range="40/120", capacity=8, ammo="clip"),
        weapon("Phase Lance", "2d6 disruption", "ranged", range="60/180"),
        weapon("Cinder Bolt", "1d8 energy", "ranged", range="60/180", payload="1d4 fire"),
        weapon("Thunderclap", "2d6 sonic", "natural", area="15 ft radius", save={"ability": "constitution"}),
    ),
    moves=(criticals.UNJAM,),
    cost_pool="power",
    pay_for_defense=defenses.pay,
    edges_stack=True,
    read_roll=prime_die.read_roll,
    roll_chances=prime_die.roll_chances,
    procedures=(_ATTACK, criticals.WILD_SHOT),
)
