"""From YAML or JSON text to plain values, and from a place in those values back to its line."""

import json
import re
from collections.abc import Iterator
from itertools import islice
from typing import Any

import yaml

from domain.base import Document
from domain.refusal import Path, Refusal, quoted
from domain.slicing import yielding

MAX_DEPTH = 32
MAX_VALUES = 500_000

_Loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_FENCED = re.compile(r"(\s*+)```[\w ]*+(\n.*\n)```\s*+", re.DOTALL)
_COMMENT_LINE = re.compile(r"^[ \t]*+(//|#).*", re.MULTILINE)
_STRING_OR_VALUE = re.compile(r'"(?:[^"\\]++|\\.)*+"?|(,|[\[{](?!\s*+[\]}]))')
_SECOND_DOCUMENT = "more follows the end of the JSON. Remove it, or put several creatures in one list"
_PLAIN = {"": None, "~": None, "null": None, "true": True, "false": False}


def read(text: str) -> Any:
    text = bare(text)
    if not text.strip():
        raise Refusal("invalid", "The file is empty.")
    if not text.lstrip().startswith(("{", "[")):
        return _read_yaml(text)
    try:
        return _read_json(text)
    except json.JSONDecodeError as error:
        try:
            return _read_yaml(text)
        except Refusal as refusal:
            if refusal.code == "too-large":
                raise
            cause = _SECOND_DOCUMENT if error.msg == "Extra data" else error.msg
            raise Refusal("invalid", f"Line {error.lineno}, column {error.colno}: {cause}.") from None


def unfenced(text: str) -> str:
    fenced = _FENCED.fullmatch(text)
    return fenced[1] + fenced[2] if fenced else text


def bare(text: str) -> str:
    """The text without a Markdown fence or, in JSON, comment lines. Each line keeps its number."""
    text = unfenced(text)
    # The replacement is a function, because Python can then switch threads between matches.
    uncommented = _COMMENT_LINE.sub(lambda _: "", text)
    return uncommented if uncommented.lstrip().startswith(("{", "[")) else text


class _Pairs(list[tuple[str, Any]]):
    """A JSON object as it was written, a key given twice included."""


def _read_json(text: str) -> Any:
    """Numbers stay text, as in YAML, and `5.0` is a spreadsheet's way to write 5."""
    if has_too_many_values(text, MAX_VALUES):
        raise too_many()

    def plain(value: Any, path: Path) -> Any:
        if len(path) > MAX_DEPTH:
            raise too_deep()
        if not isinstance(value, list):
            return value
        if not isinstance(value, _Pairs):
            return [plain(item, (*path, index)) for index, item in enumerate(value)]
        values: Document = {}
        for key, item in value:
            if key in values:
                raise located(Refusal("invalid", f"{quoted(key)} is given twice.", path=(*path, key)), text)
            values[key] = plain(item, (*path, key))
        return values

    try:
        written = json.loads(
            text,
            object_pairs_hook=_Pairs,
            parse_int=str,
            parse_float=lambda number: re.sub(r"\.0+$", "", number),
            parse_constant=str,
        )
    except RecursionError:
        raise too_deep() from None
    return plain(written, ())


def has_too_many_values(json_text: str, most: int) -> bool:
    """Counts before parsing, which would take thirty times the text's size in memory.

    Each value in a list or a map follows a comma or an opening bracket, outside any string.
    """
    if sum(map(json_text.count, ",[{")) <= most:
        return False
    starts = (found for found in yielding(_STRING_OR_VALUE.finditer(json_text)) if found[1])
    return any(islice(starts, most, None))


def too_many(most: int = MAX_VALUES) -> Refusal:
    return Refusal("too-large", f"A file can hold at most {most:,} values, with its aliases spelt out.")


def nests_deeper(document: Any, depth: int) -> bool:
    """Whether a value lies inside more than `depth` lists and maps."""
    level = [document]
    for _ in range(depth + 1):
        nested = [value for value in level if type(value) in (dict, list)]
        level = [inner for value in nested for inner in (value.values() if type(value) is dict else value)]
    return bool(level)


def too_deep() -> Refusal:
    return Refusal("too-large", f"A file can nest at most {MAX_DEPTH} deep.")


def _read_yaml(text: str) -> Any:
    try:
        return _YamlReader(yaml.parse(_plain_spacing(text), _Loader)).document()
    except yaml.MarkedYAMLError as error:
        if "nesting depth" in str(error.problem):
            # Newer builds of libyaml look ahead, and meet their own limit before ours.
            raise too_deep() from None
        mark = error.problem_mark
        place = f"Line {mark.line + 1}, column {mark.column + 1}: " if mark else ""
        tab = mark is not None and "\t" in text.split("\n")[min(mark.line, text.count("\n"))]
        advice = " Indent with spaces, not tabs." if tab else ""
        raise Refusal("invalid", f"{place}this is not valid YAML ({error.problem}).{advice}") from None
    except yaml.YAMLError:
        found = yaml.reader.Reader.NON_PRINTABLE.search(text)
        line = text.count("\n", 0, found.start() if found else 0) + 1
        raise Refusal("invalid", f"Line {line} holds a control character, which YAML forbids.") from None


