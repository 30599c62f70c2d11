"""The step from one state of a fight to another, as the changes to each audience's board.

Most commands only trade blows or pass the turn. For those, no board is drawn: the vitals of the few who
were touched are compared, and the turn. Both ways give the same bytes, with rows in the order of their ids,
since the way that was taken may depend on a secret.
"""

from itertools import compress
from operator import attrgetter, is_not, itemgetter
from typing import Any

from msgspec.structs import asdict, replace

from domain.base import Document
from domain.ruleset import Ruleset
from domain.state import Combatant, Fight
from projections import initiative
from projections.audience import Audience, character_stamp
from projections.board import Board, Painter, is_steady
from projections.secrecy import sight_of
from projections.views import Row

_Touched = tuple[str, Combatant, Combatant, bool]
"""One whom a short step changed, before and after; and whether more than its vitals may show it."""


_its_turn_so_far = attrgetter("last_weapon", "attacks_left", "spent", "attacked_with")


class Step:
    """`apart` holds the stamps of the characters whose own board may change otherwise than the table's.

    It is `None` if the step is not a short one.
    """

    __slots__ = ("_painter", "_rules", "_touched", "after", "apart", "before")

    def __init__(self, rules: Ruleset, painter: Painter, before: Fight, after: Fight) -> None:
        self.before = before
        self.after = after
        self._rules = rules
        self._painter = painter
        self._touched = touched = _touched(before, after)
        self.apart: list[str] | None = None
        if touched is not None:
            self.apart = [character_stamp(now.joined_as) for _, _, now, own in touched if own]

    def changes(self, audience: Audience) -> dict[str, Any]:
        """The fields of `Changes` that turn the one board into the other."""
        before, after = self.before, self.after
        if self._touched is None:
            return differences(self._painter.board(before, audience), self._painter.board(after, audience))
        changed: dict[str, Any] = {}
        turned = before.acting != after.acting or before.acted != after.acted
        if not turned and not self._touched:
            return changed
        old, new = sight_of(before, self._rules, audience), sight_of(after, self._rules, audience)
        if turned and (turn := initiative.turn(new)) != initiative.turn(old):
            changed["turn"] = turn
        patches = []
        for who, was, now, own in self._touched:
            patch = {} if was is now else initiative.vitals_changed(old.vitals(who), new.vitals(who))
            if own and audience.runs(now):
                if (weapon := now.default_weapon().name) != was.default_weapon().name:
                    patch["weapon"] = weapon
                if now.attacks_left != was.attacks_left:
                    patch["attacks_left"] = now.attacks_left
                if (can := new.can_add_damage(who)) != old.can_add_damage(who):
                    patch["can_add_damage"] = can
            if patch and (now.seen or new.is_dm):
                patches.append({"id": who, **patch})
        if patches:
            changed["combatants"] = tuple(patches)
        return changed


def _touched(before: Fight, after: Fight) -> list[_Touched] | None:
    """Those whose vitals or last hit changed. `None`, if more changed than that and the turn."""
    earlier, later = before.combatants, after.combatants
    rest = replace(before, combatants=later, attacks=after.attacks, acting=after.acting, acted=after.acted)
    if after.prompts or rest != after or len(earlier) != len(later):
        return None
    own: dict[str, bool] = {}
    for who in () if earlier is later else compress(later, map(is_not, earlier.values(), later.values())):
        was, now = earlier.get(who), later[who]
        if was is None or not is_steady(was, now):
            return None
        own[who] = _its_turn_so_far(was) != _its_turn_so_far(now)
    # With no prompt open, every attack has had its verdict. So only one that came or went can matter.
    came_or_went = before.attacks.keys() ^ after.attacks.keys()
    for who in {(after.attacks.get(key) or before.attacks[key]).attacker for key in came_or_went}:
        old, new = before.last_hit(who), after.last_hit(who)
        if old is None or new is None or not (later[old.target].seen and later[new.target].seen):
            own[who] = True
    return [(who, earlier[who], later[who], own[who]) for who in sorted(own)]


def differences(old: Board, new: Board) -> dict[str, Any]:
    changed = {name: now for name, was, now in zip(Board._fields, old, new, strict=True) if was != now}
    if changed.pop("combatants", None) is not None:
        before = {row.id: row for row in old.combatants}
        patches = (_patch(before.get(row.id), row) for row in new.combatants if before.get(row.id) is not row)
        changed["combatants"] = tuple(sorted((p for p in patches if len(p) > 1), key=itemgetter("id")))
        order = tuple(row.id for row in new.combatants)
        if order != tuple(before):
            changed["order"] = order
    return changed


def _patch(old: Row | None, new: Row) -> Document:
    return {
        name: now
        for name, now in asdict(new).items()
        if name == "id" or old is None or getattr(old, name) != now
    }
