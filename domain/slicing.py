"""Yield points: the places in a long computation where the server may pause it, to serve other tables.

They change no result, and do nothing unless the caller runs in slices (`server/pacing.py`). Other code runs
during a pause, so a yield point belongs only where nothing shared is half changed.
"""

from collections.abc import Callable, Iterable, Iterator
from contextvars import Context, ContextVar
from typing import TypeVar

T = TypeVar("T")
PAUSE_IF_DUE: ContextVar[Callable[[], None] | None] = ContextVar("pause_if_due", default=None)


def yield_point() -> None:
    if pause_if_due := PAUSE_IF_DUE.get():
        pause_if_due()


def yielding(items: Iterable[T]) -> Iterator[T]:
    """The same items, with a yield point before each."""
    for item in items:
        yield_point()
        yield item


def without_pause(function: Callable[[], T]) -> T:
    """Call a function whose result would be out of date after a pause."""
    return Context().run(function)