def _plain_spacing(text: str) -> str:
    """Text pasted from a web page is indented with no-break spaces."""
    return text.replace("\u00a0", " ")


class _YamlReader:
    """Builds values from the parser's events, counting as it goes, so that aliases cannot explode.

    Scalars stay text, for each field to read: YAML would make `010` eight and `No` false.
    """

    def __init__(self, events: Iterator[yaml.Event]) -> None:
        self._events = events
        self._anchors: dict[str, tuple[Any, int, int]] = {}
        self._count = 0
        self._deepest = 0

    def document(self) -> Any:
        starts = (event for event in self._events if isinstance(event, yaml.DocumentStartEvent))
        documents = (self._value(next(self._events), 0) for _ in starts)
        found = [document for document in documents if document is not None]
        if not found:
            raise Refusal("invalid", "The file is empty, but for comments.")
        if len(found) > 1:
            raise Refusal("invalid", f"The file holds {len(found)} YAML documents, and must hold one.")
        return found[0]

    def _value(self, event: Any, depth: int) -> Any:
        start, deepest = self._count, self._deepest
        value: Any
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self._anchors:
                raise self._bad(event, f"*{event.anchor} refers to no &{event.anchor} before it")
            value, size, height = self._anchors[event.anchor]
            self._grow(size, depth + height)
            return value
        self._deepest = 0
        self._grow(1, depth)
        if isinstance(event, yaml.ScalarEvent):
            value = event.value if event.style else _PLAIN.get(event.value.lower(), _unquoted(event.value))
        elif isinstance(event, yaml.SequenceStartEvent):
            value = [self._value(item, depth + 1) for item in self._until(yaml.SequenceEndEvent)]
        else:
            value = self._map(depth)
        if event.anchor:
            self._anchors[event.anchor] = (value, self._count - start, self._deepest - depth)
        self._deepest = max(self._deepest, deepest)
        return value

    def _map(self, depth: int) -> Document:
        own: Document = {}
        merged: Document = {}
        for event in self._until(yaml.MappingEndEvent):
            if not isinstance(event, yaml.ScalarEvent):
                raise self._bad(event, "a field's name must be plain text")
            key, value = _unquoted(event.value), self._value(next(self._events), depth + 1)
            if key in own:
                raise self._bad(event, f"{quoted(key)} is given twice")
            if key != "<<":
                own[key] = value
                continue
            for other in value if isinstance(value, list) else [value]:
                if not isinstance(other, dict):
                    raise self._bad(event, "only maps can be merged with <<")
                merged = other | merged
        return merged | own

    def _until(self, end: type[yaml.Event]) -> Iterator[yaml.Event]:
        while not isinstance(event := next(self._events), end):
            yield event

    def _grow(self, size: int, depth: int) -> None:
        self._count += size
        self._deepest = max(self._deepest, depth)
        if depth > MAX_DEPTH:
            raise too_deep()
        if self._count > MAX_VALUES:
            raise too_many()

    @staticmethod
    def _bad(event: Any, why: str) -> Refusal:
        return Refusal("invalid", f"Line {event.start_mark.line + 1}: {why}.")


def _unquoted(scalar: str) -> str:
    """A word processor curls the quotes around a value, and YAML then takes them for letters."""
    found = re.fullmatch("[\u201c\u2018]([^\u201c\u201d]*)[\u201d\u2019]", scalar)
    return found[1] if found else scalar


def located(refusal: Refusal, text: str) -> Refusal:
    """The refusal, with the line and the path of its place at the front of its message."""
    if not refusal.path:
        return refusal
    steps = "".join(
        f"[{step + 1}]" if isinstance(step, int) else f".{quoted(step)[1:-1]}" for step in refusal.path
    )
    line = _line_of(text, refusal.path)
    place = f"Line {line}, {steps.lstrip('.')}" if line else steps.lstrip(".")
    return Refusal(refusal.code, f"{place}: {refusal.message}")


def _line_of(text: str, path: Path) -> int | None:
    """JSON is near enough to YAML for its lines to be found in the same way."""
    text = _plain_spacing(bare(text)).replace("\t", " ")
    line, depth = None, 0
    try:
        for event in yaml.parse(text, _Loader):
            depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
            if depth > MAX_DEPTH:
                return None
        node = next(yaml.compose_all(text, _Loader))
    except (yaml.YAMLError, StopIteration):
        return None
    for step in path:
        if isinstance(node, yaml.MappingNode):
            pair = next((pair for pair in node.value if pair[0].value == step), None)
        else:
            known = isinstance(node, yaml.SequenceNode) and isinstance(step, int) and step < len(node.value)
            pair = (node.value[step],) * 2 if known else None
        if pair is None:
            break
        line, node = pair[0].start_mark.line + 1, pair[1]
    return line
