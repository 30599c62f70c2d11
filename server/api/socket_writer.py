"""A socket's queue of outgoing frames, and the one task that sends them."""

import asyncio
from contextlib import suppress
from typing import Protocol

from starlette.websockets import WebSocket, WebSocketDisconnect

CONNECTION = "connection"
"""The key of a request's `Connection`, in the `state` of its ASGI scope."""
_CLOSING_SECONDS = 2


class Connection(Protocol):
    """What a socket needs of its TCP connection, which ASGI has no messages for."""

    is_greeted: bool

    def abort(self) -> None: ...


class SocketWriter:
    """Queueing never waits, so a phone that has stopped reading delays only its own task."""

    def __init__(self, socket: WebSocket, connection: Connection) -> None:
        self._socket = socket
        self._connection = connection
        self._queue: asyncio.Queue[bytes | int] = asyncio.Queue()
        self._queued_bytes = 0
        self._is_closing = False
        self._task = asyncio.create_task(self._write())

    def push(self, frame: bytes) -> int:
        """Gives the number of bytes that were already waiting, by which the caller bounds the queue."""
        waiting = self._queued_bytes
        self._queued_bytes += len(frame)
        self._queue.put_nowait(frame)
        return waiting

    def close(self, code: int) -> None:
        """The close frame follows the queue. A stalled phone never gets that far, so it is soon cut off."""
        self._is_closing = True
        self._queue.put_nowait(code)
        asyncio.get_running_loop().call_later(_CLOSING_SECONDS, self._connection.abort)

    async def finish(self) -> None:
        """Unless `close` was called, the client has gone, and nothing more can be sent."""
        if self._is_closing:
            await self._task
        else:
            self._task.cancel()

    async def _write(self) -> None:
        # ASGI servers raise RuntimeError once they have closed the socket themselves, as on a ping's timeout.
        with suppress(WebSocketDisconnect, RuntimeError):
            while isinstance(item := await self._queue.get(), bytes):
                self._queued_bytes -= len(item)
                await self._socket.send_text(item.decode())
                # An idle socket would otherwise keep its last frame, which may be a large snapshot.
                del item
            await self._socket.close(item)
