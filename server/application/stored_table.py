"""A table's stream in memory: its state, its open fights, and who holds which token."""

import asyncio
import logging
from collections.abc import Callable, Mapping, Sequence
from typing import Protocol

from domain.model import table as tables
from domain.model.access import AccessEvent
from domain.model.events import Event
from domain.model.history import Action
from domain.model.state import DM, Combatant
from domain.model.table import Listed, Table
from domain.refusal import Refusal
from domain.write_back import WriteBack
from projections.audience import THE_DM, THE_TABLE, Audience, character_visibility
from server import pacing
from server.application import tokens
from server.application.idle_cache import IdleCache
from server.application.open_fight import FightSubscriber, OpenFight, stream_of
from server.application.screens import Caller
from server.store.chain import Receipt, StoredLine
from server.store.clock import dm_only_action
from server.store.event_stream import RETRY_SECONDS, EventStream
from server.store.faults import ConflictError, StoreError
from server.store.streams import Store

_log = logging.getLogger("roundkeeper")


def no_access() -> Refusal:
    return Refusal("unauthorized", "This link is not, or is no longer, valid. Ask the DM for a new one.")


def no_such_fight() -> Refusal:
    return Refusal("not-found", "This table has no such fight.")


def listed_in(table: Table, encounter_id: str) -> Listed:
    listed = table.encounters.get(encounter_id)
    if listed is None or listed.deleted:
        raise no_such_fight()
    return listed


class TableSubscriber(FightSubscriber, Protocol):
    def watched_fights(self) -> set[str | None]:
        """The fights that must be open before `table_changed` is called, besides the one that is showing."""

    async def table_changed(self, was_showing: OpenFight | None, renamed: Sequence[OpenFight]) -> None: ...

    def party_written(self) -> None:
        """A fight's action was stored under the table's lock, so it may have changed the table."""

    def table_lost(self) -> None: ...


