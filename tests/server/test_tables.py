import codecs
import json

import pytest

from tests.support.server import HOST_KEY, ambush, bearer, hit_points, refusal


def test_a_new_table_has_three_tokens_and_links_that_carry_them_in_the_fragment(server):
    table = server.table()
    assert len({table.dm, table.screen, table.join}) == 3
    assert table.links == {
        "dm": f"{server.url}/dm#{table.dm}",
        "screen": f"{server.url}/table#{table.screen}",
        "spectator": f"{server.url}/watch#{table.tokens['spectator']}",
        "join": f"{server.url}/join#{table.join}",
    }


def test_the_host_key_recovers_the_links_of_a_table(table):
    assert table.request("POST", "/tables/{table}/links", HOST_KEY).json()["tokens"] == table.tokens
    assert refusal(table.request("POST", "/tables/nowhere/links", HOST_KEY)) == (404, "not-found")


def test_a_posted_encounter_has_its_script_run_and_is_shown(server):
    table = server.table(ambush("damage alice 3", "next"))
    with table.socket(table.screen) as screen:
        assert screen.snapshot["encounter"] == table.encounter
    assert (hit_points(table.summary(), "Alice"), table.summary()["turn"]) == (17, "Bob")


def test_one_refused_script_line_refuses_the_file_and_changes_nothing(table):
    with table.socket(table=True) as console:
        console.drain()
        reply = table.request("POST", "/tables/{table}/encounters", json=ambush("damage alcie 3"))
        assert refusal(reply) == (400, "unknown-name")
        assert "script" in reply.json()["message"]
        assert 'Did you mean "Alice"' in reply.json()["message"]
        assert console.drain() == []


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_an_encounter_is_read_however_it_was_saved(server, encoding):
    table = server.table()
    content = codecs.encode(json.dumps(ambush(), indent=1).replace("\n", "\r\n"), encoding)
    table.encounter = table.request("POST", "/tables/{table}/encounters", content=content).json()["id"]
    assert table.summary()["turn"] == "Alice"


def test_a_fight_holds_200_combatants_999_999_hit_points_and_200_dice(server):
    crowd = [{"name": f"Orc {n}", "hit_points": 999_999, "initiative": 1} for n in range(200)]
    table = server.table({"combatants": crowd, "script": ["start"]})
    table.run("roll 200d6")
    assert [row["hit_points"] for row in table.summary()["combatants"]] == [999_999] * 200


def test_a_demo_is_added_by_its_id(server):
    table = server.table()
    with table.socket(table=True) as console:
        demo = console.receive()["demos"][0]
    table.encounter = table.request("POST", f"/tables/{{table}}/demos/{demo['id']}").json()["id"]
    assert table.view()["name"] == demo["name"]
    assert refusal(table.request("POST", "/tables/{table}/demos/nothing")) == (404, "not-found")


def test_only_the_dm_is_told_of_seats_and_fights_and_no_link_reaches_a_lower_role(table):
    frames = {}
    for role, token in {"player": table.seat("Alice"), "screen": table.screen, "dm": table.dm}.items():
        with table.socket(token, table=True) as socket:
            frames[role] = socket.receive()
    common = {"type", "id", "name", "role", "dice"}
    assert frames["player"].keys() == common | {"characters"}
    assert frames["screen"].keys() == common | {"links"}
    assert frames["screen"]["links"].keys() == {"screen", "join"}
    assert frames["dm"]["links"] == table.links
    assert [seat["characters"] for seat in frames["dm"]["seats"]] == [["Alice"]]


def test_a_qr_code_is_drawn_for_the_longest_text(table):
    reply = table.request("POST", "/tables/{table}/qr", json={"text": "🎲" * 500})
    assert (reply.status_code, reply.headers["content-type"]) == (200, "image/svg+xml")


def test_health_and_help_need_no_token(server):
    assert server.http.get("/healthz").json() == {"status": "ok"}
    assert "attack" in [verb["name"] for verb in server.http.get("/api/v1/commands").json()["commands"]]


def test_a_view_is_never_cached(table):
    reply = table.server.http.get(f"/api/v1/encounters/{table.encounter}", headers=bearer(table.dm))
    assert (reply.status_code, reply.headers["cache-control"]) == (200, "no-store")
