"""What one earlier action did, including its answers, its added damage and its corrections so far."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import takewhile
from typing import Literal, NamedTuple, TypeVar

from domain.corrections.health_ledger import CORRECTED
from domain.engine.ruleset import Ruleset
from domain.mechanics.riders import HIT
from domain.model import events as e
from domain.model.activities import Activity, activity_of, every_node
from domain.model.creatures import FORM
from domain.model.history import History, Moment
from domain.model.state import CONCENTRATING, Combatant, Fight, HeldJob, Job, Laid, Prompt, SaveCall
from domain.slicing import yielding

E = TypeVar("E", bound=e.Event)
Way = Literal["target", "amount", "cancel"]
Number = tuple[str, str]
"""One of a combatant's numbers: its kind and, within a map, its name."""

_ONLY_UNDO = (
    e.FightCreated,
    e.FightStarted,
    e.FightEnded,
    e.TurnEnded,
    e.TurnStarted,
    e.TurnDelayed,
    e.TurnReclaimed,
    e.CombatantHidden,
    e.CombatantRenamed,
    e.SettingChanged,
    e.PartyRested,
    e.TimePassed,
    e.PartyUpdated,
)
_OF_SUMMONS_AND_FORMS = (
    e.InitiativeSet,
    e.CombatantAdded,
    e.CombatantArrived,
    e.CombatantRemoved,
    e.CreatureEdited,
    e.WeaponsWielded,
)
"""These follow from an effect, and go with it. A command that only does this cannot be corrected."""


_TOUCHING = (
    e.DamageTaken
    | e.HealingReceived
    | e.NumberSet
    | e.EffectAdded
    | e.EffectEnded
    | e.ShotFired
    | e.WeaponReloaded
)


def of_kind(kind: type[E], events: Iterable[e.Event]) -> list[E]:
    return [event for event in events if isinstance(event, kind)]


def is_rider(event: e.Event) -> bool:
    return isinstance(event, e.WeaponUsed) and event.entry is not None and event.entry.on == HIT


class LoggedEvent(NamedTuple):
    """The event at an `index` of a `line` of the log, with the fight around it and who may see it.

    `corrects` says whether the event is part of a correction.
    """

    line: int
    index: int  # type: ignore[assignment]
    event: e.Event
    before: Fight
    after: Fight
    visible_to: str
    corrects: bool


