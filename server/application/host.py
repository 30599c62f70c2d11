"""The running server: its store, its key and its open tables."""

import asyncio
import gc
import re
from dataclasses import dataclass, field

from domain.refusal import Refusal
from server.application import tokens
from server.application.forecasts.forecaster import Forecaster
from server.application.idle_cache import IdleCache
from server.application.network import Reach
from server.application.open_table import OpenTable
from server.application.screens import Caller
from server.application.stored_table import no_access
from server.store.streams import Store

IDLE_SECONDS = 300.0


@dataclass
class Host:
    store: Store
    key: str
    reach: Reach
    rate_limit: int
    forecaster: Forecaster = field(default_factory=Forecaster)
    _open_tables: IdleCache[OpenTable] = field(default_factory=IdleCache)
    _sweeping: asyncio.TimerHandle | None = None

    async def open_table(self, table_id: str, *, new: bool = False) -> OpenTable | None:
        """The table, with all that any server has stored. `None` if there is none, unless `new` is set."""
        open_table = self._open_tables.get(table_id)
        if open_table is not None and not open_table.is_lost:
            try:
                await open_table.refresh()
            except Refusal:
                if not open_table.is_lost:
                    raise
        if open_table is None or open_table.is_lost:
            if not re.fullmatch(r"[a-z0-9]{1,32}", table_id):
                return None
            if open_table is not None:
                self._open_tables.forget(table_id, open_table)
            open_table = await self._open_tables.open(table_id, lambda: self._load(table_id))
            await open_table.refresh()
        if new or open_table.table.salt:
            return open_table
        self._open_tables.forget(table_id, open_table)
        return None

    async def _load(self, table_id: str) -> OpenTable:
        self._sweeping = self._sweeping or asyncio.get_running_loop().call_later(
            IDLE_SECONDS, self._keep_sweeping
        )
        open_table = OpenTable(self.store, table_id, self.reach, self.rate_limit)
        await open_table.load()
        return open_table

    def _keep_sweeping(self) -> None:
        self._sweeping = asyncio.get_running_loop().call_later(IDLE_SECONDS, self._keep_sweeping)
        self.sweep()

    def sweep(self) -> None:
        """Free the tables and fights that no screen shows, and that nobody has used since the last sweep."""
        if self._evict_idle():
            # A table and its parts form reference cycles, and an idle server never runs the collector itself.
            gc.collect()

    def _evict_idle(self) -> bool:
        lingering = [open_table.sweep() for open_table in self._open_tables]
        for open_table in self._open_tables:
            if open_table.screens:
                self._open_tables.get(open_table.id)
        return self._open_tables.sweep() or any(lingering)

    async def enter(self, token: str, table_id: str | None = None) -> tuple[OpenTable, Caller]:
        open_table = await self.open_table(tokens.table_of(token))
        if open_table is None:
            raise no_access()
        caller = open_table.caller(token)
        if table_id not in (None, open_table.id):
            raise Refusal("forbidden", "This link belongs to another table.")
        return open_table, caller

    @property
    def open_tables(self) -> list[OpenTable]:
        return list(self._open_tables)
