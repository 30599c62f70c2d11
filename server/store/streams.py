"""Streams of lines in a recorder. An append returns only once it is on the disk."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, TypeVar

from eventsourcing.persistence import ApplicationRecorder, IntegrityError, PersistenceError, StoredEvent

from domain.refusal import Refusal
from server.store.chain import Line
from server.store.faults import ConflictError, Faults, StoreError

if TYPE_CHECKING:
    from server.store.feed import Feed

T = TypeVar("T")
_PAGE = 500
_AT_ONCE = 2_000
"""So many lines are read in one query, or staged in one commit. Nobody waits long behind that."""
_FAULTS = (PersistenceError, sqlite3.Error, TimeoutError)
_Append = tuple[list[StoredEvent], "asyncio.Future[None]"]


class Store:
    """One writer commits all that queued during its last commit, so a slow disk is shared."""

    feed: "Feed | None" = None
    """What other servers do, if the store can have any."""

    def __init__(self, recorder: ApplicationRecorder, close: Callable[[], None]) -> None:
        self._recorder = recorder
        self._close = close
        self._thread = ThreadPoolExecutor(1, "store")
        self._queued: list[_Append] = []
        self._writer: asyncio.Task[None] | None = None
        self.closed = False
        self._faults = Faults()
        self.commits = 0

    @property
    def failures(self) -> int:
        return self._faults.count

    async def read(self, stream: str, start: int = 0, limit: int | None = None) -> list[bytes]:
        """With no limit, it ends where some append ended, even if others are appending meanwhile."""
        lines: list[bytes] = []
        while wanted := _AT_ONCE if limit is None else min(_AT_ONCE, limit - len(lines)):
            found = await self._asked(
                partial(self._recorder.select_events, stream, gt=start - 1, limit=wanted)
            )
            lines += [event.state for event in found]
            if len(found) < wanted:
                break
            start = found[-1].originator_version + 1
        return lines

    async def pages(self, stream: str, length: int) -> AsyncIterator[list[bytes]]:
        """The first `length` lines, a few at a time."""
        for start in range(0, length, _PAGE):
            wanted = min(_PAGE, length - start)
            page = await self.read(stream, start, wanted)
            if len(page) != wanted:
                raise Refusal("unavailable", "Part of the stored log is missing.")
            yield page

    async def last(self, stream: str) -> bytes | None:
        found = await self._asked(lambda: self._recorder.select_events(stream, desc=True, limit=1))
        return found[0].state if found else None

    async def streams_with(self, topic: str) -> list[str]:
        """The streams that hold an event of this type, oldest first."""
        found = await self._asked(
            lambda: self._recorder.select_notifications(None, 2**31 - 1, topics=[topic])
        )
        return list(dict.fromkeys(str(event.originator_id) for event in found))

    async def ready(self) -> bool:
        """Whether the store answers, and other servers are heard. It is one small read."""
        try:
            await (self.feed.check_in() if self.feed else self._asked(self._recorder.max_notification_id))
        except StoreError:
            return False
        return not self.closed

    async def _asked(self, query: Callable[[], T]) -> T:
        try:
            return await self._query(query)
        except _FAULTS as error:
            self._faults.note(error)
            raise StoreError from error

    async def _query(self, query: Callable[[], T]) -> T:
        return await asyncio.to_thread(query)

    async def append(self, streams: Mapping[str, Sequence[Line]]) -> None:
        """All of the lines are stored, or none."""
        if self.closed:
            raise Refusal("unavailable", "Roundkeeper is stopping. Nothing was changed.")
        events = [StoredEvent(stream, *line) for stream, lines in streams.items() for line in lines]
        done = asyncio.get_running_loop().create_future()
        self._queued.append((events, done))
        if self._writer is None or self._writer.done():
            self._writer = asyncio.create_task(self._write_queued())
        try:
            await done
        except StoreError as error:
            if not error.unsure or not await self._holds(events[0]):
                raise

    async def _holds(self, event: StoredEvent) -> bool:
        """Whether a commit that failed lost only its answer."""
        with suppress(StoreError):
            if await self.read(str(event.originator_id), event.originator_version, 1) == [event.state]:
                return True
        return False

    async def stage(self, stream: str, lines: Sequence[Line]) -> Sequence[Line]:
        """Store most of a long new stream in pieces, between other commits. Gives the rest."""
        rest = (len(lines) - 1) // _AT_ONCE * _AT_ONCE
        for start in range(0, rest, _AT_ONCE):
            await self.append({stream: lines[start : start + _AT_ONCE]})
        return lines[rest:]

    async def _write_queued(self) -> None:
        loop = asyncio.get_running_loop()
        while self._queued:
            batch, self._queued = self._queued, []
            errors = await loop.run_in_executor(self._thread, self._commit, [events for events, _ in batch])
            for (_, done), error in zip(batch, errors, strict=True):
                if done.cancelled():
                    continue
                if error is None:
                    done.set_result(None)
                else:
                    done.set_exception(error)

    def _commit(self, batch: list[list[StoredEvent]]) -> list[Exception | None]:
        try:
            self._recorder.insert_events([event for events in batch for event in events])
        except IntegrityError:
            if len(batch) == 1:
                return [ConflictError()]
            # One conflict rolls back the whole batch, so each half is tried alone.
            return self._commit(batch[: len(batch) // 2]) + self._commit(batch[len(batch) // 2 :])
        except Exception as error:
            self._faults.note(error)
            return [StoreError(unsure=self._may_have_committed(error)) for _ in batch]
        self.commits += 1
        return [None] * len(batch)

    def _may_have_committed(self, error: BaseException | None) -> bool:
        """SQLite knows that it did not, unless the disk failed it."""
        while error is not None and not isinstance(error, sqlite3.Error):
            error = error.__cause__
        return getattr(error, "sqlite_errorname", "SQLITE_IOERR").startswith("SQLITE_IOERR")

    async def close(self) -> None:
        self.closed = True
        if self._writer is not None:
            await self._writer
        self._thread.shutdown()
        if self.feed:
            await self.feed.close()
        self._close()
