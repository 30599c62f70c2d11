"""What a line of the log is written from."""

from collections.abc import Set
from typing import Any

from domain.base import ByType, Data, memoized, registrar
from domain.dice.rolls import Die, Roll
from domain.model.events import Event
from projections import wording
from projections.secrecy import SeenEvents, Sight
from projections.shapes import LogLine

WRITERS: ByType[LogLine | None] = {}
writes = registrar(WRITERS)


class LineContext(Data, frozen=True):
    """`sight` is of the fight just before the event, and `opening` of the fight before its action.

    `seen` holds all of that action's events that the audience may know, and `kinds` their types.
    """

    sight: Sight
    opening: Sight
    seen: SeenEvents
    kinds: Set[type[Event]]

    def about(
        self, who: str, text: str, kind: Any = "note", roll: Roll | None = None, **more: Any
    ) -> LogLine:
        """A line that starts with a name, and carries the dice of its roll."""
        text = wording.begun_by(self.sight.name(who), text)
        if roll is None:
            return LogLine(kind, text, **more)
        more.setdefault("total", roll.total)
        return LogLine(kind, text, dice=_dice_of(roll), way=roll.way, **more)


@memoized
def _dice_of(roll: Roll) -> tuple[Die, ...]:
    return tuple(die for part in roll.parts for die in part.dice)
