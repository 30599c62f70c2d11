"""The routes of a table's seats."""

from starlette.requests import Request
from starlette.responses import Response

from projections.secrecy.players import shown_portrait
from server import protocol
from server.api.routing import ACTORS, DM, TABLE, route
from server.api.wire import TEXT, origin_of, reply
from server.application import seats
from server.application.open_table import OpenTable
from server.application.screens import Caller

_SEATS = f"{TABLE}/seats"
_CLAIMERS = ("join", "player", "dm")


@route(f"PUT {_SEATS}/{{seat}}/request", "Answer a takeover", DM)
async def answer_request(open_table: OpenTable, seat: str, body: protocol.AnswerRequest) -> None:
    await seats.answer_request(open_table, seat, body.request, body.agreed)


@route(f"GET {_SEATS}", "List the player characters", _CLAIMERS)
async def list_seats(open_table: OpenTable) -> protocol.Characters:
    table, characters = open_table.table, open_table.showing_characters()
    party = (
        protocol.Character(c.name, table.seat_of(c.joined_as) is not None, shown_portrait(c))
        for c in characters
    )
    return protocol.Characters(table.name, tuple(party))


@route(
    f"POST {_SEATS}", "Claim a character", _CLAIMERS, reply=protocol.SeatClaimed, accepted=protocol.Waiting
)
async def claim_seat(
    request: Request, open_table: OpenTable, caller: Caller, body: protocol.ClaimSeat
) -> Response:
    token = await seats.claim_seat(open_table, caller, body)
    if isinstance(token, protocol.Waiting):
        return reply(token, 202)
    return reply(protocol.SeatClaimed(token, open_table.reach.link(origin_of(request), "player", token)))


@route(f"POST {TABLE}/withdrawals", "Withdraw a takeover", _CLAIMERS)
async def withdraw_request(open_table: OpenTable, caller: Caller, body: protocol.WithdrawRequest) -> None:
    await seats.withdraw_request(open_table, caller, body)


@route(f"DELETE {_SEATS}/{{seat}}", "Release a seat, or one of its characters", DM, query={"character": TEXT})
async def release_seat(open_table: OpenTable, seat: str, character: str | None = None) -> None:
    await seats.release_seat(open_table, seat, character)


@route(
    f"DELETE {TABLE}/seat",
    "Leave this seat, or one of its characters",
    ("player",),
    query={"character": TEXT},
)
async def leave_seat(open_table: OpenTable, caller: Caller, character: str | None = None) -> None:
    await seats.release_seat(open_table, caller.seat, character, by=caller.seat)


@route(f"PUT {TABLE}/dice", "Choose this seat's way to roll", ACTORS)
async def choose_dice(open_table: OpenTable, caller: Caller, body: protocol.ChooseDice) -> None:
    await seats.choose_dice(open_table, caller.seat, body.dice)


@route(f"POST {TABLE}/acknowledgements", "Acknowledge new seats", DM)
async def acknowledge_seats(open_table: OpenTable, body: protocol.AcknowledgeSeats) -> None:
    await seats.acknowledge(open_table, body.seats)
