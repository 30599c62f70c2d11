"""A table while the server runs: its stored state, its open fights, and who may do what."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable, Mapping, Sequence

from domain.model import table as tables
from domain.model.access import AccessEvent
from domain.model.events import Event
from domain.model.history import Action
from domain.model.state import DM
from domain.model.table import Table
from domain.refusal import Refusal
from domain.write_back import WriteBack
from projections.audience import THE_DM, THE_TABLE, Audience, character_visibility
from server import pacing
from server.application import tokens
from server.application.broadcaster import Broadcaster
from server.application.idle_cache import IdleCache
from server.application.metering import metered
from server.application.network import Reach
from server.application.open_fight import OpenFight
from server.application.party import OpenParty
from server.application.rate_limits import Pace
from server.application.screens import TRY_AGAIN, Caller
from server.library.open_library import OpenLibrary
from server.protocol import Ack, CommandRequest
from server.store.chain import Receipt, StoredLine
from server.store.clock import dm_only_action
from server.store.event_stream import RETRY_SECONDS, EventStream
from server.store.faults import ConflictError, StoreError
from server.store.streams import Store

_log = logging.getLogger("roundkeeper")


def no_access() -> Refusal:
    return Refusal("unauthorized", "This link is not, or is no longer, valid. Ask the DM for a new one.")


class OpenTable:
    def __init__(self, store: Store, table_id: str, reach: Reach, rate_limit: int) -> None:
        self.id = table_id
        self.reach = reach
        self.table = Table()
        self.showing: OpenFight | None = None
        self.screens = Broadcaster(self, store.feed)
        self.library = OpenLibrary(store, table_id)
        self.party = OpenParty(self)
        self.receipts: dict[str, Receipt] = {}
        self.store = store
        self._event_stream = EventStream(
            store, f"table:{table_id}", self._apply, moved=self._follow_table, lost=self._close
        )
        self._actions = 0
        self._fights = IdleCache[OpenFight]()
        self._retrying: asyncio.Task[None] | None = None
        self._swept = time.monotonic()
        self._pace = Pace(rate_limit) if rate_limit else None

    async def load(self) -> None:
        await self._event_stream.open()
        await self._follow_table()
        if self.screens.peers and self.table.salt:
            self.screens.peers.say(asking=True)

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

    def _close(self) -> None:
        for screen in self.screens:
            screen.close(TRY_AGAIN)

    def sweep(self) -> bool:
        """Let idle fights go, and an idle library. Gives whether any is yet to be freed."""
        since, self._swept = self._swept, time.monotonic()
        idle = self.library.is_open and self.library.used < since and not self.library.busy
        if idle:
            self.library = OpenLibrary(self.store, self.id)
        for screen in self.screens:
            self._fights.get(screen.encounter or "")
        self._fights.get(self.table.showing or "")
        return self._fights.sweep() or idle

    def _apply(self, action: Action, receipt: Receipt | None) -> None:
        for event in action.events:
            self.table = tables.evolve(self.table, event)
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
            if events := tuple(await pacing.sliced(decide, self.table)):
                await self._event_stream.append(self._action(seat, events), receipt, also)
            await self._follow_table()
            if any(isinstance(event, AccessEvent) for event in events):
                await self.store.record_access(self.table)

        await self._event_stream.in_turn(attempt)

    def _action(self, seat: str, events: tuple[Event, ...]) -> Action:
        return dm_only_action(self._actions, events, seat)

    def store_action(self, fight: OpenFight, action: Action, receipt: Receipt) -> Awaitable[None]:
        if self.party.can_wait(fight, action):
            return fight.event_stream.append(action, receipt)
        return self.store_with_table(fight, action, receipt)

    async def store_with_table(
        self, fight: OpenFight, action: Action, receipt: Receipt | None, decided_for: Table | None = None
    ) -> None:
        """Store a fight's action and, in the same transaction, what the table learns from it.

        An action that holds only for the party of `decided_for` is decided anew if that has changed.
        """
        async with self._event_stream.lock:
            if decided_for is not None and decided_for.party is not self.table.party:
                raise ConflictError
            back = WriteBack(self.table)
            await pacing.sliced(back.act, fight.source, action, fight.game.timeline.fight_after(action))
            if back.events:
                learnt = self._action(action.seat, tuple(back.events))
                await fight.event_stream.append_with(action, receipt, self._event_stream, learnt)
            else:
                await fight.event_stream.append(action, receipt)
        self.screens.send_table()
        self.party.update_screens()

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

    async def fight(self, encounter_id: str) -> OpenFight:
        if encounter_id not in self.table.encounters:
            raise Refusal("not-found", "This table has no such fight.")
        return self._fights.get(encounter_id) or await self._fights.open(
            encounter_id, lambda: self._load(encounter_id)
        )

    async def _load(self, encounter_id: str) -> OpenFight:
        fight = OpenFight(self.store, encounter_id, self, self._event_stream)
        await fight.load()
        return fight

    async def fight_for(self, audience: Audience, encounter_id: str) -> OpenFight:
        """A fight that was never shown is the DM's alone."""
        listed = self.table.encounters.get(encounter_id)
        fight = await self.fight(encounter_id if listed and (listed.was_shown or audience.is_dm) else "")
        if fight.event_stream.behind():
            await fight.event_stream.settle()
        await self.party.update(fight)
        return fight

    @metered
    async def execute(
        self, caller: Caller, encounter_id: str | None, request: CommandRequest, *, fresh: bool = False
    ) -> Ack:
        """`fresh` says that the room was refreshed after the command arrived."""
        if self.store.feed and not fresh:
            await self.refresh()
            caller = self.caller(caller.token)
        audience = self.audience(caller)
        if not audience.seat:
            raise Refusal("forbidden", "This link only shows the fight.")
        encounter_id, fight = encounter_id or self.table.showing, self.showing
        if encounter_id is None:
            raise Refusal("not-found", "This table has no fight yet.")
        if fight is None or fight.id != encounter_id or fight.event_stream.behind():
            fight = await self.fight_for(audience, encounter_id)
        if self._pace and not fight.has_stored(audience.seat, request.id):
            # Told "too fast" of a command that is stored, its sender would give it again as a new one.
            self._pace.take(audience.seat)
        return await fight.execute(request, audience)

    def dice_in(self, fight: OpenFight) -> dict[str, str]:
        """Each seat's own way to roll, by its characters' ids in this fight."""
        chosen: dict[str, str] = {seat: way for seat, way in self.table.dice.items() if way != "default"}
        for combatant in fight.game.fight.present() if chosen else ():
            if (seat := self.table.seat_of(combatant.joined_as)) and seat.id in chosen:
                chosen[combatant.id] = chosen[seat.id]
        return chosen

    async def _follow_table(self) -> None:
        """Bring the screens in line with the table: the fight that is showing, and who sits where."""
        for wanted in {self.table.showing, *(screen.watching for screen in self.screens)} - {None}:
            try:
                await self.fight(wanted or "")
            except StoreError:
                self._retrying = self._retrying or asyncio.create_task(self._follow_table_later())
            except Refusal as refusal:
                # One damaged fight must not lock the group out of its table.
                _log.error("A fight that is on a screen cannot be opened. %s", refusal.message)
        showing = self.opened(self.table.showing) or self.showing
        if showing is not self.showing:
            self.screens.replay(None)
        was_open, self.showing = self.showing is not None, showing
        await self.screens.follow_table()
        if was_open:
            self.party.update_screens()

    async def _follow_table_later(self) -> None:
        await asyncio.sleep(RETRY_SECONDS)
        self._retrying = None
        if not self.store.closed and not self.is_lost:
            await self._follow_table()

    @property
    def open_fights(self) -> list[OpenFight]:
        return list(self._fights)

    def opened(self, encounter_id: str | None) -> OpenFight | None:
        return self._fights.get(encounter_id or "")
