"""One audience's whole view, and the changes that keep a screen's copy of it in step."""

import re
from bisect import bisect_left
from itertools import islice
from typing import Any

from domain.deeds import deed_at
from domain.events import ActionsUndone, CombatantAdded, TurnEnded, TurnStarted
from domain.history import Moment, Standing, is_open_declaration
from domain.state import DM
from projections import initiative
from projections.audience import Audience
from projections.forms import rules_view
from projections.secrecy import sight_of
from projections.timeline import Timeline, between, sees
from projections.views import Aimed, Changes, Entry, LineView, Mark, TurnSoFar, UndoView, View

LOG_PAGE = 100
_LISTED = 8


_NO_UNDO = UndoView()
_END_OF_LABEL = re.compile(r" \(| \[|; |\. ")


class Viewer:
    def __init__(self, timeline: Timeline, audience: Audience, table: "Viewer | None" = None) -> None:
        """A seat that is given the `table`'s viewer shares its changes, wherever they are the same."""
        self._timeline = timeline
        self._audience = audience
        self._table = table
        self._numbers = timeline.numbers(audience)
        self._marks = {audience.seat, *audience.characters}
        self._latest = 0, Changes()
        self._apart: tuple[str, ...] | None = None
        self._undo: tuple[Standing, UndoView] | None = None

    def view(self, at: int | None = None) -> View:
        timeline = self._timeline
        position, standing = timeline.replayed(self._audience, at)
        board = timeline.painter.board(timeline.history.state(standing.head), self._audience)
        return View(
            position=position,
            rules=rules_view(timeline.rules),
            history=self._undo_view(standing),
            log=self.log_page(position),
            **board._asdict(),
        )

    def log_page(self, position: int, before: int | None = None) -> tuple[Entry, ...]:
        return tuple(islice(self._timeline.entries(self._audience, position, before), LOG_PAGE))[::-1]

    def latest(self) -> tuple[int, Changes]:
        """The position, and the changes that lead to it from the one before."""
        numbers, table = self._numbers, self._table
        # A seat sees all that the table does. So if they have seen as much, they have seen the same.
        if table is not None and len(numbers) == len(table._numbers):
            shared = table._latest if table._latest[0] == len(numbers) - 1 else table.latest()
            if table._apart is not None and self._marks.isdisjoint(table._apart):
                return shared
        if self._latest[0] != (position := len(numbers) - 1):
            self._latest = position, self._changes(position, numbers[-2], numbers[-1])
        return self._latest

    def _changes(self, position: int, earlier: int, later: int) -> Changes:
        timeline, audience = self._timeline, self._audience
        history = timeline.history
        old, new = history.standings[earlier], history.standings[later]
        step = timeline.step(history.state(old.head), history.state(new.head))
        changed = step.changes(audience)
        previous, action = old.head.action, new.head.action
        if audience.seat:
            was, now = self._undo_view(old), self._undo_view(new)
            if was != now:
                changed["history"] = now
        elif step.apart is not None and previous.number == earlier and action.number == later:
            # Only the sender of an action can have a button to take it back.
            self._apart = (previous.seat, action.seat, *action.stamps, *step.apart)
        else:
            self._apart = None
        if action.number != later:
            changed |= self._moved_entries(later)
        elif lines := timeline.told(later, audience).lines:
            changed["log"] = (Entry(position, lines),)
        return Changes(**changed)

    def _moved_entries(self, number: int) -> dict[str, Any]:
        """What an undo or a redo does to the log."""
        timeline, audience, numbers = self._timeline, self._audience, self._numbers
        first = timeline.history.actions[number].events[0]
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
        if self._undo is None or self._undo[0] is not standing:
            view = (
                self._dms_undo(standing) if self._audience.seat == DM else self._players_undo(standing.head)
            )
            self._undo = standing, view
        return self._undo[1]

    def _players_undo(self, last: Moment) -> UndoView:
        # The button must not vanish because of something that this player cannot see.
        while last.parent is not None and not sees(self._audience, last.action):
            last = last.parent
        return UndoView(self._labels([last])) if is_open_declaration(last, self._audience.seat) else _NO_UNDO

    def _dms_undo(self, standing: Standing) -> UndoView:
        head = standing.head
        if head.root == head.action.number and head.parent and not standing.redo:
            return UndoView((self._label(head),))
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

    def turn_so_far(self) -> TurnSoFar:
        """For the DM."""
        going = self._timeline.history.turn_so_far()
        return TurnSoFar(going[0].action.number if going else None, self._labels(going, LOG_PAGE))

    def marks(self) -> tuple[Mark, ...]:
        """Where each turn began, as this audience was told."""
        marks: list[Mark] = []
        history = self._timeline.history
        for position, number in enumerate(self._timeline.numbers(self._audience)):
            begins = any(type(event) is TurnStarted for event in history.actions[number].events)
            if begins and self._timeline.replayed(self._audience, position)[0] == position:
                fight = history.state(history.moment(number))
                turn = initiative.turn(sight_of(fight, self._timeline.rules, self._audience))
                if not marks or turn.name != DM or (marks[-1].round, marks[-1].turn) != (turn.round, DM):
                    marks.append(Mark(position, turn.round, turn.name or DM))
        return tuple(marks)

    def _labels(self, moments: list[Moment], most: int = _LISTED) -> tuple[str, ...]:
        """An answer goes with the action that asked, so it is listed only if that action is not."""
        steps = [m for m in moments if m.root == m.action.number or m.root < moments[0].action.number]
        labels = [self._label(moment) for moment in steps[:most]]
        return (*labels, f"and {len(steps) - most} more") if len(steps) > most else tuple(labels)

    def _label(self, moment: Moment) -> str:
        lines = self._timeline.told(moment.action.number, self._audience).lines
        if not lines:
            return "An answer"
        first = moment.action.events[0]
        if type(first) is CombatantAdded and self._audience.is_dm:
            added = [event.name for event in moment.action.events if type(event) is CombatantAdded]
            if len(added) > 1:
                return f"{added[0]} and {len(added) - 1} more join the fight"
        telling = ("turn",) if type(first) is TurnEnded else ("correction", "attack", "use")
        for line in lines:
            if line.kind in telling:
                break
        else:
            line = lines[0]
        return _END_OF_LABEL.split(line.text, 1)[0].rstrip(".")
