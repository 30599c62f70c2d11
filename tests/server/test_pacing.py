"""Long work is paused for other tables, and a pause changes nothing that anyone sees."""

import asyncio
import itertools
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest

from domain.refusal import Refusal
from domain.slicing import without_pause, yield_point, yielding
from server import pacing
from server.formats.typed.reader import read_command
from tests.support.fights import Bout
from tests.support.server import Server, ambush
from tests.support.updates import applied

RATS = ",".join(f"Rat_{number}" for number in range(1, 101))


@pytest.fixture
def always_due(monkeypatch):
    monkeypatch.setattr(pacing, "_WORK_SECONDS", 0)
    monkeypatch.setattr(pacing, "_REST_SECONDS", 0)


def turns_of_the_loop_during(function, *arguments):
    async def count():
        work = asyncio.create_task(pacing.sliced(function, *arguments))
        turns = -1
        while not work.done():
            await asyncio.sleep(0)
            turns += 1
        work.result()
        return turns

    return asyncio.run(count())


def test_the_loop_runs_at_each_yield_point_that_is_due_and_nowhere_else(always_due):
    assert turns_of_the_loop_during(list, range(20)) == 0
    assert turns_of_the_loop_during(list, yielding(range(20))) == 20
    assert turns_of_the_loop_during(without_pause, lambda: list(yielding(range(20)))) == 0


def test_work_that_fits_in_a_slice_is_not_paused(monkeypatch):
    monkeypatch.setattr(pacing, "_WORK_SECONDS", 3600)
    assert turns_of_the_loop_during(list, yielding(range(20))) == 0


@pytest.mark.parametrize("line", ["add 100 Rat", f"attack {RATS}", f"attack {RATS} --showmods --bonus 20d6"])
def test_a_command_on_a_hundred_can_be_paused_for_each_of_them(always_due, line):
    rats = {"name": "Rat", "count": 100, "armor_class": 12, "hit_points": 50, "attacks": ["Dagger"]}
    bout = Bout(rats, dice="auto")
    assert turns_of_the_loop_during(bout.game.decide, read_command(line)) >= 100
    assert turns_of_the_loop_during(bout.view) >= 100


def test_a_refusal_after_a_pause_reaches_the_caller(always_due):
    def refuse():
        yield_point()
        raise Refusal("invalid", "No.")

    with pytest.raises(Refusal, match="No"):
        turns_of_the_loop_during(refuse)


def test_cancelled_work_is_unwound_and_goes_no_further(always_due):
    reached = []

    def work():
        try:
            reached.extend(yielding(range(1000)))
        finally:
            reached.append("unwound")

    async def cancel():
        task = asyncio.create_task(pacing.sliced(work))
        await asyncio.sleep(0)
        task.cancel()
        await asyncio.wait([task])

    asyncio.run(cancel())
    assert reached == ["unwound"]


def test_a_task_that_sliced_work_starts_is_not_paused_with_it(always_due):
    async def plain():
        return list(yielding(range(3)))

    async def start():
        return await (await pacing.sliced(asyncio.create_task, plain()))

    assert asyncio.run(start()) == [0, 1, 2]


def test_screens_that_come_or_change_fights_during_paused_commands_get_each_update_once(tmp_path):
    always_due = "from server import pacing; pacing._WORK_SECONDS = pacing._REST_SECONDS = 0"
    with Server(tmp_path, prelude=always_due) as server, ExitStack() as stack, ThreadPoolExecutor(1) as dm:
        table = server.table(ambush())
        first, second = table.encounter, table.add(ambush("add 30 Rat --hp 9 --initiative 1"))
        tokens = itertools.cycle((table.dm, table.screen, table.seat("Alice")))
        playing = dm.submit(table.run, *["scene fog --dis", "hide Rat_1", "undo", "undo"] * 8)
        screens = []
        for number, token in zip(range(12), tokens, strict=False):
            screens.append((token, stack.enter_context(table.socket(token))))
            shown = {"encounter": second if number % 4 else first}
            table.request("PUT", "/tables/{table}/showing", json=shown).raise_for_status()
        playing.result()
        for token, socket in screens:
            for frame in (socket.snapshot, *socket.drain()):
                if frame["type"] == "snapshot":
                    view = frame["view"]
                else:
                    assert frame["position"] == view["position"] + 1
                    view = applied(view, frame["position"], frame["changes"])
            assert view == table.view(token)
