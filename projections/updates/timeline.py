"""A fight's history as each audience counts it: positions, and the log at each."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import replace

from domain.engine.ruleset import Ruleset
from domain.model.events import ActionCorrected, ActionsRedone, ActionsUndone, Event, only_blows
from domain.model.history import Action, History, Moment, Standing, route
from domain.model.state import DM, Fight
from domain.names import Names
from domain.refusal import Refusal
from domain.slicing import yielding
from projections.audience import EVERYONE, THE_DM, THE_TABLE, Audience
from projections.log import LogLines, log_lines_of
from projections.secrecy import sight_of
from projections.secrecy.disclosures import discloses
from projections.shapes import Entry, Line
from projections.updates.drafts import Draft, draft_of
from projections.updates.steps import Step, step_between
from projections.views.board import BoardRenderer


class Timeline:
    def __init__(self, rules: Ruleset) -> None:
        self.rules = rules
        self.history = History()
        self.renderer = BoardRenderer(rules)
        self._positions: dict[Audience, list[int]] = {}
        self._retracted_by: dict[int, int] = {}
        self._retractions: list[tuple[int, int]] = []
        self._told_dm: dict[int, LogLines] = {}
        self._told_table: dict[int, LogLines] = {}
        self._told_privately: dict[frozenset[str], dict[int, LogLines]] = {}
        self._written = 0
        self._draft: Draft | None = None
        self._step: Step | None = None
        self._stepped = 0, 0
        self._privy: set[str] = set()
        self._names: dict[bool, Names] = {}

    def dismantle(self) -> Iterator[None]:
        """For one that is no longer needed. Freeing a very long fight all at once takes most of a second."""
        for told in self._told_dm, self._told_table:
            while told:
                told.popitem()
                yield
        yield from self.history.dismantle()

    def stamped(
        self, events: Sequence[Event], trail: Sequence[Fight], seat: str, by: str, time: str
    ) -> Action:
        """The next action, with who may see it. It is not yet appended."""
        self._draft = draft_of(self.renderer, len(self.history.actions), tuple(events), trail, seat, by, time)
        return self._draft.action

    def draft(self, action: Action) -> Draft | None:
        """Only the action that was last stamped has one."""
        draft = self._draft
        return draft if draft is not None and draft.action is action else None

    def stamped_move(self, event: ActionsUndone | ActionsRedone, seat: str, by: str, time: str) -> Action:
        """An undo or a redo is seen by all who saw what it moves. An undo retracts what told a secret."""
        history = self.history
        action = Action(len(history.actions), seat, by, time, (event,), (DM,), ())
        moved = between(history.standing.head, history.moved_by(action).head)
        if isinstance(event, ActionsUndone) and (
            event.retract or any(discloses(moment.action, history.trail(moment)) for moment in moved)
        ):
            action = replace(action, events=(ActionsUndone(event.first, retract=True, with_struck=True),))
        seen_by = {stamp for one in yielding(self.touched_by(action)) for stamp in one.seen_by}
        return replace(action, seen_by=tuple(sorted(seen_by)))

    def touched_by(self, move: Action) -> list[Action]:
        """What an undo or a redo strikes or restores, and the earlier struck actions that it retracts."""
        history, first = self.history, move.events[0]
        appended = move.number < len(history.actions)
        after = history.moment(move.number) if appended else history.moved_by(move).head
        touched = {m.action.number for m in yielding(between(history.moment(move.number - 1), after))}
        if isinstance(first, ActionsUndone) and first.with_struck:
            since = range(first.first, move.number)
            touched.update(n for n in yielding(since) if not self.is_retracted(n, THE_TABLE, move.number - 1))
        return [history.actions[number] for number in sorted(touched)]

    def names(self, audience: Audience) -> Names:
        """Everyone whom this audience can name now."""
        if (names := self._names.get(is_dm := audience.seat == DM)) is None:
            sight = sight_of(self.history.fight, self.rules, audience)
            names = self._names[is_dm] = Names(sight.names())
        return names

    def step(self, earlier: int, later: int) -> Step:
        """From just after one action to just after another."""
        if self._step is None or self._stepped != (earlier, later):
            state, moment = self.history.state, self.history.moment
            self._step = step_between(self.renderer, state(moment(earlier)), state(moment(later)))
            self._stepped = earlier, later
        return self._step

    def fight_after(self, action: Action) -> Fight:
        """Deciding has shown where a new action leads, so its events need not be applied again."""
        draft = self.draft(action)
        return self.history.fight_after(action) if draft is None else draft.trail[-1]

    def append(self, action: Action) -> None:
        # Yield points come only before any change that a reader would notice.
        after = self.fight_after(action)
        first, number = action.events[0], action.number
        if type(first) is ActionsUndone and first.retract:
            for retracted in yielding(self.touched_by(action)):
                self._retracted_by.setdefault(retracted.number, number)
            self._retractions.append((first.first, number))
        self.history.append(action, after)
        self._draft = None
        if self._names and not only_blows(action.events):
            self._names.clear()
        if EVERYONE in action.seen_by:
            for numbers in self._positions.values():
                numbers.append(number)
        else:
            self._privy.update(action.seen_by)
            for audience, numbers in self._positions.items():
                numbers += [number] * sees(audience, action)

    def apart(self) -> set[str] | None:
        """The seats, and the stamps of characters, whose update for the last action may not be the table's.

        `None` stands for everyone.
        """
        numbers, action = self.numbers(THE_TABLE), self.history.standing.head.action
        if len(numbers) < 2 or not action.number == numbers[-1] == len(self.history.actions) - 1:
            return None
        return self._apart(numbers[-2], action, self.step(numbers[-2], action.number))

    def _apart(self, earlier: int, action: Action, step: Step) -> set[str] | None:
        previous = self.history.standings[earlier].head.action
        if previous.number != earlier or step.touched is None:
            return None
        # Only the sender of an action can have a button to take it back. One who was ever told something
        # in private counts other positions.
        return {DM, previous.seat, action.seat, *action.stamps, *step.stamps, *self._privy}

    @property
    def is_written(self) -> bool:
        while self._written in self._told_dm and self._written in self._told_table:
            self._written += 1
        return self._written == len(self.history.actions)

    def numbers(self, audience: Audience) -> list[int]:
        """The number of the action at each of this audience's positions."""
        if (numbers := self._positions.get(audience)) is None:
            numbers = self._positions[audience] = _numbers_seen(audience, self.history.actions)
        return numbers

    def position(self, audience: Audience) -> int:
        return len(self.numbers(audience)) - 1

    def at(self, audience: Audience, position: int | None) -> tuple[int, Standing]:
        numbers = self.numbers(audience)
        if position is None:
            position = len(numbers) - 1
        if position >= len(numbers):
            raise Refusal(
                "invalid", f"There is no position {position} yet: the latest is {len(numbers) - 1}."
            )
        return position, self.history.standings[numbers[position]]

    def replayed(self, audience: Audience, position: int | None) -> tuple[int, Standing]:
        """As `at`, but what the DM retracted is passed over, to the position of that undo."""
        position, _ = self.at(audience, position)
        numbers = self.numbers(audience)
        for first, number in () if audience.is_dm else self._retractions:
            if first <= numbers[position] < number:
                position = bisect_right(numbers, number) - 1
        return self.at(audience, position)

    def lines(self, number: int, audience: Audience) -> tuple[Line, ...]:
        return self.told(number, audience).lines

    def told(self, number: int, audience: Audience) -> LogLines:
        """It is kept, so that seeking costs no more in a long fight than in a short one."""
        kept = self._told_dm if audience.seat == DM else self._told_table
        if audience.characters and (own := audience.characters & {*self.history.actions[number].stamps}):
            kept = self._told_privately.setdefault(own, {})
        if (told := kept.get(number)) is None:
            action, moment = self.history.actions[number], self.history.moment(number)
            tells = moment.action is action and moment.parent is not None
            told = kept[number] = (
                log_lines_of(action, self.history.trail(moment), self.rules, audience)
                if tells
                else LogLines()
            )
        return told

    def write_ahead(self) -> Iterator[None]:
        """Write what nobody has asked for yet, an action at each step."""
        while (number := self._written) < len(self.history.actions):
            self._written += 1
            self.told(number, THE_DM)
            self.told(number, THE_TABLE)
            yield

    def is_retracted(self, number: int, audience: Audience, as_of: int) -> bool:
        """Whether an action, if it is undone, was taken out of this audience's log."""
        return not audience.is_dm and self._retracted_by.get(number, as_of + 1) <= as_of

    def entries(self, audience: Audience, position: int, before: int | None = None) -> Iterator[Entry]:
        """The log as it stood at a position, latest first."""
        numbers = self.numbers(audience)
        line = self.history.moment(numbers[position]).back()
        standing = next(line)
        corrected = set(marked_by(standing.action, audience))
        for at in yielding(range(position if before is None else min(position, before - 1), 0, -1)):
            while standing.action.number > numbers[at]:
                standing = next(line)
                corrected.update(marked_by(standing.action, audience))
            undone = standing.action.number != numbers[at]
            if undone and self.is_retracted(numbers[at], audience, numbers[position]):
                continue
            if lines := self.lines(numbers[at], audience):
                yield Entry(at, lines, undone, numbers[at] in corrected)


def _numbers_seen(audience: Audience, actions: Sequence[Action]) -> list[int]:
    return [action.number for action in actions if sees(audience, action)]


def told_as(audience: Audience, apart: set[str] | None) -> Audience:
    """Whose update an audience is sent: the table's, unless it is among those who are `apart`."""
    shares = apart is not None and audience.seat not in apart and apart.isdisjoint(audience.characters)
    return THE_TABLE if shares else audience


def sees(audience: Audience, action: Action) -> bool:
    return EVERYONE in action.seen_by or audience.is_dm or any(map(audience.may_see, action.seen_by))


def marked_by(action: Action, audience: Audience) -> tuple[int, ...]:
    """The numbers of the actions that this one corrects, if this audience was told of the correction."""
    first = action.events[0]
    return first.lines if type(first) is ActionCorrected and audience.may_see(action.stamps[0]) else ()


def marked(moments: Iterable[Moment], audience: Audience) -> set[int]:
    return {number for moment in moments for number in marked_by(moment.action, audience)}


def between(one: Moment, other: Moment) -> list[Moment]:
    """The moments that an undo strikes, or a redo restores."""
    struck, restored = route(one, other)
    return [*struck, *restored]
