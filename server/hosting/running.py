"""Running the web server until a signal comes, and stopping it without cutting a command short."""

import asyncio
import logging
import signal
import sys
from collections.abc import Callable, Coroutine
from contextlib import suppress
from dataclasses import replace
from socket import socket
from typing import Any

import uvicorn
from uvicorn.loops.auto import auto_loop_factory

from server.api import limits
from server.api.admission import Admission
from server.api.app import create_app
from server.api.options import Options
from server.application.host import Host
from server.application.metering import TALLY
from server.formats.files.text import MAX_BYTES
from server.hosting.connections import Connection, room_for
from server.hosting.outlets import SocketConnection

RESTARTING = 1012
_FLUSH_SECONDS = 0.05
_GOODBYE_SECONDS = 0.5
_log = logging.getLogger("roundkeeper")
_signalled = False


async def _until(done: Callable[[], bool], seconds: float) -> None:
    with suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            while not done():  # noqa: ASYNC110 - an event would have to be set by every command
                await asyncio.sleep(0.01)


class _Server(uvicorn.Server):
    def __init__(self, config: uvicorn.Config, host: Host) -> None:
        super().__init__(config)
        self._host = host

    async def on_tick(self, counter: int) -> bool:
        return _signalled or await super().on_tick(counter)

    async def shutdown(self, sockets: list[socket] | None = None) -> None:
        for listening in self.servers:
            listening.close()
        TALLY.closed = asyncio.Event()
        await _until(lambda: not TALLY.under_way or self.force_exit, limits.STOP_SECONDS)
        await asyncio.sleep(_FLUSH_SECONDS)
        for open_table in self._host.open_tables:
            for screen in list(open_table.screens):
                screen.close(RESTARTING)
        TALLY.closed.set()
        # Closing a connection that still has frames coming in resets it, and its last answers could be lost.
        await _until(lambda: all(isinstance(c, Connection) for c in self._connections), _GOODBYE_SECONDS)
        cutter = asyncio.create_task(self._cut_off())
        await super().shutdown(sockets)
        cutter.cancel()

    @property
    def _connections(self) -> list[Any]:
        return list(self.server_state.connections)

    async def _cut_off(self) -> None:
        """A sleeping phone never takes its last bytes, so its connection would never finish closing."""
        while True:
            await asyncio.sleep(_GOODBYE_SECONDS)
            for connection in self._connections:
                if not (isinstance(connection, Connection) and connection.is_being_answered):
                    connection.transport.abort()


def web_server(host: Host, options: Options) -> uvicorn.Server:
    """Its `serve` returns once every connection is closed."""
    most = room_for(options.max_connections)
    admission = Admission(host, replace(options, max_connections=most))
    if most < options.max_connections:
        _log.info("The system's limit on open files leaves room for %d connections.", most)
    config = uvicorn.Config(
        create_app(host, admission, options),
        http=type("Connection", (Connection,), {"door": admission, "most": most}),
        ws=SocketConnection,
        ws_per_message_deflate=False,
        # Well above what is accepted, so that a frame that is too long gets its refusal.
        ws_max_size=MAX_BYTES,
        # Left to itself, uvicorn would believe the forwarded headers of anything on this computer.
        proxy_headers=bool(options.trusted_proxy),
        forwarded_allow_ips=list(options.trusted_proxy),
        lifespan="off",
        access_log=False,
        log_config=None,
        server_header=False,
        timeout_keep_alive=limits.IDLE_SECONDS,
        timeout_graceful_shutdown=limits.STOP_SECONDS,
    )
    return _Server(config, host)


def run(main: Coroutine[Any, Any, None]) -> None:
    def stop(*_: object) -> None:
        global _signalled
        _signalled = True

    # Uvicorn raises the signal again once it has stopped, which would end in a traceback.
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, stop)
    # Windows' default loop closes the listening socket for good if a client resets before it is accepted.
    new_loop = asyncio.SelectorEventLoop if sys.platform == "win32" else auto_loop_factory()
    with asyncio.Runner(loop_factory=new_loop) as runner:
        runner.run(main)
