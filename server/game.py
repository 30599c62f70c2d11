"""One fight in memory: from a caller's command to the action that it would append."""

import secrets
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime

from domain import decide
from domain.commands import CallSaves, Command, CorrectAction, DeclareAttack, NextTurn, Redo, Undo
from domain.deeds import deed_at
from domain.events import Event
from domain.history import Action
from domain.play import Context, Party, Sender
from domain.refusal import Refusal
from domain.ruleset import Ruleset
from domain.state import DM, Fight
from projections.audience import THE_DM, Audience
from projections.previews import previews
from projections.secrecy import Sight, sight_of
from projections.timeline import Timeline
from projections.views import Preview
from server.files.encounters import Encounter


class Chance:
    """Dice and ids from the operating system. Ids are random, so a gap in them tells nothing."""

    def die(self, sides: int) -> int:
        return secrets.randbelow(sides) + 1

    def new_id(self, prefix: str) -> str:
        return prefix + secrets.token_hex(5)


def now() -> str:
    return datetime.now(UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")


@dataclass(frozen=True)
class Shown:
    """What a `--showmods` gives in place of an action."""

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
        context = Context(self.timeline.rules, Sender(), {}, self._chance.die, self._chance.new_id)
        events = decide.create(encounter.name, encounter.settings or {}, encounter.combatants, context)
        return self.timeline.stamped(events, DM, DM, now())

    def sight(self, audience: Audience) -> Sight:
        return sight_of(self.fight, self.timeline.rules, audience)

    def context(self, audience: Audience, dice: Mapping[str, str] | None = None) -> Context:
        characters = [combatant for combatant in self.fight.present() if audience.plays(combatant)]
        name = DM if audience.is_dm else ", ".join(character.name for character in characters)
        sender = Sender(audience.seat, name, tuple(character.id for character in characters))
        names = self.sight(audience).names()
        return Context(
            self.timeline.rules, sender, names, self._chance.die, self._chance.new_id, dice or {}, self.party
        )

    def decide(
        self,
        command: Command,
        audience: Audience = THE_DM,
        expect: int | None = None,
        dice: Mapping[str, str] | None = None,
    ) -> Action | Shown:
        """Nothing changes until the action is appended to the timeline."""
        if not audience.seat:
            raise Refusal("forbidden", "The table screen only shows the fight.")
        if expect is not None:
            self._require_fresh(command, audience, expect)
        context = self.context(audience, dice)
        events: Sequence[Event]
        if isinstance(command, DeclareAttack | CallSaves) and command.showmods:
            return Shown(previews(self.sight(audience), command, context))
        if isinstance(command, Undo | Redo):
            events = [self.timeline.history.decide(command, context.sender)]
        elif isinstance(command, CorrectAction):
            if not audience.is_dm:
                raise Refusal("forbidden", "Only the DM can correct an action.")
            events = decide.correct(
                self.fight, command, deed_at(self.timeline.history, command.line), context
            )
        else:
            events = decide.decide(self.fight, command, context)
        return self.timeline.stamped(events, audience.seat, context.sender.name, now())

    def _require_fresh(self, command: Command, audience: Audience, expect: int) -> None:
        """Two people who press Next, or Undo, at the same moment mean it once."""
        if not isinstance(command, NextTurn | Undo | Redo):
            return
        position, standing = self.timeline.at(audience, None)
        if expect == position:
            return
        if not isinstance(command, NextTurn) or expect > position:
            raise Refusal(
                "stale", "Something else happened first. Look again, and repeat it if you still want it."
            )
        if self.timeline.at(audience, expect)[1].head.turn != standing.head.turn:
            raise Refusal("stale", "The turn has already moved on.")
