"""The routes of one fight."""

import re

from starlette.requests import Request
from starlette.responses import Response

from domain import fields, limits
from domain.engine import statblocks
from projections.audience import Audience
from projections.summary import summary
from projections.views.difficulty import difficulty
from projections.views.forms import forms
from server import protocol, rules
from server.api.routes.library import combatant_of
from server.api.wire import body_of, caller_of, number_in, parameter, position_of, reply
from server.application.open_fight import OpenFight
from server.application.open_table import OpenTable
from server.formats.typed.completion import complete
from server.formats.typed.grammar import ENEMY, VERBS
from server.library import adding, sheets
from server.pacing import sliced

_ADDING = re.compile(r"\s*(/combat\s|/)?\s*add\s", re.IGNORECASE)


async def open_fight(request: Request, open_table: OpenTable) -> tuple[OpenFight, Audience]:
    audience = open_table.audience(caller_of(request))
    return await open_table.fight_for(audience, request.path_params["encounter"]), audience


async def get_view(request: Request, open_table: OpenTable) -> Response:
    fight, audience = await open_fight(request, open_table)
    return reply(await sliced(fight.viewer(audience).view, number_in(request, "at")))


async def get_summary(request: Request, open_table: OpenTable) -> Response:
    fight, audience = await open_fight(request, open_table)
    return reply(await sliced(summary, fight.game.timeline, audience, number_in(request, "at")))


async def get_log(request: Request, open_table: OpenTable) -> Response:
    fight, audience = await open_fight(request, open_table)
    position, _ = fight.game.timeline.replayed(audience, number_in(request, "at"))
    page = await sliced(fight.viewer(audience).log_page, position, number_in(request, "before"))
    return reply(protocol.LogPage(page))


async def get_line(request: Request, open_table: OpenTable) -> Response:
    fight, audience = await open_fight(request, open_table)
    position = position_of(request.path_params["position"], "A line")
    # The view reads the fight's latest state, so the fight's lock keeps commands out between slices.
    return reply(await fight.event_stream.in_turn(lambda: sliced(fight.viewer(audience).line_view, position)))


async def get_turn(request: Request, open_table: OpenTable) -> Response:
    fight, audience = await open_fight(request, open_table)
    return reply(await sliced(fight.viewer(audience).turn_so_far))


async def get_marks(request: Request, open_table: OpenTable) -> Response:
    fight, audience = await open_fight(request, open_table)
    position = fight.game.timeline.position(audience)
    return reply(protocol.Marks(position, await sliced(fight.viewer(audience).marks)))


async def get_stat_block(request: Request, open_table: OpenTable) -> Response:
    fight, _ = await open_fight(request, open_table)
    combatant = combatant_of(fight.game, request.path_params["combatant"])
    return reply(protocol.StatBlock(statblocks.written(combatant.creature)))


async def get_sheet(request: Request, open_table: OpenTable) -> Response:
    fight, audience = await open_fight(request, open_table)
    combatant = combatant_of(fight.game, request.path_params["combatant"])
    return reply(await sliced(sheets.sheet, fight.game.sight(audience), combatant))


async def get_difficulty(request: Request, open_table: OpenTable) -> Response:
    game = (await open_table.fight(request.path_params["encounter"])).game
    creatures = [combatant.creature for combatant in game.fight.staying()]
    if entry_id := request.query_params.get("entry"):
        count = parameter(request, "count", fields.number(0, limits.COMBATANTS), 1)
        creatures += [(await open_table.library.catalog()).entry(entry_id).creature] * count
    return reply(difficulty(game.timeline.rules, creatures))


async def get_rulesets(_: Request) -> Response:
    return reply(protocol.Rulesets(tuple(map(forms, rules.ALL))))


async def post_command(request: Request, open_table: OpenTable) -> Response:
    command = await body_of(request, protocol.CommandRequest)
    return reply(
        await open_table.execute(caller_of(request), request.path_params["encounter"], command, fresh=True)
    )


async def post_completion(request: Request, open_table: OpenTable) -> Response:
    fight, audience = await open_fight(request, open_table)
    game = fight.game
    line = (await body_of(request, protocol.Complete)).text
    catalog = await open_table.library.catalog() if audience.is_dm and _ADDING.match(line) else None

    def library(typed: str, most: int) -> list[tuple[str, str]]:
        return adding.offers(typed, game.timeline.rules, catalog, most) if catalog else []

    return reply(
        await sliced(complete, line, game.sight(audience), audience, game.context(audience), library)
    )


async def get_help(_: Request) -> Response:
    verbs = (*VERBS.values(), ENEMY)
    return reply(
        protocol.Help(tuple(protocol.CommandHelp(v.name, v.usage, v.about, v.dm_only) for v in verbs))
    )
