"""Undo, names and old files, once the party has changed in more than one place."""

import pytest

from tests.support.creatures import PELL, RAT, WREN
from tests.support.party import between_fights, conditions, health, members, rows


def encounter(*script, cast=(WREN, PELL, RAT)):
    return {"name": "Cellar", "combatants": cast, "script": script}


def party(table):
    return {name: health(member["row"]) for name, member in members(table).items()}


@pytest.mark.parametrize(
    ("elsewhere", "expected"),
    [
        ("damage wren 5", (35, 40)),
        ({"type": "edit", "target": "Wren", "creature": WREN | {"hit_points": 70}}, (50, 70)),
    ],
)
def test_undoing_a_new_maximum_neither_wounds_nor_heals(server, elsewhere, expected):
    table = server.table(encounter("start"))
    table.run("set wren max_hp 60")
    between_fights(table, elsewhere)
    table.run("undo")
    assert party(table)["Wren"] == health(rows(table)["Wren"]) == expected


def test_redoing_a_new_maximum_does_not_heal(server):
    table = server.table(encounter("start"))
    table.run("set wren max_hp 60", "undo")
    between_fights(table, "damage wren 5")
    table.run("redo")
    assert party(table)["Wren"] == (35, 60)


@pytest.mark.parametrize(
    ("elsewhere", "how", "left"), [("damage wren 3", "--cancel", 37), ("rest long", "--amount 30", 40)]
)
def test_a_correction_counts_later_wounds_from_elsewhere_but_undoes_no_rest(server, elsewhere, how, left):
    table = server.table(encounter("start", "damage wren 10", "end"))
    between_fights(table, elsewhere)
    table.run(f"correct 2 {how}")
    assert party(table)["Wren"] == (left, 40)


def test_undoing_a_characters_return_leaves_them_in_the_party(server):
    table = server.table(encounter("start"))
    table.run("damage wren 5", "remove wren", "add wren", "damage wren 5", "undo", "undo")
    assert party(table)["Wren"] == (35, 40)


def test_undo_and_redo_count_the_wounds_from_before_a_character_left_and_came_back(server):
    table = server.table(encounter("start"))
    table.run("damage wren 5", "remove wren", "add wren", "damage wren 5", "undo --line 2")
    assert party(table)["Wren"] == (40, 40)
    table.run("redo")
    assert party(table)["Wren"] == (30, 40)


def test_a_foe_who_was_put_on_the_players_side_by_mistake_leaves_the_party_again(server):
    table = server.table(encounter())
    for line, is_member in (("set rat side players", True), ("undo", False), ("redo", True), ("undo", False)):
        table.run(line)
        assert ("Rat" in party(table)) == is_member
    table.run("set wren side enemies", "set wren side players", "undo")
    assert "Wren" in party(table)


def test_a_foe_under_a_characters_old_name_is_not_that_character(server):
    table = server.table(encounter("set wren name Vane"))
    table.add(encounter("start"))
    table.run("add Wren --hp 9", "damage wren 8", "damage vane 3", "end")
    assert party(table) == {"Vane": (37, 40), "Pell": (24, 24)}


def test_an_old_file_finds_its_characters_after_a_name_has_passed_to_another(server):
    table = server.table(encounter("set wren name Vane", "set pell name Wren"))
    table.add(encounter() | {"party": True})
    assert party(table) == {"Vane": (40, 40), "Wren": (24, 24)}
    assert set(rows(table)) == {"Vane", "Wren", "Rat"}


def test_a_spell_that_was_begun_elsewhere_ends_the_one_in_this_fight(server):
    bless = ("concentrate Bless --as pell", "condition wren blessed --as pell --concentration --rounds 10")
    table = server.table(encounter("start", *bless))
    between_fights(table, "concentrate Hex --as pell")
    assert [conditions(rows(table)[name]) for name in ("Wren", "Pell")] == [[], ["concentrating"]]


def test_a_retired_character_is_not_lost_when_a_file_brings_in_their_name(server):
    table = server.table(encounter("set wren max_hp 60"))
    old = members(table)["Wren"]
    table.request("DELETE", f"/tables/{{table}}/party/{old['key']}").raise_for_status()
    table.add(encounter())
    assert party(table)["Wren"] == (40, 40)
    versions = {"versions": {old["key"]: old["version"]}}
    table.request("PUT", "/tables/{table}/party/versions", json=versions).raise_for_status()
    assert party(table)["Wren"] == (40, 60)
