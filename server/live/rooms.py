"""A table while the server runs: its stored state, its open fights and its screens."""

import asyncio
import logging
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager

from domain import table as tables
from domain.events import Event
from domain.history import Action
from domain.refusal import Refusal
from domain.state import DM
from domain.table import Table
from projections.audience import Audience, character_stamp
from projections.timeline import sees
from server import tokens
from server.game import now
from server.live.fights import LiveFight
from server.live.journal import Journal
from server.live.pace import Pace
from server.live.presence import table_frame
from server.live.screens import TRY_AGAIN, UNAUTHORIZED, Caller, Screen, encoded
from server.network import Reach
from server.protocol import Ack, CommandRequest, Snapshot, Update
from server.store.chain import Line, Receipt
from server.store.streams import Store

_log = logging.getLogger("roundkeeper")


def no_access() -> Refusal:
    return Refusal("unauthorized", "This link is not, or is no longer, valid. Ask the DM for a new one.")


@contextmanager
def _or_close(screen: Screen) -> Iterator[None]:
    """What is stored stands, even if one view of it cannot be drawn: that screen starts afresh."""
    try:
        yield
    except Exception:
        _log.exception("A screen could not be brought up to date.")
        screen.close(TRY_AGAIN)


class Room:
    def __init__(self, store: Store, table_id: str, reach: Reach, rate_limit: int) -> None:
        self.id = table_id
        self.reach = reach
        self.table = Table()
        self.showing: LiveFight | None = None
        self.screens: set[Screen] = set()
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
                await self._journal.append(
                    Action(self._actions, seat, seat, now(), events, (DM,) * len(events), ()), also=also
                )
            await self._follow_table()

        await self._journal.in_turn(attempt)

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
                    fight = LiveFight(self._store, encounter_id, self._push)
                    await fight.load()
                    self._fights[encounter_id] = fight
        return self._fights[encounter_id]

    async def execute(self, caller: Caller, encounter_id: str | None, request: CommandRequest) -> Ack:
        audience = self.audience(caller)
        if not audience.seat:
            raise Refusal("forbidden", "The table screen only shows the fight.")
        encounter_id = encounter_id or self.table.showing
        if encounter_id is None:
            raise Refusal("not-found", "This table has no fight yet.")
        fight = await self.fight(encounter_id)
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

    def connect(self, screen: Screen) -> None:
        screen.audience = self.audience(screen.caller)
        self._send_snapshot(screen)
        self.screens.add(screen)
        self._send_table()

    def disconnect(self, screen: Screen) -> None:
        self.screens.discard(screen)
        self._send_table()

    async def _follow_table(self) -> None:
        """Bring the screens in line with the table: the fight that is showing, and who sits where."""
        was = self.showing
        if self.table.showing is not None:
            try:
                self.showing = await self.fight(self.table.showing)
            except Refusal as refusal:
                # One damaged fight must not lock the group out of its table.
                _log.error("The fight that was showing cannot be opened. %s", refusal.message)
        for screen in self.screens:
            try:
                audience = self.audience(screen.caller)
            except Refusal:
                screen.close(UNAUTHORIZED)
                continue
            if self.showing is not was or audience != screen.audience:
                screen.audience = audience
                with _or_close(screen):
                    self._send_snapshot(screen)
        self._send_table()

    def _send_snapshot(self, screen: Screen) -> None:
        fight = self.showing
        view = fight.viewer(screen.audience).view() if fight else None
        screen.send(encoded(Snapshot(fight.id if fight else None, view.position if view else 0, view)))

    def _send_table(self) -> None:
        for screen in self.screens:
            if (
                screen.wants_table
                and (frame := encoded(table_frame(self, screen))) != screen.last_table_frame
            ):
                screen.last_table_frame = frame
                screen.send(frame)

    def _push(self, fight: LiveFight, action: Action) -> None:
        if fight is not self.showing:
            return
        frames: dict[Audience, str] = {}
        for screen in self.screens:
            audience = screen.audience
            if audience not in frames and sees(audience, action):
                with _or_close(screen):
                    position = fight.game.timeline.position(audience)
                    frames[audience] = encoded(Update(position, fight.viewer(audience).changes(position)))
            if audience in frames:
                screen.send(frames[audience])
