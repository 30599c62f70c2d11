"""Starting and stopping the server."""

from contextlib import suppress
from socket import socket

from domain.access import Role
from domain.refusal import Refusal
from server import network, pacing
from server.backups.automatic import automatic_backups
from server.demos import demos
from server.hosting import host_key, logs, running
from server.hosting.options import Options
from server.hosting.welcome import welcome
from server.live import tables
from server.live.host import Host
from server.live.rooms import Room
from server.network import Reach
from server.store.places import Place


def serve(options: Options) -> None:
    logs.configure(options)
    pacing.calm_the_collector()
    place = Place(options.data, options.database)
    # Naming the place refuses a malformed URL or a missing driver, before anything is made.
    str(place)
    with network.listen(options.host, options.port) as listener:
        place.make_folder()
        try:
            key = options.host_key or host_key.of(place.folder)
        except OSError as error:
            raise place.unusable(error) from error
        logs.hide(key)
        with place.claimed():
            reach = Reach(options.host, listener.getsockname()[1], options.public_url)
            running.run(_run(listener, Host(place.open(), key, reach, options.rate_limit), place, options))
    logs.announce("Stopped. Everything is saved.")


async def _run(listener: socket, host: Host, place: Place, options: Options) -> None:
    with automatic_backups(place):
        try:
            issued = await _prepare_home(host, options)
            welcome(host.reach, issued, str(place), options)
            await running.web_server(host, options).serve([listener])
        finally:
            await host.store.close()


async def _prepare_home(host: Host, options: Options) -> dict[Role, str]:
    room = await host.room(tables.HOME_TABLE, new=True)
    assert room is not None
    issued = await tables.issue_links(room, host.key, tables.HOME_NAME)
    if options.demo:
        await show_demo(room)
    return issued


async def show_demo(room: Room) -> None:
    """A demo that is under way is resumed, like any other fight."""
    demo = next(iter(demos().values()))
    earlier = [
        key for key, added in room.table.encounters.items() if added.standalone and added.name == demo.name
    ]
    if earlier:
        key = room.table.showing if room.table.showing in earlier else earlier[-1]
        # One that cannot be opened is replaced.
        with suppress(Refusal):
            if (await room.fight(key)).game.fight.phase != "ended":
                await tables.show(room, key)
                return
    # Servers that start at the same moment come to the same mark.
    mark = tables.mark_of(room.table, b"demo %d" % len(earlier))
    await tables.add_encounter(room, demo, standalone=True, mark=mark)
