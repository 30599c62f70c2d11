"""Group commit: one thread commits all that queued during its last commit, so a slow disk is shared."""

import asyncio
from collections.abc import Callable, Mapping, Sequence
from queue import SimpleQueue
from threading import Thread

from server.store.chain import StoredLine

Append = Mapping[str, Sequence[StoredLine]]
"""Lines for one stream or more, to be stored all or not at all."""

Errors = list[Exception | None]
"""One for each append of a batch."""

_Batch = list[tuple[Append, "asyncio.Future[None]"]]


class Writer:
    def __init__(self, commit: Callable[[list[Append]], Errors]) -> None:
        """`commit` runs on the thread, and must not raise."""
        self._commit = commit
        self._queued: _Batch = []
        self._is_busy = False
        self._batches: SimpleQueue[_Batch] = SimpleQueue()
        # An executor would do the same, at several times the cost for each commit.
        self._thread = Thread(target=self._run, name="store", daemon=True)
        self._thread.start()

    def queue(self, append: Append) -> "asyncio.Future[None]":
        loop = asyncio.get_running_loop()
        done = loop.create_future()
        self._queued.append((append, done))
        if not self._is_busy:
            self._is_busy = True
            # The batch starts in the loop's next iteration, so commands that arrived together share it.
            loop.call_soon(self._start_batch)
        return done

    def _start_batch(self) -> None:
        batch, self._queued = self._queued, []
        self._is_busy = bool(batch)
        if batch:
            self._batches.put(batch)

    def _run(self) -> None:
        while batch := self._batches.get():
            errors = self._commit([append for append, _ in batch])
            batch[0][1].get_loop().call_soon_threadsafe(self._finish_batch, batch, errors)
            # An error's traceback would keep its fight in memory until the next commit.
            del batch, errors

    def _finish_batch(self, batch: _Batch, errors: Errors) -> None:
        for (_, done), error in zip(batch, errors, strict=True):
            if done.cancelled():
                continue
            if error is None:
                done.set_result(None)
            else:
                done.set_exception(error)
        self._start_batch()

    async def close(self) -> None:
        while self._is_busy:  # noqa: ASYNC110 - only when stopping
            await asyncio.sleep(0.001)
        self._batches.put([])
        self._thread.join()
