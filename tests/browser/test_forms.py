"""Creatures, attacks and settings, made and changed by form."""

from typing import Any

import pytest
from playwright.sync_api import expect

from server import rules
from tests.browser.fights import ambush, demo, foe
from tests.browser.game import Game, button, hit_points, row, target, until
from tests.browser.preparing import (
    add_record,
    edit,
    enter,
    finish_creature,
    new_fight,
    start_creature,
    unfold,
)
from tests.support.random_fights import cast


def stat_block(game: Game, name: str) -> dict[str, Any]:
    reply = game.table.request("GET", f"/encounters/{{encounter}}/combatants/{name}")
    return reply.raise_for_status().json()["creature"]


@pytest.mark.parametrize("ruleset", [each.name for each in rules.ALL])
def test_a_creature_and_an_attack_made_by_form_fight(game: Game, ruleset: str) -> None:
    dm = game.console()
    new_fight(dm, "Cellar", "Create", ruleset)
    form = start_creature(dm, {"Name": "Ada", "Side": "Players", "Hit points": "20"})
    add_record(form, "attack", "Maul", {"To hit": "+4", "Damage": "7"})
    form.get_by_label("Add from the armoury").select_option(index=1)
    unfold(form, "More about this creature")
    enter(form, {"Fixed initiative": "30"})
    finish_creature(form)
    finish_creature(
        start_creature(dm, {"Name": "Rat", "Side": "Enemies", "Hit points": "50", "Armour class": "12"})
    )
    button(dm, "Settings").click()
    button(dm, "Manual").click()
    dm.keyboard.press("Escape")
    button(dm, "Start").click()
    questions = dm.get_by_role("region", name="Questions")
    questions.get_by_label("Face of d20").fill("2")
    dm.keyboard.press("Enter")
    button(dm, "Maul").click()
    target(dm, "Rat").click()
    questions.get_by_label("Face of d20").fill("10")
    dm.keyboard.press("Enter")
    expect(row(dm, "Rat")).to_contain_text("43/50")


def test_opening_and_editing_a_stat_block_changes_only_what_was_typed(game: Game) -> None:
    game.show(demo("toll-bridge", "Mira", "damage Ilsabet 5") | {"combatants": cast("5e")})
    before = stat_block(game, "Ilsabet")
    dm = game.console()
    form = edit(dm, "Ilsabet")
    enter(form, {"Hit points": "30"})
    enter(form.get_by_role("group", name="Ember Dart"), {"Damage": "2d10"})
    dm.keyboard.press("Escape")
    expect(hit_points(dm, "Ilsabet")).to_have_text("25/30")
    expect(dm.get_by_role("log").get_by_text("stat block")).to_have_count(2)
    before["attacks"][0]["damage"] = "2d10"
    assert stat_block(game, "Ilsabet") == before | {"hit_points": 30}


def test_lists_and_named_amounts_are_entered_without_notation(game: Game) -> None:
    game.show({"name": "Gate", "ruleset": "delvers"})
    dm = game.console()
    form = start_creature(dm, {"Name": "Kobold", "Hit dice": "2d6", "How many": "2"})
    sling = add_record(form, "attack", "Sling", {"Damage": "1d4"})
    unfold(sling)
    expect(sling.get_by_label("Proficient")).to_be_checked()
    expect(sling.get_by_text("Rounds that loading takes")).to_contain_text("House rule")
    enter(sling, {"Add to Properties": "Accurate…", "Accurate": "2"})
    unfold(form, "More about this creature")
    enter(form, {"Dexterity": "15", "Add to Resistances": "fire", "Add to Counters": "Luck"})
    dm.keyboard.press("Enter")
    enter(form.get_by_role("group", name="Luck"), {"Maximum": "3", "Refilled by": "Short"})
    finish_creature(form)
    block = stat_block(game, "Kobold 2")
    assert block["attacks"][0]["properties"] == ["accurate 2"]
    assert block["abilities"] == {"dexterity": 15}
    assert block["resistances"] == ["fire"]
    assert block["counters"] == {"Luck": {"maximum": 3, "rest": "short"}}


def test_a_bad_field_is_shown_in_place_even_behind_more(game: Game) -> None:
    game.show(ambush())
    dm = game.console()
    form = start_creature(dm, {"Name": "Imp"})
    button(form, "Add to the fight").click()
    expect(form.get_by_label("Hit points", exact=True)).to_have_accessible_description(
        'Imp needs "Hit points" or "Hit dice".'
    )
    enter(form, {"Hit points": "10"})
    sting = add_record(form, "attack", "Sting", {"Damage": "1d4"})
    unfold(sting)
    enter(sting, {"Range": "far"})
    unfold(sting)
    button(form, "Add to the fight").click()
    expect(sting.get_by_label("Range", exact=True)).to_have_attribute("aria-invalid", "true")
    expect(sting.get_by_role("alert")).to_contain_text("Expected feet")
    enter(sting, {"Range": "30"})
    finish_creature(form)
    expect(hit_points(dm, "Imp")).to_have_text("10/10")


