"""What a player's undo strikes without their knowing of it. That is done again, so nobody loses it.

To refuse the undo instead would tell the player that something has happened.
"""

import msgspec
from msgspec.structs import replace

from domain.model import events as e
from domain.model.evolve import trail_of
from domain.model.history import Action, Moment
from domain.model.state import Combatant, Fight
from projections.audience import Audience
from projections.updates.timeline import Timeline, between, sees

_OF_TURNS = (e.TurnStarted, e.TurnEnded, e.TurnSkipped, e.TurnDelayed, e.TurnReclaimed, e.RoundStarted)


def repeated_after(timeline: Timeline, audience: Audience, undo: Action) -> list[Action]:
    """The actions to store with one that is not yet appended. What rested on the undone stays undone."""
    history, repeated = timeline.history, list[Action]()
    if audience.is_dm or type(undo.events[0]) is not e.ActionsUndone:
        return repeated
    fight = timeline.fight_after(undo)
    for moment in between(history.standing.head, history.moved_by(undo).head):
        action = moment.action
        if moment.seat == audience.seat or moment.is_party_update or sees(audience, action):
            continue
        if not _stands_alone(moment, history.before(moment), history.state(moment), fight, undo):
            continue
        trail = trail_of(fight, action.events)
        again = timeline.new_action(action.events, trail, action.seat, action.by, undo.time)
        if not sees(audience, again):
            repeated.append(replace(again, number=undo.number + 1 + len(repeated)))
            fight = trail[-1]
    return repeated


def _stands_alone(moment: Moment, before: Fight, after: Fight, now: Fight, undo: Action) -> bool:
    """Whether an action that led from `before` to `after` means the same in the fight as it is `now`."""
    events, first = moment.action.events, getattr(undo.events[0], "first", 0)
    if any(type(event) is e.ActionCorrected and event.action >= first for event in events):
        return False
    if before.turns != now.turns and any(isinstance(event, _OF_TURNS) for event in events):
        return False
    written = msgspec.json.encode(events)
    if any(msgspec.json.encode(gone) in written for gone in _ids(before) - _ids(now)):
        return False
    return not any(
        _changed(was, after.combatants[who]) & _changed(was, now.combatants.get(who, was))
        for who, was in before.combatants.items()
    )


def _ids(fight: Fight) -> set[str]:
    effects = (effect.id for one in fight.combatants.values() for effect in one.effects)
    return {*fight.combatants, *fight.attacks, *fight.saves, *fight.prompts, *fight.waits, *effects}


def _changed(was: Combatant, now: Combatant) -> set[str]:
    """Effects are laid and ended one by one, so two changes to them do not clash."""
    fields = () if was is now else Combatant.__struct_fields__
    return {name for name in fields if name != "effects" and getattr(was, name) != getattr(now, name)}
