"""The forecast's routes, and the processes behind them."""

import json
import os
import signal
import sys
from contextlib import ExitStack, closing, suppress
from http.client import HTTPConnection

import pytest

from tests.support.forecasts import (
    ask,
    children_of,
    eventually,
    fighter,
    following,
    forecast,
    lines_of,
    skirmish,
    stalemate,
    status_of,
)
from tests.support.server import Server, bearer, refusal, roundkeeper, stored_lines

PARTS = ("", "/progress", "/replay", "/timeline")
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="It reads /proc.")


@pytest.fixture(scope="module")
def shared_server(sqlite_server):
    """A forecast stores nothing, so one database is enough."""
    return sqlite_server


def test_the_api_and_the_command_line_give_the_same_forecast(server, tmp_path):
    (tmp_path / "fight.yaml").write_text(json.dumps(skirmish()), "utf-8")
    asked = {"fights": 20, "seed": 3, "enemies": "focus", "party": "save", "area": 4}
    flags = [f"--{name}={value}" for name, value in asked.items()]
    printed = json.loads(roundkeeper("forecast", tmp_path / "fight.yaml", "--json", *flags).stdout)
    served = forecast(server.table(skirmish()), **asked)
    for told in (printed, served):
        for one in (*told["characters"], *told["damage"]):
            del one["id"]
    assert served == printed


def test_progress_begins_with_a_few_fights_and_ends_with_the_whole_forecast(server):
    table = server.table(skirmish())
    with following(table, fights=40) as reply:
        first, *_, last = lines_of(reply)
    assert first["fights"] < first["planned"] == last["fights"] == 40
    assert first["margins"]["party_wins"] > last["margins"]["party_wins"]
    assert last == forecast(table, fights=40)


def test_a_forecast_is_of_the_fight_as_it_stands_or_as_it_stood(server):
    table = server.table(skirmish("start"))
    before = forecast(table, fights=5)
    table.run("damage Bob 9")
    assert [one["hit_points"] for one in forecast(table, fights=5)["characters"]] == [14, 5]
    assert forecast(table, fights=5, at=before["at"]) == before


def test_the_worst_fight_replays_to_the_end_that_the_forecast_gave(server):
    table = server.table(skirmish())
    told = forecast(table, fights=20)
    which = {"at": told["at"], "number": told["worst"]["number"]}
    table.run("remove Bob")
    timeline = forecast(table, "/timeline", **which)
    first, last = (forecast(table, "/replay", **which, line=line) for line in (0, timeline["position"]))
    assert [row["hit_points"] for row in first["combatants"]] == [14] * 4
    party = [row for row in last["combatants"] if row["side"] == "players"]
    dead = [row for row in party if "dead" in [effect["name"] for effect in row["conditions"]]]
    assert (told["worst"]["ending"], told["worst"]["died"]) == ("lost", len(dead))
    assert dead
    assert told["worst"]["rounds"] <= timeline["marks"][-1]["round"]
    assert refusal(ask(table, "/replay", **which, line=timeline["position"] + 1)) == (400, "invalid")


def test_a_summons_comes_from_the_library_in_the_forecast_and_in_its_replay(server):
    call = {"name": "Call", "uses": 1, "nodes": [{"kind": "summon", "creature": "Bramble Hound", "dice": 2}]}
    table = server.table(skirmish(more=[fighter("Cora", "players", features=[call], initiative=30)]))
    told = forecast(table, fights=2)
    assert [one["spent"] for one in told["characters"]][-1] == [{"name": "Call", "mean": 1}]
    assert "Cora's Bramble Hound 2" in [row["name"] for row in forecast(table, "/replay")["combatants"]]


def test_a_forecast_reaches_no_other_screen_and_touches_neither_the_log_nor_the_dice(server):
    table, twin = server.table(skirmish("start")), server.table(skirmish("start"))
    others = table.seat("Alice"), table.screen, table.tokens["spectator"]
    twin.seat("Alice")
    stored = stored_lines(table)
    with ExitStack() as stack:
        sockets = [stack.enter_context(table.socket(token)) for token in others]
        for part in PARTS:
            assert ask(table, part, fights=3).status_code == 200
            assert {refusal(ask(table, part, token)) for token in (*others, table.join)} == {
                (403, "forbidden")
            }
        assert [socket.drain() for socket in sockets] == [[], [], []]
    assert stored_lines(table) == stored
    for one in (table, twin):
        one.run("roll 20d20")
    assert table.view()["log"][-1]["lines"][0]["text"] == twin.view()["log"][-1]["lines"][0]["text"]


