"""The screens that are connected to a table, and what each is sent."""

import asyncio
import logging
from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial

from msgspec.structs import replace

from domain.model.history import Action
from domain.model.state import DM
from domain.refusal import Refusal
from domain.slicing import without_pause, yielding
from projections.audience import THE_DM, THE_TABLE, Audience
from projections.shapes import View
from projections.updates.timeline import sees
from server import pacing
from server.application.network import Reach
from server.application.open_fight import OpenFight
from server.application.party import OpenParty
from server.application.peers import Peers, ReplayPoint
from server.application.screens import TRY_AGAIN, UNAUTHORIZED, Screen, encoded
from server.application.stored_table import StoredTable
from server.application.table_frames import table_frame, with_dm_fields
from server.protocol import Refused, Replay, Snapshot, TableFrame, Update

_log = logging.getLogger("roundkeeper")


def _start_afresh(screen: Screen) -> None:
    """A stored action stands even if one view of it cannot be drawn. That view's screen reconnects."""
    _log.exception("A screen could not be brought up to date.")
    screen.close(TRY_AGAIN)


class Broadcaster:
    """It subscribes to a table and its fights, and sends each screen what its audience may see."""

    def __init__(self, stored: StoredTable, party: OpenParty, reach: Reach) -> None:
        self.replaying: View | None = None
        self.replay_point: ReplayPoint | None = None
        self.peers = Peers(stored.id, stored.store.feed, self) if stored.store.feed else None
        self._stored, self._party, self._reach = stored, party, reach
        self._screens: set[Screen] = set()
        self._announcing: asyncio.Handle | None = None

    def __iter__(self) -> Iterator[Screen]:
        return iter(self._screens)

    def __len__(self) -> int:
        return len(self._screens)

    def own_seats(self) -> frozenset[str]:
        return frozenset(screen.caller.seat for screen in self._screens)

    def own_screens(self) -> int:
        return sum(screen.caller.role == "screen" for screen in self._screens)

    def connected_seats(self) -> frozenset[str]:
        """The seats that have a screen on any server."""
        return self.own_seats().union(self.peers.seats if self.peers else ())

    async def draw_ahead(self, fight: OpenFight | None, audience: Audience) -> None:
        """Call this before a snapshot. A fault is ignored here, since drawing the snapshot meets it again."""
        if fight is not None:
            with suppress(Exception):
                await fight.draw_ahead(audience)

    def connect(self, screen: Screen) -> None:
        screen.audience = self._stored.audience(screen.caller)
        self._send_snapshot(screen)
        if self.replaying is not None:
            self._send_replay(screen)
        self._screens.add(screen)
        self.send_table([screen])
        self._announce_presence_soon()

    def disconnect(self, screen: Screen) -> None:
        self._screens.discard(screen)
        if screen.audience.is_dm:
            self.dm_left()
        self._announce_presence_soon()

    def _announce_presence_soon(self) -> None:
        """Announcing looks at every screen, so all who come or go in one turn of the loop share one."""
        self._announcing = self._announcing or asyncio.get_running_loop().call_soon(self._announce_presence)

    def _announce_presence(self) -> None:
        self._announcing = None
        self.send_table()
        if self.peers:
            self.peers.announce()

    def dm_left(self) -> None:
        if self.replaying is not None and DM not in self.connected_seats():
            # Only the DM can end a replay, so it would stay on the screens for ever.
            self._start_or_end_replay(None, None)

    def watched_fights(self) -> set[str | None]:
        return {screen.watching for screen in self._screens}

    def table_lost(self) -> None:
        for screen in self._screens:
            screen.close(TRY_AGAIN)

    def party_written(self) -> None:
        self.send_table()
        self._update_party_on_screens()

    def _update_party_on_screens(self) -> None:
        self._party.update_later((self._stored.showing, *map(self.fight_on, self._screens)))

    async def table_changed(self, was_showing: OpenFight | None, renamed: Sequence[OpenFight]) -> None:
        """Access changes at once. The snapshots follow one at a time, since each may be large."""
        listed, point = self._stored.table.encounters, self.replay_point
        if self._stored.showing is not was_showing or (point and listed[point.encounter].deleted):
            self._set_replay(None)
        outdated = []
        for screen in self._screens:
            try:
                audience = self._stored.audience(self._stored.caller(screen.caller.token))
            except Refusal as refusal:
                screen.close(UNAUTHORIZED, encoded(Refused(None, refusal.code, refusal.message)))
                continue
            if screen.watching and listed[screen.watching].deleted:
                screen.watching = None
            fight = self.fight_on(screen)
            has_new_name = fight and fight in renamed and fight.game.sight(audience).fight.name
            if (fight and fight.id) != screen.encounter or audience != screen.audience or has_new_name:
                screen.audience = audience
                screen.follow(None)
                outdated.append(screen)
        for screen in outdated:
            await self.draw_ahead(self.fight_on(screen), screen.audience)
            try:
                self._send_snapshot(screen)
            except Exception:
                _start_afresh(screen)
            await asyncio.sleep(0)
        self.send_table()
        if was_showing is not None:
            self._update_party_on_screens()

    def fight_on(self, screen: Screen) -> OpenFight | None:
        return self._stored.opened(screen.watching) or self._stored.showing

    async def watch(self, screen: Screen, encounter_id: str | None) -> None:
        """Let a DM's screen follow a fight that is not showing or, with none, the one that is."""
        if not screen.audience.is_dm:
            raise Refusal("forbidden", "Only the DM can look at another fight.")
        await self._stored.refresh()
        if encounter_id is not None:
            await self._party.update(await self._stored.fight(encounter_id))
        await self.draw_ahead(self._stored.opened(encounter_id) or self._stored.showing, screen.audience)
        screen.watching = encounter_id
        self._send_snapshot(screen)
        self.send_table()

    @property
    def progress(self) -> tuple[str, int]:
        """How far play has come on the table screens."""
        fight = self._stored.showing
        return (fight.id, fight.game.timeline.position(THE_TABLE)) if fight else ("", 0)

    async def show_replay(self, encounter_id: str, at: int | None) -> None:
        """Put an earlier view on the table screens of every server, or end that. Nothing of it is stored."""
        await self._stored.fight(encounter_id)
        point = None if at is None else ReplayPoint(encounter_id, at, self.progress)
        self._start_or_end_replay(point and await self._view_at(point), point)

    async def follow_replay(self, point: ReplayPoint | None, is_latest: Callable[[], bool]) -> None:
        """Show or end a replay as another server has, unless play or a later replay has overtaken it."""
        with suppress(Refusal):
            if point is not None:
                await self._stored.refresh()
            view = point and await self._view_at(point)
            if is_latest() and (not point or point.over == self.progress):
                self._set_replay(view, point)

    async def _view_at(self, point: ReplayPoint) -> View:
        fight = await self._stored.fight(point.encounter)
        number, _ = fight.game.timeline.at(THE_DM, point.at)
        position = bisect_right(fight.game.timeline.numbers(THE_TABLE), number) - 1
        return await pacing.sliced(fight.viewer(THE_TABLE).view, position)

    def _start_or_end_replay(self, view: View | None, point: ReplayPoint | None) -> None:
        self._set_replay(view, point)
        if self.peers:
            self.peers.announce_replay()

    def _set_replay(self, view: View | None, point: ReplayPoint | None = None) -> None:
        """This is not announced: each server ends the replay by itself when play goes on."""
        if view is not None or self.replaying is not None:
            self.replaying, self.replay_point = view, point
            for screen in self._screens:
                self._send_replay(screen)
            self.send_table()

    def _send_replay(self, screen: Screen) -> None:
        if screen.wants_table and screen.audience == THE_TABLE:
            screen.send(encoded(Replay(self.replaying)))

    def _send_snapshot(self, screen: Screen) -> None:
        fight = self.fight_on(screen)
        view = fight.viewer(screen.audience).view() if fight else None
        screen.follow(fight.id if fight else None)
        screen.send(encoded(Snapshot(screen.encounter, view.position if view else 0, view)))

    def send_table(self, screens: Iterable[Screen] | None = None) -> None:
        """Send the table frame, by default to all. Screens that came by the same link share one frame."""
        frames: dict[tuple[str, str, str | None], bytes] = {}
        for screen in self._screens if screens is None else screens:
            if not screen.wants_table or screen.closed is not None:
                continue
            key = screen.caller.token, screen.origin, screen.watching
            if (frame := frames.get(key)) is None:
                frame = frames[key] = encoded(without_pause(partial(self._table_frame, screen)))
            if frame != screen.last_table_frame:
                screen.last_table_frame = frame
                screen.send(frame)

    def _table_frame(self, screen: Screen) -> TableFrame:
        table, party = self._stored.table, self._party
        frame = table_frame(self._stored.id, table, party, self._reach, screen, self.fight_on(screen))
        if screen.caller.role != "dm":
            return frame
        screens = self.own_screens() + (self.peers.screens if self.peers else 0)
        frame = replace(frame, screens=screens, replaying=self.replaying is not None)
        return with_dm_fields(frame, table, party, self.connected_seats(), self._stored.purged)

    def action_applied(self, fight: OpenFight, action: Action) -> None:
        if fight.viewers:
            self._push(fight, action)
        if fight is self._stored.showing and any(screen.watching for screen in self._screens):
            self._update_party_on_screens()

    def _push(self, fight: OpenFight, action: Action) -> None:
        if self.replaying is not None and fight is self._stored.showing and sees(THE_TABLE, action):
            self._set_replay(None)
        # The screens of one audience share a frame, so it is drawn and encoded once.
        frames: dict[Audience, bytes] = {}
        due = [(screen, screen.restarts) for screen in self._screens if screen.encounter == fight.id]
        for screen, restarts in yielding(due):
            audience = screen.audience
            if (frame := frames.get(audience)) is None:
                if not sees(audience, action):
                    continue
                try:
                    frame = frames[audience] = encoded(Update(*fight.viewer(audience).latest()))
                except Exception:
                    _start_afresh(screen)
                    continue
            # Drawing may pause. If the screen started over meanwhile, its snapshot holds this action.
            if screen.restarts == restarts:
                screen.send(frame)
