"""One audience's whole view, and the changes that keep a screen's copy of it in step."""

import re
from bisect import bisect_left
from itertools import islice
from typing import Any

from domain.deeds import deed_at
from domain.events import ActionsRedone, ActionsUndone, TurnEnded, TurnStarted
from domain.history import Moment, Standing, is_open_declaration
from domain.state import DM
from projections import initiative
from projections.audience import Audience
from projections.board import Painter, differences, rules_view
from projections.secrecy import sight_of
from projections.timeline import Timeline, between, sees
from projections.views import Aimed, Changes, Entry, LineView, Mark, UndoView, View

LOG_PAGE = 100
_LISTED = 8


class Viewer:
    def __init__(self, timeline: Timeline, audience: Audience) -> None:
        self._timeline = timeline
        self._audience = audience
        self._painter = Painter(timeline.rules, audience)

    def view(self, at: int | None = None) -> View:
        timeline = self._timeline
        position, standing = timeline.replayed(self._audience, at)
        board = self._painter.board(timeline.history.state(standing.head))
        return View(
            position=position,
            rules=rules_view(timeline.rules),
            history=self._undo_view(standing),
            log=self.log_page(position),
            **board._asdict(),
        )

    def log_page(self, position: int, before: int | None = None) -> tuple[Entry, ...]:
        return tuple(islice(self._timeline.entries(self._audience, position, before), LOG_PAGE))[::-1]

    def changes(self, position: int) -> Changes:
        """From the position before this one, to this one."""
        timeline = self._timeline
        old, new = (timeline.at(self._audience, at)[1] for at in (position - 1, position))
        boards = (self._painter.board(timeline.history.state(standing.head)) for standing in (old, new))
        changed = differences(*boards) | self._log_changes(position)
        if (history := self._undo_view(new)) != self._undo_view(old):
            changed["history"] = history
        return Changes(**changed)

    def _log_changes(self, position: int) -> dict[str, Any]:
        timeline, audience = self._timeline, self._audience
        numbers = timeline.numbers(audience)
        number = numbers[position]
        first = timeline.history.actions[number].events[0]
        if not isinstance(first, ActionsUndone | ActionsRedone):
            lines = timeline.lines(number, audience)
            return {"log": (Entry(position, lines),)} if lines else {}
        undoing = isinstance(first, ActionsUndone)
        changed: dict[str, list[Any]] = {}
        for moment in between(timeline.history.moment(number - 1), timeline.history.moment(number)):
            moved = moment.action.number
            if sees(audience, moment.action) and (lines := timeline.lines(moved, audience)):
                at = bisect_left(numbers, moved)
                if not timeline.is_retracted(moved, audience, number):
                    changed.setdefault("struck" if undoing else "restored", []).append(at)
                elif undoing:
                    changed.setdefault("retracted", []).append(at)
                else:
                    changed.setdefault("log", []).append(Entry(at, lines))
        return {name: tuple(items) for name, items in changed.items()}

    def _undo_view(self, standing: Standing) -> UndoView:
        head = standing.head
        if not self._audience.is_dm:
            # The button must not vanish because of something that this player cannot see.
            last = next(moment for moment in head.back() if sees(self._audience, moment.action))
            return UndoView(self._labels([last]) if is_open_declaration(last, self._audience.seat) else ())
        root = self._timeline.history.moment(head.root)
        undo = head.since(root.parent) if root.parent else []
        return UndoView(
            self._labels(undo), self._labels(standing.redo.head.since(head) if standing.redo else [])
        )

    def line_view(self, position: int) -> LineView:
        """For the DM, whose positions are the numbers of the actions."""
        history = self._timeline.history
        root, deed = history.standing_action(position), deed_at(history, position)
        targets = (Aimed(who, history.fight.combatants[who].name, deed.amount(who)) for who in deed.targets)
        assert root.parent is not None
        return LineView(
            deed.ways(), tuple(targets), self._labels(history.standing.head.since(root.parent), LOG_PAGE)
        )

    def marks(self) -> tuple[Mark, ...]:
        """Where each turn began, as this audience was told."""
        marks: list[Mark] = []
        history = self._timeline.history
        for position, number in enumerate(self._timeline.numbers(self._audience)):
            begins = any(type(event) is TurnStarted for event in history.actions[number].events)
            if begins and self._timeline.replayed(self._audience, position)[0] == position:
                fight = history.state(history.moment(number))
                turn = initiative.turn(sight_of(fight, self._timeline.rules, self._audience).fight)
                if not marks or turn.name != DM or (marks[-1].round, marks[-1].turn) != (turn.round, DM):
                    marks.append(Mark(position, turn.round, turn.name or DM))
        return tuple(marks)

    def _labels(self, moments: list[Moment], most: int = _LISTED) -> tuple[str, ...]:
        """An answer goes with the action that asked, so it is listed only if that action is not."""
        steps = [m for m in moments if m.root == m.action.number or m.root < moments[0].action.number]
        labels = [self._label(moment) for moment in steps[:most]]
        return (*labels, f"and {len(steps) - most} more") if len(steps) > most else tuple(labels)

    def _label(self, moment: Moment) -> str:
        lines = self._timeline.lines(moment.action.number, self._audience)
        passes_the_turn = isinstance(moment.action.events[0], TurnEnded)
        telling = [
            line
            for line in lines
            if line.kind in (("turn",) if passes_the_turn else ("correction", "attack", "use"))
        ]
        line = next(iter(telling or lines), None)
        return re.split(r" \(| \[|; |\. ", line.text)[0].rstrip(".") if line else "An answer"
