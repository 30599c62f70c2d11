"""All that has changed one combatant's health, in order, as the corrections so far have left it.

A correction edits this list, and `recounts.py` plays it again. Adding the difference to the
present numbers would be wrong: healing stops at the maximum, damage at 0, and pools take damage first.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from msgspec.structs import replace

from domain.dice.rolls import Roll
from domain.engine.bonuses import is_boon
from domain.engine.ruleset import Dying
from domain.model import events as e
from domain.model.characters import CARRIED
from domain.model.history import History, Moment
from domain.model.state import CONCENTRATING, Effect, Fight, Outcome, Recount
from domain.slicing import yielding

CORRECTED = "corrected"
"""The reason that a correction gives for what it changes."""

_BEARING_ON_HEALTH = frozenset(
    {
        e.CombatantAdded,
        e.CreatureEdited,
        e.DamageTaken,
        e.DiceRolled,
        e.EffectAdded,
        e.EffectEnded,
        e.HealingReceived,
        e.HealthRecounted,
        e.NumberSet,
    }
)


class Posting(NamedTuple):
    """An event that counts at `line` of the log, as part of these `actions`.

    Added damage is part of its own action and of its attack's. A `relative` number moves by as much as it
    did, and is not put to its value.
    """

    line: int
    actions: tuple[int, ...]
    event: e.Event
    relative: bool = False

    @property
    def subject(self) -> str:
        return subject_of(self.event)


def subject_of(event: e.Event) -> str:
    """What a `Recount` calls this event by."""
    match event:
        case e.DamageTaken():
            return event.subject
        case e.EffectAdded():
            return event.effect.id
        case e.EffectEnded():
            return event.effect
        case e.DiceRolled():
            return event.title
    return ""


@dataclass
class _Index:
    """The standing actions from one on, by the combatant whose health they bear on.

    Each has the number of the action that its events count as part of.
    """

    start: Moment
    actions: dict[str, list[tuple[Moment, int, list[e.Event]]]] = field(default_factory=dict)
    outcomes: dict[str, Outcome] = field(default_factory=dict)
    made_in: dict[str, int] = field(default_factory=dict)


def _index(history: History, action: int) -> _Index:
    """The index starts at the earliest action corrected since, because the states after it are outdated."""
    if isinstance(kept := history.derived.get((_Index, action)), _Index):
        return kept
    moments, earliest = [], action
    for moment in history.standing.head.back():
        if moment.action.number < earliest:
            break
        moments.append(moment)
        if isinstance(first := moment.action.events[0], e.ActionCorrected):
            earliest = min(earliest, first.action)
    index = history.derived[_Index, action] = _Index(moment)
    for moment in yielding(reversed(moments)):
        for owner, run in history.parts(moment):
            events = moment.action.events[run.start : run.stop]
            made_in = history.first_made(owner).action.number
            for who, own in _by_combatant(events).items():
                index.actions.setdefault(who, []).append((moment, made_in, own))
            for event in events:
                if type(event) is e.AttackJudged:
                    index.outcomes[event.attack], index.made_in[event.attack] = event.outcome, made_in
    return index


def _by_combatant(events: Sequence[e.Event]) -> dict[str, list[e.Event]]:
    found: defaultdict[str, list[e.Event]] = defaultdict(list)
    # A corrected death save's roll is only for the log. Its result counts through its recount.
    retold = events[1] if len(events) > 1 and type(events[0]) is e.ActionCorrected else None
    for event in events:
        if type(event) in _BEARING_ON_HEALTH and not (event is retold and type(event) is e.DiceRolled):
            found[event.who].append(event)  # type: ignore[attr-defined]
    return found


class Ledger:
    """One combatant's postings from `action` on, up to the `pending` events of the present command.

    `start` is the fight before the first posting. `effects` has each effect that a posting names, and
    `outcomes` the verdict of each attack.
    """

    def __init__(
        self, history: History, dying: Dying, who: str, action: int, pending: Sequence[e.Event]
    ) -> None:
        index = _index(history, action)
        actions = index.actions.get(who, [])
        joined = bool(actions) and type(actions[0][2][0]) is e.CombatantAdded
        self.who, self._dying, self._made_in = who, dying, index.made_in
        self.start: Fight = history.state(actions[0][0] if joined else index.start)
        self.effects = {effect.id: effect for effect in self.start.combatants[who].effects}
        self.outcomes = index.outcomes | {v.attack: v.outcome for v in pending if type(v) is e.AttackJudged}
        self.postings: list[Posting] = []
        for moment, made_in, events in yielding(actions[joined:]):
            self._post(moment.action.number, made_in, events)
        self._post(len(history.actions), action, _by_combatant(pending).get(who, ()))

    def _post(self, line: int, action: int, events: Sequence[e.Event]) -> None:
        """Leave out the events that the rules derived from others, since the replay derives them again."""
        earlier: set[type] = set()
        for at, event in enumerate(events):
            if isinstance(event, e.EffectAdded):
                self.effects[event.effect.id] = event.effect
            if isinstance(event, e.DiceRolled) and event.title != self._dying.save_title:
                continue
            if isinstance(event, e.HealthRecounted):
                self.postings = self.recounted(event.recount)
            elif (
                isinstance(event, e.NumberSet)
                and earlier == {e.NumberSet}
                and _meets_the_maximum(event, events[at - 1])
            ):
                # Keep only the number that the DM set. The replay moves the other one if it has to.
                if event.value > (event.was or 0):
                    self.postings[-1] = self.postings[-1]._replace(event=event)
            elif not (
                self._follows_from(event, earlier) or (at and self._follows_boon(event, events[at - 1]))
            ):
                relative = isinstance(event, e.NumberSet) and _is_relative(event, earlier)
                actions = action, self._made_in.get(subject_of(event), action)
                self.postings.append(Posting(line, actions, event, relative))
            earlier.add(type(event))

    def _follows_boon(self, event: e.Event, previous: e.Event) -> bool:
        """Whether hit points moved with a raised maximum, as its effect began or ended."""
        if not (isinstance(event, e.NumberSet) and isinstance(previous, e.EffectAdded | e.EffectEnded)):
            return False
        effect = self.effects.get(subject_of(previous), Effect("", ""))
        return event.kind == "hit_points" and event.reason != CORRECTED and any(map(is_boon, effect.bonuses))

    def _follows_from(self, event: e.Event, earlier: set[type]) -> bool:
        recounted = e.HealthRecounted in earlier
        hurt_or_healed = bool(earlier - {e.EffectAdded, e.EffectEnded, e.CreatureEdited})
        match event:
            case e.DamageTaken():
                return event.wounds is not None
            case e.HealingReceived():
                return recounted or e.DiceRolled in earlier
            case e.EffectAdded() | e.EffectEnded():
                effect = self.effects.get(subject_of(event), Effect("", CONCENTRATING))
                return effect.name == CONCENTRATING or (hurt_or_healed and self._dying.brings(effect))
            case e.NumberSet() if recounted and event.reason == CORRECTED:
                return True
            case e.NumberSet(kind="hit_points") if event.reason != CORRECTED:
                # Hit points were held to a maximum that a condition lowered.
                return e.EffectAdded in earlier and event.value < (event.was or 0)
            case e.NumberSet():
                return hurt_or_healed and event.name in self._dying.tallies
        return False

    def recounted(self, recount: Recount) -> list[Posting]:
        postings, new = list(self.postings), self._instead(recount)
        own = [at for at, posting in enumerate(postings) if recount.action in posting.actions]
        place = next((at for at in own if postings[at].subject in recount.replaces), None) if new else None
        if new is not None and place is not None:
            old = postings[place].event
            if isinstance(new, e.DamageTaken) and isinstance(old, e.DamageTaken):
                new = replace(new, direct=old.direct)
            postings[place] = postings[place]._replace(event=new)
        gone = {at for at in own if recount.everything or postings[at].subject in recount.without} - {place}
        postings = [posting for at, posting in enumerate(postings) if at not in gone]
        if new is not None and place is None:
            later = (at for at, posting in enumerate(postings) if posting.line > recount.action)
            postings.insert(next(later, len(postings)), Posting(recount.action, (recount.action,), new))
        return postings

    def _instead(self, recount: Recount) -> e.Event | None:
        if recount.damage is not None:
            return e.DamageTaken(self.who, recount.damage, (), subject=recount.subject)
        if recount.healing is not None:
            return e.HealingReceived(self.who, recount.healing, None)
        if recount.death_save:
            return e.DiceRolled(self.who, self._dying.save_title, Roll(0, "total"), recount.death_save)
        return None


def _meets_the_maximum(event: e.NumberSet, previous: e.Event) -> bool:
    """Whether a `set` moved hit points and their maximum together, since the one would pass the other."""
    return (
        isinstance(previous, e.NumberSet)
        and (previous.kind, event.kind, previous.value) == ("max_hit_points", "hit_points", event.value)
        and event.was is not None
        and not event.reason
    )


def _is_relative(event: e.NumberSet, earlier: set[type]) -> bool:
    """Whether the number moved by an amount: a payment, a wound from outside, a correction or an edit."""
    if event.kind == "max_hit_points" or event.was is None:
        return False
    paid = event.kind == "pools" and bool(event.reason) and event.value < event.was
    wounded = event.kind == "hit_points" and event.reason == CARRIED and event.value < event.was
    return paid or wounded or event.reason == CORRECTED or e.CreatureEdited in earlier
