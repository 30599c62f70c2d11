"""The attack rolls and saves of an action, each with the events that followed from it."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby
from typing import Literal

from msgspec.structs import replace

from domain.corrections.action_outcome import ActionOutcome, LoggedEvent, is_rider, of_kind
from domain.dice.expressions import Plan, Term
from domain.dice.rolls import Roll
from domain.engine.ruleset import Ruleset
from domain.engine.situation import situation_of
from domain.mechanics.effects import IDLE
from domain.model import events as e
from domain.model.state import CONCENTRATING, DM, HITS, SaveCall

RollKind = Literal["attack", "save", "death-save"]


@dataclass(eq=False)
class MadeRoll:
    """One roll of an `action`, through all its corrections. `about` is an attack's target, or whoever saves.

    `first` and `last` are its original and its latest event, and `subjects` the ids of the attacks or calls
    that it has served. It was asked for because of its `cause`. `defense` is what the target did on
    seeing it, and `consequences` what its verdict brought.
    """

    action: ActionOutcome
    kind: RollKind
    roller: str
    about: str
    first: LoggedEvent
    last: LoggedEvent
    roll: Roll
    plan: Plan
    cause: "MadeRoll | None" = None
    subjects: list[str] = field(default_factory=list)
    lines: set[int] = field(default_factory=set)
    defense: list[LoggedEvent] = field(default_factory=list)
    consequences: list[LoggedEvent] = field(default_factory=list)

    def causes(self) -> Iterator["MadeRoll"]:
        cause = self.cause
        while cause is not None:
            yield cause
            cause = cause.cause

    @property
    def call(self) -> SaveCall:
        return self.last.before.saves[self.subjects[-1]].call

    @property
    def passed(self) -> bool:
        """Whether the dice passed the save, before any legendary resistance."""
        return isinstance(self.last.event, e.SaveRolled) and self.last.event.passed

    @property
    def dice(self) -> tuple[int, ...]:
        return self.plan.dice

    @property
    def faces(self) -> tuple[int, ...]:
        """The faces of the roll. One that was given as a total has none."""
        return tuple(die.face for part in self.roll.parts for die in part.dice[: part.term.count])

    @property
    def seen(self) -> bool:
        return self.first.visible_to != DM or any(one.visible_to != DM for one in self.consequences[:1])

    def title(self) -> str:
        fight = self.last.before
        roller = fight.combatants[self.roller].name
        if self.kind == "attack":
            return f"{roller}'s attack on {fight.combatants[self.about].name}"
        if self.kind == "death-save":
            return f"{roller}'s death save"
        call = self.call
        return f"{roller}'s {call.title}{f' ({call.name})' if call.name else ''}"


def rolls_of(done: ActionOutcome, rules: Ruleset) -> list[MadeRoll]:
    reader = _Reader(done, rules)
    for logged in () if done.cancelled else done.log:
        reader.read(logged)
    return reader.rolls


class _Reader:
    """Finds each event's cause by order: an event follows its cause, or the answer to its cause's prompt."""

    def __init__(self, action: ActionOutcome, rules: Ruleset) -> None:
        self.rolls: list[MadeRoll] = []
        self._action, self._rules = action, rules
        self._owner: MadeRoll | None = None
        self._redone: MadeRoll | None = None
        self._asked_plan: Plan | None = None
        self._attacks: dict[str, MadeRoll] = {}
        self._saves: dict[tuple[str, str], MadeRoll] = {}
        self._owner_of: dict[str, MadeRoll | None] = {}
        self._defending: MadeRoll | None = None

    def read(self, logged: LoggedEvent) -> None:
        if not logged.index or isinstance(logged.event, e.WaitEnded):
            self._owner = self._defending = self._asked_plan = None
        self._follow(logged)
        owner, event = self._owner, logged.event
        if _lapses_or_resumes(logged, self._action):
            return
        if self._defending is not None:
            self._defending.defense.append(logged)
        elif owner is not None and logged.corrects and _refunds(event, owner.defense):
            owner.defense.append(logged)
        elif owner is not None:
            # A bonus that a save used up is used up whatever the die showed.
            used_by_save = (
                owner.kind == "save" and isinstance(event, e.EffectEnded) and event.reason == "used up"
            )
            for made in (*[owner] * (not used_by_save), *owner.causes()):
                made.consequences.append(logged)

    def _follow(self, logged: LoggedEvent) -> None:
        """Find the roll that this event, and those after it, follow from."""
        match event := logged.event:
            case e.ActionCorrected():
                self._corrected(event)
            case e.WeaponUsed() if is_rider(event) and (hit := logged.before.last_hit(event.who)):
                self._owner = self._attacks.get(hit.id)
            case e.PromptOpened():
                self._owner_of[event.prompt.id] = self._owner
            case e.PromptAnswered() | e.PromptCancelled() if not logged.index:
                self._owner = self._owner_of.get(event.prompt)
                self._asked_plan = logged.before.prompts[event.prompt].plan
            case e.WaitBegan():
                self._owner_of[event.wait.id] = self._owner
            case e.WaitEnded():
                self._owner = self._owner_of.get(event.wait)
            case e.SavesCalled():
                redone = self._redone = self._redone or self._with_another_dc(event.call)
                self._owner_of[event.call.id] = (
                    redone.cause if redone and redone.kind == "save" else self._owner
                )
            case e.SaveRolled() if not logged.before.saves[event.call].call.is_death_save:
                if event.roll is not None:
                    self._saved(logged, event, event.roll)
                self._owner = self._saves.get((event.call, event.who)) or self._owner_of.get(event.call)
            case e.SaveSettled():
                # The events that a correction adds after a save still follow from that save.
                own = self._saves.get((event.call, event.who))
                self._owner = own if own and own.last is not own.first else self._owner_of.get(event.call)
            case e.TurnEnded() | e.TurnStarted():
                self._owner = None
            case e.DamageTaken() if (event.subject, event.who) in self._saves:
                self._owner = self._saves[event.subject, event.who]
            case e.DamageRolled():
                self._owner = self._attacks.get(event.subject) or self._owner_of.get(event.subject)
            case e.AttackRolled() if event.roll is not None:
                self._attacked(logged, event.attack, event.roll)
            case e.DefenseChosen():
                self._defending = self._attacks.get(event.attack)
            case e.AttackJudged():
                self._owner, self._defending = self._attacks.get(event.attack), None
                if event.outcome not in HITS:
                    self.rolls = [made for made in self.rolls if self._owner not in [*made.causes()]]
            case e.AttackClosed() if self._owner is not None and self._owner.last is self._owner.first:
                self._owner = None
            case e.DiceRolled() if event.title == self._rules.dying.save_title:
                self._made("death-save", event.who, event.who, logged, event.title, event.roll)
                self._owner = None

    def _with_another_dc(self, call: SaveCall) -> MadeRoll | None:
        """The save that this call repeats, because a corrected hit has changed its DC."""
        same = replace(call, id="", dc=None)
        for made in self.rolls:
            follows = made.kind == "save" and made.cause and made.cause is self._owner
            if follows and made.call.dc != call.dc and replace(made.call, id="", dc=None) == same:
                return made
        return None

    def _corrected(self, event: e.ActionCorrected) -> None:
        subjects = (*event.attacks, *event.rolls)
        redone = (made for made in self.rolls if made.about == event.target and made.subjects[-1] in subjects)
        self._owner = self._redone = next(redone, None)
        if event.new_target:
            self.rolls = [made for made in self.rolls if made is self._redone or made.about != event.target]
            if self._redone is not None:
                self._redone.defense = []

    def _attacked(self, logged: LoggedEvent, attack_id: str, roll: Roll) -> None:
        fight = logged.before
        attack = fight.attacks[attack_id]
        if self._amends(self._attacks.get(attack_id), logged, roll):
            return
        if roll.way == "total" and self._redone is None:
            self._asked_plan = self._asked_plan or self._rules.attack_roll(situation_of(fight, attack))
        self._attacks[attack_id] = self._made(
            "attack", attack.attacker, attack.target, logged, attack_id, roll
        )
        self._owner = None

    def _saved(self, logged: LoggedEvent, event: e.SaveRolled, roll: Roll) -> None:
        fight, who = logged.before, event.who
        if self._amends(self._saves.get((event.call, who)), logged, roll):
            return
        if roll.way == "total" and self._redone is None:
            plan = self._asked_plan or self._rules.save_roll(
                fight, fight.combatants[who], fight.saves[event.call].call
            )
            self._asked_plan = plan if isinstance(plan, Plan) else None
        made = self._saves[event.call, who] = self._made("save", who, who, logged, event.call, roll)
        made.cause = self._owner_of.get(event.call)

    def _amends(self, made: MadeRoll | None, logged: LoggedEvent, roll: Roll) -> bool:
        """A roll that a reaction has changed is still one roll."""
        if made is not None:
            made.last, made.roll, self._asked_plan = logged, roll, None
            made.plan = made.plan if roll.way == "total" else _plan_of(roll)
            made.lines.add(logged.line)
        return made is not None

    def _made(
        self, kind: RollKind, roller: str, about: str, logged: LoggedEvent, subject: str, roll: Roll
    ) -> MadeRoll:
        made = self._redone
        if made is not None and logged.corrects and (made.kind, made.roller) == (kind, roller):
            made.about, made.last, made.roll, self._redone = about, logged, roll, None
        else:
            plan = self._asked_plan if roll.way == "total" else None
            made = MadeRoll(self._action, kind, roller, about, logged, logged, roll, plan or _plan_of(roll))
            self.rolls.append(made)
        self._asked_plan = None
        made.subjects.append(subject)
        made.lines.add(logged.line)
        return made


def _lapses_or_resumes(logged: LoggedEvent, action: ActionOutcome) -> bool:
    """An idle concentration ends, and comes back, by the state of all its targets, and not by one roll."""
    event = logged.event
    if isinstance(event, e.EffectAdded) and event.effect.name == CONCENTRATING:
        # One that was broken comes back only with the DM's answer, which is an action of its own.
        return isinstance(action.history.moment(logged.line).action.events[0], e.ActionCorrected)
    return isinstance(event, e.EffectEnded) and event.reason == IDLE


def _refunds(event: e.Event, defense: list[LoggedEvent]) -> bool:
    """Whether a correction's event gives back some of what a defence cost."""
    paid = [one.event for one in defense]
    if isinstance(event, e.NumberSet):
        return any((one.who, one.name) == (event.who, event.name) for one in of_kind(e.NumberSet, paid))
    if isinstance(event, e.EffectEnded):
        return any(one.effect.id == event.effect for one in of_kind(e.EffectAdded, paid))
    return isinstance(event, e.ActionRefunded)


def _plan_of(roll: Roll) -> Plan:
    """The plan that a roll was made from. Where its dice have roles, each role was a term."""
    terms: list[Term] = []
    for part in roll.parts:
        if any(die.role for die in part.dice):
            roles = groupby(part.dice, lambda die: die.role)
            terms += [Term(len(list(dice)), part.term.sides, label=role) for role, dice in roles]
        else:
            terms.append(part.term)
    return Plan(tuple(terms), roll.reasons)
