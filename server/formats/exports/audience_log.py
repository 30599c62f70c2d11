"""What an export is written from: one audience's log, up to a position that stays fixed."""

from collections.abc import Generator, Iterator
from typing import NamedTuple

from domain.model.history import Action, Moment
from projections.audience import Audience
from projections.secrecy import Sight, sight_of
from projections.shapes import LogLine
from projections.statistics import Statistics
from projections.updates.timeline import Timeline, marked


class LoggedAction(NamedTuple):
    """The action at one of the audience's positions. An undo or a redo has no `moment` of its own."""

    position: int
    action: Action
    moment: Moment | None
    undone: bool
    retracted: bool


class AudienceLog:
    """The log ends where it ended when this was made, so play can go on during an export."""

    def __init__(self, timeline: Timeline, audience: Audience) -> None:
        self.timeline = timeline
        self.audience = audience
        self.rules = timeline.rules
        self.numbers = timeline.numbers(audience)[:]
        self.head = timeline.history.moment(self.numbers[-1])
        self._corrected = marked(self.head.back(), audience)
        self.last_sight = self.sight(self.head)
        self.name = timeline.titled(self.last_sight.fight.name) or "A fight"

    def sight(self, moment: Moment) -> Sight:
        return sight_of(self.timeline.history.state(moment), self.rules, self.audience)

    def actions(self) -> Iterator[LoggedAction]:
        timeline, history = self.timeline, self.timeline.history
        standing = {moment.action.number for moment in self.head.back()}
        for position, number in enumerate(self.numbers):
            action, moment = history.actions[number], history.moment(number)
            own = moment.action is action
            struck = number not in standing
            retracted = struck and timeline.is_retracted(number, self.audience, self.numbers[-1])
            yield LoggedAction(position, action, moment if own else None, own and struck, retracted)

    def standing(self) -> Iterator[Moment]:
        return (logged.moment for logged in self.actions() if logged.moment and not logged.undone)

    def counted(self) -> Generator[str, None, Statistics]:
        """It yields an empty piece of the export after each action, at which the server may pause."""
        statistics = Statistics(self.timeline, self.audience)
        for moment in self.standing():
            statistics.add(moment)
            yield ""
        return statistics

    def correction_note(self, moment: Moment) -> str:
        """What follows the text of an action that was corrected."""
        return " (Corrected later.)" if moment.action.number in self._corrected else ""

    def lines(self, moment: Moment) -> tuple[LogLine, ...]:
        return self.timeline.lines(moment.action.number, self.audience)
