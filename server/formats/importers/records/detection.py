"""Which program a JSON or YAML document is from."""

from collections.abc import Iterable
from typing import Any

from domain.base import Document
from server.formats.importers.draft import Draft, left_out
from server.formats.importers.reading import Caveat, Format, require_few
from server.formats.importers.records import database, five_tools, improved_initiative
from server.formats.importers.records.values import items, record, words

_LISTS = ("monster", "monsters", "results", "combatants", "creatures", "actors", "data")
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


def _list_in(file: Document) -> str:
    """A pack of Foundry's lists its actors as `items`. The lists of an actor or a sheet are its own."""
    if any(record(file.get(key)) for key in ("system", "data")) or {"stats", "classes"} <= file.keys():
        return ""
    is_pack = any("system" in record(one) for one in items(file.get("items")))
    return next((key for key in (*_LISTS, *["items"] * is_pack) if isinstance(file.get(key), list)), "")


def records(document: Any) -> list[Any]:
    file = record(document)
    if isinstance(document, list):
        return document
    if key := _list_in(file):
        return list(file[key])
    by_id = file and all(isinstance(value, dict) for value in file.values())
    return list(document.values()) if by_id else [document]


def beside(document: Any, *read: str) -> list[Caveat]:
    """Warnings for the entries in a file's lists, but for its creatures and the lists that are `read`."""
    file = record(document)
    if not (own := _list_in(file)):
        return []
    return left_out(
        (key, words(entry.get("name")))
        for key, listed in file.items()
        if key not in (own, *read) and isinstance(listed, list)
        for entry in map(record, listed)
        if entry
    )
