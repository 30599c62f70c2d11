"""The audit log: the stored lines as they are, and a closing line that shows nothing is missing."""

from collections.abc import AsyncIterator

import orjson

from server.store.chain import Tip
from server.store.streams import Store

WHOLE = "roundkeeper-audit-log"
PLAYERS = "roundkeeper-players-log"
VERSION = 1


def closing_line(kind: str, tip: Tip) -> bytes:
    return orjson.dumps({"format": kind, "version": VERSION, "count": tip.length, "hash": tip.hash})


async def stored_log(store: Store, stream: str, tip: Tip) -> AsyncIterator[bytes]:
    async for page in store.pages(stream, tip.length):
        yield b"\n".join(page) + b"\n"
    yield closing_line(WHOLE, tip) + b"\n"
