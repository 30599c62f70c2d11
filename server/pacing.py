"""Long work on the event loop, in slices short enough that play goes on between them.

A thread would not do: a fight's caches are not shared safely, and it would contend for the interpreter.
"""

import asyncio
import gc
import time
from collections.abc import AsyncIterator, Iterable
from typing import TypeVar

T = TypeVar("T")
_WORK_SECONDS = 0.005
# A command takes many turns of the loop. After a bare yield, each would wait for another slice.
_REST_SECONDS = 0.001


async def in_slices(steps: Iterable[T]) -> AsyncIterator[list[T]]:
    done: list[T] = []
    until = time.perf_counter() + _WORK_SECONDS
    for step in steps:
        done.append(step)
        if time.perf_counter() >= until:
            yield done
            await asyncio.sleep(_REST_SECONDS)
            done, until = [], time.perf_counter() + _WORK_SECONDS
    yield done


async def finish(steps: Iterable[object]) -> None:
    async for _ in in_slices(steps):
        pass


def calm_the_collector() -> None:
    """Play stops while Python looks for cycles. So it looks less often, and never at the program itself."""
    gc.freeze()
    gc.set_threshold(50_000, 10, 10)
