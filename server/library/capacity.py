"""How much a library may hold: no more than can be imported again from its exported file."""

from collections.abc import Sequence

from domain.model.creatures import Creature
from domain.model.definitions import DefinitionEvent, evolve
from domain.model.library import Entry, EntryDeleted, EntryImported, EntryRestored, EntrySaved, LibraryEvent
from domain.refusal import Refusal
from server.formats.importers import definition_lists, library_file
from server.library.catalog import Catalog

_Held = Entry | EntrySaved | EntryImported


def _require_few_definitions(catalog: Catalog, events: Sequence[LibraryEvent]) -> tuple[int, int]:
    """Gives the bytes that the spells and features fill before the events, and after them."""
    held = dict(catalog.definitions)

    def sizes() -> list[int]:
        return [definition_lists.size_of(one.ruleset, one.entry) for one in held.values() if not one.deleted]

    before = sizes()
    changes = [event for event in events if isinstance(event, DefinitionEvent)]
    for event in changes:
        held[event.definition] = evolve(held.get(event.definition), event)
    after = sizes() if changes else before
    most, room = definition_lists.MAX_DEFINITIONS, definition_lists.MAX_BYTES
    if len(after) > max(most, len(before)) or sum(after) > max(room, sum(before)):
        message = f"A library can hold at most {most:,} spells and features, in {room // 2**20} MB."
        raise Refusal("too-large", message)
    return sum(before), sum(after)


class Capacity:
    """Entry sizes are cached, since measuring thousands takes a second. Call `require` in a thread."""

    def __init__(self) -> None:
        self._sizes: dict[str, tuple[Creature, int]] = {}

    def require(self, catalog: Catalog, events: Sequence[LibraryEvent]) -> None:
        """A change that makes the library no larger is allowed even past a limit."""
        before = {entry.id: self._size(entry.id, entry) for entry in catalog.kept()}
        after = dict(before)
        for event in events:
            if isinstance(event, DefinitionEvent):
                continue
            if isinstance(event, EntryDeleted):
                after.pop(event.entry, None)
                continue
            held = catalog.entry(event.entry) if isinstance(event, EntryRestored) else event
            after[event.entry] = self._size(event.entry, held)
            if after[event.entry] > max(library_file.MAX_ENTRY_BYTES, before.get(event.entry, 0)):
                most = library_file.MAX_ENTRY_BYTES // 2**20
                raise Refusal(
                    "too-large", f"{held.creature.name} is over the {most} MB that an entry may fill."
                )
        if len(after) > max(library_file.MAX_ENTRIES, len(before)):
            raise Refusal("too-large", f"A library can hold at most {library_file.MAX_ENTRIES:,} entries.")
        room = library_file.MAX_FILE_BYTES - library_file.HEAD_BYTES
        defined_before, defined = _require_few_definitions(catalog, events)
        if sum(after.values()) + defined > max(room, sum(before.values()) + defined_before):
            most = library_file.MAX_FILE_BYTES // 2**20
            raise Refusal("too-large", f"A library can hold at most {most} MB, as a file.")

    def _size(self, entry_id: str, held: _Held) -> int:
        known = self._sizes.get(entry_id)
        if known is None or known[0] is not held.creature:
            known = held.creature, library_file.size_of(held.ruleset, held.creature)
            # Only an entry's size is kept: a preview would leave its creatures here for good.
            if isinstance(held, Entry):
                self._sizes[entry_id] = known
        return known[1]
