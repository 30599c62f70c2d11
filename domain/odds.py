"""The odds of an attack, from the same rule functions that will judge it."""

from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import cache
from typing import NamedTuple

from msgspec.structs import replace

from domain import chances, limits
from domain.chances import Spread
from domain.dice import Plan
from domain.events import Portion
from domain.ruleset import Ruleset
from domain.situation import Blow, Situation, situation_of
from domain.state import Armor


class Odds(NamedTuple):
    """`hit` includes `critical`. `damage` is the mean over all rolls, if the weapon lists any."""

    hit: Fraction
    critical: Fraction
    damage: Fraction | None


def of_attack(rules: Ruleset, situation: Situation, plan: Plan, armor: Armor) -> Odds:
    """It leaves out what is still to be chosen, and any save that rides on the hit."""
    hit = critical = damage = Fraction(0)
    means = _Means(rules)
    for roll, chance in rules.roll_chances(plan):
        outcome = rules.judge(situation, roll, roll.total >= armor.value).outcome
        if not outcome.endswith("hit"):
            continue
        hit += chance
        if outcome == "critical-hit":
            critical += chance
        if situation.weapon.damage:
            landed = situation_of(
                situation.fight, replace(situation.attack, roll=roll, outcome=outcome), armor
            )
            damage += chance * means.of(landed)
    return Odds(hit, critical, damage if situation.weapon.damage else None)


class _Means:
    """Mean damage. Most totals meet the same dice and the same armour, which a huge blow shows."""

    def __init__(self, rules: Ruleset) -> None:
        self._rules = rules
        self._means: dict[object, Fraction] = {}
        self._taken: dict[Portion, Callable[[int], int]] = {}

    def of(self, situation: Situation) -> Fraction:
        rules = self._rules
        blow = Blow(situation.target, qualities=rules.qualities(situation.weapon), situation=situation)
        terms = rules.damage_roll(situation).terms
        huge = tuple(
            rules.mitigate(blow, kind, limits.NUMBER) for kind in dict.fromkeys(t.type for t in terms)
        )
        if (terms, huge) not in self._means:
            spreads = {p.type: chances.of_terms([t for t in terms if t.type == p.type]) for p in huge}
            taken = {portion.type: self._meeting(blow, portion) for portion in huge}
            self._means[terms, huge] = _mean(spreads, taken)
        return self._means[terms, huge]

    def _meeting(self, blow: Blow, huge: Portion) -> Callable[[int], int]:
        """What is taken of each amount."""
        if huge not in self._taken:
            self._taken[huge] = cache(lambda amount: self._rules.mitigate(blow, huge.type, amount).taken)
        return self._taken[huge]


def _mean(spreads: Mapping[str, Spread], taken: Mapping[str, Callable[[int], int]]) -> Fraction:
    means = (
        Fraction(
            sum(count * taken[kind](max(0, amount)) for amount, count in enumerate(ways, lowest)), sum(ways)
        )
        for kind, (lowest, ways) in spreads.items()
    )
    return sum(means, Fraction(0))
