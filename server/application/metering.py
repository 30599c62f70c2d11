"""The commands that this process runs: counted for the metrics, and waited for when it stops."""

import asyncio
from bisect import bisect_left
from collections import Counter
from collections.abc import Awaitable, Callable, Coroutine
from functools import wraps
from time import perf_counter
from typing import Any, ParamSpec, TypeVar

from domain.refusal import Refusal

P = ParamSpec("P")
T = TypeVar("T")
BUCKETS = (0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1.0, 2.5, 5.0, 10.0)


class Tally:
    """Plain numbers: only the event loop writes them, so they need none of the metrics library's locks."""

    def __init__(self) -> None:
        self.under_way = 0
        self.failed: Counter[str] = Counter()
        self.accepted = [0] * (len(BUCKETS) + 1)
        self.seconds = 0.0
        self.closed: asyncio.Event | None = None
        """Exists once the server is stopping, and is set once its sockets are closed."""


TALLY = Tally()


def metered(execute: Callable[P, Awaitable[T]]) -> Callable[P, Coroutine[Any, Any, T]]:
    @wraps(execute)
    async def counted(*args: P.args, **kwargs: P.kwargs) -> T:
        if TALLY.closed is not None:
            # A screen shows a refusal, but resends an unanswered command to the next server by itself.
            await TALLY.closed.wait()
            raise Refusal("unavailable", "Roundkeeper is stopping. Nothing was changed; try again.")
        TALLY.under_way += 1
        started = perf_counter()
        try:
            answer = await execute(*args, **kwargs)
        except Exception as error:
            TALLY.failed[error.code if isinstance(error, Refusal) else "fault"] += 1
            raise
        finally:
            TALLY.under_way -= 1
        seconds = perf_counter() - started
        TALLY.seconds += seconds
        TALLY.accepted[bisect_left(BUCKETS, seconds)] += 1
        return answer

    return counted
