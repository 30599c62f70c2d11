"""A stored fight, open in memory."""

import hashlib
from bisect import bisect_right
from collections.abc import Callable, Mapping

import msgspec

from domain.events import FightCreated
from domain.history import Action
from domain.refusal import Refusal
from projections.audience import Audience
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
        self._receipts: dict[tuple[str, str], tuple[str, int]] = {}
        self._viewers: dict[Audience, Viewer] = {}

    def _apply(self, action: Action, receipt: Receipt | None) -> None:
        if isinstance(first := action.events[0], FightCreated):
            self.game = Game(rules.stored(first.ruleset))
        self.game.timeline.append(action)
        if receipt is not None:
            self._receipts[action.seat, receipt.id] = (receipt.digest, action.number)
        self._changed(self, action)

    def viewer(self, audience: Audience) -> Viewer:
        if audience not in self._viewers:
            self._viewers[audience] = Viewer(self.game.timeline, audience)
        return self._viewers[audience]

    async def execute(
        self, request: CommandRequest, audience: Audience, dice: Callable[[], Mapping[str, str]]
    ) -> Ack:
        """Decide, store, push, and only then acknowledge. A repeat gets the first answer."""
        if (request.text is None) == (request.command is None):
            raise Refusal("invalid", 'A command needs either "text" or "command".')
        content = msgspec.json.encode(request.command or request.text)
        receipt = Receipt(request.id, hashlib.sha256(content).hexdigest()[:16])

        async def change() -> Ack:
            timeline = self.game.timeline
            if (audience.seat, request.id) not in self._receipts:
                command = request.command or read_command(request.text or "")
                outcome = self.game.decide(command, audience, request.expect, dice())
                if isinstance(outcome, Shown):
                    return Ack(request.id, timeline.position(audience), outcome.previews)
                await self.journal.append(outcome, receipt)
            digest, number = self._receipts[audience.seat, request.id]
            if digest != receipt.digest:
                raise Refusal(
                    "invalid", "That id already belongs to another command. Give each command its own."
                )
            return Ack(request.id, bisect_right(timeline.numbers(audience), number) - 1)

        return await self.journal.in_turn(change)
