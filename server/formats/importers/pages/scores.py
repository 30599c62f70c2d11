"""The table of ability scores, in any of its layouts: across, down, in threes, with modifiers and saves."""

import re
from collections.abc import Iterator

from domain.model.creatures import ABILITIES
from server.formats.importers import labels
from server.formats.importers.draft import Draft
from server.formats.importers.stat_lines import modifier_of

_NAMES = "|".join((*ABILITIES, *(f"{name[0]} ?{name[1:3]}" for name in ABILITIES)))
_TOKEN = re.compile(rf"(?i)({_NAMES})|(\(? ?[+-]? ?\d{{1,3}})(?!\d)")
_CELLS = re.compile(
    rf"(?i)(?:{_NAMES}|mod(?:ifier)?s?|sav(?:es?|ing throws?)|scores?|abilit(?:y|ies)|stats?|value|[\d\W])++"
)


def is_table(line: str) -> bool:
    return len(line) < 400 and bool(_CELLS.fullmatch(line))


def read(table: str, draft: Draft) -> None:
    """In a garbled table, a score is used only if the modifier beside it agrees."""
    found: dict[str, list[str]] = {}
    sound = True
    runs = list(_runs(table[:2000]))
    listed, cells = ([each for run in runs for each in run[part]] for part in (0, 1))
    all_signed = all(re.match("[+-]|0$", cell) for cell in cells)
    if tuple(listed) == ABILITIES and len(cells) == len(listed) and all_signed:
        draft.lines |= dict(zip(listed, cells, strict=True))
        return
    for names, numbers in runs:
        if len(set(names)) < len(names):
            names, sound = names[-1:], False
        for name, cells in zip(names, _by_ability(numbers, len(names)), strict=True):
            sound &= name not in found and 0 < len(cells) <= 3 and cells[0].isdigit()
            if not _agree(found.get(name, [])):
                found[name] = cells
    sound &= len(found) == len(ABILITIES)
    saves = []
    for name, cells in found.items():
        if sound or _agree(cells):
            draft.lines[name] = cells[0]
            if len(cells) > 2 and _value(cells[2]) != modifier_of(int(cells[0])):
                saves.append(f"{name} {_value(cells[2]):+}")
        if sound and len(cells) > 1 and not _agree(cells):
            draft.warn(
                f"The modifier of {name.capitalize()} does not fit its score, which is used.", " ".join(cells)
            )
    if saves:
        draft.lines.setdefault("saves", ", ".join(saves))
    if not sound:
        lost = ", ".join(name.capitalize() for name in ABILITIES if name not in draft.lines)
        what = f"no score is read for {lost}" if lost else "each score that is read fits its modifier"
        draft.keep("The table of abilities", table, f"is garbled ({what})")


def _runs(table: str) -> Iterator[tuple[list[str], list[str]]]:
    names: list[str] = []
    numbers: list[str] = []
    for name, number in _TOKEN.findall(table):
        if name and numbers:
            yield names, numbers
            names, numbers = [], []
        if name:
            names.append(labels.SCORES[name.replace(" ", "").lower()])
        else:
            numbers.append(number.replace(" ", ""))
    yield names or list(ABILITIES), numbers


def _by_ability(numbers: list[str], count: int) -> list[list[str]]:
    """Each ability's numbers, whether they come ability by ability or row by row."""
    if count <= 1:
        return [numbers] * count
    each, over = divmod(len(numbers), count)
    if over or not each:
        return [[]] * count
    across = [numbers[index * each : (index + 1) * each] for index in range(count)]
    down = [numbers[index::count] for index in range(count)]
    return max(across, down, key=lambda layout: sum(map(_agree, layout)))


def _value(cell: str) -> int:
    return int(cell.lstrip("("))


def _agree(cells: list[str]) -> bool:
    return len(cells) > 1 and cells[0].isdigit() and _value(cells[1]) == modifier_of(int(cells[0]))
