"""Seats: claiming one, taking one over, releasing one."""

import secrets

from domain import names
from domain import table as t
from domain.events import Event
from domain.refusal import Refusal
from domain.state import DM, Combatant
from domain.table import SeatDice, Table
from server import tokens
from server.live.rooms import Room, no_access
from server.live.screens import Caller
from server.protocol import ClaimSeat, WithdrawRequest


def characters(room: Room) -> list[Combatant]:
    return [c for c in room.showing.game.fight.present() if c.is_character] if room.showing else []


def _character(room: Room, name: str) -> Combatant:
    party = {character.id: character for character in characters(room)}
    return party[names.find(name, {who: c.name for who, c in party.items()}, "player character")]


def _seat_token(room: Room, caller: Caller, character: Combatant, key: str) -> str:
    return tokens.derive(room.id, caller.token, f"seat:{key}:{character.joined_as}")


async def claim_seat(room: Room, caller: Caller, claim: ClaimSeat) -> str | None:
    """Gives the seat's token. A player's own token adds the character to the seat that they have.

    A takeover gives nothing until the DM has agreed; the phone asks again, with the same key.
    """
    if claim.take_over and (claim.key is None or caller.role == "player"):
        raise Refusal("invalid", 'A takeover is asked for with the join token, and needs a "key".')
    character = _character(room, claim.character)
    token = caller.token
    if caller.role != "player":
        token = _seat_token(room, caller, character, claim.key or secrets.token_hex(16))
    digest = tokens.digest(token)

    def decide(table: Table) -> list[Event]:
        if caller.role == "player" and caller.seat not in table.seats:
            # Released while this claim was on its way, which must not bring the seat back.
            raise no_access()
        seat = table.seat_of(character.joined_as)
        if seat is not None and seat.digest != digest and claim.take_over:
            if seat.declined == digest:
                raise Refusal("not-allowed", f"The DM did not hand {character.name} over.")
            return [] if seat.requested == digest else [t.SeatRequested(seat.id, digest)]
        if seat is not None and seat.digest != digest:
            raise Refusal(
                "not-allowed", f"{character.name} is already being played. The DM can release the seat."
            )
        return [] if seat else [t.SeatClaimed(seat_id, character.joined_as, digest)]

    seat_id = caller.seat if caller.role == "player" else f"seat-{secrets.token_hex(5)}"
    await room.change(seat_id, decide)
    held = room.table.seat_of(character.joined_as)
    return token if held is not None and held.digest == digest else None


async def withdraw_request(room: Room, caller: Caller, withdrawn: WithdrawRequest) -> None:
    """The phone answers its own request with a no, so one that was still on its way cannot ask again."""
    character = _character(room, withdrawn.character)
    digest = tokens.digest(_seat_token(room, caller, character, withdrawn.key))

    def decide(table: Table) -> list[Event]:
        seat = table.seat_of(character.joined_as)
        if seat is not None and seat.digest == digest:
            raise Refusal("stale", f"The DM has already handed {character.name} over to you.")
        return [t.SeatRequestAnswered(seat.id, False)] if seat and seat.requested == digest else []

    await room.change(caller.role, decide)


async def answer_request(room: Room, seat: str, agreed: bool) -> None:
    def decide(table: Table) -> list[Event]:
        asked = seat in table.seats and table.seats[seat].requested
        return [t.SeatRequestAnswered(seat, agreed)] if asked else []

    await room.change(DM, decide)


async def release_seat(room: Room, seat: str) -> None:
    await room.change(DM, lambda table: [t.SeatReleased(seat)] if seat in table.seats else [])


async def choose_dice(room: Room, seat: str, dice: SeatDice) -> None:
    await room.change(
        seat, lambda table: [] if table.dice.get(seat, "default") == dice else [t.SeatDiceChosen(seat, dice)]
    )
