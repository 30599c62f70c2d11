"""The routes of one fight."""

import re

from starlette.requests import Request

from domain import fields, limits, names
from domain.base import Document
from domain.engine import statblocks
from domain.refusal import Refusal
from projections.audience import Audience
from projections.entry_shapes import CatalogNames, EntryText
from projections.shapes import LineView, TurnSoFar, View
from projections.stat_block_shapes import DifficultyView
from projections.summary import summary
from projections.views import entry_texts
from projections.views.catalog_names import catalog_names
from projections.views.difficulty import difficulty
from projections.views.forms import forms
from server import protocol, rules
from server.api.routes.library import combatant_of
from server.api.routing import ACTORS, ANYONE, DM, FIGHT, VIEWERS, Routes
from server.api.schema_shapes import Summary
from server.api.wire import API, body_of, caller_of, number_in, parameter, position_of
from server.application.open_fight import OpenFight
from server.application.open_table import OpenTable
from server.formats.typed.completion import complete
from server.formats.typed.grammar import ENEMY, VERBS
from server.library import adding, descriptions, sheets
from server.library.protocol import Sheet
from server.pacing import sliced

routes = Routes()
_AT = {"at": protocol.Position}
_ADDING = re.compile(r"\s*(/combat\s|/)?\s*add\s", re.IGNORECASE)


async def open_fight(request: Request, open_table: OpenTable) -> tuple[OpenFight, Audience]:
    audience = open_table.audience(caller_of(request))
    return await open_table.fight_for(audience, request.path_params["encounter"]), audience


@routes.add(f"GET {FIGHT}", "The view", VIEWERS, query=_AT)
async def get_view(request: Request, open_table: OpenTable) -> View:
    fight, audience = await open_fight(request, open_table)
    return await sliced(fight.viewer(audience).view, number_in(request, "at"))


@routes.add(f"GET {FIGHT}/summary", "The summary", VIEWERS, query=_AT, reply=Summary)
async def get_summary(request: Request, open_table: OpenTable) -> Document:
    fight, audience = await open_fight(request, open_table)
    return await sliced(summary, fight.game.timeline, audience, number_in(request, "at"))


@routes.add(f"GET {FIGHT}/log", "A page of the log", VIEWERS, query=_AT | {"before": protocol.Position})
async def get_log(request: Request, open_table: OpenTable) -> protocol.LogPage:
    fight, audience = await open_fight(request, open_table)
    position, _ = fight.game.timeline.replayed(audience, number_in(request, "at"))
    page = await sliced(fight.viewer(audience).log_page, position, number_in(request, "before"))
    return protocol.LogPage(page)


@routes.add(f"GET {FIGHT}/log/{{position}}", "How an entry can be corrected or undone", DM)
async def get_line(request: Request, open_table: OpenTable) -> LineView:
    fight, audience = await open_fight(request, open_table)
    position = position_of(request.path_params["position"], "A line")
    # The view reads the fight's latest state, so the fight's lock keeps commands out between slices.
    return await fight.event_stream.in_turn(lambda: sliced(fight.viewer(audience).line_view, position))


@routes.add(f"GET {FIGHT}/turn", "What undoing the turn would take", DM)
async def get_turn(request: Request, open_table: OpenTable) -> TurnSoFar:
    fight, audience = await open_fight(request, open_table)
    return await sliced(fight.viewer(audience).turn_so_far)


@routes.add(f"GET {FIGHT}/timeline", "Where each turn began", VIEWERS)
async def get_marks(request: Request, open_table: OpenTable) -> protocol.Marks:
    fight, audience = await open_fight(request, open_table)
    position = fight.game.timeline.position(audience)
    return protocol.Marks(position, await sliced(fight.viewer(audience).marks))


@routes.add(f"GET {FIGHT}/combatants/{{combatant}}", "A combatant's stat block", DM)
async def get_stat_block(request: Request, open_table: OpenTable) -> protocol.StatBlock:
    fight, _ = await open_fight(request, open_table)
    combatant = combatant_of(fight.game, request.path_params["combatant"])
    return protocol.StatBlock(statblocks.written(combatant.creature))


