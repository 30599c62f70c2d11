"""Streams of lines in a recorder. An append returns only once it is on the disk."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, TypeVar

from eventsourcing.persistence import ApplicationRecorder, IntegrityError, PersistenceError, StoredEvent

from domain.model.table import Table
from domain.refusal import Refusal
from server.store.chain import StoredLine
from server.store.faults import ConflictError, Faults, StoreError
from server.store.writer import Append, Errors, Meanwhile, Writer

if TYPE_CHECKING:
    from server.store.feed import Feed

T = TypeVar("T")
_PAGE = 500
_AT_ONCE = 2_000
"""So many lines are read in one query, or staged in one commit. Nobody waits long behind that."""
PROBE_BYTES = 256 * 1024
"""Far more than a command writes, so that the last scrap of a full disk does not pass for room."""
_FAULTS = (PersistenceError, sqlite3.Error, TimeoutError)


class Store:
    """One writer commits all that queued during its last commit, so a slow disk is shared."""

    feed: "Feed | None" = None
    """What other servers do, if the store can have any."""

    def __init__(
        self, recorder: ApplicationRecorder, probe: Callable[[], None], close: Callable[[], None]
    ) -> None:
        """`probe` adds a row of `PROBE_BYTES` and deletes it, in one commit, so nobody ever sees it."""
        self._recorder = recorder
        self._probe = probe
        self._probing: asyncio.Task[None] | None = None
        self._close = close
        self._writer = Writer(self._commit, self._commit_at_once)
        self.closed = False
        self._faults = Faults()
        self.commits = 0
        self._commits_at_failure: int | None = None

    @property
    def failures(self) -> int:
        return self._faults.count

    async def read(self, stream: str, start: int = 0, limit: int | None = None) -> list[bytes]:
        """With no limit, it ends where some append ended, even if others are appending meanwhile."""
        lines: list[bytes] = []
        while wanted := _AT_ONCE if limit is None else min(_AT_ONCE, limit - len(lines)):
            found, start = await self._asked(partial(self._select, stream, start, wanted))
            lines += found
            if len(found) < wanted:
                break
        return lines

    def _select(self, stream: str, start: int, limit: int) -> tuple[list[bytes], int]:
        """Some lines, and the number that follows the last."""
        found = self._recorder.select_events(stream, gt=start - 1, limit=limit)
        return [event.state for event in found], found[-1].originator_version + 1 if found else start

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

    async def record_access(self, table: Table) -> None:
        """A store that has a folder to itself keeps a table's `grants` there."""

    async def ready(self) -> bool:
        """Whether the store answers and takes writes, and other servers are heard.

        It is one small read, unless the last write failed. Then the store is probed, because a proxy sends no
        command to a server that is not ready, so none would come to show that the fault has passed.
        """
        try:
            await (self.feed.check_in() if self.feed else self._asked(self._recorder.max_notification_id))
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
            await self._asked(self._probe)
            self._commits_at_failure = None

    async def _asked(self, query: Callable[[], T]) -> T:
        try:
            return await self._query(query)
        except _FAULTS as error:
            self._faults.note(error)
            raise StoreError from error

    async def _query(self, query: Callable[[], T]) -> T:
        return await asyncio.to_thread(query)

    async def append(self, streams: Append, meanwhile: Meanwhile | None = None) -> None:
        """All of the lines are stored, or none."""
        if self.closed:
            raise Refusal("unavailable", "Roundkeeper is stopping. Nothing was changed.")
        try:
            await self._writer.queue(streams, meanwhile)
        except StoreError as error:
            if not error.unsure or not await self._holds(streams):
                raise

    async def _holds(self, streams: Append) -> bool:
        """Whether a commit that failed lost only its answer."""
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

    def _insert(self, batch: list[Append]) -> None:
        lines = ((stream, line) for append in batch for stream, some in append.items() for line in some)
        self._recorder.insert_events(
            [StoredEvent(stream, line.number, line.topic, line.content) for stream, line in lines]
        )

    def _commit(self, batch: list[Append]) -> Errors:
        try:
            self._insert(batch)
        except Exception as error:
            return self._failed(batch, error)
        self.commits += 1
        return [None] * len(batch)

    def _commit_at_once(self, batch: list[Append]) -> Errors | None:
        """Never over a network, which may keep the caller waiting for seconds."""
        return None

    def _failed(self, batch: list[Append], error: Exception) -> Errors:
        if not isinstance(error, IntegrityError | sqlite3.IntegrityError):
            self._faults.note(error)
            self._commits_at_failure = self.commits
            return [StoreError(unsure=self._may_have_committed(error)) for _ in batch]
        if len(batch) == 1:
            return [ConflictError()]
        # One conflict rolls back the whole batch, so each half is tried alone.
        return self._commit(batch[: len(batch) // 2]) + self._commit(batch[len(batch) // 2 :])

    def _may_have_committed(self, error: BaseException | None) -> bool:
        """SQLite knows that it did not, unless the disk failed it."""
        while error is not None and not isinstance(error, sqlite3.Error):
            error = error.__cause__
        return getattr(error, "sqlite_errorname", "SQLITE_IOERR").startswith("SQLITE_IOERR")

    async def close(self) -> None:
        self.closed = True
        await self._writer.close()
        if self.feed:
            await self.feed.close()
        self._close()
