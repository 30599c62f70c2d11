from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.server import ambush, hit_points, refusal


def alice(table):
    return hit_points(table.summary(), "Alice")


def test_a_repeat_gets_the_same_answer_and_counts_once(table):
    first = table.send("damage alice 3", id="x").json()
    table.run("next")
    assert table.send("damage alice 3", id="x").json() == first == {"type": "ack", "id": "x", "position": 2}
    assert alice(table) == 17


def test_repeats_that_arrive_together_count_once(table):
    with ThreadPoolExecutor(8) as pool:
        answers = set(pool.map(lambda _: table.send("damage alice 3", id="x").text, range(8)))
    assert (len(answers), alice(table)) == (1, 17)


def test_a_repeat_over_the_socket_counts_once_and_pushes_nothing(table):
    first = table.send("damage alice 3", id="x").json()
    with table.socket() as console:
        console.send({"type": "command", "id": "x", "encounter": table.encounter, "text": "damage alice 3"})
        assert console.drain() == [first]


def test_a_repeat_after_an_undo_does_not_act_again(table):
    first = table.send("damage alice 3", id="x").json()
    table.run("undo")
    assert table.send("damage alice 3", id="x").json() == first
    assert alice(table) == 20


def test_other_content_under_a_stored_id_is_invalid(table):
    table.send("damage alice 3", id="x")
    assert refusal(table.send("damage alice 4", id="x")) == (400, "invalid")
    assert alice(table) == 17


def test_a_refused_command_may_be_sent_again(table):
    bob = table.seat("Bob")
    assert refusal(table.send("attack chief", bob, id="x")) == (409, "not-your-turn")
    table.run("next")
    assert table.send("attack chief", bob, id="x").status_code == 200


def test_an_id_belongs_to_its_sender_and_its_encounter(table):
    for token in (table.dm, table.seat("Alice"), table.seat("Bob")):
        table.send("roll d6 --roll 1", token, id="x").raise_for_status()
    assert table.summary()["position"] == 4
    table.add(ambush())
    table.send("damage alice 3", id="x").raise_for_status()
    assert alice(table) == 17


@pytest.mark.parametrize("command_id", ["x" * 64, "🎲" * 64, ' \n"\\\0'])
def test_an_id_is_any_string_of_up_to_64_characters(table, command_id):
    assert table.send("next", id=command_id).json()["id"] == command_id


def test_a_structured_command_shares_the_route(table):
    body = {"id": "x", "command": {"type": "damage", "targets": ["Alice"], "amount": 3}}
    for _ in range(2):
        table.request("POST", "/encounters/{encounter}/commands", json=body).raise_for_status()
    assert alice(table) == 17


def test_showmods_answers_with_previews_and_stores_nothing(table):
    answer = table.send("attack chief --showmods").json()
    assert "+5" in answer["previews"][0]["text"]
    assert answer["position"] == table.summary()["position"] == 1


def test_a_refusal_offers_its_remedy(table):
    table.run("attack chief --weapon pistol --roll 2")
    reply = table.send("attack chief --weapon pistol --roll 2")
    assert refusal(reply) == (409, "empty")
    table.run(reply.json()["remedy"], "attack chief --weapon pistol --roll 2")


def test_two_people_pressing_next_skip_nobody(table):
    seen = [(token, table.summary(token)["position"]) for token in (table.seat("Alice"), table.dm, table.dm)]
    assert table.send("next", seen[0][0], expect=seen[0][1]).status_code == 200
    for token, position in seen:
        assert refusal(table.send("next", token, expect=position)) == (409, "stale")
    assert table.summary()["turn"] == "Bob"


def test_next_is_not_stale_while_the_turn_is_the_same(table):
    table.run("damage chief 1")
    assert table.send("next", expect=1).status_code == 200


def test_undo_and_redo_are_stale_once_the_last_action_has_changed(table):
    table.run("damage alice 1", "damage alice 2")
    assert refusal(table.send("undo", expect=2)) == (409, "stale")
    assert [table.send("undo", expect=3).status_code for _ in range(2)] == [200, 409]
    table.run("undo")
    assert [table.send("redo", expect=5).status_code for _ in range(2)] == [200, 409]
    assert alice(table) == 19


def test_other_commands_are_never_stale(table):
    table.run("next")
    assert table.send("damage alice 1", expect=0).status_code == 200


def test_a_repeat_is_not_stale(table):
    first = table.send("next", id="x", expect=1).raise_for_status().json()
    assert table.send("next", id="x", expect=1).json() == first


def test_a_secret_action_makes_no_players_command_stale(table):
    token = table.seat("Alice")
    seen = table.summary(token)["position"]
    table.run("damage lurker 1")
    assert table.send("next", token, expect=seen).json()["position"] == seen + 1


def test_a_view_and_a_summary_are_given_as_they_were_at_each_position(table):
    tokens = (table.dm, table.screen, table.seat("Alice"))
    seen = {}
    for line in (
        "damage lurker 1",
        "attack chief --roll 15",
        "answer alice 4",
        "undo",
        "reveal lurker",
        "next",
    ):
        table.run(line)
        for token in tokens:
            view = table.view(token)
            seen[token, view["position"]] = view, table.summary(token)
    for (token, position), then in seen.items():
        assert (table.view(token, at=position), table.summary(token, at=position)) == then
    assert table.summary(at=0)["round"] == 0


@pytest.mark.parametrize("at", ["2", "-1", "1.0", "", "one", "9" * 40, "١"])
def test_a_position_that_does_not_exist_is_invalid(table, at):
    for end in ("", "/summary", "/log"):
        assert refusal(table.request("GET", "/encounters/{encounter}" + end, params={"at": at})) == (
            400,
            "invalid",
        )


def test_the_log_is_read_backwards_in_pages(server):
    table = server.table(ambush(*["damage chief 1"] * 120))
    latest = table.view()["log"]
    page = table.request("GET", "/encounters/{encounter}/log", params={"before": latest[0]["position"]})
    assert [entry["position"] for entry in page.json()["log"] + latest] == list(range(1, 122))
    assert len(latest) == 100
