"""A table's pictures. Each is a stream of one event, read only when it is asked for."""

from contextlib import suppress

from domain.model.table import PictureStored
from domain.refusal import Refusal
from server.store import chain
from server.store.chain import StoredLine
from server.store.clock import dm_only_action
from server.store.faults import ConflictError
from server.store.streams import Store


def stream_of(table_id: str, picture_id: str) -> str:
    return f"picture:{table_id}:{picture_id}"


async def read(store: Store, table_id: str, picture_id: str) -> bytes | None:
    return content_of(await store.read(stream_of(table_id, picture_id)))


def content_of(lines: list[bytes]) -> bytes | None:
    """A damaged picture counts as missing, so that its creature is drawn as a token."""
    with suppress(Refusal):
        for action, _, _ in chain.read(chain.Tip(), lines):
            if isinstance(event := action.events[0], PictureStored):
                return event.content
    return None


def lines_of(content: bytes) -> list[StoredLine]:
    return chain.write(chain.Tip(), dm_only_action(0, [PictureStored(content)]))[0]


async def write(store: Store, table_id: str, picture_id: str, content: bytes) -> None:
    # A conflict means that the same bytes are stored already.
    with suppress(ConflictError):
        await store.append({stream_of(table_id, picture_id): lines_of(content)})
