"""Tables, fights and libraries leave memory when they are idle, and only then."""

import asyncio
import gc
import json
from weakref import ref

import pytest

from server.application import host as hosts
from server.application import peers, tables
from server.application.host import Host
from server.application.network import Reach
from server.application.screens import Caller, Screen
from server.formats.files.encounters import read_encounter
from server.protocol import CommandRequest
from server.store.location import StoreLocation
from tests.support.server import HOST_KEY, ambush

BLOW = CommandRequest("x", "damage alice 3")
pytestmark = pytest.mark.anyio


@pytest.fixture
async def host(tmp_path, either_database):
    # So that nothing is freed by luck.
    gc.disable()
    async with StoreLocation(tmp_path, either_database).opened() as store:
        yield Host(store, HOST_KEY, Reach("127.0.0.1", 0), 0)
    gc.enable()


class FrameQueue:
    def push(self, _):
        return 0


async def new_table(host, name="t", fights=1):
    """Gives the DM and the fights' ids, and holds nothing."""
    open_table = await host.open_table(name, new=True)
    dm = Caller("dm", (await tables.issue_links(open_table, HOST_KEY, name))["dm"], "dm")
    encounter = read_encounter(json.dumps(ambush() | {"script": []}).encode())
    return dm, *[
        await tables.store_fight(open_table, await tables.prepared(open_table, encounter))
        for _ in range(fights)
    ]


async def idle(host):
    """Two sweeps, once what was running in the background has ended."""
    await asyncio.sleep(0.05)
    host.sweep()
    host.sweep()


async def until(holds):
    async with asyncio.timeout(20):
        while not holds():  # noqa: ASYNC110
            await asyncio.sleep(0.01)


def freed(host, *references):
    def holds():
        host.sweep()
        return not any(reference() for reference in references)

    return until(holds)


async def test_an_idle_table_is_freed_whole_and_comes_back_as_it_was(host):
    dm, _ = await new_table(host)
    open_table = await host.open_table("t")
    open_table.screens.connect(screen := Screen(dm, "", FrameQueue(), wants_table=True))
    first = await open_table.execute(dm, None, BLOW)
    await open_table.library.catalog()
    open_table.screens.disconnect(screen)
    parts = [
        ref(part)
        for part in (open_table, open_table.showing, open_table.showing.game.timeline, open_table.library)
    ]
    del open_table
    host.sweep()
    assert all(part() for part in parts), "It was used since the sweep before."
    await freed(host, *parts)
    assert host.open_tables == []
    assert await (await host.open_table("t")).execute(dm, None, BLOW) == first


async def test_a_table_with_a_screen_keeps_what_its_screens_show_and_lets_the_rest_go(host):
    dm, old, watched, showing = await new_table(host, fights=3)
    open_table = await host.open_table("t")
    for encounter in (watched, None):
        open_table.screens.connect(screen := Screen(dm, "", FrameQueue(), wants_table=False))
        await open_table.screens.watch(screen, encounter)
    await open_table.library.catalog()
    kept = [ref(part) for part in (open_table, open_table.opened(watched), open_table.opened(showing))]
    gone = [ref(part) for part in (await open_table.fight(old), open_table.library)]
    del open_table
    await freed(host, *gone)
    await idle(host)
    assert all(part() for part in kept)


async def test_a_fight_that_a_request_still_holds_is_the_one_that_the_next_request_gets(host):
    _, old, _ = await new_table(host, fights=2)
    held = await (await host.open_table("t")).fight(old)
    await idle(host)
    assert await (await host.open_table("t")).fight(old) is held


async def test_sweeps_come_by_themselves(host, monkeypatch):
    monkeypatch.setattr(hosts, "IDLE_SECONDS", 0.05)
    await new_table(host)
    await until(lambda: not host.open_tables)


async def test_a_slow_opening_holds_up_no_other_table_and_is_done_once(host, monkeypatch):
    for name in ("slow", "quick"):
        await new_table(host, name)
    await freed(host, *map(ref, host.open_tables))
    read, go = host.store.read, asyncio.Event()

    async def slow_read(stream, *more):
        if stream == "table:slow":
            await go.wait()
        return await read(stream, *more)

    monkeypatch.setattr(host.store, "read", slow_read)
    impatient, *waiting = [asyncio.create_task(host.open_table("slow")) for _ in range(3)]
    assert (await asyncio.wait_for(host.open_table("quick"), 20)).showing
    impatient.cancel()
    go.set()
    one, other = await asyncio.gather(*waiting)
    assert one is other


async def test_the_screens_of_a_server_that_fell_silent_are_forgotten(postgres, tmp_path, monkeypatch):
    place, reach = StoreLocation(tmp_path, postgres.new_database()), Reach("127.0.0.1", 0)
    async with place.opened() as store:
        async with place.opened() as doomed:
            here, there = Host(store, HOST_KEY, reach, 0), Host(doomed, HOST_KEY, reach, 0)
            dm, _ = await new_table(here)
            assert await store.ready()
            (await there.open_table("t")).screens.connect(Screen(dm, "", FrameQueue(), wants_table=False))
            broadcaster = (await here.open_table("t")).screens
            await until(broadcaster.connected_seats)
        await store.feed.on_heartbeat()
        assert broadcaster.connected_seats() == {"dm"}
        monkeypatch.setattr(peers, "_SILENT_SECONDS", 0)
        await store.feed.on_heartbeat()
        assert not broadcaster.connected_seats()
