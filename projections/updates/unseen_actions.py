"""What a player's undo strikes without their knowing of it. That is done again, so nobody loses it.

To refuse the undo instead would tell the player that something has happened.
"""

import msgspec
from msgspec.structs import replace

from domain.model import events as e
from domain.model.evolve import trail_of
from domain.model.history import Action
from domain.model.state import DM, Combatant, Fight
from projections.audience import THE_DM, Audience
from projections.updates.timeline import Timeline, between, sees

Events = tuple[e.Event, ...]
_OF_TURNS = (e.TurnStarted, e.TurnEnded, e.TurnSkipped, e.TurnDelayed, e.TurnReclaimed, e.RoundStarted)


def repeated_after(timeline: Timeline, audience: Audience, undo: Action) -> list[Action]:
    """The actions to store with one that is not yet appended. The DM is told of those that stay undone."""
    if audience.is_dm or type(undo.events[0]) is not e.ActionsUndone:
        return []
    repeated, left = _sorted_out(timeline, audience, undo, undo.number + 1)
    if not left:
        return repeated
    # The notice comes first, so that the DM's next undo takes the DM's own last action.
    repeated, _ = _sorted_out(timeline, audience, undo, undo.number + 2)
    lines = [text for number in left for text in _first_line(timeline, number)]
    text = f"{undo.by}'s undo also took back what depended on it: {' '.join(lines) or 'a question to you.'}"
    fight, notice = timeline.fight_after(undo), e.RemarkMade("", text, flag=True)
    return [
        replace(timeline.new_action([notice], [fight, fight], DM, "", undo.time), number=undo.number + 1),
        *repeated,
    ]


def _first_line(timeline: Timeline, number: int) -> list[str]:
    return [line.text for line in timeline.lines(number, THE_DM)[:1]]


def _sorted_out(
    timeline: Timeline, audience: Audience, undo: Action, start: int
) -> tuple[list[Action], list[int]]:
    """The actions that are done again, numbered from `start`, and the numbers of those that cannot be."""
    history, fight = timeline.history, timeline.fight_after(undo)
    repeated, left = dict[int, Action](), list[int]()
    for moment in between(history.standing.head, history.moved_by(undo).head):
        action = moment.action
        if moment.seat == audience.seat or moment.is_unsent or sees(audience, action):
            continue
        events = _renumbered(action.events, getattr(undo.events[0], "first", 0), repeated)
        if events and _stands_alone(events, history.before(moment), history.state(moment), fight):
            trail = trail_of(fight, events)
            again = timeline.new_action(events, trail, action.seat, action.by, undo.time)
            if not sees(audience, again):
                repeated[action.number], fight = replace(again, number=start + len(repeated)), trail[-1]
                continue
        left.append(action.number)
    return list(repeated.values()), left


def _renumbered(events: Events, first: int, repeated: dict[int, Action]) -> Events:
    """A correction of a struck action is one of its repeat. One that cannot be has no events."""
    correction = events[0]
    if type(correction) is not e.ActionCorrected:
        return events
    named = (correction.action, *correction.lines)
    # A job that waits holds the numbers too.
    waits = any(isinstance(event, e.PromptOpened | e.WaitBegan) for event in events)
    if any(number >= first and (waits or number not in repeated) for number in named):
        return ()

    def new(number: int) -> int:
        return repeated[number].number if number in repeated else number

    rest = (
        replace(one, recount=replace(one.recount, action=new(one.recount.action)))
        if type(one) is e.HealthRecounted
        else one
        for one in events[1:]
    )
    return (
        replace(correction, action=new(correction.action), lines=tuple(map(new, correction.lines))),
        *rest,
    )


def _stands_alone(events: Events, before: Fight, after: Fight, now: Fight) -> bool:
    """Whether an action that led from `before` to `after` means the same in the fight as it is `now`."""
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
