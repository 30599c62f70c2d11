"""Every action of a fight, which of them stand, and the state after each.

Undo and redo only move `head` along the tree of moments. States are kept at checkpoints, which are
no part of the stored format, so neither costs more as the log grows.
"""

from collections import OrderedDict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import reduce

from domain import events as e
from domain.base import Data
from domain.commands import Redo, Undo
from domain.evolve import evolve
from domain.play import Sender
from domain.refusal import Refusal
from domain.state import Fight

CHECKPOINT_EVERY = 16
_RECENT_STATES = 128
_ROLLS = (e.AttackRolled, e.DamageRolled, e.SaveRolled, e.DiceRolled, e.Healed)


class Action(Data, frozen=True):
    """The events of one command.

    `stamps` says who, besides the DM, may see each event; `seen_by`, whose view the action changed.
    """

    number: int
    seat: str
    by: str
    time: str
    events: tuple[e.Event, ...]
    stamps: tuple[str, ...]
    seen_by: tuple[str, ...]


@dataclass(slots=True, eq=False)
class Moment:
    """The fight just after an action.

    `root` is the number of the action that an answer belongs to, else its own; `turn` is that of
    the action in which the present turn began.
    """

    action: Action
    parent: "Moment | None"
    depth: int
    root: int
    turn: int
    checkpoint: Fight | None

    def back(self) -> Iterator["Moment"]:
        moment: Moment | None = self
        while moment is not None:
            yield moment
            moment = moment.parent

    def since(self, earlier: "Moment") -> list["Moment"]:
        """The moments after an earlier one on the same line, oldest first."""
        line = self.back()
        return [next(line) for _ in range(self.depth - earlier.depth)][::-1]


@dataclass(frozen=True, slots=True)
class Standing:
    """Where the fight stands, and what `redo` would go back to."""

    head: Moment
    redo: "Standing | None" = None


class History:
    def __init__(self) -> None:
        self.actions: list[Action] = []
        self.standings: list[Standing] = []
        self._roots: dict[str, int] = {}
        self._states: OrderedDict[int, Fight] = OrderedDict()

    @property
    def standing(self) -> Standing:
        return self.standings[-1]

    @property
    def fight(self) -> Fight:
        return self.state(self.standing.head)

    def moment(self, number: int) -> Moment:
        return self.standings[number].head

    def after(self, action: Action) -> tuple[Standing, Fight]:
        """Where an action would lead. Nothing is changed."""
        first = action.events[0]
        if isinstance(first, e.ActionsUndone):
            head = self.moment(first.first).parent
            assert head is not None
            return Standing(head, self.standing), self.state(head)
        if isinstance(first, e.ActionsRedone):
            assert self.standing.redo is not None
            return self.standing.redo, self.state(self.standing.redo.head)
        parent = self.standing.head if self.standings else None
        fight = reduce(evolve, action.events, self.state(parent) if parent else Fight())
        depth = parent.depth + 1 if parent else 0
        root = self._roots[first.prompt] if isinstance(first, e.PromptAnswered) else action.number
        new_turn = parent is None or any(type(event) is e.TurnStarted for event in action.events)
        turn = action.number if new_turn or parent is None else parent.turn
        checkpoint = None if depth % CHECKPOINT_EVERY else fight
        return Standing(Moment(action, parent, depth, root, turn, checkpoint)), fight

    def append(self, action: Action) -> None:
        standing, fight = self.after(action)
        self.actions.append(action)
        self.standings.append(standing)
        self._remember(standing.head, fight)
        for event in action.events:
            if type(event) is e.PromptOpened:
                self._roots[event.prompt.id] = standing.head.root

    def state(self, moment: Moment) -> Fight:
        path: list[Moment] = []
        for earlier in moment.back():
            fight = self._states.get(earlier.action.number) or earlier.checkpoint
            if fight is not None:
                break
            path.append(earlier)
        assert fight is not None
        for later in reversed(path):
            fight = reduce(evolve, later.action.events, fight)
            self._remember(later, fight)
        return fight

    def _remember(self, moment: Moment, fight: Fight) -> None:
        self._states[moment.action.number] = fight
        if len(self._states) > _RECENT_STATES:
            self._states.popitem(last=False)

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

    def decide(self, command: Undo | Redo, sender: Sender) -> e.Event:
        if isinstance(command, Redo):
            if not sender.is_dm:
                raise Refusal("forbidden", "Only the DM can redo.")
            if self.standing.redo is None:
                raise Refusal("not-allowed", "There is nothing to redo.")
            return e.ActionsRedone(self.standing.redo.head.action.number)
        head = self.standing.head
        if not sender.is_dm and (command != Undo() or not is_open_declaration(head, sender.seat)):
            raise Refusal(
                "forbidden",
                "You can take back only your own attack, before any roll and before anything else "
                "happens. Ask the DM.",
            )
        if head.parent is None:
            raise Refusal("not-allowed", "There is nothing to undo.")
        if command.to is not None:
            return e.ActionsUndone(self.standing_action(command.to).action.number, command.retract)
        if command.scope == "action":
            return e.ActionsUndone(head.root, command.retract)
        # In a turn where nothing has happened yet, the turn to take back is the one before.
        start = self.moment(head.parent.turn if head.turn == head.action.number else head.turn)
        return e.ActionsUndone(head.since(start)[0].action.number, command.retract)


def is_open_declaration(moment: Moment, seat: str) -> bool:
    events = moment.action.events
    prompts = [event.prompt for event in events if isinstance(event, e.PromptOpened)]
    return (
        moment.action.seat == seat
        and any(isinstance(event, e.AttackDeclared | e.WeaponUsed) for event in events)
        and bool(prompts)
        and not any(prompt.faces for prompt in prompts)
        and not any(isinstance(event, _ROLLS) for event in events)
    )
