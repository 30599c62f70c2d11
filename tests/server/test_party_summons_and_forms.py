"""A borrowed form and a summoned creature go from fight to fight, for as long as they last."""

import pytest

from tests.support.characters import BRUTE
from tests.support.library import Library
from tests.support.party import between_fights, conditions, health, log, members, rows, show

BITE = {"name": "Bite", "to_hit": 4, "damage": "1d4"}
BEAST = {"name": "Wolf", "type": "beast", "challenge": "1/4", "hit_points": 11, "attacks": [BITE]}
CALL = {"name": "Call", "level": 1, "affects": "self", "concentration": True, "duration": "2 hours"}
FERN = {
    "name": "Fern",
    "side": "players",
    "initiative": 30,
    "classes": {"druid": 8},
    "hit_points": 50,
    "spells": [
        "Polymorph",
        "Find Steed",
        CALL | {"nodes": [{"kind": "summon", "creature": "Wolf", "dice": 2}]},
        CALL
        | {"name": "Brief Call", "duration": "1 minute", "nodes": [{"kind": "summon", "creature": "Wolf"}]},
    ],
}
NEXT = {"name": "Next", "party": True, "settings": {"dice": "auto"}, "combatants": [BRUTE]}
WOLF, OTHER = "Fern's Wolf 1", "Fern's Wolf 2"
PACK = ("cast call", f'damage "{WOLF}" 4')
SHAPE = ("damage Fern 5", "do wild_shape --option wolf", "damage Fern 4")


def after(server, *lines, edition="2014"):
    settings = {"dice": "auto", "edition": edition}
    table = server.table(
        {"name": "First", "settings": settings, "combatants": [FERN, BRUTE], "script": ["start"]}
    )
    Library(table).save(BEAST)
    table.run(*lines, "end")
    return table


def in_next(table):
    table.add(NEXT)
    return rows(table)


def wounds(row):
    return row["max_hit_points"] - row["hit_points"]


def test_a_form_goes_on_with_its_wounds_and_gives_back_the_characters_own(server):
    table = after(server, *SHAPE)
    fern = in_next(table)["Fern"]
    assert (wounds(fern), conditions(fern)) == (4, ["wild shape"])
    position = table.view()["position"]
    table.run("start", "damage Fern 1", "damage Fern 1", "undo", "attack brute --as Fern --weapon bite")
    assert (wounds(rows(table)["Fern"]), table.view()["position"]) == (5, position + 5)
    table.run("clear Fern wild_shape", "end")
    assert health(members(table)["Fern"]["row"]) == (45, 50)


def test_a_form_ends_as_time_passes_and_a_prepared_fight_follows(server):
    table = after(server, *SHAPE)
    in_next(table)
    between_fights(table, "rest short", "heal Fern 3")
    assert (wounds(rows(table)["Fern"]), conditions(rows(table)["Fern"])) == (1, ["wild shape"])
    between_fights(table, "wait 3 hours")
    assert (health(rows(table)["Fern"]), conditions(rows(table)["Fern"])) == ((45, 50), [])


def test_a_polymorph_keeps_its_temporary_hit_points_until_the_concentration_ends(server):
    table = after(server, "cast polymorph Fern --creature wolf", edition="2024")
    table.request("PUT", "/tables/{table}/edition", json={"edition": "2024"}).raise_for_status()
    assert in_next(table)["Fern"]["temp_hit_points"] > 0
    between_fights(table, "clear Fern concentrating")
    fern = rows(table)["Fern"]
    assert (health(fern), fern.get("temp_hit_points", 0), conditions(fern)) == ((50, 50), 0, [])


def test_a_new_level_goes_to_the_character_and_not_to_its_form(server):
    table = after(server, *SHAPE)
    between_fights(table, "set Fern classes 'druid 9'")
    assert wounds(members(table)["Fern"]["row"]) == 4
    between_fights(table, "clear Fern wild_shape")
    fern = members(table)["Fern"]
    assert (fern["creature"]["classes"], health(fern["row"])) == ({"druid": 9}, (45, 50))


def test_a_file_can_change_a_character_who_is_in_a_form(server):
    table = after(server, *SHAPE)
    table.add({"name": "Next", "combatants": [FERN | {"hit_points": 60}, BRUTE]})
    assert wounds(rows(table)["Fern"]) == 4
    between_fights(table, "rest long")
    assert health(members(table)["Fern"]["row"]) == (60, 60)


def test_summoned_creatures_come_along_with_their_wounds_and_their_player(server):
    table = after(server, *PACK)
    fern = table.seat("Fern")
    assert [wounds(in_next(table)[WOLF]), wounds(rows(table)[OTHER])] == [4, 0]
    table.run("start", f'damage "{OTHER}" 99')
    assert rows(table, fern)[WOLF]["mine"]
    assert rows(table)[WOLF]["initiative"] is not None
    table.run("end")
    assert [name for name in in_next(table) if "Wolf" in name] == [WOLF]


