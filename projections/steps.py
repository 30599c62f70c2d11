"""The step from one state of a fight to another, as the changes to each audience's board.

Most commands only trade blows or pass the turn. For those, no board is drawn: the vitals of the few who
were touched are compared, and the turn. Both ways give the same bytes, with rows in the order of their ids,
since the way that was taken may depend on a secret.
"""

from itertools import compress
from operator import is_not, itemgetter
from typing import Any

from msgspec.structs import asdict, replace

from domain.base import Document
from domain.ruleset import Ruleset
from domain.state import Fight
from projections import initiative
from projections.audience import Audience, character_stamp
from projections.board import Board, Painter, is_steady
from projections.secrecy import sight_of
from projections.views import Row


class Step:
    def __init__(self, rules: Ruleset, painter: Painter, before: Fight, after: Fight) -> None:
        self.before = before
        self.after = after
        self._rules = rules
        self._painter = painter
        self._touched = _touched(before, after)
        self._characters = {
            character_stamp(after.combatants[who].joined_as)
            for who in self._touched or ()
            if after.combatants[who].is_character
        }

    @property
    def is_short(self) -> bool:
        return self._touched is not None

    def is_the_tables(self, audience: Audience) -> bool:
        """Whether a seat's board is sure to change just as the table's does."""
        return self._touched is not None and self._characters.isdisjoint(audience.characters)

    def changes(self, audience: Audience) -> dict[str, Any]:
        """The fields of `Changes` that turn the one board into the other."""
        before, after = self.before, self.after
        if self._touched is None:
            return differences(self._painter.board(before, audience), self._painter.board(after, audience))
        old, new = sight_of(before, self._rules, audience), sight_of(after, self._rules, audience)
        changed: dict[str, Any] = {}
        if before.acting != after.acting or before.acted != after.acted:
            turn = initiative.turn(new)
            if turn != initiative.turn(old):
                changed["turn"] = turn
        patches = []
        for who, wounded in sorted(self._touched.items()):
            mine = audience.runs(after.combatants[who])
            patch: Document = {"id": who}
            if wounded and (was := old.combatant(who)) and (now := new.combatant(who)):
                earlier = initiative.vitals(old, was, mine=mine)
                for name, value in initiative.vitals(new, now, mine=mine).items():
                    if value != earlier[name]:
                        patch[name] = value
            if mine and (can := new.can_add_damage(who)) != old.can_add_damage(who):
                patch["can_add_damage"] = can
            if len(patch) > 1 and (new.is_dm or new.is_present(who)):
                patches.append(patch)
        if patches:
            changed["combatants"] = tuple(patches)
        return changed


def _touched(before: Fight, after: Fight) -> dict[str, bool] | None:
    """Those whose attacks or vitals changed, each with whether its vitals did.

    `None`, if more changed than that and the turn.
    """
    rest = replace(
        before, combatants=after.combatants, attacks=after.attacks, acting=after.acting, acted=after.acted
    )
    if after.prompts or rest != after or len(before.combatants) != len(after.combatants):
        return None
    touched: dict[str, bool] = {}
    earlier = before.attacks.copy()
    for key, attack in after.attacks.items():
        if earlier.pop(key, None) is not attack:
            touched[attack.attacker] = False
    for attack in earlier.values():
        touched[attack.attacker] = False
    if before.combatants is not after.combatants:
        earlier_ones, later_ones = before.combatants.values(), after.combatants.values()
        for who in compress(after.combatants, map(is_not, earlier_ones, later_ones)):
            if who not in before.combatants or not is_steady(before.combatants[who], after.combatants[who]):
                return None
            touched[who] = True
    return touched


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
