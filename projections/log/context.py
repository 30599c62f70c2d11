"""What a line of the log is written from."""

from collections.abc import Set
from typing import Any

from domain.base import ByType, Data, registrar
from domain.dice.rolls import Die, Roll
from domain.model.events import Event
from projections import wording
from projections.secrecy import Seen, Sight
from projections.shapes import LogLine

WRITERS: ByType[LogLine | None] = {}
writes = registrar(WRITERS)


class LineContext(Data, frozen=True):
    """The fight just before an event, the fight before its action, and that action's events and types."""

    sight: Sight
    opening: Sight
    seen: Seen
    kinds: Set[type[Event]] = frozenset()

    def has(self, kind: type[Event]) -> bool:
        return kind in self.kinds

    def about(
        self, who: str, text: str, kind: Any = "note", roll: Roll | None = None, **more: Any
    ) -> LogLine:
        """A line that starts with a name, and carries the dice of its roll."""
        text = wording.begun_by(self.sight.name(who), text)
        if roll is None:
            return LogLine(kind, text, **more)
        more.setdefault("total", roll.total)
        return LogLine(kind, text, dice=dice_of(roll), way=roll.way, **more)


def dice_of(roll: Roll) -> tuple[Die, ...]:
    return tuple(die for part in roll.parts for die in part.dice)
