"""The log: the lines of one action, for one audience."""

from collections.abc import Iterator, Sequence

from domain.base import Data
from domain.engine.ruleset import Ruleset
from domain.model.events import ActionCorrected, AttackJudged, WeaponUsed
from domain.model.history import Action
from domain.model.state import Fight, Outcome
from domain.slicing import yielding
from projections.audience import Audience
from projections.log import attacks, creatures, turns
from projections.log.context import WRITERS, LineContext
from projections.secrecy import DmSight, PlayersSight, SeenEvents, Sight, filtered, sight_of
from projections.shapes import LogLine

SUBJECTS = (attacks, creatures, turns)
"""Importing each of these modules registers the writers of its events' lines."""


class LogLines(Data, frozen=True):
    """One action's lines for an audience, with its verdicts and the ids of the attacks that it corrected."""

    lines: tuple[LogLine, ...] = ()
    verdicts: tuple["JudgedAttack", ...] = ()
    corrected: tuple[str, ...] = ()


class JudgedAttack(Data, frozen=True):
    attack: str
    attacker: str
    target: str
    total: int | None
    outcome: Outcome


def seen_events(action: Action, trail: Sequence[Fight], rules: Ruleset, audience: Audience) -> SeenEvents:
    if audience.is_dm:
        return [(DmSight(fight, rules), event) for event, fight in zip(action.events, trail, strict=False)]
    seen: SeenEvents = []
    for event, visible_to, fight in zip(yielding(action.events), action.visibility, trail, strict=False):
        if audience.may_see(visible_to) and (known := filtered(sight := PlayersSight(fight, rules), event)):
            seen.append((sight, known))
    return seen


def log_lines_of(action: Action, trail: Sequence[Fight], rules: Ruleset, audience: Audience) -> LogLines:
    seen = seen_events(action, trail, rules, audience)
    verdicts: list[JudgedAttack] = []
    corrected: list[str] = []
    for sight, event in seen:
        if type(event) is AttackJudged:
            attacker, target = sight.name(event.attacker), sight.name(event.target)
            verdicts.append(JudgedAttack(event.attack, attacker, target, event.total, event.outcome))
        elif type(event) is ActionCorrected:
            corrected += event.attacks
    lines = write_lines(seen, sight_of(trail[0], rules, audience))
    return LogLines(tuple(lines), tuple(verdicts), tuple(corrected))


def write_lines(seen: SeenEvents, opening: Sight) -> Iterator[LogLine]:
    """`opening` is the audience's sight of the fight before the action."""
    kinds = {type(event) for _, event in seen}
    for sight, event in yielding(seen):
        write = WRITERS.get(type(event))
        if write and (line := write(LineContext(sight, opening, seen, kinds), event)):
            yield line
        if type(event) is WeaponUsed and event.notes:
            yield LogLine("note", event.notes)
