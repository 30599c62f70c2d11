"""The one form that every kind of character sheet fills."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from domain.base import Document
from server.formats.importers.draft import caveat
from server.formats.importers.reading import Caveat
from server.formats.importers.stat_lines import modifier_of, proficiency_at

SUBCLASS_CHOICES = re.compile(
    r"(\w+ )?(subclass|archetype)|monastic tradition|primal path|bard college|divine domain|druid circle"
    r"|sacred oath|sorcerous origin|otherworldly patron|arcane tradition"
)


class ClassLevel(NamedTuple):
    """`casting` has the catalog's fields on slots, for a class or a subclass that the catalog may lack."""

    name: str
    level: int
    subclass: str = ""
    casting: Document | None = None


@dataclass
class Listed:
    """A spell or a feature. `changes` are laid over the SRD's of this name; `own` is for when it has none.

    `choice` is what was picked for a feature that offers one, if the sheet writes that beside it.
    """

    name: str
    text: str = ""
    changes: Document = field(default_factory=dict)
    own: Document = field(default_factory=dict)
    choice: str = ""


@dataclass
class Arm:
    """A weapon of the armoury's `kind`. Without `to_hit` among its `fields`, its numbers are worked out.

    Those that the player has set `by_hand` then take their place.
    """

    name: str
    kind: str
    fields: Document = field(default_factory=dict)
    to_hit_bonus: int = 0
    damage_bonus: int = 0
    by_hand: Document = field(default_factory=dict)


@dataclass
class Sheet:
    """`fields` are a creature's. If the sheet `states_totals`, they hold all that its features add.

    A monster has no classes, and its challenge gives its proficiency as a `monster_level`.
    """

    name: str
    fields: Document = field(default_factory=dict)
    abilities: dict[str, int] = field(default_factory=dict)
    classes: list[ClassLevel] = field(default_factory=list)
    species: list[str] = field(default_factory=list)
    arms: list[Arm] = field(default_factory=list)
    carried: list[tuple[str, int]] = field(default_factory=list)
    spells: list[Listed] = field(default_factory=list)
    unprepared: list[str] = field(default_factory=list)
    features: list[Listed] = field(default_factory=list)
    states_totals: bool = False
    monster_level: int = 1
    warnings: list[Caveat] = field(default_factory=list)

    @property
    def level(self) -> int:
        return sum(one.level for one in self.classes) or self.monster_level

    @property
    def proficiency(self) -> int:
        return proficiency_at(self.level)

    def modifier(self, ability: str) -> int:
        return modifier_of(self.abilities.get(ability, 10))

    def take_scores(self, scores: dict[str, int]) -> None:
        """A score that a file leaves out, or that is no number, comes as 0."""
        self.abilities = {name: score or 10 for name, score in scores.items()}
        if missing := [name for name, score in scores.items() if not score]:
            self.warn("These scores are missing or no number, and are taken to be 10:", ", ".join(missing))

    def add(self, name: str, item: object) -> None:
        if item not in self.fields.setdefault(name, []):
            self.fields[name].append(item)

    def warn(self, message: str, text: str = "") -> None:
        self.warnings.append(caveat(message, text))
