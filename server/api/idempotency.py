"""Requests that add a table or a fight, and may be sent again after a lost answer."""

import asyncio
from collections.abc import Awaitable, Callable

from starlette.requests import Request
from starlette.responses import Response

from domain.refusal import Refusal
from server import protocol
from server.api.wire import reply
from server.application import tables
from server.application.open_table import OpenTable

KEY_HEADER = "Idempotency-Key"


def key_of(request: Request) -> str:
    """Empty if the request has none."""
    key = request.headers.get(KEY_HEADER)
    if key is not None and not 0 < len(key) <= 64:
        raise Refusal("invalid", f"An {KEY_HEADER} is 1 to 64 characters long.")
    return key or ""


async def added_once(
    request: Request, open_table: OpenTable, content: bytes, add: Callable[[str], Awaitable[str]]
) -> Response:
    """`add` is given the request's mark, which is empty without a key. It gives the new fight's id."""
    mark = ""
    if key := key_of(request):
        asked = (key.encode(), request.scope["raw_path"], request.scope["query_string"], content)
        mark = await asyncio.to_thread(tables.mark_of, open_table.table, *asked)
    return reply(protocol.Created(tables.marked(open_table.table, mark) or await add(mark)))
