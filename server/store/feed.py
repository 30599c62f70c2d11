"""What other servers do: the streams that they add to, and the notes that they pass round.

A notification is only a hint. What counts is where each stream ends in the database, and that is asked
before a request is answered, on each reconnection, and every few seconds. So nothing can be missed.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from typing import Protocol
from weakref import WeakValueDictionary

from server.store.chain import Tip
from server.store.faults import StoreError

BEAT_SECONDS = 3
_log = logging.getLogger("roundkeeper")


class Follower(Protocol):
    stream: str
    tip: Tip

    def hear(self, length: int) -> None:
        """The stream is at least this long."""

    def lose(self) -> None:
        """The stream no longer holds what was read from it."""


class Correspondent(Protocol):
    def read_note(self, note: str) -> None: ...

    def beat(self) -> None:
        """Every few seconds, while other servers can be heard."""


class Wire(Protocol):
    """The database's side. It calls the feed's `on_` methods."""

    def listen(self, feed: "Feed") -> None: ...

    async def tips(self, streams: Sequence[str]) -> Mapping[str, Tip]:
        """Where each ends, all at one moment."""

    async def send(self, notes: Mapping[str, str]) -> None: ...

    def close(self) -> None: ...


class Feed:
    """It keeps nothing in memory by knowing of it."""

    def __init__(self, wire: Wire) -> None:
        self._wire = wire
        self._followers = WeakValueDictionary[str, Follower]()
        self._correspondents = WeakValueDictionary[str, Correspondent]()
        self._listening = asyncio.Event()
        self._to_check: set[Follower] = set()
        self._to_send: dict[str, str] = {}
        self._checks = _Rounds(self._check)
        self._sendings = _Rounds(self._send)

    def follow(self, follower: Follower) -> None:
        self._followers[follower.stream] = follower
        self._wire.listen(self)

    def correspond(self, subject: str, correspondent: Correspondent) -> None:
        self._correspondents[subject] = correspondent

    async def check(self, followers: Iterable[Follower]) -> None:
        """Each hears of all that was stored before this call. Calls that come together share a query."""
        self._to_check.update(followers)
        if not await asyncio.shield(self._checks.next()):
            raise StoreError

    async def check_in(self) -> None:
        self._wire.listen(self)
        await self.check(())
        try:
            await asyncio.wait_for(self._listening.wait(), 2)
        except TimeoutError:
            raise StoreError from None

    async def _check(self) -> None:
        read, self._to_check = {follower: follower.tip for follower in self._to_check}, set()
        stored = await self._wire.tips([follower.stream for follower in read])
        for follower, tip in read.items():
            end = stored.get(follower.stream, Tip())
            if end.length > tip.length:
                follower.hear(end.length)
            elif end != tip:
                follower.lose()

    def pass_round(self, subject: str, note: str) -> None:
        """Nothing of it is stored, and it may be lost. It replaces one that has not yet gone."""
        self._to_send[subject] = note
        self._sendings.next()

    async def _send(self) -> None:
        notes, self._to_send = self._to_send, {}
        await self._wire.send(notes)

    def on_lengths(self, lengths: Mapping[str, int]) -> None:
        for stream, length in lengths.items():
            if follower := self._followers.get(stream):
                follower.hear(length)

    def on_note(self, subject: str, note: str) -> None:
        if correspondent := self._correspondents.get(subject):
            correspondent.read_note(note)

    async def on_beat(self) -> None:
        await self.check(self._followers.values())
        self._listening.set()
        for correspondent in list(self._correspondents.values()):
            correspondent.beat()

    def on_deaf(self) -> None:
        self._listening.clear()

    async def close(self) -> None:
        with suppress(TimeoutError):
            await asyncio.wait_for(self._sendings.finished(), 1)
        self._wire.close()


class _Rounds:
    """Work that runs once at a time. One round serves all who asked during the one before."""

    def __init__(self, work: Callable[[], Awaitable[None]]) -> None:
        self._work = work
        self._next: asyncio.Future[bool] | None = None
        self._task: asyncio.Task[None] | None = None

    def next(self) -> "asyncio.Future[bool]":
        """Whether a round that starts after this call succeeded."""
        if self._next is None:
            self._next = asyncio.get_running_loop().create_future()
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._run())
        return self._next

    async def _run(self) -> None:
        while (done := self._next) is not None:
            self._next, succeeded = None, False
            try:
                await self._work()
                succeeded = True
            except StoreError:
                pass
            except Exception:
                _log.exception("Other servers could not be followed.")
            finally:
                done.set_result(succeeded)

    async def finished(self) -> None:
        if self._task is not None:
            await self._task
