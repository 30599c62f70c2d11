"""A table's pictures: keeping them, giving them to combatants and fights, and who may fetch which."""

import secrets
from collections.abc import Iterable
from contextlib import suppress

from msgspec.structs import replace

from domain import names
from domain.model import table as t
from domain.model.commands import SetPortrait
from domain.model.events import Event
from domain.model.party import CharacterStored, key_of
from domain.model.state import DM, Combatant, Fight
from domain.model.table import Table
from domain.refusal import Refusal
from domain.slicing import yielding
from domain.write_back import follows
from projections.audience import THE_TABLE
from projections.secrecy.players import shown_portrait
from server import pacing
from server.application.open_fight import OpenFight
from server.application.open_table import OpenTable
from server.application.screens import Caller
from server.application.stored_table import listed_in
from server.formats.pictures.files import id_of
from server.protocol import CommandRequest
from server.store import single_events

DMS_BYTES, PLAYERS_BYTES = 128 * 2**20, 32 * 2**20
"""The players have room of their own, so that they cannot use up the DM's. Both fit a table's backup."""


def stream_of(table_id: str, picture: str) -> str:
    return f"picture:{table_id}:{picture}"


async def read(open_table: OpenTable, picture: str) -> bytes | None:
    found = await single_events.read(open_table.store, stream_of(open_table.id, picture), t.PictureStored)
    return found.content if found else None


async def keep(
    open_table: OpenTable, contents: Iterable[bytes], seat: str = DM, *, restoring: bool = False
) -> None:
    """The bytes are stored before anything refers to them. A picture that is there already costs nothing.

    A backup's pictures all count as the DM's, so they may fill the players' room too.
    """
    by_player, held = seat != DM, open_table.table.pictures
    by_id = await pacing.sliced(lambda: {id_of(content): content for content in yielding(contents)})
    new = {key: content for key, content in by_id.items() if key not in held}
    used = sum(added.size for added in held.values() if added.by_player == by_player)
    most = PLAYERS_BYTES if by_player else DMS_BYTES + PLAYERS_BYTES * restoring
    if new and used + sum(map(len, new.values())) > most:
        whose = "The players'" if by_player else "The DM's"
        raise Refusal("too-large", f"{whose} pictures at one table can fill at most {most // 2**20} MB.")
    for key, content in new.items():
        await single_events.write(open_table.store, stream_of(open_table.id, key), t.PictureStored(content))
    added = [t.PictureAdded(key, len(content), by_player) for key, content in new.items()]
    await open_table.change(seat, lambda table: [one for one in added if one.picture not in table.pictures])


async def combatant_for(
    open_table: OpenTable, caller: Caller, encounter_id: str, name: str
) -> tuple[OpenFight, Combatant]:
    """The combatant whose picture this caller may change."""
    audience = open_table.audience(caller)
    fight = await open_table.fight_for(audience, encounter_id)
    combatant = fight.game.combatant(name, audience)
    is_own = fight is open_table.showing and combatant.is_character and audience.runs(combatant)
    if not audience.is_dm and not is_own:
        raise Refusal(
            "forbidden", "A player can change only their own character's picture, in the fight on show."
        )
    return fight, combatant


async def set_portrait(
    open_table: OpenTable, caller: Caller, fight: OpenFight, target: Combatant, picture: str, *, alike: bool
) -> None:
    """A member of the party gets its picture through the party, so that no undo in a fight removes it."""

    async def catch_up() -> None:
        await fight.event_stream.in_turn(lambda: open_table.party.copy_into(fight))

    await catch_up()
    table, key = open_table.table, key_of(fight.game.timeline.rules.name, target.joined_as)
    member = (
        table.party.get(key) if target.is_character and not table.encounters[fight.id].standalone else None
    )
    if member and not member.retired and follows(table, fight.id, member):
        await set_members_portrait(open_table, caller.seat, key, picture)
        await catch_up()
        return
    chosen = (
        one
        for one in fight.game.fight.staying()
        if one.id == target.id or (alike and not one.is_character and _kind(one) == _kind(target))
    )
    if targets := tuple(one.id for one in chosen if one.creature.portrait != picture):
        request = CommandRequest(secrets.token_hex(16), command=SetPortrait(targets, picture))  # type: ignore[arg-type]
        await open_table.execute(caller, fight.id, request)


def _kind(combatant: Combatant) -> str:
    return names.unnumbered(combatant.name)


def require_member(table: Table, key: str) -> None:
    if key not in table.party or table.party[key].retired:
        raise Refusal("not-found", "This party has no such character.")


async def set_members_portrait(open_table: OpenTable, seat: str, key: str, picture: str) -> None:
    def decide(table: Table) -> list[Event]:
        back = open_table.party.with_deferred(table)
        require_member(back.table, key)
        member = back.table.party[key]
        was = member.character
        if was.creature.portrait != picture:
            now = replace(was, creature=replace(was.creature, portrait=picture))
            back.emit(CharacterStored(member.ruleset, member.joined_as, now, note="Picture"))
        return back.events

    await open_table.party.write_back()
    await open_table.change(seat, decide)


async def set_backdrop(open_table: OpenTable, encounter_id: str, picture: str) -> None:
    def decide(table: Table) -> list[Event]:
        is_news = listed_in(table, encounter_id).backdrop != picture
        return [t.BackdropChosen(encounter_id, picture)] if is_news else []

    await open_table.change(DM, decide)


async def fetch(
    open_table: OpenTable, caller: Caller, picture: str, moment: tuple[str, int | None] | None
) -> bytes:
    """A secret picture is refused exactly as one that does not exist, and the store is not asked for it."""
    may_see = await _may_see(open_table, caller, picture, moment)
    if not may_see or not (content := await read(open_table, picture)):
        raise Refusal("not-found", "This table has no such picture.")
    return content


async def _may_see(
    open_table: OpenTable, caller: Caller, picture: str, moment: tuple[str, int | None] | None
) -> bool:
    """All but the DM get only what their screen is showing, or what they saw at a `moment` of a fight."""
    if caller.role == "dm":
        return True
    if caller.role == "join":
        return picture in map(shown_portrait, open_table.showing_characters())
    if (showing := open_table.showing) and (
        picture == open_table.table.encounters[showing.id].shown_backdrop
        or _shows(showing.game.fight, picture)
    ):
        return True
    audience, replay = open_table.audience(caller), open_table.screens.replaying
    if audience == THE_TABLE and replay and any(row.portrait == picture for row in replay.combatants):
        return True
    if moment:
        with suppress(Refusal):
            timeline = (await open_table.fight_for(audience, moment[0])).game.timeline
            _, standing = timeline.replayed(audience, moment[1])
            return _shows(await pacing.sliced(timeline.history.state, standing.head), picture)
    return False


def _shows(fight: Fight, picture: str) -> bool:
    return picture in map(shown_portrait, fight.combatants.values())
