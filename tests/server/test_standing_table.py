import pytest
from websockets.exceptions import ConnectionClosed

from tests.support.creatures import RAT, WREN
from tests.support.server import HOST_KEY, ambush, refusal


def closed_with(socket):
    with pytest.raises(ConnectionClosed) as closed:
        socket.drain()
    return closed.value.rcvd.code


def status(table, token):
    return table.request(
        "GET", "/tables/{table}/seats" if token == table.join else "/encounters/{encounter}", token
    ).status_code


@pytest.mark.parametrize(
    ("role", "ended"),
    [
        ("join", {"join"}),
        ("screen", {"screen", "join"}),
        ("dm", {"dm", "screen", "join", "spectator"}),
        ("spectator", {"spectator"}),
    ],
)
def test_revoking_a_link_ends_it_and_those_below_it_but_no_seat(table, role, ended):
    player = table.seat("Alice")
    new = table.request("POST", "/tables/{table}/revocations", json={"role": role}).json()["tokens"]
    assert {kind for kind, token in table.tokens.items() if status(table, token) == 401} == ended
    assert {kind for kind in new if new[kind] != table.tokens[kind]} == ended
    assert [status(table, token) for token in (player, new["dm"], new["screen"])] == [200, 200, 200]
    assert table.request("POST", "/tables/{table}/links", HOST_KEY).json()["tokens"] == new


def test_a_screen_with_a_revoked_link_is_closed_and_never_sees_the_new_one(table):
    with table.socket(table.screen, table=True) as screen:
        screen.receive()
        table.request("POST", "/tables/{table}/revocations", json={"role": "screen"})
        assert screen.receive()["code"] == "unauthorized"
        assert closed_with(screen) == 4401


def take_over(table, key="a-new-phone-of-alice"):
    return table.request(
        "POST",
        "/tables/{table}/seats",
        table.join,
        json={"character": "Alice", "key": key, "take_over": True},
    )


def on_the_console(table):
    with table.socket(table=True) as console:
        (seat,) = console.receive()["seats"]
    return seat


def answer(table, seat, agreed):
    body = {"request": seat["request"], "agreed": agreed}
    return table.request("PUT", f"/tables/{{table}}/seats/{seat['id']}/request", json=body)


def answer_the_request(table, agreed):
    answer(table, on_the_console(table), agreed).raise_for_status()


def test_a_new_phone_takes_over_a_seat_once_the_dm_agrees(table):
    old = table.seat("Alice")
    assert [take_over(table).status_code, take_over(table).status_code, status(table, old)] == [202, 202, 200]
    answer_the_request(table, agreed=True)
    new = take_over(table).json()["token"]
    assert [status(table, new), status(table, old)] == [200, 401]
    assert take_over(table, "somebody-elses-phone").status_code == 202


def test_a_takeover_that_the_dm_declines_changes_nothing(table):
    old = table.seat("Alice")
    take_over(table)
    answer_the_request(table, agreed=False)
    assert (refusal(take_over(table)), status(table, old)) == ((409, "not-allowed"), 200)


def withdraw(table, key="a-new-phone-of-alice"):
    return table.request(
        "POST", "/tables/{table}/withdrawals", table.join, json={"character": "Alice", "key": key}
    )


def test_only_its_own_phone_withdraws_a_takeover_and_it_leaves_the_console(table):
    old = table.seat("Alice")
    take_over(table)
    with table.socket(table=True) as console:
        console.drain()
        withdraw(table, "somebody-elses-phone").raise_for_status()
        assert console.drain() == []
        withdraw(table).raise_for_status()
        assert ["request" in seat for seat in console.receive()["seats"]] == [False]
    assert (refusal(take_over(table)), status(table, old)) == ((409, "not-allowed"), 200)


def test_a_phone_that_withdraws_too_late_is_told_that_the_seat_is_its_own(table):
    table.seat("Alice")
    take_over(table)
    answer_the_request(table, agreed=True)
    assert refusal(withdraw(table)) == (409, "stale")
    assert status(table, take_over(table).json()["token"]) == 200


def test_an_answer_reaches_only_the_request_that_the_dm_saw(table):
    old = table.seat("Alice")
    take_over(table)
    seen = on_the_console(table)
    withdraw(table)
    take_over(table, "somebody-elses-phone")
    assert refusal(answer(table, seen, agreed=True)) == (409, "stale")
    answer(table, seen, agreed=False).raise_for_status()
    assert [take_over(table, "somebody-elses-phone").status_code, status(table, old)] == [202, 200]


@pytest.mark.parametrize("agreed", [True, False])
def test_an_answer_can_be_sent_again_but_not_changed(table, agreed):
    table.seat("Alice")
    take_over(table)
    seen = on_the_console(table)
    answer(table, seen, agreed).raise_for_status()
    take_over(table, "somebody-elses-phone")
    answer(table, seen, agreed).raise_for_status()
    assert refusal(answer(table, seen, not agreed)) == (409, "stale")
    assert take_over(table, "somebody-elses-phone").status_code == 202


@pytest.mark.parametrize("agreed", [True, False])
def test_a_phone_that_slept_through_the_next_request_too_is_answered_and_does_not_ask_anew(table, agreed):
    table.seat("Alice")
    for key in ("a-new-phone-of-alice", "somebody-elses-phone"):
        take_over(table, key)
        answer_the_request(table, agreed)
    assert refusal(take_over(table)) == (409, "not-allowed")
    assert "request" not in on_the_console(table)


