"""Who can see whom in an attack: blindness and invisibility, against blindsight and truesight."""

import re
from collections.abc import Iterator

from domain.base import memoized
from domain.dice.expressions import Reason
from domain.engine.situation import Situation
from domain.model.state import Combatant

_SENSE = re.compile(r"\b(blindsight|truesight)\b[\s:(]*([0-9]{1,6})?", re.IGNORECASE)


@memoized
def _ranges(senses: str) -> dict[str, int | None]:
    return {name.lower(): int(feet) if feet else None for name, feet in _SENSE.findall(senses)}


def special_sense(situation: Situation, observer: Combatant) -> str:
    """The sense by which one of the two finds the other, seen or not. Truesight needs eyes that work.

    There is no map, so with no distance given a melee attack is at 5 ft, and a shot is within range.
    """
    distance = situation.circumstances.distance
    for sense, feet in _ranges(observer.creature.senses).items():
        reaches = feet is None or feet >= (5 if distance is None else distance)
        if reaches and (sense == "blindsight" or not observer.has("blinded")):
            return sense
    return ""


def sees(situation: Situation, observer: Combatant, other: Combatant) -> bool:
    hindered = observer.has("blinded") or other.has("invisible")
    return not hindered or bool(special_sense(situation, observer))


def unless_sensed(situation: Situation, observer: Combatant, reasons: Iterator[Reason]) -> Iterator[Reason]:
    """Reasons that hold because the observer cannot see the other. A sense turns each into a note.

    An enemy's senses are a secret of its stat block.
    """
    for reason in reasons:
        if sense := special_sense(situation, observer):
            secret = reason.secret or not observer.is_character
            yield Reason(f"{reason.label}, but {sense} makes up for it", secret=secret)
        else:
            yield reason
