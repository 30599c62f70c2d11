"""Uvicorn's WebSocket connection, with a way to send that needs no task and never waits.

Through ASGI, each frame for each screen would be awaited by a task of that screen's own, which cost more
than deciding an attack. Uvicorn still shakes hands, and keeps the connection alive.
"""

from asyncio import BaseTransport
from collections.abc import Awaitable
from functools import lru_cache
from struct import Struct
from typing import Any

from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.frames import apply_mask  # type: ignore[attr-defined]
from websockets.protocol import State

from server.application.screens import QUEUED_BYTES
from server.hosting.inbox import Inbox

EXTENSION = "roundkeeper.outlet"
MAX_BEFORE_HELLO = 512 * 1024
_GOODBYE_SECONDS = 2
_FINAL_TEXT = 0x81
_SHORT, _MEDIUM, _LONG = (Struct(layout).pack for layout in ("!BB", "!BBH", "!BBQ"))
_FEW_FRAMES = 24


class _Burst:
    """What one turn of the loop has to say.

    While turns have little to say, frames go out at once. Otherwise they go out together as the turn ends, a
    packet for each screen, which costs less when many tables play.
    """

    __slots__ = ("at_once", "due", "frames")

    def __init__(self) -> None:
        self.at_once = _FEW_FRAMES
        self.frames = 0
        self.due: list[SocketConnection] = []

    def end(self) -> None:
        self.at_once = _FEW_FRAMES if self.frames <= _FEW_FRAMES else 0
        due, self.due, self.frames = self.due, [], 0
        for connection in due:
            connection.flush()


_BURST = _Burst()


@lru_cache(maxsize=2)
def _framed(text: bytes) -> bytes:
    """The same update goes to one screen after another."""
    if (size := len(text)) < 126:
        return _SHORT(_FINAL_TEXT, size) + text
    return (_MEDIUM(_FINAL_TEXT, 126, size) if size < 65536 else _LONG(_FINAL_TEXT, 127, size)) + text


def _payload_start(data: bytes) -> int:
    """Where its payload starts, if this is just one whole message from a client. Otherwise, 0."""
    if len(data) < 6 or not data[0] & data[1] & 0x80 or not data[0] & 0x0F:
        return 0
    size = data[1] & 0x7F
    start, size = (6, size) if size < 126 else (8, int.from_bytes(data[2:4])) if size == 126 else (0, 0)
    return start if start + size == len(data) else 0


class SocketConnection(WebSocketsSansIOProtocol):
    """A command nearly always comes as one short frame in a packet of its own, which is read here.

    From the first packet that is anything but one whole message, all are left to the library's parser.
    """

    __slots__ = ("_is_between_frames", "_received", "_unsent", "inbox", "is_greeted")

    def connection_made(self, transport: BaseTransport) -> None:
        self._unsent: list[bytes] = []
        self._received = 0
        self.is_greeted = self._is_between_frames = False
        self.queue = self.inbox = Inbox(self.loop)  # type: ignore[assignment]
        super().connection_made(transport)

    async def run_asgi(self) -> None:
        self.scope["extensions"][EXTENSION] = {"outlet": self}
        await super().run_asgi()

    def next_message(self) -> Awaitable[Any]:
        if self.inbox.empty():
            self._read_on()
        return self.inbox.get()

    def _read_on(self) -> None:
        if self.read_paused:
            self.read_paused = False
            self.transport.resume_reading()

    def push(self, text: bytes) -> int:
        burst, waiting = _BURST, self.transport.get_write_buffer_size()
        if not burst.frames:
            self.loop.call_soon(burst.end)
        burst.frames += 1
        if burst.frames > burst.at_once:
            if not self._unsent:
                burst.due.append(self)
            self._unsent.append(_framed(text))
        elif not self.close_sent and not self.transport.is_closing():
            self.transport.write(_framed(text))
        return waiting

    def flush(self) -> None:
        if self._unsent and not self.close_sent and not self.transport.is_closing():
            self.transport.write(b"".join(self._unsent))
        self._unsent.clear()

    def hang_up(self, code: int) -> None:
        """A phone that has stopped reading never gets to the goodbye, so it is cut off after a moment."""
        if self.conn.state is not State.OPEN or self.transport.is_closing():
            return
        self.flush()
        self.stop_keepalive()
        self.queue.put_nowait({"type": "websocket.disconnect", "code": code})
        self.conn.send_close(code)
        self.transport.write(b"".join(self.conn.data_to_send()))
        self.close_sent = True
        self._read_on()
        self.close_timer = self.loop.call_later(_GOODBYE_SECONDS, self.transport.abort)

    def data_received(self, data: bytes) -> None:
        if not self.is_greeted:
            # A stranger gets none of the memory that a long frame takes.
            self._received += len(data)
            if self._received > MAX_BEFORE_HELLO:
                self.transport.abort()
                return
        if not self.handshake_initiated:
            self._is_between_frames = data.endswith(b"\r\n\r\n")
        elif self._is_between_frames:
            start = _payload_start(data)
            self._is_between_frames = start > 0
            if start and data[0] == _FINAL_TEXT and not self.close_sent:
                text = apply_mask(data[start:], data[start - 4 : start])
                if text.isascii() and self.inbox.offer({"type": "websocket.receive", "text": text.decode()}):
                    return
        super().data_received(data)

    def handle_ping(self) -> None:
        # One who pings and never reads would fill the memory with pongs.
        if self.transport.get_write_buffer_size() > QUEUED_BYTES:
            self.transport.abort()
        else:
            super().handle_ping()
