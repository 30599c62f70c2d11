"""A table's library: the creatures and characters that its DM keeps between fights."""

from msgspec.structs import replace

from domain.base import Data
from domain.model.creatures import Creature
from domain.model.definitions import DefinitionEvent
from domain.model.events import Event


class EntrySaved(Event, frozen=True):
    """The DM wrote, copied or edited an entry. Release 0.1 left the `prose_unread` of spells and traits."""

    entry: str
    ruleset: str
    creature: Creature
    prose_unread: bool = False


class EntryImported(Event, frozen=True):
    """`format` is that of the file."""

    entry: str
    ruleset: str
    creature: Creature
    format: str
    warnings: tuple[str, ...] = ()
    prose_unread: bool = False


class EntryDeleted(Event, frozen=True):
    entry: str


class EntryRestored(Event, frozen=True):
    entry: str


class FileDownloaded(Event, frozen=True):
    """A public bestiary, kept for every table of the store. It is alone in its stream."""

    url: str
    text: str


class Entry(Data, frozen=True):
    """`original` is the creature as it was imported or shipped. One that the DM wrote has none.

    `format` is that of its file, until it is edited.
    """

    id: str
    ruleset: str
    creature: Creature
    original: Creature | None = None
    warnings: tuple[str, ...] = ()
    revision: int = 1
    deleted: bool = False
    format: str = ""

    @property
    def is_dms(self) -> bool:
        """Whether it holds the DM's own work, which no import may overwrite unasked."""
        return self.original is not self.creature and self.original != self.creature


def evolve(entry: Entry | None, event: Event) -> Entry | None:
    """The entry that an event names, with the event applied. One that is no longer shipped may be missing."""
    revision = entry.revision + 1 if entry else 1
    match event:
        case EntrySaved():
            original = entry.original if entry and entry.ruleset == event.ruleset else None
            return Entry(event.entry, event.ruleset, event.creature, original, revision=revision)
        case EntryImported():
            original = creature = event.creature
            if entry and entry.creature.portrait and not creature.portrait:
                # A newer sheet or bestiary does not take away the picture that the DM gave.
                creature = replace(creature, portrait=entry.creature.portrait)
            return Entry(
                event.entry, event.ruleset, creature, original, event.warnings, revision, format=event.format
            )
        case EntryDeleted() | EntryRestored():
            return replace(entry, deleted=isinstance(event, EntryDeleted)) if entry else None
    raise TypeError(f"{type(event).__name__} is not an event of a library.")


EntryEvent = EntrySaved | EntryImported | EntryDeleted | EntryRestored
LibraryEvent = EntryEvent | DefinitionEvent
