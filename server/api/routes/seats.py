"""The routes of a table's seats."""

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from server import protocol
from server.api.wire import body_of, enter, origin_of, reply
from server.application import seats


async def answer_request(request: Request) -> Response:
    open_table, _ = await enter(request, "dm")
    answer = await body_of(request, protocol.AnswerRequest)
    await seats.answer_request(open_table, request.path_params["seat"], answer.request, answer.agreed)
    return reply({})


async def list_seats(request: Request) -> Response:
    open_table, _ = await enter(request, "join", "player", "dm")
    party = (
        protocol.Character(c.name, open_table.table.seat_of(c.joined_as) is not None)
        for c in seats.characters(open_table)
    )
    return reply(protocol.Characters(open_table.table.name, tuple(party)))


async def claim_seat(request: Request) -> Response:
    open_table, caller = await enter(request, "join", "player", "dm")
    claim = await body_of(request, protocol.ClaimSeat)
    token = await seats.claim_seat(open_table, caller, claim)
    if isinstance(token, seats.Waiting):
        return reply({"waiting": True, "code": token.code}, 202)
    return reply(protocol.SeatClaimed(token, open_table.reach.link(origin_of(request), "player", token)))


async def withdraw_request(request: Request) -> Response:
    open_table, caller = await enter(request, "join", "player", "dm")
    await seats.withdraw_request(open_table, caller, await body_of(request, protocol.WithdrawRequest))
    return reply({})


async def release_seat(request: Request) -> Response:
    open_table, _ = await enter(request, "dm")
    await seats.release_seat(open_table, request.path_params["seat"], request.query_params.get("character"))
    return reply({})


async def choose_dice(request: Request) -> Response:
    open_table, caller = await enter(request, "dm", "player")
    await seats.choose_dice(open_table, caller.seat, (await body_of(request, protocol.ChooseDice)).dice)
    return reply({})


async def acknowledge_seats(request: Request) -> Response:
    open_table, _ = await enter(request, "dm")
    await seats.acknowledge(open_table, (await body_of(request, protocol.AcknowledgeSeats)).seats)
    return reply({})


ROUTES = [
    Route("/tables/{table}/seats", list_seats, methods=["GET"]),
    Route("/tables/{table}/seats", claim_seat, methods=["POST"]),
    Route("/tables/{table}/seats/{seat}", release_seat, methods=["DELETE"]),
    Route("/tables/{table}/seats/{seat}/request", answer_request, methods=["PUT"]),
    Route("/tables/{table}/withdrawals", withdraw_request, methods=["POST"]),
    Route("/tables/{table}/dice", choose_dice, methods=["PUT"]),
    Route("/tables/{table}/acknowledgements", acknowledge_seats, methods=["POST"]),
]
