"""Long work on the event loop, in slices short enough that play goes on between them.

A thread would not do: a fight's caches are not shared safely, and it would contend for the interpreter.
"""

import asyncio
import gc
import threading
from collections.abc import AsyncIterator, Callable, Iterable, Iterator
from time import perf_counter
from typing import Any, TypeVar, TypeVarTuple

from greenlet import getcurrent, greenlet

from domain.slicing import PAUSE_IF_DUE

T = TypeVar("T")
Ts = TypeVarTuple("Ts")
_WORK_SECONDS = 0.005
# A command takes many turns of the loop. After a bare yield, each would wait for another slice.
_REST_SECONDS = 0.001


class _Worker(greenlet):
    """A call stack of its own, so that plain functions can be paused at a yield point and go on later."""

    calls: list[Callable[[], Any]]
    results: list[Any]
    until: float

    def __init__(self) -> None:
        super().__init__(self._serve)
        self.calls, self.results = [], []

    def _serve(self) -> None:
        PAUSE_IF_DUE.set(self._pause_if_due)
        while True:
            self.results.append(self.calls.pop()())
            self._pause()

    def _pause_if_due(self) -> None:
        # A task that was started by the work inherits this context, but runs on the loop's own stack.
        if perf_counter() >= self.until and getcurrent() is self:
            self._pause()

    def _pause(self) -> None:
        assert self.parent is not None
        self.parent.switch()

    def run_slice(self) -> None:
        self.parent, self.until = getcurrent(), perf_counter() + _WORK_SECONDS
        self.switch()


class _Idle(threading.local):
    """Workers are used again, since a new stack costs more than most calls do."""

    def __init__(self) -> None:
        self.workers: list[_Worker] = []


_IDLE = _Idle()


async def sliced(function: Callable[[*Ts], T], *arguments: *Ts) -> T:
    """Call a function, and let the loop run at its yield points. One that fits in a slice never waits."""
    worker = _IDLE.workers.pop() if _IDLE.workers else _Worker()
    worker.calls.append(lambda: function(*arguments))
    worker.run_slice()
    while not worker.results:
        try:
            await asyncio.sleep(_REST_SECONDS)
        except asyncio.CancelledError:
            # A paused stack is never garbage collected, so it is unwound here.
            worker.throw()
            raise
        worker.run_slice()
    _IDLE.workers.append(worker)
    result: T = worker.results.pop()
    return result


async def in_slices(steps: Iterable[T]) -> AsyncIterator[list[T]]:
    """The steps' results, a slice at a time. A long step also pauses at its own yield points."""
    remaining = iter(steps)
    while True:
        done, is_last = await sliced(_one_slice, remaining)
        yield done
        if is_last:
            return
        await asyncio.sleep(_REST_SECONDS)


def _one_slice(steps: Iterator[T]) -> tuple[list[T], bool]:
    done: list[T] = []
    until = perf_counter() + _WORK_SECONDS
    for step in steps:
        done.append(step)
        if perf_counter() >= until:
            return done, False
    return done, True


async def finish(steps: Iterable[object]) -> None:
    async for _ in in_slices(steps):
        pass


def calm_the_collector() -> None:
    """Play stops while Python looks for cycles. So it looks less often, and never at the program itself."""
    gc.freeze()
    # A look at the middle generation takes as long as the young ones that it follows, so those are few.
    gc.set_threshold(30_000, 1, 100)
