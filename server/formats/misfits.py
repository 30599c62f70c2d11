"""Why a value does not fit its type, in plain words. msgspec gives its reason only as text, so it is read."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from domain import names
from domain.refusal import Refusal, quoted

_PLACE = re.compile(r"(.*) - at `(?:key` in `)?\$((?:\.\w+|\[[\d.]+\])*)`", re.DOTALL)
_BOUND = re.compile(r"Expected `(\w+)`( of length)? ([<>])= (-?\d+)")
_TYPE = re.compile(r"Expected `([\w |]+)`, got `(\w+)`")
_FIELD = re.compile(r"Object (missing required|contains unknown) field `(.*)`", re.DOTALL)
_CHOICE = re.compile(r"Invalid (?:enum )?value '?(.*?)'?", re.DOTALL)
_TYPES = {
    "int": "a whole number",
    "float": "a number with a decimal point",
    "str": "text",
    "bool": "true or false",
    "array": "a list",
    "object": "a map",
    "null": "nothing",
}


def unfit(
    error: object, whole: Any = None, labels: Mapping[str, str] | None = None, known: Iterable[str] = ()
) -> Refusal:
    """`labels` name the fields of the `whole` value, and a misspelt word is compared with those `known`."""
    placed = _PLACE.fullmatch(str(error))
    why, path = (placed[1], re.findall(r"\w+|\.\.\.", placed[2])) if placed else (str(error), [])
    subject = (labels or {}).get(path[0] if path else "") or _subject(path, whole)

    if found := _BOUND.match(why):
        kind, of_length, side, limit = found.groups()
        unit = {"str": " characters long", "array": " entries long"}.get(kind, "")
        if side == "<":
            return Refusal("too-large", f"{subject} can be at most {int(limit):,}{unit}.")
        least = "is empty" if of_length and limit == "1" else f"must be at least {int(limit):,}{unit}"
        return Refusal("invalid", f"{subject} {least}.")
    if found := _TYPE.match(why):
        wanted = [_TYPES.get(kind, kind) for kind in found[1].split(" | ") if kind != "null"]
        got = _TYPES.get(found[2], found[2])
        return Refusal("invalid", f"{subject} must be {names.listed(wanted, 'or') or 'left out'}, not {got}.")
    if found := _FIELD.fullmatch(why):
        if found[1].startswith("missing"):
            return Refusal("invalid", f"{subject} needs the field {quoted(found[2])}.")
        return Refusal("invalid", f"{subject} has no field {quoted(found[2])}.{_near(found[2], known)}")
    if found := _CHOICE.fullmatch(why):
        return Refusal("invalid", f"{subject} cannot be {quoted(found[1])}.{_near(found[1], known)}")
    return Refusal("invalid", f"{subject} is not in the form that is needed.")


def _subject(path: list[str], whole: Any) -> str:
    """The innermost field. The `value` of an `initiative` command is "The initiative"."""
    fields = [step for step in path if not step.isdigit() and step != "..."]
    if not fields:
        return "The message"
    name = fields[-1]
    if name == "value":
        for step in fields[:-1]:
            whole = whole.get(step) if isinstance(whole, dict) else None
        name = "initiative" if isinstance(whole, dict) and whole.get("type") == "initiative" else name
    words = name.replace("_", " ")
    if path[-1].isdigit():
        return f"Entry {int(path[-1]) + 1} of the {words}"
    return f"The list of {words}" if name in ("targets", "characters") else f"The {words}"


def _near(word: str, known: Iterable[str]) -> str:
    hint = names.hint(word, known)
    return hint if hint.startswith(" Did") else ""
