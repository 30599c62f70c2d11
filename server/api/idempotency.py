"""Requests that add a table or a fight, and may be sent again after a lost answer."""

import asyncio
from collections.abc import Awaitable, Callable

from starlette.requests import Request

from domain.fields import SWITCH
from domain.refusal import Refusal
from server import protocol
from server.application import tables
from server.application.open_table import OpenTable
from server.application.tables import NewFight

KEY_HEADER = "Idempotency-Key"
ADDS_A_FIGHT = {"query": {"show": SWITCH}, "takes_key": True}
"""What every route that calls `added_once` takes."""


def key_of(request: Request) -> str:
    """The request's idempotency key, or an empty string."""
    key = request.headers.get(KEY_HEADER)
    if key is not None and not 0 < len(key) <= 64:
        raise Refusal("invalid", f"An {KEY_HEADER} is 1 to 64 characters long.")
    return key or ""


async def added_once(
    request: Request,
    open_table: OpenTable,
    content: bytes,
    show: bool,
    make: Callable[[], Awaitable[NewFight]],
) -> protocol.Created:
    """Make a fight and store it, unless the same request has done so under its key."""
    id_prefix = ""
    if key := key_of(request):
        asked = (key.encode(), request.scope["raw_path"], request.scope["query_string"], content)
        id_prefix = await asyncio.to_thread(tables.id_prefix_of, open_table.table, *asked)
    return protocol.Created(
        tables.fight_with_prefix(open_table.table, id_prefix)
        or await tables.store_fight(open_table, await make(), show=show, id_prefix=id_prefix)
    )
