"""A table while the server runs: its stored state, its open fights, and who may do what."""

import asyncio
import logging
from collections.abc import Callable, Mapping, Sequence

from domain import table as tables
from domain.events import Event
from domain.history import Action
from domain.refusal import Refusal
from domain.state import DM
from domain.table import Table
from projections.audience import Audience, character_stamp
from server import tokens
from server.game import now
from server.hosting.commands import metered
from server.library.live import LiveLibrary
from server.live import party
from server.live.fights import LiveFight
from server.live.gallery import Gallery
from server.live.journal import Journal
from server.live.pace import Pace
from server.live.screens import Caller
from server.network import Reach
from server.protocol import Ack, CommandRequest
from server.store.chain import Line, Receipt
from server.store.streams import Store

_log = logging.getLogger("roundkeeper")


def no_access() -> Refusal:
    return Refusal("unauthorized", "This link is not, or is no longer, valid. Ask the DM for a new one.")


class Room:
    def __init__(self, store: Store, table_id: str, reach: Reach, rate_limit: int) -> None:
        self.id = table_id
        self.reach = reach
        self.table = Table()
        self.showing: LiveFight | None = None
        self.screens = Gallery(self)
        self.library = LiveLibrary(store, table_id)
        self._store = store
        self._journal = Journal(store, f"table:{table_id}", self._apply)
        self._actions = 0
        self._fights: dict[str, LiveFight] = {}
        self._opening = asyncio.Lock()
        self._pace = Pace(rate_limit)

    async def load(self) -> None:
        await self._journal.catch_up()
        await self._follow_table()

    def _apply(self, action: Action, _: Receipt | None) -> None:
        for event in action.events:
            self.table = tables.evolve(self.table, event)
        self._actions += 1

    async def change(
        self,
        seat: str,
        decide: Callable[[Table], Sequence[Event]],
        also: Mapping[str, Sequence[Line]] | None = None,
    ) -> None:
        """Store what `decide` makes of the table as it is then, with `also` in the same transaction."""

        async def attempt() -> None:
            if events := tuple(decide(self.table)):
                await self._journal.append(self._action(seat, events), also=also)
            await self._follow_table()

        await self._journal.in_turn(attempt)

    def _action(self, seat: str, events: tuple[Event, ...]) -> Action:
        return Action(self._actions, seat, seat, now(), events, (DM,) * len(events), ())

    async def store_action(self, fight: LiveFight, action: Action, receipt: Receipt) -> None:
        """Store a fight's action and, in the same transaction, what the table learns from it."""
        timeline = fight.game.timeline
        after = timeline.history.after(action)[1]
        if after.phase == self.table.encounters[fight.id].phase != "ended":
            await fight.journal.append(action, receipt)
            return
        async with self._journal.lock:
            if events := tuple(party.write_back(self.table, timeline.rules, fight.id, after)):
                await fight.journal.append_with(
                    action, receipt, self._journal, self._action(action.seat, events)
                )
            else:
                await fight.journal.append(action, receipt)
        self.screens.send_table()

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
            return Audience(caller.seat)
        if caller.seat not in self.table.seats:
            raise no_access()
        return Audience(
            caller.seat, frozenset(map(character_stamp, self.table.seats[caller.seat].characters))
        )

    async def fight(self, encounter_id: str) -> LiveFight:
        if encounter_id not in self.table.encounters:
            raise Refusal("not-found", "This table has no such fight.")
        if encounter_id not in self._fights:
            async with self._opening:
                if encounter_id not in self._fights:
                    fight = LiveFight(self._store, encounter_id, self)
                    await fight.load()
                    self._fights[encounter_id] = fight
        return self._fights[encounter_id]

    async def fight_for(self, audience: Audience, encounter_id: str) -> LiveFight:
        """A fight that was never shown is the DM's alone."""
        listed = self.table.encounters.get(encounter_id)
        return await self.fight(encounter_id if listed and (listed.was_shown or audience.is_dm) else "")

    @metered
    async def execute(self, caller: Caller, encounter_id: str | None, request: CommandRequest) -> Ack:
        audience = self.audience(caller)
        if not audience.seat:
            raise Refusal("forbidden", "The table screen only shows the fight.")
        encounter_id = encounter_id or self.table.showing
        if encounter_id is None:
            raise Refusal("not-found", "This table has no fight yet.")
        fight = await self.fight_for(audience, encounter_id)
        if not fight.has_stored(audience.seat, request.id):
            # Told "too fast" of a command that is stored, its sender would give it again as a new one.
            self._pace.take(audience.seat)
        return await fight.execute(request, audience, lambda: self._dice(fight))

    def _dice(self, fight: LiveFight) -> dict[str, str]:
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
            except Refusal as refusal:
                # One damaged fight must not lock the group out of its table.
                _log.error("A fight that is on a screen cannot be opened. %s", refusal.message)
        showing = self._fights.get(self.table.showing or "", self.showing)
        if showing is not self.showing:
            self.screens.replay(None)
        self.showing = showing
        self.screens.follow_table()

    @property
    def open_fights(self) -> int:
        return len(self._fights)

    def opened(self, encounter_id: str | None) -> LiveFight | None:
        return self._fights.get(encounter_id or "")
