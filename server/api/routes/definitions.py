"""The routes of a table's own spells and features, and of those that players propose."""

import asyncio

from starlette.requests import Request

from domain.engine import entry_fields
from domain.model.definitions import Definition
from server import pacing, rules
from server import protocol as table_protocol
from server.api.routing import ACTORS, DM, TABLE, Routes
from server.api.wire import body_of, caller_of, switch_in
from server.application import holders, proposals
from server.application.open_table import OpenTable
from server.library import definitions, drafts, protocol

routes = Routes()
_ALL, _ONE = f"{TABLE}/library/definitions", f"{TABLE}/library/definitions/{{definition}}"
_PROPOSAL, _PLAYER = f"{TABLE}/proposals/{{proposal}}", ("player",)


async def _view(open_table: OpenTable, one: Definition) -> protocol.DefinitionView:
    system, edition = rules.stored(one.ruleset), open_table.table.edition
    text = await pacing.sliced(drafts.text_of, one.entry, system, edition)
    holding = await holders.holding(open_table, one)
    written = entry_fields.written_weapon(one.entry)
    return protocol.DefinitionView(definitions.row(one), written, text, one.revision, *holding)


async def _named(request: Request, open_table: OpenTable) -> Definition:
    return (await open_table.library.catalog()).definition(request.path_params["definition"])


@routes.add(f"GET {_ALL}", "Search the table's spells and features", DM, query={"q": str, "deleted": bool})
async def search(request: Request, open_table: OpenTable) -> protocol.DefinitionRows:
    catalog, deleted = await open_table.library.catalog(), switch_in(request, "deleted", False)
    text = request.query_params.get("q", "")
    return protocol.DefinitionRows(await asyncio.to_thread(definitions.found, catalog, text, deleted=deleted))


@routes.add(f"GET {_ONE}", "One of the table's spells or features", DM)
async def get_definition(request: Request, open_table: OpenTable) -> protocol.DefinitionView:
    return await _view(open_table, await _named(request, open_table))


@routes.add(f"PUT {_ONE}", "Save a spell or feature", DM, body=protocol.SaveDefinition)
async def put_definition(request: Request, open_table: OpenTable) -> protocol.DefinitionView:
    key, asked = request.path_params["definition"], await body_of(request, protocol.SaveDefinition)
    before = (await open_table.library.catalog()).definitions.get(key)
    system = rules.chosen(asked.ruleset or (before.ruleset if before else rules.DEFAULT.name))
    saved = await definitions.save(open_table.library, key, asked.entry, asked.kind, system, asked.revision)
    return await _view(open_table, saved)


@routes.add(f"DELETE {_ONE}", "Put a spell or feature in the bin", DM)
async def delete_definition(request: Request, open_table: OpenTable) -> protocol.DefinitionView:
    key = request.path_params["definition"]
    return await _view(open_table, await definitions.set_deleted(open_table.library, key, deleted=True))


@routes.add(f"POST {_ONE}/restore", "Take a spell or feature out of the bin", DM)
async def restore_definition(request: Request, open_table: OpenTable) -> protocol.DefinitionView:
    key = request.path_params["definition"]
    return await _view(open_table, await definitions.set_deleted(open_table.library, key, deleted=False))


@routes.add(f"POST {_ONE}/updates", "Give its latest version to all who have it", DM)
async def update_holders(request: Request, open_table: OpenTable) -> protocol.DefinitionView:
    definition = await _named(request, open_table)
    await holders.update(open_table, caller_of(request), definition)
    return await _view(open_table, definition)


@routes.add(f"POST {_ONE}/holders", "Give it to a creature", DM, body=protocol.GiveDefinition)
async def give_definition(request: Request, open_table: OpenTable) -> protocol.DefinitionView:
    definition, asked = await _named(request, open_table), await body_of(request, protocol.GiveDefinition)
    await holders.give(open_table, caller_of(request), definition, asked.name)
    return await _view(open_table, definition)


@routes.add(f"POST {TABLE}/drafts", "Read a spell or feature", ACTORS, body=protocol.ReadEntry)
async def post_draft(request: Request, open_table: OpenTable) -> protocol.EntryDraft:
    asked = await body_of(request, protocol.ReadEntry)
    system = rules.chosen(asked.ruleset) if asked.ruleset else rules.DEFAULT
    return await asyncio.to_thread(drafts.drafted, asked, system, open_table.table.edition)


@routes.add(f"GET {TABLE}/spellbooks", "The spells and features that this seat's characters list", _PLAYER)
async def get_spellbooks(request: Request, open_table: OpenTable) -> table_protocol.Spellbooks:
    return await proposals.spellbooks(open_table, caller_of(request).seat)


@routes.add(f"PUT {_PROPOSAL}", "Propose spells or features", _PLAYER, body=table_protocol.Propose)
async def put_proposal(request: Request, open_table: OpenTable) -> None:
    asked = await body_of(request, table_protocol.Propose)
    await proposals.propose(open_table, caller_of(request).seat, request.path_params["proposal"], asked)


@routes.add(f"GET {_PROPOSAL}", "What a proposal would add", ACTORS)
async def get_proposal(request: Request, open_table: OpenTable) -> protocol.ProposalTexts:
    key = request.path_params["proposal"]
    return protocol.ProposalTexts(await proposals.texts(open_table, caller_of(request), key))


@routes.add(f"PUT {_PROPOSAL}/answer", "Answer a proposal", DM, body=table_protocol.AnswerProposal)
async def answer_proposal(request: Request, open_table: OpenTable) -> None:
    agreed = (await body_of(request, table_protocol.AnswerProposal)).agreed
    key = request.path_params["proposal"]
    await proposals.answer(open_table, caller_of(request), key, "accepted" if agreed else "declined")


@routes.add(f"DELETE {_PROPOSAL}", "Withdraw a proposal", _PLAYER)
async def withdraw_proposal(request: Request, open_table: OpenTable) -> None:
    await proposals.answer(open_table, caller_of(request), request.path_params["proposal"], "withdrawn")
