"""The limit on how fast one seat may send commands."""

import time
from collections.abc import Callable

from domain.refusal import Refusal


class Pace:
    """A bucket for each seat that holds two seconds' worth. A rate of 0 is no limit."""

    def __init__(self, rate: int, clock: Callable[[], float] = time.monotonic) -> None:
        self._rate = rate
        self._clock = clock
        self._buckets: dict[str, tuple[float, float]] = {}

    def take(self, seat: str) -> None:
        if not self._rate:
            return
        now, full = self._clock(), 2.0 * self._rate
        held, then = self._buckets.get(seat, (full, now))
        held = min(full, held + (now - then) * self._rate)
        if held < 1:
            raise Refusal(
                "too-fast",
                f"That is more than {self._rate} commands a second. Wait a moment, and send it again.",
            )
        self._buckets[seat] = (held - 1, now)
