"""The routes of a table's seats."""

from starlette.requests import Request
from starlette.responses import Response

from server import protocol
from server.api.wire import body_of, caller_of, origin_of, reply
from server.application import seats
from server.application.open_table import OpenTable


async def answer_request(request: Request, open_table: OpenTable) -> None:
    answer = await body_of(request, protocol.AnswerRequest)
    await seats.answer_request(open_table, request.path_params["seat"], answer.request, answer.agreed)


async def list_seats(request: Request, open_table: OpenTable) -> Response:
    party = (
        protocol.Character(c.name, open_table.table.seat_of(c.joined_as) is not None)
        for c in open_table.showing_characters()
    )
    return reply(protocol.Characters(open_table.table.name, tuple(party)))


async def claim_seat(request: Request, open_table: OpenTable) -> Response:
    claim = await body_of(request, protocol.ClaimSeat)
    token = await seats.claim_seat(open_table, caller_of(request), claim)
    if isinstance(token, protocol.Waiting):
        return reply(token, 202)
    return reply(protocol.SeatClaimed(token, open_table.reach.link(origin_of(request), "player", token)))


async def withdraw_request(request: Request, open_table: OpenTable) -> None:
    await seats.withdraw_request(
        open_table, caller_of(request), await body_of(request, protocol.WithdrawRequest)
    )


async def release_seat(request: Request, open_table: OpenTable) -> None:
    await seats.release_seat(open_table, request.path_params["seat"], request.query_params.get("character"))


async def choose_dice(request: Request, open_table: OpenTable) -> None:
    await seats.choose_dice(
        open_table, caller_of(request).seat, (await body_of(request, protocol.ChooseDice)).dice
    )


async def acknowledge_seats(request: Request, open_table: OpenTable) -> None:
    await seats.acknowledge(open_table, (await body_of(request, protocol.AcknowledgeSeats)).seats)
