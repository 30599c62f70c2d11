"""Every action of a fight, which of them stand, and the state after each.

Undo and redo only move `head` along the tree of moments. States are kept at checkpoints, which are
no part of the stored format, so neither costs more as the log grows.
"""

from collections import OrderedDict
from collections.abc import Iterator

from msgspec import Struct

from domain.base import Data
from domain.model import events as e
from domain.model.commands import Redo, Undo
from domain.model.evolve import trail_of
from domain.model.state import DM, Fight, HeldJob
from domain.refusal import Refusal
from domain.slicing import yield_point

CHECKPOINT_EVERY = 16
_RECENT_STATES = 32
MOVES = (e.ActionsUndone, e.ActionsRedone)


class Action(Data, frozen=True):
    """The events of one command.

    `visibility` says who, besides the DM, may see each event; `seen_by`, whose view the action changed.
    """

    number: int
    seat: str
    by: str
    time: str
    events: tuple[e.Event, ...]
    visibility: tuple[str, ...]
    seen_by: tuple[str, ...]


class Moment(Struct, eq=False):
    """The fight just after an action.

    `root` is the number of the action that an answer belongs to, else its own; `turn` is that of
    the action in which the present turn began. `seat` sent the command, even if that was held for the DM.
    """

    action: Action
    parent: "Moment | None"
    depth: int
    root: int
    turn: int
    checkpoint: Fight | None
    seat: str

    @property
    def is_party_update(self) -> bool:
        return type(self.action.events[0]) is e.PartyUpdated

    @property
    def is_unsent(self) -> bool:
        """A party's update, or a notice to the DM. No command made it, so undo and redo pass over it."""
        return self.is_party_update or (type(self.action.events[0]) is e.RemarkMade and not self.action.by)

    @property
    def last_sent(self) -> "Moment":
        return next(moment for moment in self.back() if not moment.is_unsent)

    def back(self) -> Iterator["Moment"]:
        moment: Moment | None = self
        while moment is not None:
            yield_point()
            yield moment
            moment = moment.parent

    def since(self, earlier: "Moment") -> list["Moment"]:
        """The moments after an earlier one on the same line, oldest first."""
        line = self.back()
        return [next(line) for _ in range(self.depth - earlier.depth)][::-1]


class Standing(Data, frozen=True):
    """Where the fight stands, and what `redo` would go back to."""

    head: Moment
    redo: "Standing | None" = None


