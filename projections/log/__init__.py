"""The log: the lines of one action, for one audience."""

from collections.abc import Sequence
from itertools import repeat

from domain.base import Data
from domain.engine.ruleset import Ruleset
from domain.model.events import ActionCorrected, AttackJudged, WeaponUsed
from domain.model.history import Action
from domain.model.state import Fight, Outcome
from domain.slicing import yielding
from projections.audience import Audience
from projections.log import attacks, creatures, turns
from projections.log.scene import WRITERS, Scene
from projections.secrecy import DmSight, PlayersSight, Seen, Sight, filtered, sight_of
from projections.shapes import Line

SUBJECTS = (attacks, creatures, turns)
"""Importing a subject registers the lines of its events."""

_TELLING_MORE = {AttackJudged, ActionCorrected, WeaponUsed}


class LogLines(Data, frozen=True):
    """What one action told an audience: lines, the attacks that got a verdict, and those it corrected."""

    lines: tuple[Line, ...] = ()
    verdicts: tuple["Judged", ...] = ()
    corrected: tuple[str, ...] = ()


class Judged(Data, frozen=True):
    attack: str
    attacker: str
    target: str
    total: int | None
    outcome: Outcome


def seen_events(action: Action, trail: Sequence[Fight], rules: Ruleset, audience: Audience) -> Seen:
    if audience.is_dm:
        return list(zip(map(DmSight, trail, repeat(rules)), action.events, strict=False))
    seen: Seen = []
    for event, stamp, fight in zip(yielding(action.events), action.stamps, trail, strict=False):
        if audience.may_see(stamp) and (known := filtered(sight := PlayersSight(fight, rules), event)):
            seen.append((sight, known))
    return seen


def log_lines_of(action: Action, trail: Sequence[Fight], rules: Ruleset, audience: Audience) -> LogLines:
    return tell(seen_events(action, trail, rules, audience), sight_of(trail[0], rules, audience))


def tell(seen: Seen, opening: Sight) -> LogLines:
    lines: list[Line] = []
    verdicts: tuple[Judged, ...] = ()
    corrected: tuple[str, ...] = ()
    kinds = {type(event) for _, event in seen}
    for sight, event in yielding(seen):
        if (write := WRITERS.get(type(event))) and (line := write(Scene(sight, opening, seen, kinds), event)):
            lines.append(line)
            if type(event) not in _TELLING_MORE:
                continue
            if isinstance(event, AttackJudged):
                attacker, target = sight.name(event.attacker), sight.name(event.target)
                verdicts += (Judged(event.attack, attacker, target, event.total, event.outcome),)
            elif isinstance(event, ActionCorrected):
                corrected += event.attacks
            elif isinstance(event, WeaponUsed) and event.notes:
                lines.append(Line("note", event.notes))
    return LogLines(tuple(lines), verdicts, corrected)
