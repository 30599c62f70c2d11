"""A store that takes no writes for a while. The server is never restarted to get over it."""

import asyncio
import resource
from contextlib import contextmanager

import pytest

from tests.faults.group import Group
from tests.faults.servers import FaultServer
from tests.support.server import ambush, database, refusal


@contextmanager
def room_for(server, more):
    """The system refuses to let the store's log grow further. A write that crosses the limit is torn."""
    limit = (server.data / "roundkeeper.sqlite-wal").stat().st_size + more
    before = resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (limit, before[1]))
    yield
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, before)


@contextmanager
def locked(server):
    with database(server) as other:
        other.execute("BEGIN; LOCK stored_events IN EXCLUSIVE MODE" if server.database else "BEGIN EXCLUSIVE")
        yield


async def carries_on(server, group):
    # Before any command, since a proxy sends none to a server that is not healthy.
    assert server.http.get("/healthz").status_code == 200
    assert group.check_store() == 0
    await group.play(4)
    await group.settle()
    server.restart()
    group.check_totals()
    group.check_views()
    group.hang_up()


@pytest.mark.parametrize("more", [0, 30_001], ids=["full", "filling in the middle of a write"])
def test_on_a_full_disk_commands_are_unavailable_until_there_is_room(tmp_path, more):
    async def scenario(server, group):
        await group.connect()
        await group.play(4)
        with room_for(server, more):
            await group.play(12)
            assert group.refusals() == {"unavailable"}
            added = group.table.request("POST", "/tables/{table}/encounters", json=ambush(*["next"] * 50))
            assert refusal(added) == refusal(server.http.get("/healthz")) == (503, "unavailable")
            assert group.check_store() == 0
            await group.converge()
            await group.connect()
        await carries_on(server, group)

    with FaultServer(tmp_path) as server:
        asyncio.run(scenario(server, Group(server)))


def test_while_the_store_is_locked_a_command_is_unavailable_and_screens_still_work(tmp_path, either_database):
    async def scenario(server, group):
        console, screen = group.screens[0], group.screens[-1]
        await group.connect()
        await group.play(4)
        with locked(server):
            await console.command()
            await screen.connect()
            assert (await console.answer())["code"] == "unavailable"
            assert server.http.get("/healthz").status_code == 503
            assert group.refusals() == {"unavailable"}
            assert group.check_store() == 0
            await group.converge()
        await carries_on(server, group)

    with FaultServer(tmp_path, database=either_database) as server:
        asyncio.run(scenario(server, Group(server)))
