"""The `spells` and `features` that a file lists beside its creatures, as a saved library does."""

from collections.abc import Iterable
from typing import Any

import orjson

from domain import fields
from domain.base import Document
from domain.engine import entry_fields
from domain.engine.ruleset import Ruleset
from domain.model.creatures import Weapon
from domain.names import fold
from domain.refusal import Refusal
from server import rules as rule_systems
from server.formats.files import definitions
from server.formats.importers.reading import ImportedDefinition

MAX_DEFINITIONS = 2_000
MAX_BYTES = 4 * 2**20


def written(held: Iterable[tuple[str, Weapon]]) -> Document:
    """Each entry comes with its rule system's name."""
    lists: Document = {}
    for ruleset, entry in held:
        document = {"ruleset": ruleset} | entry_fields.written_weapon(entry)
        lists.setdefault(f"{definitions.kind_of(entry)}s", []).append(document)
    return lists


def size_of(ruleset: str, entry: Weapon) -> int:
    """The most that an entry adds to the file."""
    return len(orjson.dumps(written([(ruleset, entry)]), option=orjson.OPT_INDENT_2))


def is_only_lists(document: Any) -> bool:
    keys = {fold(key[:100]) for key in document} if isinstance(document, dict) else set()
    return bool(keys - {"ruleset"}) and keys <= {"ruleset", *definitions.LISTS}


def read(document: Document, rules: Ruleset) -> tuple[ImportedDefinition, ...]:
    found: list[ImportedDefinition] = []
    for key, listed in document.items():
        if (kind := definitions.LISTS.get(fold(key[:100]))) and listed:
            listed = listed if isinstance(listed, list) else [listed]
            if len(found) + len(listed) > MAX_DEFINITIONS:
                raise Refusal(
                    "too-large", f"A file can hold at most {MAX_DEFINITIONS:,} spells and features."
                )
            found += (_read(one, kind, number, rules) for number, one in enumerate(listed, 1))
    return tuple(found)


def _read(document: Any, kind: definitions.Kind, number: int, rules: Ruleset) -> ImportedDefinition:
    name = f"{kind.capitalize()} {number}"
    try:
        if isinstance(document, dict):
            keys = {fold(key[:100]): key for key in document}
            name = fields.NAME.read(document.get(keys.get("name"), name))
            if "ruleset" in keys:
                document = dict(document)
                rules = rule_systems.chosen(document.pop(keys["ruleset"]) or rules.name)
        return ImportedDefinition(name, rules.name, definitions.read_own(document, kind, rules))
    except Refusal as refusal:
        return ImportedDefinition(name, rules.name, error=refusal.message)
