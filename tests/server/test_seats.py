import json
from concurrent.futures import ThreadPoolExecutor

import pytest
from websockets.exceptions import ConnectionClosed

from tests.support.server import ambush, refusal

SEATS = "/tables/{table}/seats"
KEY = "a-key-of-sixteen-or-more"


def claim(table, character, token=None, **more):
    return table.request("POST", SEATS, token or table.join, json={"character": character} | more)


def listed(table):
    return {c["name"]: c["taken"] for c in table.request("GET", SEATS, table.join).json()["characters"]}


def release_first_seat(table):
    with table.socket(table=True) as console:
        seat = console.receive()["seats"][0]["id"]
    table.request("DELETE", f"{SEATS}/{seat}").raise_for_status()


def test_the_join_token_lists_only_player_characters_and_claims_a_free_one(table):
    assert listed(table) == {"Alice": False, "Bob": False}
    seat = claim(table, "alice").json()
    assert seat["link"] == f"{table.server.url}/player#{seat['token']}"
    assert listed(table) == {"Alice": True, "Bob": False}


def test_a_table_with_no_fight_has_nobody_to_claim(server):
    table = server.table()
    assert listed(table) == {}
    assert refusal(claim(table, "Alice")) == (400, "unknown-name")


@pytest.mark.parametrize("name", ["Chief", "Lurkr"])
def test_an_enemy_cannot_be_claimed_and_is_not_suggested(table, name):
    reply = claim(table, name)
    assert refusal(reply) == (400, "unknown-name")
    assert "Lurker" not in reply.text


def test_of_many_who_claim_at_once_one_gets_the_character(table):
    with ThreadPoolExecutor(6) as pool:
        statuses = sorted(pool.map(lambda _: claim(table, "Alice").status_code, range(6)))
    assert statuses == [200] + [409] * 5


def test_a_claim_sent_again_with_its_key_gets_the_same_seat(table):
    first = claim(table, "Alice", key=KEY).raise_for_status().json()
    assert claim(table, "Alice", key=KEY).json() == first
    assert refusal(claim(table, "Alice", key=KEY + "!")) == (409, "not-allowed")


def test_a_seat_takes_a_second_character_and_its_screen_starts_afresh(table):
    token = table.seat("Alice")
    with table.socket(token) as phone:
        assert claim(table, "Bob", token).json()["token"] == token
        [snapshot] = phone.drain()
    assert [row["name"] for row in snapshot["view"]["combatants"] if row["mine"]] == ["Alice", "Bob"]
    table.run("roll d6 --as bob", token=token)


def test_a_repeat_gets_the_same_answer_after_the_seat_took_a_second_character(table):
    token = table.seat("Alice")
    table.run("roll d6 --secret --roll 2", token=table.seat("Bob"))
    with table.socket(table=True) as console:
        bob = console.receive()["seats"][1]["id"]
    table.request("DELETE", f"{SEATS}/{bob}").raise_for_status()
    first = table.send("next", token, id="mine").raise_for_status().json()
    claim(table, "Bob", token).raise_for_status()
    assert table.summary(token)["position"] > first["position"]
    assert table.send("next", token, id="mine").json() == first


def test_release_closes_the_socket_ends_the_token_and_frees_the_character(table):
    token = table.seat("Alice")
    with table.socket(token) as phone:
        release_first_seat(table)
        assert phone.receive()["code"] == "unauthorized"
        with pytest.raises(ConnectionClosed):
            phone.receive()
        assert phone.connection.close_code == 4401
    assert refusal(table.send("next", token)) == (401, "unauthorized")
    table.run("next", token=table.seat("Alice"))


def test_a_claim_that_was_on_its_way_does_not_bring_a_released_seat_back(table):
    token = table.seat("Alice")

    def slow_body():
        yield b" "
        release_first_seat(table)
        yield json.dumps({"character": "Bob"}).encode()

    assert refusal(table.request("POST", SEATS, token, content=slow_body())) == (401, "unauthorized")
    assert listed(table) == {"Alice": False, "Bob": False}


def test_a_seat_keeps_its_character_through_a_new_name_and_into_the_next_fight(table):
    token = table.seat("Alice")
    table.run("set alice name Alicia")
    assert listed(table) == {"Alicia": True, "Bob": False}
    table.run("next", token=token)
    table.add(ambush())
    table.run("next", token=token)


@pytest.mark.parametrize(("fight", "own", "asked"), [("manual", "auto", []), ("auto", "manual", ["Alice"])])
def test_a_seat_has_its_own_way_to_roll(server, fight, own, asked):
    table = server.table(ambush(dice=fight))
    alice, bob = table.seat("Alice"), table.seat("Bob")
    table.request("PUT", "/tables/{table}/dice", alice, json={"dice": own}).raise_for_status()
    table.run("save alice dex 12")
    assert [prompt["for"] for prompt in table.summary()["prompts"]] == asked
    table.run("undo")
    table.run("roll d6", token=bob)
    assert len(table.summary()["prompts"]) == (fight == "manual")
