"""The odds of an attack, from the same rule functions that will judge it."""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from functools import cache, lru_cache
from itertools import accumulate
from typing import NamedTuple

from msgspec.structs import replace

from domain import limits
from domain.dice import chances
from domain.dice.expressions import Plan, Term
from domain.dice.rolls import Roll
from domain.engine.ruleset import Ruleset
from domain.engine.situation import IncomingDamage, Situation, situation_of
from domain.model.events import Portion
from domain.model.state import HITS, Armor, Outcome
from domain.slicing import yield_point

_Result = tuple[Outcome, Fraction]
"""A verdict, and the mean damage that follows it."""


class Odds(NamedTuple):
    """`hit` includes `critical`. `damage` is the mean over all rolls, if the weapon lists any."""

    hit: Fraction
    critical: Fraction
    damage: Fraction | None


def of_attack(rules: Ruleset, situation: Situation, plan: Plan, armor: Armor) -> Odds:
    """The odds leave out choices that are still open, and whatever a hit brings beside its damage."""
    hit = critical = damage = Fraction(0)
    means = _Means(rules)

    def result_of(roll: Roll) -> _Result:
        yield_point()
        outcome = rules.judge(situation, roll, roll.total >= armor.value).outcome
        if outcome not in HITS or not situation.activity.damage:
            return outcome, Fraction(0)
        landed = replace(situation.attack, roll=roll, outcome=outcome)
        return outcome, means.of(situation_of(situation.fight, landed, armor))

    for totals in _totals(rules, plan):
        for (outcome, mean), chance in totals.results(result_of):
            if outcome in HITS:
                hit += chance
                damage += chance * mean
            if outcome == "critical-hit":
                critical += chance
    return Odds(hit, critical, damage if situation.activity.damage else None)


class _Totals(NamedTuple):
    """Rolls that differ only in their total, lowest first. `below[n]` is the chance of the first n."""

    rolls: Sequence[Roll]
    below: Sequence[Fraction]

    def results(self, result_of: Callable[[Roll], _Result]) -> Iterator[tuple[_Result, Fraction]]:
        """A higher total never does worse, so the totals between two of one result need not be judged."""
        result_at = cache(lambda place: result_of(self.rolls[place]))
        spans = [(0, len(self.rolls) - 1)]
        while spans:
            first, last = spans.pop()
            if result_at(first) == result_at(last):
                yield result_at(first), self.below[last + 1] - self.below[first]
            else:
                middle = (first + last) // 2
                spans += (first, middle), (middle + 1, last)


@lru_cache(maxsize=64)
def _totals(rules: Ruleset, plan: Plan) -> tuple[_Totals, ...]:
    alike: dict[Roll, list[tuple[Roll, Fraction]]] = {}
    for roll, chance in rules.roll_chances(plan):
        alike.setdefault(replace(roll, total=0), []).append((roll, chance))
    groups = (sorted(group, key=lambda pair: pair[0].total) for group in alike.values())
    return tuple(
        _Totals([roll for roll, _ in group], [Fraction(0), *accumulate(chance for _, chance in group)])
        for group in groups
    )


class _Means:
    """Mean damage, cached across an attack's totals, since most of them deal the same.

    Two totals meet the same armour and resistances if these do the same to a huge amount, the `probe`.
    """

    def __init__(self, rules: Ruleset) -> None:
        self._rules = rules
        self._means: dict[object, Fraction] = {}
        self._taken: dict[Portion, Callable[[int], int]] = {}

    def of(self, situation: Situation) -> Fraction:
        rules = self._rules
        incoming = IncomingDamage(
            situation.target, qualities=rules.qualities(situation.weapon), situation=situation
        )
        terms = rules.damage_roll(situation).terms
        probe = tuple(
            rules.mitigate(incoming, kind, limits.NUMBER) for kind in dict.fromkeys(t.type for t in terms)
        )
        if (terms, probe) not in self._means:
            means = (self._of_type(incoming, portion, terms) for portion in probe)
            self._means[terms, probe] = sum(means, Fraction(0))
        return self._means[terms, probe]

    def _of_type(self, incoming: IncomingDamage, probe: Portion, terms: Sequence[Term]) -> Fraction:
        """The mean that is taken of the probe's type of damage."""
        lowest, ways = chances.of_terms([term for term in terms if term.type == probe.type])
        taken = self._taken.setdefault(
            probe, cache(lambda amount: self._rules.mitigate(incoming, probe.type, amount).taken)
        )
        total = sum(count * taken(max(0, amount)) for amount, count in enumerate(ways, lowest))
        return Fraction(total, sum(ways))
