"""A player asks for spells and features, and the DM answers."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from server.application.proposals import MAX_WAITING
from tests.support.own_spells import GRIT, LASH, OwnSpells, duel, with_dice
from tests.support.server import hit_points, refusal


class Player:
    def __init__(self, table, character="Wren"):
        self.table, self.character, self.token = table, character, table.seat(character)

    def request(self, method, path, **more):
        return self.table.request(method, "/tables/{table}" + path, self.token, **more)

    def propose(self, key="p1", **body):
        body = {"key": key.ljust(16, "-"), "character": self.character} | body
        return self.request("POST", "/proposals/entries", json=body)

    def proposed(self, key="p1", **body):
        """Gives the id."""
        return self.propose(key, **body).raise_for_status().json()["id"]


def answer(table, agreed, key):
    return table.request("PUT", f"/tables/{{table}}/proposals/{key}/answer", json={"agreed": agreed})


def proposals(table, token=None):
    with table.socket(token, table=True) as socket:
        return [frame for frame in socket.drain() if frame["type"] == "table"][-1].get("proposals", [])


@pytest.fixture
def own(server):
    return OwnSpells(server.table(duel("Shield", "Sleep", abilities={"wisdom": 18})))


def test_nothing_changes_until_the_dm_accepts_and_then_it_is_played_and_kept(own):
    table, wren = own.table, Player(own.table)
    for _ in range(2):
        key = wren.proposed(spells=["bane", LASH], features=[GRIT], remove=["sleep"])
    asked = {"id": key, "character": "Wren", "added": ["Bane", "Rime Lash", "Grit"], "removed": ["Sleep"]}
    assert (proposals(table), own.spells_of("Wren"), own.listed()) == ([asked], ["Shield", "Sleep"], [])
    assert "14" in table.request("GET", f"/tables/{{table}}/proposals/{key}").json()["added"][0]["summary"][1]
    for _ in range(2):
        answer(table, True, key).raise_for_status()
    assert (own.spells_of("Wren"), own.listed()) == (["Shield", "Bane", "Rime Lash"], ["Grit", "Rime Lash"])
    assert (proposals(table), proposals(table, wren.token)) == ([], [asked | {"answer": "accepted"}])
    table.run("cast rime ogre --roll 15 --damage 3,4", token=wren.token)
    assert hit_points(table.summary(), "Ogre") == 52
    (book,) = wren.request("GET", "/spellbooks").json()["characters"]
    assert [one["name"] for one in (*book["spells"], *book["features"])] == [
        "Shield",
        "Bane",
        "Rime Lash",
        "Grit",
    ]


def test_several_that_are_accepted_at_once_all_count(own):
    wren, spells = Player(own.table), ["Bane", "Bless", "Fly", "Haste"]
    keys = [wren.proposed(name, spells=[name]) for name in spells]
    with ThreadPoolExecutor(4) as pool:
        assert all(pool.map(lambda key: answer(own.table, True, key).is_success, keys))
    assert sorted(own.spells_of("Wren")) == [*spells, "Shield", "Sleep"]


def test_one_that_is_declined_or_withdrawn_cannot_be_accepted(own):
    wren = Player(own.table)
    keys = [wren.proposed(key, spells=["Wish"]) for key in ("p1", "p2")]
    answer(own.table, False, keys[0])
    wren.request("DELETE", f"/proposals/{keys[1]}").raise_for_status()
    assert {refusal(answer(own.table, True, key))[1] for key in keys} == {"stale"}
    assert own.spells_of("Wren") == ["Shield", "Sleep"]


def test_a_character_of_a_demo_gains_it_in_that_fight(server):
    own = OwnSpells(server.table())
    own.table.encounter = own.table.request("POST", "/tables/{table}/demos/warren-gate").json()["id"]
    name = own.table.request("GET", "/tables/{table}/seats").json()["characters"][0]["name"]
    key = Player(own.table, name).proposed(spells=[LASH | {"at_will": True}])
    answer(own.table, True, key).raise_for_status()
    assert own.spells_of(name)[-1] == "Rime Lash"


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ({"spells": ["Firebal"]}, 'Did you mean "Fireball"'),
        ({"spells": [LASH | {"name": "Fireball"}]}, "another name"),
        ({"spells": [LASH | {"cost": {"ki": 1}}]}, "no counter"),
        ({"remove": ["Bless"]}, "lists no"),
        ({"character": "Ogre", "spells": ["Bless"]}, "does not play"),
        ({}, "from 1 to"),
    ],
)
def test_a_fault_is_told_to_the_player_and_never_reaches_the_dm(own, body, words):
    assert words in Player(own.table).propose(**body).json()["message"]
    assert proposals(own.table) == []


def test_a_seat_can_have_only_so_many_waiting(own):
    wren = Player(own.table)
    statuses = [wren.propose(f"p{n}", spells=["Bless"]).status_code for n in range(MAX_WAITING + 1)]
    assert statuses == [200] * MAX_WAITING + [413]


def test_a_player_cannot_tell_what_the_dms_library_holds(server):
    def seen(has_secret):
        own = OwnSpells(server.table(duel()))
        if has_secret:
            own.define("lash", with_dice("9d12", notes="The vizier's"))
        wren = Player(own.table)
        replies = [
            wren.propose(spells=["Rime Lash"]),
            wren.propose(spells=["Rime Lsh"]),
            own.table.send("set wren spells rime_lsh", wren.token),
            own.table.send("cast rime ogre", wren.token),
            wren.request("POST", "/drafts", json={"copy": "Rime Lash"}),
            wren.request("POST", "/drafts", json={"entry": LASH}),
            wren.request("GET", "/library/definitions/lash"),
        ]
        key = wren.proposed(spells=[LASH])
        answer(own.table, True, key).raise_for_status()
        replies += wren.request("GET", "/spellbooks"), wren.request("GET", f"/proposals/{key}")
        assert ("9d12" in json.dumps(own.call("GET", "/export"))) == has_secret
        return [reply.text for reply in replies], [
            one | {"id": ""} for one in proposals(own.table, wren.token)
        ]

    assert seen(True) == seen(False)


def test_a_proposal_is_between_its_seat_and_the_dm(own):
    own.table.run("add Pell --side players")
    wren, pell = Player(own.table), Player(own.table, "Pell")
    key = wren.proposed(spells=["Bless"])
    assert proposals(own.table, pell.token) == proposals(own.table, own.table.screen) == []
    assert {pell.request(method, f"/proposals/{key}").status_code for method in ("GET", "DELETE")} == {404}
