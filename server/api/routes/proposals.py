"""The routes by which a player proposes a character or its spells, and the DM answers."""

from functools import partial

from server.api.routing import ACTORS, DM, TABLE, route
from server.application import newcomers, proposals, spellbooks
from server.application.open_table import OpenTable
from server.application.screens import Caller
from server.library.characters import MAX_BYTES
from server.library.protocol import AskAfter, ProposalReview, ProposalState, SubmitCharacter
from server.protocol import AnswerProposal, ProposeEntries, Spellbooks

_ALL, _ONE = f"{TABLE}/proposals", f"{TABLE}/proposals/{{proposal}}"
_PLAYER, _SENDERS = ("player",), ("join", "player")


@route(f"GET {TABLE}/spellbooks", "The spells and features that this seat's characters list", _PLAYER)
async def get_spellbooks(open_table: OpenTable, caller: Caller) -> Spellbooks:
    return await spellbooks.spellbooks(open_table, caller.seat)


@route(f"POST {_ALL}/entries", "Propose spells or features", _PLAYER)
async def propose_entries(open_table: OpenTable, caller: Caller, body: ProposeEntries) -> ProposalState:
    fill_in = partial(spellbooks.proposed, open_table, caller.seat, body)
    return await proposals.propose(open_table, caller, body.key, fill_in)


@route(f"POST {_ALL}/characters", "Propose a character", _SENDERS, most_bytes=MAX_BYTES)
async def propose_character(open_table: OpenTable, caller: Caller, body: SubmitCharacter) -> ProposalState:
    fill_in = partial(newcomers.proposed, open_table, caller, body)
    return await proposals.propose(open_table, caller, body.key, fill_in)


@route(f"POST {_ALL}/state", "Ask after a proposal, by its key", _SENDERS)
async def ask_after(open_table: OpenTable, caller: Caller, body: AskAfter) -> ProposalState:
    return proposals.state(open_table, caller, body.key)


@route(f"GET {_ONE}", "What a proposal would bring", ACTORS)
async def review(open_table: OpenTable, caller: Caller, proposal: str) -> ProposalReview:
    return await proposals.review(open_table, caller, proposal)


@route(f"PUT {_ONE}/answer", "Accept or decline a proposal", DM)
async def answer(open_table: OpenTable, caller: Caller, proposal: str, body: AnswerProposal) -> None:
    await (proposals.accept if body.agreed else proposals.drop)(open_table, caller, proposal)


@route(f"DELETE {_ONE}", "Withdraw a proposal", _SENDERS)
async def withdraw(open_table: OpenTable, caller: Caller, proposal: str) -> None:
    await proposals.drop(open_table, caller, proposal)
