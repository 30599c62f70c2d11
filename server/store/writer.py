"""The one writer. It commits all that queued during its last commit, so a slow disk is shared."""

import asyncio
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from queue import SimpleQueue
from threading import Lock, Thread
from time import perf_counter

from server.store.chain import StoredLine

Append = Mapping[str, Sequence[StoredLine]]
"""Lines for one stream or more, to be stored all or not at all."""

Errors = list[Exception | None]
"""One for each append of a batch."""

Meanwhile = Callable[[], None]
"""Work to be done before a commit or during it. It must not raise, nor use the event loop.

It may run on another thread, but never while the loop does anything else.
"""

_Batch = list[tuple[Append, "asyncio.Future[None]"]]
_WORTH_A_COMMIT = 48
_QUICK_SECONDS = 0.002
_FEW_LINES = 64
_TRUSTED_ALONE = 8


class Writer:
    """Commits are made on a thread, so that the event loop plays on.

    But on a quick disk, waking the thread and hearing back takes as long as the commit. So while commands
    come one at a time, the loop makes each commit itself, by `commit_at_once`. That gives `None` if it would
    have to wait for a lock. Neither function raises. The thread is then free for what can be done meanwhile.
    """

    def __init__(
        self,
        commit: Callable[[list[Append]], Errors],
        commit_at_once: Callable[[list[Append]], Errors | None],
    ) -> None:
        self._commit = commit
        self._commit_at_once = commit_at_once
        self._queued: _Batch = []
        self._writing: _Batch = []
        self._is_quick = False
        self._alone = 0
        self._jobs: SimpleQueue[Callable[[], object] | None] = SimpleQueue()
        self._helping = Lock()
        # An executor would do the same, at several times the cost for each commit.
        self._thread = Thread(target=self._work, name="store", daemon=True)
        self._thread.start()

    def queue(self, append: Append, meanwhile: Meanwhile | None = None) -> "asyncio.Future[None]":
        loop = asyncio.get_running_loop()
        done = loop.create_future()
        self._queued.append((append, done))
        if self._alone:
            # The last had no company, so the next few do not wait for any.
            self._alone -= 1
            self._hand_over_beside(meanwhile)
            return done
        if meanwhile is not None:
            meanwhile()
        if len(self._queued) == 1:
            # Other commands that have already arrived share the commit.
            loop.call_soon(self._hand_over, _TRUSTED_ALONE)
        elif len(self._queued) >= _WORTH_A_COMMIT:
            self._hand_over()
        return done

    def _hand_over_beside(self, meanwhile: Meanwhile | None) -> None:
        """The thread is idle, and gets the interpreter while SQLite waits for the disk."""
        if meanwhile is not None:
            self._helping.acquire()
            self._jobs.put(partial(self._help, meanwhile))
        try:
            self._hand_over()
        finally:
            with self._helping:
                pass

    def _help(self, meanwhile: Meanwhile) -> None:
        try:
            meanwhile()
        finally:
            self._helping.release()

    def _hand_over(self, trusted: int = 0) -> None:
        if not self._queued or self._writing:
            return
        batch, self._queued = self._queued, []
        if self._is_quick and len(batch) == 1 and sum(map(len, batch[0][0].values())) <= _FEW_LINES:
            started = perf_counter()
            if (errors := self._commit_at_once([batch[0][0]])) is not None:
                self._is_quick = perf_counter() - started < _QUICK_SECONDS
                self._alone += trusted
                _answer(batch, errors)
                return
        self._writing, self._alone = batch, 0
        self._jobs.put(partial(self._write, batch))

    def _work(self) -> None:
        while job := self._jobs.get():
            job()
            # It would keep its fight in memory until the next one comes.
            del job

    def _write(self, batch: _Batch) -> None:
        started = perf_counter()
        errors = self._commit([append for append, _ in batch])
        batch[0][1].get_loop().call_soon_threadsafe(self._written, errors, perf_counter() - started)

    def _written(self, errors: Errors, seconds: float) -> None:
        batch, self._writing = self._writing, []
        self._is_quick = seconds < _QUICK_SECONDS and len(batch) == 1
        _answer(batch, errors)
        self._hand_over()

    async def close(self) -> None:
        while self._queued or self._writing:  # noqa: ASYNC110 - only when stopping
            await asyncio.sleep(0.001)
        self._jobs.put(None)
        self._thread.join()


def _answer(batch: _Batch, errors: Errors) -> None:
    for (_, done), error in zip(batch, errors, strict=True):
        if done.cancelled():
            continue
        if error is None:
            done.set_result(None)
        else:
            done.set_exception(error)
