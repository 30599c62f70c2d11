"""The audit log as players may have it: their filtered events, in a chain of their own.

It has no salt, since it holds no secret; so the same position always gives the same file.
"""

from bisect import bisect_left
from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from domain.model import events
from domain.model.history import route
from projections.log import seen_events
from projections.updates.timeline import marked_by, sees
from server.formats.exports.audience_log import AudienceLog, LoggedAction
from server.formats.exports.audit_log import PLAYERS, closing_line
from server.store import chain
from server.store.topics import TOPICS

NO_VISIBLE_EVENT = "view-changed"
"""The type of the line for a position with no visible event, so that positions have no gaps."""


def write(log: AudienceLog) -> Iterator[str]:
    tip = chain.Tip()
    for logged in log.actions():
        visible: list[events.Event | None] = [*_events(log, logged)]
        for event in visible or [None]:
            name = NO_VISIBLE_EVENT if event is None else chain.topic_of(event)
            fields = {
                "n": tip.length,
                "type": name,
                "version": 1 if event is None else TOPICS[name].version,
                "action": logged.position,
                "by": logged.action.by,
                "time": logged.action.time,
            }
            if not tip.length:
                fields["audience"] = "players"
            line, tip = chain.sealed(tip, fields, {} if event is None else event)
            yield line.decode() + "\n"
    yield closing_line(PLAYERS, tip).decode() + "\n"


def _events(log: AudienceLog, logged: LoggedAction) -> Iterator[events.Event]:
    moment = logged.moment
    if moment is None:
        yield from _undo_or_redo(log, logged)
    elif not logged.retracted:
        if moment.parent is None:
            yield events.FightCreated(log.name, log.rules.name, log.sight(moment).fight.settings)
        trail = log.timeline.history.trail(moment)
        for _, event in seen_events(logged.action, trail, log.rules, log.audience):
            # The log heads a run of unseen turns only once, so that they cannot be counted.
            unseen_turn = isinstance(event, events.TurnStarted) and not event.who
            if isinstance(event, events.ActionCorrected):
                yield replace(event, lines=_positions(log, marked_by(logged.action, log.audience)))
            elif not unseen_turn or any(line.kind == "turn" for line in log.lines(moment)):
                yield event


def _undo_or_redo(log: AudienceLog, logged: LoggedAction) -> Iterator[events.Event]:
    history, number = log.timeline.history, logged.action.number
    struck, restored = (
        _positions(log, (one.action.number for one in moved))
        for moved in route(history.moment(number - 1), history.moment(number))
    )
    if struck:
        yield events.ActionsUndone(struck[0])
    if restored:
        yield events.ActionsRedone(restored[-1])


def _positions(log: AudienceLog, numbers: Iterable[int]) -> tuple[int, ...]:
    actions = log.timeline.history.actions
    return tuple(bisect_left(log.numbers, n) for n in numbers if sees(log.audience, actions[n]))
