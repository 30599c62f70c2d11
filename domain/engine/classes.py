"""Reading a creature's classes, subclasses and species, and the numbers that its classes give."""

from collections.abc import Mapping
from functools import cache
from typing import Any

from domain import limits
from domain.base import Document
from domain.engine.derived import filled_in
from domain.engine.ruleset import Ruleset
from domain.fields import NAME, Field, Kind, list_of, map_of, number, once
from domain.model.creatures import Creature
from domain.names import fold, hint
from domain.refusal import Refusal, quoted

OWN = " (own)"
"""Follows a name that the catalog does not have."""


def _spellings(documents: Any) -> dict[str, str]:
    return {spelling: one["name"] for one in documents for spelling in (one["name"], *one.get("also", ()))}


def _name_kind(what: str, spellings: Mapping[str, str]) -> Kind:
    by_folded = {fold(spelling): name for spelling, name in spellings.items()}

    def read(value: Any) -> str:
        typed: str = NAME.read(value)
        if typed.lower().endswith(OWN.strip()):
            return str(NAME.read(NAME.read(typed[: -len(OWN.strip())]) + OWN))
        if fold(typed) not in by_folded:
            own = f"For one from outside the SRD, write {quoted(typed + OWN)} and list its features."
            raise Refusal("invalid", f"There is no {what} {quoted(typed)}.{hint(typed, spellings)} {own}")
        return by_folded[fold(typed)]

    return Kind("choice", read, tuple(dict.fromkeys(spellings.values())))


def _levels_kind(name: Kind) -> Kind:
    """A map of classes to levels, or the words `paladin 4, sorcerer 3`."""
    levels = map_of(name, number(1, limits.CLASS_LEVELS))

    def read(value: Any) -> Document:
        if isinstance(value, str):
            pairs = [part.strip().rpartition(" ") for part in value.replace("/", ",").split(",")]
            if not all(name for name, _, _ in pairs):
                raise Refusal("invalid", 'Give each class its level, as in "paladin 4, sorcerer 3".')
            value = {}
            for name, _, level in pairs:
                once(name.rstrip(":"), value)
                value[name.rstrip(":")] = level
        found: Document = levels.read(value)
        if (total := sum(found.values())) > limits.CLASS_LEVELS:
            raise Refusal("invalid", f"The levels add up to {total}, and the most is {limits.CLASS_LEVELS}.")
        return found

    return Kind("map", read, key=levels.key, item=levels.item)


@cache
def choice_fields(rules: Ruleset) -> tuple[Field, ...]:
    assert rules.catalog
    classes = rules.catalog.listed("classes")
    subclasses = _spellings(one for document in classes for one in document["subclasses"])
    return (
        Field("classes", _levels_kind(_name_kind("class", _spellings(classes))), "Classes and levels"),
        Field("subclass", list_of(_name_kind("subclass", subclasses)), "Subclass"),
        Field(
            "species", _name_kind("species", _spellings(rules.catalog.named("species").values())), "Species"
        ),
    )


def check_subclasses(creature: Creature, rules: Ruleset) -> None:
    for document in rules.catalog.listed("classes") if rules.catalog and creature.subclass else ():
        for subclass in document["subclasses"]:
            if subclass["name"] in creature.subclass and document["name"] not in creature.classes:
                message = f'The subclass {subclass["name"]} needs {document["name"]} among "classes".'
                raise Refusal("invalid", message, path=("subclass",))


def level_of(creature: Creature) -> int | None:
    return creature.level or sum(creature.classes.values()) or None


def row_at(table: Mapping[str, Any], level: int) -> Any:
    """The last row of a table that this level has reached, if any."""
    return table.get(max((at for at in table if int(at) <= level), key=int, default=""))


def _levels(creature: Creature, rules: Ruleset, edition: str) -> list[tuple[Document, int]]:
    known = rules.catalog.named("classes", edition) if rules.catalog else {}
    return [(known.get(name, {}), level) for name, level in creature.classes.items()]


def casting_abilities(creature: Creature, rules: Ruleset, edition: str) -> dict[str, str]:
    """The ability of each of its classes that casts, from its highest level down."""
    ranked = sorted(_levels(creature, rules, edition), key=lambda pair: -pair[1])
    return {one["name"]: one["spell_ability"] for one, _ in ranked if "spell_ability" in one}


def with_class_numbers(creature: Creature, rules: Ruleset, edition: str) -> Creature:
    """Level, proficiency, saves, attacks per action, slots and the casting ability."""
    if not creature.classes:
        return creature
    levels = _levels(creature, rules, edition)
    creature = filled_in(creature, "level", level_of(creature))
    creature = filled_in(creature, "proficiency_bonus", 2 + ((creature.level or 1) - 1) // 4)
    creature = with_saves(creature, levels[0][0].get("saves", ()))
    attacks = max(int(row_at(one.get("attacks", {}), level) or 1) for one, level in levels)
    values: Document = {"attacks_per_action": attacks, "spell_slots": slots_of(levels)}
    for one, level in levels:
        if pact := row_at(one.get("pact", {}), level):
            values["pact_slots"], values["pact_level"] = map(int, pact)
    values["spell_ability"] = next(iter(casting_abilities(creature, rules, edition).values()), "")
    for field, value in values.items():
        creature = filled_in(creature, field, value)
    return creature


def with_saves(creature: Creature, abilities: Any) -> Creature:
    saves = {ability: creature.modifier(ability) + creature.proficiency_bonus for ability in abilities}
    return filled_in(creature, "saves", saves)


def slots_of(levels: list[tuple[Document, int]]) -> tuple[int, ...]:
    """A class that casts at half pace rounds its level up when alone. Beside another, its edition says."""
    casters = [(one, level) for one, level in levels if "slots" in one and level >= int(one.get("from", 1))]
    total = 0
    for one, level in casters:
        pace, up = int(one.get("pace", 1)), len(casters) == 1 or one.get("rounds") == "up"
        total += -(-level // pace) if up else level // pace
    return tuple(map(int, row_at(casters[0][0]["slots"], total) or ())) if casters else ()