@dataclass
class ActionOutcome:
    """`changes`, `laid` and `ended` are the action's net result for each combatant.

    `touched` are those whose numbers or conditions it bears on. `renewed` are those whose turn has started
    since, and who have their actions again anyway. `refilled` has the last line that put a combatant's
    number to a value, after which nothing that was spent of it before is owed. A `partial` outcome has only
    some of the action's events.
    """

    history: History
    number: int
    before: Fight
    seen: bool
    renewed: set[str]
    refilled: dict[tuple[str, Number], int]
    partial: bool = False
    log: list[LoggedEvent] = field(default_factory=list)
    events: list[e.Event] = field(default_factory=list)
    touched: dict[str, None] = field(default_factory=dict)
    changes: dict[str, Counter[Number]] = field(default_factory=dict)
    laid: dict[str, Laid] = field(default_factory=dict)
    ended: dict[str, Laid] = field(default_factory=dict)

    def add(self, logged: LoggedEvent) -> None:
        self.log.append(logged)
        self.events.append(event := logged.event)
        if not isinstance(event, _TOUCHING) or (isinstance(event, e.NumberSet) and event.reason == FORM):
            return
        who = event.who
        self.touched[who] = None
        was, now = logged.before.combatants[who], logged.after.combatants[who]
        old = numbers_of(was)
        for number, value in numbers_of(now).items():
            if (change := value - old.get(number, 0)) and self.refilled.get((who, number), 0) < logged.line:
                self.changes.setdefault(who, Counter())[number] += change
        for effect in was.effects:
            if effect not in now.effects and self.laid.pop(effect.id, None) is None:
                self.ended[effect.id] = Laid(who, effect)
        for effect in now.effects:
            if effect not in was.effects:
                if self.ended.get(effect.id) == Laid(who, effect):
                    del self.ended[effect.id]
                else:
                    self.laid[effect.id] = Laid(who, effect)

    def part(self, log: Iterable[LoggedEvent]) -> "ActionOutcome":
        part = ActionOutcome(
            self.history, self.number, self.before, self.seen, self.renewed, self.refilled, partial=True
        )
        for logged in log:
            part.add(logged)
        return part

    def still_waits(self, fight: Fight) -> bool:
        """Whether a job of this action is held back by another's prompt."""
        return any(event.wait.id in fight.waits for event in self.of(e.WaitBegan))

    def open_prompts(self, fight: Fight) -> list[Prompt]:
        return [event.prompt for event in self.of(e.PromptOpened) if event.prompt.id in fight.prompts]

    def of(self, kind: type[E]) -> list[E]:
        return of_kind(kind, self.events)

    @property
    def actor(self) -> str:
        doers = [event.attacker for event in self.of(e.AttackDeclared)]
        doers += [event.who for event in self.of(e.WeaponUsed)]
        return doers[0] if doers else ""

    @property
    def cancelled(self) -> bool:
        return any(not event.target for event in self.of(e.ActionCorrected))

    @property
    def targets(self) -> list[str]:
        """The action's targets, after any correction."""
        first = list(takewhile(lambda event: not isinstance(event, e.ActionCorrected), self.events))
        added, actor = of_kind(e.EffectAdded, first), self.actor
        calls = [event.call for event in of_kind(e.SavesCalled, first)]
        aimed: list[list[str]] = [
            [event.target for event in of_kind(e.AttackDeclared, first) if event.attacker == actor],
            [who for event in of_kind(e.WeaponUsed, first) for who in event.targets],
            [who for call in calls if not call.ends for who in call.targets],
            [event.who for event in first if isinstance(event, e.DamageTaken | e.HealingReceived)],
            [event.who for event in added if event.effect.name != CONCENTRATING],
            [event.who for event in added],
        ]
        targets = list(dict.fromkeys(next(filter(None, aimed), [])))
        for correction in self.of(e.ActionCorrected):
            if correction.new_target:
                targets = [correction.new_target if who == correction.target else who for who in targets]
        return targets

    def on(self, who: str) -> list[e.Event]:
        """The action's events since a correction last made this combatant its target."""
        start = 0
        for at, event in enumerate(self.events):
            if isinstance(event, e.ActionCorrected) and event.new_target == who:
                start = at
        return self.events[start:]

    def dealt(self, who: str) -> list[tuple[str, int]]:
        """The subject and the amount of each damage or healing that the action still gives this target."""
        dealt: list[tuple[str, int]] = []
        restated = False
        for event in self.on(who):
            if isinstance(event, e.ActionCorrected):
                restated = event.target == who and event.amount is not None
                dealt = [(dealt[0][0] if dealt else "", event.amount or 0)] if restated else dealt
            elif isinstance(event, e.HealthRecounted) and event.who == who and not restated:
                replaced = [one for one in dealt if one[0] in event.recount.replaces][:1]
                dealt = [one for one in dealt if one[0] not in event.recount.without]
                for one in replaced:
                    dealt.remove(one)
            elif isinstance(event, e.DamageTaken | e.HealingReceived) and event.who == who:
                subject = event.subject if isinstance(event, e.DamageTaken) else ""
                dealt += [(subject, event.amount or 0)] if subject or not restated else []
        return dealt

    def amount(self, who: str) -> int | None:
        """The sum of the damage or healing that the action gives this target, if there is any."""
        dealt = self.dealt(who)
        return sum(amount for _, amount in dealt) if dealt else None

    def restated(self, who: str) -> bool:
        """Whether the DM corrected this target's amount, and no damage has been rolled for it since."""
        for event in reversed(self.on(who)):
            if isinstance(event, e.DamageRolled) and not event.extra:
                return False
            if isinstance(event, e.ActionCorrected) and event.target == who and event.amount is not None:
                return True
        return False

    def lineage(self, attack: str) -> list[str]:
        """This attack, then each one that it took the place of."""
        replaced: dict[str, tuple[str, ...]] = {}
        for event in self.events:
            if isinstance(event, e.ActionCorrected):
                replaced[event.new_target or event.target] = event.attacks or replaced.get(event.target, ())
            elif isinstance(event, e.AttackDeclared) and event.attack == attack:
                earlier = replaced.get(event.target)
                return [attack, *(self.lineage(earlier[-1]) if earlier else ())]
        return [attack]

    def last_melee(self, attacker: str, target: str, *, without: tuple[str, ...]) -> int | None:
        """The last round in which the attacker rolled a melee attack on the target that still counts."""
        history, struck, rolled, rounds = self.history, set(without), set(), []
        for moment in history.standing.head.back():
            for event in reversed(moment.action.events):
                if isinstance(event, e.ActionCorrected):
                    struck.update(event.attacks)
                elif isinstance(event, e.AttackRolled) and event.attack not in struck:
                    rolled.add(event.attack)
                elif (
                    isinstance(event, e.AttackDeclared)
                    and (event.attacker, event.target, event.melee) == (attacker, target, True)
                    and event.attack in rolled
                ):
                    made = history.first_made(moment)
                    rounds.append(history.state(made).round)
                    if made is history.asker(moment):
                        return max(rounds)
        return max(rounds, default=None)

    def activities(self) -> list[Activity]:
        users = self.before.combatants
        used = [one.entry or users[one.who].creature.weapon(one.weapon) for one in self.of(e.WeaponUsed)]
        used += [one.weapon for one in self.of(e.AttackDeclared) if one.attacker == self.actor]
        return [activity_of(one) for one in used if one]

    def calls(self) -> list[SaveCall]:
        return [event.call for event in self.of(e.SavesCalled)]

    def can_redo_rolls(self) -> bool:
        """Of the nodes that follow a save, only effects can be laid as of their time."""
        jobs = (job for call in self.calls() for job in (call.on_failure, call.on_success) if job)
        only_lays = all(node.kind in ("effect", "remark") for job in jobs for node in every_node(job.nodes))
        return only_lays and all(one.can_redo_rolls for one in self.activities())

    def _can_change_target(self) -> bool:
        """A rider moves with its hit if it only adds damage. Nothing moves once someone has reacted."""
        uses = self.of(e.WeaponUsed)
        if is_rider(self.events[0]) or any(use.who != self.actor for use in uses):
            return False
        if any(
            self._harms_another(at) for at, event in enumerate(self.events) if type(event) is e.TriggerFired
        ):
            return False
        riders = [activity_of(use.entry) for use in uses if use.entry and is_rider(use)]
        if any(node.kind != "damage" or node.on_user for one in riders for node in one.nodes):
            return False
        if uses and uses[0].entry and not is_rider(uses[0]):
            return len(uses) == len(riders) + 1 and activity_of(uses[0].entry).can_be_performed_anew
        brings_more = any(call.on_failure or call.afterwards for call in self.calls())
        return not brings_more and all(one.can_change_target or one in riders for one in self.activities())

    def _harms_another(self, at: int) -> bool:
        """Whether the target's trigger that fired here did more than lay an effect on its own bearer."""
        fired, following = self.events[at], self.events[at + 1 : at + 2]
        assert isinstance(fired, e.TriggerFired)
        is_own = any(event.who == fired.who for event in of_kind(e.EffectAdded, following))
        return fired.who != self.actor and not is_own

    def ways(self) -> tuple[Way, ...]:
        if self.cancelled or any(isinstance(event, _ONLY_UNDO) for event in self.events):
            return ()
        is_play = self.actor or self.of(e.DamageTaken) or self.calls()
        if not is_play and any(isinstance(event, _OF_SUMMONS_AND_FORMS) for event in self.events):
            return ()
        used, fired = self.activities(), self.of(e.TriggerFired)
        turns_on_damage = any(one.reads_damage for one in used) or any(
            one.moment == "falling" for one in fired
        )
        possible: dict[Way, object] = {
            "target": self.targets and self._can_change_target(),
            "amount": not turns_on_damage and any(self.amount(who) is not None for who in self.targets),
            "cancel": self.targets or self.touched,
        }
        return tuple(way for way, can in possible.items() if can)


