"""A creature's traits and actions in one form, whether they are stored as attacks or as texts."""

from dataclasses import dataclass, field
from functools import lru_cache

import orjson

from domain.base import Document
from domain.engine import entry_fields
from domain.model.creatures import Creature, Passage, Section, Weapon
from domain.names import fold
from server import rules
from server.formats.importers.draft import caveat
from server.formats.importers.prose import usage
from server.formats.importers.prose.usage import Usage
from server.formats.importers.reading import Caveat

_SECTIONS: dict[str, Section] = {"free": "trait", "bonus-action": "bonus-action", "reaction": "reaction"}


@dataclass
class Part:
    """The creature stores an `attack` or a `passage` for it. The readers change those, and add `features`."""

    section: Section
    use: Usage
    text: str
    attack: Weapon | None = None
    passage: Passage | None = None
    features: list[Weapon] = field(default_factory=list)
    more_attacks: list[Weapon] = field(default_factory=list)
    warnings: list[Caveat] = field(default_factory=list)
    is_reread: bool = False
    """Whether `warnings` now say what is left of its text, in place of any earlier warning."""

    @property
    def name(self) -> str:
        return self.use.name

    @property
    def pool(self) -> str:
        """The name of the counter for its uses."""
        return fold(self.name).replace(" ", "_").replace("'", "")

    def warn(self, message: str, text: str = "") -> None:
        self.warnings.append(caveat(f"{self.name}: {message}.", text))

    def become_text(self) -> None:
        """Its prose moves from the attack to a passage, under the heading that a stat block gives it."""
        self.passage = self.passage or Passage(self.section, self.use.heading[:80], self.text)
        self.attack, self.is_reread = None, True


def read_entry(document: Document, *, is_feature: bool) -> Weapon:
    return _read_entry(orjson.dumps(document), is_feature)


@lru_cache(maxsize=512)
def _read_entry(encoded: bytes, is_feature: bool) -> Weapon:
    """Checking an entry takes a while, and a bestiary has the same ones many times."""
    read = entry_fields.read_feature if is_feature else entry_fields.read_weapon
    entry = read(orjson.loads(encoded), rules.DEFAULT)
    assert isinstance(entry, Weapon)
    return entry


def parts_of(creature: Creature) -> list[Part]:
    attacks = [Part(_section(a), _usage(a, creature), a.notes, attack=a) for a in creature.attacks]
    return [*attacks, *(Part(p.section, usage.read(p.name), p.text, passage=p) for p in creature.texts)]


def _section(attack: Weapon) -> Section:
    if attack.fields.get("legendary"):
        return "legendary"
    return "lair" if attack.fields.get("lair") else _SECTIONS.get(attack.takes, "action")


def _usage(attack: Weapon, creature: Creature) -> Usage:
    counter = creature.counters.get(attack.name) if attack.name in attack.cost else None
    recharge, uses, cost = (attack.fields.get(name, 0) for name in ("recharge", "uses", "legendary"))
    return Usage(attack.name, recharge, uses, counter.maximum if counter else 0, cost)
