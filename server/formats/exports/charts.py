"""The geometry of the recap's charts. They are stretched to fit, so all sizes are hundredths."""

import math
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from projections.statistics import HealthSample, Statistics

_LOOKS = {"unhurt": 1.0, "hurt": 0.75, "bloodied": 0.35, "down": 0.0, "dead": 0.0}
"""The height of each word for health, for combatants whose hit points the players never learnt."""
_TICK_GAP = 5
_HEADROOM = 6


class Curve(NamedTuple):
    """SVG paths of one combatant's health. It is `estimated` if any point comes from a word like bloodied."""

    line: str
    area: str
    cushion: str
    falls: list[float]
    estimated: bool


class Tick(NamedTuple):
    x: float
    round: int


def _x(statistics: Statistics, step: int) -> float:
    span = statistics.steps - statistics.began
    return round(100 * max(0, step - statistics.began) / span, 1)


def ticks(statistics: Statistics) -> list[Tick]:
    """Where each round began, leaving out rounds whose labels would overlap."""
    found: list[Tick] = []
    for step, number in statistics.rounds:
        x = _x(statistics, step)
        if x <= 96 and (not found or x - found[-1].x >= _TICK_GAP):
            found.append(Tick(x, number))
    return found


def curve(statistics: Statistics, readings: Sequence[HealthSample]) -> Curve:
    top = max([1, *(max((one.hit_points or 0) + one.cushion, one.maximum or 0) for one in readings)])
    placed = [(_x(statistics, reading.step), reading) for reading in readings]
    # A long fight has more readings than the chart has room for: the last at each x is drawn.
    kept = [list(group)[-1] for _, group in groupby(placed, lambda pair: pair[0])]
    line, area = _paths([(x, _height(reading, top)) for x, reading in kept])
    cushioned = any(reading.cushion and reading.hit_points is not None for _, reading in kept)
    _, above = _paths([(x, _height(reading, top, reading.cushion)) for x, reading in kept])
    estimated = any(reading.hit_points is None and reading.health for _, reading in kept)
    return Curve(line, area, above if cushioned else "", list(_falls(kept)), estimated)


def _height(reading: HealthSample, top: int, more: int = 0) -> float | None:
    known = reading.hit_points
    share = _LOOKS.get(reading.health or "") if known is None else (known + more) / top
    return None if share is None else round(100 - (100 - _HEADROOM) * share, 1)


def _paths(points: Sequence[tuple[float, float | None]]) -> tuple[str, str]:
    """Steps through the points, and the area below them. Both break off where nothing is known."""
    spans = [(x, end, y) for (x, y), (end, _) in pairwise([*points, (100.0, None)])]
    line = area = ""
    for known, group in groupby(spans, lambda span: span[2] is not None):
        if known:
            run = list(group)
            steps = f"M{run[0][0]:g} {run[0][2]:g}" + "".join(f"V{y:g}H{end:g}" for _, end, y in run)
            line, area = line + steps, f"{area}{steps}V100H{run[0][0]:g}Z"
    return line, area


def _falls(placed: Sequence[tuple[float, HealthSample]]) -> Iterator[float]:
    return (next(run)[0] for down, run in groupby(placed, lambda pair: pair[1].down) if down)


class Histogram(NamedTuple):
    """For each face, how often it came and its bar's height; and the height that a fair die gives."""

    bars: list[tuple[int, int, float]]
    fair: float


def histogram(faces: Sequence[int]) -> Histogram:
    counts = [faces.count(face) for face in range(1, 21)]
    top = max(3, *counts)
    bars = [(face, count, round(100 * count / top, 1)) for face, count in enumerate(counts, 1)]
    return Histogram(bars, round(100 * len(faces) / 20 / top, 1))


def share(part: int, whole: int) -> int:
    return math.ceil(100 * part / whole) if whole else 0
