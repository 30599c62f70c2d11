"""The routes by which a character comes to a table: drafted by anyone, and added by the DM."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

from msgspec.structs import replace
from starlette.requests import Request

from server.api.routing import DM, TABLE, File, route
from server.api.wire import TEXT, content_of
from server.application import newcomers
from server.application.open_table import OpenTable
from server.application.rate_limits import at_most
from server.application.screens import Caller
from server.formats.importers import sizes
from server.library import characters, protocol

FILES_AT_ONCE = 8
_CHARACTERS = f"{TABLE}/characters"
_DRAFTERS = ("join", "player", "dm")
# Sheets have a reader of their own, so that a link's files never keep a DM's import waiting.
_READER = ThreadPoolExecutor(1, "sheet")


@route(f"GET {_CHARACTERS}/choices", "What a character can be made from", _DRAFTERS, query={"ruleset": TEXT})
async def get_choices(open_table: OpenTable, ruleset: str = "") -> protocol.CharacterChoices:
    rules = newcomers.rules_of(open_table, ruleset)
    return await asyncio.to_thread(characters.choices, rules, newcomers.edition_of(open_table, rules))


@route(
    f"POST {_CHARACTERS}/previews",
    "Read a character sheet",
    _DRAFTERS,
    body=File(("application/octet-stream",)),
    query={"ruleset": TEXT, "replaces": TEXT},
)
async def post_sheet(
    request: Request, open_table: OpenTable, caller: Caller, ruleset: str = "", replaces: str = ""
) -> protocol.CharacterDraft:
    rules = newcomers.rules_of(open_table, ruleset)
    # Each file is held in memory until its turn comes.
    busy = f"{FILES_AT_ONCE} sheets are being read already. Try again in a moment."
    with at_most(FILES_AT_ONCE, ("sheet", caller.token), busy):
        content = await content_of(request, sizes.MAX_PDF_BYTES, characters.most_bytes)
        creature, warnings = await asyncio.wrap_future(_READER.submit(characters.of_file, content, rules))
    draft = await newcomers.draft_of(open_table, caller, creature, rules, replaces)
    return replace(draft, warnings=warnings)


@route(f"POST {_CHARACTERS}/drafts", "Make a character", _DRAFTERS, most_bytes=characters.MAX_BYTES)
async def post_draft(
    open_table: OpenTable, caller: Caller, body: protocol.DraftCharacter
) -> protocol.CharacterDraft:
    return await newcomers.draft(open_table, caller, body)


@route(f"POST {_CHARACTERS}", "Add a character, or renew its sheet", DM, most_bytes=characters.MAX_BYTES)
async def post_character(open_table: OpenTable, caller: Caller, body: protocol.SubmitCharacter) -> None:
    rules = newcomers.rules_of(open_table, body.ruleset)
    creature = await asyncio.to_thread(characters.read, body.creature, rules)
    await newcomers.bring(open_table, caller, body.key, creature, rules, body.replaces)
