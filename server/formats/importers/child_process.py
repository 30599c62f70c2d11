"""Reading a file of creatures in a child process.

A thread would not keep the event loop free: one parse, or one pattern searched for in 16 MB of text, holds
the interpreter from start to end.
"""

import os
import pickle
import signal
import subprocess
import sys
import threading
import traceback
from collections.abc import Iterator
from contextlib import suppress

import msgspec
from msgspec.structs import replace

from domain.engine.ruleset import Ruleset
from domain.model.creatures import Weapon
from domain.refusal import Refusal
from server import rules as rule_systems
from server.formats.files.definitions import OwnEntries
from server.formats.importers.reading import CreatureFile, Imported, ImportedDefinition

_BATCH = 50
"""Creatures in one message. Decoding a message holds the interpreter too."""
_LARGE_FILE = 2**20
"""A child is ended after a file of this size, which gives its memory back."""


class _Child(threading.local):
    """Each thread keeps a child, since starting one takes longer than reading a pasted stat block."""

    process: subprocess.Popen[bytes] | None = None

    def running(self) -> subprocess.Popen[bytes]:
        if self.process is not None and self.process.poll() is not None:
            self.end()
        self.process = self.process or subprocess.Popen(
            # With -P and this path, the child imports the same code as the server, wherever that was started.
            [sys.executable, "-P", "-m", __name__],
            env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
        )
        return self.process

    def end(self) -> None:
        process, self.process = self.process, None
        if process is not None:
            with suppress(OSError), process:
                process.kill()


_CHILD = _Child()


def read_creatures(content: bytes, rules: Ruleset, named: OwnEntries | None = None) -> CreatureFile:
    """This blocks until the child answers, so call it in a thread."""
    creatures: list[Imported] = []
    definitions: list[ImportedDefinition] = []
    keep = False
    try:
        child = _CHILD.running()
        assert child.stdin is not None
        assert child.stdout is not None
        pickle.dump((content, rules.name, msgspec.json.encode(named)), child.stdin)
        child.stdin.flush()
        while isinstance(message := pickle.load(child.stdout), bytes):
            batch = msgspec.json.decode(message, type=tuple[list[Imported], list[ImportedDefinition]])
            creatures += batch[0]
            definitions += batch[1]
        keep = len(content) < _LARGE_FILE
    except (OSError, EOFError, pickle.UnpicklingError) as error:
        raise Refusal(
            "unavailable", "The file's reader stopped, perhaps for lack of memory. Nothing was changed."
        ) from error
    finally:
        if not keep:
            _CHILD.end()
    if isinstance(message, CreatureFile):
        return replace(message, creatures=tuple(creatures), definitions=tuple(definitions))
    raise message if isinstance(message, RuntimeError) else Refusal(**message)


def _messages(content: bytes, ruleset: str, named: bytes) -> Iterator[object]:
    """Batches of creatures and definitions, and then the rest; or a refusal's fields; or a fault."""
    # Only the child needs the readers, whose patterns are slow to compile.
    from server.formats.importers import formats

    try:
        own = msgspec.json.decode(named, type=dict[str, Weapon] | None)
        reading = formats.read_creatures(content, rules=rule_systems.stored(ruleset), named=own)
    except Refusal as refusal:
        yield vars(refusal)
    except Exception:
        yield RuntimeError(traceback.format_exc())
    else:
        # As JSON, like stored creatures: pickle would copy a default value, and a copy is not omitted.
        for start in range(0, len(reading.creatures), _BATCH):
            yield msgspec.json.encode((reading.creatures[start : start + _BATCH], ()))
        for start in range(0, len(reading.definitions), _BATCH):
            yield msgspec.json.encode(((), reading.definitions[start : start + _BATCH]))
        yield replace(reading, creatures=(), definitions=())


def _serve() -> None:
    """The child answers until the server closes the pipes, which also happens if the server is killed."""
    # Ctrl-C reaches the child too, but the server lets an import that is under way finish.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    with suppress(EOFError, OSError, pickle.UnpicklingError), open(sys.stdout.fileno(), "wb") as answers:
        while True:
            for message in _messages(*pickle.load(sys.stdin.buffer)):
                pickle.dump(message, answers)
            answers.flush()


if __name__ == "__main__":
    _serve()
