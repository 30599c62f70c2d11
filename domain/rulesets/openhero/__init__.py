"""OpenHero: defences paid before the roll, a prime die, and Dramatic Events."""

import dataclasses

from domain.engine.ruleset import Condition, Pool, counters
from domain.fields import DICE, SWITCH, Field, choice, number
from domain.mechanics import attack_steps
from domain.model.creatures import Creature
from domain.rulesets.d20 import falling, plain
from domain.rulesets.fifth import saves
from domain.rulesets.fifth.armory import weapon
from domain.rulesets.openhero import criticals, damage, defenses, prime_die


def _pools(creature: Creature) -> dict[str, Pool]:
    fields = creature.fields
    power = {"power": Pool("Power", fields["power"], spendable=True)} if "power" in fields else {}
    return power | {damage.INJURIES: Pool("Injuries", fields.get("blocks"), tally=True)} | counters(creature)


_ATTACK = (
    attack_steps.ATTACK.with_step(("defense", defenses.defend), before="roll")
    .with_step(("hold", attack_steps.Once(defenses.hold_for_dm)), before="roll")
    .with_step(("drama", attack_steps.Once(criticals.announce_drama, criticals.had_drama)), before="reaction")
    .with_step(
        ("dramatic-event", attack_steps.Once(criticals.choose_drama, criticals.had_drama)), before="reaction"
    )
    .with_step(
        ("critical-fail", attack_steps.Once(criticals.choose_fail, criticals.had_this_outcome)),
        before="damage",
    )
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
    conditions={
        criticals.JAMMED: Condition("A weapon is jammed, until it is cleared or its owner's next turn."),
        **falling.CONDITIONS,
    },
    features=("no-injuries",),
    settings=(
        Field("hold_for_dm", SWITCH, "Every attack waits for the DM's modifiers", False),
        Field("public_armor_class", SWITCH, "A target's AC is public once it has defended", True),
        Field("injury_penalty", number(0, 99), "Penalty on rolls for each injury", 1, house=True),
        Field(
            "cancel_order",
            choice("order", "rolled", "weakest"),
            "Which dice cancel first",
            "rolled",
            house=True,
        ),
        Field(
            "after_drama",
            choice("outcome", "resume", "miss"),
            "The attack, after a Dramatic Event",
            "resume",
            house=True,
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
    prepare=damage.prepare,
    pools=_pools,
    cost_pool="power",
    weapon_tags=damage.weapon_tags,
    blocked=criticals.jammed,
    pay_for_defense=defenses.pay,
    attack_roll=prime_die.attack_roll,
    edges_stack=True,
    read_roll=prime_die.read_roll,
    roll_chances=prime_die.roll_chances,
    judge=prime_die.judge,
    defenses_after_hit=lambda *_: (),
    damage_roll=damage.damage_roll,
    save_call=lambda situation, call: saves.save_call(situation, call, damage.damage_roll),
    mitigate=damage.mitigate,
    after_change=damage.after_change,
    procedures=(_ATTACK, criticals.WILD_SHOT),
)
