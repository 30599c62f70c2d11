"""The file that a library is saved as: JSON of our own format, indented by two spaces.

It may be far larger than any other file of creatures. That is safe because its layout shows where each
creature ends, so one is parsed at a time. A file in any other layout is read as an ordinary file.
"""

import codecs
import re
from collections.abc import Iterable, Iterator, Sequence

import msgspec
import orjson

from domain.base import Document
from domain.engine import statblocks
from domain.model.creatures import Creature
from domain.refusal import Refusal
from server import rules
from server.formats.files import documents
from server.formats.importers import definition_lists, own
from server.formats.importers.reading import MAX_BYTES, CreatureFile
from server.formats.pictures import embedding

MAX_ENTRIES = 20_000
MAX_ENTRY_BYTES = 2**20
MAX_FILE_BYTES = 128 * 2**20
HEAD_BYTES = 16 * 2**10
"""The most bytes that the file may hold besides its creatures."""

_HEAD = re.compile(rb'(\{\r?\n.*?  "creatures": \[)\r?\n(?=    \{\r?\n      "ruleset": )', re.DOTALL)
_DEPTH = 30
"""No creature is nested deeper. Indenting one that was would multiply its size."""
_ENTRY_END = b"\n    }"
_BETWEEN = re.compile(rb",\r?\n")
_TAIL = re.compile(rb'\r?\n  \](?:\r?\n\}\s{0,9}|,(?P<lists>\r?\n  "(?:spells|features)": .*))', re.DOTALL)


class _Head(msgspec.Struct, forbid_unknown_fields=True):
    creatures: tuple[()]
    attribution: str = ""
    without_shipped: tuple[str, ...] | None = None


def written(
    creatures: Iterable[tuple[str, Creature, bytes | None]],
    attribution: str,
    without_shipped: Sequence[str],
    lists: Document | None = None,
) -> Iterator[bytes]:
    """Each creature comes with its rule system's name, and its portrait. The `lists` follow them."""
    head = ({"attribution": attribution} if attribution else {}) | {"without_shipped": without_shipped}
    yield orjson.dumps(head | {"creatures": []}, option=orjson.OPT_INDENT_2).removesuffix(b"]\n}")
    for index, (ruleset, creature, picture) in enumerate(creatures):
        yield (b",\n" if index else b"\n") + _entry(ruleset, creature, picture)
    yield b"\n  ]" + (b"," + orjson.dumps(lists, option=orjson.OPT_INDENT_2)[1:] if lists else b"\n}")


def size_of(ruleset: str, creature: Creature) -> int:
    """What a creature adds to the file, with the largest portrait that it could have."""
    return len(_entry(ruleset, creature, None)) + len(b",\n") + embedding.MOST_BYTES * bool(creature.portrait)


def _entry(ruleset: str, creature: Creature, picture: bytes | None) -> bytes:
    return _indented(embedding.embedded({"ruleset": ruleset} | statblocks.written(creature), picture))


def _indented(document: object) -> bytes:
    return b"    " + orjson.dumps(document, option=orjson.OPT_INDENT_2).replace(b"\n", b"\n    ")


def most_bytes(opening: bytes) -> int:
    """The limit for a file of creatures that begins with these `HEAD_BYTES`."""
    return MAX_FILE_BYTES if _head(opening) else MAX_BYTES


def read(content: bytes) -> CreatureFile | None:
    """`None` unless the file is laid out as a library saves it."""
    if not (found := _head(content)):
        return None
    if len(content) > MAX_FILE_BYTES:
        raise Refusal("too-large", f"A library file can be at most {MAX_FILE_BYTES // 2**20} MB.")
    head, start = found
    if (spans := _spans(content, start)) and (lists := _lists(content, spans[-1].stop)) is not None:
        entries = ((("creatures", n), orjson.loads(content[span])) for n, span in enumerate(spans))
        creatures = own.creatures_in(entries, "", rules.DEFAULT)
        defined = definition_lists.read(lists, rules.DEFAULT)
        return CreatureFile("roundkeeper", creatures, (), True, head.without_shipped, defined)
    if len(content) > MAX_BYTES:
        raise Refusal(
            "too-large",
            f"This library file was cut short or changed. Past {MAX_BYTES // 2**20} MB, "
            "it must be laid out as it was saved.",
        )
    return None


def _head(content: bytes) -> tuple[_Head, int] | None:
    """The file's head, and the offset of its first creature."""
    found = _HEAD.match(content, len(codecs.BOM_UTF8) * content.startswith(codecs.BOM_UTF8), HEAD_BYTES)
    try:
        return (msgspec.json.decode(found[1] + b"]}", type=_Head), found.end()) if found else None
    except (msgspec.DecodeError, UnicodeDecodeError):
        return None


def _spans(content: bytes, start: int) -> list[slice]:
    """Each creature's bytes, or none if the layout is broken. Parsing costs far more, so this comes first."""
    spans: list[slice] = []
    while (end := content.find(_ENTRY_END, start, start + MAX_ENTRY_BYTES)) >= 0:
        spans.append(span := slice(start, end + len(_ENTRY_END)))
        if len(spans) > MAX_ENTRIES:
            raise Refusal("too-large", f"A library file can hold at most {MAX_ENTRIES:,} creatures.")
        if not _is_as_saved(content[span]):
            break
        if not (between := _BETWEEN.match(content, span.stop)):
            return spans
        start = between.end()
    return []


def _lists(content: bytes, start: int) -> Document | None:
    """The spells and features that follow the creatures, or `None` if the file does not end as it should."""
    if len(content) - start > 2 * definition_lists.MAX_BYTES or not (tail := _TAIL.fullmatch(content, start)):
        return None
    try:
        lists: Document = documents.read("{" + tail["lists"].decode()) if tail["lists"] else {}
    except (Refusal, UnicodeDecodeError):
        return None
    return lists if not lists or definition_lists.is_only_lists(lists) else None


def _is_as_saved(entry: bytes) -> bool:
    """Comparing an entry with its re-encoding also catches a repeated field, and densely packed values."""
    try:
        document = orjson.loads(entry)
        is_shallow = not documents.nests_deeper(document, _DEPTH)
        return is_shallow and _indented(document) == entry.replace(b"\r\n", b"\n")
    except (ValueError, TypeError):
        return False
