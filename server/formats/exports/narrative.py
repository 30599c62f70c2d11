"""The fight in words, as the story and the recap both tell it."""

import re
from collections.abc import Iterator
from datetime import datetime
from itertools import groupby
from typing import NamedTuple

from domain.slicing import yielding
from projections.shapes import Line
from projections.statistics import Statistics, TurningPoint
from projections.wording import plural
from server.formats.exports.record import Record

_HOW_IT_WAS_ROLLED = re.compile(r" \[[^\[\]]*\]$")


class Passage(NamedTuple):
    """A `round` or a `turn` heading, or `text`: what one action came to. Empty, it only lets play go on."""

    kind: str
    text: str


def passages(record: Record) -> Iterator[Passage]:
    for moment in record.standing():
        yield Passage("", "")
        told = (line for line in yielding(record.lines(moment)) if line.kind != "flag")
        for kind, lines in groupby(
            told, lambda line: line.kind if line.kind in ("round", "turn") else "text"
        ):
            if kind == "text":
                yield Passage(kind, " ".join(map(_sentence, lines)) + record.mark(moment))
            else:
                yield from (Passage(kind, line.text) for line in lines)


def _sentence(line: Line) -> str:
    text = _HOW_IT_WAS_ROLLED.sub("", line.text) if line.way else line.text
    return text if text.endswith((".", "!", "?")) else f"{text}."


def byline(record: Record, statistics: Statistics) -> list[str]:
    day = datetime.fromisoformat(statistics.began_at or record.timeline.history.actions[0].time)
    fight = record.last_sight.fight
    length = {
        "preparing": "not begun",
        "running": f"in round {fight.round}",
        "ended": plural(fight.round, "round"),
    }
    return [record.rules.title, f"{day.day} {day:%B %Y}", length[fight.phase]]


def whose(record: Record) -> str:
    return "The DM's copy, secrets included." if record.audience.is_dm else "As the players saw it."


def when(point: TurningPoint) -> str:
    return f"Round {point.round}" if point.round else "Before the fight"
