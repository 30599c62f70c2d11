"""Streams of lines in a recorder. An append returns only once it is on the disk."""

import asyncio
import sqlite3
from abc import ABC, abstractmethod
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import TypeVar

from eventsourcing.persistence import ApplicationRecorder, IntegrityError, PersistenceError, StoredEvent

from domain.model.table import Table
from domain.refusal import Refusal
from server.store.admin import EventRecord
from server.store.chain import StoredLine
from server.store.faults import ConflictError, Faults, StoreError
from server.store.feed import Feed
from server.store.writer import Append, Errors, Writer

T = TypeVar("T")
_PAGE = 500
_AT_ONCE = 2_000
"""The most lines that are read in one query or staged in one commit, so that nobody waits long behind it."""
PROBE_BYTES = 256 * 1024
"""Far more than a command writes, so that the last scrap of a full disk does not pass for room."""
_FAULTS = (PersistenceError, sqlite3.Error, TimeoutError)


class Store(ABC):
    feed: Feed | None = None
    """The changes that other servers make, if the store can be shared."""

    def __init__(self, recorder: ApplicationRecorder) -> None:
        self._recorder = recorder
        self._probing: asyncio.Task[None] | None = None
        self._writer = Writer(self._commit)
        self.closed = False
        self._faults = Faults()
        self.commits = 0
        self._commits_at_failure: int | None = None

    @abstractmethod
    def _probe(self) -> None:
        """Add a row of `PROBE_BYTES` and delete it, in one commit, so that nobody ever sees it."""

    @abstractmethod
    def _may_have_committed(self, error: BaseException) -> bool: ...

    @property
    def failures(self) -> int:
        return self._faults.count

    async def records(self, stream: str, start: int = 0, limit: int | None = None) -> list[EventRecord]:
        """With no limit, they end where some append ended, even if others are appending meanwhile."""
        records: list[EventRecord] = []
        while wanted := _AT_ONCE if limit is None else min(_AT_ONCE, limit - len(records)):
            found = await self._guarded(
                partial(self._recorder.select_events, stream, gt=start - 1, limit=wanted)
            )
            records += (EventRecord(stream, one.originator_version, one.topic, one.state) for one in found)
            if len(found) < wanted:
                break
            start = found[-1].originator_version + 1
        return records

    async def read(self, stream: str, start: int = 0, limit: int | None = None) -> list[bytes]:
        return [record.content for record in await self.records(stream, start, limit)]

    async def pages(self, stream: str, length: int) -> AsyncIterator[list[bytes]]:
        """The first `length` lines, a few at a time."""
        for start in range(0, length, _PAGE):
            wanted = min(_PAGE, length - start)
            page = await self.read(stream, start, wanted)
            if len(page) != wanted:
                raise Refusal("unavailable", "Part of the stored log is missing.")
            yield page

    async def last(self, stream: str) -> bytes | None:
        found = await self._guarded(lambda: self._recorder.select_events(stream, desc=True, limit=1))
        return found[0].state if found else None

    async def length(self, stream: str) -> int:
        found = await self._guarded(lambda: self._recorder.select_events(stream, desc=True, limit=1))
        return found[0].originator_version + 1 if found else 0

    async def streams_with(self, topic: str) -> list[str]:
        """The streams that hold an event of this type, oldest first."""
        found = await self._guarded(
            lambda: self._recorder.select_notifications(None, 2**31 - 1, topics=[topic])
        )
        return list(dict.fromkeys(str(event.originator_id) for event in found))

    async def record_access(self, table: Table) -> None:  # noqa: B027 - only SQLite has anything to do
        """A store that has a folder to itself keeps a table's `grants` there."""

    async def ready(self) -> bool:
        """Whether the store answers and takes writes, and other servers are heard.

        The check is one small read. If the last write failed, the store is also probed, because a proxy sends
        no command to a server that is not ready, so none would come to show that the fault has passed.
        """
        try:
            await (
                self.feed.check_health() if self.feed else self._guarded(self._recorder.max_notification_id)
            )
        except StoreError:
            return False
        if self._last_write_failed:
            if self._probing is None or self._probing.done():
                self._probing = asyncio.create_task(self._try_writing())
            await asyncio.shield(self._probing)
        return not self.closed and not self._last_write_failed

    @property
    def _last_write_failed(self) -> bool:
        return self._commits_at_failure == self.commits

    async def _try_writing(self) -> None:
        with suppress(StoreError):
            await self._guarded(self._probe)
            self._commits_at_failure = None

    async def _guarded(self, query: Callable[[], T]) -> T:
        try:
            return await self._query(query)
        except _FAULTS as error:
            self._faults.note(error)
            raise StoreError from error

    async def _query(self, query: Callable[[], T]) -> T:
        return await asyncio.to_thread(query)

    async def append(self, streams: Append) -> None:
        """All of the lines are stored, or none."""
        if self.closed:
            raise Refusal("unavailable", "Roundkeeper is stopping. Nothing was changed.")
        try:
            await self._writer.queue(streams)
        except StoreError as error:
            if not error.unsure or not await self._holds(streams):
                raise

    async def _holds(self, streams: Append) -> bool:
        """Whether a commit that seemed to fail was stored, and only its acknowledgement was lost."""
        stream, line = next((stream, lines[0]) for stream, lines in streams.items() if lines)
        with suppress(StoreError):
            return await self.read(stream, line.number, 1) == [line.content]
        return False

    async def stage(self, stream: str, lines: Sequence[StoredLine]) -> Sequence[StoredLine]:
        """Store most of a long new stream in pieces, between other commits. Gives the rest."""
        rest = (len(lines) - 1) // _AT_ONCE * _AT_ONCE
        for start in range(0, rest, _AT_ONCE):
            await self.append({stream: lines[start : start + _AT_ONCE]})
        return lines[rest:]

    def _insert(self, events: Sequence[StoredEvent]) -> None:
        self._recorder.insert_events(events)

    def _commit(self, batch: list[Append]) -> Errors:
        lines = ((stream, line) for append in batch for stream, some in append.items() for line in some)
        try:
            self._insert(
                [StoredEvent(stream, line.number, line.topic, line.content) for stream, line in lines]
            )
        except Exception as error:
            return self._failed(batch, error)
        self.commits += 1
        return [None] * len(batch)

    def _failed(self, batch: list[Append], error: Exception) -> Errors:
        if not isinstance(error, IntegrityError):
            self._faults.note(error)
            self._commits_at_failure = self.commits
            return [StoreError(unsure=self._may_have_committed(error)) for _ in batch]
        if len(batch) == 1:
            return [ConflictError()]
        # One conflict rolls back the whole batch, so each half is tried alone.
        return self._commit(batch[: len(batch) // 2]) + self._commit(batch[len(batch) // 2 :])

    async def close(self) -> None:
        self.closed = True
        await self._writer.close()
        if self.feed:
            await self.feed.close()
