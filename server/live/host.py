"""The running server: its store, its key and its open tables."""

import asyncio
import re
from dataclasses import dataclass, field

from domain.refusal import Refusal
from server import tokens
from server.live.rooms import Room, no_access
from server.live.screens import Caller
from server.network import Reach
from server.store.streams import Store


@dataclass
class Host:
    store: Store
    key: str
    reach: Reach
    rate_limit: int
    _rooms: dict[str, Room] = field(default_factory=dict)
    _opening: asyncio.Lock = field(default_factory=asyncio.Lock)

    async def room(self, table_id: str, *, new: bool = False) -> Room | None:
        """A table that is not stored is given only if it may be `new`."""
        if table_id not in self._rooms and re.fullmatch(r"[a-z0-9]{1,32}", table_id):
            async with self._opening:
                if table_id not in self._rooms:
                    room = Room(self.store, table_id, self.reach, self.rate_limit)
                    await room.load()
                    if new or room.table.salt:
                        self._rooms[table_id] = room
        return self._rooms.get(table_id)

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
        return list(self._rooms.values())

    async def ready(self) -> bool:
        return await self.store.ready()

    def require_key(self, token: str) -> None:
        if not tokens.same(token, self.key):
            raise Refusal("unauthorized", "This needs the host key.")
