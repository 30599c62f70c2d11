"""Taking values from another program's file, whatever shape they turn out to have."""

from typing import Any

import orjson

from domain.base import Document
from server.formats.files import documents
from server.formats.importers import stat_lines

MAX_VALUES = 2_000_000


def parsed(text: str) -> Any:
    """Strict JSON is read quickly, and anything else as leniently as an encounter file."""
    if text.lstrip().startswith(("{", "[")) and documents.has_too_many_values(text, MAX_VALUES):
        raise documents.too_many(MAX_VALUES)
    try:
        document = orjson.loads(text)
    except orjson.JSONDecodeError:
        if (document := _by_lines(text)) is None:
            return documents.read(text)
    if documents.nests_deeper(document, documents.MAX_DEPTH):
        raise documents.too_deep()
    return document


def _by_lines(text: str) -> list[Any] | None:
    """A pack of an older Foundry has one document on each line."""
    if '"_id"' not in text or not text.startswith("{"):
        return None
    try:
        return [orjson.loads(line) for line in text.split("\n") if line.strip()]
    except orjson.JSONDecodeError:
        return None


def words(value: Any, joiner: str = ", ") -> str:
    """A value as text. A map stands for its name, or else for its pairs."""
    if isinstance(value, list):
        return joiner.join(filter(None, (words(item) for item in value)))
    if isinstance(value, dict):
        if "name" in value:
            return words(value["name"])
        return joiner.join(
            f"{key.replace('_', ' ')} {text}" for key, item in value.items() if (text := words(item))
        )
    if value is None or isinstance(value, bool):
        return ""
    return str(value).removesuffix(".0") if isinstance(value, float) else str(value)


def number(value: Any) -> int | None:
    return stat_lines.signed(words(value).replace("\u2212", "-").strip())


def items(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [] if value is None or value == "" else [value]


def record(value: Any) -> Document:
    """A map, with its keys in lower case."""
    return {key.lower(): item for key, item in value.items()} if isinstance(value, dict) else {}


def records(value: Any) -> list[Document]:
    return [record(item) for item in items(value) if isinstance(item, dict)]


def at(value: Any, path: str) -> Any:
    """What a path such as `system.hp.max` leads to, or `None`."""
    for key in path.split("."):
        value = value.get(key) if isinstance(value, dict) else None
    return value


def text_at(value: Any, path: str) -> str:
    return words(at(value, path)).strip()


def number_at(value: Any, path: str) -> int:
    return number(at(value, path)) or 0


def is_set(value: Any, path: str) -> bool:
    """YAML is read with its switches as text."""
    return str(at(value, path)).lower().removesuffix(".0") in ("true", "1", "2")


def maps_at(value: Any, path: str) -> list[Document]:
    """The maps in a list, or in a map by id."""
    found = at(value, path)
    listed = found.values() if isinstance(found, dict) else items(found)
    return [item for item in listed if isinstance(item, dict)]


def speeds(value: Any) -> str:
    if not isinstance(value, dict):
        return words(value)
    modes = record(value)
    others, choice = record(modes.pop("alternate", None)), record(modes.pop("choose", None))
    hovers = True in (modes.pop("hover", None), modes.pop("canhover", None))
    modes.pop("unit", None)
    said = [
        _speed(mode, modes.get("walk") if speed is True else speed)
        for mode in sorted(modes.keys() | others.keys(), key=lambda mode: (mode != "walk", mode))
        for speed in (modes.get(mode), *items(others.get(mode)))
    ]
    if choice:
        either = words(choice.get("from"), " or ")
        said.append(_speed(either, {"number": choice.get("amount"), "condition": choice.get("note")}))
    line = ", ".join(filter(None, said))
    return line + " (hover)" * (hovers and "hover" not in line)


def _speed(mode: str, speed: Any) -> str:
    detail = record(speed)
    feet = words(detail.get("number", speed))
    if not feet or (feet == "0" and mode != "walk"):
        return ""
    return f"{mode} {feet}{' ft.' * feet.isdigit()} {words(detail.get('condition'))}".removeprefix(
        "walk "
    ).strip()
