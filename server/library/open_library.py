"""A table's stored library, read when it is first used."""

import asyncio
import re
import time
from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeVar

from domain.engine.ruleset import Ruleset
from domain.mechanics import roster
from domain.model import definitions, library
from domain.model.commands import AddCombatants, Command
from domain.model.creatures import Creature
from domain.model.definitions import Definition, DefinitionEvent
from domain.model.history import Action
from domain.model.library import Entry, LibraryEvent
from domain.model.state import Fight
from domain.refusal import Refusal
from server import pacing
from server.formats.files.definitions import OwnEntries, copied_into, document_in, names_own
from server.formats.files.encounters import Encounter
from server.library import adding, summoning
from server.library.capacity import Capacity
from server.library.catalog import Catalog
from server.library.shipped import shipped
from server.library.upgrading import upgraded
from server.store.chain import Receipt
from server.store.clock import dm_only_action
from server.store.event_stream import EventStream
from server.store.streams import Store

T = TypeVar("T")
_MAY_NAME_A_CREATURE = re.compile(r"\b(add|cast|do|set)\b", re.IGNORECASE)
_BATCH = 50
"""Events in one action. Writing or reading one holds the event loop, so a large import is many."""


def stream_of(key: str) -> str:
    """The key is the table's id or, for a library that was restored, that id, a colon and more."""
    return f"library:{key}"


def _evolved(
    own: dict[str, Entry], defined: dict[str, Definition], events: Sequence[LibraryEvent]
) -> tuple[dict[str, Entry], dict[str, Definition], Catalog]:
    for event in map(upgraded, events):
        if isinstance(event, DefinitionEvent):
            defined[event.definition] = definitions.evolve(defined.get(event.definition), event)
        elif entry := library.evolve(own.get(event.entry) or shipped().by_id.get(event.entry), event):
            own[entry.id] = entry
    return own, defined, Catalog({**shipped().by_id, **own}, defined) if own or defined else shipped()


class OpenLibrary:
    def __init__(self, store: Store, key: str) -> None:
        self.key = key
        self._event_stream = EventStream(store, stream_of(key), self._apply)
        self._entries: dict[str, Entry] = {}
        self._definitions: dict[str, Definition] = {}
        self._unapplied: list[LibraryEvent] = []
        self._catalog: Catalog | None = None
        self._actions = 0
        self._before_change: Catalog | None = None
        self.capacity = Capacity()
        self._used = time.monotonic()

    def is_idle(self, since: float) -> bool:
        """Whether it holds a catalogue that nobody has used since then, or is using now."""
        is_loaded = bool(self._entries or self._unapplied) or self._catalog is not None
        return is_loaded and self._used < since and not self._event_stream.lock.locked()

    def _apply(self, action: Action, _: Receipt | None) -> None:
        for event in action.events:
            assert isinstance(event, LibraryEvent)
            self._unapplied.append(event)
        self._actions += 1
        self._catalog = None

    async def _indexed(self) -> Catalog:
        if self._catalog is None:
            events = tuple(self._unapplied)
            evolved = await asyncio.to_thread(_evolved, dict(self._entries), dict(self._definitions), events)
            self._entries, self._definitions, self._catalog = evolved
            del self._unapplied[: len(events)]
        return self._catalog

    async def _catch_up(self) -> Catalog:
        self._used = time.monotonic()
        await self._event_stream.catch_up()
        return await self._indexed()

    async def catalog(self) -> Catalog:
        """The library as any server last stored it; during an import, as it was before, so no `add` waits."""
        return self._before_change or await self._event_stream.in_turn(self._catch_up)

    async def change(self, decide: Callable[[Catalog], tuple[Sequence[LibraryEvent], T]]) -> T:
        """Store the events that `decide` gives, and return its answer. `decide` runs in a thread."""

        async def attempt() -> T:
            catalog = self._before_change = await self._catch_up()
            try:
                events, answer = await asyncio.to_thread(decide, catalog)
                await asyncio.to_thread(self.capacity.require, catalog, events)
                await self._append(events)
                # Indexing now keeps the DM's next search from waiting for it.
                await self._indexed()
            finally:
                self._before_change = None
            return answer

        return await self._event_stream.in_turn(attempt)

    async def _append(self, events: Sequence[LibraryEvent]) -> None:
        for start in range(0, len(events), _BATCH):
            try:
                await self._event_stream.append(dm_only_action(self._actions, events[start : start + _BATCH]))
            except Refusal as refusal:
                if start:
                    refusal.message = (
                        f"The store failed after {start:,} of {len(events):,} creatures. Import the file "
                        "again for the rest: it makes no duplicates."
                    )
                raise

    async def resolved(self, command: AddCombatants, fight: Fight, rules: Ruleset) -> AddCombatants:
        if not adding.may_mean_library(command, fight):
            return command
        try:
            catalog = await self.catalog()
        except Refusal:
            # A library that cannot be read must not keep the DM from making a creature on the spot.
            if command.library or not roster.stands_alone(command.creature or {}):
                raise
            return command
        return await pacing.sliced(adding.resolved, command, fight, rules, catalog)

    async def own_entries(self) -> OwnEntries:
        """A library that cannot be read must not keep the DM from using what is shipped."""
        try:
            return (await self.catalog()).own_entries
        except Refusal:
            return {}

    async def with_definitions(self, command: Command, rules: Ruleset) -> Command:
        """The command with the table's own spells and features written out. Only the DM's may come here."""
        if not (document := document_in(command)) or not await pacing.sliced(names_own, document, rules):
            return command
        return await pacing.sliced(copied_into, command, await self.own_entries(), rules)

    async def to_summon(self, fight: Fight, rules: Ruleset, *, for_dm: bool) -> dict[str, Creature]:
        found = partial(summoning.creatures, await self.catalog(), rules, fight.edition, for_dm=for_dm)
        return await pacing.sliced(found)

    async def for_script(self, encounter: Encounter) -> Catalog | None:
        return (
            await self.catalog()
            if any(_MAY_NAME_A_CREATURE.search(line) for line in encounter.script)
            else None
        )
