"""The log: the lines of one action, for one audience."""

from collections.abc import Iterator

from domain.events import Event
from domain.evolve import evolve
from domain.history import Action
from domain.ruleset import Ruleset
from domain.state import Fight
from projections.audience import Audience
from projections.log import attacks, creatures, turns
from projections.log.scene import WRITERS, Scene
from projections.secrecy import Sight, filtered, sight_of
from projections.views import Line

SUBJECTS = (attacks, creatures, turns)
"""Importing a subject registers the lines of its events."""


def seen_events(
    action: Action, before: Fight, rules: Ruleset, audience: Audience
) -> Iterator[tuple[Sight, Event]]:
    """Each event that the audience may see, filtered, with its sight of the fight just before."""
    fight = before
    for event, stamp in zip(action.events, action.stamps, strict=True):
        if audience.may_see(stamp):
            sight = sight_of(fight, rules, audience)
            if known := filtered(sight, event):
                yield sight, known
        fight = evolve(fight, event)


def lines_of(action: Action, before: Fight, rules: Ruleset, audience: Audience) -> tuple[Line, ...]:
    seen = list(seen_events(action, before, rules, audience))
    events = [event for _, event in seen]
    opening = sight_of(before, rules, audience)
    lines = (
        write(Scene(sight, opening, events), event)
        for sight, event in seen
        if (write := WRITERS.get(type(event)))
    )
    return tuple(line for line in lines if line is not None)
