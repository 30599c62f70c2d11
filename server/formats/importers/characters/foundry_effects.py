"""Foundry's active effects, which change an actor or an item, and its formulas."""

import copy
import re
from collections.abc import Iterable
from typing import Any

from domain.base import Document
from server.formats.importers.characters.sheet import Sheet
from server.formats.importers.labels import ability_of
from server.formats.importers.records import values
from server.formats.importers.records.values import at, is_set, maps_at, text_at

_ADD, _UPGRADE, _OVERRIDE = ("2", "add"), ("4", "upgrade"), ("5", "override")
_VARIABLE = re.compile(r"@[\w.-]*\w")


def _changed(document: Document, effects: Iterable[Document]) -> Document:
    document = copy.deepcopy({key: value for key, value in document.items() if key != "items"})
    for effect in effects:
        for change in (
            ()
            if is_set(effect, "disabled")
            else maps_at(effect, "changes") or maps_at(effect, "system.changes")
        ):
            *path, last = re.sub(r"^data\.", "system.", text_at(change, "key")).split(".")
            holder: Any = document
            for key in path:
                holder = holder.setdefault(key, {}) if isinstance(holder, dict) else None
            if isinstance(holder, dict):
                mode = text_at(change, "mode") or text_at(change, "type")
                holder[last] = _applied(holder.get(last), mode, text_at(change, "value"))
    return document


def _applied(was: Any, mode: str, value: str) -> Any:
    if mode in _ADD:
        return [*was, value] if isinstance(was, list) else f"{values.words(was)}+{value}".lstrip("+")
    if mode in _UPGRADE and (values.number(value) or 0) > (values.number(was) or 0):
        return value
    return value.replace("{}", values.words(was)) if mode in _OVERRIDE else was


def with_system(document: Document) -> Document:
    """Before version 10, `system` was called `data`."""
    return document if "system" in document else document | {"system": document.get("data")}


def enchanted(item: Document) -> Document:
    """An enchantment with no origin is one that the item can lay on others."""
    laid = (one for one in maps_at(item, "effects") if one.get("type") == "enchantment" and one.get("origin"))
    return _changed(with_system(item), laid)


def is_in_use(item: Document) -> bool:
    needs_attuning = text_at(item, "system.attunement") in ("required", "1") and not is_set(
        item, "system.attuned"
    )
    return at(item, "system.equipped") is None or (is_set(item, "system.equipped") and not needs_attuning)


def under_effects(actor: Document, items: Iterable[Document]) -> Document:
    """Effects with a duration, such as a spell's, are not part of the character."""
    passive = (
        effect
        for item in filter(is_in_use, items)
        for effect in maps_at(item, "effects")
        if is_set(effect, "transfer") and effect.get("type") != "enchantment" and item.get("type") != "spell"
    )
    own = (effect for effect in maps_at(actor, "effects") if ".Item." not in text_at(effect, "origin"))
    timed = ("duration.seconds", "duration.rounds", "duration.turns")
    return _changed(
        with_system(actor), (e for e in (*own, *passive) if not any(text_at(e, t) for t in timed))
    )


def filled(sheet: Sheet, formula: Any) -> str:
    """A formula with the values of its variables, and no spaces."""

    def value_of(found: re.Match[str]) -> str:
        match found[0][1:].split("."):
            case ["abilities", ability, "mod"]:
                return str(sheet.modifier(ability_of(ability)))
            case ["prof"] | ["attributes", "prof"]:
                return str(sheet.proficiency)
            case ["details", "level"]:
                return str(sheet.level)
            case ["classes", name, "levels"]:
                return str(sum(one.level for one in sheet.classes if one.name.lower() == name))
        return found[0]

    written = _VARIABLE.sub(value_of, values.words(formula)[:200])
    return "".join(written.split()).replace("++", "+").replace("+-", "-")


def total(sheet: Sheet, formula: Any, what: str) -> int:
    """The value of a sum of numbers and variables. Anything else counts as 0, with a warning."""
    terms = filled(sheet, formula)
    if not re.fullmatch(r"([+-]?[0-9]{1,4}([+-][0-9]{1,4})*)?", terms):
        sheet.warn(f"A formula for {what} was not understood, and is left out.", values.words(formula)[:200])
        return 0
    return sum(map(int, re.findall(r"[+-]?[0-9]+", terms)))
