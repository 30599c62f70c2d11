"""A stored fight, open in memory. It publishes each stored action to its subscriber."""

import asyncio
import logging
from collections.abc import Callable
from typing import Protocol

from domain.model.events import FightCreated, FightEnded
from domain.model.history import MOVES, Action
from domain.model.table import Table
from domain.refusal import Refusal
from domain.write_back import TableFight
from projections.audience import Audience
from projections.updates.viewer import Viewer
from server import pacing, rules
from server.application.game import Game
from server.application.receipts import Receipts
from server.formats.exports.formats import ExportSource
from server.protocol import Ack, Withdrawn
from server.store.chain import Receipt
from server.store.event_stream import EventStream
from server.store.streams import Store

_TRIES_TO_KEEP_UP = 3
_log = logging.getLogger("roundkeeper")


def stream_of(encounter_id: str) -> str:
    return f"encounter:{encounter_id}"


class FightSubscriber(Protocol):
    def action_applied(self, fight: "OpenFight", action: Action) -> None:
        """Called once the action is durable, whichever server stored it."""

    def send_table(self) -> None:
        """Called when another server may have changed the closing hash."""


class OpenFight:
    """The first `inherited` actions were copied from another fight, by a branch or an import."""

    game: Game

    def __init__(
        self, store: Store, encounter_id: str, parent: EventStream | None = None, inherited: int = 0
    ) -> None:
        self.id = encounter_id
        self._store, lost = store, parent.lose if parent else None
        self.event_stream = EventStream(
            store, stream_of(encounter_id), self._apply, parent=parent, moved=self._moved, lost=lost
        )
        self.subscriber: FightSubscriber | None = None
        self.receipts = Receipts()
        self.viewers: dict[Audience, Viewer] = {}
        self.party_taken_from: Table | None = None
        """The state of the table whose party this fight's characters were last brought in line with."""
        self._inherited = inherited
        self._ending_hashes: dict[int, str] = {}
        self._writing: asyncio.Task[None] | None = None

    @property
    def source(self) -> TableFight:
        return TableFight(self.id, self.game.timeline.rules, self.game.timeline.history)

    @property
    def closing_hash(self) -> str:
        """Once the fight is over, the hash of the last line of the action that ended it."""
        history, endings = self.game.timeline.history, self._ending_hashes
        if history.fight.phase != "ended":
            return ""
        standing = (moment.action.number for moment in history.standing.head.back())
        return next((endings[number] for number in standing if number in endings), "")

    def export_source(self) -> ExportSource:
        stream = self.event_stream
        return ExportSource(self._store, stream.stream, stream.tip, self.game.timeline, self.closing_hash)

    async def load(self, *, follow: bool = True) -> None:
        try:
            await self.event_stream.open(follow=follow)
        except Refusal:
            raise
        except Exception as error:
            _log.exception("The fight %s cannot be replayed.", self.id)
            raise Refusal("unavailable", "This fight cannot be replayed. The terminal says why.") from error
        if not hasattr(self, "game"):
            raise Refusal("unavailable", "The stored log of this fight is missing.")
        if follow:
            self._write_ahead()

    def _write_ahead(self) -> None:
        self._writing = asyncio.create_task(pacing.finish(self.game.timeline.write_ahead()))

    def _apply(self, action: Action, receipt: Receipt | None) -> None:
        if type(first := action.events[0]) is FightCreated:
            self.game = Game(rules.stored(first.ruleset))
        timeline = self.game.timeline
        timeline.append(action)
        if type(first) in MOVES:
            self.party_taken_from = None
        if timeline.history.fight.phase == "ended" and FightEnded in map(type, action.events):
            self._ending_hashes[action.number] = self.event_stream.tip.hash
        # A command's id belongs to its own fight, not to a branch or an import of it.
        if receipt is not None and action.number >= self._inherited:
            self.receipts.add(action.seat, receipt)
        if self.subscriber is not None:
            self.subscriber.action_applied(self, action)
        if self._writing is not None and self._writing.done() and not timeline.is_written:
            self._write_ahead()
        if receipt is not None:
            self.receipts.report_if_withdrawn(action.seat, receipt)

    async def _moved(self) -> None:
        if self.subscriber is not None and self._ending_hashes:
            self.subscriber.send_table()

    def viewer(self, audience: Audience) -> Viewer:
        if audience not in self.viewers:
            self.viewers[audience] = Viewer(self.game.timeline, audience)
        return self.viewers[audience]

    async def draw_ahead(self, audience: Audience) -> None:
        """Fill the caches in slices, so that a snapshot can then be drawn and sent with no pause."""
        for _ in range(_TRIES_TO_KEEP_UP):
            view = await pacing.sliced(self.viewer(audience).view)
            if view.position == self.game.timeline.position(audience):
                return

    async def withdraw(self, seat: str, command_id: str, if_stored: Callable[[Ack], None]) -> Ack | Withdrawn:
        """Gives the command's first answer if it is stored. Otherwise this server will never store it."""

        async def attempt() -> Ack | Withdrawn:
            return self.receipts.withdraw(seat, command_id, if_stored)

        # The withdrawal waits in the fight's queue, because its command may be on the way to the disk.
        return await self.event_stream.take_turn(attempt)
