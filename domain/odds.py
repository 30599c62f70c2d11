"""The odds of an attack, from the same rule functions that will judge it."""

from fractions import Fraction
from typing import NamedTuple

from msgspec.structs import replace

from domain import chances, limits
from domain.dice import Plan
from domain.ruleset import Ruleset
from domain.situation import Blow, Situation
from domain.state import Armor


class Odds(NamedTuple):
    """`hit` includes `critical`. `damage` is the mean over all rolls, if the weapon lists any."""

    hit: Fraction
    critical: Fraction
    damage: Fraction | None


def of_attack(rules: Ruleset, situation: Situation, plan: Plan, armor: Armor) -> Odds:
    """It leaves out what is still to be chosen, and any save that rides on the hit."""
    hit = critical = damage = Fraction(0)
    means: dict[object, Fraction] = {}
    for roll, chance in rules.roll_chances(plan):
        outcome = rules.judge(situation, roll, roll.total >= armor.value).outcome
        if not outcome.endswith("hit"):
            continue
        hit += chance
        critical += chance * (outcome == "critical-hit")
        if situation.weapon.damage:
            landed = Situation(situation.fight, replace(situation.attack, roll=roll, outcome=outcome), armor)
            damage += chance * _mean_damage(rules, landed, means)
    return Odds(hit, critical, damage if situation.weapon.damage else None)


def _mean_damage(rules: Ruleset, situation: Situation, means: dict[object, Fraction]) -> Fraction:
    blow = Blow(situation.target, qualities=rules.qualities(situation.weapon), situation=situation)
    terms = rules.damage_roll(situation).terms
    total = Fraction(0)
    for kind in dict.fromkeys(term.type for term in terms):
        own = tuple(term for term in terms if term.type == kind)
        # Most totals meet the same dice and the same armour, which a huge blow shows.
        key = (own, rules.mitigate(blow, kind, limits.NUMBER))
        if key not in means:
            lowest, ways = chances.of_terms(own)
            taken = (
                count * rules.mitigate(blow, kind, max(0, amount)).taken
                for amount, count in enumerate(ways, lowest)
                if count
            )
            means[key] = Fraction(sum(taken), sum(ways))
        total += means[key]
    return total
