"""An action between its deciding and its storing: who may see it, and what it will tell and change."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from domain.base import Data
from domain.model.events import Event
from domain.model.history import Action
from domain.model.state import Fight
from projections import secrecy
from projections.audience import EVERYONE, THE_DM, THE_TABLE, Audience, character_visibility
from projections.log import LogLines, log_lines_of, tell
from projections.secrecy import DmSight, PlayersSight
from projections.updates.plain_attacks import PlainAttack, plain_attack, told_to
from projections.updates.steps import Step, step_between, step_of_attack
from projections.views.board import BoardRenderer

_PUBLIC = (EVERYONE,)


class Worked(Data, frozen=True):
    to_dm: LogLines
    to_table: LogLines
    step: Step


class Draft(Struct, gc=False):
    """Only the stamps are needed to store it. The rest is `worked` out when that is convenient, or never.

    `trail` has the fight before each event, and after the last.
    """

    action: Action
    renderer: BoardRenderer
    trail: Sequence[Fight]
    attack: PlainAttack | None = None
    to_table: LogLines = LogLines()
    step: Step | None = None
    worked: Worked | None = None

    def work_out(self) -> Worked:
        if self.worked is not None:
            return self.worked
        renderer, rules, before, after = self.renderer, self.renderer.rules, self.trail[0], self.trail[-1]
        if (attack := self.attack) is not None:
            to_dm, to_table = (
                told_to(DmSight(before, rules), attack),
                told_to(PlayersSight(before, rules), attack),
            )
            self.worked = Worked(to_dm, to_table, step_of_attack(renderer, before, after, attack))
        else:
            to_dm = log_lines_of(self.action, self.trail, rules, THE_DM)
            self.worked = Worked(to_dm, self.to_table, self.step or step_between(renderer, before, after))
        # The states between are cheaper to free now, while they are in the processor's cache.
        self.trail = before, after
        return self.worked


def draft_of(
    renderer: BoardRenderer,
    number: int,
    events: tuple[Event, ...],
    trail: Sequence[Fight],
    seat: str,
    by: str,
    time: str,
) -> Draft:
    rules, before = renderer.rules, trail[0]
    if (attack := plain_attack(rules, events, before)) is not None:
        return Draft(Action(number, seat, by, time, events, attack.stamps, _PUBLIC), renderer, trail, attack)
    stamps, seen = secrecy.witnessed(rules, events, trail)
    action = Action(number, seat, by, time, events, stamps, _PUBLIC)
    if not number:
        return Draft(action, renderer, trail)
    told = tell(seen, PlayersSight(before, rules))
    if told.lines:
        return Draft(action, renderer, trail, to_table=told)
    step = step_between(renderer, before, trail[-1])
    return Draft(replace(action, seen_by=_seen_by(stamps, step)), renderer, trail, to_table=told, step=step)


def _seen_by(stamps: tuple[str, ...], step: Step) -> tuple[str, ...]:
    """Whose board is changed by an action that tells the table nothing."""
    if step.changes(THE_TABLE):
        return _PUBLIC
    party = (character_visibility(c.joined_as) for c in step.after.present() if c.is_character)
    return tuple(one for one in party if one in stamps or step.changes(Audience(one, frozenset({one}))))
