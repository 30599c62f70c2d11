"""A fight's history as each audience counts it: positions, and the log at each."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from domain.base import Document
from domain.events import ActionCorrected, ActionsRedone, ActionsUndone, AttackJudged, Event
from domain.history import Action, History, Moment, Standing
from domain.refusal import Refusal
from domain.ruleset import Ruleset
from domain.state import DM, Fight
from projections import initiative, secrecy
from projections.audience import EVERYONE, THE_DM, THE_TABLE, Audience, character_stamp
from projections.board import Painter
from projections.log import lines_of, seen_events
from projections.prompts import prompt_views
from projections.views import Entry, Line


class Told(NamedTuple):
    """What one action told an audience: lines, attack rolls by id, and the attacks that it corrected."""

    lines: tuple[Line, ...] = ()
    verdicts: tuple[tuple[str, Document], ...] = ()
    corrected: tuple[str, ...] = ()


class Timeline:
    def __init__(self, rules: Ruleset) -> None:
        self.rules = rules
        self.history = History()
        self._positions: dict[Audience, list[int]] = {}
        self._retracted_by: dict[int, int] = {}
        self._retractions: list[tuple[int, int]] = []
        self._table = Painter(rules, THE_TABLE)
        self._told: dict[tuple[int, bool, frozenset[str]], Told] = {}
        self._written = 0

    def stamped(self, events: Sequence[Event], seat: str, by: str, time: str) -> Action:
        """The next action, with who may see it. It is not yet appended."""
        history = self.history
        action = Action(len(history.actions), seat, by, time, tuple(events), (DM,) * len(events), ())
        if not history.actions:
            return replace(action, stamps=secrecy.stamps(Fight(), self.rules, events), seen_by=(EVERYONE,))
        standing, after = history.after(action)
        if isinstance(events[0], ActionsUndone | ActionsRedone):
            moved = between(history.standing.head, standing.head)
            return replace(action, seen_by=tuple(sorted({s for m in moved for s in m.action.seen_by})))
        action = replace(action, stamps=secrecy.stamps(history.fight, self.rules, events))
        return replace(action, seen_by=self._seen_by(action, history.fight, after))

    def _seen_by(self, action: Action, before: Fight, after: Fight) -> tuple[str, ...]:
        if lines_of(action, before, self.rules, THE_TABLE) or self._table.board(before) != self._table.board(
            after
        ):
            return (EVERYONE,)
        sights = [secrecy.sight_of(fight, self.rules, THE_TABLE) for fight in (before, after)]
        changed = []
        for who, character in sights[1].fight.combatants.items():
            if character.is_character:
                stamp = character_stamp(character.joined_as)
                seat = Audience(stamp, frozenset({stamp}))
                was, now = (
                    (initiative.row(s, s.fight.combatants[who], seat), prompt_views(s, seat)) for s in sights
                )
                if was != now or stamp in action.stamps:
                    changed.append(stamp)
        return tuple(changed)

    def append(self, action: Action) -> None:
        first = action.events[0]
        if isinstance(first, ActionsUndone) and first.retract:
            self._retractions.append((first.first, action.number))
            for moment in between(self.history.standing.head, self.history.after(action)[0].head):
                self._retracted_by.setdefault(moment.action.number, action.number)
        self.history.append(action)
        for audience, numbers in self._positions.items():
            if sees(audience, action):
                numbers.append(action.number)

    def numbers(self, audience: Audience) -> list[int]:
        """The number of the action at each of this audience's positions."""
        if audience not in self._positions:
            self._positions[audience] = [a.number for a in self.history.actions if sees(audience, a)]
        return self._positions[audience]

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

    def told(self, number: int, audience: Audience) -> Told:
        """It is kept, so that seeking costs no more in a long fight than in a short one."""
        own = audience.characters and audience.characters.intersection(self.history.actions[number].stamps)
        key = (number, audience.is_dm, own)
        if (told := self._told.get(key)) is None:
            told = self._told[key] = self._tell(number, audience)
        return told

    def write_ahead(self) -> Iterator[None]:
        """Write what nobody has asked for yet, an action at each step."""
        while (number := self._written) < len(self.history.actions):
            self._written += 1
            self.told(number, THE_DM)
            self.told(number, THE_TABLE)
            yield

    def _tell(self, number: int, audience: Audience) -> Told:
        moment = self.history.moment(number)
        action = moment.action
        if action.number != number or moment.parent is None:
            return Told()
        before = self.history.state(moment.parent)
        verdicts, corrected = [], list[str]()
        if any(type(event) in (AttackJudged, ActionCorrected) for event in action.events):
            for sight, event in seen_events(action, before, self.rules, audience):
                if isinstance(event, ActionCorrected):
                    corrected += event.attacks
                elif isinstance(event, AttackJudged):
                    names = {"attacker": sight.name(event.attacker), "target": sight.name(event.target)}
                    verdicts.append((event.attack, names | {"total": event.total, "outcome": event.outcome}))
        return Told(lines_of(action, before, self.rules, audience), tuple(verdicts), tuple(corrected))

    def is_retracted(self, number: int, audience: Audience, as_of: int) -> bool:
        """Whether an action, if it is undone, was taken out of this audience's log."""
        return not audience.is_dm and self._retracted_by.get(number, as_of + 1) <= as_of

    def entries(self, audience: Audience, position: int, before: int | None = None) -> Iterator[Entry]:
        """The log as it stood at a position, latest first."""
        numbers = self.numbers(audience)
        line = self.history.moment(numbers[position]).back()
        standing = next(line)
        for at in range(position if before is None else min(position, before - 1), 0, -1):
            while standing.action.number > numbers[at]:
                standing = next(line)
            undone = standing.action.number != numbers[at]
            if undone and self.is_retracted(numbers[at], audience, numbers[position]):
                continue
            if lines := self.lines(numbers[at], audience):
                yield Entry(at, lines, undone)


def sees(audience: Audience, action: Action) -> bool:
    return audience.is_dm or any(map(audience.may_see, action.seen_by))


def between(one: Moment, other: Moment) -> list[Moment]:
    """The moments that an undo strikes, or a redo restores."""
    return one.since(other) if one.depth > other.depth else other.since(one)
