"""The end of one stored stream: the rule for adding to it, and for following what other servers add."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable, Iterator, Mapping, Sequence
from typing import Any, TypeVar

from domain.model.history import Action
from domain.refusal import Refusal
from server import pacing
from server.store import chain
from server.store.chain import Receipt, StoredLine, Tip
from server.store.faults import ConflictError, StoreError
from server.store.streams import Store

T = TypeVar("T")
_CONFLICT_SECONDS = 10
RETRY_SECONDS = 0.5
_log = logging.getLogger("roundkeeper")


class EventStream:
    """`apply` gets each action once it is durable, in order, whichever server stored it. It runs in slices.

    `parent` is never behind this stream: a fight's action is applied only after all that its table stored
    before it, or with it. The parent's lock is taken second. `moved` runs after other servers' actions are
    applied, and `lost` once the stream can no longer be followed.
    """

    def __init__(
        self,
        store: Store,
        stream: str,
        apply: Callable[[Action, Receipt | None], None],
        *,
        parent: "EventStream | None" = None,
        moved: Callable[[], Awaitable[None]] | None = None,
        lost: Callable[[], None] | None = None,
    ) -> None:
        self.stream = stream
        self.tip = Tip()
        self.lock = asyncio.Lock()
        self._store = store
        self._apply = apply
        self._parent = parent
        self._moved = moved
        self._lost = lost
        self._running: set[asyncio.Task[object]] = set()
        self._turns = 0
        self._following: asyncio.Task[None] | None = None
        self.is_lost = False
        self._notified_length = 0
        self._reads_requested = self._reads_done = 0
        self._fault: StoreError | None = None

    async def open(self, *, follow: bool = True) -> None:
        """Read the stream, and follow it from then on. The parent is not waited for: it may be the caller."""
        await pacing.finish(self._applying(await self._store.read(self.stream)))
        if follow and self._store.feed:
            self._store.feed.follow(self)
            self._request_read()
            if self._parent:
                self._parent._request_read()

    def behind(self) -> bool:
        return self._notified_length > self.tip.length or self._reads_requested > self._reads_done

    def on_length(self, length: int) -> None:
        self._notified_length = max(self._notified_length, length)
        # A change that is under way catches up when it ends. Most often, the commit was its own.
        if not self._turns:
            self._follow()

    def lose(self) -> None:
        if not self.is_lost:
            self.is_lost = True
            _log.warning("The stream %s cannot be followed, so it is opened afresh.", self.stream)
            if self._lost:
                self._lost()

    def _request_read(self) -> None:
        """The stream may have grown with no notification, so it must be read again."""
        self._reads_requested += 1
        self._follow()

    def _follow(self) -> None:
        if self.behind() and (self._following is None or self._following.done()):
            self._following = asyncio.create_task(self._keep_up())

    async def _keep_up(self) -> None:
        while self.behind() and not self.is_lost and not self._store.closed:
            try:
                await self.settle()
            except StoreError:
                await asyncio.sleep(RETRY_SECONDS)
            except Exception:
                # Whoever opens the stream again meets the same error, and reports it.
                self.lose()

    async def settle(self) -> None:
        """Apply every action that this server has been notified of."""
        if self.behind():
            await self.in_turn(_nothing)

    async def catch_up(self) -> None:
        """The caller holds the lock. A long read is applied in slices, so that other tables play on."""
        self._reads_requested += 1
        requested, notified = self._reads_requested, self._notified_length
        contents = await self._store.read(self.stream, self.tip.length)
        if self._parent:
            # Notifications come in commit order, so the parent may lag only if this read went beyond them.
            if contents and self.tip.length + len(contents) > notified:
                self._parent._reads_requested += 1
            await self._parent.settle()
        try:
            await pacing.finish(self._applying(contents))
        except Exception:
            self.lose()
            raise
        if self.tip.length < notified:
            self.lose()
        if contents and self._moved:
            await self._moved()
        self._reads_done = requested

    def _applying(self, contents: list[bytes]) -> Iterator[None]:
        for action, receipt, tip in chain.read(self.tip, contents):
            self.tip = tip
            self._apply(action, receipt)
            yield

    async def append(
        self,
        action: Action,
        receipt: Receipt | None = None,
        also: Mapping[str, Sequence[StoredLine]] | None = None,
        then: Sequence[Action] = (),
    ) -> None:
        """The actions in `then` follow it, in the same transaction."""
        lines, tip = await pacing.sliced(chain.write, self.tip, action, receipt)
        written = [(action, receipt, tip)]
        for later in then:
            more, tip = await pacing.sliced(chain.write, tip, later)
            lines += more
            written.append((later, None, tip))
        await self._store.append({self.stream: lines, **(also or {})})
        for stored, its_receipt, self.tip in written:
            await pacing.sliced(self._apply, stored, its_receipt)

    async def append_with(
        self,
        action: Action,
        receipt: Receipt | None,
        other: "EventStream",
        its_action: Action,
        then: Sequence[Action] = (),
    ) -> None:
        """Add to both streams in one transaction. The caller holds the other's lock."""
        lines, tip = await pacing.sliced(chain.write, other.tip, its_action)
        try:
            await self.append(action, receipt, {other.stream: lines}, then)
        except ConflictError:
            await other.catch_up()
            raise
        other.tip = tip
        other._apply(its_action, None)

    async def in_turn(self, change: Callable[[], Awaitable[T]]) -> T:
        """Run a change with the stream to itself. It is finished even if its caller is cancelled."""
        task = asyncio.create_task(self.take_turn(change))
        self._running.add(task)
        task.add_done_callback(self._forget)
        await asyncio.wait([task])
        return task.result()

    def _forget(self, task: asyncio.Task[Any]) -> None:
        self._running.discard(task)
        if not task.cancelled():
            # If the caller was cancelled, asyncio would log its refusal as an error that nobody retrieved.
            task.exception()

    async def take_turn(self, change: Callable[[], Awaitable[T]]) -> T:
        """`in_turn` without a task, for a caller that is cancelled only when a stop runs out of time."""
        earlier_fault = self._fault
        self._turns += 1
        try:
            async with self.lock:
                if self._fault is not None and self._fault is not earlier_fault:
                    # The store failed while this change queued. Each in the queue would wait as long to fail.
                    raise StoreError(unsure=self._fault.unsure)
                try:
                    return await self._retry_on_conflict(change)
                except StoreError as fault:
                    self._fault = fault
                    self._reads_requested += fault.unsure
                    raise
        finally:
            self._turns -= 1
            if not self._turns:
                self._follow()

    async def _retry_on_conflict(self, change: Callable[[], Awaitable[T]]) -> T:
        until = None
        while True:
            if self.behind() or (self._parent is not None and self._parent.behind()):
                await self.catch_up()
            if self.is_lost:
                raise Refusal("unavailable", "The store has changed under this table. Try again.")
            try:
                return await change()
            except ConflictError:
                # Another server committed, or our own commit's answer was lost: so read, and decide again.
                self._reads_requested += 1
                until = until or time.monotonic() + _CONFLICT_SECONDS
                if time.monotonic() > until:
                    raise Refusal(
                        "unavailable", "Another server keeps writing here. Nothing was changed; try again."
                    ) from None


async def _nothing() -> None:
    pass
