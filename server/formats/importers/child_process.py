"""Reading a file of creatures in a child process.

A thread would not keep the event loop free: one parse, or one pattern searched for in 16 MB of text, holds
the interpreter from start to end.
"""

import threading
import traceback
from collections.abc import Iterator

import msgspec
from msgspec.structs import replace

from domain.engine.ruleset import Ruleset
from domain.model.creatures import Weapon
from domain.refusal import Refusal
from server import rules as rule_systems
from server.formats.files.definitions import OwnEntries
from server.formats.importers.reading import CreatureFile, Imported, ImportedDefinition
from server.processes import Child

_BATCH = 50
"""Creatures in one message. Decoding a message holds the interpreter too."""
_LARGE_FILE = 2**20
"""A child is ended after a file of this size, which gives its memory back."""


class _ThreadsChild(Child, threading.local):
    """Each thread keeps a child, since starting one takes longer than reading a pasted stat block."""


_CHILD = _ThreadsChild(
    f"{__name__}:_messages", "The file's reader stopped, perhaps for lack of memory. Nothing was changed."
)


def read_creatures(content: bytes, rules: Ruleset, named: OwnEntries | None = None) -> CreatureFile:
    """This blocks until the child answers, so call it in a thread."""
    creatures: list[Imported] = []
    definitions: list[ImportedDefinition] = []
    keep = len(content) < _LARGE_FILE
    try:
        message: bytes | CreatureFile = _CHILD.call(content, rules.name, msgspec.json.encode(named))
        while isinstance(message, bytes):
            batch = msgspec.json.decode(message, type=tuple[list[Imported], list[ImportedDefinition]])
            creatures += batch[0]
            definitions += batch[1]
            message = _CHILD.next_answer()
    except BaseException as error:
        # Anything but a refusal may leave answers in the pipe.
        keep &= isinstance(error, Refusal)
        raise
    finally:
        if not keep:
            _CHILD.close()
    return replace(message, creatures=tuple(creatures), definitions=tuple(definitions))


def _messages(content: bytes, ruleset: str, named: bytes) -> Iterator[object]:
    """Batches of creatures and definitions, and then the rest; or a fault."""
    # Only the child needs the readers, whose patterns are slow to compile.
    from server.formats.importers import formats

    try:
        own = msgspec.json.decode(named, type=dict[str, Weapon] | None)
        reading = formats.read_creatures(content, rules=rule_systems.stored(ruleset), named=own)
    except Refusal:
        raise
    except Exception:
        yield RuntimeError(traceback.format_exc())
    else:
        # As JSON, like stored creatures: pickle would copy a default value, and a copy is not omitted.
        for start in range(0, len(reading.creatures), _BATCH):
            yield msgspec.json.encode((reading.creatures[start : start + _BATCH], ()))
        for start in range(0, len(reading.definitions), _BATCH):
            yield msgspec.json.encode(((), reading.definitions[start : start + _BATCH]))
        yield replace(reading, creatures=(), definitions=())
