"""The two building blocks of the other modules: frozen data, and functions chosen by type."""

from collections.abc import Callable
from typing import Any, Generic, TypeVar

from msgspec import Struct

R = TypeVar("R")


class Data(Struct, frozen=True, omit_defaults=True):
    """Defaults are left out of stored events, so a default is part of the stored format."""


class ByType(dict[type, Callable[..., R]], Generic[R]):
    """One function for each command or event type. `singledispatch` is too slow for replay."""

    def on(self, *kinds: type) -> Callable[[Callable[..., R]], Callable[..., R]]:
        def register(function: Callable[..., R]) -> Callable[..., R]:
            self.update(dict.fromkeys(kinds, function))
            return function

        return register


Document = dict[str, Any]
"""A map as it is written in a file."""
