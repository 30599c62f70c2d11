"""What an export is written from: one audience's log, up to a position that stays fixed."""

from collections.abc import Iterator
from typing import NamedTuple

from domain.model.history import Action, Moment
from projections.audience import Audience
from projections.secrecy import Sight, sight_of
from projections.shapes import Line
from projections.updates.timeline import Timeline, marked


class Step(NamedTuple):
    """One of the audience's positions. An undo or a redo has no `moment` of its own."""

    position: int
    action: Action
    moment: Moment | None
    undone: bool
    retracted: bool


class Record:
    """Play may go on while it is read: nothing that happens later shows in it."""

    def __init__(self, timeline: Timeline, audience: Audience) -> None:
        self.timeline = timeline
        self.audience = audience
        self.rules = timeline.rules
        self.numbers = timeline.numbers(audience)[:]
        self.head = timeline.history.moment(self.numbers[-1])
        self._corrected = marked(self.head.back(), audience)
        self.last_sight = self.sight(self.head)
        self.name = self.last_sight.fight.name or "A fight"

    def sight(self, moment: Moment) -> Sight:
        return sight_of(self.timeline.history.state(moment), self.rules, self.audience)

    def steps(self) -> Iterator[Step]:
        timeline, history = self.timeline, self.timeline.history
        standing = {moment.action.number for moment in self.head.back()}
        for position, number in enumerate(self.numbers):
            action, moment = history.actions[number], history.moment(number)
            own = moment.action is action
            undone = own and number not in standing
            retracted = number not in standing and timeline.is_retracted(
                number, self.audience, self.numbers[-1]
            )
            yield Step(position, action, moment if own else None, undone, retracted)

    def standing(self) -> Iterator[Moment]:
        return (step.moment for step in self.steps() if step.moment and not step.undone)

    def mark(self, moment: Moment) -> str:
        """What follows the text of an action that was corrected."""
        return " (Corrected later.)" if moment.action.number in self._corrected else ""

    def lines(self, moment: Moment) -> tuple[Line, ...]:
        return self.timeline.lines(moment.action.number, self.audience)
