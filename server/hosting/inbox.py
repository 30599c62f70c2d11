"""What a socket has received and not yet handled."""

import asyncio
from collections import deque
from typing import Any


class Inbox:
    """As much of `asyncio.Queue` as uvicorn uses, for one reader, with fewer steps for each message."""

    __slots__ = ("_loop", "_reader", "_waiting")

    def __init__(self, loop: asyncio.AbstractEventLoop) -> None:
        self._loop = loop
        self._waiting: deque[Any] | None = None
        self._reader: asyncio.Future[Any] | None = None

    def empty(self) -> bool:
        return not self._waiting

    def offer(self, message: Any) -> bool:
        """Hand it over if the reader is waiting for one."""
        reader, self._reader = self._reader, None
        if reader is None or reader.done():
            return False
        reader.set_result(message)
        return True

    def put_nowait(self, message: Any) -> None:
        if not self.offer(message):
            self._waiting = self._waiting or deque()
            self._waiting.append(message)

    def get(self) -> "asyncio.Future[Any]":
        self._reader = next_one = self._loop.create_future()
        if self._waiting:
            self.offer(self._waiting.popleft())
        return next_one
