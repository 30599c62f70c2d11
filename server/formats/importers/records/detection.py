"""Which program a JSON or YAML document is from."""

from collections.abc import Iterable
from typing import Any

from server.formats.importers.draft import Draft
from server.formats.importers.reading import Caveat, Format, require_few
from server.formats.importers.records import database, five_tools, improved_initiative
from server.formats.importers.records.values import record

_LISTS = ("monster", "monsters", "results", "creatures", "combatants", "data")
_SAMPLE = 50


def drafts(document: Any, warnings: list[Caveat]) -> tuple[Format, Iterable[Draft]] | None:
    """`None` if the document is in no other program's format."""
    file = record(document)
    if improved_initiative.is_backup(file):
        return "improved-initiative", improved_initiative.backup(document, warnings)
    listed = records(document)
    require_few(len(listed))
    monsters = [record(item) for item in listed]
    sample = [monster for monster in monsters if monster][:_SAMPLE]

    def most(recognises: Any) -> bool:
        return 2 * sum(map(bool, map(recognises, sample))) >= max(1, len(sample))

    if most(improved_initiative.recognises):
        return "improved-initiative", map(improved_initiative.draft, monsters)
    if "combatants" in file:
        return None
    if most(five_tools.recognises) or isinstance(file.get("monster"), list):
        return "5etools", five_tools.drafts(monsters, file)
    if most(database.recognises):
        is_open5e = most(lambda monster: "slug" in monster or "key" in monster)
        return "open5e" if is_open5e else "5e-database", map(database.draft, monsters)
    return None


def records(document: Any) -> list[Any]:
    file = record(document)
    if isinstance(document, list):
        return document
    for key in _LISTS:
        if isinstance(file.get(key), list):
            return list(file[key])
    by_id = file and all(isinstance(value, dict) for value in file.values())
    return list(document.values()) if by_id else [document]
