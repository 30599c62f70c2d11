"""One command being decided: who sent it, and the events so far."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from msgspec.structs import replace

from domain import limits, names
from domain.base import ByType, Data, registrar
from domain.engine import building
from domain.engine.ruleset import Ruleset
from domain.engine.situation import IncomingDamage
from domain.engine.steps import Steps
from domain.model.commands import Command, Rolling
from domain.model.creatures import Creature
from domain.model.events import Event, RemarkMade, RuleOverruled
from domain.model.evolve import evolve
from domain.model.history import History
from domain.model.party import Party
from domain.model.state import DM, LAIR, Backdating, Combatant, Fight, Prompt, Reply, RollInput
from domain.refusal import Code, Refusal
from domain.slicing import yield_point

UNSEEN = "someone unseen"

HANDLERS: ByType[None] = {}
"""The function that decides each command."""
handles = registrar(HANDLERS)


class Sender(Data, frozen=True):
    """The DM, or a seat with the ids of its characters."""

    seat: str = DM
    name: str = DM
    characters: tuple[str, ...] = ()

    @property
    def is_dm(self) -> bool:
        return self.seat == DM


class Context(Data, frozen=True):
    """All that a decision takes from outside.

    `names` has everyone whom the sender can see, as the sender knows them; nobody else can be
    named, or is named in a refusal. `dice` has each seat's own way to roll, by character or `dm`.
    Only a correction reads the `history`. `library` has the creatures that the sender may summon, by folded
    name, or is `None` while the library has not been opened. A held command is played again as its own
    sender: `other_library` is the players' if the DM sends, and the DM's if a player does.
    In a context that `is_strict`, the DM too is refused more than a turn holds.
    """

    rules: Ruleset
    sender: Sender
    names: names.Names
    die: Callable[[int], int]
    new_id: Callable[[str], str]
    dice: Mapping[str, str] = {}
    party: Party = Party()
    history: History | None = None
    library: dict[str, Creature] | None = {}
    other_library: dict[str, Creature] | None = None
    is_strict: bool = False


@dataclass(slots=True)
class Hold:
    """The DM's `replies` to the offers that a command makes, and the first that is still `unasked`.

    A command that `is_late` was sent in its turn, and has waited since.
    """

    replies: list[Reply]
    is_late: bool = False
    unasked: Prompt | None = None


class Decision:
    """Each event is applied as it is emitted, so a rule always reads the present state.

    `trail` keeps the fight before each event, and after the last, so the log need not evolve them again.
    A simulation has the `earlier` events of the decision that it was forked from. A procedure's steps deal
    their damage through `deal`, which is injected so that a backdated job's damage can land in the past.
    `causes` are the written triggers that are being performed, and `triggers_left` how many more may fire.
    `struck_down` are those whom this command has incapacitated.
    """

    def __init__(
        self,
        fight: Fight,
        context: Context,
        procedures: Mapping[str, Steps[Any, "Decision", Any]],
        deal: Callable[["Decision", IncomingDamage, Mapping[str, int]], None],
    ) -> None:
        self.fight = fight
        self.context = context
        self.rules: Ruleset[Decision] = context.rules
        self.sender = context.sender
        self.by_dm = context.sender.is_dm
        self.procedures = procedures
        self.deal = deal
        self.events: list[Event] = []
        self.trail = [fight]
        self.forced = False
        self.answering = False
        self.depth = 0
        self.earlier: tuple[Event, ...] = ()
        self.backdating: Backdating | None = None
        self.hold: Hold | None = None
        self.causes: tuple[str, ...] = ()
        self.triggers_left = limits.TRIGGERS
        self.struck_down: tuple[str, ...] = ()

    @property
    def history(self) -> History:
        assert self.context.history is not None
        return self.context.history

    @property
    def then(self) -> Fight:
        """The fight as it is or, for a backdated job, as it was, with those who have joined since."""
        if self.backdating is None:
            return self.fight
        then = self.history.trail(self.history.moment(self.backdating.line))[self.backdating.event]
        return replace(then, combatants=self.fight.combatants | then.combatants)

    def emit(self, event: Event) -> None:
        self.events.append(event)
        self.fight = evolve(self.fight, event)
        self.trail.append(self.fight)
        yield_point()

    def built(self, creature: Creature) -> Creature:
        """The creature with its spells and features, by this fight's edition unless it names its own."""
        return building.built(creature, self.rules, self.fight.edition)

    def __getitem__(self, who: str) -> Combatant:
        return self.fight.combatants[who]

    def forbid(self, code: Code, message: str, remedy: str = "") -> None:
        """A refusal by the rules, which the DM may overrule."""
        if not self.forced:
            raise RuleRefusal(code, message, remedy=remedy)
        if RuleOverruled(code, message) not in self.events:
            self.emit(RuleOverruled(code, message))

    def flag(self, who: str, text: str) -> None:
        self.emit(RemarkMade(who, text, flag=True))

    def name(self, combatant: Combatant) -> str:
        return self.context.names.get(combatant.id, UNSEEN)

    def find(self, typed: str) -> Combatant:
        return self.fight.combatants[self.context.names.find(typed, "combatant")]

    def find_all(self, typed: tuple[str, ...]) -> list[Combatant]:
        return list({found.id: found for found in map(self.find, typed)}.values())

    def runs(self, who: str) -> bool:
        return self.by_dm or who in self.sender.characters

    def own(self, combatant: Combatant) -> Combatant:
        if not self.runs(combatant.id):
            raise Refusal("forbidden", f"{self.name(combatant)} is not your character.")
        return combatant

    def joined(self, combatant: Combatant) -> Combatant:
        if combatant.place == "waiting":
            remedy = f"add {names.typeable(combatant.name)}"
            raise Refusal("not-allowed", f"{combatant.name} has not joined the fight yet.", remedy=remedy)
        return combatant

    def require_dm(self, doing: str) -> None:
        if not self.by_dm:
            raise Refusal("forbidden", f"Only the DM can {doing}.")

    def require_running(self) -> None:
        if self.fight.phase == "preparing":
            remedy = "start" if self.by_dm else ""
            raise Refusal("not-allowed", "The fight has not started.", remedy=remedy)
        if self.fight.phase == "ended":
            raise Refusal("not-allowed", "The fight is over.")

    def actor_if_any(self, command: Command) -> Combatant | None:
        """`--as`, else the sender's character, else whoever's turn it is."""
        if command.actor is not None:
            return self.actor(command)
        if self.by_dm and LAIR in self.fight.acting:
            return self.rules.lair_owner(self.fight)
        acting = [who for who in self.fight.acting if self.runs(who)]
        ids = acting or self.sender.characters
        return min((self[who] for who in ids), key=lambda c: c.defeated, default=None)

    def source(self, command: Command) -> Combatant | None:
        """The creature behind a roll or an effect. The DM's without `--as` has none, as for a trap."""
        return None if self.by_dm and command.actor is None else self.actor_if_any(command)

    def actor(self, command: Command) -> Combatant:
        if command.actor is not None:
            return self.own(self.find(command.actor))
        if (actor := self.actor_if_any(command)) is not None:
            return actor
        if not self.by_dm:
            raise Refusal("forbidden", "Your character is not in this fight.")
        raise Refusal("invalid", "It is nobody's turn. Say who does this, with --as NAME.")

    def typed_roll(self, command: Rolling) -> RollInput:
        if command.roll and command.total is not None:
            raise Refusal("invalid", "Give the faces (--roll) or the total (--total), not both.")
        if command.crit and command.fumble:
            raise Refusal("invalid", "A roll cannot be both --crit and --fumble.")
        natural = 20 if command.crit else 1 if command.fumble else None
        if natural and command.total is None:
            raise Refusal("invalid", "--crit and --fumble go with --total. Faces speak for themselves.")
        return self._typed(command, command.roll, command.total, natural)

    def typed_damage(self, command: Rolling) -> RollInput:
        if command.damage and command.damage_total is not None:
            raise Refusal("invalid", "Give the faces (--damage) or the total (--damage-total), not both.")
        return self._typed(command, command.damage, command.damage_total, None)

    def typed_either(self, command: Rolling) -> RollInput:
        """For a command with only one roll, `--roll` and `--damage` mean the same."""
        damage = self.typed_damage(command)
        return damage if damage.by else self.typed_roll(command)

    def _typed(
        self, command: Rolling, faces: tuple[int, ...], total: int | None, natural: int | None
    ) -> RollInput:
        by = self.sender.name if faces or total is not None else ""
        return RollInput(faces, total, natural, command.dice, by)


class RuleRefusal(Refusal):
    """A refusal that `--force` would overrule."""
