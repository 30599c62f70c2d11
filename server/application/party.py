"""Keeping a table's party and its fights in step.

A fight's action changes the party in the same transaction. The exception is the fight that is being played,
so that an attack writes one stream: its changes are `gather`ed when anything else needs the characters.
"""

import asyncio
from collections.abc import Iterable
from contextlib import suppress
from typing import TYPE_CHECKING

from domain.model.events import Event
from domain.model.history import MOVES, Action, route
from domain.model.state import DM
from domain.model.table import Table
from domain.names import fold
from domain.refusal import Refusal
from domain.write_back import Source, WriteBack, adds_character, partly_stored
from server import pacing
from server.store.faults import StoreError

if TYPE_CHECKING:
    from server.application.open_fight import OpenFight
    from server.application.open_table import OpenTable


class OpenParty:
    def __init__(self, open_table: "OpenTable") -> None:
        self._open_table = open_table
        self._updating: set[asyncio.Task[None]] = set()

    def can_wait(self, fight: "OpenFight", action: Action) -> bool:
        """Whether the table need not hear of this action yet."""
        listed, after = self._open_table.table.encounters[fight.id], fight.game.timeline.fight_after(action)
        if after.phase != listed.phase or listed.standalone:
            return after.phase == listed.phase
        if after.phase != "running" or fight is not self._open_table.showing or listed.applied is None:
            return False
        if type(action.events[0]) not in MOVES:
            return not adds_character(action)
        history = fight.game.timeline.history
        struck, restored = route(history.standing.head, history.moved_by(action).head)
        return all(moment.action.number > listed.applied for moment in (*struck, *restored))

    def settled(self, table: Table) -> WriteBack:
        """A table, with what the fight that is showing has done so far."""
        back, showing = WriteBack(table), self._open_table.showing
        if showing and table.encounters[showing.id].applied is not None:
            back.settle(showing.source)
        return back

    def called(self, joined_as: Iterable[str]) -> tuple[str, ...]:
        """The present names of a seat's characters, which it holds by their first."""
        open_table = self._open_table
        now = {fold(member.joined_as): member.character.name for member in open_table.table.party.values()}
        if open_table.showing:
            now |= {
                fold(c.joined_as): c.name for c in open_table.showing.game.fight.present() if c.is_character
            }
        return tuple(now.get(fold(name), name) for name in joined_as)

    async def whole(self) -> Table:
        """The table with its party as it is now, also when the store takes no writes."""
        with suppress(StoreError):
            await self.gather()
        return self.settled(self._open_table.table).table

    async def gather(self, asking: "OpenFight | None" = None) -> None:
        """Store what the party has yet to hear of, so that the table's record is whole."""
        open_table, origins = self._open_table, {}
        for member in partly_stored(open_table.table):
            origins[member.fights[0]] = await self._readable(member.fights[0])

        def decide(table: Table) -> list[Event]:
            back = WriteBack(table)
            for member in partly_stored(table):
                if origin := origins.get(member.fights[0]):
                    back.complete(origin, member)
            for fight in open_table.open_fights:
                listed = table.encounters[fight.id]
                # A command may have been on its way as its fight was paused.
                if fight is open_table.showing or (listed.phase == "running" and listed.applied is not None):
                    back.settle(fight.source)
            if asking:
                back.settle(asking.source)
            return back.events

        if await pacing.sliced(decide, open_table.table):
            await open_table.change(DM, decide)

    async def _readable(self, encounter_id: str) -> Source | None:
        try:
            return (await self._open_table.fight(encounter_id)).source
        except StoreError:
            raise
        except Refusal:
            # One that is damaged must not keep every later fight from starting.
            return None

    async def update(self, fight: "OpenFight") -> None:
        """Let a fight that is looked at show its characters as they are now. A past one stays as it ended."""
        listed = self._open_table.table.encounters[fight.id]
        live = listed.applied is not None and (listed.phase == "running" or fight is self._open_table.showing)
        if not listed.standalone and (live or listed.phase == "preparing") and not fight.is_up_to_date:
            # A store that takes no writes can still be read.
            with suppress(StoreError):
                await fight.event_stream.in_turn(fight.catch_up)

    def update_screens(self) -> None:
        """In the background, since the caller may hold the table's lock, which is taken after a fight's."""
        open_table = self._open_table
        for fight in (
            {open_table.showing, *map(open_table.screens.fight_on, open_table.screens)}
            if open_table.table.party
            else ()
        ):
            if fight is not None and not fight.is_up_to_date:
                task = asyncio.create_task(self._update_quietly(fight))
                self._updating.add(task)
                task.add_done_callback(self._updating.discard)

    async def _update_quietly(self, fight: "OpenFight") -> None:
        # Whoever next uses the fight meets the same refusal, and is told.
        with suppress(Refusal):
            await self.update(fight)
