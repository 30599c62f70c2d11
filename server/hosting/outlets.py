"""Uvicorn's WebSocket connection, with a way to send that needs no task and never waits.

Through ASGI, each frame for each screen would be awaited by a task of that screen's own, which cost more
than deciding an attack. Uvicorn still shakes hands, reads frames and keeps the connection alive.
"""

from struct import Struct

from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.frames import Frame
from websockets.protocol import State

from server.live.screens import QUEUED_BYTES

EXTENSION = "roundkeeper.outlet"
BEFORE_HELLO_BYTES = 512 * 1024
_GOODBYE_SECONDS = 2
_FINAL_TEXT = 0x81
_SHORT, _MEDIUM, _LONG = (Struct(layout).pack for layout in ("!BB", "!BBH", "!BBQ"))


class SocketConnection(WebSocketsSansIOProtocol):
    _held = b""
    _received = 0
    is_greeted = False

    async def run_asgi(self) -> None:
        self.scope["extensions"][EXTENSION] = {"outlet": self}
        await super().run_asgi()

    def push(self, text: bytes, hold: bool = False) -> int:
        size = len(text)
        if size < 126:
            frame = _SHORT(_FINAL_TEXT, size) + text
        elif size < 65536:
            frame = _MEDIUM(_FINAL_TEXT, 126, size) + text
        else:
            frame = _LONG(_FINAL_TEXT, 127, size) + text
        if self._held:
            frame, self._held = self._held + frame, b""
        transport = self.transport
        if self.close_sent or transport.is_closing():
            return 0
        waiting = transport.get_write_buffer_size()
        if hold:
            self._held = frame
        else:
            transport.write(frame)
        return waiting

    def hang_up(self, code: int) -> None:
        """A phone that has stopped reading never gets to the goodbye, so it is cut off after a moment."""
        if self.conn.state is not State.OPEN or self.transport.is_closing():
            return
        self.stop_keepalive()
        self.queue.put_nowait({"type": "websocket.disconnect", "code": code})
        self.conn.send_close(code)
        self.transport.write(b"".join([self._held, *self.conn.data_to_send()]))
        self.close_sent = True
        if self.read_paused:
            self.read_paused = False
            self.transport.resume_reading()
        self.close_timer = self.loop.call_later(_GOODBYE_SECONDS, self.transport.abort)

    def data_received(self, data: bytes) -> None:
        if not self.is_greeted:
            # A stranger gets none of the memory that a long frame takes.
            self._received += len(data)
            if self._received > BEFORE_HELLO_BYTES:
                self.transport.abort()
                return
        super().data_received(data)

    def handle_text(self, event: Frame) -> None:
        """Reading is paused only once frames pile up: pausing for each takes two calls to the system."""
        if event.fin and self.queue.empty() and not self.close_sent and bytes(event.data).isascii():
            self.queue.put_nowait({"type": "websocket.receive", "text": str(event.data, "ascii")})
        else:
            super().handle_text(event)

    def handle_ping(self) -> None:
        # One who pings and never reads would fill the memory with pongs.
        if self.transport.get_write_buffer_size() > QUEUED_BYTES:
            self.transport.abort()
        else:
            super().handle_ping()
