"""A takeover moves one character, and no request stands in another's way."""

import pytest

from tests.support.seats import answer, ask, held, seat_with, seats_of, takeovers
from tests.support.server import refusal


@pytest.fixture
def both(table):
    """The token of a phone that plays Alice and Bob."""
    token = table.seat("Alice")
    table.request("POST", "/tables/{table}/seats", token, json={"character": "Bob"}).raise_for_status()
    return token


def hand_over(table, character, key="new", token=None):
    code = ask(table, character, key, token).json()["code"]
    answer(table, code, agreed=True).raise_for_status()
    return ask(table, character, key, token).json()["token"]


@pytest.mark.parametrize(("moved", "kept"), [("Alice", "Bob"), ("Bob", "Alice")])
def test_handing_over_one_of_two_characters_leaves_the_phone_its_other(table, both, moved, kept):
    with table.socket(both) as phone:
        new = hand_over(table, moved)
        [snapshot] = phone.drain()
    assert [row["name"] for row in snapshot["view"]["combatants"] if row["mine"]] == [kept]
    assert (held(table, both), held(table, new)) == ([kept], [moved])
    table.run(f"roll d6 --roll 1 --as {moved}", token=new)
    assert table.send(f"roll d6 --roll 1 --as {moved}", both).is_error


def test_the_console_names_only_the_character_that_is_asked_for(table, both):
    ask(table, "Bob")
    assert [takeover["characters"] for takeover in takeovers(table)] == [["Bob"]]


def test_a_phone_with_a_seat_takes_over_another_character_and_an_empty_seat_ends(table, both):
    new = hand_over(table, "Alice")
    assert ask(table, "Bob", "again", new).status_code == 202
    assert [takeover["plays"] for takeover in takeovers(table)] == [["Alice"]]
    assert hand_over(table, "Bob", "again", new) == new
    assert [seat["characters"] for seat in seats_of(table)] == [["Alice", "Bob"]]
    assert refusal(table.send("next", both)) == (401, "unauthorized")


def test_a_character_goes_to_a_friend_and_back(table, both):
    friend = hand_over(table, "Bob")
    hand_over(table, "Bob", "back", both)
    assert held(table, both) == ["Alice", "Bob"]
    assert refusal(table.send("next", friend)) == (401, "unauthorized")
    assert refusal(ask(table, "Bob")) == (409, "not-allowed")


def test_two_phones_ask_for_the_two_characters_of_one_seat_and_each_gets_its_own(table, both):
    codes = [ask(table, name, name).json()["code"] for name in ("Alice", "Bob")]
    for code in codes:
        answer(table, code, agreed=True).raise_for_status()
    assert [held(table, ask(table, name, name).json()["token"]) for name in ("Alice", "Bob")] == [
        ["Alice"],
        ["Bob"],
    ]


@pytest.mark.parametrize("abandoned", [1, 9])
def test_abandoned_requests_keep_no_phone_from_asking_and_end_with_the_handover(table, both, abandoned):
    for number in range(abandoned):
        assert ask(table, "Bob", f"gone {number}").status_code == 202
    assert ask(table, "Bob").status_code == 202
    assert len(takeovers(table)) == min(abandoned + 1, 4)
    assert seat_with(table, "Bob")["request"] == takeovers(table)[-1]["request"]
    assert held(table, hand_over(table, "Bob")) == ["Bob"]
    assert {ask(table, "Bob", f"gone {number}").status_code for number in range(abandoned)} == {409}
    assert takeovers(table) == []


def test_a_later_request_does_not_push_aside_the_phone_that_the_dm_chooses(table, both):
    first = ask(table, "Alice").json()["code"]
    ask(table, "Alice", "stranger")
    answer(table, first, agreed=True).raise_for_status()
    assert [ask(table, "Alice").status_code, ask(table, "Alice", "stranger").status_code] == [200, 409]


def test_a_request_ends_with_the_seat_that_made_it(table):
    alice, bob = table.seat("Alice"), table.seat("Bob")
    ask(table, "Alice", token=bob)
    hand_over(table, "Bob")
    assert (takeovers(table), held(table, alice)) == ([], ["Alice"])


def test_a_player_leaves_only_their_own_characters_and_the_seat_ends_with_the_last(table, both):
    table.request("DELETE", "/tables/{table}/seat", both, params={"character": "Bob"}).raise_for_status()
    bob = table.seat("Bob")
    table.request("DELETE", "/tables/{table}/seat", both, params={"character": "Bob"}).raise_for_status()
    assert (held(table, both), held(table, bob)) == (["Alice"], ["Bob"])
    table.request("DELETE", "/tables/{table}/seat", both).raise_for_status()
    assert refusal(table.send("next", both)) == (401, "unauthorized")


def test_one_character_is_released_and_the_phone_keeps_its_other(table, both):
    path = f"/tables/{{table}}/seats/{seat_with(table, 'Bob')['id']}"
    for name in ("bob", "bob", ""):
        table.request("DELETE", path, params={"character": name}).raise_for_status()
        assert held(table, both) == ["Alice"]
    assert held(table, table.seat("Bob")) == ["Bob"]
    table.request("DELETE", path, params={"character": "Alice"}).raise_for_status()
    assert refusal(table.send("next", both)) == (401, "unauthorized")
