"""The routes of one fight."""

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from domain import names, statblocks
from domain.table import Role
from projections.audience import Audience
from projections.forms import forms
from projections.summary import summary
from server import protocol, rules
from server.live.fights import LiveFight
from server.routes.wire import body_of, enter, number_in, position_of, reply
from server.typed.completion import complete
from server.typed.grammar import ENEMY, VERBS


async def open_fight(request: Request, *roles: Role) -> tuple[LiveFight, Audience]:
    room, caller = await enter(request, *(roles or ("dm", "player", "screen")))
    audience = room.audience(caller)
    return await room.fight_for(audience, request.path_params["encounter"]), audience


async def get_view(request: Request) -> Response:
    fight, audience = await open_fight(request)
    return reply(fight.viewer(audience).view(number_in(request, "at")))


async def get_summary(request: Request) -> Response:
    fight, audience = await open_fight(request)
    return reply(summary(fight.game.timeline, audience, number_in(request, "at")))


async def get_log(request: Request) -> Response:
    fight, audience = await open_fight(request)
    position, _ = fight.game.timeline.replayed(audience, number_in(request, "at"))
    return reply(protocol.LogPage(fight.viewer(audience).log_page(position, number_in(request, "before"))))


async def get_line(request: Request) -> Response:
    fight, audience = await open_fight(request, "dm")
    return reply(fight.viewer(audience).line_view(position_of(request.path_params["position"], "A line")))


async def get_marks(request: Request) -> Response:
    fight, audience = await open_fight(request)
    return reply(protocol.Marks(fight.game.timeline.position(audience), fight.viewer(audience).marks()))


async def get_stat_block(request: Request) -> Response:
    fight, audience = await open_fight(request, "dm")
    who = names.find(
        request.path_params["combatant"], fight.game.sight(audience).names(), "combatant", "not-found"
    )
    return reply(protocol.StatBlock(statblocks.written(fight.game.fight.combatants[who].creature)))


async def get_rulesets(_: Request) -> Response:
    return reply(protocol.Rulesets(tuple(map(forms, rules.ALL))))


async def post_command(request: Request) -> Response:
    room, caller = await enter(request, "dm", "player")
    command = await body_of(request, protocol.CommandRequest)
    return reply(await room.execute(caller, request.path_params["encounter"], command))


async def post_completion(request: Request) -> Response:
    fight, audience = await open_fight(request)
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
    Route("/encounters/{encounter}/log/{position}", get_line),
    Route("/encounters/{encounter}/timeline", get_marks),
    Route("/encounters/{encounter}/combatants/{combatant}", get_stat_block),
    Route("/rulesets", get_rulesets),
    Route("/encounters/{encounter}/commands", post_command, methods=["POST"]),
    Route("/encounters/{encounter}/complete", post_completion, methods=["POST"]),
]