@routes.add(f"GET {FIGHT}/combatants/{{combatant}}/sheet", "A combatant, ready to draw", DM)
async def get_sheet(request: Request, open_table: OpenTable) -> Sheet:
    fight, audience = await open_fight(request, open_table)
    combatant = combatant_of(fight.game, request.path_params["combatant"])
    return await sliced(sheets.sheet, fight.game.sight(audience), combatant)


@routes.add(
    f"GET {FIGHT}/combatants/{{combatant}}/text", "A spell or feature, to read", ACTORS, query={"name": str}
)
async def get_text(request: Request, open_table: OpenTable) -> EntryText:
    fight, audience = await open_fight(request, open_table)
    sight = fight.game.sight(audience)
    who = names.find(request.path_params["combatant"], sight.names(), "combatant", "not-found")
    combatant = sight.combatant(who)
    if combatant is None or not audience.runs(combatant):
        raise Refusal("forbidden", "Only whoever runs a combatant can read its spells and features.")
    name = parameter(request, "name", fields.NAME, "")
    entry = entry_texts.named(sight.rules, sight.outline, combatant, name)
    creature, edition = combatant.creature, fight.game.fight.edition
    text = await sliced(entry_texts.entry_text, sight.rules, creature, entry)
    if entry.is_spell:
        return await descriptions.described(open_table.store, text, entry, creature, sight.rules, edition)
    return text


@routes.add(f"GET {FIGHT}/difficulty", "How hard the fight is", DM, query={"entry": str, "count": int})
async def get_difficulty(request: Request, open_table: OpenTable) -> DifficultyView:
    game = (await open_table.fight(request.path_params["encounter"])).game
    creatures = [combatant.creature for combatant in game.fight.staying()]
    if entry_id := request.query_params.get("entry"):
        count = parameter(request, "count", fields.number(0, limits.COMBATANTS), 1)
        creatures += [(await open_table.library.catalog()).entry(entry_id).creature] * count
    return difficulty(game.timeline.rules, creatures)


@routes.add(f"GET {API}/rulesets", "Each rule system's fields and armoury", ANYONE)
async def get_rulesets(_: Request) -> protocol.Rulesets:
    return protocol.Rulesets(tuple(map(forms, rules.ALL)))


@routes.add(f"GET {API}/rulesets/{{ruleset}}/names", "Its spells, features and classes, by name", ANYONE)
async def get_names(request: Request) -> CatalogNames:
    return await sliced(catalog_names, rules.chosen(request.path_params["ruleset"]))


@routes.add(f"POST {FIGHT}/commands", "Run a command", ACTORS, body=protocol.CommandRequest)
async def post_command(request: Request, open_table: OpenTable) -> protocol.Ack:
    command = await body_of(request, protocol.CommandRequest)
    return await open_table.execute(caller_of(request), request.path_params["encounter"], command, fresh=True)


@routes.add(f"POST {FIGHT}/completions", "Complete a half-typed command", VIEWERS, body=protocol.Complete)
async def post_completion(request: Request, open_table: OpenTable) -> protocol.Completion:
    fight, audience = await open_fight(request, open_table)
    game = fight.game
    line = (await body_of(request, protocol.Complete)).text
    catalog = await open_table.library.catalog() if audience.is_dm and _ADDING.match(line) else None

    def library(typed: str, most: int) -> list[tuple[str, str]]:
        return adding.offers(typed, game.timeline.rules, catalog, most) if catalog else []

    context = game.context(audience)
    if "--creature" in line.lower():
        to_summon = await open_table.library.to_summon(game.fight, game.timeline.rules, for_dm=audience.is_dm)
        context = game.context(audience, library=to_summon)
    return await sliced(complete, line, game.sight(audience), audience, context, library)


@routes.add(f"GET {API}/commands", "The typed commands", ANYONE)
async def get_help(_: Request) -> protocol.Help:
    verbs = (*VERBS.values(), ENEMY)
    return protocol.Help(tuple(protocol.CommandHelp(v.name, v.usage, v.about, v.dm_only) for v in verbs))
