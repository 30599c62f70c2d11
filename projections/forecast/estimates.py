"""Estimates from a sample, each with its margin of error at 95% confidence."""

from collections import Counter
from math import ceil, sqrt
from typing import NamedTuple

_Z = 1.96
_DIGITS = 6


class Estimate(NamedTuple):
    value: float
    margin: float


def per_fight(total: int, fights: int) -> float:
    return round(total / fights, _DIGITS)


def chance(count: int, fights: int) -> Estimate:
    """The margin reaches the further end of Wilson's interval, so it is not 0 for what never happened."""
    share, weight = count / fights, _Z**2 / fights
    centre = (share + weight / 2) / (1 + weight)
    half = _Z * sqrt(share * (1 - share) / fights + weight / (4 * fights)) / (1 + weight)
    return Estimate(per_fight(count, fights), round(abs(centre - share) + half, _DIGITS))


def mean(counts: Counter[int]) -> Estimate:
    """One fight shows no spread, so its margin is as large as its value."""
    fights, total = counts.total(), sum(value * count for value, count in counts.items())
    squares = sum(value * value * count for value, count in counts.items())
    if fights == 1:
        return Estimate(float(total), float(total))
    variance = (fights * squares - total * total) / (fights * (fights - 1))
    return Estimate(per_fight(total, fights), round(_Z * sqrt(variance / fights), _DIGITS))


def percentile(counts: Counter[int], percent: int) -> int:
    left = ceil(counts.total() * percent / 100)
    return next(value for value in sorted(counts) if (left := left - counts[value]) <= 0)
