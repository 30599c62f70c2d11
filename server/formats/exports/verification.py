"""Checking a log's chain, line by line. It reads no event, so it also checks a newer Roundkeeper's."""

import unicodedata
from collections.abc import Iterator
from typing import Any, BinaryIO, NamedTuple

import orjson

from domain.refusal import Refusal
from domain.slicing import yielding
from server.formats.exports.audit_log import PLAYERS, VERSION, WHOLE, closing_line
from server.formats.exports.saved_lines import saved_lines
from server.store import chain


class VerifiedLine(NamedTuple):
    """A line that follows from those before it. `number` is its place in the file, from 1."""

    number: int
    content: bytes
    fields: dict[str, Any]


def bad_line(number: int, why: str) -> Refusal:
    return Refusal("invalid", f"The first bad line is line {number}: {why}")


class Verification:
    """The log is intact only if `lines` runs to its end without a refusal."""

    def __init__(self, file: BinaryIO) -> None:
        self._saved = saved_lines(file)
        self.tip = chain.Tip()
        self.kind = WHOLE
        self._closing_after: dict[int, str] = {}
        self._action = -1
        self._ending = False

    @property
    def closing_hash(self) -> str:
        """The hash of the last line of the action that ended the fight, if that action stands."""
        return self._closing_after.get(self._action, "")

    def lines(self) -> Iterator[VerifiedLine]:
        number = 0
        for number, content in yielding(self._saved):
            fields = _parsed(content)
            if "format" in fields and "n" not in fields:
                self._check_closing(number, content, fields)
                return
            tip = chain.follows(self.tip, content)
            if tip is None or fields.get("n") != self.tip.length:
                raise bad_line(number, self._fault(content, fields))
            if not self.tip.length and "audience" in fields:
                self.kind = PLAYERS
            self.tip = tip
            self._follow_ending(fields)
            yield VerifiedLine(number, content, fields)
        if not number:
            raise bad_line(1, "the file is empty.")
        raise bad_line(
            number + 1, f"the log was cut short. It stops after line {number}, with no closing line."
        )

    def _fault(self, content: bytes, fields: dict[str, Any]) -> str:
        found, due = fields.get("n"), self.tip.length
        if type(found) is not int:
            if not due and not content.startswith(b'{"n":'):
                return "this is not a Roundkeeper audit log, or it was reformatted, or has a preface."
            if not content.endswith(b'"}') and next(self._saved, None) is None:
                return "the log was cut short within it, or it was edited."
            return "it cannot be read as a line of the log. It was edited, or reformatted."
        if found != due:
            cause = "lost" if found > due else "repeated"
            return f"it holds event {found} where event {due} is due. A line was {cause}, or moved."
        if chain.follows(self.tip, unicodedata.normalize("NFC", content.decode()).encode()):
            return "its accents were re-encoded (as NFD). Use the file as it was exported."
        if not content.startswith(b'{"n":%d,"type":"' % due):
            return "it was reformatted. The hashes cover the exact text, so use the file as it was exported."
        return (
            "it does not match its hash. It was edited, or the line before it was edited and hashed afresh."
        )

    def _check_closing(self, number: int, content: bytes, fields: dict[str, Any]) -> None:
        version, count = fields.get("version"), fields.get("count")
        if fields["format"] == self.kind and type(version) is int and version > VERSION:
            raise Refusal(
                "invalid",
                f"Line {number} gives the format as version {version}, which needs a newer Roundkeeper.",
            )
        if type(count) is int and count != self.tip.length:
            raise bad_line(
                number,
                f"the closing line counts {count:,} events, but {self.tip.length:,} come before it. "
                "Lines were lost or moved, or it was edited.",
            )
        if not self.tip.length or content != closing_line(self.kind, self.tip):
            raise bad_line(number, "the closing line does not match the log. One of them was edited.")
        if extra := next(self._saved, None):
            raise bad_line(extra[0], "it comes after the closing line.")

    def _follow_ending(self, fields: dict[str, Any]) -> None:
        """An undo goes back to the closing hash that held before, and a redo to the one that held then."""
        action, kind, data = fields.get("action"), fields.get("type"), fields.get("data")
        closing = self.closing_hash
        if type(action) is int and action != self._action:
            self._action, self._ending = action, False
        if kind in ("actions-undone", "actions-redone") and isinstance(data, dict):
            undoing = kind == "actions-undone"
            named = data.get("first" if undoing else "last")
            closing = self._closing_after.get(named - undoing, "") if type(named) is int else ""
        elif kind in ("encounter-started", "encounter-ended"):
            closing, self._ending = "", kind == "encounter-ended"
        self._closing_after[self._action] = self.tip.hash if self._ending else closing


def _parsed(content: bytes) -> dict[str, Any]:
    try:
        fields = orjson.loads(content)
    except orjson.JSONDecodeError:
        return {}
    return fields if isinstance(fields, dict) else {}
