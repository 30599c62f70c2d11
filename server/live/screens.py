"""A connected screen, with its own bounded queue, so that one that stalls delays nobody."""

import asyncio
from collections import deque
from dataclasses import dataclass

import msgspec

from domain.table import Role
from projections.audience import Audience

QUEUED_FRAMES = 1_000
QUEUED_BYTES = 8 * 1024 * 1024
TRY_AGAIN, UNAUTHORIZED = 1013, 4401


@dataclass(frozen=True, slots=True)
class Caller:
    """Whoever holds a token of a table. `seat` is `dm`, a seat's id, or empty."""

    role: Role
    token: str
    seat: str = ""


def encoded(frame: object) -> str:
    return msgspec.json.encode(frame).decode()


class Screen:
    def __init__(self, caller: Caller, origin: str, *, wants_table: bool) -> None:
        self.caller = caller
        self.origin = origin
        self.wants_table = wants_table
        self.audience = Audience()
        self.last_table_frame = ""
        self.watching: str | None = None
        self.encounter: str | None = None
        self.closing: asyncio.Future[int] = asyncio.get_running_loop().create_future()
        self._frames: deque[str] = deque()
        self._bytes = 0
        self._ready = asyncio.Event()

    def send(self, frame: str) -> None:
        """Never waits. A screen that is too far behind is closed, and starts afresh from a snapshot."""
        if self.closing.done():
            return
        if len(self._frames) >= QUEUED_FRAMES or self._bytes > QUEUED_BYTES:
            self.close(TRY_AGAIN)
            return
        self._frames.append(frame)
        self._bytes += len(frame)
        self._ready.set()

    def close(self, code: int) -> None:
        self._frames.clear()
        if not self.closing.done():
            self.closing.set_result(code)

    async def next_frame(self) -> str:
        while not self._frames:
            self._ready.clear()
            await self._ready.wait()
        frame = self._frames.popleft()
        self._bytes -= len(frame)
        return frame
