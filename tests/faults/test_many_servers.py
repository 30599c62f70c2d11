"""Two real servers on one real PostgreSQL, with one group's screens spread over both."""

import asyncio
import time

import pytest
from websockets.exceptions import ConnectionClosed

from tests.faults.group import Group
from tests.faults.servers import FaultServer
from tests.support.postgres import PASSWORD, Postgres
from tests.support.relay import Relay
from tests.support.server import ambush, hit_points, refusal, stored_lines


def spread(one, other):
    """A console and the phone are on one; a console and the table screen on the other."""
    group = Group(one)
    for screen in group.screens[1::2]:
        screen.table = group.table.at(other)
    return group


async def settle(group):
    await group.play(0)
    # Unasked: nothing but the servers' own following brings the last updates.
    for screen in group.screens:
        latest = group.table.summary(screen.token)["position"]
        async with asyncio.timeout(30):
            while screen.view["position"] < latest:
                await screen.catch_up()
    await group.settle()
    group.hang_up()


def wait_until(holds):
    deadline = time.monotonic() + 30
    while not holds():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def is_ready(server):
    return server.http.get("/healthz").status_code == 200


@pytest.fixture
def servers(postgres, tmp_path):
    url = postgres.new_database()
    with (
        FaultServer(tmp_path / "a", database=url) as one,
        FaultServer(tmp_path / "b", database=url) as other,
    ):
        yield one, other


def test_two_servers_racing_on_one_fight_refuse_nothing_and_store_each_command_once(servers):
    async def scenario():
        group = spread(*servers)
        await group.connect()
        await group.play(60)
        assert not group.refusals()
        # The same commands through both servers at once, as from a phone that reconnected mid-flight.
        console, script = group.players[:2]
        for number in range(20):
            console.sent[f"twin-{number}"] = script.sent[f"twin-{number}"] = "damage lurker 0"
        await group.play(0)
        for number in range(20):
            assert console.acks[f"twin-{number}"] == script.acks.pop(f"twin-{number}")
            del script.sent[f"twin-{number}"]
        await settle(group)

    asyncio.run(scenario())
    assert not any("ERROR" in server.output for server in servers)


def test_when_one_of_two_servers_is_killed_the_other_plays_on_and_takes_its_screens(servers):
    one, other = servers

    async def scenario():
        group = spread(one, other)
        await group.connect()
        answers = iter(range(10**6))
        playing = [p.play(60, lambda: next(answers) == 40 and other.kill()) for p in group.players]
        console, script, phone = await asyncio.gather(*playing, return_exceptions=True)
        assert (console, type(script).__base__, phone) == (None, ConnectionClosed, None)
        group.check_store()
        for screen in group.screens[1::2]:
            screen.table = group.table
            await screen.connect()
        await settle(group)

    asyncio.run(scenario())


def test_postgres_restarts_under_play_and_no_screen_has_to_reconnect(tmp_path):
    async def scenario(postgres, one, other):
        group = spread(one, other)
        await group.connect()
        for end in (postgres.crash, postgres.stop):
            answers = iter(range(10**6))
            await asyncio.gather(
                *(p.play(25, lambda a=answers, e=end: next(a) == 30 and e()) for p in group.players)
            )
            assert group.refusals() == {"unavailable"}
            reply = group.table.send("next")
            assert refusal(reply) == (503, "unavailable")
            assert not any(word in reply.text for word in (str(postgres.port), "keeper", "127.0.0.1"))
            assert not is_ready(one)
            postgres.start()
            group.check_store()
            # At once: a server may not be listening again yet, and must still miss nothing.
            await group.play(5)
            assert not group.refusals()
        await settle(group)

    with Postgres() as postgres:
        url = postgres.new_database()
        with (
            FaultServer(tmp_path / "a", database=url) as one,
            FaultServer(tmp_path / "b", database=url) as other,
        ):
            asyncio.run(scenario(postgres, one, other))
            for server in (one, other):
                wait_until(lambda server=server: is_ready(server))
                assert "The store failed" in server.output
                assert not any(word in server.output for word in (PASSWORD, "Traceback"))


@pytest.fixture
def relay(postgres):
    with Relay(postgres) as running:
        yield running


@pytest.fixture
def table(postgres, relay, tmp_path):
    with FaultServer(tmp_path, database=relay.url(postgres.new_database())) as server:
        yield server.table(ambush())


def test_a_commit_whose_answer_is_lost_is_found_acknowledged_and_pushed(table, relay):
    with table.socket() as console:
        relay.lose_next_answer()
        assert table.send("end").json()["position"] == 2
        assert [frame["position"] for frame in console.drain()] == [2]
    assert "The store failed" in table.server.output
    table.run("undo")


def test_a_commit_that_cannot_be_looked_for_is_not_called_undone_and_the_screens_catch_up(table, relay):
    with table.socket() as console:
        relay.lose_next_answer(then=relay.freeze)
        # Nothing answers from then on, so this also shows that no wait is for ever.
        reply = table.send("damage alice 3", id="x")
        assert refusal(reply) == (503, "unavailable")
        assert "may or may not have been saved" in reply.text
        relay.thaw()
        assert console.receive()["position"] == 2
        before = stored_lines(table)
        assert table.send("damage alice 3", id="x").json()["position"] == 2
        assert (stored_lines(table), hit_points(table.summary(), "Alice")) == (before, 17)
