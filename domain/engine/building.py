"""Building a creature as it joins a fight: copying in its spells and features, with its own numbers.

Files, the library and the party hold a creature as it was written. Only a fight holds one that is built.
"""

from typing import Any

from msgspec.structs import asdict, replace

from domain.base import Document
from domain.engine import classes
from domain.engine.derived import filled_in, unbuilt
from domain.engine.entry_fields import definition, is_reference
from domain.engine.grants import Grants
from domain.engine.ruleset import Ruleset
from domain.model import formulas
from domain.model.activities import activity_of
from domain.model.creatures import (
    MENTAL_ABILITIES,
    PACT_SLOT,
    Bonus,
    Counter,
    Creature,
    Node,
    Weapon,
    slot_pool,
)
from domain.names import fold


def built(creature: Creature, rules: Ruleset, edition: str = "") -> Creature:
    creature = unbuilt(creature)
    edition = creature.edition or edition
    creature = classes.with_class_numbers(creature, rules, edition)
    counters = {slot_pool(level): Counter(n) for level, n in enumerate(creature.spell_slots, 1) if n}
    if creature.pact_slots:
        counters[PACT_SLOT] = Counter(creature.pact_slots, "short")
    named = [Weapon(name, feature=True) for name in creature.features if not rules.has_feature(name)]
    written = (*creature.own_features, *named, *creature.spells)
    if rules.catalog and (written or creature.classes or creature.species):
        creature = _with_catalog(creature, written, rules, edition)
    elif written:
        entries = {fold(entry.name): with_own_numbers(entry, creature) for entry in written}
        creature = replace(creature, repertoire=tuple(entries.values()))
    for entry in creature.repertoire:
        # Entries that share a pool do not add to it: the largest number of uses holds.
        most = max(0, formulas.number(entry.uses)) if entry.uses else -1
        if most > counters.get(entry.pool, Counter(-1)).maximum:
            counters[entry.pool] = Counter(most, entry.rest, entry.short, formulas.number(entry.long or 0))
    return filled_in(creature, "counters", counters)


def _overlaid(found: Weapon | None, entry: Weapon) -> Weapon:
    """The definition that a listed entry refers to, with the fields that are written beside its name."""
    if found is None or not is_reference(entry):
        return entry
    blank = asdict(Weapon(entry.name, feature=entry.feature))
    changes = {name: value for name, value in asdict(entry).items() if value != blank[name]}
    return replace(found, **changes | ({"name": entry.name} if entry.spell else {}))


def _with_catalog(creature: Creature, written: tuple[Weapon, ...], rules: Ruleset, edition: str) -> Creature:
    grants = Grants(creature, rules, edition)
    documents = grants.features(entry.name for entry in written if entry.feature and is_reference(entry))
    entries = {name: grants.entry(document) for name, document in documents.items()}
    creature = grants.with_fields(creature, grants.species)
    givers: dict[str, Document] = {}
    for document in documents.values():
        creature = grants.with_fields(creature, document)
        for spell in grants.spells(document):
            entries[fold(spell.name)] = _overlaid(definition(rules, "spells", spell.name, edition), spell)
            givers[fold(spell.name)] = document
    for entry in written:
        name = fold(entry.name)
        listed = None if entry.feature else definition(rules, "spells", entry.spell or name, edition)
        entries[name] = _overlaid(entries.get(name) or listed, entry)
    user, repertoire = grants.with_every_class(creature), []
    for name, entry in entries.items():
        caster = grants.as_caster(user, name, givers.get(name, {})) if entry.is_spell else user
        repertoire.append(with_own_numbers(entry, caster, grants.level_for(documents.get(name, {}))))
    return replace(creature, repertoire=tuple(repertoire))


def with_own_numbers(entry: Weapon, creature: Creature, level: int | None = None) -> Weapon:
    """The entry with the creature's DC, attack bonus and variables. `level` is for a feature's tables."""
    is_spell = entry.level is not None
    usual = creature.spell_ability or (max(MENTAL_ABILITIES, key=creature.modifier) if is_spell else "")
    ability = entry.ability or usual
    is_as_listed = is_spell and ability == usual
    dc = 8 + creature.proficiency_bonus + creature.modifier(ability)
    casts_with_it = is_as_listed or (creature.classes and ability == creature.spell_ability)
    if casts_with_it and creature.spell_dc is not None:
        dc = creature.spell_dc
    values = formulas.values_of(creature) | {"mod": creature.modifier(ability), "dc": dc}
    values["ability"] = ability or "strength"
    if not is_spell and not entry.slot:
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

    entry = formulas.changed(formulas.with_values(entry, values), completed)
    # A feature's `slot` is the least that it spends, as a spell's level is.
    return replace(entry, level=entry.slot, slot=None) if entry.feature and entry.slot else entry


def _can_attack(entry: Weapon) -> bool:
    of_options = (node for variant in entry.options for node in variant.nodes)
    return activity_of(entry).rolls_to_hit or any(node.kind == "attack" for node in of_options)
