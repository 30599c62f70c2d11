"""What the servers of one table tell each other, and never store: who is connected, and the replay.

Each says all that it knows whenever that changes, and again at every beat. So a lost note does no harm,
and a server that was killed falls silent and is forgotten.
"""

import asyncio
import secrets
import time
from contextlib import suppress
from typing import TYPE_CHECKING, NamedTuple

import msgspec

from domain.model.state import DM
from domain.refusal import Refusal
from server.store.feed import BEAT_SECONDS, Feed

if TYPE_CHECKING:
    from server.application.open_table import OpenTable

_SILENT_SECONDS = 3 * BEAT_SECONDS


class Scene(NamedTuple):
    """A position of a fight, as the DM counts, and how far play had come when it was put on the screens."""

    encounter: str
    at: int
    over: tuple[str, int]


class Note(msgspec.Struct, frozen=True):
    """Of two replays, that with the higher `stamp` holds. A newcomer is `asking` to hear the others."""

    server: str
    seats: frozenset[str] = frozenset()
    screens: int = 0
    stamp: int = 0
    scene: Scene | None = None
    asking: bool = False


class Peers:
    def __init__(self, open_table: "OpenTable", feed: Feed) -> None:
        self._open_table = open_table
        self._feed = feed
        self._said = Note(secrets.token_hex(6))
        self._stamp = 0
        self._notes: dict[str, tuple[Note, float]] = {}
        self._staging: set[asyncio.Task[None]] = set()
        self._beaten = False
        feed.correspond(open_table.id, self)

    @property
    def seats(self) -> set[str]:
        return {seat for note, _ in self._notes.values() for seat in note.seats}

    @property
    def screens(self) -> int:
        return sum(note.screens for note, _ in self._notes.values())

    def decide_replay(self) -> None:
        """What is on this server's screens now outdoes all that was said before."""
        self._stamp = max(self._stamp + 1, time.time_ns())
        self.say()

    def say(self, *, again: bool = False, asking: bool = False) -> None:
        broadcaster = self._open_table.screens
        note = Note(
            self._said.server, broadcaster.own_seats, broadcaster.own_screens, self._stamp, broadcaster.scene
        )
        if asking or note != self._said or (again and (note.seats or note.screens or note.scene)):
            self._said = note
            # Until it has heard from them, a newcomer asks in every note: each replaces an unsent one.
            sent = msgspec.structs.replace(note, asking=not self._beaten and not self._notes)
            self._feed.pass_round(self._open_table.id, msgspec.json.encode(sent).decode())

    def read_note(self, note: str) -> None:
        try:
            read = msgspec.json.decode(note, type=Note)
        except msgspec.DecodeError:
            # From another release.
            return
        if read.server == self._said.server:
            return
        if read.stamp > self._stamp:
            self._stamp = read.stamp
            task = asyncio.create_task(self._stage(read))
            self._staging.add(task)
            task.add_done_callback(self._staging.discard)
        self._know(self._notes | {read.server: (read, time.monotonic())})
        if read.asking:
            self.say(again=True)

    async def _stage(self, note: Note) -> None:
        with suppress(Refusal):
            if note.scene is not None:
                await self._open_table.refresh()
            view = note.scene and await self._open_table.screens.view_of(note.scene)
            # If play has gone on since, that has ended it.
            if note.stamp == self._stamp and (
                not note.scene or note.scene.over == self._open_table.screens.progress
            ):
                self._open_table.screens.replay(view, note.scene)

    def beat(self) -> None:
        self._beaten = True
        since = time.monotonic() - _SILENT_SECONDS
        self._know({server: heard for server, heard in self._notes.items() if heard[1] > since})
        self.say(again=True)

    def _know(self, notes: dict[str, tuple[Note, float]]) -> None:
        seats, screens = self.seats, self.screens
        self._notes = notes
        if DM in seats - self.seats:
            self._open_table.screens.dm_left()
        if (seats, screens) != (self.seats, self.screens):
            self._open_table.screens.send_table()
