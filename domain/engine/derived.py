"""The fields that are worked out for a creature, kept apart from those that were written."""

from typing import Any

from msgspec.structs import replace

from domain.base import Document
from domain.model.creatures import Creature

_BLANK = Creature("")
_FROM_CLASSES = ("proficiency_bonus", "attacks_per_action", "spell_slots", "pact_slots", "pact_level")


def _key(item: Any) -> str:
    return item if isinstance(item, str) else str(getattr(item, "name", None) or item.type)


def filled_in(creature: Creature, field: str, value: Any) -> Creature:
    """The creature with a value that was worked out for it. What is written wins, entry by entry."""
    own = getattr(creature, field)
    if isinstance(own, dict):
        new = {key: entry for key, entry in value.items() if key not in own}
        marks, value = [f"{field}:{key}" for key in new], own | new
    elif isinstance(own, tuple) and field != "spell_slots":
        new = {_key(item): item for item in value if _key(item) not in map(_key, own)}
        marks, value = [f"{field}:{key}" for key in new], (*own, *new.values())
    elif field in creature.derived:
        return replace(creature, **{field: value})
    else:
        marks = [field] if own == getattr(_BLANK, field) != value and field not in creature.stated else []
    return replace(creature, derived=(*creature.derived, *marks), **{field: value}) if marks else creature


def unbuilt(creature: Creature) -> Creature:
    """The creature as it was written."""
    if not (creature.repertoire or creature.derived):
        return creature
    values: dict[str, Any] = {"repertoire": (), "derived": ()}
    for mark in creature.derived:
        field, _, key = mark.partition(":")
        own = values.get(field, getattr(creature, field))
        if not key:
            values[field] = getattr(_BLANK, field)
        elif isinstance(own, dict):
            values[field] = {name: entry for name, entry in own.items() if name != key}
        else:
            values[field] = tuple(item for item in own if _key(item) != key)
    return replace(creature, **values)


def with_written(creature: Creature, values: Document) -> Creature:
    """The creature with these fields. One that is written as its default is `stated`, so that it too wins."""
    creature = replace(creature, **values)
    stated = tuple(
        field
        for field in (_FROM_CLASSES if creature.classes else ())
        if (field in values or field in creature.stated)
        and getattr(creature, field) == getattr(_BLANK, field)
    )
    return replace(creature, stated=stated)


def cleared(creature: Creature, *fields: str) -> Creature:
    """The creature as though these fields had never been written."""
    creature = with_written(creature, {field: getattr(_BLANK, field) for field in fields})
    return replace(creature, stated=tuple(field for field in creature.stated if field not in fields))
