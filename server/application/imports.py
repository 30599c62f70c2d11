"""From an audit log to a stored fight with the same bytes."""

import io
import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, BinaryIO

from domain.refusal import Refusal, quoted
from domain.slicing import yield_point
from server import pacing
from server.application.game import Game
from server.application.import_validation import ImportValidation
from server.application.tables import NewFight, free
from server.formats.exports.audit_log import WHOLE
from server.formats.exports.verification import Verification, VerifiedLine
from server.formats.misfits import unfit
from server.store import chain
from server.store.chain import StoredLine
from server.store.faults import StoreError
from server.store.topics import is_known

MAX_BYTES = 256 * 2**20
_LARGEST = 2**53
"""Beyond this, a browser would show another number than the one that is stored."""
_MAY_BE_HUGE = re.compile(rb"[:,\[]\s*-?\d{16}")


async def read_log(file: BinaryIO) -> NewFight:
    """Verify the whole file, and then play it through. Nothing is stored."""
    if file.seek(0, io.SEEK_END) > MAX_BYTES:
        raise Refusal("too-large", f"A log to import can be at most {MAX_BYTES // 2**20} MB.")
    file.seek(0)
    reader = _LogReader()
    return await _played(reader, reader.verify(file))


async def read_lines(contents: list[bytes]) -> NewFight:
    """The same for a fight's stored lines, as a backup holds them."""
    reader = _LogReader()
    return await _played(reader, reader.take(contents))


async def _played(reader: "_LogReader", reading: Iterator[None]) -> NewFight:
    try:
        await pacing.finish(reading)
        await pacing.finish(reader.replay())
    except Refusal as refusal:
        await free(reader.lines, reader.game)
        raise Refusal(refusal.code, f"{refusal.message} Nothing was imported.") from refusal
    game = reader.validation.game
    return NewFight(reader.validation.name, game, reader.lines, len(game.timeline.history.actions), "import")


class _LogReader:
    validation: ImportValidation
    game: Game | None = None

    def __init__(self) -> None:
        self._numbers: list[int] = []
        self.lines: list[StoredLine] = []

    def take(self, contents: list[bytes]) -> Iterator[None]:
        for number, content in enumerate(contents):
            self._numbers.append(number + 1)
            self.lines.append(StoredLine(number, "", content))
            yield

    def verify(self, file: BinaryIO) -> Iterator[None]:
        fault, verification = None, Verification(file)
        for line in verification.lines():
            # The fault is reported only after verification, since tampering further on matters more.
            fault = fault or _fault_of(line)
            self._numbers.append(line.number)
            self.lines.append(StoredLine(len(self.lines), str(line.fields.get("type")), line.content))
            yield
        if verification.kind != WHOLE:
            raise Refusal(
                "invalid",
                "This is the players' copy of a log. It is intact, but it lacks the DM's secrets, so the "
                "fight cannot be played from it. Import the DM's export.",
            )
        if fault:
            raise Refusal("invalid", fault)

    def replay(self) -> Iterator[None]:
        actions = chain.read(chain.Tip(), (line.content for line in self.lines))
        done = 0
        while done < len(self.lines):
            with refusing(f"The action at line {self._numbers[done]} cannot be replayed."):
                action, _, tip = next(actions)
                if not done:
                    self.validation = ImportValidation(action)
                    self.game = self.validation.game
                self.validation.play(action)
            done = tip.length
            yield
        with refusing("The fight cannot be replayed."):
            self.validation.finish()


@contextmanager
def refusing(opening: str, ending: str = "") -> Iterator[None]:
    """Anyone can write a file whose hashes hold, so any error in it is a refusal."""
    try:
        yield
    except StoreError:
        raise
    except Exception as error:
        why = error.message if isinstance(error, Refusal) else "Its events do not fit each other."
        raise Refusal("invalid", f"{opening} {why}{ending}") from error


def _fault_of(line: VerifiedLine) -> str:
    name, version = line.fields.get("type"), line.fields.get("version")
    if type(name) is not str or type(version) is not int or version < 1:
        return f"Line {line.number} has no proper type and version."
    if not is_known(name, version):
        return f"Line {line.number} holds {quoted(name)}, version {version}, which needs a newer Roundkeeper."
    yield_point()
    if misfit := chain.misfit(line.content):
        return f"Line {line.number} cannot be replayed. {unfit(misfit, labels={'': 'The event'}).message}"
    yield_point()
    if _MAY_BE_HUGE.search(line.content) and _has_huge_number(line.fields):
        return f"Line {line.number} holds a number that is too large."
    return ""


def _has_huge_number(document: object) -> bool:
    waiting: list[Any] = [document]
    while waiting:
        yield_point()
        value = waiting.pop()
        if isinstance(value, dict | list):
            waiting += value.values() if isinstance(value, dict) else value
        elif isinstance(value, int | float) and abs(value) > _LARGEST:
            return True
    return False