def _released(history: History, moment: Moment) -> Moment:
    """The line of a command that was held for the DM's answer stands for the action that came of it."""
    for later in history.standing.head.since(moment) if _held_by(moment) else ():
        if any(
            answer.prompt == _held_by(moment) for answer in of_kind(e.PromptAnswered, later.action.events)
        ):
            moment = later
    return moment


def _held_by(moment: Moment) -> str:
    last = moment.action.events[-1]
    return last.prompt.id if isinstance(last, e.PromptOpened) and type(last.prompt.job) is HeldJob else ""


def outcome_at(history: History, number: int, rules: Ruleset) -> ActionOutcome:
    root = history.first_made(_released(history, history.standing_action(number)))
    assert root.parent is not None
    later = history.standing.head.since(root.parent)
    since = [event for moment in yielding(later) for event in moment.action.events]
    renewed = {
        who
        for event in yielding(since)
        if isinstance(event, e.TurnStarted) and not event.resumed
        for who in event.who
    }
    corrections = (event for event in yielding(since) if isinstance(event, e.ActionCorrected))
    void = {event.action for event in corrections if event.new_target or not event.target}
    own = list(_belonging(history, root, later, void))
    void.update(owner.root for _, owner, _ in own)
    refilled = {
        refill: moment.action.number
        for moment in yielding(later)
        if moment.root not in void
        for event in moment.action.events
        if (refill := _refill(event, history.fight, rules))
    }
    done = ActionOutcome(
        history, root.action.number, history.state(root.parent), bool(root.action.seen_by), renewed, refilled
    )
    for moment, owner, run in own:
        action, trail = moment.action, history.trail(moment)
        corrects = history.first_made(owner) is not history.asker(owner)
        for at in run:
            event, visible_to = action.events[at], action.visibility[at]
            done.add(LoggedEvent(action.number, at, event, trail[at], trail[at + 1], visible_to, corrects))
    return done


