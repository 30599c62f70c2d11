"""Starting and stopping the server."""

import asyncio
import io
import logging
import signal
import threading
import webbrowser
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from socket import socket

import click
import segno
import uvicorn

from domain.refusal import Refusal
from domain.table import Role
from server import network, tokens
from server.app import create_app
from server.demos import demos
from server.files.text import MAX_BYTES
from server.live import tables
from server.live.host import Host
from server.live.rooms import Room
from server.network import Reach
from server.store.places import Place

HOME_TABLE = "home"
_GRACE_SECONDS = 1
_OUT_OF_REACH = (
    "\nPhones cannot reach these links: this computer is on no network, or --host keeps them out.\n"
    "Any Wi-Fi or phone hotspot will do, even one without internet.\n"
)


@dataclass(frozen=True)
class Options:
    host: str
    port: int
    data: Path
    demo: bool
    no_browser: bool
    rate_limit: int
    host_key: str
    database: str | None = field(default=None, repr=False)

    @property
    def place(self) -> Place:
        return Place(self.data, self.database)


class _Server(uvicorn.Server):
    async def shutdown(self, sockets: list[socket] | None = None) -> None:
        # A sleeping phone never takes its last bytes, so its connection would never finish closing.
        asyncio.get_running_loop().call_later(_GRACE_SECONDS, self._cut_off)
        await super().shutdown(sockets)

    def _cut_off(self) -> None:
        for connection in list(self.server_state.connections):
            connection.transport.abort()


def serve(options: Options) -> None:
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s", level=logging.WARNING)
    with network.listen(options.host, options.port) as listener:
        try:
            options.data.mkdir(parents=True, exist_ok=True, mode=0o700)
            key = options.host_key or tokens.host_key_in(options.data)
        except OSError as error:
            raise Refusal(
                "unavailable",
                f"Cannot keep data in {options.data}: {error.strerror}. Choose a folder with --data.",
            ) from error
        with options.place.claimed():
            reach = Reach(options.host, listener.getsockname()[1])
            _serve(listener, Host(options.place.open(), key, reach, options.rate_limit), options)
    click.echo("Stopped. Everything is saved.")


def _serve(listener: socket, host: Host, options: Options) -> None:
    config = uvicorn.Config(
        create_app(host),
        ws="websockets-sansio",
        ws_per_message_deflate=False,
        # Well above what is accepted, so that a frame that is too long gets its refusal.
        ws_max_size=MAX_BYTES,
        lifespan="off",
        access_log=False,
        log_config=None,
        server_header=False,
        timeout_graceful_shutdown=10,
    )
    server = _Server(config)

    def stop(*_: object) -> None:
        server.should_exit = True

    # Uvicorn raises the signal again once it has stopped, which would end in a traceback.
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, stop)
    with asyncio.Runner(loop_factory=config.get_loop_factory()) as runner:
        runner.run(_run(server, listener, host, options))


async def _run(server: uvicorn.Server, listener: socket, host: Host, options: Options) -> None:
    try:
        room = await host.room(HOME_TABLE, new=True)
        assert room is not None
        issued = await tables.issue_links(room, host.key, "Our table")
        if options.demo:
            await _show_demo(room)
        links = {role: host.reach.link(host.reach.local, role, token) for role, token in issued.items()}
        click.echo(_welcome(links, options.place))
        if not options.no_browser:
            # A text-mode browser would not return until it is closed.
            threading.Thread(target=webbrowser.open, args=(links["dm"],), daemon=True).start()
        await server.serve([listener])
    finally:
        await host.store.close()


async def _show_demo(room: Room) -> None:
    """A demo that is under way is resumed, like any other fight."""
    demo = next(iter(demos().values()))
    earlier = [key for key, added in room.table.encounters.items() if added.name == demo.name]
    if earlier:
        key = room.table.showing if room.table.showing in earlier else earlier[-1]
        # One that cannot be opened is replaced.
        with suppress(Refusal):
            if (await room.fight(key)).game.fight.phase != "ended":
                await tables.show(room, key)
                return
    await tables.add_encounter(room, demo, standalone=True)


def _welcome(links: dict[Role, str], place: Place) -> str:
    code = io.StringIO()
    segno.make_qr(links["join"], error="L").terminal(code, compact=True, border=2)
    return (
        f"Roundkeeper is running. Ctrl-C stops it; everything is saved in {place}.\n\n"
        f"Players scan this to join:\n\n{code.getvalue()}\n"
        f"  Players:       {links['join']}\n"
        f"  Table screen:  {links['screen']}\n"
        f"  DM:            {links['dm']}\n"
    ) + (_OUT_OF_REACH if network.is_local(links["join"]) else "")
