"""Streams of one large event, read only when it is asked for: a picture, or a file that was downloaded."""

import asyncio
from contextlib import suppress
from typing import TypeVar

from domain.model.events import Event
from domain.refusal import Refusal
from server.store import chain
from server.store.chain import StoredLine
from server.store.clock import dm_only_action
from server.store.faults import ConflictError
from server.store.streams import Store

E = TypeVar("E", bound=Event)


def event_in(lines: list[bytes], kind: type[E]) -> E | None:
    """A damaged one counts as missing: a creature is then drawn as a token, or a file downloaded again."""
    with suppress(Refusal):
        for action, _, _ in chain.read(chain.Tip(), lines):
            if isinstance(event := action.events[0], kind):
                return event
    return None


def lines_of(event: Event) -> list[StoredLine]:
    return chain.write(chain.Tip(), dm_only_action(0, [event]))[0]


async def read(store: Store, stream: str, kind: type[E]) -> E | None:
    return await asyncio.to_thread(event_in, await store.read(stream), kind)


async def write(store: Store, stream: str, event: Event) -> None:
    # A conflict means that the same bytes are stored already.
    with suppress(ConflictError):
        await store.append({stream: await asyncio.to_thread(lines_of, event)})
