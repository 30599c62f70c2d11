"""Keeping a table's list of fights: renaming, archiving and deleting them, and telling them apart."""

from collections import Counter
from collections.abc import Iterable

from domain import names
from domain.model import table as t
from domain.model.events import Event
from domain.model.state import DM, Combatant
from domain.model.table import Table
from domain.refusal import Refusal
from server.application.open_fight import OpenFight, stream_of
from server.application.open_table import OpenTable
from server.application.stored_table import listed_in, no_such_fight
from server.protocol import Outline


async def rename(open_table: OpenTable, encounter_id: str, name: str) -> None:
    def decide(table: Table) -> list[Event]:
        is_new = listed_in(table, encounter_id).title != name
        return [t.EncounterRenamed(encounter_id, name)] if is_new else []

    await open_table.change(DM, decide)


async def archive(open_table: OpenTable, encounter_id: str, archived: bool) -> None:
    def decide(table: Table) -> list[Event]:
        listed_in(table, encounter_id)
        if archived and table.showing == encounter_id:
            raise Refusal("not-allowed", "That fight is showing. Show another one first.")
        return [t.EncounterArchived(encounter_id, archived)]

    await open_table.change(DM, decide)


async def set_deleted(open_table: OpenTable, encounter_id: str, *, deleted: bool) -> None:
    """The party first takes all that the fight did to it, so its record needs no deleted fight."""
    if encounter_id not in open_table.table.encounters:
        raise no_such_fight()
    if deleted:
        await open_table.party.write_back()
    elif not await open_table.store.last(stream_of(encounter_id)):
        raise Refusal("not-found", "That fight has been purged. Only a backup of your own can hold it.")

    def decide(table: Table) -> list[Event]:
        if encounter_id not in table.encounters or table.encounters[encounter_id].deleted == deleted:
            return []
        return [*open_table.party.with_deferred(table).events, t.EncounterDeleted(encounter_id, deleted)]

    await open_table.change(DM, decide)


def outline(fight: OpenFight) -> Outline:
    history = fight.game.timeline.history
    state, everyone = history.fight, list(history.fight.staying())
    return Outline(
        _by_kind(c for c in everyone if c.creature.side != "enemies"),
        _by_kind(c for c in everyone if c.creature.side == "enemies"),
        state.round,
        "" if state.phase == "preparing" else history.standing.head.last_sent.action.time,
    )


def _by_kind(combatants: Iterable[Combatant]) -> tuple[str, ...]:
    everyone = [(names.unnumbered(combatant.name), combatant.name) for combatant in combatants]
    counts = Counter(kind for kind, _ in everyone)
    words = (f"{kind} ×{counts[kind]}" if counts[kind] > 1 else name for kind, name in everyone)
    return tuple(dict.fromkeys(words))
