"""Limits on how many connections there are, and on how slowly and how much each sends. Uvicorn has none."""

import asyncio
import sys
from contextlib import suppress
from http import HTTPStatus
from time import monotonic
from typing import Any

import httptools
import orjson
from starlette.types import ASGIApp, Receive, Scope, Send
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from domain.refusal import Code
from server.api import limits
from server.api.admission import Admission
from server.api.socket_writer import CONNECTION
from server.application.screens import QUEUED_BYTES

MAX_BEFORE_HELLO = 512 * 1024
_SPARE_FILES = 128
_MOST_ON_WINDOWS = 500
"""On Windows the event loop's `select` takes 512 sockets, and one more would stop the server."""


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


class _Transport:
    """The transport that uvicorn sees. Through it, a `Connection` stays in front after an upgrade."""

    def __init__(self, transport: asyncio.Transport, connection: "Connection") -> None:
        self._transport = transport
        self.set_protocol = connection.upgrade

    def __getattr__(self, name: str) -> Any:
        return getattr(self._transport, name)

    def write(self, data: bytes) -> None:
        # Uvicorn tells only the last of pipelined requests that the client has gone, and uvloop would raise.
        if not self._transport.is_closing():
            self._transport.write(data)


class Connection(asyncio.Protocol):
    """Stands between the event loop and uvicorn's protocol, and passes on whatever is within the limits.

    ASGI reports a request only once its head is whole. So a parser of this class's own watches the same
    bytes, and its `on_` methods keep the size of the head, and the deadline for the client's next step.
    """

    def __init__(
        self, peers: set["Connection"], admission: Admission, most: int, **uvicorn_arguments: Any
    ) -> None:
        self._peers = peers
        self._admission = admission
        self._most = most
        uvicorn_arguments["app_state"] = {CONNECTION: self}
        self._protocol: asyncio.Protocol = HttpToolsProtocol(**uvicorn_arguments)
        self._parser = httptools.HttpRequestParser(self)
        self.is_socket = self.is_greeted = self._awaits_body = self._is_write_paused = False
        self._deadline = monotonic() + limits.HEAD_SECONDS
        self._unanswered = self._unsent_bytes = self._head_bytes = 0
        self._allowance = MAX_BEFORE_HELLO

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        self._transport = transport
        self._peers.add(self)
        self._protocol.connection_made(_Transport(transport, self))  # type: ignore[arg-type]
        self._timer = asyncio.get_running_loop().call_later(limits.HEAD_SECONDS, self._check_deadline)
        if len(self._peers) > self._most:
            self._admission.turned_away["connections"] += 1
            self._refuse(503, "unavailable", "This server is full. The host can raise --max-connections.")

    def connection_lost(self, exc: Exception | None) -> None:
        self._timer.cancel()
        self._peers.discard(self)
        self._protocol.connection_lost(exc)

    def pause_writing(self) -> None:
        self._is_write_paused = True
        self._protocol.pause_writing()

    def resume_writing(self) -> None:
        self._is_write_paused, self._deadline = False, monotonic() + limits.STALL_SECONDS
        self._protocol.resume_writing()

    def upgrade(self, protocol: asyncio.Protocol) -> None:
        """A WebSocket has no deadline here, because uvicorn pings it."""
        self._timer.cancel()
        self._protocol, self.is_socket = protocol, True
        del self._parser

    def abort(self) -> None:
        self._transport.abort()

    def data_received(self, data: bytes) -> None:
        if self.is_socket:
            self._receive_frames(data)
            return
        # The parser gathers a header of any length before it reports it, so it is fed up to the limit.
        while data and not self.is_socket and not self._transport.is_closing():
            room = limits.HEAD_BYTES - self._head_bytes
            if not room:
                kilobytes = limits.HEAD_BYTES // 1024
                self._refuse(431, "too-large", f"A request's path and headers can be at most {kilobytes} KB.")
                return
            part, data = data[:room], data[room:]
            self._head_bytes += len(part)
            # Uvicorn meets the same fault or upgrade in these bytes, and answers it.
            with suppress(httptools.HttpParserError, httptools.HttpParserUpgrade):
                self._parser.feed_data(part)
            self._protocol.data_received(part)

    def _receive_frames(self, data: bytes) -> None:
        """A stranger must not fill the memory with one long frame, nor anybody with pongs that go unread."""
        if self.is_greeted and not self._is_write_paused:
            self._allowance = QUEUED_BYTES
        self._allowance -= len(data)
        if self._allowance < 0:
            self.abort()
        else:
            self._protocol.data_received(data)

    def on_message_begin(self) -> None:
        self._deadline = monotonic() + limits.HEAD_SECONDS

    def on_headers_complete(self) -> None:
        self._head_bytes, self._deadline = 0, monotonic() + limits.STALL_SECONDS
        self._unanswered += 1
        self._awaits_body = True

    def on_body(self, body: bytes) -> None:
        earned = self._deadline + len(body) / limits.SLOWEST_BYTES_A_SECOND
        self._head_bytes, self._deadline = 0, min(earned, monotonic() + limits.STALL_SECONDS)

    def on_message_complete(self) -> None:
        self._head_bytes, self._deadline = 0, monotonic() + limits.IDLE_SECONDS
        self._awaits_body = False

    def on_answered(self) -> None:
        self._deadline = monotonic() + limits.IDLE_SECONDS
        self._unanswered -= 1

    @property
    def is_being_answered(self) -> bool:
        """Whether a request is waiting for the server, and not for its client."""
        waits_for_client = self._is_write_paused or (self._awaits_body and self._transport.is_reading())
        return self._unanswered > 0 and not self.is_socket and not waits_for_client

    def _check_deadline(self) -> None:
        now = monotonic()
        unsent, before = self._transport.get_write_buffer_size(), self._unsent_bytes
        self._unsent_bytes = unsent
        if self.is_being_answered or unsent != before:
            self._deadline = now + limits.STALL_SECONDS
        if now < self._deadline:
            self._timer = asyncio.get_running_loop().call_later(
                limits.HEAD_SECONDS / 10, self._check_deadline
            )
        else:
            self.abort()

    def _refuse(self, status: int, code: Code, message: str) -> None:
        body = orjson.dumps({"code": code, "message": message})
        head = (
            f"HTTP/1.1 {status} {HTTPStatus(status).phrase}\r\ncontent-type: application/json\r\n"
            f"content-length: {len(body)}\r\nconnection: close\r\n\r\n"
        )
        self._transport.write(head.encode() + body)
        self._transport.close()


def reporting_answers(app: ASGIApp) -> ASGIApp:
    """Middleware that tells each `Connection` when one of its requests has been answered."""

    async def reporting(scope: Scope, receive: Receive, send: Send) -> None:
        try:
            await app(scope, receive, send)
        finally:
            scope["state"][CONNECTION].on_answered()

    return reporting
