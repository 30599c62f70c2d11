"""Our own format: one creature, a list, a map by id, or an encounter's combatants."""

import time
from collections.abc import Iterable
from typing import Any

from domain import fields
from domain.base import Document
from domain.engine.ruleset import Ruleset
from domain.names import fold
from domain.refusal import Path, Refusal
from server import rules as rule_systems
from server.formats.files import documents
from server.formats.files.creatures import read_fit
from server.formats.files.definitions import OwnEntries
from server.formats.importers import definition_lists
from server.formats.importers.reading import CreatureFile, Imported, ImportedDefinition, require_few
from server.formats.pictures.embedding import extracted

_LISTS = ("combatants", "creatures")
_LOCATED = 1_000_000
"""Finding a fault's line reads the file again, so only this many characters are spent on that."""


def read(document: Any, text: str, rules: Ruleset, named: OwnEntries | None = None) -> CreatureFile:
    """A creature can name the file's own spells and features, and the table's, which are `named`."""
    path: Path = ()
    defined: tuple[ImportedDefinition, ...] = ()
    if definition_lists.is_only_lists(document):
        document = document | {"creatures": []}
    if isinstance(document, dict) and (key := _key(document, *_LISTS)):
        rules = _rules_of(document, rules)
        defined = definition_lists.read(document, rules)
        document, path = document[key] or [], (key,)
    entries = _entries(document, path)
    require_few(len(entries))
    named = {**(named or {}), **{fold(one.entry.name): one.entry for one in defined if one.entry}}
    return CreatureFile("roundkeeper", creatures_in(entries, text, rules, named), definitions=defined)


def creatures_in(
    entries: Iterable[tuple[Path, Any]], text: str, rules: Ruleset, named: OwnEntries | None = None
) -> tuple[Imported, ...]:
    found: list[Imported] = []
    faults, started = 0, time.monotonic()
    for place, entry in entries:
        try:
            with fields.inside(*place):
                own = _rules_of(entry, rules)
                document, picture = extracted(entry, started)
                arrival = read_fit(document, own, named)
            found.append(Imported(arrival.creature.name, own.name, arrival, picture=picture))
        except Refusal as refusal:
            faults += 1
            error = documents.located(refusal, text if faults * len(text) <= _LOCATED else "").message
            found.append(Imported(_name_of(entry, len(found)), rules.name, error=error))
    return tuple(found)


def _entries(document: Any, path: Path) -> list[tuple[Path, Any]]:
    if isinstance(document, list):
        return [((*path, index), entry) for index, entry in enumerate(document)]
    if not isinstance(document, dict):
        raise fields.expected("a creature, a list of creatures or a map of them", document)
    name = _key(document, "name")
    by_id = any(isinstance(entry, dict) for entry in document.values()) and not (
        (name and not isinstance(document[name], dict)) or _key(document, "hit points", "hit dice")
    )
    if not by_id:
        return [(path, document)]
    return [
        (
            (*path, key),
            {"name": key} | entry if isinstance(entry, dict) and not _key(entry, "name") else entry,
        )
        for key, entry in document.items()
    ]


def _key(document: Document, *names: str) -> str | None:
    """The first of the `names` that it has, as it spells that."""
    return next((key for name in names for key in document if fold(key[:100]) == name), None)


def _rules_of(entry: Any, default: Ruleset) -> Ruleset:
    if isinstance(entry, dict) and (key := _key(entry, "ruleset")) and entry[key]:
        with fields.inside(key):
            return rule_systems.chosen(entry[key])
    return default


def _name_of(entry: Any, index: int) -> str:
    try:
        return str(fields.NAME.read(entry[_key(entry, "name")] if isinstance(entry, dict) else None))
    except (Refusal, KeyError):
        return f"Creature {index + 1}"
