"""Second taps, and commands that are withdrawn while a copy is still on its way."""

from tests.support.server import hit_points, refusal

MISS = "attack chief --roll 2"


def withdraw(table, socket, command_id):
    socket.send({"type": "withdraw", "id": command_id, "encounter": table.encounter})
    return socket.drain()[-1]


def test_a_second_tap_is_stale_and_a_repeat_of_the_first_gets_its_answer(table):
    alice = table.seat("Alice")
    seen = table.summary(alice)["position"]
    first = table.send(MISS, alice, id="first", expect=seen).json()
    with table.socket(alice) as phone:
        attack = {"type": "attack", "targets": ["chief"], "roll": [2]}
        phone.send({"type": "command", "id": "second", "command": attack, "expect": seen})
        assert phone.drain()[-1]["code"] == "stale"
    table.run("next")
    assert table.send(MISS, alice, id="first", expect=seen).json() == first
    assert len(table.summary()["attacks"]) == 1


def test_what_costs_no_action_is_stale_only_if_it_is_the_same_again(table):
    alice = table.seat("Alice")
    table.run("attack chief --roll 15 --damage 1")
    seen = table.summary(alice)["position"]
    lines = ("extra 1d6 --damage 2", "extra 1d6 --damage 2", "extra 1d8 --damage 4")
    assert [table.send(line, alice, expect=seen).status_code for line in lines] == [200, 409, 200]
    assert table.send(lines[0], alice, expect=table.summary(alice)["position"]).status_code == 200


def test_the_dm_may_follow_one_attack_with_another_but_not_with_the_same(table):
    seen = table.summary()["position"]
    lines = (MISS, MISS, f"{MISS} --weapon pistol")
    assert [table.send(line, expect=seen).status_code for line in lines] == [200, 409, 200]


def test_a_withdrawn_command_is_refused_when_it_comes(table):
    alice = table.seat("Alice")
    with table.socket(alice) as phone:
        assert withdraw(table, phone, "x") == {"type": "withdrawn", "id": "x"}
    assert refusal(table.send("damage alice 5", alice, id="x")) == (409, "stale")
    assert hit_points(table.summary(), "Alice") == 20


def test_withdrawing_a_stored_command_gives_its_answer_and_changes_nothing(table):
    first = table.send("damage alice 5", id="x").json()
    with table.socket() as console:
        assert withdraw(table, console, "x") == first
    assert table.send("damage alice 5", id="x").json() == first
    assert hit_points(table.summary(), "Alice") == 15


def test_a_seat_withdraws_only_its_own_commands(table):
    with table.socket(table.seat("Bob")) as phone, table.socket(table.screen) as screen:
        withdraw(table, phone, "x")
        assert withdraw(table, screen, "x")["code"] == "forbidden"
    assert table.send("damage alice 5", id="x").status_code == 200
