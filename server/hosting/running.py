"""Running the web server until a signal comes, and stopping it without cutting a command short."""

import asyncio
import logging
import signal
import sys
from collections.abc import Callable, Coroutine
from contextlib import suppress
from dataclasses import replace
from functools import partial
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
from server.hosting.connections import Connection, reporting_answers, room_for

RESTARTING = 1012
_FLUSH_SECONDS = 0.05
_CLOSING_SECONDS = 0.5
_log = logging.getLogger("roundkeeper")
_signals: list[int] = []


async def _until(done: Callable[[], object], seconds: float | None, every: float = 0.01) -> None:
    with suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            while not done():  # noqa: ASYNC110 - an event would have to be set by every command
                await asyncio.sleep(every)


def _catch_signals() -> None:
    for name in ("SIGINT", "SIGTERM", "SIGBREAK"):
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), lambda number, _: _signals.append(number))


def _is_forced() -> bool:
    """A second Ctrl-C stops the server without waiting."""
    return signal.SIGINT in _signals[1:]


async def serve_until_stopped(listener: socket, host: Host, options: Options) -> None:
    """Returns once every connection is closed."""
    connections: set[Connection] = set()
    server = uvicorn.Server(_config(host, options, connections))
    serving = asyncio.create_task(server.serve([listener]))
    await _until(lambda: server.started or serving.done(), None)
    # Uvicorn has taken the signals, and would close the sockets before their commands are answered.
    _catch_signals()
    await _until(lambda: _signals or serving.done(), None, every=0.1)
    if not serving.done():
        for listening in server.servers:
            listening.close()
        host.forecaster.pool.close()
        await _finish_commands(host, connections)
        server.should_exit = True
    while not (await asyncio.wait([serving], timeout=_CLOSING_SECONDS))[0]:
        server.force_exit = _is_forced()
        # A sleeping phone never takes its last bytes, so its connection would never finish closing.
        for connection in list(connections):
            if not connection.is_being_answered:
                connection.abort()
    serving.result()


async def _finish_commands(host: Host, connections: set[Connection]) -> None:
    TALLY.closed = asyncio.Event()
    await _until(lambda: not TALLY.under_way or _is_forced(), limits.STOP_SECONDS)
    await asyncio.sleep(_FLUSH_SECONDS)
    for open_table in host.open_tables:
        for screen in list(open_table.screens):
            screen.close(RESTARTING)
    TALLY.closed.set()
    # Closing a connection that still has frames coming in resets it, and its last answers could be lost.
    await _until(lambda: not any(connection.is_socket for connection in connections), _CLOSING_SECONDS)


def _config(host: Host, options: Options, connections: set[Connection]) -> uvicorn.Config:
    most = room_for(options.max_connections)
    admission = Admission(host, replace(options, max_connections=most))
    if most < options.max_connections:
        _log.info("The system's limit on open files leaves room for %d connections.", most)
    return uvicorn.Config(
        reporting_answers(create_app(host, admission, options)),
        http=partial(Connection, connections, admission, most),  # type: ignore[arg-type]
        ws="websockets-sansio",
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


def run(main: Coroutine[Any, Any, None]) -> None:
    _catch_signals()
    # Windows' default loop closes the listening socket for good if a client resets before it is accepted.
    new_loop = asyncio.SelectorEventLoop if sys.platform == "win32" else auto_loop_factory()
    with asyncio.Runner(loop_factory=new_loop) as runner:
        runner.run(main)
