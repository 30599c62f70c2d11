"""Building a creature as it joins a fight: copying in its spells and features, with its own numbers.

Files, the library and the party hold a creature as it was written. Only a fight holds one that is built.
"""

from collections.abc import Iterator
from typing import Any

from msgspec.structs import asdict, replace

from domain.engine.catalog import Part
from domain.engine.entry_fields import definition, is_reference
from domain.engine.ruleset import Ruleset
from domain.model import formulas
from domain.model.activities import activity_of
from domain.model.creatures import PACT_SLOT, Bonus, Counter, Creature, Node, Weapon, slot_pool
from domain.names import fold

_BLANK = Creature("")
_MENTAL = ("intelligence", "wisdom", "charisma")


def built(creature: Creature, rules: Ruleset, edition: str = "") -> Creature:
    creature = unbuilt(creature)
    edition = creature.edition or edition
    slots = {slot_pool(level): Counter(n) for level, n in enumerate(creature.spell_slots, 1) if n}
    if creature.pact_slots:
        slots[PACT_SLOT] = Counter(creature.pact_slots, "short")
    creature = filled_in(creature, "counters", slots)
    entries: dict[str, Weapon] = {}
    for entry in _listed(creature, rules, edition):
        entries.setdefault(fold(entry.name), with_own_numbers(entry, creature))
    counters = {
        entry.pool: Counter(max(0, formulas.number(entry.uses)), entry.rest, entry.short)
        for entry in entries.values()
        if entry.uses
    }
    creature = filled_in(creature, "counters", counters)
    return replace(creature, repertoire=tuple(entries.values())) if entries else creature


def _listed(creature: Creature, rules: Ruleset, edition: str) -> Iterator[Weapon]:
    named = (name for name in creature.features if not rules.has_feature(name))
    for entry in (*creature.own_features, *(Weapon(name, feature=True) for name in named), *creature.spells):
        part: Part = "features" if entry.feature else "spells"
        found = definition(rules, part, entry.name, edition) if is_reference(entry) else None
        blank = asdict(Weapon(entry.name, feature=entry.feature))
        changes = {name: value for name, value in asdict(entry).items() if value != blank[name]}
        yield replace(found, **changes) if found else entry


def with_own_numbers(entry: Weapon, creature: Creature, level: int | None = None) -> Weapon:
    """The entry with the creature's DC, attack bonus and variables. `level` is for a feature's tables."""
    is_spell = entry.level is not None
    usual = creature.spell_ability or (max(_MENTAL, key=creature.modifier) if is_spell else "")
    ability = entry.ability or usual
    is_as_listed = is_spell and ability == usual
    dc = 8 + creature.proficiency_bonus + creature.modifier(ability)
    if is_as_listed and creature.spell_dc is not None:
        dc = creature.spell_dc
    values = formulas.values_of(creature) | {"mod": creature.modifier(ability), "dc": dc}
    if not is_spell:
        values |= formulas.scale_at(entry, level or creature.level or 1)
        entry = replace(entry, scale={})
    pool = entry.pool or (fold(entry.name).replace(" ", "_").replace("'", "") if entry.uses else "")
    entry = replace(entry, pool=pool, cost=entry.cost or ({pool: 1} if pool and not is_spell else {}))

    def completed(part: Any) -> Any:
        if isinstance(part, Node) and part.kind in ("save", "check") and part.dc is None:
            return replace(part, dc=dc)
        if isinstance(part, Bonus) and not part.name:
            return replace(part, name=entry.name)
        if not isinstance(part, Weapon):
            return part
        part = replace(part, name=part.name or entry.name, ability=part.ability or ability)
        if is_spell and "spell" not in part.properties:
            part = replace(part, properties=(*part.properties, "spell"))
        if part.save and part.save.dc is None:
            part = replace(part, save=replace(part.save, dc=dc))
        if is_as_listed and part.to_hit is None and _can_attack(part):
            part = replace(part, to_hit=creature.spell_attack)
        return part

    return formulas.changed(formulas.with_values(entry, values), completed)


def _can_attack(entry: Weapon) -> bool:
    of_options = (node for variant in entry.options for node in variant.nodes)
    return activity_of(entry).rolls_to_hit or any(node.kind == "attack" for node in of_options)


def _key(item: Any) -> str:
    return str(getattr(item, "name", None) or getattr(item, "type", item))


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
        marks = [field] if own == getattr(_BLANK, field) != value else []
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
