"""What can be done to a table: issuing links, adding and showing fights, claiming seats."""

import asyncio
import secrets

from domain import names
from domain import table as t
from domain.events import Event
from domain.refusal import Refusal
from domain.state import DM, Combatant
from domain.table import Role, SeatDice, Table
from server import tokens
from server.files.encounters import Encounter
from server.live.fights import first_lines, stream_of
from server.live.rooms import Room, no_access
from server.live.screens import Caller


async def issue_links(room: Room, host_key: str, name: str) -> dict[Role, str]:
    """The table's tokens; it is created if it is new. Links from an earlier host key keep working."""
    salt = secrets.token_hex(16)

    def decide(table: Table) -> list[Event]:
        issued = tokens.from_host_key(room.id, host_key, table.salt or salt)
        digests = {role: tokens.digest(token) for role, token in issued.items()}
        created: list[Event] = [] if table.salt else [t.TableCreated(name, salt)]
        return [] if digests["dm"] in table.roles else [*created, t.LinksIssued(digests)]

    await room.change(DM, decide)
    return tokens.from_host_key(room.id, host_key, room.table.salt)


async def add_encounter(room: Room, encounter: Encounter) -> str:
    lines = await asyncio.to_thread(first_lines, encounter)
    key = secrets.token_hex(8)
    events = (t.EncounterAdded(key, encounter.name, encounter.rules.name), t.EncounterShown(key))
    await room.change(DM, lambda table: () if key in table.encounters else events, {stream_of(key): lines})
    return key


async def show(room: Room, encounter_id: str) -> None:
    await room.fight(encounter_id)
    await room.change(
        DM, lambda table: [] if table.showing == encounter_id else [t.EncounterShown(encounter_id)]
    )


def characters(room: Room) -> list[Combatant]:
    return [c for c in room.showing.game.fight.present() if c.is_character] if room.showing else []


async def claim_seat(room: Room, caller: Caller, typed: str, key: str | None) -> str:
    """Gives the seat's token. A player's own token adds the character to the seat that they have."""
    party = {character.id: character for character in characters(room)}
    character = party[names.find(typed, {who: c.name for who, c in party.items()}, "player character")]
    token = caller.token
    if caller.role != "player":
        token = tokens.derive(
            room.id, caller.token, f"seat:{key or secrets.token_hex(16)}:{character.joined_as}"
        )
    digest = tokens.digest(token)

    def decide(table: Table) -> list[Event]:
        if caller.role == "player" and caller.seat not in table.seats:
            # Released while this claim was on its way, which must not bring the seat back.
            raise no_access()
        seat = table.seat_of(character.joined_as)
        if seat is not None and seat.digest != digest:
            raise Refusal(
                "not-allowed", f"{character.name} is already being played. The DM can release the seat."
            )
        return [] if seat else [t.SeatClaimed(seat_id, character.joined_as, digest)]

    seat_id = caller.seat if caller.role == "player" else f"seat-{secrets.token_hex(5)}"
    await room.change(seat_id, decide)
    return token


async def release_seat(room: Room, seat: str) -> None:
    await room.change(DM, lambda table: [t.SeatReleased(seat)] if seat in table.seats else [])


async def choose_dice(room: Room, seat: str, dice: SeatDice) -> None:
    await room.change(
        seat, lambda table: [] if table.dice.get(seat, "default") == dice else [t.SeatDiceChosen(seat, dice)]
    )
