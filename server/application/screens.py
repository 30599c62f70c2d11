"""A connected screen. Sending to one never waits, so one that stalls delays nobody."""

from typing import Protocol

import msgspec

from domain.base import Data
from domain.model.access import Role
from projections.audience import Audience
from projections.shapes import Changes
from server.protocol import Update

QUEUED_BYTES = 8 * 1024 * 1024
TRY_AGAIN, UNAUTHORIZED = 1013, 4401
encoded = msgspec.json.Encoder().encode


def update_frame(position: int, changes: Changes) -> bytes:
    return encoded(Update(position, changes))


class Caller(Data, frozen=True):
    """Whoever holds a token of a table. `seat` is `dm`, a seat's id, or empty."""

    role: Role
    token: str
    seat: str = ""


class FrameQueue(Protocol):
    def push(self, frame: bytes) -> int:
        """Queue a frame, and give the number of bytes that were already waiting."""

    def close(self, code: int) -> None: ...


class Screen:
    """`closed` is the code that it was closed with. `restarts` counts the calls of `follow`."""

    __slots__ = (
        "_queue",
        "audience",
        "caller",
        "closed",
        "encounter",
        "last_table_frame",
        "origin",
        "restarts",
        "wants_table",
        "watching",
    )

    def __init__(self, caller: Caller, origin: str, queue: FrameQueue, *, wants_table: bool) -> None:
        self.caller = caller
        self.origin = origin
        self.wants_table = wants_table
        self.audience = Audience()
        self.last_table_frame = b""
        self.restarts = 0
        self.watching: str | None = None
        self.encounter: str | None = None
        self.closed: int | None = None
        self._queue = queue

    def follow(self, encounter: str | None) -> None:
        """From now on it gets that fight's updates, and none that was still being drawn."""
        self.encounter = encounter
        self.restarts += 1

    def send(self, frame: bytes) -> None:
        """A screen that is too far behind is closed, and starts afresh from a snapshot."""
        if self.closed is None and self._queue.push(frame) > QUEUED_BYTES:
            self.close(TRY_AGAIN)

    def close(self, code: int, last_frame: bytes = b"") -> None:
        if self.closed is None:
            self.closed = code
            if last_frame:
                self._queue.push(last_frame)
            self._queue.close(code)
