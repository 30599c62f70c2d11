"""The routes of one fight."""

import re

from domain import fields, limits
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
from server.api.routing import ACTORS, ANYONE, DM, FIGHT, VIEWERS, route
from server.api.schema_shapes import Summary
from server.api.wire import API, POSITION, TEXT
from server.application.open_fight import OpenFight
from server.application.open_table import OpenTable
from server.application.screens import Caller
from server.formats.typed.completion import complete
from server.formats.typed.grammar import ENEMY, VERBS
from server.library import adding, descriptions, sheets
from server.library.protocol import Sheet
from server.pacing import sliced

_AT = {"at": POSITION}
_ADDING = re.compile(r"\s*(/combat\s|/)?\s*add\s", re.IGNORECASE)


@route(f"GET {FIGHT}", "The view", VIEWERS, query=_AT)
async def get_view(fight: OpenFight, audience: Audience, at: int | None = None) -> View:
    return await sliced(fight.viewer(audience).view, at)


@route(f"GET {FIGHT}/summary", "The summary", VIEWERS, query=_AT, reply=Summary)
async def get_summary(fight: OpenFight, audience: Audience, at: int | None = None) -> Document:
    return await sliced(summary, fight.game.timeline, audience, at)


@route(f"GET {FIGHT}/log", "A page of the log", VIEWERS, query=_AT | {"before": POSITION})
async def get_log(
    fight: OpenFight, audience: Audience, at: int | None = None, before: int | None = None
) -> protocol.LogPage:
    position, _ = fight.game.timeline.replayed(audience, at)
    page = await sliced(fight.viewer(audience).log_page, position, before)
    return protocol.LogPage(page)


@route(f"GET {FIGHT}/log/{{position}}", "How an entry can be corrected or undone", DM)
async def get_line(fight: OpenFight, audience: Audience, position: str) -> LineView:
    line = POSITION.read(position)
    # The view reads the fight's latest state, so the fight's lock keeps commands out between slices.
    return await fight.event_stream.in_turn(lambda: sliced(fight.viewer(audience).line_view, line))


@route(f"GET {FIGHT}/turn", "What undoing the turn would take", DM)
async def get_turn(fight: OpenFight, audience: Audience) -> TurnSoFar:
    return await sliced(fight.viewer(audience).turn_so_far)


@route(f"GET {FIGHT}/timeline", "Where each turn began", VIEWERS)
async def get_marks(fight: OpenFight, audience: Audience) -> protocol.Marks:
    position = fight.game.timeline.position(audience)
    return protocol.Marks(position, await sliced(fight.viewer(audience).marks))


@route(f"GET {FIGHT}/combatants/{{combatant}}", "A combatant's stat block", DM)
async def get_stat_block(fight: OpenFight, combatant: str) -> protocol.StatBlock:
    return protocol.StatBlock(statblocks.written(fight.game.combatant(combatant).creature))


@route(f"GET {FIGHT}/combatants/{{combatant}}/sheet", "A combatant, ready to draw", DM)
async def get_sheet(fight: OpenFight, audience: Audience, combatant: str) -> Sheet:
    return await sliced(sheets.sheet, fight.game.sight(audience), fight.game.combatant(combatant))


@route(
    f"GET {FIGHT}/combatants/{{combatant}}/text",
    "A spell or feature, to read",
    ACTORS,
    query={"name": fields.NAME},
)
async def get_text(
    open_table: OpenTable, fight: OpenFight, audience: Audience, combatant: str, name: str = ""
) -> EntryText:
    sight = fight.game.sight(audience)
    user = sight.combatant(fight.game.combatant(combatant, audience).id)
    if user is None or not audience.runs(user):
        raise Refusal("forbidden", "Only whoever runs a combatant can read its spells and features.")
    entry = entry_texts.named(sight.rules, sight.outline, user, name)
    creature, edition = user.creature, fight.game.fight.edition
    text = await sliced(entry_texts.entry_text, sight.rules, creature, entry)
    if entry.is_spell:
        return await descriptions.described(open_table.store, text, entry, creature, sight.rules, edition)
    return text


@route(
    f"GET {FIGHT}/difficulty",
    "How hard the fight is",
    DM,
    query={"entry": TEXT, "count": fields.number(0, limits.COMBATANTS)},
)
async def get_difficulty(
    open_table: OpenTable, encounter: str, entry: str = "", count: int = 1
) -> DifficultyView:
    game = (await open_table.fight(encounter)).game
    creatures = [combatant.creature for combatant in game.fight.staying()]
    if entry:
        creatures += [(await open_table.library.catalog()).entry(entry).creature] * count
    return difficulty(game.timeline.rules, creatures)


@route(f"GET {API}/rulesets", "Each rule system's fields and armoury", ANYONE)
async def get_rulesets() -> protocol.Rulesets:
    return protocol.Rulesets(tuple(map(forms, rules.ALL)))


@route(f"GET {API}/rulesets/{{ruleset}}/names", "Its spells, features and classes, by name", ANYONE)
async def get_names(ruleset: str) -> CatalogNames:
    return await sliced(catalog_names, rules.chosen(ruleset))


@route(f"POST {FIGHT}/commands", "Run a command", ACTORS)
async def post_command(
    open_table: OpenTable, caller: Caller, encounter: str, body: protocol.CommandRequest
) -> protocol.Ack:
    return await open_table.execute(caller, encounter, body, fresh=True)


@route(f"POST {FIGHT}/completions", "Complete a half-typed command", VIEWERS)
async def post_completion(
    open_table: OpenTable, fight: OpenFight, audience: Audience, body: protocol.Complete
) -> protocol.Completion:
    game = fight.game
    catalog = await open_table.library.catalog() if audience.is_dm and _ADDING.match(body.text) else None

    def library(typed: str, most: int) -> list[tuple[str, str]]:
        return adding.offers(typed, game.timeline.rules, catalog, most) if catalog else []

    context = game.context(audience)
    if "--creature" in body.text.lower():
        to_summon = await open_table.library.to_summon(game.fight, game.timeline.rules, for_dm=audience.is_dm)
        context = game.context(audience, library=to_summon)
    return await sliced(complete, body.text, game.sight(audience), audience, context, library)


@route(f"GET {API}/commands", "The typed commands", ANYONE)
async def get_help() -> protocol.Help:
    verbs = (*VERBS.values(), ENEMY)
    return protocol.Help(tuple(protocol.CommandHelp(v.name, v.usage, v.about, v.dm_only) for v in verbs))
