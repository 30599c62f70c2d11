"""One audience's whole view, and the changes that keep a screen's copy of it in step."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable
from itertools import islice
from typing import Any

from domain.corrections.action_outcome import outcome_at
from domain.corrections.made_rolls import rolls_of
from domain.model.events import CombatantAdded, TurnEnded, TurnStarted
from domain.model.history import Moment, Standing, route
from domain.model.state import DM
from domain.slicing import yielding
from projections.audience import Audience
from projections.secrecy import sight_of
from projections.shapes import Aimed, Changes, LineView, LogEntry, Mark, RollView, TurnSoFar, UndoView, View
from projections.updates import players_undo
from projections.updates.board_changes import board_changes
from projections.updates.timeline import Timeline, marked, marked_by, sees
from projections.views import initiative
from projections.views.board import Board
from projections.views.forms import rules_view

LOG_PAGE = 100
LOG_PAGE_BYTES = 2 * 2**20
_ITEM_BYTES = 24
_MOST_LABELS = 8
_END_OF_LABEL = re.compile(r" \(| \[|; |\. ")


class Viewer:
    def __init__(self, timeline: Timeline, audience: Audience) -> None:
        self._timeline = timeline
        self._audience = audience
        self._numbers = timeline.numbers(audience)

    def view(self, at: int | None = None) -> View:
        timeline = self._timeline
        position, standing = timeline.replayed(self._audience, at)
        board = self._board(standing.head)
        return View(
            position=position,
            rules=rules_view(timeline.rules),
            history=self._dms_undo(standing) if self._audience.is_dm else self._players_undo(standing.head),
            log=self.log_page(position),
            name=timeline.titled(board.name),
            settings=board.settings,
            turn=board.turn,
            scene=board.scene,
            combatants=tuple(map(board.combatant, board.order)),
            standard=board.standard,
            prompts=board.prompts,
        )

    def _board(self, moment: Moment) -> Board:
        return self._timeline.renderer.board(self._timeline.history.state(moment), self._audience)

    def log_page(self, position: int, before: int | None = None) -> tuple[LogEntry, ...]:
        """A page ends early if its entries are huge, because it is encoded and sent in one piece."""
        page, size = [], 0
        for entry in islice(self._timeline.entries(self._audience, position, before), LOG_PAGE):
            page.append(entry)
            size += sum(
                [len(line.text) + _ITEM_BYTES * (len(line.dice) + len(line.targets)) for line in entry.lines]
            )
            if size > LOG_PAGE_BYTES:
                break
        return tuple(reversed(page))

    def latest(self) -> tuple[int, Changes]:
        """The position, and the changes that lead to it from the one before."""
        timeline, audience, numbers = self._timeline, self._audience, self._numbers
        position, earlier, later = len(numbers) - 1, numbers[-2], numbers[-1]
        previous, standing = timeline.history.moment(earlier), timeline.history.standings[later]
        changed = board_changes(self._board(previous), self._board(standing.head))
        if "name" in changed:
            changed["name"] = timeline.titled(changed["name"])
        if audience.seat == DM:
            changed["history"] = self._dms_undo(standing)
        elif audience.seat:
            undo = self._players_undo(standing.head)
            if undo != self._players_undo(previous):
                changed["history"] = undo
        if standing.head.action.number != later:
            changed |= self._moved_entries(later)
        elif lines := timeline.told(later, audience):
            changed["log"] = (LogEntry(position, lines),)
            if corrected := marked_by(standing.head.action, audience):
                changed["corrected"] = self._positions(corrected)
        return position, Changes(**changed)

    def _moved_entries(self, number: int) -> dict[str, Any]:
        """What an undo or a redo does to the log."""
        timeline, audience, numbers = self._timeline, self._audience, self._numbers
        move = timeline.history.actions[number]
        # A redo strikes the party's updates since the undo.
        _, restored = route(timeline.history.moment(number - 1), timeline.history.moment(number))
        standing = {moment.action.number for moment in yielding(restored)}
        changed: defaultdict[str, list[Any]] = defaultdict(list)
        touched = timeline.touched_by(move)
        if any(marked_by(action, audience) for action in yielding(touched)):
            was, now = (marked(timeline.history.moment(n).back(), audience) for n in (number - 1, number))
            changed["corrected"] += self._positions(now - was)
            changed["uncorrected"] += self._positions(was - now)
        for action in yielding(touched):
            moved, undoing = action.number, action.number not in standing
            if sees(audience, action) and (lines := timeline.told(moved, audience)):
                at = bisect_left(numbers, moved)
                if not timeline.is_retracted(moved, audience, number):
                    changed["struck" if undoing else "restored"].append(at)
                elif undoing:
                    changed["retracted"].append(at)
                else:
                    changed["log"].append(LogEntry(at, lines))
        return {name: tuple(items) for name, items in changed.items()}

    def _positions(self, actions: Iterable[int]) -> tuple[int, ...]:
        """The positions of those of the actions that have an entry in this audience's log."""
        timeline, audience = self._timeline, self._audience
        seen = (n for n in sorted(actions) if sees(audience, timeline.history.actions[n]))
        return tuple(bisect_left(self._numbers, n) for n in seen if timeline.lines(n, audience))

    def _players_undo(self, last: Moment) -> UndoView:
        if moment := players_undo.undoable(self._timeline, self._audience, last):
            return UndoView((players_undo.label(moment, self._audience) or self._label(moment),))
        return UndoView()

    def _dms_undo(self, standing: Standing) -> UndoView:
        head = standing.head.last_sent
        root = self._timeline.history.moment(self._timeline.history.undone_from(head))
        undo = head.since(root.parent) if root.parent else []
        redo = route(standing.head, standing.redo.head)[1] if standing.redo else []
        return UndoView(self._labels(undo), self._labels(redo))

    def line_view(self, position: int) -> LineView:
        """How an entry can be corrected. Only the DM asks, so a position is the number of an action."""
        history = self._timeline.history
        root, done = history.standing_action(position), outcome_at(history, position, self._timeline.rules)
        targets = (Aimed(who, history.fight.combatants[who].name, done.amount(who)) for who in done.targets)
        assert root.parent is not None
        rolls = tuple(
            RollView(which, made.title(), made.dice, made.faces, made.roll.total, position in made.lines)
            for which, made in enumerate(rolls_of(done, self._timeline.rules), 1)
            if done.can_redo_rolls()
        )
        undone = self._labels(history.standing.head.since(root.parent), LOG_PAGE)
        return LineView((*done.ways(), "roll") if rolls else done.ways(), tuple(targets), undone, rolls)

    def turn_so_far(self) -> TurnSoFar:
        """What the DM's `undo turn` would take back."""
        undone = self._timeline.history.turn_so_far()
        return TurnSoFar(undone[0].action.number if undone else None, self._labels(undone, LOG_PAGE))

    def marks(self) -> tuple[Mark, ...]:
        """The position at which each turn began, as far as this audience knows."""
        marks: list[Mark] = []
        history = self._timeline.history
        for position, number in enumerate(yielding(self._numbers.copy())):
            begins = any(type(event) is TurnStarted for event in history.actions[number].events)
            if begins and self._timeline.replayed(self._audience, position)[0] == position:
                fight = history.state(history.moment(number))
                turn = initiative.turn(sight_of(fight, self._timeline.rules, self._audience))
                if not marks or turn.name != DM or (marks[-1].round, marks[-1].turn) != (turn.round, DM):
                    marks.append(Mark(position, turn.round, turn.name or DM))
        return tuple(marks)

    def _labels(self, moments: list[Moment], most: int = _MOST_LABELS) -> tuple[str, ...]:
        """An answer goes with the action that asked, so it is listed only if that action is not."""
        listed = [m for m in moments if m.root == m.action.number or m.root < moments[0].action.number]
        listed = [moment for moment in listed if not moment.is_unsent] or listed
        labels = [self._label(moment) for moment in listed[:most]]
        return (*labels, f"and {len(listed) - most} more") if len(listed) > most else tuple(labels)

    def _label(self, moment: Moment) -> str:
        lines = self._timeline.lines(moment.action.number, self._audience)
        if not lines:
            return "An answer" if self._audience.is_dm else "Your last action"
        first = moment.action.events[0]
        if type(first) is CombatantAdded and self._audience.is_dm:
            added = [event.name for event in moment.action.events if type(event) is CombatantAdded]
            if len(added) > 1:
                return f"{added[0]} and {len(added) - 1} more join the fight"
        kinds = ("turn",) if type(first) is TurnEnded else ("correction", "attack", "use")
        line = next((line for line in lines if line.kind in kinds), lines[0])
        return _END_OF_LABEL.split(line.text, 1)[0].rstrip(".")
