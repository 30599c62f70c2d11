"""Renaming, copying and deleting fights."""

import pytest

from tests.support.server import Server, ambush, hit_points, refusal, roundkeeper

FIGHT = "/encounters/{encounter}"


def listed(table):
    return {one["id"]: one for one in table.request("GET", "/tables/{table}/encounters").json()["encounters"]}


def wounds(table):
    party = table.request("GET", "/tables/{table}/party").json()["characters"]
    return {one["row"]["name"]: one["row"]["max_hit_points"] - one["row"]["hit_points"] for one in party}


def copy(table, **body):
    reply = table.request("POST", f"{FIGHT}/copies", json=body)
    assert reply.status_code == 200, reply.text
    table.encounter = reply.json()["id"]
    return table.encounter


def test_a_new_name_reaches_every_screen_and_export_and_leaves_undo_alone(server):
    table = server.table(ambush("damage Chief 3", "undo"))
    with table.socket(table.screen) as screen:
        table.request("PUT", f"{FIGHT}/name", json={"name": "The mill"}).raise_for_status()
        assert [frame["view"]["name"] for frame in screen.drain()] == ["The mill"]
    table.run("redo", "undo", "undo", "start")
    assert table.view(table.screen)["name"] == listed(table)[table.encounter]["name"] == "The mill"
    export = table.request("GET", f"{FIGHT}/export?format=md", table.screen)
    assert "The mill" in export.text
    assert "Ambush" not in export.text
    assert refusal(table.request("PUT", f"{FIGHT}/name", json={"name": " "})) == (400, "invalid")


def test_players_hear_of_a_name_only_once_the_fight_starts(server):
    table = server.table(ambush() | {"script": []})
    with table.socket(table.screen) as screen:
        table.request("PUT", f"{FIGHT}/name", json={"name": "The mill"}).raise_for_status()
        assert screen.drain() == []
        table.run("start")
        assert screen.drain()[0]["changes"]["name"] == "The mill"


def test_a_copy_has_the_foes_as_prepared_and_the_party_as_it_is_now(server):
    table = server.table(ambush() | {"script": ["damage Alice 2", "set Lurker hit_points 11"]})
    table.run("start", "damage Alice 5", "damage Lurker 9", "remove Chief", "end")
    first, second = table.encounter, copy(table)
    summary = table.summary()
    assert table.view()["turn"]["phase"] == "preparing"
    assert [hit_points(summary, name) for name in ("Alice", "Lurker", "Chief")] == [13, 11, 900_000]
    assert "Lurker" not in str(table.view(table.screen))
    assert wounds(table) == {"Alice": 7, "Bob": 0}
    table.run("start", "damage Alice 1")
    assert wounds(table) == {"Alice": 8, "Bob": 0}
    third = copy(table)
    rows = [(listed(table)[key]["name"], listed(table)[key]["origin"]) for key in (first, second, third)]
    assert rows == [("Ambush", ""), ("Ambush (copy)", "copy"), ("Ambush (copy 2)", "copy")]


def test_a_copy_leaves_out_whoever_has_retired(server):
    table = server.table(ambush("end"))
    bob = table.request("GET", "/tables/{table}/party").json()["characters"][1]["key"]
    table.request("DELETE", f"/tables/{{table}}/party/{bob}").raise_for_status()
    copy(table, name="Again")
    assert {row["name"] for row in table.summary()["combatants"]} == {"Alice", "Chief", "Lurker"}
    assert wounds(table) == {"Alice": 0}


def test_a_copy_of_a_demo_leaves_the_party_alone(server):
    table = server.table()
    table.encounter = demo = table.request("POST", "/tables/{table}/demos/toll-bridge").json()["id"]
    again = copy(table)
    assert [listed(table)[key]["origin"] for key in (demo, again)] == ["demo", "copy"]
    assert listed(table)[again]["standalone"]
    assert wounds(table) == {}


def test_an_outline_counts_the_alike(server):
    table = server.table(ambush("add Lurker", "add Lurker"))
    outline = table.request("GET", f"{FIGHT}/outline").json()
    assert (outline["friends"], outline["enemies"]) == (["Alice", "Bob"], ["Chief", "Lurker ×3"])
    assert min(outline["played"], listed(table)[table.encounter]["added"]) > "2000"


def test_a_deleted_fight_leaves_the_screens_and_its_wounds_stay_with_the_party(server):
    table = server.table(ambush())
    table.run("damage Alice 6")
    with table.socket(table.screen) as screen:
        table.request("DELETE", FIGHT).raise_for_status()
        assert [frame["encounter"] for frame in screen.drain()] == [None]
    assert wounds(table)["Alice"] == 6
    showing = {"encounter": table.encounter}
    for reply in (table.send("next"), table.request("PUT", "/tables/{table}/showing", json=showing)):
        assert refusal(reply) == (404, "not-found")
    assert refusal(table.request("GET", FIGHT, table.screen)) == (404, "not-found")
    table.request("POST", f"{FIGHT}/restore").raise_for_status()
    table.run("undo")
    assert wounds(table)["Alice"] == 0


@pytest.mark.parametrize(
    ("method", "path"),
    [("PUT", "/name"), ("POST", "/copies"), ("DELETE", ""), ("POST", "/restore"), ("GET", "/outline")],
)
def test_only_the_tables_own_dm_keeps_its_list(server, method, path):
    table, other = server.table(ambush()), server.table()
    assert refusal(table.request(method, FIGHT + path, table.seat("Alice"), json={"name": "X"}))[0] == 403
    assert refusal(table.request(method, FIGHT + path, other.dm, json={"name": "X"}))[0] == 404


def test_purging_deleted_fights_removes_their_bytes_and_keeps_the_party(tmp_path):
    with Server(tmp_path) as server:
        table = server.table(ambush("damage Alice 6"))
        gone = table.encounter
        table.request("DELETE", FIGHT).raise_for_status()
        kept = table.add({"name": "Next", "party": True})
        server.interrupt()
        done = roundkeeper("purge", table.id, "--deleted-fights", "--yes", *server.place)
        assert done.stdout.startswith("Deleted 1 deleted fight of"), done.stderr
        assert b"Lurker" not in (server.data / "roundkeeper.sqlite").read_bytes()
        server.start()
        assert list(listed(table)) == [kept]
        assert hit_points(table.summary(), "Alice") == 14
        assert refusal(table.request("POST", f"/encounters/{gone}/restore")) == (404, "not-found")
