"""The two building blocks of the other modules: frozen data, and functions chosen by type."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any, TypeVar

from msgspec import Struct

R = TypeVar("R")

memoized = lru_cache(maxsize=4096)
"""Caches a pure function of frozen values. It pays because a fight repeats the same few rolls."""


class Data(Struct, frozen=True, omit_defaults=True, gc=False):
    """Defaults are left out of stored events, so a default is part of the stored format.

    Frozen structs form no reference cycle, so the garbage collector need not walk a long fight's events.
    """


ByType = dict[type, Callable[..., R]]
"""One function for each command or event type. `singledispatch` is too slow for replay."""


def registrar(functions: ByType[R]) -> Callable[..., Callable[[Callable[..., R]], Callable[..., R]]]:
    """A decorator that takes types, and enters its function under each."""

    def on(*kinds: type) -> Callable[[Callable[..., R]], Callable[..., R]]:
        def register(function: Callable[..., R]) -> Callable[..., R]:
            functions.update(dict.fromkeys(kinds, function))
            return function

        return register

    return on


Document = dict[str, Any]
"""A map as it is written in a file."""
