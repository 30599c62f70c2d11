"""Seats: claiming one, taking one over, releasing one."""

import secrets
from typing import NamedTuple

from domain import names
from domain import table as t
from domain.events import Event
from domain.refusal import Refusal
from domain.state import DM, Combatant
from domain.table import Seat, SeatDice, Table
from server import tokens
from server.live.rooms import Room
from server.live.screens import Caller
from server.protocol import ClaimSeat, WithdrawRequest


def characters(room: Room) -> list[Combatant]:
    return [c for c in room.showing.game.fight.present() if c.is_character] if room.showing else []


class _Character(NamedTuple):
    name: str
    joined_as: str


def _character(room: Room, name: str, *, takeover: bool) -> _Character:
    party = {character.id: _Character(character.name, character.joined_as) for character in characters(room)}
    shown = {who: character.name for who, character in party.items()}
    if takeover and name not in party and not names.exactly(name, shown.values()):
        # The phone must get its answer even if the DM has moved on to a fight without the character.
        seated = (held for seat in room.table.seats.values() for held in seat.characters)
        if held := names.exactly(name, seated):
            return _Character(held, held)
    return party[names.find(name, shown, "player character")]


def _seat_token(room: Room, caller: Caller, character: _Character, key: str) -> str:
    return tokens.derive(room.id, caller.token, f"seat:{key}:{character.joined_as}")


def _ask_for(seat: Seat, digest: str, name: str) -> list[Event]:
    """One phone asks at a time: the DM could not tell two apart."""
    if digest in seat.answered:
        raise Refusal("not-allowed", f"The DM did not hand {name} over.")
    if seat.requested not in ("", digest):
        raise Refusal(
            "not-allowed",
            f"Another phone is already asking for {name}. Ask again once the DM has answered it.",
        )
    return [] if seat.requested else [t.SeatRequested(seat.id, digest)]


async def claim_seat(room: Room, caller: Caller, claim: ClaimSeat) -> str | None:
    """Gives the seat's token. A player's own token adds the character to the seat that they have.

    A takeover gives nothing until the DM has agreed; the phone asks again, with the same key.
    """
    if claim.take_over and (claim.key is None or caller.role == "player"):
        raise Refusal("invalid", 'A takeover is asked for with the join token, and needs a "key".')
    character = _character(room, claim.character, takeover=claim.take_over)
    token = caller.token
    if caller.role != "player":
        token = _seat_token(room, caller, character, claim.key or secrets.token_hex(16))
    digest = tokens.digest(token)

    def decide(table: Table) -> list[Event]:
        # Its token may have ended while this claim was on its way, which must not bring a seat back.
        room.caller(caller.token)
        seat = table.seat_of(character.joined_as)
        if seat is not None and seat.digest != digest and claim.take_over:
            return _ask_for(seat, digest, character.name)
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
    character = _character(room, withdrawn.character, takeover=True)
    digest = tokens.digest(_seat_token(room, caller, character, withdrawn.key))

    def decide(table: Table) -> list[Event]:
        seat = table.seat_of(character.joined_as)
        if seat is not None and seat.digest == digest:
            raise Refusal("stale", f"The DM has already handed {character.name} over to you.")
        return [t.SeatRequestAnswered(seat.id, False)] if seat and seat.requested == digest else []

    await room.change(caller.role, decide)


async def answer_request(room: Room, seat_id: str, request: str, agreed: bool) -> None:
    """An answer to a request that is over changes nothing, and is refused if it ended the other way."""

    def decide(table: Table) -> list[Event]:
        seat = table.seats.get(seat_id)
        if seat is not None and seat.requested and seat.request == request:
            return [t.SeatRequestAnswered(seat_id, agreed)]
        handed_over = seat is not None and t.request_id(seat.digest) == request
        if agreed and not handed_over:
            raise Refusal("stale", "That phone is no longer asking. Nothing was handed over.")
        if handed_over and not agreed:
            raise Refusal("stale", "That phone has the seat already. Release the seat to take it back.")
        return []

    await room.change(DM, decide)


async def release_seat(room: Room, seat: str) -> None:
    await room.change(DM, lambda table: [t.SeatReleased(seat)] if seat in table.seats else [])


async def choose_dice(room: Room, seat: str, dice: SeatDice) -> None:
    await room.change(
        seat, lambda table: [] if table.dice.get(seat, "default") == dice else [t.SeatDiceChosen(seat, dice)]
    )
