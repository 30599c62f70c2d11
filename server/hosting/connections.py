"""HTTP connections that cannot be too many, too slow or too long-winded. Uvicorn bounds none of the three."""

import asyncio
import math
import sys
from collections import deque
from contextlib import suppress
from http import HTTPStatus
from time import monotonic

import orjson
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol, RequestResponseCycle

from domain.refusal import Code
from server.api import limits
from server.api.admission import Admission

_SPARE_FILES = 128
_MOST_ON_WINDOWS = 500
"""There, the event loop's `select` takes 512 sockets, and one more would stop the server."""


def room_for(connections: int) -> int:
    """Raise the limit on open files as far as is needed and allowed. Gives how many connections then fit."""
    if sys.platform == "win32":
        return min(connections, _MOST_ON_WINDOWS)
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if soft == resource.RLIM_INFINITY:
        return connections
    wanted = connections + _SPARE_FILES
    wanted = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
    # macOS has a ceiling below the hard limit that it reports.
    while wanted > soft:
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
            soft = wanted
        wanted //= 2
    return min(connections, max(soft - _SPARE_FILES, soft // 2))


class Connection(HttpToolsProtocol):
    """Once it has become a socket, this class is out of its way."""

    admission: Admission
    most: int

    _deadline = math.inf
    """When the client must have sent what it owes, or taken some of its reply."""
    _unsent = 0
    _head_bytes = 0
    """What has been fed to the parser since it last gave a whole head or some of a body."""

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._unanswered: deque[RequestResponseCycle] = deque()
        self._deadline = monotonic() + limits.HEAD_SECONDS
        self._timer = self.loop.call_later(limits.HEAD_SECONDS, self._check)
        if len(self.connections) > self.most:
            self.admission.turned_away["connections"] += 1
            self._refuse(503, "unavailable", "This server is full. The host can raise --max-connections.")

    def connection_lost(self, exc: Exception | None) -> None:
        self._timer.cancel()
        # Of pipelined requests, uvicorn tells only the last, and the first would write to a closed transport.
        for cycle in self._unanswered:
            cycle.disconnected = True
            cycle.message_event.set()
        super().connection_lost(exc)

    def handle_websocket_upgrade(self) -> None:
        self._timer.cancel()
        super().handle_websocket_upgrade()

    def data_received(self, data: bytes) -> None:
        # The parser gathers a header of any length before it reports it, so it is fed up to the limit.
        while self._head_bytes + len(data) > limits.HEAD_BYTES:
            left = limits.HEAD_BYTES - self._head_bytes
            if not left:
                kilobytes = limits.HEAD_BYTES // 1024
                self._refuse(431, "too-large", f"A request's path and headers can be at most {kilobytes} KB.")
                return
            self._feed(data[:left])
            data = data[left:]
            if self.transport.is_closing() or self.transport.get_protocol() is not self:
                return
        self._feed(data)

    def _feed(self, data: bytes) -> None:
        self._head_bytes += len(data)
        super().data_received(data)

    def on_message_begin(self) -> None:
        self._deadline = monotonic() + limits.HEAD_SECONDS
        super().on_message_begin()

    def on_headers_complete(self) -> None:
        self._head_bytes, self._deadline = 0, monotonic() + limits.STALL_SECONDS
        earlier = self.cycle
        super().on_headers_complete()
        if self.cycle is not earlier:
            self._unanswered.append(self.cycle)

    def on_body(self, body: bytes) -> None:
        earned = self._deadline + len(body) / limits.SLOWEST_BYTES_A_SECOND
        self._head_bytes, self._deadline = 0, min(earned, monotonic() + limits.STALL_SECONDS)
        super().on_body(body)

    def on_message_complete(self) -> None:
        self._head_bytes, self._deadline = 0, monotonic() + limits.IDLE_SECONDS
        super().on_message_complete()

    def on_response_complete(self) -> None:
        self._deadline = monotonic() + limits.IDLE_SECONDS
        self._unanswered.popleft()
        super().on_response_complete()

    def resume_writing(self) -> None:
        self._deadline = monotonic() + limits.STALL_SECONDS
        super().resume_writing()

    @property
    def is_being_answered(self) -> bool:
        """Whether it is the server that the request waits for."""
        cycle = self.cycle
        asked = cycle is not None and not cycle.response_complete
        return asked and (not cycle.more_body or self.flow.read_paused) and not self.flow.write_paused

    def _check(self) -> None:
        now = monotonic()
        unsent, before = self.transport.get_write_buffer_size(), self._unsent
        self._unsent = unsent
        if self.is_being_answered or unsent != before:
            self._deadline = now + limits.STALL_SECONDS
        if now < self._deadline:
            self._timer = self.loop.call_later(limits.HEAD_SECONDS / 10, self._check)
        else:
            self.transport.abort()

    def _refuse(self, status: int, code: Code, message: str) -> None:
        body = orjson.dumps({"code": code, "message": message})
        head = (
            f"HTTP/1.1 {status} {HTTPStatus(status).phrase}\r\ncontent-type: application/json\r\n"
            f"content-length: {len(body)}\r\nconnection: close\r\n\r\n"
        )
        self.transport.write(head.encode() + body)
        self.transport.close()
