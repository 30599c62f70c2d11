"""Described fields. One description reads a file, suggests a name and draws a form."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import fields as struct_fields

from domain import limits
from domain.base import Document
from domain.dice import expressions
from domain.names import exactly, fold, hint
from domain.refusal import Code, Refusal, quoted

Reader = Callable[[Any], Any]

_CONTROL = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ud800-\udfff]")


@dataclass(frozen=True)
class Kind:
    """How a value is read, and which control a form shows for it.

    A kind that holds itself has a `name`. Inside it, a kind with that name and no parts stands for it.
    A record with `variants` uses only the fields that are listed there for the value of its first field.
    """

    control: Literal["number", "switch", "text", "dice", "choice", "list", "map", "record"]
    read: Reader
    choices: tuple[str, ...] = ()
    fields: "tuple[Field, ...]" = ()
    key: "Kind | None" = None
    item: "Kind | None" = None
    name: str = ""
    variants: tuple[tuple[str, tuple[str, ...]], ...] = ()


@dataclass(frozen=True)
class Field:
    name: str
    kind: Kind
    label: str
    default: Any = None
    required: bool = False
    house: bool = False


def house_rule(name: str, kind: Kind, label: str, default: Any) -> Field:
    return Field(name, kind, label, default, house=True)


class inside:  # noqa: N801
    """Add a path to any refusal raised in the block. `@contextmanager` would double the cost of a field."""

    def __init__(self, *steps: str | int) -> None:
        self._steps = steps

    def __enter__(self) -> None:
        pass

    def __exit__(self, _: object, error: BaseException | None, __: object) -> None:
        if isinstance(error, Refusal):
            error.path = (*self._steps, *error.path)


def expected(what: str, value: object) -> Refusal:
    shapes = {dict: "a map", list: "a list", type(None): "nothing"}
    return Refusal("invalid", f"Expected {what}, but found {shapes.get(type(value), '') or quoted(value)}.")


def number(low: int = 0, high: int = limits.NUMBER) -> Kind:
    def read(value: Any) -> int:
        if isinstance(value, str):
            digits = expressions.plain_signs(value).strip()
            if re.fullmatch(r"[+-]?\s*[0-9]{1,30}(\.0+)?", digits):
                value = int("".join(digits.split()).partition(".")[0])
        elif isinstance(value, float) and value.is_integer():
            value = int(value)
        if type(value) is not int:
            raise expected("a whole number", value)
        if not low <= value <= high:
            code: Code = "too-large" if value > high else "invalid"
            raise Refusal(code, f"Expected a number from {low:,} to {high:,}, but found {quoted(value)}.")
        return value

    return Kind("number", read)


def _read_switch(value: Any) -> bool:
    word = str(value).strip().lower() if isinstance(value, bool | str) else ""
    if word not in ("true", "yes", "on", "false", "no", "off"):
        raise expected("true or false", value)
    return word in ("true", "yes", "on")


def _read_text(value: Any, longest: int) -> str:
    if isinstance(value, bool) or not isinstance(value, str | int | float):
        raise expected("text", value)
    written = unicodedata.normalize("NFC", str(value)).strip()
    if len(written) > longest:
        raise Refusal("too-large", f"{quoted(written)} is longer than {longest:,} characters.")
    if _CONTROL.search(written):
        raise Refusal("invalid", f"{quoted(written)} holds a control character.")
    return written


def _read_name(value: Any) -> str:
    name = " ".join(_read_text(value, limits.NAME).split())
    if not fold(name):
        raise Refusal("invalid", "A name cannot be empty.")
    return name


def _read_dice(value: Any) -> str:
    written = expressions.plain_signs(_read_text(value, limits.EXPRESSION))
    expressions.parse(written)
    return written


SWITCH = Kind("switch", _read_switch)
NAME = Kind("text", _read_name)
LINE = Kind("text", lambda value: " ".join(_read_text(value, limits.LINE).split()))
NOTES = Kind("text", lambda value: _read_text(value, limits.NOTES))
DICE = Kind("dice", _read_dice)
BONUS = number(-limits.BONUS, limits.BONUS)


def choice(what: str, *choices: str) -> Kind:
    def read(value: Any) -> str:
        word = _read_text(value, limits.NAME)
        found = exactly(word, choices)
        if found is None:
            raise Refusal("invalid", f"There is no {what} {quoted(word)}.{hint(word, choices)}")
        return found

    return Kind("choice", read, choices)


def list_of(item: Kind, longest: int = limits.ITEMS) -> Kind:
    """A list. One value stands for a list of one, and words or names may be separated by commas."""

    def read(value: Any) -> tuple[Any, ...]:
        if isinstance(value, str) and (item.control == "choice" or item.name == "entry"):
            value = [word for word in value.split(",") if word.strip()]
        values = value if isinstance(value, list | tuple) else [value]
        if len(values) > longest:
            raise Refusal("too-large", f"A list here can have at most {longest:,} entries.")
        items = []
        for index, entry in enumerate(values):
            with inside(index):
                items.append(item.read(entry))
        return tuple(items)

    return Kind("list", read, item.choices, item=item)


def map_of(key: Kind, item: Kind) -> Kind:
    def read(value: Any) -> Document:
        if not isinstance(value, dict):
            raise expected("a map of names to values", value)
        if len(value) > limits.ITEMS:
            raise Refusal("too-large", f"A map here can have at most {limits.ITEMS} entries.")
        items: Document = {}
        for written, entry in value.items():
            with inside(str(written)):
                name = key.read(written)
                once(name, items)
                items[name] = item.read(entry)
        return items

    return Kind("map", read, key.choices, key=key, item=item)


def record(fields: Sequence[Field], build: Callable[..., Any] = dict) -> Kind:
    return Kind(
        "record", lambda value: build(**read_fields(value, fields)), fields=with_defaults(fields, build)
    )


def with_defaults(fields: Iterable[Field], shape: object) -> tuple[Field, ...]:
    """The fields, each with the plain value that it has in this struct when it is left out."""
    own = struct_fields(shape) if isinstance(shape, type) and issubclass(shape, Struct) else ()
    plain = {
        field.name: field.default
        for field in own
        if isinstance(field.default, int | str) and field.default != ""
    }
    return tuple(replace(field, default=plain.get(field.name, field.default)) for field in fields)


def once(name: str, so_far: Iterable[str]) -> None:
    if exactly(name, so_far) is not None:
        raise Refusal("invalid", f"{quoted(name)} is given twice.")


def read_fields(value: Any, fields: Sequence[Field]) -> Document:
    """The fields that are given, by their proper names. An unknown one is never ignored."""
    if not isinstance(value, dict):
        raise expected("a map of fields", value)
    known = {field.name: field for field in fields}
    values: Document = {}
    for key, entry in value.items():
        with inside(str(key)):
            field = known.get(key) or known.get(exactly(str(key)[:100], known) or "")
            if field is None:
                near = hint(str(key), (field.name for field in fields))
                raise Refusal("invalid", f"There is no field {quoted(key)}.{near}")
            if field.name in values:
                once(field.name, values)
            if entry is not None and entry != "":
                values[field.name] = field.kind.read(entry)
    for field in fields:
        if field.required and field.name not in values:
            raise Refusal("invalid", f'The field "{field.name}" is missing.')
    return values
