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
from projections.audience import THE_TABLE, Audience, character_stamp
from projections.timeline import sees
from projections.views import View
from server import tokens
from server.game import now
from server.live import party
from server.live.fights import LiveFight
from server.live.journal import Journal
from server.live.pace import Pace
from server.live.presence import table_frame
from server.live.screens import TRY_AGAIN, UNAUTHORIZED, Caller, Screen, encoded
from server.network import Reach
from server.protocol import Ack, CommandRequest, Replay, Snapshot, Update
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
        self.replaying: View | None = None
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
        self._send_table()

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

    def connect(self, screen: Screen) -> None:
        screen.audience = self.audience(screen.caller)
        self._send_snapshot(screen)
        if self.replaying is not None:
            self._send_replay(screen)
        self.screens.add(screen)
        self._send_table()

    def disconnect(self, screen: Screen) -> None:
        self.screens.discard(screen)
        if screen.audience.is_dm and not any(other.audience.is_dm for other in self.screens):
            # Nobody is left to end it.
            self.replay(None)
        self._send_table()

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
            self.replay(None)
        self.showing = showing
        for screen in self.screens:
            try:
                audience = self.audience(self.caller(screen.caller.token))
            except Refusal:
                screen.close(UNAUTHORIZED)
                continue
            fight = self.fight_on(screen)
            if (fight and fight.id) != screen.encounter or audience != screen.audience:
                screen.audience = audience
                with _or_close(screen):
                    self._send_snapshot(screen)
        self._send_table()

    def fight_on(self, screen: Screen) -> LiveFight | None:
        return self._fights.get(screen.watching or "", self.showing)

    async def watch(self, screen: Screen, encounter_id: str | None) -> None:
        """Let a DM's screen follow a fight that is not showing or, with none, the one that is."""
        if not screen.audience.is_dm:
            raise Refusal("forbidden", "Only the DM can look at another fight.")
        if encounter_id is not None:
            await self.fight(encounter_id)
        screen.watching = encounter_id
        self._send_snapshot(screen)
        self._send_table()

    def replay(self, view: View | None) -> None:
        """Put an earlier view on the table screens, or end that. Nothing of it is stored."""
        if view is not None or self.replaying is not None:
            self.replaying = view
            for screen in self.screens:
                self._send_replay(screen)
            self._send_table()

    def _send_replay(self, screen: Screen) -> None:
        if screen.wants_table and screen.caller.role == "screen":
            screen.send(encoded(Replay(self.replaying)))

    def _send_snapshot(self, screen: Screen) -> None:
        fight = self.fight_on(screen)
        view = fight.viewer(screen.audience).view() if fight else None
        screen.encounter = fight.id if fight else None
        screen.send(encoded(Snapshot(screen.encounter, view.position if view else 0, view)))

    def _send_table(self) -> None:
        for screen in self.screens:
            wanted = screen.wants_table and not screen.closing.done()
            if wanted and (frame := encoded(table_frame(self, screen))) != screen.last_table_frame:
                screen.last_table_frame = frame
                screen.send(frame)

    def push(self, fight: LiveFight, action: Action) -> None:
        if fight is self.showing and sees(THE_TABLE, action):
            self.replay(None)
        frames: dict[Audience, str] = {}
        for screen in self.screens:
            audience = screen.audience
            if screen.encounter != fight.id:
                continue
            if audience not in frames and sees(audience, action):
                with _or_close(screen):
                    position = fight.game.timeline.position(audience)
                    frames[audience] = encoded(Update(position, fight.viewer(audience).changes(position)))
            if audience in frames:
                screen.send(frames[audience])
