"""Starting and stopping the server."""

from contextlib import suppress
from socket import socket

from domain.model.access import Role
from domain.refusal import Refusal
from server import pacing
from server.api.options import Options
from server.application import network, tables
from server.application.host import Host
from server.application.network import Reach
from server.application.open_table import OpenTable
from server.backups.automatic import automatic_backups
from server.backups.folder import location_of
from server.hosting import host_key, logs, running
from server.hosting.welcome import welcome
from server.library.demos import demo, demos
from server.store.location import StoreLocation


def serve(options: Options) -> None:
    logs.configure(options)
    pacing.calm_the_collector()
    location = location_of(options.data, options.database)
    # Naming the location refuses a malformed URL or a missing driver, before anything is made.
    str(location)
    with network.listen(options.host, options.port) as listener:
        location.make_folder()
        try:
            key = options.host_key or host_key.of(location.folder)
        except OSError as error:
            raise location.unusable(error) from error
        logs.hide(key)
        with location.write_lock():
            reach = Reach(options.host, listener.getsockname()[1], options.public_url)
            running.run(
                _run(listener, Host(location.open(), key, reach, options.rate_limit), location, options)
            )
    logs.announce("Stopped. Everything is saved.")


async def _run(listener: socket, host: Host, location: StoreLocation, options: Options) -> None:
    with automatic_backups(location):
        try:
            issued = await _prepare_home(host, options)
            welcome(host.reach, issued, str(location), options)
            await running.serve_until_stopped(listener, host, options)
        finally:
            await host.store.close()


async def _prepare_home(host: Host, options: Options) -> dict[Role, str]:
    open_table = await host.open_table(tables.HOME_TABLE, new=True)
    assert open_table is not None
    issued = await tables.issue_links(open_table, host.key, tables.HOME_NAME)
    if options.demo:
        await show_demo(open_table)
    return issued


async def show_demo(open_table: OpenTable) -> None:
    """A demo that is under way is resumed, like any other fight."""
    first = demo(next(iter(demos())))
    earlier = [
        key
        for key, added in open_table.table.encounters.items()
        if added.standalone and added.name == first.name
    ]
    if earlier:
        key = open_table.table.showing if open_table.table.showing in earlier else earlier[-1]
        # A demo that cannot be opened, or was deleted, is replaced.
        with suppress(Refusal):
            if (await open_table.fight(key)).game.fight.phase != "ended":
                await tables.show(open_table, key)
                return
    # Servers that start at the same moment derive the same id, so they add the demo once.
    id_prefix = tables.id_prefix_of(open_table.table, b"demo %d" % len(open_table.table.encounters))
    fight = await tables.prepared(open_table, first, standalone=True)
    await tables.store_fight(open_table, fight, id_prefix=id_prefix)
