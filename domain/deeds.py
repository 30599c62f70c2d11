"""What one earlier action did, with its answers, its added damage and its corrections so far."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal, TypeVar

from domain import events as e
from domain.history import History, Moment
from domain.state import CONCENTRATING, Combatant, Effect, Fight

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
    e.InitiativeSet,
    e.CombatantAdded,
    e.CombatantArrived,
    e.CombatantRemoved,
    e.CombatantHidden,
    e.CombatantRenamed,
    e.CreatureEdited,
    e.SettingChanged,
    e.PartyRested,
    e.PartyUpdated,
    e.WeaponsWielded,
)


@dataclass
class Deed:
    """`changes`, `laid` and `ended` are net: what the action has come to, for each combatant.

    `met` has the fight as it was when the action hurt or healed each one, and `landed` as each attack's
    damage was about to be rolled. `renewed` are those whose turn has started since, and who have their
    actions again anyway.
    """

    history: History
    number: int
    before: Fight
    seen: bool
    events: list[e.Event] = field(default_factory=list)
    changes: dict[str, Counter[Number]] = field(default_factory=dict)
    laid: dict[str, tuple[str, Effect]] = field(default_factory=dict)
    ended: dict[str, tuple[str, Effect]] = field(default_factory=dict)
    met: dict[str, Fight] = field(default_factory=dict)
    landed: dict[str, Fight] = field(default_factory=dict)
    renewed: set[str] = field(default_factory=set)

    def of(self, kind: type[E]) -> list[E]:
        return [event for event in self.events if isinstance(event, kind)]

    @property
    def actor(self) -> str:
        doers = (
            *(event.attacker for event in self.of(e.AttackDeclared)),
            *(event.who for event in self.of(e.WeaponUsed)),
        )
        return next(iter(doers), "")

    @property
    def cancelled(self) -> bool:
        return any(not event.target for event in self.of(e.ActionCorrected))

    @property
    def targets(self) -> list[str]:
        """Whom it is aimed at, as it now stands."""
        first = self.events[
            : next((at for at, event in enumerate(self.events) if isinstance(event, e.ActionCorrected)), None)
        ]
        added = [event for event in first if isinstance(event, e.EffectAdded)]
        aimed: list[list[str]] = [
            [
                event.target
                for event in first
                if isinstance(event, e.AttackDeclared) and event.attacker == self.actor
            ],
            [who for event in first if isinstance(event, e.WeaponUsed) for who in event.targets],
            [
                who
                for event in first
                if isinstance(event, e.SavesCalled) and not event.call.ends
                for who in event.call.targets
            ],
            [event.who for event in first if isinstance(event, e.DamageTaken | e.HealingReceived)],
            [event.who for event in added if event.effect.name != CONCENTRATING],
            [event.who for event in added],
        ]
        targets = list(dict.fromkeys(next(filter(None, aimed), [])))
        for correction in self.of(e.ActionCorrected):
            targets = [
                correction.new_target if who == correction.target and correction.new_target else who
                for who in targets
            ]
        return targets

    def on(self, who: str) -> list[e.Event]:
        """Its events since it was last turned on this combatant."""
        turned = [
            at
            for at, event in enumerate(self.events)
            if isinstance(event, e.ActionCorrected) and event.new_target == who
        ]
        return self.events[max(turned, default=0) :]

    def amount(self, who: str) -> int | None:
        """The damage or healing that it comes to for this target, if it has any."""
        events = self.on(who)
        for event in reversed(events):
            if isinstance(event, e.ActionCorrected) and event.target == who and event.amount is not None:
                return event.amount
        amounts = [
            event.amount or 0
            for event in events
            if isinstance(event, e.DamageTaken | e.HealingReceived) and event.who == who
        ]
        return sum(amounts) if amounts else None

    def restated(self, who: str) -> bool:
        return any(
            isinstance(event, e.ActionCorrected) and event.target == who and event.amount is not None
            for event in self.on(who)
        )

    def lineage(self, attack: str) -> list[str]:
        """This attack, then each one that it took the place of."""
        replaced: dict[str, tuple[str, ...]] = {}
        for event in self.events:
            if isinstance(event, e.ActionCorrected):
                replaced[event.new_target] = event.attacks
            elif isinstance(event, e.AttackDeclared) and event.attack == attack:
                earlier = replaced.get(event.target)
                return [attack, *(self.lineage(earlier[-1]) if earlier else ())]
        return [attack]

    def last_melee(self, attacker: str, target: str, *, without: tuple[str, ...]) -> int | None:
        """The last round in which one rolled a melee attack on the other, of all that still count."""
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
                    asked = history.moment(moment.root)
                    made = _first_made(history, asked)
                    rounds.append(history.state(made).round)
                    if made is asked:
                        return max(rounds)
        return max(rounds, default=None)

    def ways(self) -> tuple[Way, ...]:
        if self.cancelled or any(isinstance(event, _ONLY_UNDO) for event in self.events):
            return ()
        possible: dict[Way, object] = {
            "target": self.targets,
            "amount": any(self.amount(who) is not None for who in self.targets),
            "cancel": self.targets or self.changes or self.ended,
        }
        return tuple(way for way, can in possible.items() if can)


def _first_made(history: History, moment: Moment) -> Moment:
    """The action itself or, for a correction, the one that it corrects."""
    first = moment.action.events[0]
    return history.moment(first.action) if isinstance(first, e.ActionCorrected) else moment


def deed_at(history: History, number: int) -> Deed:
    root = _first_made(history, history.standing_action(number))
    assert root.parent is not None
    deed = Deed(history, root.action.number, history.state(root.parent), bool(root.action.seen_by))
    former: set[str] = set()
    later = history.standing.head.since(root.parent)
    for moment in _belonging(root, later):
        assert moment.parent is not None
        before, after = history.state(moment.parent), history.state(moment)
        judged: dict[str, Fight] = {}
        for event, fight in zip(moment.action.events, history.trail(moment), strict=False):
            if isinstance(event, e.ActionCorrected) and event.new_target:
                if event.new_target in former:
                    _write_off(deed, event.new_target)
                deed.met.pop(event.new_target, None)
                former.add(event.target)
            elif isinstance(event, e.DamageTaken | e.HealingReceived):
                deed.met.setdefault(event.who, before)
            elif isinstance(event, e.AttackJudged):
                judged[event.attack] = fight
            elif isinstance(event, e.DamageRolled):
                deed.landed.setdefault(event.subject, judged.get(event.subject, before))
        deed.events += moment.action.events
        for who, now in after.combatants.items():
            if (was := before.combatants.get(who, now)) is not now:
                _add_up(deed, was, now)
    for who in former - set(deed.targets):
        _write_off(deed, who)
    since = (event for moment in later for event in moment.action.events)
    deed.renewed = {
        who for event in since if isinstance(event, e.TurnStarted) and not event.resumed for who in event.who
    }
    return deed


def _write_off(deed: Deed, who: str) -> None:
    """What a former target had no room to get back is not owed to it later."""
    lost = {pool for event in deed.of(e.DamageTaken) if event.who == who for pool in event.lost}
    for number in (("hit_points", ""), ("temp_hit_points", ""), *(("pools", pool) for pool in lost)):
        deed.changes.get(who, Counter()).pop(number, None)


def _belonging(root: Moment, later: list[Moment]) -> Iterator[Moment]:
    roots, attacks = {root.action.number}, set[str]()
    for moment in later:
        first = moment.action.events[0]
        extra = (
            first.subject
            if isinstance(first, e.DamageRolled)
            else first.prompt.job.subject
            if isinstance(first, e.PromptOpened)
            else ""
        )
        if extra in attacks or (isinstance(first, e.ActionCorrected) and first.action == root.action.number):
            roots.add(moment.root)
        if moment.root in roots:
            attacks.update(
                event.attack for event in moment.action.events if isinstance(event, e.AttackDeclared)
            )
            yield moment


def numbers_of(combatant: Combatant) -> dict[Number, int]:
    found: dict[Number, int] = {
        ("hit_points", ""): combatant.hit_points or 0,
        ("temp_hit_points", ""): combatant.temp_hit_points,
    }
    return found | {
        (kind, name): n
        for kind in ("pools", "supplies", "loaded")
        for name, n in getattr(combatant, kind).items()
    }


def _add_up(deed: Deed, was: Combatant, now: Combatant) -> None:
    old = numbers_of(was)
    for number, value in numbers_of(now).items():
        if change := value - old.get(number, 0):
            deed.changes.setdefault(now.id, Counter())[number] += change
    for effect in was.effects:
        if effect not in now.effects and deed.laid.pop(effect.id, None) is None:
            deed.ended[effect.id] = (now.id, effect)
    for effect in now.effects:
        if effect not in was.effects:
            if deed.ended.get(effect.id) == (now.id, effect):
                del deed.ended[effect.id]
            else:
                deed.laid[effect.id] = (now.id, effect)
