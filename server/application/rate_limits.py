"""Limits on how fast anyone may ask."""

import time
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager

from domain.refusal import Refusal

_FEW = 64
_under_way: list[Hashable] = []


class Buckets:
    """A bucket for each key, that holds `burst` and refills at `rate` a second. A rate of 0 is no limit."""

    def __init__(self, rate: int, burst: int, clock: Callable[[], float] = time.monotonic) -> None:
        self._rate = rate
        self._burst = burst
        self._clock = clock
        self._buckets: dict[Hashable, tuple[float, float]] = {}
        self._sweep_at = _FEW

    def __len__(self) -> int:
        return len(self._buckets)

    def _held(self, key: Hashable, now: float) -> float:
        held, then = self._buckets.get(key, (self._burst, now))
        return min(self._burst, held + (now - then) * self._rate)

    def wait(self, key: Hashable) -> float:
        """The seconds until `take` would succeed."""
        return max(0.0, 1 - self._held(key, self._clock())) / self._rate if self._rate else 0.0

    def take(self, key: Hashable) -> bool:
        if not self._rate:
            return True
        now = self._clock()
        held = self._held(key, now)
        if held < 1:
            return False
        self._buckets[key] = (held - 1, now)
        if len(self._buckets) > self._sweep_at:
            # A full bucket equals a missing one, so dropping those keeps past addresses from using memory.
            self._buckets = {k: v for k, v in self._buckets.items() if self._held(k, now) < self._burst}
            self._sweep_at = _FEW + 2 * len(self._buckets)
        return True

    def forget(self, key: Hashable) -> None:
        self._buckets.pop(key, None)


class Pace:
    """The limit on each seat's commands, with a burst of two seconds' worth."""

    def __init__(self, rate: int, clock: Callable[[], float] = time.monotonic) -> None:
        self._rate = rate
        self._seats = Buckets(rate, 2 * rate, clock)

    def take(self, seat: str) -> None:
        if not self._seats.take(seat):
            raise Refusal(
                "too-fast",
                f"That is more than {self._rate} commands a second. Wait a moment, and send it again.",
            )


@contextmanager
def at_most(most: int, key: Hashable, refusal: str) -> Iterator[None]:
    """A limit on how many such blocks are under way at once, for work that fills memory."""
    if _under_way.count(key) >= most:
        raise Refusal("too-fast", refusal)
    _under_way.append(key)
    try:
        yield
    finally:
        _under_way.remove(key)