@pytest.mark.parametrize("line", ["wait 2 hours", "rest long", "clear Fern concentrating"])
def test_summoned_creatures_leave_with_time_or_the_concentration(server, line):
    table = after(server, *PACK)
    in_next(table)
    between_fights(table, "rest short", f'heal "{WOLF}" 1')
    assert wounds(rows(table)[WOLF]) == 3
    between_fights(table, line)
    assert (set(rows(table)), conditions(rows(table)["Fern"])) == ({"Fern", "Brute"}, [])


def test_a_creature_that_is_summoned_for_a_minute_is_not_carried(server):
    assert set(in_next(after(server, "cast brief_call"))) == {"Fern", "Brute"}


def test_an_undo_brings_back_a_creature_that_left(server):
    table = after(server, *PACK, "clear Fern concentrating")
    table.run("undo", "undo", "end")
    assert wounds(in_next(table)[WOLF]) == 4


def test_a_summoner_who_sits_a_fight_out_takes_her_creatures_with_her(server):
    table = after(server, *PACK)
    in_next(table)
    table.run("remove Fern")
    assert set(rows(table)) == {"Brute"}
    table.run("start", "add Fern", f'damage "{WOLF}" 1', "end")
    assert [wounds(row) for name, row in in_next(table).items() if "Wolf" in name] == [5, 0]


def test_a_steed_that_is_found_between_fights_joins_a_paused_fight_and_replaces_the_last(server):
    table = after(server)
    table.request("PUT", "/tables/{table}/edition", json={"edition": "2024"}).raise_for_status()
    first = table.encounter
    table.add(NEXT | {"script": ["start"]})
    paused = table.encounter
    show(table, first)
    between_fights(table, "cast find_steed --option fey", "cast find_steed --option fiend")
    show(table, paused)
    order = list(rows(table))
    assert (len(order), order[order.index("Fern") + 1]) == (3, "Fern's Fiend Steed")


def test_the_partys_page_summons_from_the_library(server):
    table = after(server)
    between_fights(table, "cast call")
    assert {WOLF, OTHER} < set(in_next(table))


def test_the_partys_page_shows_a_summoned_creature_and_can_heal_it_or_send_it_away(server):
    table = after(server, *PACK)
    wolf, other = members(table)["Fern"]["summoned"]
    assert (wolf["name"], wounds(wolf), members(table)["Fern"]["calling"]) == (WOLF, 4, "Druid 8")
    between_fights(
        table,
        {"type": "heal", "targets": [wolf["id"]], "amount": 3},
        {"type": "clear", "targets": [other["id"]], "name": other["conditions"][0]["id"]},
    )
    assert [(one["name"], wounds(one)) for one in members(table)["Fern"]["summoned"]] == [(WOLF, 1)]


def test_a_rest_in_a_form_tells_a_prepared_fight_only_what_has_changed(server):
    table = after(server, *SHAPE)
    in_next(table)
    between_fights(table, "rest short")
    assert ("hit points" in log(table), log(table).count("has wild shape")) == (False, 1)
    between_fights(table, "heal Fern 2")
    assert (log(table).count("hit points"), "hit points from 7 to 9" in log(table)) == (1, True)


@pytest.mark.parametrize("edition", ["2014", "2024"])
@pytest.mark.parametrize("duration", ["1 minute", "1 hour"])
def test_a_spell_that_is_granted_in_a_fight_goes_to_the_character_and_leaves_its_form_on(
    server, edition, duration
):
    change = {"kind": "transform", "creature": "Wolf", "temporary": edition == "2024"}
    fern = FERN | {"spells": [CALL | {"name": "Change", "duration": duration, "nodes": [change]}]}
    table = server.table({"settings": {"edition": edition}, "combatants": [fern, BRUTE], "script": ["start"]})
    Library(table).save(BEAST)
    table.run("cast change")
    shaped, told = table.summary()["combatants"][0], len(table.view(table.screen)["log"])
    wish = {"key": "k" * 20, "character": "Fern", "spells": ["Bless"]}
    asked = table.request("POST", "/tables/{table}/proposals/entries", table.seat("Fern"), json=wish).json()
    answer = f"/tables/{{table}}/proposals/{asked['id']}/answer"
    table.request("PUT", answer, json={"agreed": True}).raise_for_status()
    assert (table.summary()["combatants"][0], shaped["hit_points"]) == (shaped, 11)
    assert table.view(table.screen)["log"][told:] == []
    table.run("clear Fern concentrating")
    fern = rows(table)["Fern"]
    assert (health(fern), "Bless" in [one["name"] for one in fern["spells"]]) == ((50, 50), True)


def test_the_dm_is_told_that_an_edit_in_a_fight_goes_to_the_form(server):
    table = after(server, *SHAPE)
    in_next(table)
    table.run("set Fern ac 19")
    assert "this edit ends with that form" in log(table)
