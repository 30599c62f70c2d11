"""What one server has acknowledged, the other knows. Its notifications are held up, to rule out luck."""

import statistics

import pytest
from websockets.exceptions import ConnectionClosed

from tests.support.creatures import RAT, WREN
from tests.support.server import HOST_KEY, ambush, bearer, hit_points, home_table, refusal, stored_lines


@pytest.fixture(autouse=True)
def _deaf(there, relay):
    with relay.deaf():
        yield


def answer(socket, **command):
    socket.send({"type": "command", "id": str(command)[:64]} | command)
    return socket.drain()[-1]


def test_a_read_and_a_snapshot_hold_the_write(here, there):
    here.run("damage alice 3")
    assert hit_points(there.summary(), "Alice") == 17
    here.run("damage alice 3")
    with there.socket() as console:
        assert console.snapshot["view"] == here.view()


def test_a_retry_gets_the_first_answer_and_other_content_is_refused(here, there):
    first = here.send("damage alice 3", id="x").json()
    assert there.send("damage alice 3", id="x").json() == first
    here.send("damage alice 1", id="y")
    assert refusal(there.send("next", id="y")) == (400, "invalid")
    assert hit_points(here.summary(), "Alice") == 16


def test_nothing_is_refused_or_accepted_for_how_things_stood_before(here, there):
    bob = here.seat("Bob")
    with there.socket() as console, there.socket(bob) as phone:
        here.run("next")
        assert answer(phone, text="attack chief --roll 2")["type"] == "ack"
        here.run("next")
        assert answer(console, text="undo", expect=here.view()["position"])["type"] == "ack"
        seen = here.view()["position"]
        here.run("next")
        assert answer(console, text="next", expect=seen)["code"] == "stale"


def test_a_command_with_no_fight_named_goes_to_the_one_just_shown(here, there):
    with there.socket() as console:
        here.add(ambush())
        assert answer(console, text="damage alice 3")["type"] == "ack"
    assert hit_points(here.summary(), "Alice") == 17


def test_a_new_seat_works_and_a_released_one_does_not(here, there):
    alice = here.seat("Alice")
    assert refusal(there.request("POST", "/tables/{table}/seats", here.join, json={"character": "Alice"}))
    with there.socket(alice) as phone, here.socket(table=True) as console:
        (seat,) = console.receive()["seats"]
        here.request("DELETE", f"/tables/{{table}}/seats/{seat['id']}").raise_for_status()
        before = stored_lines(here)
        with pytest.raises(ConnectionClosed) as closed:
            answer(phone, text="next")
    assert (closed.value.rcvd.code, stored_lines(here)) == (4401, before)
    assert refusal(there.send("next", alice)) == (401, "unauthorized")


def test_a_revoked_console_can_do_no_more(here, there):
    with there.socket() as console:
        new = here.request("POST", "/tables/{table}/revocations", json={"role": "dm"}).json()["tokens"]
        with pytest.raises(ConnectionClosed):
            answer(console, text="damage alice 3")
    assert hit_points(there.summary(new["dm"]), "Alice") == 20


def test_the_party_is_written_back_whichever_server_ends_undoes_or_starts(here, there):
    def fight(table, *script):
        here.encounter = there.encounter = table.add({"combatants": [WREN, RAT], "script": script})

    here.run("end")
    fight(there, "start", "damage wren 5")
    here.run("end")
    there.run("undo", "damage wren 5")
    here.run("end")
    fight(there, "start")
    assert hit_points(here.summary(), "Wren") == WREN["hit_points"] - 10


def test_the_links_that_either_server_printed_work_on_both(servers):
    assert servers[0].link("dm").partition("#")[2] != servers[1].link("dm").partition("#")[2]
    for printer in servers:
        for server in servers:
            assert home_table(printer).at(server).request("GET", "/tables/{table}/seats").status_code == 200


def test_a_retry_key_leads_to_a_tables_id_only_with_the_host_key_that_made_it(servers):
    made = [
        server.http.post(
            "/api/v1/tables", json={"name": "Friday"}, headers=bearer(key) | {"Idempotency-Key": "1"}
        )
        for server, key in zip(servers, (HOST_KEY, "the-other-host-key"), strict=True)
    ]
    assert made[0].json()["id"] != made[1].json()["id"]


def test_after_a_revocation_under_another_host_key_the_console_shows_a_join_link_that_works(here, there):
    there.request("POST", "/tables/{table}/revocations", json={"role": "join"}).raise_for_status()
    with here.socket(table=True) as console:
        shown = console.receive()["links"]["join"].partition("#")[2]
    seats = [here.request("GET", "/tables/{table}/seats", token).status_code for token in (here.join, shown)]
    assert seats == [401, 200]


def test_a_command_takes_two_round_trips_to_the_database(there, relay):
    # The first few also prepare their statements.
    there.run(*["damage chief 1"] * 8)

    def trips(send, line):
        before = relay.round_trips
        send(line)
        return relay.round_trips - before

    def over_the_socket(line):
        assert answer(console, text=line)["type"] == "ack"

    with there.socket() as console:
        for send in (over_the_socket, there.run):
            # Now and then, one more tells who is connected.
            assert statistics.mode(trips(send, f"damage chief {n}") for n in range(20)) == 2
