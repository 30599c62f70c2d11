"""What a line of the log is written from."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from domain.base import ByType
from domain.events import Event
from domain.rolls import Roll
from projections import wording
from projections.secrecy import Sight
from projections.views import Line

WRITERS: ByType[Line | None] = ByType()
writes = WRITERS.on


@dataclass(frozen=True, slots=True)
class Scene:
    """The fight just before an event, the fight before its action, and that action's events."""

    sight: Sight
    opening: Sight
    events: Sequence[Event]

    def has(self, kind: type[Event], **fields: object) -> bool:
        return any(
            isinstance(event, kind) and all(getattr(event, name) == value for name, value in fields.items())
            for event in self.events
        )

    def about(self, who: str, text: str, kind: Any = "note", roll: Roll | None = None, **more: Any) -> Line:
        """A line that starts with a name, and carries the dice of its roll."""
        if roll is not None:
            more = {
                "dice": tuple(d for part in roll.parts for d in part.dice),
                "way": roll.way,
                "total": roll.total,
            } | more
        gap = "" if text.startswith((":", "'")) else " "
        return Line(kind, wording.sentence(f"{self.sight.name(who)}{gap}{text}"), **more)