class StoredTable:
    """The table's subscriber also subscribes to each fight that it opens."""

    subscriber: TableSubscriber

    def __init__(self, store: Store, table_id: str) -> None:
        self.id = table_id
        self.store = store
        self.table = Table()
        self.showing: OpenFight | None = None
        self.receipts: dict[str, Receipt] = {}
        self.purged: set[str] = set()
        """The deleted fights whose logs are gone. `purge` runs only while no server does."""
        self._event_stream = EventStream(
            store, f"table:{table_id}", self._apply, moved=self._publish, lost=self._lost
        )
        self._actions = 0
        self._fights = IdleCache[OpenFight]()
        self._retrying: asyncio.Task[None] | None = None

    async def load(self) -> None:
        await self._event_stream.open()
        for key, listed in self.table.encounters.items():
            if listed.deleted and not await self.store.last(stream_of(key)):
                self.purged.add(key)
        await self._publish()

    async def refresh(self) -> None:
        """Take in all that other servers stored before this call. Every answer starts here."""
        if self.store.feed:
            await self.store.feed.check([self._event_stream, *(fight.event_stream for fight in self._fights)])
            await self._event_stream.settle()
            for fight in self._fights:
                await fight.event_stream.settle()

    @property
    def is_lost(self) -> bool:
        """The store no longer holds what this was read from, so the table has to be opened afresh."""
        return self._event_stream.is_lost

    @property
    def length(self) -> int:
        """How many events the table's own stream has."""
        return self._event_stream.tip.length

    def _lost(self) -> None:
        self.subscriber.table_lost()

    def _apply(self, action: Action, receipt: Receipt | None) -> None:
        self.table = tables.after(self.table, action)
        self._actions += 1
        if receipt:
            self.receipts[receipt.id] = receipt

    async def change(
        self,
        seat: str,
        decide: Callable[[Table], Sequence[Event]],
        also: Mapping[str, Sequence[StoredLine]] | None = None,
        receipt: Receipt | None = None,
    ) -> None:
        """Store what `decide` makes of the table as it is then, with `also` in the same transaction."""

        async def attempt() -> None:
            if events := await pacing.sliced(decide, self.table):
                await self._event_stream.append(dm_only_action(self._actions, events, seat), receipt, also)
            await self._publish()
            if any(isinstance(event, AccessEvent) for event in events):
                await self.store.record_access(self.table)

        await self._event_stream.in_turn(attempt)

    async def store_with_table(
        self,
        fight: OpenFight,
        action: Action,
        receipt: Receipt | None,
        decided_for: Table | None = None,
        then: Sequence[Action] = (),
    ) -> None:
        """Store a fight's action and, in the same transaction, what the table learns from it.

        An action that holds only for the party of `decided_for` is decided anew if that has changed.
        The write-back of the actions in `then` is deferred.
        """
        async with self._event_stream.lock:
            if decided_for is not None and decided_for.party is not self.table.party:
                raise ConflictError
            back = WriteBack(self.table)
            await pacing.sliced(back.act, fight.source, action, fight.game.timeline.fight_after(action))
            if back.events:
                learnt = dm_only_action(self._actions, back.events, action.seat)
                await fight.event_stream.append_with(action, receipt, self._event_stream, learnt, then)
            else:
                await fight.event_stream.append(action, receipt, then=then)
        self.subscriber.party_written()

    def showing_characters(self) -> list[Combatant]:
        return [c for c in self.showing.game.fight.present() if c.is_character] if self.showing else []

    def caller(self, token: str) -> Caller:
        digest = tokens.digest(token)
        if role := self.table.roles.get(digest):
            return Caller(role, token, DM if role == "dm" else "")
        for seat in self.table.seats.values():
            if seat.digest == digest:
                return Caller("player", token, seat.id)
        raise no_access()

    def audience(self, caller: Caller) -> Audience:
        if caller.role == "join":
            raise Refusal("forbidden", "The join link only claims a seat.")
        if caller.role != "player":
            return THE_DM if caller.role == "dm" else THE_TABLE
        if caller.seat not in self.table.seats:
            raise no_access()
        return Audience(
            caller.seat, frozenset(map(character_visibility, self.table.seats[caller.seat].characters))
        )

    async def fight(self, encounter_id: str, *, deleted_too: bool = False) -> OpenFight:
        if not deleted_too or encounter_id not in self.table.encounters:
            listed_in(self.table, encounter_id)
        return await self._fights.open(encounter_id, lambda: self._load(encounter_id))

    async def _load(self, encounter_id: str) -> OpenFight:
        inherited = self.table.encounters[encounter_id].inherited
        fight = OpenFight(self.store, encounter_id, self._event_stream, inherited)
        await fight.load()
        fight.game.timeline.title = self.table.encounters[encounter_id].title
        fight.subscriber = self.subscriber
        return fight

    async def _publish(self) -> None:
        """Open the fights that screens show, and then tell the subscriber that the table has changed."""
        for wanted in filter(None, {self.table.showing, *self.subscriber.watched_fights()}):
            try:
                await self.fight(wanted, deleted_too=True)
            except StoreError:
                self._retrying = self._retrying or asyncio.create_task(self._publish_later())
            except Refusal as refusal:
                # One damaged fight must not lock the group out of its table.
                _log.error("A fight that is on a screen cannot be opened. %s", refusal.message)
        was_showing, listed = self.showing, self.table.encounters
        still = (
            was_showing if was_showing and self.table.showing and not listed[was_showing.id].deleted else None
        )
        self.showing = self.opened(self.table.showing) or still
        renamed = [fight for fight in self._fights if fight.game.timeline.title != listed[fight.id].title]
        for fight in renamed:
            fight.game.timeline.title = listed[fight.id].title
        await self.subscriber.table_changed(was_showing, renamed)

    async def _publish_later(self) -> None:
        await asyncio.sleep(RETRY_SECONDS)
        self._retrying = None
        if not self.store.closed and not self.is_lost:
            await self._publish()

    @property
    def open_fights(self) -> list[OpenFight]:
        return list(self._fights)

    def opened(self, encounter_id: str | None) -> OpenFight | None:
        return self._fights.get(encounter_id or "")
