"""Which of the entries in a file from Foundry are monsters, which are characters, and which are neither."""

from collections.abc import Iterator
from typing import Any

from domain.refusal import quoted
from server.formats.importers import foundry_monsters
from server.formats.importers.characters import foundry, foundry_effects
from server.formats.importers.characters.sheet import Sheet
from server.formats.importers.draft import Draft, left_out
from server.formats.importers.reading import Caveat
from server.formats.importers.records.values import at, text_at

_NO_CREATURES = ("vehicle", "group", "encounter")


def recognises(entry: Any) -> bool:
    """Before version 10, `system` was called `data`."""
    holder = "data" if at(entry, "type") and at(entry, "name") and not at(entry, "system") else "system"
    return isinstance(at(entry, holder), dict) and bool(at(entry, "name") or at(entry, "type"))


def actors(entries: list[Any], warnings: list[Caveat]) -> Iterator[Draft | Sheet]:
    others = []
    for entry in entries:
        name, kind = text_at(entry, "name"), text_at(entry, "type").lower()
        system = at(foundry_effects.with_system(entry), "system") if recognises(entry) else None
        game = text_at(entry, "_stats.systemId") or text_at(entry, "flags.exportSource.system")
        if kind in _NO_CREATURES or not (at(system, "attributes") or at(system, "abilities")):
            others.append((kind, name))
        elif game and not game.lower().startswith("dnd5e"):
            yield Draft(name, error=f"This Foundry actor is of the system {quoted(game)}, and not of dnd5e.")
        elif kind == "npc":
            yield foundry_monsters.draft(entry)
        elif kind == "character":
            yield foundry.sheet_of(entry)
        else:
            fault = f'has the "type" {quoted(kind)}' if kind else 'has no "type"'
            yield Draft(name, error=f'This Foundry actor {fault}. It must be "npc" or "character".')
    warnings += left_out(others)
