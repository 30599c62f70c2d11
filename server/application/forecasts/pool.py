"""The worker processes, shared by all forecasts. They start when first needed, and end when idle."""

import asyncio
import os
from concurrent.futures import ThreadPoolExecutor
from time import perf_counter

from domain.refusal import Refusal
from projections.forecast.tally import Tally
from server.processes import Child

IDLE_SECONDS = 120.0
# A new process is slow to start, so one whose batch is no longer wanted gets this long to finish it.
_GRACE_SECONDS = 2.0
_PLAY = f"{__package__}.worker:played"
_STOPPED = "The forecast's process stopped. The terminal or the log may say why."


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Pool:
    """Batches are served in the order in which they were asked for, so forecasts share the workers evenly."""

    def __init__(self, size: int, *, low_priority: bool) -> None:
        self.size = size
        self._low_priority = low_priority
        self._places = asyncio.Semaphore(size)
        self._threads = ThreadPoolExecutor(size, "forecast")
        self._idle: list[Child] = []
        self._busy: set[Child] = set()
        self._resting: asyncio.TimerHandle | None = None
        self._is_closed = False

    async def play(self, pickled_plan: bytes, numbers: range) -> tuple[Tally, float]:
        """The tally of these fights, and the seconds that the worker took."""
        await self._places.acquire()
        if self._is_closed:
            self._places.release()
            raise Refusal("unavailable", "Roundkeeper is stopping.")
        loop, began = asyncio.get_running_loop(), perf_counter()
        worker = self._idle.pop() if self._idle else Child(_PLAY, _STOPPED, low_priority=self._low_priority)
        self._busy.add(worker)
        playing = loop.run_in_executor(self._threads, worker.call, pickled_plan, numbers)
        playing.add_done_callback(lambda _: self._take_back(worker, playing))
        try:
            return await asyncio.shield(playing), perf_counter() - began
        except asyncio.CancelledError:
            loop.call_later(_GRACE_SECONDS, lambda: None if playing.done() else worker.kill())
            raise

    def _take_back(self, worker: Child, playing: asyncio.Future[Tally]) -> None:
        self._busy.discard(worker)
        self._places.release()
        if playing.cancelled() or playing.exception() or worker.is_killed:
            self._threads.submit(worker.close)
            return
        self._idle.append(worker)
        if self._resting:
            self._resting.cancel()
        self._resting = asyncio.get_running_loop().call_later(IDLE_SECONDS, self._end_idle)

    def _end_idle(self) -> None:
        while self._idle:
            self._threads.submit(self._idle.pop().close)

    def close(self) -> None:
        """Ends every process. A forecast that is under way is refused."""
        self._is_closed = True
        for worker in self._busy:
            worker.kill()
        self._end_idle()
