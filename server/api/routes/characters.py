"""The routes by which a character comes to a table: drafted by anyone, and accepted or added by the DM."""

import asyncio
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from msgspec.structs import replace
from starlette.requests import Request

from domain.refusal import Refusal
from server.api.routing import DM, TABLE, File, Routes
from server.api.wire import body_of, caller_of, content_of, decoded
from server.application import newcomers, submissions
from server.application.open_table import OpenTable
from server.library import characters, protocol

T = TypeVar("T")
routes = Routes()
FILES_AT_ONCE = 8
_CHARACTERS, _SUBMISSIONS = f"{TABLE}/characters", f"{TABLE}/submissions"
_SENDERS = ("join", "player")
_DRAFTERS = (*_SENDERS, "dm")
# Sheets have a reader of their own, so that a link's files never keep a DM's import waiting.
_READER = ThreadPoolExecutor(1, "sheet")
_reading = Counter[str]()


async def _large_body(request: Request, shape: type[T]) -> T:
    body: T = decoded(await content_of(request, characters.MAX_BYTES), shape)
    return body


@routes.add(
    f"GET {_CHARACTERS}/choices", "What a character can be made from", _DRAFTERS, query={"ruleset": str}
)
async def get_choices(request: Request, open_table: OpenTable) -> protocol.CharacterChoices:
    rules = newcomers.rules_of(open_table, request.query_params.get("ruleset"))
    return await asyncio.to_thread(characters.choices, rules)


@routes.add(
    f"POST {_CHARACTERS}/previews",
    "Read a character sheet",
    _DRAFTERS,
    body=File(("application/octet-stream",)),
    query={"ruleset": str, "replaces": str},
)
async def post_sheet(request: Request, open_table: OpenTable) -> protocol.CharacterDraft:
    rules, caller = newcomers.rules_of(open_table, request.query_params.get("ruleset")), caller_of(request)
    # Each file is held in memory until its turn comes.
    if _reading[caller.token] >= FILES_AT_ONCE:
        raise Refusal("too-fast", f"{FILES_AT_ONCE} sheets are being read already. Try again in a moment.")
    _reading[caller.token] += 1
    try:
        content = await content_of(request, characters.MAX_FILE_BYTES)
        creature, warnings = await asyncio.wrap_future(_READER.submit(characters.of_file, content, rules))
    finally:
        _reading[caller.token] -= 1
        if not _reading[caller.token]:
            del _reading[caller.token]
    draft = await newcomers.draft_of(
        open_table, caller, creature, rules, request.query_params.get("replaces")
    )
    return replace(draft, warnings=warnings)


@routes.add(f"POST {_CHARACTERS}/drafts", "Make a character", _DRAFTERS, body=protocol.DraftCharacter)
async def post_draft(request: Request, open_table: OpenTable) -> protocol.CharacterDraft:
    asked = await _large_body(request, protocol.DraftCharacter)
    return await newcomers.draft(open_table, caller_of(request), asked)


@routes.add(f"POST {_CHARACTERS}", "Add a character, or renew its sheet", DM, body=protocol.SubmitCharacter)
async def post_character(request: Request, open_table: OpenTable) -> None:
    asked = await _large_body(request, protocol.SubmitCharacter)
    rules = newcomers.rules_of(open_table, asked.ruleset)
    creature = await asyncio.to_thread(characters.read, asked.creature, rules)
    await newcomers.bring(open_table, caller_of(request), asked.key, creature, rules, asked.replaces)


@routes.add(f"POST {_SUBMISSIONS}", "Send a character to the DM", _SENDERS, body=protocol.SubmitCharacter)
async def post_submission(request: Request, open_table: OpenTable) -> protocol.SubmissionState:
    asked, caller = await _large_body(request, protocol.SubmitCharacter), caller_of(request)
    await submissions.submit(open_table, caller, asked)
    return submissions.state(open_table, caller, asked.key)


@routes.add(f"POST {_SUBMISSIONS}/state", "Ask after it, or take it back", _SENDERS, body=protocol.AskAfter)
async def post_state(request: Request, open_table: OpenTable) -> protocol.SubmissionState:
    asked, caller = await body_of(request, protocol.AskAfter), caller_of(request)
    if asked.withdraw:
        await submissions.withdraw(open_table, caller, asked.key)
    return submissions.state(open_table, caller, asked.key)


@routes.add(f"GET {_SUBMISSIONS}/{{submission}}", "A character that waits", DM)
async def get_submission(request: Request, open_table: OpenTable) -> protocol.CharacterDraft:
    return await submissions.review(open_table, caller_of(request), request.path_params["submission"])


@routes.add(
    f"PUT {_SUBMISSIONS}/{{submission}}/answer", "Accept or decline it", DM, body=protocol.AnswerSubmission
)
async def put_answer(request: Request, open_table: OpenTable) -> None:
    agreed = (await body_of(request, protocol.AnswerSubmission)).agreed
    await submissions.answer(open_table, caller_of(request), request.path_params["submission"], agreed)
