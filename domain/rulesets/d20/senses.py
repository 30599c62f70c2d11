"""Who can see whom in an attack: blindness and invisibility, against blindsight and truesight."""

import re
from collections.abc import Callable
from typing import Literal

from domain.base import memoized
from domain.dice.expressions import Reason
from domain.engine.collector import Declarations, Source
from domain.engine.modifiers import Addition
from domain.engine.situation import Situation
from domain.model.state import Combatant

BLIND, UNSEEN = "blind", "unseen"
"""Traits of conditions: the bearer cannot see, or cannot be seen."""

OUTLINED, SEES_UNSEEN = "outlined", "seeing invisible"
"""Conditions, and their traits, that undo being unseen: on that creature, and on an observer."""

_SENSE = re.compile(r"\b(blindsight|truesight)\b[\s:(]*([0-9]{1,6})?", re.IGNORECASE)


@memoized
def _ranges(senses: str) -> dict[str, int | None]:
    return {name.lower(): int(feet) if feet else None for name, feet in _SENSE.findall(senses)}


def special_sense(rules: Declarations, situation: Situation, observer: Combatant) -> str:
    """The observer's blindsight or truesight, if it reaches the other party. Truesight fails while blind.

    There is no map, so with no distance given a melee attack is at 5 ft, and a shot is within range.
    """
    distance = situation.circumstances.distance
    for sense, feet in _ranges(observer.creature.senses).items():
        reaches = feet is None or feet >= (5 if distance is None else distance)
        if reaches and (sense == "blindsight" or not rules.has_trait(observer, BLIND)):
            return sense
    return ""


def _unveiling(rules: Declarations, observer: Combatant, other: Combatant) -> str:
    """The condition that shows an unseen creature to the observer, if any."""
    if rules.has_trait(other, OUTLINED):
        return OUTLINED
    return SEES_UNSEEN if rules.has_trait(observer, SEES_UNSEEN) else ""


def sees(rules: Declarations, situation: Situation, observer: Combatant, other: Combatant) -> bool:
    is_unseen = rules.has_trait(other, UNSEEN) and not _unveiling(rules, observer, other)
    hindered = is_unseen or rules.has_trait(observer, BLIND)
    return not hindered or bool(special_sense(rules, situation, observer))


def unless_sensed(
    gives: str, by: Literal["attacker", "target"], *, unseen: bool = False
) -> Callable[[Source, Situation], list[Addition]]:
    """An edge that holds because one party cannot see the other. A special sense turns it into a note.

    It comes from the other's being `unseen`, or else from blindness.
    An enemy's senses are a secret of its stat block.
    """

    def edge(source: Source, situation: Situation) -> list[Addition]:
        parties = situation.attacker, situation.target
        observer, other = parties if by == "attacker" else reversed(parties)
        if unseen and _unveiling(source.rules, observer, other):
            return []
        if sense := special_sense(source.rules, situation, observer):
            return [Reason(f"{source.label}, but {sense} makes up for it", secret=not observer.is_played)]
        return [gives]

    return edge
