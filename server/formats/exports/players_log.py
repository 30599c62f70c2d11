"""The audit log as players may have it: their filtered events, in a chain of their own.

It has no salt, since it holds no secret; so the same position always gives the same file.
"""

from bisect import bisect_left
from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from domain.model.events import (
    ActionCorrected,
    ActionsRedone,
    ActionsUndone,
    Event,
    FightCreated,
    TurnStarted,
)
from domain.model.history import route
from projections.log import seen_events
from projections.updates.timeline import marked_by, sees
from server.formats.exports.audit_log import PLAYERS, closing_line
from server.formats.exports.record import Record, Step
from server.store import chain
from server.store.topics import TOPICS

NOTHING_TOLD = "view-changed"
"""The line of a position that has no event to tell, so that positions have no gaps."""


def write(record: Record) -> Iterator[str]:
    tip = chain.Tip()
    for step in record.steps():
        events: list[Event | None] = [*_events(record, step)]
        for event in events or [None]:
            name = NOTHING_TOLD if event is None else chain.topic_of(event)
            fields = {
                "n": tip.length,
                "type": name,
                "version": 1 if event is None else TOPICS[name].version,
                "action": step.position,
                "by": step.action.by,
                "time": step.action.time,
            }
            if not tip.length:
                fields["audience"] = "players"
            line, tip = chain.sealed(tip, fields, {} if event is None else event)
            yield line.decode() + "\n"
    yield closing_line(PLAYERS, tip).decode() + "\n"


def _events(record: Record, step: Step) -> Iterator[Event]:
    moment = step.moment
    if moment is None:
        yield from _undo_or_redo(record, step)
    elif not step.retracted:
        if moment.parent is None:
            yield FightCreated(record.name, record.rules.name, record.sight(moment).fight.settings)
        trail = record.timeline.history.trail(moment)
        for _, event in seen_events(step.action, trail, record.rules, record.audience):
            # The log heads a run of unseen turns only once, so that they cannot be counted.
            unseen_turn = isinstance(event, TurnStarted) and not event.who
            if isinstance(event, ActionCorrected):
                yield replace(event, lines=_positions(record, marked_by(step.action, record.audience)))
            elif not unseen_turn or any(line.kind == "turn" for line in record.lines(moment)):
                yield event


def _undo_or_redo(record: Record, step: Step) -> Iterator[Event]:
    history, number = record.timeline.history, step.action.number
    struck, restored = (
        _positions(record, (one.action.number for one in moved))
        for moved in route(history.moment(number - 1), history.moment(number))
    )
    if struck:
        yield ActionsUndone(struck[0])
    if restored:
        yield ActionsRedone(restored[-1])


def _positions(record: Record, numbers: Iterable[int]) -> tuple[int, ...]:
    actions = record.timeline.history.actions
    return tuple(bisect_left(record.numbers, n) for n in numbers if sees(record.audience, actions[n]))
