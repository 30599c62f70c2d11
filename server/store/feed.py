"""What other servers do: the streams that they add to, and the notes that they publish.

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

HEARTBEAT_SECONDS = 3
_log = logging.getLogger("roundkeeper")


class Follower(Protocol):
    stream: str
    tip: Tip

    def on_length(self, length: int) -> None:
        """The stream is at least this long."""

    def lose(self) -> None:
        """The stream no longer holds what was read from it."""


class Subscriber(Protocol):
    def on_note(self, note: str) -> None: ...

    def on_heartbeat(self) -> None:
        """Called every few seconds, while the feed is connected."""


class Channel(Protocol):
    """The database's side. It calls the feed's `on_` methods."""

    def listen(self, feed: "Feed") -> None: ...

    async def tips(self, streams: Sequence[str]) -> Mapping[str, Tip]:
        """Where each stream ends, all at one moment."""

    async def send(self, notes: Mapping[str, str]) -> None: ...

    def close(self) -> None: ...


class Feed:
    """The feed holds followers and subscribers weakly, so that it keeps no idle table in memory."""

    def __init__(self, channel: Channel) -> None:
        self._channel = channel
        self._followers = WeakValueDictionary[str, Follower]()
        self._subscribers = WeakValueDictionary[str, Subscriber]()
        self._listening = asyncio.Event()
        self._to_check: set[Follower] = set()
        self._to_send: dict[str, str] = {}
        self._checks = _Coalesced(self._check)
        self._sendings = _Coalesced(self._send)

    def follow(self, follower: Follower) -> None:
        self._followers[follower.stream] = follower
        self._channel.listen(self)

    def subscribe(self, subject: str, subscriber: Subscriber) -> None:
        self._subscribers[subject] = subscriber

    async def check(self, followers: Iterable[Follower]) -> None:
        """Tell each follower of all that was stored before this call. Concurrent calls share a query."""
        self._to_check.update(followers)
        if not await asyncio.shield(self._checks.next()):
            raise StoreError

    async def check_health(self) -> None:
        self._channel.listen(self)
        await self.check(())
        try:
            await asyncio.wait_for(self._listening.wait(), 2)
        except TimeoutError:
            raise StoreError from None

    async def _check(self) -> None:
        read, self._to_check = {follower: follower.tip for follower in self._to_check}, set()
        stored = await self._channel.tips([follower.stream for follower in read])
        for follower, tip in read.items():
            end = stored.get(follower.stream, Tip())
            if end.length > tip.length:
                follower.on_length(end.length)
            elif end != tip:
                follower.lose()

    def publish(self, subject: str, note: str) -> None:
        """A note is never stored, and may be lost. It replaces an unsent note on the same subject."""
        self._to_send[subject] = note
        self._sendings.next()

    async def _send(self) -> None:
        notes, self._to_send = self._to_send, {}
        await self._channel.send(notes)

    def on_lengths(self, lengths: Mapping[str, int]) -> None:
        for stream, length in lengths.items():
            if follower := self._followers.get(stream):
                follower.on_length(length)

    def on_note(self, subject: str, note: str) -> None:
        if subscriber := self._subscribers.get(subject):
            subscriber.on_note(note)

    async def on_heartbeat(self) -> None:
        await self.check(self._followers.values())
        self._listening.set()
        for subscriber in list(self._subscribers.values()):
            subscriber.on_heartbeat()

    def on_disconnected(self) -> None:
        self._listening.clear()

    async def close(self) -> None:
        with suppress(TimeoutError):
            await asyncio.wait_for(self._sendings.finished(), 1)
        self._channel.close()


class _Coalesced:
    """Work that never overlaps itself. One run serves all who asked during the run before."""

    def __init__(self, work: Callable[[], Awaitable[None]]) -> None:
        self._work = work
        self._next: asyncio.Future[bool] | None = None
        self._task: asyncio.Task[None] | None = None

    def next(self) -> "asyncio.Future[bool]":
        """Whether a run that starts after this call succeeded."""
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
