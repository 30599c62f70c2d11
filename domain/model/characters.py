"""A player character apart from any fight, and how two changes to it combine."""

from collections.abc import Iterable, Mapping
from typing import Any

from msgspec import Struct
from msgspec.structs import asdict, replace

from domain.base import Data
from domain.model.creatures import Creature, usual_hit_points
from domain.model.state import SUMMONED, Effect

CARRIED = "carried over"
"""The reason that a fight's log gives for a number that has changed outside it."""

Part = tuple[str, str, str]
"""The smallest thing that a change touches: `character` or `creature`, a field, and an entry in it."""
Parts = dict[Part, Any]

_ENTRY_KEYS = {"effects": "id", "attacks": "name", "defenses": "name", "summoned": "bond"}
_COUNTS = ("wounds", "pools", "supplies")
_MAXIMUM, _WOUNDS = ("character", "max_hit_points", ""), ("character", "wounds", "")


class Character(Data, frozen=True):
    """Wounds and `pools` are kept as the distance from full, so that a new level changes only the maximum.

    `loaded`, `loaded_with` and `wielding` hold only what differs from the stat block. An effect's duration
    holds the rounds that are left. The creatures that it has `summoned` are kept in the same way.
    """

    name: str
    creature: Creature
    max_hit_points: int | None = None
    wounds: int = 0
    temp_hit_points: int = 0
    pools: dict[str, int] = {}
    supplies: dict[str, int] = {}
    loaded: dict[str, int] = {}
    loaded_with: dict[str, str] = {}
    wielding: tuple[str, ...] | None = None
    effects: tuple[Effect, ...] = ()
    summoned: "tuple[Character, ...]" = ()

    @property
    def bond(self) -> str:
        """The id of the effect that holds a summoned creature. It is the same in every fight."""
        return next((effect.id for effect in self.effects if effect.name == SUMMONED), "")

    @property
    def hit_points(self) -> int | None:
        """Wounds are below 0 while an effect holds hit points above the character's own maximum."""
        is_raised = any("max-hit-points" in bonus.to for effect in self.effects for bonus in effect.bonuses)
        wounds = self.wounds if is_raised else max(0, self.wounds)
        return None if self.max_hit_points is None else max(0, self.max_hit_points - wounds)


def placed_like(character: Character, creature: Creature) -> Character:
    """The character with the fixed initiative and the group of `creature`, which belong to one fight."""
    own = replace(character.creature, initiative=creature.initiative, group=creature.group)
    return replace(character, creature=own)


def parts_of(character: Character) -> Parts:
    return _parts("character", character) | _parts("creature", character.creature)


def _parts(owner: str, data: Struct) -> Parts:
    parts: Parts = {}
    for field, value in asdict(data).items():
        if isinstance(value, dict):
            parts |= {(owner, field, key): entry for key, entry in value.items()}
        elif field in _ENTRY_KEYS:
            parts |= {(owner, field, getattr(entry, _ENTRY_KEYS[field])): entry for entry in value}
        elif value is not None and field != "creature":
            parts[owner, field, ""] = value
    return parts


def _assembled(parts: Mapping[Part, Any]) -> Character:
    values: dict[str, dict[str, Any]] = {"character": {}, "creature": {}}
    for (owner, field, key), value in parts.items():
        if value is None:
            continue
        if field in _ENTRY_KEYS:
            values[owner][field] = (*values[owner].get(field, ()), value)
        elif key:
            values[owner].setdefault(field, {})[key] = value
        else:
            values[owner][field] = value
    return Character(creature=Creature(**values["creature"]), **values["character"])


def changes(before: Character, after: Character) -> Parts:
    """The parts that differ, as they are after. One that is gone is `None`."""
    was, now = parts_of(before), parts_of(after)
    return {part: now.get(part) for part in now | was if was.get(part) != now.get(part)}


def overlaid(character: Character, parts: Parts) -> Character:
    return _assembled(parts_of(character) | parts) if parts else character


def merged(current: Character, before: Character, after: Character, *, counts_add: bool) -> Character:
    """`current`, changed as `before` was changed to `after`.

    A part that has meanwhile changed in `current` too stays as it is there. With `counts_add`, wounds and
    spending are the exception, and both changes count. Wounds are measured from the maximum, so where both
    have changed, they are taken or left together.
    """
    if current == before:
        return after
    held, was, taken = parts_of(current), parts_of(before), {}
    changed = changes(before, after)
    if _MAXIMUM in changed and not counts_add and current.max_hit_points != before.max_hit_points:
        changed.pop(_WOUNDS, None)
    for part, value in changed.items():
        owner, field, _ = part
        is_count = owner == "character" and field in _COUNTS
        if held.get(part) == was.get(part):
            taken[part] = value
        elif (counts_add and is_count) or (part == _WOUNDS and _MAXIMUM in changed):
            total = held.get(part, 0) + (value or 0) - was.get(part, 0)
            taken[part] = (total or None) if field == "pools" else max(0, total)
    return overlaid(current, taken)


def rewritten(
    character: Character, written: Creature, earlier: Iterable[Creature]
) -> tuple[Character, list[Part]]:
    """The character with whatever is new in a stat block from a file, and the parts that were out of date.

    Files are often older than the character, or hold little more than its name. So a part that the file
    leaves out, or gives as one of the `earlier` stat blocks had it, stays as it is.
    """
    held, blank = parts_of(character), _parts("creature", Creature("", "players"))
    written = replace(written, name=character.name, initiative=None, group="")
    differing = {
        part: value
        for part, value in _parts("creature", written).items()
        if value != held.get(part) and (value != blank.get(part) or part[1] in written.stated)
    }
    past = [_parts("creature", creature) for creature in earlier] if differing else []
    outdated = [part for part, value in differing.items() if any(old.get(part) == value for old in past)]
    news = {part: value for part, value in differing.items() if part not in outdated}
    news |= {("character", field, key): n for (_, field, key), n in news.items() if field == "supplies"}
    changed = overlaid(character, news)
    most, now = hit_points_after_edit(
        character.creature, changed.creature, character.max_hit_points, character.hit_points
    )
    return replace(changed, max_hit_points=most, wounds=(most or 0) - (now or 0)), outdated


def hit_points_after_edit(
    was: Creature, edited: Creature, most: int | None, now: int | None
) -> tuple[int | None, int | None]:
    """The maximum and the hit points under a new stat block.

    Wounds stay as deep, without felling or raising anyone. A drained maximum stays drained at a new level.
    """
    old, new = usual_hit_points(was), usual_hit_points(edited)
    if new is None or (edited.hit_points, edited.hit_dice) == (was.hit_points, was.hit_dice):
        return most, now
    if was.side == "players" and old is not None and most is not None and most < old <= new:
        new -= old - most
    return new, 0 if now == 0 else max(min(1, new), new - (most or 0) + (now or 0))
