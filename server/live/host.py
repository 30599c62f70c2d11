"""The running server: its store, its key and its open tables."""

import asyncio
import gc
import re
from dataclasses import dataclass, field

from domain.refusal import Refusal
from server import tokens
from server.live.residents import Residents
from server.live.rooms import Room, no_access
from server.live.screens import Caller
from server.network import Reach
from server.store.streams import Store

IDLE_SECONDS = 300.0


@dataclass
class Host:
    store: Store
    key: str
    reach: Reach
    rate_limit: int
    _rooms: Residents[Room] = field(default_factory=Residents)
    _sweeping: asyncio.TimerHandle | None = None

    async def room(self, table_id: str, *, new: bool = False) -> Room | None:
        """The table with all that any server has stored. One that is not stored is given only if `new`."""
        room = self._rooms.get(table_id)
        if room is not None and not room.is_lost:
            try:
                await room.refresh()
            except Refusal:
                if not room.is_lost:
                    raise
        if room is None or room.is_lost:
            if not re.fullmatch(r"[a-z0-9]{1,32}", table_id):
                return None
            if room is not None:
                self._rooms.forget(table_id, room)
            room = await self._rooms.open(table_id, lambda: self._load(table_id))
            await room.refresh()
        if new or room.table.salt:
            return room
        self._rooms.forget(table_id, room)
        return None

    async def _load(self, table_id: str) -> Room:
        self._sweeping = self._sweeping or asyncio.get_running_loop().call_later(
            IDLE_SECONDS, self._keep_sweeping
        )
        room = Room(self.store, table_id, self.reach, self.rate_limit)
        await room.load()
        return room

    def _keep_sweeping(self) -> None:
        self._sweeping = asyncio.get_running_loop().call_later(IDLE_SECONDS, self._keep_sweeping)
        self.sweep()

    def sweep(self) -> None:
        """Free the tables and fights that no screen shows, and that nobody has used since the last sweep."""
        if self._let_go():
            # They refer to each other, and an idle server would never get round to collecting them.
            gc.collect()

    def _let_go(self) -> bool:
        lingering = [room.sweep() for room in self._rooms]
        for room in self._rooms:
            if room.screens:
                self._rooms.get(room.id)
        return self._rooms.sweep() or any(lingering)

    async def enter(self, token: str, table_id: str | None = None) -> tuple[Room, Caller]:
        room = await self.room(tokens.table_of(token))
        if room is None:
            raise no_access()
        caller = room.caller(token)
        if table_id not in (None, room.id):
            raise Refusal("forbidden", "This link belongs to another table.")
        return room, caller

    @property
    def rooms(self) -> list[Room]:
        return list(self._rooms)

    async def ready(self) -> bool:
        return await self.store.ready()

    def require_key(self, token: str) -> None:
        if not tokens.same(token, self.key):
            raise Refusal("unauthorized", "This needs the host key.")
