"""The screens that are connected to a table, and what each is sent."""

import asyncio
import logging
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING

from domain.model.history import Action
from domain.model.state import DM
from domain.refusal import Refusal
from domain.slicing import without_pause, yielding
from projections.audience import THE_DM, THE_TABLE, Audience
from projections.shapes import View
from projections.updates.timeline import sees, told_as
from server import pacing
from server.application.open_fight import OpenFight
from server.application.peers import Peers, Scene
from server.application.screens import TRY_AGAIN, UNAUTHORIZED, Screen, encoded, update_frame
from server.application.table_frames import table_frame
from server.protocol import Refused, Replay, Snapshot
from server.store.feed import Feed

if TYPE_CHECKING:
    from server.application.open_table import OpenTable

_log = logging.getLogger("roundkeeper")


def _start_afresh(screen: Screen) -> None:
    """What is stored stands, even if one view of it cannot be drawn."""
    _log.exception("A screen could not be brought up to date.")
    screen.close(TRY_AGAIN)


def _apart(fight: OpenFight) -> set[str] | None:
    try:
        return fight.game.timeline.apart()
    except Exception:
        # Each screen meets the same fault in its own update, and starts afresh.
        return None


class Broadcaster:
    def __init__(self, open_table: "OpenTable", feed: Feed | None) -> None:
        self.replaying: View | None = None
        self.scene: Scene | None = None
        self.peers = Peers(open_table, feed) if feed else None
        self._open_table = open_table
        self._screens: set[Screen] = set()
        self._telling: asyncio.Handle | None = None

    def __iter__(self) -> Iterator[Screen]:
        return iter(self._screens)

    def __len__(self) -> int:
        return len(self._screens)

    @property
    def own_seats(self) -> frozenset[str]:
        return frozenset(screen.caller.seat for screen in self._screens)

    @property
    def own_screens(self) -> int:
        return sum(screen.caller.role == "screen" for screen in self._screens)

    def connected_seats(self) -> frozenset[str]:
        """On any server, as are the table screens."""
        return self.own_seats | self.peers.seats if self.peers else self.own_seats

    def table_screens(self) -> int:
        return self.own_screens + (self.peers.screens if self.peers else 0)

    async def draw_ahead(self, fight: OpenFight | None, audience: Audience) -> None:
        """Comes before a snapshot. One that cannot be drawn is dealt with where it is sent."""
        if fight is not None:
            with suppress(Exception):
                await fight.draw_ahead(audience)

    def connect(self, screen: Screen) -> None:
        screen.audience = self._open_table.audience(screen.caller)
        self._send_snapshot(screen)
        if self.replaying is not None:
            self._send_replay(screen)
        self._screens.add(screen)
        self.send_table([screen])
        self._tell_who_is_here()

    def disconnect(self, screen: Screen) -> None:
        self._screens.discard(screen)
        if screen.audience.is_dm:
            self.dm_left()
        self._tell_who_is_here()

    def _tell_who_is_here(self) -> None:
        """Once for all who come or go in one turn of the loop, since it looks at every screen."""
        self._telling = self._telling or asyncio.get_running_loop().call_soon(self._tell_now)

    def _tell_now(self) -> None:
        self._telling = None
        self.send_table()
        if self.peers:
            self.peers.say()

    def dm_left(self) -> None:
        if self.replaying is not None and DM not in self.connected_seats():
            # Nobody is left to end it.
            self._decide_replay(None, None)

    async def follow_table(self) -> None:
        """Access changes at once. The snapshots follow one at a time, since each may be large."""
        outdated = []
        for screen in self._screens:
            try:
                audience = self._open_table.audience(self._open_table.caller(screen.caller.token))
            except Refusal as refusal:
                screen.close(UNAUTHORIZED, encoded(Refused(None, refusal.code, refusal.message)))
                continue
            fight = self.fight_on(screen)
            if (fight and fight.id) != screen.encounter or audience != screen.audience:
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

    def fight_on(self, screen: Screen) -> OpenFight | None:
        return self._open_table.opened(screen.watching) or self._open_table.showing

    async def watch(self, screen: Screen, encounter_id: str | None) -> None:
        """Let a DM's screen follow a fight that is not showing or, with none, the one that is."""
        if not screen.audience.is_dm:
            raise Refusal("forbidden", "Only the DM can look at another fight.")
        await self._open_table.refresh()
        if encounter_id is not None:
            await self._open_table.party.update(await self._open_table.fight(encounter_id))
        await self.draw_ahead(
            self._open_table.opened(encounter_id) or self._open_table.showing, screen.audience
        )
        screen.watching = encounter_id
        self._send_snapshot(screen)
        self.send_table()

    @property
    def progress(self) -> tuple[str, int]:
        """How far play has come on the table screens."""
        fight = self._open_table.showing
        return (fight.id, fight.game.timeline.position(THE_TABLE)) if fight else ("", 0)

    async def show_replay(self, encounter_id: str, at: int | None) -> None:
        """Put an earlier view on the table screens of every server, or end that. Nothing of it is stored."""
        await self._open_table.fight(encounter_id)
        scene = None if at is None else Scene(encounter_id, at, self.progress)
        self._decide_replay(scene and await self.view_of(scene), scene)

    async def view_of(self, scene: Scene) -> View:
        fight = await self._open_table.fight(scene.encounter)
        number, _ = fight.game.timeline.at(THE_DM, scene.at)
        position = bisect_right(fight.game.timeline.numbers(THE_TABLE), number) - 1
        return await pacing.sliced(fight.viewer(THE_TABLE).view, position)

    def _decide_replay(self, view: View | None, scene: Scene | None) -> None:
        self.replay(view, scene)
        if self.peers:
            self.peers.decide_replay()

    def replay(self, view: View | None, scene: Scene | None = None) -> None:
        """On this server alone. Each ends it for itself when play goes on."""
        if view is not None or self.replaying is not None:
            self.replaying, self.scene = view, scene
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
        """To all, unless some are named. Screens that came by the same link share one frame."""
        frames: dict[tuple[str, str, str | None], bytes] = {}
        for screen in self._screens if screens is None else screens:
            if not screen.wants_table or screen.closed is not None:
                continue
            key = screen.caller.token, screen.origin, screen.watching
            if (frame := frames.get(key)) is None:
                frame = frames[key] = encoded(without_pause(partial(table_frame, self._open_table, screen)))
            if frame != screen.last_table_frame:
                screen.last_table_frame = frame
                screen.send(frame)

    def push(self, fight: OpenFight, action: Action) -> None:
        if self.replaying is not None and fight is self._open_table.showing and sees(THE_TABLE, action):
            self.replay(None)
        # Seats share the table's update where they can, and what is shared is encoded once.
        frames: dict[Audience, bytes] = {}
        due = [(screen, screen.restarts) for screen in self._screens if screen.encounter == fight.id]
        apart = _apart(fight)
        for screen, restarts in yielding(due):
            audience = told_as(screen.audience, apart)
            if (frame := frames.get(audience)) is None:
                if not sees(audience, action):
                    continue
                try:
                    frame = frames[audience] = update_frame(*fight.viewer(audience).latest())
                except Exception:
                    _start_afresh(screen)
                    continue
            # Drawing may pause. If the screen started over meanwhile, its snapshot holds this action.
            if screen.restarts == restarts:
                screen.send(frame)
