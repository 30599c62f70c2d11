"""Filling in an entry's variables, such as `@prof` and `@slot`, and growing its dice.

A variable that has no value yet is left as it is: a creature's are filled as it joins a fight, a use's as the
entry is used, and a moment's as a trigger fires.
"""

import re
from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from domain.base import memoized
from domain.dice import expressions
from domain.model.creatures import ABILITIES, Creature, Node, Variant, Weapon

T = TypeVar("T")
S = TypeVar("S", bound=Struct)
Values = Mapping[str, int | str]

VARIABLE = re.compile(r"@([a-z_]+)(?:\*([0-9]{1,3}))?(?:/([1-9][0-9]?))?(?: min ([0-9]{1,3}))?")
CANTRIP_LEVELS = (5, 11, 17)
_SUM = re.compile(r"\(([+-]?[0-9]{1,7}(?:[+-][0-9]{1,7})*)\)(d[0-9]+)?")
_PROSE = frozenset({"stat_block", "name", "notes", "left", "text"})


def filled(text: str, values: Values) -> str:
    def value_of(found: re.Match[str]) -> str:
        name, times, parts, least = found.groups()
        value = values.get(name, found[0])
        if isinstance(value, str) and not value.isdecimal():
            return value
        scaled = int(value) * int(times or 1) // int(parts or 1)
        return str(scaled if least is None else max(int(least), scaled))

    def summed(found: re.Match[str]) -> str:
        total = number(found[1])
        return str(total) if not found[2] else f"{total}{found[2]}" if total > 0 else "0"

    if "@" not in text:
        return text
    return _SUM.sub(summed, VARIABLE.sub(value_of, text).replace("+-", "-").replace("--", "+"))


def number(text: int | str) -> int:
    """The value of a formula that has been filled in, such as `3+2`."""
    return text if isinstance(text, int) else expressions.average(expressions.parse(text))


def changed(data: T, change: Callable[[Any], Any]) -> T:
    """An entry, or any part of one, with `change` applied to each struct and text in it, except prose."""
    result: Any = data
    if isinstance(data, tuple):
        result = tuple([changed(item, change) for item in data])
    elif isinstance(data, Struct):
        parts = ((name, getattr(data, name)) for name in data.__struct_fields__ if name not in _PROSE)
        result = change(replace(data, **{name: changed(part, change) for name, part in parts if part}))
    elif isinstance(data, str):
        result = change(data)
    return result  # type: ignore[no-any-return]


def with_parts(data: T, kind: type[S], test: Callable[[S], object], **fields: Any) -> T:
    """With these fields in each part of this kind that passes the test."""
    return changed(
        data, lambda part: replace(part, **fields) if isinstance(part, kind) and test(part) else part
    )


def with_values(data: T, values: Values) -> T:
    def change(part: Any) -> Any:
        if isinstance(part, Node) and isinstance(part.dc, str) and "@" not in part.dc:
            return replace(part, dc=number(part.dc))
        return filled(part, values) if isinstance(part, str) else part

    return changed(data, change)


def values_of(creature: Creature) -> dict[str, int | str]:
    modifiers = {ability[:3]: creature.modifier(ability) for ability in ABILITIES}
    return {**creature.classes, **modifiers, "prof": creature.proficiency_bonus, "level": creature.level or 1}


def scale_at(entry: Weapon, level: int) -> dict[str, int | str]:
    """The value of each of the entry's tables at this level. Below a table's first row, that is 0."""
    reached = {name: [at for at in table if int(at) <= level] for name, table in entry.scale.items()}
    return {name: entry.scale[name][max(rows, key=int)] if rows else 0 for name, rows in reached.items()}


def as_used(
    entry: Weapon, creature: Creature, *, slot: int | None = None, amount: int | None = None, option: str = ""
) -> Weapon:
    """The entry as this creature uses it: with this slot and option, spending `amount` as its cost.

    The defaults are its own level, its first option and its listed cost. The result grows no further.
    """
    if entry.is_attack_entry and not (entry.nodes or entry.options):
        return entry
    return _as_used(entry, tuple(values_of(creature).items()), creature.caster_level, slot, amount, option)


@memoized
def _as_used(
    entry: Weapon,
    own_values: tuple[tuple[str, int | str], ...],
    caster_level: int | None,
    slot: int | None,
    amount: int | None,
    option: str,
) -> Weapon:
    if variant := next((v for v in entry.options if option in (v.name, "")), None):
        own = {name: getattr(variant, name) for name in Variant.__struct_fields__[1:]}
        entry = replace(entry, options=(), option=variant.name, **{n: v for n, v in own.items() if v})
    values = dict(own_values) | ({"option": entry.option} if entry.option else {})
    level, steps, scaling = number(values["level"]), 0, entry.scaling
    if scaling and scaling.by == "cost":
        ((counter, least),) = entry.cost.items()
        values["amount"] = level = least if amount is None else amount
        entry, steps = replace(entry, cost={counter: level}), level - least
    elif scaling:
        steps = level - 1
    elif entry.level:
        values["slot"] = level = slot or entry.slot or entry.level
        steps, entry = level - entry.level, replace(entry, slot=level)
    elif entry.level == 0:
        level = caster_level or level
        steps = sum(level >= threshold for threshold in CANTRIP_LEVELS)
    if scaling and scaling.at:
        steps = sum(level >= threshold for threshold in scaling.at)

    def grown(part: Any) -> Any:
        if not (isinstance(part, Node) and part.more):
            return part
        if "@" in part.dice:
            more = expressions.grown("0", part.more, steps)
            return replace(part, dice=f"{part.dice}+{more}" if steps else part.dice, more="")
        return replace(part, dice=expressions.grown(part.dice or "0", part.more, steps), more="")

    values |= scale_at(entry, level) | {"steps": steps}
    if "concentration" in entry.scale:
        entry = replace(entry, concentration=values["concentration"] == "true")
    return changed(with_values(replace(entry, scaling=None, scale={}), values), grown)
