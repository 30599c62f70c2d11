"""How a player's d20s compare with a fair die."""

import math
from collections.abc import Sequence
from statistics import NormalDist, fmean
from typing import NamedTuple

_FAIR = NormalDist(10.5, math.sqrt((20**2 - 1) / 12))
_ENOUGH = 5
"""From this many rolls on, the mean of a fair d20 is close to normal."""
_UNUSUAL = 0.05


class Luck(NamedTuple):
    mean: float
    verdict: str


def luck(faces: Sequence[int]) -> Luck:
    mean = fmean(faces)
    if len(faces) < _ENOUGH:
        return Luck(mean, "Too few rolls to judge.")
    means = NormalDist(_FAIR.mean, _FAIR.stdev / math.sqrt(len(faces)))
    # Half a pip, since a sum of dice moves in whole ones.
    chance = 2 * means.cdf(_FAIR.mean - abs(mean - _FAIR.mean) + 0.5 / len(faces))
    if chance >= _UNUSUAL:
        return Luck(mean, "Within what a fair die does.")
    often = f"about 1 time in {round(1 / chance)}" if chance >= 0.005 else "less than 1 time in 200"
    return Luck(mean, f"Ran {'hot' if mean > _FAIR.mean else 'cold'}: a fair die strays this far {often}.")
