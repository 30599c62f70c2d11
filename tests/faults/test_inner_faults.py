"""Faults that cannot be caused from outside the process, in a room on a real store."""

import asyncio
import json

import pytest
from eventsourcing.persistence import OperationalError

from domain.model.access import SeatClaimed
from domain.refusal import Refusal
from projections.updates.timeline import Timeline
from projections.updates.viewer import Viewer
from server.application import tables
from server.application.network import Reach
from server.application.open_table import OpenTable
from server.application.screens import TRY_AGAIN, Caller, Screen
from server.formats.files.encounters import read_encounter
from server.protocol import CommandRequest
from server.store.chain import StoredLine
from server.store.faults import ConflictError, StoreError
from server.store.location import StoreLocation
from tests.support.server import ambush

DM = Caller("dm", "", "dm")
BLOW = CommandRequest("x", "damage alice 3")
ATTACK = CommandRequest("a", "attack chief --as alice")
pytestmark = pytest.mark.anyio


@pytest.fixture
async def store(tmp_path):
    store = StoreLocation(tmp_path).open()
    yield store
    await store.close()


async def opened(store):
    open_table = OpenTable(store, "t", Reach("127.0.0.1", 0), 0)
    await open_table.load()
    return open_table


@pytest.fixture
async def open_table(store):
    open_table = await opened(store)
    await tables.store_fight(
        open_table, await tables.prepared(open_table, read_encounter(json.dumps(ambush()).encode()))
    )
    return open_table


class FrameQueue(asyncio.Queue):
    def push(self, text):
        self.put_nowait(text)
        return 0

    def close(self, code):
        pass


async def connected(open_table, caller=DM):
    screen = Screen(caller, "", queue := FrameQueue(), wants_table=False)
    open_table.screens.connect(screen)
    await queue.get()
    return screen


async def next_position(screen):
    return json.loads(await asyncio.wait_for(screen._queue.get(), 30))["position"]


async def test_a_commit_whose_answer_was_lost_counts_once_and_is_then_pushed(open_table, monkeypatch):
    screen = await connected(open_table)
    insert = open_table.store._insert

    def commit_then_fail(batch):
        insert(batch)
        raise OperationalError("disk I/O error")

    with monkeypatch.context() as patch:
        patch.setattr(open_table.store, "_insert", commit_then_fail)
        assert (await open_table.execute(DM, None, BLOW)).position == await next_position(screen) == 2
    assert (await open_table.execute(DM, None, BLOW)).position == 2
    assert len(open_table.showing.game.timeline.history.actions) == 3


async def test_a_long_commit_that_fails_at_its_last_line_stores_none_and_the_next_goes_through(store):
    with pytest.raises(ConflictError):
        await store.append({"long": [StoredLine(min(n, 2999), "t", b"x") for n in range(3001)]})
    await store.append({"short": [StoredLine(0, "t", b"y")]})
    assert (await store.read("long"), await store.read("short")) == ([], [b"y"])


async def test_an_attack_that_cannot_be_stored_reaches_no_screen(open_table, monkeypatch):
    await open_table.execute(DM, None, CommandRequest("auto", "setting dice auto"))
    console = await connected(open_table)

    def disk_full(batch):
        raise OperationalError("database or disk is full")

    with monkeypatch.context() as patch:
        patch.setattr(open_table.store, "_insert", disk_full)
        with pytest.raises(StoreError):
            await open_table.execute(DM, None, ATTACK)
    assert console._queue.empty()
    await open_table.execute(DM, None, BLOW)
    update = json.loads(await console._queue.get())
    assert [line["kind"] for line in update["changes"]["log"][0]["lines"]] == ["damage"]


async def test_a_screen_that_connects_while_an_attack_is_stored_gets_its_update(open_table, monkeypatch):
    # On a busy machine, even one attack may outlast a slice.
    monkeypatch.setattr("server.pacing._WORK_SECONDS", 3600)
    await open_table.execute(DM, None, CommandRequest("auto", "setting dice auto"))
    await open_table.change("join", lambda _: [SeatClaimed("s", "Alice", "digest")])
    console = await connected(open_table)
    attack = asyncio.create_task(open_table.execute(DM, None, ATTACK))
    await asyncio.sleep(0)
    assert not attack.done()
    open_table.screens.connect(
        phone := Screen(Caller("player", "", "s"), "", FrameQueue(), wants_table=False)
    )
    assert (await attack).position == await next_position(console)
    assert await next_position(phone) + 1 == await next_position(phone)


async def test_a_view_that_cannot_be_drawn_closes_its_own_screen_and_the_command_stands(
    open_table, monkeypatch
):
    console, screen = await connected(open_table), await connected(open_table, Caller("screen", ""))
    latest = Viewer.latest
    monkeypatch.setattr(Viewer, "latest", lambda self: latest(self) if self._audience.is_dm else 1 / 0)
    assert (await open_table.execute(DM, None, BLOW)).position == await next_position(console) == 2
    assert screen.closed == TRY_AGAIN


async def test_a_fight_that_cannot_be_replayed_is_refused_and_its_table_opens(open_table, store, monkeypatch):
    monkeypatch.setattr(Timeline, "append", lambda *_: 1 / 0)
    reopened = await opened(store)
    with pytest.raises(Refusal, match="cannot be replayed"):
        await reopened.fight(open_table.table.showing)
