"""The routes of a table's seats."""

from starlette.requests import Request
from starlette.responses import Response

from projections.secrecy.players import shown_portrait
from server import protocol
from server.api.routing import ACTORS, DM, TABLE, Routes
from server.api.wire import body_of, caller_of, origin_of, reply
from server.application import seats
from server.application.open_table import OpenTable

routes = Routes()
_SEATS = f"{TABLE}/seats"
_CLAIMERS = ("join", "player", "dm")


@routes.add(f"PUT {_SEATS}/{{seat}}/request", "Answer a takeover", DM, body=protocol.AnswerRequest)
async def answer_request(request: Request, open_table: OpenTable) -> None:
    answer = await body_of(request, protocol.AnswerRequest)
    await seats.answer_request(open_table, request.path_params["seat"], answer.request, answer.agreed)


@routes.add(f"GET {_SEATS}", "List the player characters", _CLAIMERS)
async def list_seats(request: Request, open_table: OpenTable) -> protocol.Characters:
    table, characters = open_table.table, open_table.showing_characters()
    party = (
        protocol.Character(c.name, table.seat_of(c.joined_as) is not None, shown_portrait(c))
        for c in characters
    )
    return protocol.Characters(table.name, tuple(party))


@routes.add(
    f"POST {_SEATS}",
    "Claim a character",
    _CLAIMERS,
    body=protocol.ClaimSeat,
    reply=protocol.SeatClaimed,
    accepted=protocol.Waiting,
)
async def claim_seat(request: Request, open_table: OpenTable) -> Response:
    claim = await body_of(request, protocol.ClaimSeat)
    token = await seats.claim_seat(open_table, caller_of(request), claim)
    if isinstance(token, protocol.Waiting):
        return reply(token, 202)
    return reply(protocol.SeatClaimed(token, open_table.reach.link(origin_of(request), "player", token)))


@routes.add(f"POST {TABLE}/withdrawals", "Withdraw a takeover", _CLAIMERS, body=protocol.WithdrawRequest)
async def withdraw_request(request: Request, open_table: OpenTable) -> None:
    asked = await body_of(request, protocol.WithdrawRequest)
    await seats.withdraw_request(open_table, caller_of(request), asked)


@routes.add(
    f"DELETE {_SEATS}/{{seat}}", "Release a seat, or one of its characters", DM, query={"character": str}
)
async def release_seat(request: Request, open_table: OpenTable) -> None:
    await seats.release_seat(open_table, request.path_params["seat"], request.query_params.get("character"))


@routes.add(
    f"DELETE {TABLE}/seat", "Leave this seat, or one of its characters", ("player",), query={"character": str}
)
async def leave_seat(request: Request, open_table: OpenTable) -> None:
    seat = caller_of(request).seat
    await seats.release_seat(open_table, seat, request.query_params.get("character"), by=seat)


@routes.add(f"PUT {TABLE}/dice", "Choose this seat's way to roll", ACTORS, body=protocol.ChooseDice)
async def choose_dice(request: Request, open_table: OpenTable) -> None:
    asked = await body_of(request, protocol.ChooseDice)
    await seats.choose_dice(open_table, caller_of(request).seat, asked.dice)


@routes.add(f"POST {TABLE}/acknowledgements", "Acknowledge new seats", DM, body=protocol.AcknowledgeSeats)
async def acknowledge_seats(request: Request, open_table: OpenTable) -> None:
    await seats.acknowledge(open_table, (await body_of(request, protocol.AcknowledgeSeats)).seats)