class History:
    standing: Standing

    def __init__(self) -> None:
        self.actions: list[Action] = []
        self.standings: list[Standing] = []
        self.fight = Fight()
        # A cache of what callers derive from the standing actions. Each append clears it.
        self.derived: dict[object, object] = {}
        self._roots: dict[str, int] = {}
        self._states: OrderedDict[int, Fight] = OrderedDict()
        self._before: tuple[Moment, Fight] | None = None

    def dismantle(self) -> Iterator[None]:
        """Free one action at each step, the latest first, because each moment refers to those before it."""
        self._before = None
        self.derived.clear()
        while self.standings:
            self.standing = self.standings.pop()
            self.actions.pop()
            yield

    def moment(self, number: int) -> Moment:
        return self.standings[number].head

    def fight_after(self, action: Action) -> Fight:
        if type(action.events[0]) in MOVES:
            return self.state(self.moved_by(action).head)
        return trail_of(self.fight, action.events)[-1]

    def moved_by(self, action: Action) -> Standing:
        """Where an undo or a redo would lead."""
        first = action.events[0]
        if isinstance(first, e.ActionsUndone):
            head = self.moment(first.first).parent
            assert head is not None
            return Standing(head, self.standing)
        assert self.standing.redo is not None
        return self.standing.redo

    def append(self, action: Action, fight: Fight) -> None:
        """`fight` is the state after the action."""
        self._before = (self.standing.head, self.fight) if self.standings else None
        if type(action.events[0]) in MOVES:
            self.standing = self.moved_by(action)
        else:
            head = self._next_moment(action, fight)
            self.standing = Standing(head, self.standing.redo if head.is_unsent else None)
        self.fight = fight
        self.derived.clear()
        self.actions.append(action)
        self.standings.append(self.standing)

    def _next_moment(self, action: Action, fight: Fight) -> Moment:
        first, number = action.events[0], action.number
        root = self._roots[first.prompt] if type(first) is e.PromptAnswered else number
        parent = self.standing.head if self.standings else None
        depth, turn = (parent.depth + 1, parent.turn) if parent else (0, number)
        asking = root
        for event in action.events:
            if type(event) is e.TurnStarted:
                turn = number
            elif type(event) is e.PromptOpened:
                self._roots[event.prompt.id] = asking
            elif type(event) is e.WaitBegan:
                self._roots[event.wait.id] = asking
            elif type(event) is e.WaitEnded:
                asking = self._roots[event.wait]
        return Moment(
            action,
            parent,
            depth,
            root,
            turn,
            None if depth % CHECKPOINT_EVERY else fight,
            self._sender(action),
        )

    def _sender(self, action: Action) -> str:
        last = action.events[-1]
        closed = self.fight.prompts.get(last.prompt) if type(last) is e.PromptAnswered else None
        return closed.job.seat if closed and type(closed.job) is HeldJob else action.seat

    def undone_from(self, head: Moment) -> int:
        """Where an undo begins: at the action that asked or, if that was held just before, at the holding."""
        root = self.moment(head.root)
        last = root.action.events[-1]
        was_held = (
            type(last) is e.PromptAnswered and root.parent and root.parent.root == self._roots[last.prompt]
        )
        return root.parent.root if was_held and root.parent else head.root

    def state(self, moment: Moment) -> Fight:
        if moment is self.standing.head:
            return self.fight
        if self._before is not None and moment is self._before[0]:
            return self._before[1]
        path: list[Moment] = []
        while (fight := self._states.get(moment.action.number) or moment.checkpoint) is None:
            path.append(moment)
            assert moment.parent is not None
            moment = moment.parent
        for later in reversed(path):
            fight = trail_of(fight, later.action.events)[-1]
            self._states[later.action.number] = fight
            if len(self._states) > _RECENT_STATES:
                self._states.popitem(last=False)
        return fight

    def trail(self, moment: Moment) -> list[Fight]:
        """The fight before each event of an action, and after the last."""
        return trail_of(self.before(moment), moment.action.events)

    def before(self, moment: Moment) -> Fight:
        return self.state(moment.parent) if moment.parent else Fight()

    def asker(self, moment: Moment) -> Moment:
        """The action that this one carries on, by answering, cancelling or modifying what it asked."""
        root = self.moment(moment.root)
        match root.action.events[:2]:
            case (e.PromptCancelled(prompt=prompt), *_) | (
                e.AttackModified(),
                e.PromptCancelled(prompt=prompt),
            ):
                return self.asker(self.moment(self._roots[prompt]))
        return root

    def first_made(self, moment: Moment) -> Moment:
        """The `asker` or, if that is a correction, the action that it corrects."""
        asker = self.asker(moment)
        first = asker.action.events[0]
        return self.moment(first.action) if isinstance(first, e.ActionCorrected) else asker

    def parts(self, moment: Moment) -> Iterator[tuple[Moment, range]]:
        """An action's events, in runs, each with the action that it carries on.

        The first run is the action's own. Each later one is a job whose wait the action ended.
        """
        events, owner, start = moment.action.events, moment, 0
        for at, event in enumerate(events):
            if type(event) is e.WaitEnded:
                yield owner, range(start, at)
                owner, start = self.began(event), at
        yield owner, range(start, len(events))

    def began(self, ended: e.WaitEnded) -> Moment:
        """The action whose job had to wait."""
        return self.moment(self._roots[ended.wait])

    def standing_action(self, number: int) -> Moment:
        """The action at a position of the DM's log or, for an answer, the action that asked."""
        if not 0 < number < len(self.actions):
            raise Refusal("invalid", f"The log has no line {number}: the last is {len(self.actions) - 1}.")
        moment = next(moment for moment in self.standing.head.back() if moment.action.number <= number)
        if moment.action.number != number:
            raise Refusal(
                "not-allowed", f"Line {number} of the log does not stand: it is undone, or is an undo."
            )
        return self.moment(moment.root)

    def decide(self, command: Undo | Redo, seat: str) -> e.ActionsUndone | e.ActionsRedone:
        """A player's undo is not decided here, since it depends on what they were shown."""
        if isinstance(command, Redo):
            if seat != DM:
                raise Refusal("forbidden", "Only the DM can redo.")
            if self.standing.redo is None:
                raise Refusal("not-allowed", "There is nothing to redo.")
            return e.ActionsRedone(self.standing.redo.head.action.number)
        head = self.standing.head.last_sent
        if head.parent is None:
            raise Refusal("not-allowed", "There is nothing to undo.")
        if command.line is not None:
            return e.ActionsUndone(self.standing_action(command.line).action.number, command.retract)
        if command.scope == "action":
            return e.ActionsUndone(self.undone_from(head), command.retract)
        return e.ActionsUndone(self.turn_so_far()[0].action.number, command.retract)

    def turn_so_far(self) -> list[Moment]:
        """What `undo turn` takes back. In a turn where nothing has happened yet, that is the one before."""
        head = self.standing.head.last_sent
        if head.parent is None:
            return []
        return head.since(self.moment(head.parent.turn if head.turn == head.action.number else head.turn))


def route(start: Moment, end: Moment) -> tuple[list[Moment], list[Moment]]:
    """The moments that are struck on the way from one to the other, and those restored, each oldest first."""
    struck: list[Moment] = []
    restored: list[Moment] = []
    while start is not end:
        yield_point()
        if start.depth >= end.depth:
            struck.append(start)
            start = start.parent or end
        else:
            restored.append(end)
            end = end.parent or start
    return struck[::-1], restored[::-1]
