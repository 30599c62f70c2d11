"""The routes of one fight."""

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from projections.audience import Audience
from projections.summary import summary
from server import protocol
from server.live.fights import LiveFight
from server.routes.wire import body_of, enter, number_in, reply
from server.typed.completion import complete
from server.typed.grammar import ENEMY, VERBS


async def _open(request: Request) -> tuple[LiveFight, Audience]:
    room, caller = await enter(request, "dm", "player", "screen")
    return await room.fight(request.path_params["encounter"]), room.audience(caller)


async def get_view(request: Request) -> Response:
    fight, audience = await _open(request)
    return reply(fight.viewer(audience).view(number_in(request, "at")))


async def get_summary(request: Request) -> Response:
    fight, audience = await _open(request)
    return reply(summary(fight.game.timeline, audience, number_in(request, "at")))


async def get_log(request: Request) -> Response:
    fight, audience = await _open(request)
    position, _ = fight.game.timeline.at(audience, number_in(request, "at"))
    return reply(protocol.LogPage(fight.viewer(audience).log_page(position, number_in(request, "before"))))


async def post_command(request: Request) -> Response:
    room, caller = await enter(request, "dm", "player")
    command = await body_of(request, protocol.CommandRequest)
    return reply(await room.execute(caller, request.path_params["encounter"], command))


async def post_completion(request: Request) -> Response:
    fight, audience = await _open(request)
    line = (await body_of(request, protocol.Complete)).text
    return reply(complete(line, fight.game.sight(audience), audience, fight.game.context(audience)))


async def get_help(_: Request) -> Response:
    verbs = (*VERBS.values(), ENEMY)
    return reply(
        protocol.Help(tuple(protocol.CommandHelp(v.name, v.usage, v.about, v.dm_only) for v in verbs))
    )


ROUTES = [
    Route("/commands", get_help),
    Route("/encounters/{encounter}", get_view),
    Route("/encounters/{encounter}/summary", get_summary),
    Route("/encounters/{encounter}/log", get_log),
    Route("/encounters/{encounter}/commands", post_command, methods=["POST"]),
    Route("/encounters/{encounter}/complete", post_completion, methods=["POST"]),
]