def test_a_seat_that_gains_a_character_keeps_its_request_and_its_answers(table):
    old = table.seat("Alice")
    take_over(table)
    answer_the_request(table, agreed=False)
    take_over(table, "somebody-elses-phone")
    seen = on_the_console(table)
    table.request("POST", "/tables/{table}/seats", old, json={"character": "Bob"}).raise_for_status()
    assert on_the_console(table)["request"] == seen["request"]
    assert take_over(table).json()["message"] == "The DM did not hand Alice over."


def test_revoking_the_join_link_drops_the_request_that_was_made_with_it(table):
    old = table.seat("Alice")
    take_over(table)
    seen = on_the_console(table)
    new = table.request("POST", "/tables/{table}/revocations", json={"role": "join"}).json()["tokens"]
    assert refusal(take_over(table)) == (401, "unauthorized")
    assert (refusal(answer(table, seen, agreed=True)), status(table, old)) == ((409, "stale"), 200)
    table.join = new["join"]
    assert take_over(table).status_code == 202


def test_a_phone_gets_its_answer_while_a_fight_without_its_character_shows(table):
    table.seat("Alice")
    take_over(table)
    table.add({"name": "Meanwhile", "combatants": [RAT]})
    assert take_over(table).status_code == 202
    answer_the_request(table, agreed=True)
    assert status(table, take_over(table).json()["token"]) == 200


@pytest.mark.parametrize(
    ("path", "body"),
    [
        ("/tables/{table}/revocations", b'{"role": "join"}'),
        ("/encounters/{encounter}/commands", b'{"id": "late", "text": "next"}'),
    ],
)
def test_a_request_that_was_begun_before_its_link_was_revoked_is_refused(table, path, body):
    def slowly():
        yield body[:1]
        table.summary()
        table.request("POST", "/tables/{table}/revocations", json={"role": "dm"}).raise_for_status()
        yield body[1:]

    assert refusal(table.request("POST", path, content=slowly())) == (401, "unauthorized")


def test_a_fight_is_prepared_behind_the_one_that_shows_and_no_player_can_reach_it(table):
    player, showing = table.seat("Alice"), table.encounter
    with table.socket(player) as phone, table.socket() as console:
        table.encounter = table.request(
            "POST", "/tables/{table}/encounters?show=false", json=ambush()
        ).json()["id"]
        console.send({"type": "watch", "encounter": table.encounter})
        assert console.receive()["encounter"] == table.encounter
        table.run("damage Chief 3")
        assert ([frame["type"] for frame in console.drain()], phone.drain()) == (["update"], [])
        assert [status(table, player), table.send("next", player).status_code] == [404, 404]
        phone.send({"type": "watch", "encounter": table.encounter})
        assert phone.receive()["code"] == "forbidden"
        console.send({"type": "watch", "encounter": None})
        assert console.receive()["encounter"] == showing


def test_the_fight_that_is_showing_cannot_be_archived(table):
    assert refusal(table.request("PUT", "/encounters/{encounter}/archived", json={"archived": True})) == (
        409,
        "not-allowed",
    )


def test_a_replay_shows_the_table_screen_what_it_saw_then_and_ends_when_play_moves_on(server):
    table = server.table({"combatants": [WREN, RAT | {"hidden": True}], "script": ["start", "damage wren 3"]})
    then = table.view(table.screen)
    table.run("damage rat 1", "reveal rat")
    with table.socket(table.screen, table=True) as screen, table.socket(table.screen) as overlay:
        screen.drain()
        table.request(
            "PUT", "/tables/{table}/replay", json={"encounter": table.encounter, "at": 3}
        ).raise_for_status()
        assert (screen.drain(), overlay.drain()) == ([{"type": "replay", "view": then}], [])
        table.run("next")
        assert [(frame["type"], frame.get("view")) for frame in screen.drain()] == [
            ("replay", None),
            ("update", None),
        ]


def test_every_screen_is_told_the_closing_hash_while_the_fight_is_over(table):
    with table.socket(table.screen, table=True) as screen:

        def closing_hash(line):
            table.run(line)
            return [frame.get("closing_hash") for frame in screen.drain() if frame["type"] == "table"]

        screen.drain()
        (closing,) = closing_hash("end")
        assert len(closing) == 64
        assert [closing_hash("rest long"), closing_hash("undo"), closing_hash("undo")] == [[], [], [None]]
        assert closing_hash("redo") == [closing]


def test_a_stat_block_is_read_edited_and_put_back_with_its_wounds(server):
    table = server.table({"combatants": [WREN, RAT | {"count": 2}], "script": ["start", "damage rat_2 4"]})

    def edit(changes):
        creature = table.request("GET", "/encounters/{encounter}/combatants/Rat 2").json()["creature"]
        command = {"type": "edit", "target": "Rat 2", "creature": creature | changes}
        with table.socket() as console:
            console.send({"type": "command", "id": str(changes)[:60], "command": command})
            return console.drain()[-1]

    assert edit({"attacks": [{"name": "Bite", "damage": "2x4"}]})["path"] == ["attacks", 0, "damage"]
    assert edit({"name": "Dire Rat", "hit_points": 20, "counters": {"frenzy": 2}})["type"] == "ack"
    edited = table.summary()["combatants"][2]
    assert (edited["name"], edited["hit_points"], edited["pools"]) == ("Dire Rat 2", 16, {"frenzy": 2})
