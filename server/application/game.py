"""One fight in memory: from a caller's command to the action that it would append."""

import secrets
from collections.abc import Callable, Mapping
from dataclasses import dataclass

from domain import decide
from domain.engine.decision import Context, Sender
from domain.engine.ruleset import Ruleset
from domain.model.commands import (
    AddCombatants,
    CallChecks,
    CallSaves,
    CastSpell,
    Command,
    CorrectAction,
    DeclareAttack,
    MakeMove,
    Redo,
    Undo,
)
from domain.model.creatures import Creature
from domain.model.history import Action
from domain.model.party import Party
from domain.model.state import DM, Combatant, Fight
from domain.names import find
from domain.refusal import Refusal
from projections.audience import THE_DM, Audience
from projections.secrecy import Sight, sight_of
from projections.shapes import Preview
from projections.updates import players_undo
from projections.updates.timeline import Timeline
from projections.views.correction_previews import correction_previews
from projections.views.previews import previews
from server.application import freshness
from server.formats.files.encounters import Encounter
from server.store.clock import now

_PREVIEWED = (DeclareAttack, CastSpell, MakeMove, CallSaves, CallChecks)
_NO_CREATURES: dict[str, Creature] = {}
_SPAN = 2**32
# Drawn in bulk, for all fights: each call to the system lets other threads take the interpreter.
_numbers: list[int] = []
_ids: list[str] = []


class Chance:
    """Dice and ids from the operating system. Ids are random, so a gap in them tells nothing."""

    def die(self, sides: int) -> int:
        while True:
            if not _numbers:
                _numbers.extend(memoryview(secrets.token_bytes(4096)).cast("I"))
            # The highest few numbers would favour the low faces.
            if (number := _numbers.pop()) < _SPAN - _SPAN % sides:
                return number % sides + 1

    def new_id(self, prefix: str) -> str:
        if not _ids:
            _ids.extend(secrets.token_bytes(2560).hex(" ", 5).split())
        return prefix + _ids.pop()


@dataclass(frozen=True)
class Previews:
    """What `--showmods` or `--preview` gives in place of an action."""

    previews: tuple[Preview, ...]


class Game:
    def __init__(self, rules: Ruleset, chance: Chance | None = None) -> None:
        self.timeline = Timeline(rules)
        self.party = Party()
        self._chance = chance or Chance()

    @property
    def fight(self) -> Fight:
        return self.timeline.history.fight

    def opening(self, encounter: Encounter) -> Action:
        decision = decide.create(
            encounter.name, encounter.settings or {}, encounter.combatants, self.context(THE_DM)
        )
        return self.timeline.new_action(decision.events, decision.trail, DM, DM, now())

    def party_update(self) -> Action | None:
        """The action that gives the characters what has happened to them elsewhere, if anything has."""
        decision = decide.catch_up(self.fight, self.context(THE_DM))
        return self.timeline.new_action(decision.events, decision.trail, DM, DM, now()) if decision else None

    def names_member(self, command: AddCombatants) -> bool:
        """A member of the party comes before a namesake in the library."""
        return not command.library and command.creature is None and bool(self.party.named(command.name))

    def sight(self, audience: Audience) -> Sight:
        return sight_of(self.fight, self.timeline.rules, audience)

    def combatant(self, typed: str, audience: Audience = THE_DM) -> Combatant:
        """To a player, one who is unseen does not exist."""
        return self.fight.combatants[find(typed, self.sight(audience).names(), "combatant", "not-found")]

    def context(
        self,
        audience: Audience,
        dice: Mapping[str, str] | None = None,
        library: dict[str, Creature] | None = _NO_CREATURES,
        other_library: dict[str, Creature] | None = _NO_CREATURES,
    ) -> Context:
        sender = Sender() if audience.seat == DM else self._player(audience)
        chance, timeline = self._chance, self.timeline
        names = timeline.names(audience)
        return Context(
            timeline.rules,
            sender,
            names,
            chance.die,
            chance.new_id,
            dice or {},
            self.party,
            timeline.history,
            library,
            other_library,
        )

    def _player(self, audience: Audience) -> Sender:
        own = {c.id: c.name for c in self.fight.present() if audience.plays(c)}
        return Sender(audience.seat, ", ".join(own.values()), tuple(own))

    def decide(
        self,
        command: Command,
        audience: Audience = THE_DM,
        expect: int | None = None,
        dice: Mapping[str, str] | None = None,
        is_repeat: Callable[[], bool] = lambda: False,
        library: dict[str, Creature] | None = _NO_CREATURES,
        other_library: dict[str, Creature] | None = _NO_CREATURES,
    ) -> Action | Previews:
        """Nothing changes until the action is appended to the timeline.

        `expect` is the position that the sender saw, and `is_repeat` whether it has sent the same since.
        """
        if not audience.seat:
            raise Refusal("forbidden", "The table screen only shows the fight.")
        context, timeline = self.context(audience, dice, library, other_library), self.timeline
        sender, fight = context.sender, timeline.history.fight
        if type(command) is Undo or type(command) is Redo:
            freshness.require_latest(timeline, audience, expect)
            move = (
                players_undo.decide(timeline, audience, command)
                if type(command) is Undo and not audience.is_dm
                else timeline.history.decide(command, sender.seat)
            )
            return timeline.new_undo_or_redo(move, sender.seat, sender.name, now())
        if type(command) is CorrectAction:
            if command.preview:
                return Previews(correction_previews(fight, command, context))
            decision = decide.decide(fight, command, context)
        elif isinstance(command, _PREVIEWED) and command.showmods:
            return Previews(previews(self.sight(audience), command, context))
        elif expect is not None:
            decision = freshness.decide_if_fresh(timeline, audience, context, command, expect, is_repeat)
        else:
            decision = decide.decide(fight, command, context)
        return timeline.new_action(decision.events, decision.trail, sender.seat, decision.sender.name, now())
