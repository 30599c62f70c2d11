"""The changes that turn one board into another."""

from operator import itemgetter

from msgspec.structs import astuple

from domain.base import Document
from projections.shapes import Row
from projections.views.board import Board


def board_changes(old: Board, new: Board) -> Document:
    """As fields of `Changes`."""
    changed = {name: now for name, was, now in zip(Board._fields, old, new, strict=True) if was != now}
    if changed.pop("combatants", None) is not None:
        before = {row.id: row for row in old.combatants}
        patches = [_patch(was, row) for row in new.combatants if (was := before.get(row.id)) != row]
        changed["combatants"] = tuple(sorted(patches, key=itemgetter("id")))
        if (order := [row.id for row in new.combatants]) != list(before):
            changed["order"] = tuple(order)
    return changed


def _patch(old: Row | None, new: Row) -> Document:
    if old is None:
        return dict(zip(Row.__struct_fields__, astuple(new), strict=True))
    fields = zip(Row.__struct_fields__, astuple(old), astuple(new), strict=True)
    return {"id": new.id} | {name: now for name, was, now in fields if was != now}