@pytest.mark.parametrize(
    ("query", "status"),
    [
        ({"fights": 0}, 400),
        ({"fights": 10_001}, 413),
        ({"seed": "x"}, 400),
        ({"area": 21}, 413),
        ({"enemies": "flee"}, 400),
        ({"at": 99}, 400),
    ],
)
def test_a_bad_parameter_is_refused(server, query, status):
    table = server.table(skirmish())
    assert [refusal(ask(table, part, **query))[0] for part in PARTS[:2]] == [status, status]


@pytest.mark.parametrize(
    ("encounter", "reason"),
    [
        ({"combatants": [fighter("Goblin")]}, "two sides"),
        (skirmish("start", "end"), "is over"),
        (skirmish(more=[{"name": "Cleo", "side": "players"}]), "Cleo"),
        (stalemate(100), "at most 100 combatants"),
    ],
)
def test_a_fight_that_cannot_be_forecast_is_refused_with_the_reason(server, encounter, reason):
    table = server.table(encounter)
    assert [reason in ask(table, part).json()["message"] for part in PARTS] == [True] * 4


def test_a_table_runs_four_forecasts_at_once_and_holds_up_no_other(server):
    table, other = server.table(skirmish()), server.table(skirmish())
    with ExitStack() as stack:
        for _ in range(4):
            stack.enter_context(following(table, fights=10_000))
        assert refusal(ask(table, fights=1)) == (429, "too-fast")
        assert forecast(other, fights=2)["fights"] == 2
    eventually(lambda: ask(table, fights=1).status_code == 200)


def test_a_revoked_link_gets_no_more_of_a_forecast(server):
    table = server.table(skirmish())
    with following(table, fights=10_000) as reply:
        table.request("POST", "/tables/{table}/revocations", json={"role": "dm"}).raise_for_status()
        assert list(lines_of(reply))[-1]["code"] == "unauthorized"


def niceness_of(pid):
    return os.getpriority(os.PRIO_PROCESS, pid)


@on_linux
@pytest.mark.parametrize("part", PARTS[:2])
def test_workers_start_when_needed_yield_to_play_and_end_when_nobody_is_looking(tmp_path, part):
    prelude = "from server.application.forecasts import pool; pool.IDLE_SECONDS = 0.5"
    with Server(tmp_path, prelude=prelude) as server:
        table, pid = server.table(stalemate(20)), server.process.pid
        assert children_of(pid) == []
        path = f"/api/v1/encounters/{table.encounter}/forecast{part}?fights=10000"
        with closing(HTTPConnection("127.0.0.1", server.port)) as looking:
            looking.request("GET", path, headers=bearer(table.dm))
            eventually(lambda: any(niceness_of(one) > os.nice(0) for one in children_of(pid)))
        eventually(lambda: not children_of(pid))
        assert "Traceback" not in server.output


@on_linux
@pytest.mark.parametrize("stop", [Server.kill, Server.interrupt])
def test_no_worker_outlives_the_server(tmp_path, stop):
    with Server(tmp_path) as server, following(server.table(skirmish()), fights=10_000):
        workers = children_of(server.process.pid)
        assert workers
        assert stop(server) in (None, 0)
        eventually(lambda: not any(map(status_of, workers)))
        assert "Traceback" not in server.output


@on_linux
def test_a_worker_that_dies_fails_its_forecast_and_is_replaced(tmp_path):
    with Server(tmp_path) as server:
        table = server.table(skirmish())
        with following(table, fights=10_000) as reply:
            # One that dies between two batches is replaced unnoticed.
            for line in lines_of(reply):
                for worker in children_of(server.process.pid) if "code" not in line else ():
                    with suppress(ProcessLookupError):
                        os.kill(worker, signal.SIGKILL)
            assert line["code"] == "unavailable"
        assert forecast(table, fights=4)["fights"] == 4
