"""Streams of lines in a recorder. An append returns only once it is on the disk."""

import asyncio
import logging
import sqlite3
from collections.abc import AsyncIterator, Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from eventsourcing.persistence import ApplicationRecorder, IntegrityError, PersistenceError, StoredEvent

from domain.refusal import Refusal
from server.store.chain import Line

E = TypeVar("E", bound=StoredEvent)
_PAGE = 500
_log = logging.getLogger("roundkeeper")
_FAULTS = (PersistenceError, sqlite3.Error)
_Append = tuple[list[StoredEvent], "asyncio.Future[None]"]


class ConflictError(Exception):
    """The stream has grown since it was read."""


class Store:
    """One writer commits all that queued during its last commit, so a slow disk is shared."""

    def __init__(self, recorder: ApplicationRecorder, close: Callable[[], None]) -> None:
        self._recorder = recorder
        self._close = close
        self._thread = ThreadPoolExecutor(1, "store")
        self._queued: list[_Append] = []
        self._writer: asyncio.Task[None] | None = None
        self._closed = False
        self.commits = 0
        self.failures = 0

    async def read(self, stream: str, start: int = 0, limit: int | None = None) -> list[bytes]:
        found = await _asked(lambda: self._recorder.select_events(stream, gt=start - 1, limit=limit))
        return [event.state for event in found]

    async def pages(self, stream: str, length: int) -> AsyncIterator[list[bytes]]:
        """The first `length` lines, a few at a time."""
        for start in range(0, length, _PAGE):
            wanted = min(_PAGE, length - start)
            page = await self.read(stream, start, wanted)
            if len(page) != wanted:
                raise Refusal("unavailable", "Part of the stored log is missing.")
            yield page

    async def last(self, stream: str) -> bytes | None:
        found = await _asked(lambda: self._recorder.select_events(stream, desc=True, limit=1))
        return found[0].state if found else None

    async def streams_with(self, topic: str) -> list[str]:
        """The streams that hold an event of this type, oldest first."""
        found = await _asked(lambda: self._recorder.select_notifications(None, 2**31 - 1, topics=[topic]))
        return list(dict.fromkeys(str(event.originator_id) for event in found))

    async def ready(self) -> bool:
        """Whether the store answers. It is one small read."""
        try:
            await asyncio.to_thread(self._recorder.max_notification_id)
        except _FAULTS:
            return False
        return not self._closed

    async def append(self, streams: Mapping[str, Sequence[Line]]) -> None:
        """All of the lines are stored, or none."""
        if self._closed:
            raise Refusal("unavailable", "Roundkeeper is stopping. Nothing was changed.")
        events = [StoredEvent(stream, *line) for stream, lines in streams.items() for line in lines]
        done = asyncio.get_running_loop().create_future()
        self._queued.append((events, done))
        if self._writer is None or self._writer.done():
            self._writer = asyncio.create_task(self._write_queued())
        await done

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
                    done.set_exception(
                        ConflictError() if isinstance(error, IntegrityError) else _unavailable(error)
                    )

    def _commit(self, batch: list[list[StoredEvent]]) -> list[Exception | None]:
        try:
            self._recorder.insert_events([event for events in batch for event in events])
        except IntegrityError as error:
            # One conflict rolls back the whole batch, so each is tried alone.
            return [error] if len(batch) == 1 else [self._commit([events])[0] for events in batch]
        except Exception as error:
            self.failures += 1
            return [error] * len(batch)
        self.commits += 1
        return [None] * len(batch)

    async def close(self) -> None:
        self._closed = True
        if self._writer is not None:
            await self._writer
        self._thread.shutdown()
        self._close()


async def _asked(query: Callable[[], Sequence[E]]) -> Sequence[E]:
    try:
        return await asyncio.to_thread(query)
    except _FAULTS as error:
        raise _unavailable(error) from error


def _unavailable(error: Exception) -> Refusal:
    _log.error("The store failed: %s", error)
    return Refusal(
        "unavailable", f"The store cannot be used just now ({error}). Nothing was changed; try again."
    )
