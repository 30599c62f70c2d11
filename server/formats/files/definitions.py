"""A table's own spells and features in documents: written out in full, or named by a creature."""

from collections.abc import Iterator, Mapping
from typing import Any, Literal

from msgspec.structs import replace

from domain import fields, limits
from domain.base import Document
from domain.engine import entry_fields
from domain.engine.ruleset import Ruleset
from domain.model.commands import AddCombatants, Command, EditCreature, SetField
from domain.model.creatures import Weapon
from domain.names import fold, hint
from domain.refusal import Refusal, quoted
from domain.slicing import yielding

Kind = Literal["spell", "feature"]
OwnEntries = Mapping[str, Weapon]
"""A table's spells and features, by folded name."""

LISTS: dict[str, Kind] = {"spells": "spell", "features": "feature"}


def kind_of(entry: Weapon) -> Kind:
    return "feature" if entry.feature else "spell"


def is_shipped(name: str, kind: Kind, rules: Ruleset) -> bool:
    """Whether the rule system knows this name by itself."""
    if kind == "spell":
        return bool(rules.catalog and fold(name) in rules.catalog.named("spells"))
    try:
        entry_fields.read_feature(name, rules)
    except Refusal:
        return False
    return True


def read_whole(document: Any, kind: Kind, rules: Ruleset) -> Weapon:
    """A spell or a feature that needs no other definition."""
    if not isinstance(document, dict):
        raise fields.expected(f"a {kind}, with fields such as name and nodes", document)
    if kind == "feature":
        entry = entry_fields.read_feature(document, rules)
        assert isinstance(entry, Weapon)
        return entry
    if not any(fold(str(key)) == "level" and value not in (None, "") for key, value in document.items()):
        raise Refusal("invalid", 'The field "level" is missing.')
    return entry_fields.read_spell(document, rules)


def read_own(document: Any, kind: Kind, rules: Ruleset) -> Weapon:
    """It may not take a shipped name, or a creature that lists the name could mean either."""
    entry = read_whole(document, kind, rules)
    if is_shipped(entry.name, kind, rules):
        message = f"These rules have a {kind} {quoted(entry.name)} already. Give yours another name."
        raise Refusal("invalid", message, path=("name",))
    return entry


def _items(value: Any) -> list[Any]:
    if isinstance(value, str):
        return [word.strip() for word in value.split(",") if word.strip()]
    return list(value) if isinstance(value, list | tuple) else [value]


def _lists(document: Any) -> Iterator[tuple[str, Kind, list[Any]]]:
    for key, value in document.items() if isinstance(document, dict) else ():
        if (kind := LISTS.get(fold(str(key)[:100]))) and len(items := _items(value)) <= limits.SPELLS:
            yield key, kind, items


def _own_name(item: Any, kind: Kind, rules: Ruleset) -> str:
    """The name in a list, if only a table's library could say what it means."""
    if isinstance(item, dict):
        given = {fold(str(key)[:100]): value for key, value in item.items()}
        item = None if given.keys() & {"level", "spell", *entry_fields.ARE_ITS_OWN} else given.get("name")
    is_name = isinstance(item, str) and len(item) <= limits.NAME
    return item if is_name and not is_shipped(item, kind, rules) else ""


def names_own(document: Any, rules: Ruleset) -> bool:
    return any(
        _own_name(item, kind, rules) for _, kind, items in _lists(document) for item in yielding(items)
    )


def copied_in(document: Any, own: OwnEntries, rules: Ruleset) -> Any:
    """A creature's document, with each of the table's spells and features that it names written out."""

    def whole(item: Any, kind: Kind) -> Any:
        name = _own_name(item, kind, rules)
        if (entry := own.get(fold(name))) and kind_of(entry) == kind:
            beside = (
                {fold(key).replace(" ", "_"): item[key] for key in item} if isinstance(item, dict) else {}
            )
            return entry_fields.written_weapon(entry) | beside | {"name": entry.name}
        if name and (isinstance(item, str) or kind == "spell"):
            _refuse_near_miss(name, kind, own, rules)
        return item

    for key, kind, items in _lists(document) if own else ():
        written = []
        for index, item in enumerate(yielding(items)):
            with fields.inside(key, index):
                written.append(whole(item, kind))
        document = document | {key: written} if written != items else document
    return document


def _refuse_near_miss(name: str, kind: Kind, own: OwnEntries, rules: Ruleset) -> None:
    """The rule system's own refusal would offer only the names that it ships."""
    if other := own.get(fold(name)):
        raise Refusal("invalid", f'{other.name} is a {kind_of(other)}. List it under "{kind_of(other)}s".')
    ours = [entry.name for entry in own.values() if kind_of(entry) == kind]
    shipped = entry_fields.catalog_names(rules, "spells" if kind == "spell" else "features").values()
    near = hint(name, (*ours, *shipped))
    if any(near == f' Did you mean "{one}"?' for one in ours):
        raise Refusal("invalid", f"There is no {kind} {quoted(name)}.{near}")


def document_in(command: Command) -> Document | None:
    """The part of a stat block that a command brings."""
    if isinstance(command, SetField) and len(field := fold(command.field)) > 2:
        return {name: command.value for name in LISTS if name.startswith(field)}
    return command.creature if isinstance(command, AddCombatants | EditCreature) else None


def copied_into(command: Command, own: OwnEntries, rules: Ruleset) -> Command:
    if not (document := document_in(command)):
        return command
    document = copied_in(document, own, rules)
    if isinstance(command, SetField):
        return replace(command, value=next(iter(document.values())))
    return replace(command, creature=document)