def _refill(event: e.Event, fight: Fight, rules: Ruleset) -> tuple[str, Number] | None:
    """The number that an event sets or restores, whatever its value was.

    `set` is recognised by its empty reason. `equip` has none either, but only adds to a supply.
    """
    if isinstance(event, e.WeaponReloaded) and event.loaded is not None:
        return event.who, ("loaded", event.weapon)
    if not isinstance(event, e.NumberSet) or event.reason == CORRECTED:
        return None
    rises = event.value > (event.was or 0)
    is_set = not event.reason and not (rises and event.kind == "supplies")
    pool = rules.pools(fight.combatants[event.who].creature).get(event.name)
    is_restored = rises and event.kind == "pools" and not (pool and pool.tally)
    return (event.who, (event.kind, event.name)) if is_set or is_restored else None


def _belonging(
    history: History, root: Moment, later: list[Moment], void: set[int]
) -> Iterator[tuple[Moment, Moment, range]]:
    """The action's runs of events: the moment that holds each, the action that it carries on, its places.

    Added damage or a rider that is `void` does not belong: it was cancelled, or moved, by itself.
    """
    roots, attacks = {root.action.number}, set[str]()
    for moment in yielding(later):
        match moment.action.events[0]:
            case e.ActionCorrected(action=root.action.number):
                roots.add(moment.root)
            case e.ActionCorrected(action=corrected) as first if first.roller and corrected in roots:
                roots.add(moment.root)
            case e.WeaponUsed(who=who) as first if is_rider(first) and moment.root not in void:
                if (joined := history.before(moment).last_hit(who)) and joined.id in attacks:
                    roots.add(moment.root)
            case e.DamageRolled(subject=hit) | e.PromptOpened(prompt=Prompt(job=Job(subject=hit))):
                if hit in attacks and moment.root not in void:
                    roots.add(moment.root)
        for owner, run in history.parts(moment):
            if history.asker(owner).action.number in roots:
                events = moment.action.events[run.start : run.stop]
                attacks.update(event.attack for event in of_kind(e.AttackDeclared, events))
                yield moment, owner, run


def numbers_of(combatant: Combatant) -> dict[Number, int]:
    found: dict[Number, int] = {
        ("max_hit_points", ""): combatant.max_hit_points or 0,
        ("hit_points", ""): combatant.hit_points or 0,
        ("temp_hit_points", ""): combatant.temp_hit_points,
    }
    return found | {
        (kind, name): n
        for kind in ("pools", "supplies", "loaded")
        for name, n in getattr(combatant, kind).items()
    }
