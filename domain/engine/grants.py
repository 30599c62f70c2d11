"""Which of the catalog's features a creature has, in which form, and what comes with them."""

from collections.abc import Iterable, Iterator
from typing import Any

import msgspec
from msgspec.structs import replace

from domain.base import Document, memoized
from domain.engine import classes, entry_fields, vocabulary
from domain.engine.derived import filled_in
from domain.engine.entry_fields import HOLDERS
from domain.engine.ruleset import Ruleset
from domain.model import formulas
from domain.model.creatures import Counter, Creature, Weapon
from domain.names import fold

_NUMBERS = ("armor_class", "attacks_per_action")


class Grants:
    """A definition, one of its `options` or one of its `changes` is for those whom its `HOLDERS` name."""

    def __init__(self, creature: Creature, rules: Ruleset, edition: str) -> None:
        assert rules.catalog
        self._creature, self._rules, self._edition, self._catalog = creature, rules, edition, rules.catalog
        self.species: Document = rules.catalog.named("species", edition).get(fold(creature.species), {})
        self._kinds = {creature.species, *self.species.get("is", ())}
        own = sum(level for name, level in creature.classes.items() if name.endswith(classes.OWN))
        self._levels = {**creature.classes, "own": own, "any": sum(creature.classes.values())}
        self._levels["level"] = creature.level or 1
        self._abilities = classes.casting_abilities(creature, rules, edition)

    def _is_for_it(self, part: Document) -> bool:
        return (
            ("at" not in part or any(self._levels.get(by, 0) >= int(at) for by, at in part["at"].items()))
            and ("subclass" not in part or part["subclass"] in self._creature.subclass)
            and ("species" not in part or not self._kinds.isdisjoint(part["species"]))
        )

    def _fitted(self, document: Document) -> Document:
        for change in filter(self._is_for_it, document.get("changes", ())):
            document = document | {key: value for key, value in change.items() if key not in HOLDERS}
        every = document.get("options", ())
        options = list(filter(self._is_for_it, every) if any(map(self._is_for_it, every)) else every)
        if len(options) == 1:
            only = options.pop()
            document = document | {key: only[key] for key in only if key not in ("name", "uses", *HOLDERS)}
        return document | {"options": [self._with_share(option) for option in options] or ""}

    def _with_share(self, option: Document) -> Document:
        """As an option's `uses`, `@level` counts only the classes that give that option."""
        if option.get("uses") != "@level":
            return option
        return option | {"uses": str(sum(self._levels.get(by, 0) for by in option["at"]))}

    def features(self, named: Iterable[str]) -> dict[str, Document]:
        """Those that its classes, subclasses and species give, and those that it names, by folded name."""
        found = {}
        if self._creature.classes or self._creature.species:
            for document in self._catalog.listed("features", self._edition):
                if ("at" in document or "species" in document) and self._is_for_it(document):
                    found[fold(document["name"])] = document
        known = self._catalog.named("features", self._edition)
        found |= {name: known[name] for name in map(fold, named) if name in known and name not in found}
        return {name: self._fitted(document) for name, document in found.items()}

    def level_for(self, document: Document) -> int:
        """The level by which a feature grows: that of the class which gives it, or else the creature's."""
        return (
            max((self._levels.get(by, 0) for by in _classes_of(document)), default=0) or self._levels["level"]
        )

    def with_every_class(self, creature: Creature) -> Creature:
        """For variables. One who has a class's feature without the class counts its own level."""
        levels = dict.fromkeys(self._catalog.named("classes"), self._levels["level"])
        return replace(creature, classes=levels | creature.classes)

    def as_caster(self, creature: Creature, spell: str, giver: Document) -> Creature:
        """The creature with the ability of the class that gave the spell, or else has it on its list."""
        if len(self._abilities) < 2 or "spell_ability" not in creature.derived:
            return creature
        listing = giver if _classes_of(giver) else self._catalog.named("spells", self._edition).get(spell, {})
        own = [self._abilities[name] for name in _classes_of(listing) if name in self._abilities]
        return replace(
            creature, spell_ability=max(own, key=creature.modifier, default=creature.spell_ability)
        )

    def entry(self, document: Document) -> Weapon:
        return _read(self._rules, entry_fields.read_definition, msgspec.json.encode(document))

    def _filled(self, document: Document, key: str) -> Any:
        if key not in document:
            return {}
        values = formulas.values_of(self.with_every_class(self._creature))
        return _filled(
            document[key],
            values | formulas.scale_at(Weapon("", scale=document.get("scale", {})), self.level_for(document)),
        )

    def spells(self, document: Document) -> Iterator[Weapon]:
        """The spells that a feature keeps prepared, as references."""
        for level, spells in self._filled(document, "spells").items():
            for spell in spells if int(level) <= self.level_for(document) else ():
                yield _read(self._rules, entry_fields.read_spell, msgspec.json.encode(spell))

    def with_fields(self, creature: Creature, document: Document) -> Creature:
        """The creature with the `attacks` that a definition brings, and the fields that it `sets`."""
        for attack in self._filled(document, "attacks"):
            weapon = _read(self._rules, entry_fields.read_weapon, msgspec.json.encode(attack))
            creature = filled_in(creature, "attacks", (weapon,))
        for field, value in self._filled(document, "sets").items():
            held = getattr(creature, field)
            if field == "saves":
                creature = classes.with_saves(creature, value)
            elif field in ("resistances", "immunities"):
                creature = filled_in(creature, field, vocabulary.resistances(self._rules).read(value))
            elif field == "counters":
                creature = filled_in(creature, field, {name: Counter(int(n)) for name, n in value.items()})
            elif field in _NUMBERS:
                creature = filled_in(creature, field, max(held or 0, formulas.number(value)))
            else:
                creature = filled_in(
                    creature, field, f"{value}, {held}" if field == "senses" and held else value
                )
        return creature


def _classes_of(document: Document) -> Iterable[str]:
    found: Iterable[str] = document.get("at") or document.get("classes", ())
    return found


@memoized
def _read(rules: Ruleset, reader: Any, document: bytes) -> Weapon:
    entry: Weapon = reader(msgspec.json.decode(document), rules)
    return entry


def _filled(part: Any, values: formulas.Values) -> Any:
    if isinstance(part, dict):
        return {key: _filled(value, values) for key, value in part.items()}
    return formulas.filled(part, values) if isinstance(part, str) else [_filled(one, values) for one in part]