def test_typing_outlives_a_push_a_closed_dialog_and_a_reload(game: Game) -> None:
    game.show(ambush("start"))
    dm = game.console()
    form = edit(dm, "Wolf")
    enter(form, {"Armour class": "1"})
    game.run("damage Wolf 3")
    expect(form.get_by_label("Current hit points")).to_have_value("37")
    dm.keyboard.type("9\n")
    expect(row(dm, "Wolf")).to_contain_text("19")

    enter(form, {"Armour class": "thick"})
    dm.keyboard.press("Escape")
    expect(dm.get_by_role("alert")).to_contain_text("whole number")
    form = edit(dm, "Wolf")
    expect(form.get_by_label("Armour class", exact=True)).to_have_value("thick")
    button(form, "Discard them").click()
    expect(form.get_by_label("Armour class", exact=True)).to_have_value("19")
    dm.keyboard.press("Escape")

    add_record(start_creature(dm, {"Name": "Imp", "Hit points": "10"}), "attack", "Sting", {"Damage": "1d4"})
    dm.keyboard.press("Escape")
    dm.reload()
    form = start_creature(dm, {})
    button(form, "Clear the form").click()
    expect(form.get_by_role("group", name="Sting")).to_have_count(0)
    button(form, "Put it back").click()
    finish_creature(form)
    assert stat_block(game, "Imp")["attacks"] == [{"name": "Sting", "damage": "1d4"}]
    expect(start_creature(dm, {}).get_by_label("Name", exact=True)).to_have_value("")


def test_a_stat_block_too_large_to_send_is_refused_and_never_queued(game: Game) -> None:
    game.show(ambush(more=(foe("Sage", 1),)))
    dm = game.console()
    form = edit(dm, "Sage")
    unfold(form, "More about this creature")
    enter(form, {"Notes": "word " * 30_000})
    dm.keyboard.press("Tab")
    expect(dm.get_by_role("alert")).to_contain_text("too much to send")
    assert dm.evaluate("Object.keys(localStorage).filter((key) => key.includes('outbox'))") == []


def test_house_rules_stand_apart_apply_as_they_are_left_and_pass_to_the_next_fight(game: Game) -> None:
    game.show({"name": "Gate", "ruleset": "delvers"})
    dm = game.console()
    button(dm, "Settings").click()
    house = dm.locator("section", has=dm.get_by_role("heading", name="House rules"))
    expect(house.get_by_label("Arrows can stick")).to_have_count(0)
    house.get_by_label("Rounds that smoke lasts").fill("7")
    dm.keyboard.press("Escape")
    expect(button(dm, "Undo")).to_be_enabled()
    assert game.table.view()["settings"]["smoke_rounds"] == 7
    button(dm, "Fights").click()
    new_fight(dm, "Warren", "Prepare unseen")
    button(dm, "Settings").click()
    expect(house.get_by_label("Rounds that smoke lasts")).to_have_value("7")


def test_an_entrys_nodes_are_made_by_form_and_played_by_its_button(game: Game) -> None:
    game.show({"name": "Hut", "combatants": [{"name": "Rat", "initiative": 1, "hit_points": 50}]})
    dm = game.console()
    form = start_creature(dm, {"Name": "Ada", "Side": "Players", "Hit points": "20"})
    entry = add_record(form, "attack", "Spark", {})
    unfold(entry)
    enter(entry, {"Add to Nodes": "Damage"})
    enter(entry.get_by_role("group", name="Damage", exact=True), {"Dice": "7"})
    unfold(form, "More about this creature")
    enter(form, {"Fixed initiative": "30"})
    finish_creature(form)
    assert stat_block(game, "Ada")["attacks"] == [
        {"name": "Spark", "nodes": [{"kind": "damage", "dice": "7"}]}
    ]
    button(dm, "Start").click()
    button(dm, "Spark").click()
    target(dm, "Rat").click()
    expect(row(dm, "Rat")).to_contain_text("43/50")


def test_the_levels_at_which_an_entry_scales_are_shown_and_changed_by_form(game: Game) -> None:
    nodes = [{"kind": "damage", "dice": "1d8", "more": "1d8"}]
    thorn = {"name": "Thorn", "nodes": nodes, "scaling": {"by": "level", "at": [5, 11]}}
    game.show({"combatants": [{"name": "Witch", "hit_points": 9, "attacks": [thorn]}]})
    dm = game.console()
    card = edit(dm, "Witch").get_by_role("group", name="Thorn", exact=True)
    unfold(card)
    button(card, "Remove 11").click()
    enter(card, {"Add to Grows only at": "17"})
    dm.keyboard.press("Enter")
    until(dm, lambda: stat_block(game, "Witch")["attacks"][0]["scaling"]["at"] == [5, 17])
