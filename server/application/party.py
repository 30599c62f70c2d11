"""Keeping a table's party and its fights in step.

A fight's action changes the party in the same transaction. The exception is the fight that is being played,
so that an attack writes one stream: its changes are deferred until anything else needs the characters.
"""

import asyncio
from collections.abc import Iterable
from contextlib import suppress

from domain.model.events import Event
from domain.model.history import MOVES, Action, route
from domain.model.party import Party
from domain.model.state import DM
from domain.model.table import Table
from domain.names import fold
from domain.refusal import Refusal
from domain.write_back import TableFight, WriteBack, adds_character, partly_stored, party_for
from server import pacing
from server.application.open_fight import OpenFight
from server.application.stored_table import StoredTable
from server.store.faults import StoreError


class OpenParty:
    def __init__(self, stored: StoredTable) -> None:
        self._stored = stored
        self._updating: set[asyncio.Task[None]] = set()

    def can_defer(self, fight: OpenFight, action: Action) -> bool:
        """Whether this action can be stored without its write-back to the party."""
        listed, after = self._stored.table.encounters[fight.id], fight.game.timeline.fight_after(action)
        if after.phase != listed.phase or listed.standalone:
            return after.phase == listed.phase
        if after.phase != "running" or fight is not self._stored.showing or listed.applied is None:
            return False
        if type(action.events[0]) not in MOVES:
            return not adds_character(action)
        history = fight.game.timeline.history
        struck, restored = route(history.standing.head, history.moved_by(action).head)
        return all(moment.action.number > listed.applied for moment in (*struck, *restored))

    def with_deferred(self, table: Table) -> WriteBack:
        """The table with the deferred changes of the fight that is showing applied. Nothing is stored."""
        back, showing = WriteBack(table), self._stored.showing
        if showing and table.encounters[showing.id].applied is not None:
            back.settle(showing.source)
        return back

    def present_names(self, joined_as: Iterable[str]) -> tuple[str, ...]:
        """The present names of a seat's characters. A seat holds them by the names that they joined under."""
        now = {fold(member.joined_as): member.character.name for member in self._stored.table.party.values()}
        now |= {fold(c.joined_as): c.name for c in self._stored.showing_characters()}
        return tuple(now.get(fold(name), name) for name in joined_as)

    async def current_table(self) -> Table:
        """The table with its party as it is now, also when the store takes no writes."""
        with suppress(StoreError):
            await self.write_back()
        return self.with_deferred(self._stored.table).table

    async def write_back(self, asking: OpenFight | None = None) -> None:
        """Store every deferred change, so that the table's record of the party is complete."""
        origins = {}
        for member in partly_stored(self._stored.table):
            origins[member.fights[0]] = await self._readable(member.fights[0])

        def decide(table: Table) -> list[Event]:
            back = WriteBack(table)
            for member in partly_stored(table):
                if origin := origins.get(member.fights[0]):
                    back.complete(origin, member)
            for fight in self._stored.open_fights:
                listed = table.encounters[fight.id]
                # A command may have been on its way as its fight was paused.
                if fight is self._stored.showing or (
                    listed.phase == "running" and listed.applied is not None
                ):
                    back.settle(fight.source)
            if asking:
                back.settle(asking.source)
            return back.events

        if await pacing.sliced(decide, self._stored.table):
            await self._stored.change(DM, decide)

    async def _readable(self, encounter_id: str) -> TableFight | None:
        try:
            return (await self._stored.fight(encounter_id, deleted_too=True)).source
        except StoreError:
            raise
        except Refusal:
            # A damaged fight must not keep every later fight from starting.
            return None

    def is_current_in(self, fight: OpenFight) -> bool:
        """Whether a fight's characters are known to match the party.

        While another fight is running they never are, because that fight's write-back may be deferred.
        """
        showing = self._stored.showing
        other_is_running = showing and showing is not fight and showing.game.fight.phase == "running"
        return not other_is_running and fight.party_taken_from is self._stored.table

    async def copy_into(self, fight: OpenFight) -> None:
        """Give a fight what has happened to its characters elsewhere. The caller holds the fight's lock."""
        listed = self._stored.table.encounters[fight.id]
        if listed.standalone:
            # A restore may have set the fight aside since it last had the party.
            fight.game.party, fight.party_taken_from = Party(), self._stored.table
            return
        if fight is not self._stored.showing or listed.applied is None:
            await self.write_back(fight)
        table = self._stored.table
        if update := await pacing.sliced(_party_update, fight, table):
            await self._stored.store_with_table(fight, update, None, decided_for=table)
            table = self._stored.table
            fight.game.party = party_for(table, fight.game.timeline.rules.name, fight.id)
        fight.party_taken_from = table

    async def update(self, fight: OpenFight) -> None:
        """Bring the characters of a fight that is being viewed up to date. An ended fight stays as it was."""
        listed = self._stored.table.encounters[fight.id]
        live = listed.applied is not None and (listed.phase == "running" or fight is self._stored.showing)
        if not listed.standalone and (live or listed.phase == "preparing") and not self.is_current_in(fight):
            # A store that takes no writes can still be read.
            with suppress(StoreError):
                await fight.event_stream.in_turn(lambda: self.copy_into(fight))

    def update_later(self, fights: Iterable[OpenFight | None]) -> None:
        """In the background, since the caller may hold the table's lock, which is taken after a fight's."""
        for fight in set(fights) if self._stored.table.party else ():
            if fight is not None and not self.is_current_in(fight):
                task = asyncio.create_task(self._update_quietly(fight))
                self._updating.add(task)
                task.add_done_callback(self._updating.discard)

    async def _update_quietly(self, fight: OpenFight) -> None:
        # Whoever next uses the fight meets the same refusal, and is told.
        with suppress(Refusal):
            await self.update(fight)


def _party_update(fight: OpenFight, table: Table) -> Action | None:
    back = WriteBack(table)
    back.settle(fight.source)
    fight.game.party = party_for(back.table, fight.game.timeline.rules.name, fight.id)
    return fight.game.party_update()
