"""Seats: claiming a character, taking one over, releasing one."""

import secrets
from collections.abc import Mapping
from typing import NamedTuple

from domain import names
from domain.model import access
from domain.model.access import Role, Seat, SeatDice
from domain.model.events import Event
from domain.model.state import DM
from domain.model.table import Table
from domain.refusal import Refusal
from server.application import tokens
from server.application.open_table import OpenTable
from server.application.screens import Caller
from server.protocol import ClaimSeat, Waiting, WithdrawRequest


class _CharacterNames(NamedTuple):
    name: str
    joined_as: str


def _character(open_table: OpenTable, name: str, *, takeover: bool) -> _CharacterNames:
    party = {c.id: _CharacterNames(c.name, c.joined_as) for c in open_table.showing_characters()}
    shown = {who: character.name for who, character in party.items()}
    if takeover and name not in party and not names.exactly(name, shown.values()):
        # The phone must get its answer even if the DM has moved on to a fight without the character.
        seated = (held for seat in open_table.table.seats.values() for held in seat.characters)
        if held := names.exactly(name, seated):
            return _CharacterNames(held, held)
    return party[names.find(name, shown, "player character")]


def _claim_token(open_table: OpenTable, caller: Caller, character: _CharacterNames, key: str) -> str:
    """The token of a new seat. Its digest also names a takeover, even one from a phone that has a seat."""
    return tokens.derive(open_table.id, caller.token, f"seat:{key}:{character.joined_as}")


def new_seat_id() -> str:
    return f"seat-{secrets.token_hex(5)}"


def _ask_for(seat: Seat, character: _CharacterNames, digest: str, link: Role, asker: str) -> list[Event]:
    if digest in seat.answered:
        raise Refusal("not-allowed", f"The DM did not hand {character.name} over.")
    held = next(held for held in seat.characters if names.fold(held) == names.fold(character.joined_as))
    request = access.SeatRequested(seat.id, digest, held, link, asker)
    return [] if request in seat.requests else [request]


async def claim_seat(open_table: OpenTable, caller: Caller, claim: ClaimSeat) -> str | Waiting:
    """Gives the seat's token. A player's own token adds the character to the seat that they have.

    A takeover gives no token until the DM has agreed; the phone asks again, with the same key.
    """
    if claim.take_over and claim.key is None:
        raise Refusal("invalid", 'A takeover needs a "key".')
    character = _character(open_table, claim.character, takeover=claim.take_over)
    claim_token = _claim_token(open_table, caller, character, claim.key or secrets.token_hex(16))
    seat_id, token = (caller.seat, caller.token) if caller.role == "player" else (new_seat_id(), claim_token)
    digest, request = tokens.digest(token), tokens.digest(claim_token)

    def decide(table: Table) -> list[Event]:
        # Its token may have ended while this claim was on its way, which must not bring a seat back.
        open_table.caller(caller.token)
        seat = table.seat_of(character.joined_as)
        # A claim that is sent again with the join token may also find a seat of its own.
        own = next((key for key, other in table.seats.items() if other.digest == digest), "")
        if seat is None:
            return [access.SeatClaimed(own or seat_id, character.joined_as, digest, caller.role)]
        if seat.digest == digest:
            return []
        if claim.take_over:
            return _ask_for(seat, character, request, caller.role, own)
        raise Refusal(
            "not-allowed", f"{character.name} is already being played. The DM can release the seat."
        )

    await open_table.change(seat_id, decide)
    held = open_table.table.seat_of(character.joined_as)
    return (
        token if held is not None and held.digest == digest else Waiting(True, access.request_code(request))
    )


async def withdraw_request(open_table: OpenTable, caller: Caller, withdrawn: WithdrawRequest) -> None:
    """A withdrawal is stored as a refusal, so that a late copy of the request cannot ask again."""
    character = _character(open_table, withdrawn.character, takeover=True)
    digest = tokens.digest(_claim_token(open_table, caller, character, withdrawn.key))

    def decide(table: Table) -> list[Event]:
        seat = table.seat_of(character.joined_as)
        if seat is not None and digest in (seat.digest, *seat.granted):
            raise Refusal("stale", f"The DM has already handed {character.name} over to you.")
        return [access.SeatRequestAnswered(seat.id, False, digest)] if seat and seat.request(digest) else []

    await open_table.change(caller.role, decide)


def _answer(seat: Seat, request: access.SeatRequested, agreed: bool) -> Event:
    """If the seat has no other character, a new phone takes over the seat itself, with its dice setting."""
    splits = request.character and len(seat.characters) > 1
    to = request.asker or (new_seat_id() if splits else "")
    return access.SeatRequestAnswered(seat.id, agreed, request.digest, to if agreed else "")


async def answer_request(open_table: OpenTable, seat_id: str, request_id: str, agreed: bool) -> None:
    """An answer to a request that is over changes nothing, and is refused if it ended the other way."""

    def decide(table: Table) -> list[Event]:
        if seat := table.seats.get(seat_id):
            for request in seat.requests:
                if access.request_id(request.digest) == request_id:
                    return [_answer(seat, request, agreed)]
        granted = (digest for seat in table.seats.values() for digest in seat.granted)
        handed_over = request_id in map(access.request_id, granted)
        if agreed and not handed_over:
            raise Refusal("stale", "That phone is no longer asking. Nothing was handed over.")
        if handed_over and not agreed:
            raise Refusal("stale", "That phone has the seat already. Release the seat to take it back.")
        return []

    await open_table.change(DM, decide)


def _held(open_table: OpenTable, held: tuple[str, ...], meant: tuple[str, ...]) -> tuple[str, ...]:
    """The characters among `held` whose present names are in `meant`."""
    pairs = zip(held, open_table.party.present_names(held), strict=True)
    return tuple(first for first, name in pairs if names.exactly(name, meant))


async def acknowledge(open_table: OpenTable, seen: Mapping[str, tuple[str, ...]]) -> None:
    """Only what the DM saw is acknowledged: a character that was taken meanwhile is still announced."""

    def decide(table: Table) -> list[Event]:
        news = {
            key: taken
            for key, seat in table.seats.items()
            if (taken := _held(open_table, seat.unacknowledged, seen.get(key, ())))
        }
        return [access.SeatsAcknowledged(news)] if news else []

    await open_table.change(DM, decide)


async def release_seat(
    open_table: OpenTable, seat_id: str, character: str | None = None, by: str = DM
) -> None:
    """With a `character`, the seat keeps its others."""

    def decide(table: Table) -> list[Event]:
        if seat_id not in table.seats:
            return []
        if character is None:
            return [access.SeatReleased(seat_id)]
        held = _held(open_table, table.seats[seat_id].characters, (character,))
        return [access.SeatReleased(seat_id, name) for name in held[:1]]

    await open_table.change(by, decide)


async def choose_dice(open_table: OpenTable, seat: str, dice: SeatDice) -> None:
    await open_table.change(
        seat,
        lambda table: [] if table.dice.get(seat, "default") == dice else [access.SeatDiceChosen(seat, dice)],
    )
