"""The routes of a table's own spells and features."""

import asyncio

from domain.engine import entry_fields
from domain.fields import SWITCH
from domain.model.definitions import Definition
from server import pacing, rules
from server.api.routing import ACTORS, DM, TABLE, route
from server.api.wire import TEXT
from server.application import holders
from server.application.open_table import OpenTable
from server.application.screens import Caller
from server.library import definitions, drafts, protocol

_ALL, _ONE = f"{TABLE}/library/definitions", f"{TABLE}/library/definitions/{{definition}}"


async def _view(open_table: OpenTable, one: Definition) -> protocol.DefinitionView:
    system, edition = rules.stored(one.ruleset), open_table.table.edition
    text = await pacing.sliced(drafts.text_of, one.entry, system, edition)
    holding = await holders.holding(open_table, one)
    written = entry_fields.written_weapon(one.entry)
    return protocol.DefinitionView(definitions.row(one), written, text, one.revision, *holding)


@route(f"GET {_ALL}", "Search the table's spells and features", DM, query={"q": TEXT, "deleted": SWITCH})
async def search(open_table: OpenTable, q: str = "", deleted: bool = False) -> protocol.DefinitionRows:
    catalog = await open_table.library.catalog()
    return protocol.DefinitionRows(await asyncio.to_thread(definitions.found, catalog, q, deleted=deleted))


@route(f"GET {_ONE}", "One of the table's spells or features", DM)
async def get_definition(open_table: OpenTable, definition: str) -> protocol.DefinitionView:
    return await _view(open_table, (await open_table.library.catalog()).definition(definition))


@route(f"PUT {_ONE}", "Save a spell or feature", DM)
async def put_definition(
    open_table: OpenTable, definition: str, body: protocol.SaveDefinition
) -> protocol.DefinitionView:
    before = (await open_table.library.catalog()).definitions.get(definition)
    system = rules.chosen(body.ruleset or (before.ruleset if before else rules.DEFAULT.name))
    saved = await definitions.save(
        open_table.library, definition, body.entry, body.kind, system, body.revision
    )
    return await _view(open_table, saved)


@route(f"DELETE {_ONE}", "Put a spell or feature in the bin", DM)
async def delete_definition(open_table: OpenTable, definition: str) -> protocol.DefinitionView:
    return await _view(
        open_table, await definitions.set_deleted(open_table.library, definition, deleted=True)
    )


@route(f"POST {_ONE}/restore", "Take a spell or feature out of the bin", DM)
async def restore_definition(open_table: OpenTable, definition: str) -> protocol.DefinitionView:
    return await _view(
        open_table, await definitions.set_deleted(open_table.library, definition, deleted=False)
    )


@route(f"POST {_ONE}/updates", "Give its latest version to all who have it", DM)
async def update_holders(open_table: OpenTable, caller: Caller, definition: str) -> protocol.DefinitionView:
    found = (await open_table.library.catalog()).definition(definition)
    await holders.update(open_table, caller, found)
    return await _view(open_table, found)


@route(f"POST {_ONE}/holders", "Give it to a creature", DM)
async def give_definition(
    open_table: OpenTable, caller: Caller, definition: str, body: protocol.GiveDefinition
) -> protocol.DefinitionView:
    found = (await open_table.library.catalog()).definition(definition)
    await holders.give(open_table, caller, found, body.name)
    return await _view(open_table, found)


@route(f"POST {TABLE}/drafts", "Read a spell or feature", ACTORS)
async def post_draft(open_table: OpenTable, body: protocol.ReadEntry) -> protocol.EntryDraft:
    system = rules.chosen(body.ruleset) if body.ruleset else rules.DEFAULT
    return await asyncio.to_thread(drafts.drafted, body, system, open_table.table.edition)
