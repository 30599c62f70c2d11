"""A bare d20 game, for a rule system to start from when it is not a variant of fifth edition."""

from domain.dice.expressions import Plan
from domain.dice.rolls import Roll
from domain.engine.decision import Decision
from domain.engine.ruleset import Ruleset, Verdict
from domain.engine.situation import Situation
from domain.rulesets import fifth
from domain.rulesets.d20 import falling, flags
from domain.rulesets.fifth import attack_rolls, conditions, damage, defenses, monsters, saves, turn


def check_attack(decision: Decision, situation: Situation) -> None:
    flags.check(situation)
    attack_rolls.check_distance(decision, situation)


def attack_roll(situation: Situation) -> Plan:
    reasons = (
        *attack_rolls.added_reasons(situation),
        *attack_rolls.range_reasons(situation),
        *attack_rolls.defense_reasons(situation),
    )
    return conditions.d20(reasons, attack_rolls.attack_terms(situation))


def judge(_: Situation, __: Roll, reaches: bool) -> Verdict:
    return Verdict("hit" if reaches else "miss")


def damage_roll(situation: Situation) -> Plan:
    return damage.plain_damage(situation, damage.ability_and_magic(situation))


RULES = Ruleset(
    name="plain",
    title="Plain d20",
    damage_types=fifth.RULES.damage_types,
    conditions=falling.CONDITIONS,
    properties=("finesse", "magical", "natural", "ranged", "spell", "thrown", "two-handed"),
    armor=defenses.armor,
    initiative_roll=saves.plain_initiative,
    off_turn=monsters.off_turn,
    long_range=attack_rolls.long_range,
    check_attack=check_attack,
    pay_for_attack=turn.pay_with_action,
    defenses_before_roll=defenses.before_roll,
    pay_for_defense=defenses.pay,
    attack_roll=attack_roll,
    attack_armor=defenses.attack_armor,
    judge=judge,
    defenses_after_hit=defenses.after_hit,
    damage_roll=damage_roll,
    healing_roll=damage.healing_roll,
    qualities=damage.qualities,
    save_call=lambda situation, call: saves.save_call(situation, call, damage_roll),
    save_roll=saves.plain_save,
    mitigate=damage.mitigate,
    after_damage=falling.after_damage,
    after_change=falling.after_change,
    dying=falling.DYING,
)
