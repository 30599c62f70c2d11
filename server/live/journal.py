"""The end of one stored stream, and the rule for adding to it."""

import asyncio
from collections.abc import Awaitable, Callable, Iterator, Mapping, Sequence
from typing import Any, TypeVar

from domain.history import Action
from domain.refusal import Refusal
from server import pacing
from server.store import chain
from server.store.chain import Line, Receipt, Tip
from server.store.streams import ConflictError, Store

T = TypeVar("T")
_TRIES = 10


class Journal:
    """`apply` hears of each action once it is durable, in order, whoever stored it."""

    def __init__(self, store: Store, stream: str, apply: Callable[[Action, Receipt | None], None]) -> None:
        self._store = store
        self._stream = stream
        self._apply = apply
        self.tip = Tip()
        self.lock = asyncio.Lock()
        self._running: set[asyncio.Task[object]] = set()

    async def catch_up(self) -> None:
        """Opening a long fight must not hold up the other tables."""
        await pacing.finish(self._applying(await self._store.read(self._stream, self.tip.length)))

    def _applying(self, contents: list[bytes]) -> Iterator[None]:
        for action, receipt, tip in chain.read(self.tip, contents):
            self.tip = tip
            self._apply(action, receipt)
            yield

    async def append(
        self, action: Action, receipt: Receipt | None = None, also: Mapping[str, Sequence[Line]] | None = None
    ) -> None:
        lines, tip = chain.write(self.tip, action, receipt)
        await self._store.append({self._stream: lines, **(also or {})})
        self.tip = tip
        self._apply(action, receipt)

    async def append_with(
        self, action: Action, receipt: Receipt, other: "Journal", its_action: Action
    ) -> None:
        """Add to both streams in one transaction. The caller holds the other's lock."""
        lines, tip = chain.write(other.tip, its_action)
        try:
            await self.append(action, receipt, {other._stream: lines})
        except ConflictError:
            await other.catch_up()
            raise
        other.tip = tip
        other._apply(its_action, None)

    async def in_turn(self, change: Callable[[], Awaitable[T]]) -> T:
        """Run a change with the stream to itself. It is finished even if its sender hangs up."""
        task = asyncio.create_task(self._try(change))
        self._running.add(task)
        task.add_done_callback(self._forget)
        await asyncio.wait([task])
        return task.result()

    def _forget(self, task: asyncio.Task[Any]) -> None:
        self._running.discard(task)
        if not task.cancelled():
            # A refusal that nobody stayed to hear is no error.
            task.exception()

    async def _try(self, change: Callable[[], Awaitable[T]]) -> T:
        async with self.lock:
            for _ in range(_TRIES):
                try:
                    return await change()
                except ConflictError:
                    # Perhaps a commit of our own, whose answer was lost: so read, then decide anew.
                    await self.catch_up()
        raise Refusal("unavailable", "Another server keeps writing here. Nothing was changed; try again.")
