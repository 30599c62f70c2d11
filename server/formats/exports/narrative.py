"""The fight in words, as the story and the recap both tell it."""

import re
from collections.abc import Iterator
from datetime import datetime
from itertools import groupby
from typing import NamedTuple

from domain.slicing import yielding
from projections.shapes import LogLine
from projections.statistics import Statistics, TurningPoint
from projections.wording import plural
from server.formats.exports.audience_log import AudienceLog

_HOW_IT_WAS_ROLLED = re.compile(r" \[[^\[\]]*\]$")


class StoryPart(NamedTuple):
    """A `round` or a `turn` heading, or `text`: the outcome of one action. An empty one is a yield point."""

    kind: str
    text: str


def story_parts(log: AudienceLog) -> Iterator[StoryPart]:
    for moment in log.standing():
        yield StoryPart("", "")
        told = (line for line in yielding(log.lines(moment)) if line.kind != "flag")
        for are_headings, lines in groupby(told, lambda line: line.kind in ("round", "turn")):
            if are_headings:
                yield from (StoryPart(line.kind, line.text) for line in lines)
            else:
                yield StoryPart("text", " ".join(map(_sentence, lines)) + log.correction_note(moment))


def _sentence(line: LogLine) -> str:
    text = _HOW_IT_WAS_ROLLED.sub("", line.text) if line.way else line.text
    return text if text.endswith((".", "!", "?")) else f"{text}."


def byline(log: AudienceLog, statistics: Statistics) -> list[str]:
    day = datetime.fromisoformat(statistics.began_at or log.timeline.history.actions[0].time)
    fight = log.last_sight.fight
    length = {
        "preparing": "not begun",
        "running": f"in round {fight.round}",
        "ended": plural(fight.round, "round"),
    }
    return [log.rules.title, f"{day.day} {day:%B %Y}", length[fight.phase]]


def whose(log: AudienceLog) -> str:
    return "The DM's copy, secrets included." if log.audience.is_dm else "As the players saw it."


def when(point: TurningPoint) -> str:
    return f"Round {point.round}" if point.round else "Before the fight"
