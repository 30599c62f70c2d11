"""A cache of open tables or fights, by id, that drops those which are not used."""

import asyncio
from collections.abc import Callable, Coroutine, Iterator
from typing import Any, Generic, TypeVar
from weakref import WeakValueDictionary

T = TypeVar("T")


class IdleCache(Generic[T]):
    """An item that nobody asked for between two sweeps is evicted.

    An evicted item is still found while anything else holds it, such as a command or an export that is under
    way. So no id ever has two items, and users need not release theirs.
    """

    def __init__(self) -> None:
        self._recent: dict[str, T] = {}
        self._earlier: dict[str, T] = {}
        self._alive = WeakValueDictionary[str, T]()
        self._opening: dict[str, asyncio.Task[T]] = {}

    def __iter__(self) -> Iterator[T]:
        return iter(list(self._alive.values()))

    def get(self, key: str) -> T | None:
        found = self._recent.get(key)
        if found is None and (found := self._alive.get(key)) is not None:
            self._recent[key] = found
        return found

    async def open(self, key: str, load: Callable[[], Coroutine[Any, Any, T]]) -> T:
        """Concurrent requests for one key share a single load, and do not wait for other keys."""
        if (found := self.get(key)) is not None:
            return found
        if key not in self._opening:
            self._opening[key] = asyncio.create_task(self._load(key, load))
            # If every caller was cancelled, asyncio would log the load's refusal as never retrieved.
            self._opening[key].add_done_callback(lambda task: task.cancelled() or task.exception())
        await asyncio.wait([task := self._opening[key]])
        return task.result()

    async def _load(self, key: str, load: Callable[[], Coroutine[Any, Any, T]]) -> T:
        try:
            self._recent[key] = self._alive[key] = loaded = await load()
        finally:
            del self._opening[key]
        return loaded

    def forget(self, key: str, item: T) -> None:
        """Drop an item, so that the next request for its key loads a new one."""
        if self._alive.get(key) is item:
            for held in (self._recent, self._earlier, self._alive):
                held.pop(key, None)

    def sweep(self) -> bool:
        """Evict idle items. Gives whether any evicted item is still in memory."""
        self._earlier, self._recent = self._recent, {}
        return len(self._alive) > len(self._earlier)
