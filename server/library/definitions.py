"""Finding and changing a library's spells and features. Each change is idempotent."""

import itertools
from collections.abc import Callable, Iterator, Sequence
from hashlib import sha256

from msgspec.structs import replace

from domain import limits
from domain.base import Document
from domain.engine.ruleset import Ruleset
from domain.model import definitions
from domain.model.creatures import Weapon
from domain.model.definitions import (
    Definition,
    DefinitionDeleted,
    DefinitionEvent,
    DefinitionRestored,
    DefinitionSaved,
)
from domain.names import fold
from domain.refusal import Refusal, quoted
from projections.views.entry_texts import subtitle
from server.formats.files.definitions import Kind, kind_of, read_own
from server.formats.importers.reading import ImportedDefinition
from server.library.catalog import Catalog
from server.library.editing import require_id
from server.library.open_library import OpenLibrary
from server.library.protocol import Clash, DefinitionRow, IncomingDefinition
from server.library.search import Index


def row(definition: Definition) -> DefinitionRow:
    entry = definition.entry
    about = kind_of(entry), subtitle(entry), definition.ruleset, definition.deleted
    return DefinitionRow(definition.id, entry.name, *about)


def found(catalog: Catalog, text: str, *, deleted: bool) -> tuple[DefinitionRow, ...]:
    """Best first or, with no text, by name."""
    rows = [row(one) for one in catalog.definitions.values() if one.deleted == deleted]
    rows.sort(key=lambda one: fold(one.name))
    index = Index([one.name for one in rows], [f"{one.kind} {one.subtitle}" for one in rows])
    return tuple(rows[place] for place in index.find(text))


async def _changed(
    open_library: OpenLibrary,
    key: str,
    decide: Callable[[Catalog, Definition | None], DefinitionEvent | None],
) -> Definition:
    require_id(key)

    def change(catalog: Catalog) -> tuple[list[DefinitionEvent], Definition]:
        before = catalog.definitions.get(key)
        if (event := decide(catalog, before)) is None:
            return [], catalog.definition(key)
        after = definitions.evolve(before, event)
        others = (one.entry for one in catalog.kept_definitions() if one.id != key)
        if not after.deleted and fold(after.entry.name) in (fold(entry.name) for entry in others):
            message = f"The library has another {quoted(after.entry.name)}. Give one of them another name."
            raise Refusal("invalid", message, path=("name",))
        return [event], after

    return await open_library.change(change)


async def save(
    open_library: OpenLibrary, key: str, document: Document, kind: Kind, rules: Ruleset, revision: int | None
) -> Definition:
    def decide(_: Catalog, before: Definition | None) -> DefinitionEvent | None:
        entry = read_own(document, kind, rules)
        if before and not before.deleted and (before.ruleset, before.entry) == (rules.name, entry):
            return None
        if before and kind_of(before.entry) != kind:
            raise Refusal("invalid", f"{before.entry.name} is a {kind_of(before.entry)}, and stays one.")
        if before and revision not in (None, before.revision):
            raise Refusal("stale", f"{before.entry.name} has been changed since you opened it.")
        return DefinitionSaved(key, rules.name, entry)

    return await _changed(open_library, key, decide)


async def set_deleted(open_library: OpenLibrary, key: str, *, deleted: bool) -> Definition:
    def decide(catalog: Catalog, _: Definition | None) -> DefinitionEvent | None:
        event = (DefinitionDeleted if deleted else DefinitionRestored)(key)
        return None if catalog.definition(key).deleted == deleted else event

    return await _changed(open_library, key, decide)


async def keep_new(open_library: OpenLibrary, ruleset: str, entries: Sequence[Weapon]) -> None:
    """Keep those whose names are free."""
    incoming = [ImportedDefinition(entry.name, ruleset, entry) for entry in entries]
    await open_library.change(lambda catalog: (merged(catalog, incoming, "keep")[0], None))


def _names(name: str) -> Iterator[str]:
    yield name
    for number in itertools.count(1):
        yield f"{name[: limits.NAME - 13].rstrip()} (other{f' {number}' * (number > 1)})"


def merged(
    catalog: Catalog, incoming: Sequence[ImportedDefinition], clash: Clash
) -> tuple[list[DefinitionEvent], tuple[IncomingDefinition, ...]]:
    """What importing these does. One that the library has, or has an edit of, is left alone."""
    held = {fold(one.entry.name): one for one in catalog.kept_definitions()}
    ids = set(catalog.definitions)
    events: list[DefinitionEvent] = []
    report = []
    for one in incoming:
        if (entry := one.entry) is None:
            continue
        namesake = held.get(fold(entry.name))
        for name in _names(entry.name):
            named, before = replace(entry, name=name), held.get(fold(name))
            can_replace = clash == "replace" and before and before.entry.feature == entry.feature
            if before is None or named in before.versions or can_replace or clash == "keep":
                break
        is_same = before is not None and named in before.versions[-1 if clash == "replace" else 0 :]
        if stored := before is None or (bool(can_replace) and not is_same):
            keys = (sha256(f"{n} {name}".encode()).hexdigest()[:16] for n in itertools.count())
            key = before.id if before else next(key for key in keys if key not in ids)
            events.append(event := DefinitionSaved(key, one.ruleset, named))
            held[fold(name)] = definitions.evolve(before, event)
            ids.add(key)
        status = "same" if is_same else "edited" if namesake else "new"
        report.append(IncomingDefinition(row(held[fold(name)]), status, stored))
    return events, tuple(report)
