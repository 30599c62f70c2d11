"""The log: the lines of one action, for one audience."""

from collections.abc import Iterator, Sequence

from domain.base import Data
from domain.engine.ruleset import Ruleset
from domain.model.events import ActionCorrected, AttackJudged, EffectAdded, Event, SaveRolled, WeaponUsed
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
    """One action's lines for an audience, with its verdicts and the ids of the attacks that it corrected.

    `stories` has, for each line, the number of the action that began its story. Empty: this one did.
    """

    lines: tuple[LogLine, ...] = ()
    verdicts: tuple["JudgedAttack", ...] = ()
    corrected: tuple[str, ...] = ()
    stories: tuple[int, ...] = ()


class JudgedAttack(Data, frozen=True):
    attack: str
    attacker: str
    target: str
    total: int | None
    outcome: Outcome


def seen_events(action: Action, trail: Sequence[Fight], rules: Ruleset, audience: Audience) -> SeenEvents:
    return list(_seen_by_place(action, trail, rules, audience).values())


def _seen_by_place(
    action: Action, trail: Sequence[Fight], rules: Ruleset, audience: Audience
) -> dict[int, tuple[Sight, Event]]:
    if audience.is_dm:
        return {at: (DmSight(trail[at], rules), event) for at, event in enumerate(action.events)}
    seen: dict[int, tuple[Sight, Event]] = {}
    for at, (event, visible_to) in enumerate(zip(yielding(action.events), action.visibility, strict=False)):
        if audience.may_see(visible_to):
            sight = PlayersSight(trail[at], rules)
            if known := filtered(sight, event):
                seen[at] = sight, known
    return seen


def log_lines_of(
    action: Action, trail: Sequence[Fight], rules: Ruleset, audience: Audience, stories: Sequence[int] = ()
) -> LogLines:
    """`stories` has each event's story, if any is not the action's own."""
    by_place = _seen_by_place(action, trail, rules, audience)
    seen = list(by_place.values())
    verdicts: list[JudgedAttack] = []
    corrected: list[str] = []
    for sight, event in seen:
        if type(event) is AttackJudged:
            attacker, target = sight.name(event.attacker), sight.name(event.target)
            verdicts.append(JudgedAttack(event.attack, attacker, target, event.total, event.outcome))
        elif type(event) is ActionCorrected:
            corrected += event.attacks
    written = list(write_lines(seen, sight_of(trail[0], rules, audience)))
    places = list(by_place)
    told = tuple([stories[places[at]] for at, _ in written]) if stories else ()
    return LogLines(tuple([line for _, line in written]), tuple(verdicts), tuple(corrected), told)


def write_lines(seen: SeenEvents, opening: Sight) -> Iterator[tuple[int, LogLine]]:
    """Each line, after its event's place in `seen`. `opening` is the sight of the fight before the action."""
    kinds = {type(event) for _, event in seen}
    merged = creatures.passing_forms(seen) if EffectAdded in kinds else {}
    merged |= attacks.turned_saves(seen) if SaveRolled in kinds else {}
    for at, (sight, told) in enumerate(yielding(seen)):
        event: Event | None = merged.get(at, told)
        write = WRITERS.get(type(event))
        if write and (line := write(LineContext(sight, opening, seen, kinds), event)):
            yield at, line
        if type(event) is WeaponUsed and event.notes:
            yield at, LogLine("note", event.notes, title=event.weapon)
