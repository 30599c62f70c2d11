"""The one thread that writes. It commits all that queued during its last commit, so a slow disk is shared."""

import asyncio
from collections.abc import Callable, Mapping, Sequence
from queue import SimpleQueue
from threading import Thread

from server.store.chain import Line

Append = Mapping[str, Sequence[Line]]
"""Lines for one stream or more, to be stored all or not at all."""

_Batch = list[tuple[Append, "asyncio.Future[None]"]]
_WORTH_A_COMMIT = 48


class Writer:
    """`commit` gives each append's error, or `None`, and raises nothing."""

    def __init__(self, commit: Callable[[list[Append]], list[Exception | None]]) -> None:
        self._commit = commit
        self._queued: _Batch = []
        self._writing: _Batch = []
        self._batches: SimpleQueue[_Batch] = SimpleQueue()
        # An executor would do the same, at several times the cost for each commit.
        self._thread = Thread(target=self._write, name="store", daemon=True)
        self._thread.start()

    def queue(self, append: Append) -> "asyncio.Future[None]":
        loop = asyncio.get_running_loop()
        done = loop.create_future()
        self._queued.append((append, done))
        if len(self._queued) == 1:
            # Other commands that have already arrived share the commit.
            loop.call_soon(self._hand_over)
        elif len(self._queued) >= _WORTH_A_COMMIT:
            self._hand_over()
        return done

    def _hand_over(self) -> None:
        if self._queued and not self._writing:
            self._writing, self._queued = self._queued, []
            self._batches.put(self._writing)

    def _write(self) -> None:
        while batch := self._batches.get():
            errors = self._commit([append for append, _ in batch])
            batch[0][1].get_loop().call_soon_threadsafe(self._answer, errors)

    def _answer(self, errors: list[Exception | None]) -> None:
        batch, self._writing = self._writing, []
        self._hand_over()
        for (_, done), error in zip(batch, errors, strict=True):
            if done.cancelled():
                continue
            if error is None:
                done.set_result(None)
            else:
                done.set_exception(error)

    async def close(self) -> None:
        while self._queued or self._writing:  # noqa: ASYNC110 - only when stopping
            await asyncio.sleep(0.001)
        self._batches.put([])
        self._thread.join()
