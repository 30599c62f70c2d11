"""What the DM does to one entry. Each change is idempotent, so a request can be resent."""

import itertools
import re
from collections.abc import Callable

from msgspec.structs import replace

from domain import limits, names
from domain.base import Document
from domain.engine.ruleset import Ruleset
from domain.model import library
from domain.model.creatures import Creature
from domain.model.library import Entry, EntryDeleted, EntryRestored, EntrySaved, LibraryEvent
from domain.model.state import Combatant
from domain.refusal import Refusal
from server.formats.files.creatures import read_fit
from server.library.catalog import Catalog
from server.library.editions import adapted
from server.library.open_library import OpenLibrary

_COPY = re.compile(r" copy( [0-9]+)?$")


def require_id(chosen: str) -> None:
    if not re.fullmatch(r"[A-Za-z0-9_-]{1,64}", chosen):
        raise Refusal("invalid", "An id is up to 64 letters, digits, hyphens and underscores.")


async def _changed(
    open_library: OpenLibrary, entry_id: str, decide: Callable[[Catalog, Entry | None], LibraryEvent | Entry]
) -> Entry:
    """`decide` gives the event or, where there is nothing to do, the entry to answer with."""
    require_id(entry_id)

    def change(catalog: Catalog) -> tuple[list[LibraryEvent], Entry]:
        before = catalog.by_id.get(entry_id)
        outcome = decide(catalog, before)
        if isinstance(outcome, Entry):
            return [], outcome
        after = library.evolve(before, outcome)
        assert after is not None
        return [outcome], after

    return await open_library.change(change)


async def save(
    open_library: OpenLibrary, entry_id: str, document: Document, rules: Ruleset, revision: int | None
) -> Entry:
    def decide(catalog: Catalog, before: Entry | None) -> LibraryEvent | Entry:
        creature = read_fit(document, rules, catalog.own_entries).creature
        if before and not before.deleted and (before.ruleset, before.creature) == (rules.name, creature):
            return before
        if before and revision not in (None, before.revision):
            raise Refusal("stale", f"{before.creature.name} has been changed since you opened it.")
        return EntrySaved(entry_id, rules.name, creature)

    return await _changed(open_library, entry_id, decide)


async def copy(open_library: OpenLibrary, entry_id: str, of: str) -> Entry:
    def decide(catalog: Catalog, before: Entry | None) -> LibraryEvent | Entry:
        original = catalog.entry(of)
        return before or EntrySaved(entry_id, original.ruleset, _own(original.creature, catalog))

    return await _changed(open_library, entry_id, decide)


async def keep_combatant(
    open_library: OpenLibrary, entry_id: str, combatant: Combatant, rules: Ruleset
) -> Entry:
    """Save a combatant's stat block, without its wounds, its number or its initiative."""
    creature = replace(combatant.creature, initiative=None)
    if names.unnumbered(combatant.name) != names.unnumbered(creature.name):
        creature = replace(creature, name=combatant.name)

    def decide(catalog: Catalog, before: Entry | None) -> LibraryEvent | Entry:
        alike = (entry for entry in catalog.found("", rules) if _is_kept_as(creature, entry.creature))
        return before or next(alike, None) or EntrySaved(entry_id, rules.name, _own(creature, catalog))

    return await _changed(open_library, entry_id, decide)


def _is_kept_as(creature: Creature, kept: Creature) -> bool:
    if kept.name != creature.name and _COPY.sub("", kept.name) != _stem(creature.name):
        return False
    return replace(kept, name=creature.name, source=creature.source, initiative=None) == creature


def _stem(name: str) -> str:
    return _COPY.sub("", name)[: limits.NAME - len(" copy 99999")].rstrip()


def _own(creature: Creature, catalog: Catalog) -> Creature:
    """The creature as the DM's own copy, under a name that no entry has."""
    taken = {entry.creature.name.casefold() for entry in catalog.kept()}
    stem = _stem(creature.name)
    wanted = itertools.chain(
        (creature.name, f"{stem} copy"), (f"{stem} copy {n}" for n in itertools.count(2))
    )
    name = next(name for name in wanted if name.casefold() not in taken)
    return replace(creature, name=name, source=adapted(creature.source))


async def set_portrait(open_library: OpenLibrary, entry_id: str, picture: str) -> Entry:
    def decide(catalog: Catalog, _: Entry | None) -> LibraryEvent | Entry:
        entry = catalog.entry(entry_id)
        if entry.deleted:
            raise Refusal("not-allowed", f"{entry.creature.name} is in the bin. Take it out first.")
        creature = replace(entry.creature, portrait=picture)
        return entry if creature == entry.creature else EntrySaved(entry_id, entry.ruleset, creature)

    return await _changed(open_library, entry_id, decide)


async def set_deleted(open_library: OpenLibrary, entry_id: str, *, deleted: bool) -> Entry:
    def decide(catalog: Catalog, _: Entry | None) -> LibraryEvent | Entry:
        entry = catalog.entry(entry_id)
        return entry if entry.deleted == deleted else (EntryDeleted if deleted else EntryRestored)(entry_id)

    return await _changed(open_library, entry_id, decide)
