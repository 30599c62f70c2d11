"""A stored fight, open in memory."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Mapping
from functools import partial
from itertools import takewhile
from typing import TYPE_CHECKING

from domain.model.commands import AddCombatants, Command
from domain.model.events import FightCreated, FightEnded
from domain.model.history import MOVES, Action, History
from domain.model.party import Party
from domain.model.table import Table
from domain.refusal import Refusal
from domain.write_back import Source, WriteBack, party_for
from projections.audience import Audience
from projections.updates.timeline import sees
from projections.updates.viewer import Viewer
from projections.updates.viewers import Viewers
from server import pacing, rules
from server.application.game import Game, Shown
from server.application.scripts import run_script
from server.application.withdrawals import Withdrawals
from server.formats.files import documents
from server.formats.files.encounters import Encounter
from server.formats.typed.reader import read_command
from server.library.catalog import Catalog
from server.protocol import Ack, CommandRequest, Withdrawn
from server.store import chain
from server.store.chain import Receipt, StoredLine, Tip
from server.store.event_stream import EventStream
from server.store.streams import Store

if TYPE_CHECKING:
    from server.application.open_table import OpenTable

_TRIES_TO_KEEP_UP = 3
_log = logging.getLogger("roundkeeper")


def stream_of(encounter_id: str) -> str:
    return f"encounter:{encounter_id}"


def rehearsed(encounter: Encounter, party: Party, catalog: Catalog | None = None) -> Game:
    """A new fight, with its script run. One refused line refuses the whole file."""
    game = Game(encounter.rules)
    game.party = party
    for number, outcome in run_script(game, encounter, catalog):
        if isinstance(outcome, Refusal):
            outcome.path = ("script", number - 1)
            raise documents.located(outcome, encounter.text)
    return game


def closing_hash(history: History, endings: Mapping[int, str]) -> str:
    """Once the fight is over, the hash of the last line of the action that ended it."""
    if history.fight.phase != "ended":
        return ""
    standing = (moment.action.number for moment in history.standing.head.back())
    return next((endings[number] for number in standing if number in endings), "")


def first_lines(game: Game) -> list[StoredLine]:
    lines: list[StoredLine] = []
    tip = Tip()
    for action in game.timeline.history.actions:
        written, tip = chain.write(tip, action)
        lines += written
    return lines


class OpenFight:
    game: Game
    _viewers: Viewers

    def __init__(self, store: Store, encounter_id: str, open_table: "OpenTable", table: EventStream) -> None:
        self.id = encounter_id
        self.event_stream = EventStream(
            store, stream_of(encounter_id), self._apply, parent=table, moved=self._moved, lost=table.lose
        )
        self._open_table = open_table
        self._ending_hashes: dict[int, str] = {}
        self._receipts: dict[tuple[str, str], Receipt] = {}
        self._withdrawals = Withdrawals()
        self._writing: asyncio.Task[None] | None = None
        self._caught_up_with: Table | None = None

    @property
    def source(self) -> Source:
        return Source(self.id, self.game.timeline.rules, self.game.timeline.history)

    @property
    def is_up_to_date(self) -> bool:
        """Whether its characters are known to be as the party has them. Only play goes on unrecorded."""
        open_table = self._open_table
        is_played = (
            open_table.showing is None
            or open_table.showing is self
            or open_table.showing.game.fight.phase != "running"
        )
        return is_played and self._caught_up_with is open_table.table

    async def catch_up(self) -> None:
        """Take in what has happened to the characters outside this fight. The caller has its turn."""
        open_table = self._open_table
        if open_table.table.encounters[self.id].standalone:
            self._caught_up_with = open_table.table
            return
        if self is not open_table.showing or open_table.table.encounters[self.id].applied is None:
            await open_table.party.gather(self)
        table = open_table.table
        if update := await pacing.sliced(self._party_update, table):
            await open_table.store_with_table(self, update, None, decided_for=table)
            table = open_table.table
            self.game.party = party_for(table, self.game.timeline.rules.name, self.id)
        self._caught_up_with = table

    def _party_update(self, table: Table) -> Action | None:
        back = WriteBack(table)
        back.settle(self.source)
        self.game.party = party_for(back.table, self.game.timeline.rules.name, self.id)
        return self.game.party_update()

    @property
    def closing_hash(self) -> str:
        return closing_hash(self.game.timeline.history, self._ending_hashes)

    async def load(self) -> None:
        try:
            await self.event_stream.open()
        except Refusal:
            raise
        except Exception as error:
            _log.exception("The fight %s cannot be replayed.", self.id)
            raise Refusal("unavailable", "This fight cannot be replayed. The terminal says why.") from error
        if not hasattr(self, "game"):
            raise Refusal("unavailable", "The stored log of this fight is missing.")
        self._write_ahead()

    def _write_ahead(self) -> None:
        self._writing = asyncio.create_task(pacing.finish(self.game.timeline.write_ahead()))

    def _apply(self, action: Action, receipt: Receipt | None) -> None:
        if type(first := action.events[0]) is FightCreated:
            self.game = Game(rules.stored(first.ruleset))
            self._viewers = Viewers(self.game.timeline)
        timeline = self.game.timeline
        timeline.append(action)
        if type(first) in MOVES:
            self._caught_up_with = None
        if timeline.history.fight.phase == "ended" and FightEnded in map(type, action.events):
            self._ending_hashes[action.number] = self.event_stream.tip.hash
        # A command's id belongs to its own fight, not to a branch or an import of it.
        if receipt is not None and action.number >= self._open_table.table.encounters[self.id].inherited:
            self._receipts[action.seat, receipt.id] = receipt
        if self._viewers:
            self._open_table.screens.push(self, action)
        if self._writing is not None and self._writing.done() and not timeline.is_written:
            self._write_ahead()
        if receipt is not None:
            self._withdrawals.note_stored(action.seat, receipt.id, receipt.position)
        if self is self._open_table.showing and any(screen.watching for screen in self._open_table.screens):
            self._open_table.party.update_screens()

    async def _moved(self) -> None:
        if self._ending_hashes:
            self._open_table.screens.send_table()

    def viewer(self, audience: Audience) -> Viewer:
        return self._viewers[audience]

    async def draw_ahead(self, audience: Audience) -> None:
        """Fill the caches in slices, so that a snapshot can then be drawn and sent with no pause."""
        for _ in range(_TRIES_TO_KEEP_UP):
            view = await pacing.sliced(self.viewer(audience).view)
            if view.position == self.game.timeline.position(audience):
                return

    def has_stored(self, seat: str, command_id: str) -> bool:
        return (seat, command_id) in self._receipts

    def _has_stored_since(self, seat: str, digest: str, position: int) -> bool:
        own = (receipt for (sender, _), receipt in reversed(self._receipts.items()) if sender == seat)
        return any(receipt.digest == digest for receipt in takewhile(lambda r: r.position > position, own))

    async def withdraw(self, seat: str, command_id: str, if_stored: Callable[[Ack], None]) -> Ack | Withdrawn:
        """Gives the command's first answer if it is stored. Otherwise this server will never store it."""

        async def settle() -> Ack | Withdrawn:
            if (receipt := self._receipts.get((seat, command_id))) is not None:
                return Ack(command_id, receipt.position)
            self._withdrawals.add(seat, command_id, if_stored)
            return Withdrawn(command_id)

        # In turn, because the command may be on its way to the disk at this moment.
        return await self.event_stream.take_turn(settle)

    def execute(self, request: CommandRequest, audience: Audience) -> Awaitable[Ack]:
        """Decide, store, push, and only then acknowledge. A repeat gets the first answer."""
        if (request.text is None) == (request.command is None):
            raise Refusal("invalid", 'A command needs either "text" or "command", and not both.')
        return self.event_stream.take_turn(partial(self._execute, request, audience))

    async def _execute(self, request: CommandRequest, audience: Audience) -> Ack:
        digest = chain.digest_of(request.command or request.text)
        if (receipt := self._receipts.get((audience.seat, request.id))) is not None:
            if receipt.digest != digest:
                raise Refusal(
                    "invalid", "That id already belongs to another command. Give each command its own."
                )
            return Ack(request.id, receipt.position)
        if self._withdrawals.has(audience.seat, request.id):
            raise Refusal("stale", "That command was withdrawn.")
        open_table, game = self._open_table, self.game
        command = request.command or read_command(request.text or "")
        if type(command) is AddCombatants:
            # One who has left this fight may come back, with the wounds that they took in it.
            await open_table.party.gather()
        if not self.is_up_to_date:
            await self.catch_up()
        if type(command) is AddCombatants and not game.names_member(command):
            command = await open_table.library.resolved(command, game, audience)
        outcome = await pacing.sliced(self._decide, command, audience, request.expect, digest)
        position = game.timeline.position(audience)
        if isinstance(outcome, Shown):
            return Ack(request.id, position, outcome.previews)
        position += sees(audience, outcome)
        await open_table.store_action(self, outcome, Receipt(request.id, digest, position))
        return Ack(request.id, position)

    def _decide(
        self, command: Command, audience: Audience, expect: int | None, digest: str
    ) -> Action | Shown:
        open_table = self._open_table
        is_repeat = partial(self._has_stored_since, audience.seat, digest, expect or 0)
        outcome = self.game.decide(
            command, audience, expect, open_table.table.dice and open_table.dice_in(self), is_repeat
        )
        if isinstance(outcome, Action):
            # A long undo replays many events, which can be paused only here.
            self.game.timeline.fight_after(outcome)
        return outcome
