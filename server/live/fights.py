"""A stored fight, open in memory."""

import hashlib
import logging
from collections.abc import Callable, Mapping

import msgspec

from domain.events import FightCreated
from domain.history import Action
from domain.refusal import Refusal
from projections.audience import Audience
from projections.timeline import sees
from projections.viewer import Viewer
from server import rules
from server.files import documents
from server.files.encounters import Encounter
from server.game import Game, Shown
from server.live.journal import Journal
from server.protocol import Ack, CommandRequest
from server.scripts import run_script
from server.store import chain
from server.store.chain import Line, Receipt, Tip
from server.store.streams import Store
from server.typed.reader import read_command

_log = logging.getLogger("roundkeeper")


def stream_of(encounter_id: str) -> str:
    return f"encounter:{encounter_id}"


def first_lines(encounter: Encounter) -> list[Line]:
    """A new fight as it will be stored. One refused line refuses the whole file."""
    game = Game(encounter.rules)
    for number, outcome in run_script(game, encounter):
        if isinstance(outcome, Refusal):
            outcome.path = ("script", number - 1)
            raise documents.located(outcome, encounter.text)
    lines: list[Line] = []
    tip = Tip()
    for action in game.timeline.history.actions:
        written, tip = chain.write(tip, action)
        lines += written
    return lines


class LiveFight:
    game: Game

    def __init__(
        self, store: Store, encounter_id: str, changed: Callable[["LiveFight", Action], None]
    ) -> None:
        self.id = encounter_id
        self.journal = Journal(store, stream_of(encounter_id), self._apply)
        self._changed = changed
        self._receipts: dict[tuple[str, str], Receipt] = {}
        self._viewers: dict[Audience, Viewer] = {}

    async def load(self) -> None:
        try:
            await self.journal.catch_up()
        except Refusal:
            raise
        except Exception as error:
            _log.exception("The fight %s cannot be replayed.", self.id)
            raise Refusal("unavailable", "This fight cannot be replayed. The terminal says why.") from error
        if not hasattr(self, "game"):
            raise Refusal("unavailable", "The stored log of this fight is missing.")

    def _apply(self, action: Action, receipt: Receipt | None) -> None:
        if isinstance(first := action.events[0], FightCreated):
            self.game = Game(rules.stored(first.ruleset))
        self.game.timeline.append(action)
        if receipt is not None:
            self._receipts[action.seat, receipt.id] = receipt
        self._changed(self, action)

    def viewer(self, audience: Audience) -> Viewer:
        if audience not in self._viewers:
            self._viewers[audience] = Viewer(self.game.timeline, audience)
        return self._viewers[audience]

    def has_stored(self, seat: str, command_id: str) -> bool:
        return (seat, command_id) in self._receipts

    async def execute(
        self, request: CommandRequest, audience: Audience, dice: Callable[[], Mapping[str, str]]
    ) -> Ack:
        """Decide, store, push, and only then acknowledge. A repeat gets the first answer."""
        if (request.text is None) == (request.command is None):
            raise Refusal("invalid", 'A command needs either "text" or "command", and not both.')
        digest = hashlib.sha256(msgspec.json.encode(request.command or request.text)).hexdigest()[:16]

        async def change() -> Ack:
            if not self.has_stored(audience.seat, request.id):
                command = request.command or read_command(request.text or "")
                outcome = self.game.decide(command, audience, request.expect, dice())
                position = self.game.timeline.position(audience)
                if isinstance(outcome, Shown):
                    return Ack(request.id, position, outcome.previews)
                await self.journal.append(
                    outcome, Receipt(request.id, digest, position + sees(audience, outcome))
                )
            receipt = self._receipts[audience.seat, request.id]
            if receipt.digest != digest:
                raise Refusal(
                    "invalid", "That id already belongs to another command. Give each command its own."
                )
            return Ack(request.id, receipt.position)

        return await self.journal.in_turn(change)
