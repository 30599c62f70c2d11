"""A fight's history as each audience counts it: positions, and the log at each."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import replace

from domain.engine.ruleset import Ruleset
from domain.model.events import ActionCorrected, ActionsRedone, ActionsUndone, Event
from domain.model.history import Action, History, Moment, Standing, route
from domain.model.state import DM, Fight
from domain.names import Names
from domain.refusal import Refusal
from domain.slicing import yielding
from projections.audience import EVERYONE, THE_DM, THE_TABLE, Audience
from projections.log import LogLines, log_lines_of
from projections.secrecy import sight_of
from projections.secrecy.disclosures import discloses
from projections.shapes import LogEntry, LogLine
from projections.updates.stories import stories_of
from projections.updates.visibility import visibility_of
from projections.views.board import BoardRenderer


class Timeline:
    def __init__(self, rules: Ruleset) -> None:
        self.rules = rules
        self.title = ""
        """What the fight's table calls it, which takes the place of the name in its log."""
        self.history = History()
        self.renderer = BoardRenderer(rules)
        self._positions: dict[Audience, list[int]] = {}
        self._retracted_by: dict[int, int] = {}
        self._retractions: list[tuple[int, int]] = []
        self._logs: defaultdict[str | frozenset[str], dict[int, LogLines]] = defaultdict(dict)
        self._written = 0
        self._decided: tuple[Action, Sequence[Fight]] | None = None
        self._names: dict[bool, tuple[dict[str, str], Names]] = {}

    def titled(self, name: str) -> str:
        """The name for an audience that knows the fight by this one. One that knows none is told none."""
        return name and (self.title or name)

    def dismantle(self) -> Iterator[None]:
        """Free the fight in steps, because freeing a very long one at once takes most of a second."""
        for log in self._logs.values():
            while log:
                log.popitem()
                yield
        yield from self.history.dismantle()

    def new_action(
        self, events: Sequence[Event], trail: Sequence[Fight], seat: str, by: str, time: str
    ) -> Action:
        """The next action, with who may see it. It is not yet appended."""
        number = len(self.history.actions)
        visibility, seen_by = visibility_of(events, trail, self.renderer, is_first=not number)
        action = Action(number, seat, by, time, tuple(events), visibility, seen_by)
        self._decided = action, trail
        return action

    def _decided_trail(self, action: Action) -> Sequence[Fight] | None:
        """The states of the action that was last decided are kept, so its events are applied only once."""
        return self._decided[1] if self._decided and self._decided[0] is action else None

    def new_undo_or_redo(self, event: ActionsUndone | ActionsRedone, seat: str, by: str, time: str) -> Action:
        """All who saw an action see its undo or redo. The undo of a disclosed secret is a retraction."""
        history = self.history
        action = Action(len(history.actions), seat, by, time, (event,), (DM,), ())
        moved = between(history.standing.head, history.moved_by(action).head)
        # A player takes back only what disclosed nothing. A retraction would itself tell them of a secret.
        if (
            seat == DM
            and isinstance(event, ActionsUndone)
            and (event.retract or any(discloses(moment.action, history.trail(moment)) for moment in moved))
        ):
            action = replace(action, events=(ActionsUndone(event.first, retract=True, with_struck=True),))
        seen_by = {who for one in yielding(self.touched_by(action)) for who in one.seen_by}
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
        known = sight_of(self.history.fight, self.rules, audience).names()
        if (kept := self._names.get(audience.is_dm)) is None or kept[0] != known:
            kept = self._names[audience.is_dm] = known, Names(known)
        return kept[1]

    def fight_after(self, action: Action) -> Fight:
        trail = self._decided_trail(action)
        return trail[-1] if trail else self.history.fight_after(action)

    def append(self, action: Action) -> None:
        # Other requests run at a yield point, so all of them come before the history changes.
        after = self.fight_after(action)
        first, number = action.events[0], action.number
        if type(first) is ActionsUndone and first.retract:
            for retracted in yielding(self.touched_by(action)):
                self._retracted_by.setdefault(retracted.number, number)
            self._retractions.append((first.first, number))
        self.history.append(action, after)
        for audience, numbers in self._positions.items():
            if sees(audience, action):
                numbers.append(number)

    @property
    def is_written(self) -> bool:
        while self._written in self._logs[DM] and self._written in self._logs[frozenset()]:
            self._written += 1
        return self._written == len(self.history.actions)

    def numbers(self, audience: Audience) -> list[int]:
        """The number of the action at each of this audience's positions."""
        if audience not in self._positions:
            self._positions[audience] = [a.number for a in self.history.actions if sees(audience, a)]
        return self._positions[audience]

    def position(self, audience: Audience) -> int:
        return len(self.numbers(audience)) - 1

    def at(self, audience: Audience, position: int | None) -> tuple[int, Standing]:
        numbers = self.numbers(audience)
        latest = len(numbers) - 1
        position = latest if position is None else position
        if position > latest:
            raise Refusal("invalid", f"There is no position {position} yet: the latest is {latest}.")
        return position, self.history.standings[numbers[position]]

    def replayed(self, audience: Audience, position: int | None) -> tuple[int, Standing]:
        """As `at`, but a position that the DM retracted gives the position of that undo instead."""
        position, _ = self.at(audience, position)
        numbers = self.numbers(audience)
        for first, number in () if audience.is_dm else self._retractions:
            if first <= numbers[position] < number:
                position = bisect_right(numbers, number) - 1
        return self.at(audience, position)

    def lines(self, number: int, audience: Audience) -> tuple[LogLine, ...]:
        return self.log_lines(number, audience).lines

    def log_lines(self, number: int, audience: Audience) -> LogLines:
        """An action's lines are cached, so that seeking costs no more in a long fight than in a short one."""
        action = self.history.actions[number]
        # A seat reads the table's log, but for an action with events that only its own characters may see.
        log = self._logs[DM if audience.is_dm else audience.characters.intersection(action.visibility)]
        if number not in log:
            moment, lines = self.history.moment(number), LogLines()
            if moment.action is action and moment.parent is not None:
                trail = self._decided_trail(action) or self.history.trail(moment)
                lines = log_lines_of(action, trail, self.rules, audience, stories_of(self.history, moment))
            log[number] = lines
        return log[number]

    def told(self, number: int, audience: Audience) -> tuple[LogLine, ...]:
        """An action's lines as a screen gets them: one that carries on an earlier story says which."""
        log = self.log_lines(number, audience)
        if not log.stories:
            return log.lines
        began = {story: self._first_told(story, number, audience) for story in set(log.stories)}
        pairs = zip(log.lines, log.stories, strict=True)
        return tuple([replace(line, story=began[story]) for line, story in pairs])

    def _first_told(self, story: int, before: int, audience: Audience) -> int:
        """The position at which the audience first read of a story, else 0. Its true start may be secret."""
        numbers = self.numbers(audience)
        for at in yielding(range(bisect_left(numbers, story), bisect_left(numbers, before))):
            log = self.log_lines(numbers[at], audience)
            if log.lines and story in (log.stories or (numbers[at],)):
                return at
        return 0

    def write_ahead(self) -> Iterator[None]:
        """Write the DM's and the table's logs before a seek needs them, one action at each step."""
        while (number := self._written) < len(self.history.actions):
            self._written += 1
            self.log_lines(number, THE_DM)
            self.log_lines(number, THE_TABLE)
            yield

    def is_retracted(self, number: int, audience: Audience, as_of: int) -> bool:
        """Whether an action, if it is undone, was taken out of this audience's log."""
        return not audience.is_dm and self._retracted_by.get(number, as_of + 1) <= as_of

    def entries(self, audience: Audience, position: int, before: int | None = None) -> Iterator[LogEntry]:
        """The log as it stood at a position, latest first."""
        numbers = self.numbers(audience)
        ancestors = self.history.moment(numbers[position]).back()
        standing = next(ancestors)
        corrected = set(marked_by(standing.action, audience))
        for at in yielding(range(position if before is None else min(position, before - 1), 0, -1)):
            while standing.action.number > numbers[at]:
                standing = next(ancestors)
                corrected.update(marked_by(standing.action, audience))
            undone = standing.action.number != numbers[at]
            if undone and self.is_retracted(numbers[at], audience, numbers[position]):
                continue
            if lines := self.told(numbers[at], audience):
                yield LogEntry(at, lines, undone, numbers[at] in corrected)


def sees(audience: Audience, action: Action) -> bool:
    return EVERYONE in action.seen_by or audience.is_dm or any(map(audience.may_see, action.seen_by))


def marked_by(action: Action, audience: Audience) -> tuple[int, ...]:
    """The numbers of the actions that this one corrects, if this audience was told of the correction."""
    first = action.events[0]
    return first.lines if type(first) is ActionCorrected and audience.may_see(action.visibility[0]) else ()


def marked(moments: Iterable[Moment], audience: Audience) -> set[int]:
    return {number for moment in moments for number in marked_by(moment.action, audience)}


def between(one: Moment, other: Moment) -> list[Moment]:
    """The moments that an undo strikes, or a redo restores."""
    struck, restored = route(one, other)
    return [*struck, *restored]
