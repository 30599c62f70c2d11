"""The changes that turn one board into another."""

from collections.abc import Iterable
from itertools import compress
from operator import ne

from msgspec.structs import astuple

from domain.base import Document
from projections.shapes import CombatantView
from projections.views.board import Board


def board_changes(old: Board, new: Board) -> Document:
    """As fields of `Changes`."""
    changed: Document = dict(compress(zip(Board._fields, new, strict=True), map(ne, old, new)))
    redrawn: set[str] = set()
    if changed.pop("rows", None):
        redrawn.update(compress(new.rows, map(ne, map(old.rows.get, new.rows), new.rows.values())))
    if changed.pop("controls", None) is not None:
        either = (old.controls.keys() | new.controls.keys()) & new.rows.keys()
        redrawn.update(who for who in either if old.controls.get(who) != new.controls.get(who))
    changed["combatants"] = tuple([_patch(old, new, who) for who in sorted(redrawn)])
    return changed


def _patch(old: Board, new: Board, who: str) -> Document:
    """The fields of a row that differ, or all of a new row."""
    values = astuple(new.combatant(who))
    fields: Iterable[tuple[str, object]] = zip(CombatantView.__struct_fields__, values, strict=True)
    if who in old.rows:
        fields = compress(fields, map(ne, astuple(old.combatant(who)), values))
    return {"id": who, **dict(fields)}
