"""The geometry of the recap's charts. They are stretched to fit, so all sizes are hundredths."""

import math
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from projections.statistics import Reading, Statistics

_LOOKS = {"unhurt": 1.0, "hurt": 0.75, "bloodied": 0.35, "down": 0.0, "dead": 0.0}
"""Where a word is drawn, for those whose numbers the players never learnt."""
_MOST_TICKS = 10
_HEADROOM = 6


class Curve(NamedTuple):
    """SVG paths. It is `estimated` if any of it comes from words."""

    line: str
    area: str
    falls: list[float]
    estimated: bool


class Tick(NamedTuple):
    x: float
    round: int


def _x(statistics: Statistics, step: int) -> float:
    span = statistics.steps - statistics.began
    return round(100 * max(0, step - statistics.began) / span, 1)


def ticks(statistics: Statistics) -> list[Tick]:
    """Where rounds began, but for those too close to another to be labelled."""
    found: list[Tick] = []
    for step, number in statistics.rounds:
        x = _x(statistics, step)
        if x <= 96 and (not found or x - found[-1].x >= 100 / _MOST_TICKS * 0.8):
            found.append(Tick(x, number))
    return found


def curve(statistics: Statistics, readings: Sequence[Reading]) -> Curve:
    top = max([1, *(max(reading.hit_points or 0, reading.maximum or 0) for reading in readings)])
    placed = [(_x(statistics, reading.step), reading) for reading in readings]
    # A long fight has more readings than the chart has room for: the last at each place stands.
    kept = [list(group)[-1] for _, group in groupby(placed, lambda pair: pair[0])]
    ends = [*(x for x, _ in kept[1:]), 100.0]
    spans = [(x, end, _height(reading, top)) for (x, reading), end in zip(kept, ends, strict=True)]
    runs = [list(run) for known, run in groupby(spans, lambda span: span[2] is not None) if known]
    lines = [
        f"M{run[0][0]:g} {run[0][2]:g}" + "".join(f"V{y:g}H{end:g}" for _, end, y in run) for run in runs
    ]
    return Curve(
        "".join(lines),
        "".join(f"{line}V100H{run[0][0]:g}Z" for line, run in zip(lines, runs, strict=True)),
        list(_falls(kept)),
        any(reading.hit_points is None and reading.health for reading in readings),
    )


def _height(reading: Reading, top: int) -> float | None:
    share = _LOOKS.get(reading.health or "") if reading.hit_points is None else reading.hit_points / top
    return None if share is None else round(100 - (100 - _HEADROOM) * share, 1)


def _falls(placed: Sequence[tuple[float, Reading]]) -> Iterator[float]:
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
