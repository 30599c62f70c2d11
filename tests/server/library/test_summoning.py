"""Spells that name a library creature, at a real table."""

import pytest

from tests.support.library import OWL, Library
from tests.support.party import health, members, rows
from tests.support.reactors import MAGE

WOLF = OWL | {"name": "Wolf", "source": "SRD 5.1", "edition": "2014", "hit_dice": None, "hit_points": 11}
FERN = {
    "name": "Fern",
    "side": "players",
    "initiative": 20,
    "classes": {"druid": 5},
    "hit_points": 40,
    "spells": ["Conjure Animals"],
}
OGRE = {"name": "Ogre", "initiative": 1, "hit_points": 59}


@pytest.fixture
def table(server):
    table = server.table({"combatants": [FERN, OGRE], "script": ["start"]})
    library = Library(table)
    library.upload([WOLF, WOLF | {"source": "SRD 5.2.1", "edition": "2024", "hit_points": 13}])
    library.save(OWL)
    return table


def as_player(table, phone, path, **body):
    return table.request("POST", f"/encounters/{{encounter}}/{path}", token=phone, json=body).json()


def test_a_form_comes_from_the_edition_that_the_fight_plays(table):
    table.run("do wild_shape")
    assert health(rows(table)["Fern"]) == (11, 11)


def test_the_party_keeps_a_characters_own_form_under_the_borrowed_one(table):
    table.run("damage Fern 3", "do wild_shape", "damage Fern 4")
    assert health(members(table)["Fern"]["row"]) == (7, 11)
    table.run("damage Fern 1")
    assert health(rows(table)["Fern"]) == (6, 11)
    table.add({"party": True})
    assert health(rows(table)["Fern"]) == (6, 11)
    table.run("clear Fern wild_shape")
    assert health(rows(table)["Fern"]) == (37, 40)


def test_a_player_can_neither_name_nor_learn_of_the_dms_own_creatures(table):
    phone = table.seat("Fern")
    offered = as_player(table, phone, "completions", text="do wild_shape --creature ")["suggestions"]
    names = [one["label"] for one in offered]
    assert ("Wolf" in names, "Bog Owl" in names) == (True, False)
    secret, absent = (
        as_player(table, phone, "commands", id=name, text=f"do wild_shape --creature {name}")["message"]
        for name in ("bog_owl", "bog_eel")
    )
    assert secret.replace("owl", "eel") == absent
    table.run("do wild_shape --creature bog_owl")
    assert [one["name"] for one in rows(table)["Fern"]["conditions"]] == ["wild shape"]


def test_a_player_summons_a_creature_as_it_was_published_and_not_as_the_dm_changed_it(table):
    library = Library(table)
    (edited,) = (row["id"] for row in library.search("wolf")["rows"] if row["source"] == "SRD 5.1")
    library.save(WOLF | {"hit_points": 99}, edited, revision=1)
    as_player(table, table.seat("Fern"), "commands", id="c", text="cast conjure_animals")
    assert health(rows(table)["Fern's Wolf 8"]) == (11, 11)
    assert list(members(table)) == ["Fern"]


def test_a_players_summoning_that_waits_for_the_dm_still_brings_the_published_creature(table):
    library = Library(table)
    (edited,) = (row["id"] for row in library.search("wolf")["rows"] if row["source"] == "SRD 5.1")
    library.save(WOLF | {"hit_points": 99}, edited, revision=1)
    library.save(MAGE)
    table.run("add mage")
    as_player(table, table.seat("Fern"), "commands", id="c", text="cast conjure_animals")
    assert "Fern's Wolf 8" not in rows(table)
    table.run("answer mage none")
    assert health(rows(table)["Fern's Wolf 8"]) == (11, 11)
