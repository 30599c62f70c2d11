"""The spells and features that a table's library holds beside its creatures."""

from collections.abc import Sequence

from msgspec.structs import asdict, replace

from domain.base import Data, Document
from domain.model.creatures import Creature, Weapon
from domain.model.events import Event
from domain.names import fold

_OF_ITS_HOLDER = {"uses", "rest", "short", "long", "pool", "cost", "slot", "at_will", "ability", "to_hit"}
"""The fields that a creature may write beside a definition's name, and still have that definition."""


class DefinitionSaved(Event, frozen=True):
    """`ruleset` is the one that it was written in. Any other that can read it can use it too."""

    definition: str
    ruleset: str
    entry: Weapon


class DefinitionDeleted(Event, frozen=True):
    definition: str


class DefinitionRestored(Event, frozen=True):
    definition: str


DefinitionEvent = DefinitionSaved | DefinitionDeleted | DefinitionRestored


class Definition(Data, frozen=True):
    """`versions` are all that it has been, oldest first. A creature's copy is known by them."""

    id: str
    ruleset: str
    versions: tuple[Weapon, ...]
    deleted: bool = False

    @property
    def entry(self) -> Weapon:
        return self.versions[-1]

    @property
    def revision(self) -> int:
        return len(self.versions)

    def _own_changes(self, held: Weapon) -> Document | None:
        """What a creature's copy has beside the nearest version. `None` if it is no copy of any."""
        changes = (
            {name: value for name, value in asdict(held).items() if value != getattr(version, name)}
            for version in reversed(self.versions)
            if version.name == held.name
        )
        return min((one for one in changes if one.keys() <= _OF_ITS_HOLDER), key=len, default=None)

    def is_held_by(self, creature: Creature) -> bool:
        return any(self._own_changes(held) is not None for held in (*creature.spells, *creature.own_features))

    def updated(self, creature: Creature) -> Creature:
        """The creature with the latest version in place of its copy, and its own uses and cost kept."""

        def latest(held: Weapon) -> Weapon:
            changes = self._own_changes(held)
            return held if changes is None else replace(self.entry, **changes)

        spells, features = tuple(map(latest, creature.spells)), tuple(map(latest, creature.own_features))
        return replace(creature, spells=spells, own_features=features)


def with_entries(creature: Creature, added: Sequence[Weapon], removed: Sequence[str] = ()) -> Creature:
    """What is `added` takes the place of any spell or feature of its name."""
    gone = {fold(name) for name in (*removed, *(entry.name for entry in added))}
    kept = [entry for entry in (*creature.spells, *creature.own_features) if fold(entry.name) not in gone]
    return replace(
        creature,
        spells=tuple(entry for entry in (*kept, *added) if not entry.feature),
        own_features=tuple(entry for entry in (*kept, *added) if entry.feature),
    )


def evolve(before: Definition | None, event: DefinitionEvent) -> Definition:
    if isinstance(event, DefinitionSaved):
        return Definition(
            event.definition, event.ruleset, (*(before.versions if before else ()), event.entry)
        )
    assert before is not None
    return replace(before, deleted=isinstance(event, DefinitionDeleted))
