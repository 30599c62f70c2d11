"""Reading the game's own words and notations: abilities, damage types, ranges, costs."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from domain import fields, limits
from domain.dice import expressions
from domain.engine.ruleset import Ruleset
from domain.fields import Field, Kind
from domain.model.creatures import ABILITIES, Counter, Resistance
from domain.names import exactly, fold, hint
from domain.refusal import Refusal, quoted

ALL_TYPES = "all"

# Experience points by challenge rating, from the SRD.
_FRACTIONAL = {"0": 10, "1/8": 25, "1/4": 50, "1/2": 100}
_HUNDREDS = (2, 4.5, 7, 11, 18, 23, 29, 39, 50, 59, 72, 84, 100, 115, 130, 150, 180, 200, 220, 250)
_THOUSANDS = (33, 41, 50, 62, 75, 90, 105, 120, 135, 155)
EXPERIENCE = _FRACTIONAL | {
    str(rating): int(points)
    for rating, points in enumerate((*(100 * n for n in _HUNDREDS), *(1000 * n for n in _THOUSANDS)), 1)
}

_ABILITY = fields.choice("ability", *ABILITIES)
_FEET = re.compile(r"(\d{1,6}(?:/\d{1,6}){0,2})(?:ft\.?|feet|foot|')?", re.ASCII)
_QUALIFIERS = {"nonmagical": "magical", "silvered": "silvered", "adamantine": "adamantine"}
_FILLER = {"and", "or", "from", "attacks", "weapons", "damage", "that", "aren't", "not", "non"}


def _read_ability(value: Any) -> str:
    word = fold(value) if isinstance(value, str) else value
    return next((name for name in ABILITIES if name[:3] == word), None) or str(_ABILITY.read(value))


def _read_feet(value: Any) -> tuple[int, ...]:
    found = _FEET.fullmatch("".join(fields.NAME.read(value).lower().split()).removesuffix(".0"))
    bands = tuple(map(int, found[1].split("/"))) if found else ()
    if not bands or list(bands) != sorted(bands):
        raise fields.expected('feet, nearest first, such as 5 or "80/320 ft."', value)
    return bands


_FRACTIONS = {
    "1/8": ("⅛", ".125", ".13", ".12"),
    "1/4": ("¼", ".25"),
    "1/2": ("½", ".5"),
}


def _read_challenge(value: Any) -> str:
    """Spreadsheets turn the fractions into decimals, and round them."""
    word = "".join(fields.NAME.read(value).split()).replace("\u2044", "/").replace(",", ".")
    if found := re.fullmatch(r"([0-9]{1,2})(?:\.0+)?", word):
        return str(int(found[1]))
    for fraction, spellings in _FRACTIONS.items():
        if word == fraction or word.removeprefix("0").rstrip("0") in spellings:
            return fraction
    raise fields.expected("a challenge rating: 1/8, 1/4, 1/2 or a whole number", value)


_COUNTER_FIELDS = (
    Field("maximum", fields.number(), "Maximum", required=True),
    Field("rest", fields.choice("rest", "short", "long"), "Refilled by"),
    Field("short", fields.number(), "Back after a short rest"),
    Field("long", fields.number(), "Most back after a long rest"),
)


def _read_counter(value: Any) -> Counter:
    if isinstance(value, dict):
        return Counter(**fields.read_fields(value, _COUNTER_FIELDS))
    return Counter(fields.number().read(value))


ABILITY = Kind("choice", _read_ability, ABILITIES)
FEET = Kind("text", _read_feet)
CHALLENGE = Kind("text", _read_challenge)
COUNTER = Kind("record", _read_counter, fields=fields.with_defaults(_COUNTER_FIELDS, Counter))
CONDITION = Kind("text", lambda value: fields.NAME.read(value).lower().replace("_", " "))


def damage_type(rules: Ruleset) -> Kind:
    if rules.any_damage_type:
        return Kind("choice", CONDITION.read, rules.damage_types)
    return fields.choice("damage type", *rules.damage_types)


def read_damage_type(rules: Ruleset, typed: str) -> str:
    """The damage type that a command gives, which may be empty."""
    return str(damage_type(rules).read(typed)) if typed else ""


def typed_dice(rules: Ruleset) -> Kind:
    """Dice whose terms may name damage types."""

    def read(value: Any) -> str:
        written: str = fields.DICE.read(value)
        for term in expressions.parse(written):
            if term.type:
                damage_type(rules).read(term.type)
        return written

    return Kind("dice", read)


def keyword(what: str, words: Sequence[str]) -> Kind:
    """A property or feature. One listed as `accurate N` takes a number."""

    def read(value: Any) -> str:
        written = expressions.plain_signs(fields.NAME.read(value))
        stem, _, last = written.rpartition(" ")
        if re.fullmatch(r"[+-]?[0-9]+", last) and (found := exactly(f"{stem} N", words)):
            return f"{found.removesuffix(' N')} {fields.BONUS.read(last)}"
        found = exactly(written, (word for word in words if not word.endswith(" N")))
        if found is None:
            near = hint(written, words)
            raise Refusal("invalid", f"There is no {what} {quoted(written)}.{near} Free text goes in notes.")
        return found

    return Kind("choice", read, tuple(words))


def cost(rules: Ruleset) -> Kind:
    """A counter's name, a map of counters to amounts, or an amount of the system's own pool."""

    def read(value: Any) -> dict[str, int]:
        if isinstance(value, dict):
            return dict(fields.map_of(fields.NAME, fields.number()).read(value))
        if isinstance(value, str) and not value.strip().isdigit():
            return {} if fold(value) == "reaction" else {fields.NAME.read(value): 1}
        amount = fields.number().read(value)
        if amount > 1 and not rules.cost_pool:
            raise Refusal("invalid", f"Say which counter pays, such as {{ki: {amount}}}.")
        return {rules.cost_pool: amount} if amount and rules.cost_pool else {}

    return Kind("map", read, key=fields.NAME, item=fields.number())


def resistances(rules: Ruleset, also: Sequence[str] = ()) -> Kind:
    """Entries such as `fire` and `piercing and slashing from nonmagical attacks`."""
    known = (*rules.damage_types, ALL_TYPES, *also)

    def read_entry(value: Any) -> list[Resistance]:
        if not isinstance(value, str) or len(value) > limits.EXPRESSION:
            raise fields.expected("a damage type", value)
        found: list[Resistance] = []
        for clause in value.split(";"):
            words = re.findall(r"[^\s,()]+", fold(clause).replace("non magical", "nonmagical"))
            unless = tuple(quality for word, quality in _QUALIFIERS.items() if word in words)
            kinds = [word for word in words if word not in _FILLER and word not in _QUALIFIERS]
            if not kinds:
                raise fields.expected("a damage type", clause)
            found += (Resistance(k if k in known else damage_type(rules).read(k), unless) for k in kinds)
        return found

    entries = fields.list_of(Kind("text", read_entry, known))
    return replace(entries, read=lambda value: tuple(r for entry in entries.read(value) for r in entry))


def resistance_words(entry: Resistance) -> str:
    qualifiers = [
        word if word == "nonmagical" else f"not {word}"
        for word, quality in _QUALIFIERS.items()
        if quality in entry.unless
    ]
    return f"{entry.type} ({', '.join(qualifiers)})" if qualifiers else entry.type
