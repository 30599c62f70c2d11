"""The commonest action, told in one pass: a whole attack, on one target, in everyone's sight.

Any other action has each of its events filtered, and then written, for each audience in turn. Here nobody's
name or being seen can change on the way, so one sight of the fight answers for all of its events. A property
test holds both ways to the same stamps and lines.
"""

from collections.abc import Callable, Iterator
from itertools import product
from operator import itemgetter
from typing import Any

from domain.base import Data
from domain.engine.ruleset import Ruleset
from domain.model import events as e
from domain.model.state import DM, Fight
from projections.audience import EVERYONE
from projections.log import Judged, LogLines
from projections.log.attacks import attack_line, damage_line, damage_roll_line, losses, verdict_line
from projections.log.creatures import shot_line
from projections.log.scene import Scene
from projections.secrecy import PlayersSight, Sight, filtered
from projections.shapes import Line

_TOLD_OF = (e.AttackDeclared, e.ShotFired, e.AttackRolled, e.AttackJudged, e.DamageRolled, e.DamageTaken)


class PlainAttack(Data, frozen=True):
    """Its events, and who may see each."""

    declared: e.AttackDeclared
    shot: e.ShotFired | None
    rolled: e.AttackRolled
    judged: e.AttackJudged
    damage: e.DamageRolled | None
    taken: e.DamageTaken | None
    stamps: tuple[str, ...]


class _Shape(Data, frozen=True):
    """`pick` takes the events with a `None` after them, which stands in for those that are missing."""

    pick: Callable[[tuple[e.Event | None, ...]], tuple[Any, ...]]
    stamps: tuple[str, ...]


def _shapes() -> Iterator[tuple[tuple[type, ...], _Shape]]:
    for shot, spent, damage in product(
        ((), (e.ShotFired,)), ((), (e.ActionSpent,)), ((), (e.DamageRolled, e.DamageTaken))
    ):
        kinds = (e.AttackDeclared, *shot, *spent, e.AttackRolled, e.AttackJudged, *damage, e.AttackClosed)
        places = (kinds.index(kind) if kind in kinds else -1 for kind in _TOLD_OF)
        stamps = tuple(DM if kind is e.ActionSpent else EVERYONE for kind in kinds)
        yield kinds, _Shape(itemgetter(*places), stamps)


_SHAPES = dict(_shapes())


def plain_attack(rules: Ruleset, events: tuple[e.Event, ...], before: Fight) -> PlainAttack | None:
    """Nothing, if the events are anything more, or if the table may not see who attacks whom, or the roll."""
    shape = _SHAPES.get(tuple(map(type, events)))
    if shape is None:
        return None
    declared, shot, rolled, judged, damage, taken = shape.pick((*events, None))
    table, stamps = PlayersSight(before, rules), shape.stamps
    if not table.watches(declared.attacker, declared.target) or (taken and taken.who != declared.target):
        return None
    if shot is not None and filtered(table, shot) is None:
        stamps = (stamps[0], DM, *stamps[2:])
    return PlainAttack(declared, shot, rolled, judged, damage, taken, stamps)


def told_to(sight: Sight, attack: PlainAttack) -> LogLines:
    """`sight` is of the fight before it."""
    declared, judged, damage, taken = attack.declared, attack.judged, attack.damage, attack.taken
    who, whom, weapon, said = declared.attacker, declared.target, declared.weapon, declared.circumstances
    roll, armor, rolled = attack.rolled.roll, judged.armor_class, damage and damage.roll
    knows_losses = True
    if not sight.is_dm:
        assert isinstance(sight, PlayersSight)
        weapon, said = sight.weapon(who, weapon), sight.circumstances(who, said)
        roll, armor = sight.roll(who, roll), sight.open_armor(whom, armor)
        if rolled:
            rolled, knows_losses = sight.roll(who, rolled), sight.knows_hit_points(whom)
    actor, target = sight.name(who), sight.name(whom)
    lines: tuple[Line, ...] = (
        attack_line(declared.attack, actor, target, weapon, said, sight.rules.reach_unit),
    )
    if (shot := attack.shot) and filtered(sight, shot) and (line := shot_line(Scene(sight, sight, []), shot)):
        lines += (line,)
    lines += (verdict_line(judged, actor, target, armor, roll),)
    if damage and rolled and taken:
        lost = losses(sight, taken) if knows_losses else ""
        lines += damage_roll_line(damage, actor, rolled), damage_line(taken, target, lost)
    return LogLines(lines, (Judged(declared.attack, actor, target, judged.total, judged.outcome),))
