"""A connected screen. Sending to one never waits, so one that stalls delays nobody."""

from dataclasses import dataclass, field
from typing import Protocol

import msgspec

from domain.base import Data
from domain.model.access import Role
from projections.audience import Audience

QUEUED_BYTES = 8 * 1024 * 1024
TRY_AGAIN, UNAUTHORIZED = 1013, 4401
encoded = msgspec.json.Encoder().encode


class Caller(Data, frozen=True):
    """Whoever holds a token of a table. `seat` is `dm`, a seat's id, or empty."""

    role: Role
    token: str
    seat: str = ""


class FrameQueue(Protocol):
    def push(self, frame: bytes) -> int:
        """Queue a frame, and give the number of bytes that were already waiting."""

    def close(self, code: int) -> None: ...


@dataclass(eq=False, slots=True)
class Screen:
    """`closed` is the code that it was closed with. `restarts` counts the calls of `follow`."""

    caller: Caller
    origin: str
    _queue: FrameQueue
    wants_table: bool
    audience: Audience = field(default_factory=Audience)
    last_table_frame: bytes = b""
    restarts: int = 0
    watching: str | None = None
    encounter: str | None = None
    closed: int | None = None

    def follow(self, encounter: str | None) -> None:
        """From now on the screen gets that fight's updates. An update that is being drawn is dropped."""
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
