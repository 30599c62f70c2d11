"""What the servers of one table tell each other, and never store: who is connected, and the replay.

Each server announces its whole state whenever that changes, and again at every heartbeat. So a lost note
does no harm, and a server that was killed stops announcing and is forgotten.
"""

import asyncio
import secrets
import time
from collections.abc import Callable
from typing import NamedTuple, Protocol

import msgspec

from domain.model.state import DM
from server.store.feed import HEARTBEAT_SECONDS, Feed

_SILENT_SECONDS = 3 * HEARTBEAT_SECONDS


class ReplayPoint(NamedTuple):
    """`at` is a position of the DM's. `over` is the live fight and position when the replay began."""

    encounter: str
    at: int
    over: tuple[str, int]


class Note(msgspec.Struct, frozen=True):
    """Of two replays (`scene`), the higher `stamp` wins. `asking` makes other servers announce at once."""

    server: str
    seats: frozenset[str] = frozenset()
    screens: int = 0
    stamp: int = 0
    scene: ReplayPoint | None = None
    asking: bool = False


class LocalScreens(Protocol):
    """This server's screens of one table."""

    replay_point: ReplayPoint | None

    def own_seats(self) -> frozenset[str]: ...

    def own_screens(self) -> int: ...

    async def follow_replay(self, point: ReplayPoint | None, is_latest: Callable[[], bool]) -> None: ...

    def dm_left(self) -> None: ...

    def send_table(self) -> None: ...


class Peers:
    def __init__(self, table_id: str, feed: Feed, local: LocalScreens) -> None:
        self._table_id = table_id
        self._local = local
        self._feed = feed
        self._announced = Note(secrets.token_hex(6))
        self._stamp = 0
        self._notes: dict[str, tuple[Note, float]] = {}
        self._following: set[asyncio.Task[None]] = set()
        self._has_had_beat = False
        feed.subscribe(table_id, self)

    @property
    def seats(self) -> set[str]:
        return {seat for note, _ in self._notes.values() for seat in note.seats}

    @property
    def screens(self) -> int:
        return sum(note.screens for note, _ in self._notes.values())

    def announce_replay(self) -> None:
        """This server's replay, or the end of one, overrides every earlier announcement."""
        self._stamp = max(self._stamp + 1, time.time_ns())
        self.announce()

    def announce(self, *, again: bool = False, asking: bool = False) -> None:
        local = self._local
        note = Note(
            self._announced.server, local.own_seats(), local.own_screens(), self._stamp, local.replay_point
        )
        if asking or note != self._announced or (again and (note.seats or note.screens or note.scene)):
            self._announced = note
            # A note replaces an unsent one, so a new server keeps asking until it has heard from another.
            sent = msgspec.structs.replace(note, asking=not self._has_had_beat and not self._notes)
            self._feed.publish(self._table_id, msgspec.json.encode(sent).decode())

    def on_note(self, note: str) -> None:
        try:
            read = msgspec.json.decode(note, type=Note)
        except msgspec.DecodeError:
            # The note is from a server of another release.
            return
        if read.server == self._announced.server:
            return
        if read.stamp > self._stamp:
            self._stamp = read.stamp
            task = asyncio.create_task(
                self._local.follow_replay(read.scene, lambda: read.stamp == self._stamp)
            )
            self._following.add(task)
            task.add_done_callback(self._following.discard)
        self._set_notes(self._notes | {read.server: (read, time.monotonic())})
        if read.asking:
            self.announce(again=True)

    def on_heartbeat(self) -> None:
        self._has_had_beat = True
        since = time.monotonic() - _SILENT_SECONDS
        self._set_notes({server: heard for server, heard in self._notes.items() if heard[1] > since})
        self.announce(again=True)

    def _set_notes(self, notes: dict[str, tuple[Note, float]]) -> None:
        seats, screens = self.seats, self.screens
        self._notes = notes
        if DM in seats - self.seats:
            self._local.dm_left()
        if (seats, screens) != (self.seats, self.screens):
            self._local.send_table()
