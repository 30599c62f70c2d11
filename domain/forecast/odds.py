"""The odds of an attack or a save, from the same rule functions that will judge it."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from fractions import Fraction
from functools import cache, lru_cache
from itertools import accumulate
from typing import NamedTuple

from msgspec.structs import replace

from domain import limits
from domain.dice import chances
from domain.dice.expressions import Plan, Term
from domain.dice.rolls import Roll
from domain.engine import bonuses
from domain.engine.bonuses import Borne
from domain.engine.modifiers import Passes
from domain.engine.ruleset import Ruleset
from domain.engine.situation import IncomingDamage, Situation, situation_of
from domain.model.events import Portion
from domain.model.state import HITS, Armor, Combatant, Fight, Outcome, SaveCall, Saves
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
    means, rolled = _Means(rules), _without(situation.fight, bonuses.spent_by_attack_roll(rules, situation))

    def result_of(roll: Roll) -> _Result:
        yield_point()
        outcome = rules.judge(situation, roll, roll.total >= armor.value).outcome
        if not situation.activity.damage:
            return outcome, Fraction(0)
        made = replace(roll, reasons=(*plan.reasons, *roll.reasons))
        landed = situation_of(rolled, replace(situation.attack, roll=made, outcome=outcome), armor)
        dealt = rules.damage_roll(landed) if outcome in HITS else rules.damage_on_miss(landed)
        incoming = IncomingDamage(landed.target, qualities=rules.qualities(landed.weapon), situation=landed)
        return outcome, means.of(incoming, dealt.terms) if dealt else Fraction(0)

    for totals in _totals(rules, plan):
        for (outcome, mean), chance in totals.results(result_of):
            damage += chance * mean
            if outcome in HITS:
                hit += chance
            if outcome == "critical-hit":
                critical += chance
    return Odds(hit, critical, damage if situation.activity.damage and means.are_exact else None)


def of_rays(rules: Ruleset, situation: Situation, armor: Armor, count: int) -> Fraction | None:
    """The mean damage of so many attacks on one target. The first uses up what is good for one roll."""
    spent = (*bonuses.spent_by_attack_roll(rules, situation), *bonuses.on_verdict(rules, situation))
    later = situation_of(_without(situation.fight, spent), situation.attack, armor)
    waiting = (
        *bonuses.on_damage_roll(rules, later),
        *bonuses.holding(bonuses.of_target(rules, later), "damage-taken"),
    )
    if any(borne.effect and borne.effect.once for borne in waiting):
        return None
    first, rest = (of_attack(rules, one, rules.attack_roll(one), armor).damage for one in (situation, later))
    return None if first is None or rest is None else first + (count - 1) * rest


def to_fail(plan: Plan | str, dc: int) -> Fraction:
    """A save that needs no roll has a reason in place of a plan."""
    if isinstance(plan, str):
        return Fraction(not isinstance(plan, Passes))
    return sum(
        (chance for total, chance in chances.of_terms(plan.terms).chances() if total < dc), Fraction(0)
    )


def of_save(
    rules: Ruleset, fight: Fight, target: Combatant, call: SaveCall, fails: Fraction
) -> Fraction | None:
    """The mean damage that a target takes from a call for saves, which it `fails` with this chance."""
    if call.damage is None:
        return None
    fight, means, damage = replace(fight, saves={call.id: Saves(call)}), _Means(rules), Fraction(0)
    for passed, chance in ((False, fails), (True, 1 - fails)):
        if call.deals_damage(passed=passed):
            halved = passed and not call.full
            incoming = IncomingDamage(target, call.source, call.id, call.qualities, halved, fight=fight)
            damage += chance * means.of(incoming, call.damage.terms)
    return damage if means.are_exact else None


def _without(fight: Fight, spent: Iterable[Borne]) -> Fight:
    """The fight once these bonuses have been used."""
    for borne in spent:
        if borne.effect and borne.effect.once and (bearer := fight.combatants.get(borne.bearer.id)):
            left = replace(bearer, effects=tuple(one for one in bearer.effects if one != borne.effect))
            fight = replace(fight, combatants={**fight.combatants, bearer.id: left})
    return fight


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
        self.are_exact = True
        self._means: dict[object, Fraction] = {}
        self._taken: dict[Portion, Callable[[int], int]] = {}

    def of(self, incoming: IncomingDamage, terms: tuple[Term, ...]) -> Fraction:
        rules, kinds = self._rules, dict.fromkeys(term.type for term in terms)
        probe = tuple(rules.mitigate(incoming, kind, limits.NUMBER) for kind in kinds)
        for kind in kinds:
            for borne in bonuses.doing(bonuses.on_damage_taken(rules, incoming, kind, "damage-taken"), ""):
                # An amount that is rolled, or that several types share, cannot be reckoned type by type.
                self.are_exact &= len(kinds) == 1 and not borne.is_rolled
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
        if probe == Portion(probe.type, limits.NUMBER, limits.NUMBER) and taken(1) == 1:
            # No rule touched the highest amount or the lowest, so none is asked about those between.
            taken = int
        total = sum(count * taken(max(0, amount)) for amount, count in enumerate(ways, lowest))
        return Fraction(total, sum(ways))
