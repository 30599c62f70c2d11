"""The bonuses that a Foundry actor has to all its attacks of one kind, and to all its checks."""

import re
from collections.abc import Iterator
from typing import Any

from server.formats.importers.characters import foundry_effects
from server.formats.importers.characters.sheet import Sheet
from server.formats.importers.records.values import text_at

_ATTACKS = {
    "mwak": ["melee", "weapon"],
    "rwak": ["ranged", "weapon"],
    "msak": ["melee", "spell"],
    "rsak": ["ranged", "spell"],
}
_PLACES = (
    *((f"{kind}.{to}", to, when) for kind, when in _ATTACKS.items() for to in ("attack", "damage")),
    ("spell.dc", "dc", ["spell"]),
    ("abilities.check", "check", []),
)
_TERM = r"(?:[0-9]{1,2}d[1-9][0-9]?|[0-9]{1,2})"


def _written(system: Any) -> Iterator[tuple[str, str, list[str]]]:
    for path, to, when in _PLACES:
        if (formula := text_at(system, f"bonuses.{path}")).strip("+0 "):
            yield formula, to, when


def _leave_out(sheet: Sheet, formula: str, to: str, when: list[str]) -> None:
    what = {"attack": "attacks", "check": "checks", "dc": "DCs"}.get(to, to)
    sheet.warn(f"A bonus to all {' '.join((*when, what))} is left out.", formula)


def add(sheet: Sheet, system: Any) -> None:
    for formula, to, when in _written(system):
        amount = foundry_effects.filled(sheet, formula).removeprefix("+")
        if re.fullmatch(rf"-?{_TERM}(?:[+-]{_TERM}){{0,4}}", amount):
            sheet.add("bonuses", {"name": "Sheet bonus", "amount": amount, "to": to, "when": when})
        else:
            _leave_out(sheet, formula, to, when)


def warn_of(sheet: Sheet, system: Any) -> None:
    """A monster's texts may or may not have them in their numbers already."""
    for found in _written(system):
        _leave_out(sheet, *found)
