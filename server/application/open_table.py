"""A table in play: its stored state with its party, library and screens, and the path of each command."""

import time
from functools import partial

from domain.mechanics.creature_nodes import LibraryNeededError
from domain.model.commands import AddCombatants, Command, EditCreature, SetField, Undo
from domain.model.creatures import Creature
from domain.model.history import Action
from domain.refusal import Refusal
from projections.audience import Audience
from projections.updates.timeline import sees
from projections.updates.unseen_actions import repeated_after
from server import pacing
from server.application.broadcaster import Broadcaster
from server.application.game import Previews
from server.application.metering import metered
from server.application.network import Reach
from server.application.open_fight import OpenFight
from server.application.party import OpenParty
from server.application.rate_limits import Pace
from server.application.receipts import require_same_command
from server.application.screens import Caller
from server.application.stored_table import StoredTable
from server.formats.typed.reader import read_command
from server.library.open_library import OpenLibrary
from server.protocol import Ack, CommandRequest
from server.store import chain
from server.store.chain import Receipt
from server.store.streams import Store

_WITH_A_STAT_BLOCK = (AddCombatants, EditCreature, SetField)


class OpenTable(StoredTable):
    def __init__(self, store: Store, table_id: str, reach: Reach, rate_limit: int) -> None:
        super().__init__(store, table_id)
        self.reach = reach
        self.party = OpenParty(self)
        self._library = OpenLibrary(store, table_id)
        self.screens = Broadcaster(self, self.party, reach)
        self.subscriber = self.screens
        self._swept = time.monotonic()
        self._pace = Pace(rate_limit)

    @property
    def library(self) -> OpenLibrary:
        """A restore gives the table another library."""
        if self._library.key != (key := self.table.library or self.id):
            self._library = OpenLibrary(self.store, key)
        return self._library

    async def load(self) -> None:
        await super().load()
        if self.screens.peers and self.table.salt:
            self.screens.peers.announce(asking=True)

    def sweep(self) -> bool:
        """Evict idle fights, and an idle library. Gives whether any of them is still in memory."""
        since, self._swept = self._swept, time.monotonic()
        if idle := self.library.is_idle(since):
            self._library = OpenLibrary(self.store, self.library.key)
        for screen in self.screens:
            self._fights.get(screen.encounter or "")
        self._fights.get(self.table.showing or "")
        return self._fights.sweep() or idle

    async def fight_for(self, audience: Audience, encounter_id: str) -> OpenFight:
        """A fight that was never shown is the DM's alone."""
        listed = self.table.encounters.get(encounter_id)
        fight = await self.fight(encounter_id if listed and (listed.was_shown or audience.is_dm) else "")
        if fight.event_stream.behind():
            await fight.event_stream.settle()
        await self.party.update(fight)
        return fight

    @metered
    async def execute(
        self, caller: Caller, encounter_id: str | None, request: CommandRequest, *, fresh: bool = False
    ) -> Ack:
        """Decide, store, push, and only then acknowledge. `fresh`: the caller has just called `refresh`."""
        if self.store.feed and not fresh:
            await self.refresh()
            caller = self.caller(caller.token)
        audience = self.audience(caller)
        if not audience.seat:
            raise Refusal("forbidden", "This link only shows the fight.")
        encounter_id, fight = encounter_id or self.table.showing, self.showing
        if encounter_id is None:
            raise Refusal("not-found", "This table has no fight yet.")
        if fight is None or fight.id != encounter_id or fight.event_stream.behind():
            fight = await self.fight_for(audience, encounter_id)
        if not fight.receipts.get(audience.seat, request.id):
            # If a stored command were refused as too fast, its sender would send it again under a new id.
            self._pace.take(audience.seat)
        execute = partial(self._execute, fight, audience, request, request.given())
        return await fight.event_stream.take_turn(execute)

    async def _execute(
        self, fight: OpenFight, audience: Audience, request: CommandRequest, given: Command | str
    ) -> Ack:
        digest, earlier = chain.digest_of(given), fight.receipts.get(audience.seat, request.id)
        if earlier:
            require_same_command(earlier, digest)
            return Ack(request.id, earlier.position)
        if fight.receipts.is_withdrawn(audience.seat, request.id):
            raise Refusal("stale", "That command was withdrawn.")
        command, game = read_command(given) if isinstance(given, str) else given, fight.game
        if type(command) is AddCombatants:
            # A character who has left this fight may come back, with the wounds that they took in it.
            await self.party.write_back()
        if not self.party.is_current_in(fight):
            await self.party.copy_into(fight)
        if audience.is_dm and type(command) in _WITH_A_STAT_BLOCK:
            command = await self.library.with_definitions(command, game.timeline.rules)
        if type(command) is AddCombatants and audience.is_dm and not game.names_member(command):
            # A player's command never reaches the library, so no refusal can reveal what it holds.
            command = await self.library.resolved(command, game.fight, game.timeline.rules)
        decide = partial(self._decide, fight, command, audience, request.expect, digest)
        try:
            outcome = await pacing.sliced(decide, None, None)
        except LibraryNeededError:
            to_summon = partial(self.library.to_summon, game.fight, game.timeline.rules)
            own, other = await to_summon(for_dm=audience.is_dm), await to_summon(for_dm=not audience.is_dm)
            outcome = await pacing.sliced(decide, own, other)
        position = game.timeline.position(audience)
        if isinstance(outcome, Previews):
            return Ack(request.id, position, outcome.previews)
        receipt = Receipt(request.id, digest, position + sees(audience, outcome))
        then = (
            await pacing.sliced(repeated_after, game.timeline, audience, outcome)
            if type(command) is Undo
            else ()
        )
        if self.party.can_defer(fight, outcome):
            await fight.event_stream.append(outcome, receipt, then=then)
        else:
            await self.store_with_table(fight, outcome, receipt, then=then)
        return Ack(request.id, receipt.position)

    def _decide(
        self,
        fight: OpenFight,
        command: Command,
        audience: Audience,
        expect: int | None,
        digest: str,
        *libraries: dict[str, Creature] | None,
    ) -> Action | Previews:
        is_repeat = partial(fight.receipts.has_since, audience.seat, digest, expect or 0)
        outcome = fight.game.decide(command, audience, expect, self._dice_in(fight), is_repeat, *libraries)
        if isinstance(outcome, Action):
            # A long undo replays many events. That is done here, where it runs in slices, and is then cached.
            fight.game.timeline.fight_after(outcome)
        return outcome

    def _dice_in(self, fight: OpenFight) -> dict[str, str]:
        """Each seat's own way to roll, by its characters' ids in this fight."""
        chosen: dict[str, str] = {seat: way for seat, way in self.table.dice.items() if way != "default"}
        for combatant in fight.game.fight.present() if chosen else ():
            if (seat := self.table.seat_of(combatant.player)) and seat.id in chosen:
                chosen[combatant.id] = chosen[seat.id]
        return chosen
