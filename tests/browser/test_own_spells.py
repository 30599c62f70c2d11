"""One's own spells: made or pasted on the console, and asked for from a phone."""

import json
from pathlib import Path

from playwright.sync_api import Locator, Page, expect

from tests.browser.axe import faults_in_either_theme
from tests.browser.game import Game, button, target, until
from tests.browser.library import drop, paste
from tests.browser.preparing import edit, enter, unfold
from tests.support.own_spells import LASH, OwnSpells, duel

RIME_LASH = (Path(__file__).parents[1] / "server/importers/entries/book-2014.txt").read_text("utf-8")
ODD = "If it is wet, it takes 1d4 lightning damage."


def start(dm: Page) -> None:
    button(dm, "Library").click()
    button(dm, "Spells and features").click()
    button(dm, "New spell or feature").click()


def node(page: Page, kind: str) -> Locator:
    return page.get_by_role("group", name=kind, exact=True)


def summary(page: Page) -> Locator:
    return page.get_by_role("region", name="What it will do")


def test_a_spell_is_made_by_form_given_played_edited_and_updated(game: Game) -> None:
    game.expect_network_errors()
    game.show(duel())
    dm, phone, own = game.console(), game.join("Wren"), OwnSpells(game.table)
    start(dm)
    button(dm, "From an empty form").click()
    form = dm.get_by_role("dialog")
    enter(form, {"Name": "Thorn Dart", "Add to What it does": "Saving throw"})
    expect(node(dm, "Damage").get_by_label("Ability")).to_have_count(0)
    enter(node(dm, "Damage"), {"Dice": "2x6", "Damage type": "Piercing"})
    button(dm, "Save").click()
    expect(node(dm, "Damage").get_by_role("alert")).to_contain_text("2x6")
    enter(node(dm, "Damage"), {"Dice": "2d6", "Extra for each higher slot": "1d6"})
    enter(form, {"Add to On a failed save": "Condition"})
    enter(node(dm, "Condition or effect"), {"Condition": "Poisoned", "Lasts": "1 minute"})
    dm.get_by_label("Save again each turn").check()
    for words in ("2d6 piercing", "poisoned", "3d6"):
        expect(summary(dm)).to_contain_text(words)
    assert faults_in_either_theme(dm) == []
    button(dm, "Save").click()
    enter(form, {"Give it to": "Wren"})
    button(phone.locator(".spells"), "Thorn Dart").click()
    target(phone, "Ogre").click()
    until(dm, lambda: "Wren casts Thorn Dart" in str(game.table.view()["log"]))

    button(form, "Edit").click()
    enter(node(dm, "Damage"), {"Dice": "4d6"})
    button(dm, "Save").click()
    expect(form).to_contain_text("Wren still has an earlier version")
    button(dm, "Update Wren").click()
    expect(button(phone.locator(".spells"), "Thorn Dart")).to_contain_text("4d6")
    button(form, "Delete").click()
    expect(form).to_contain_text("None of your own yet")
    button(form, "Undo").click()
    until(dm, lambda: own.listed() == ["Thorn Dart"])


def test_a_pasted_spell_fills_the_form_warns_and_survives_a_reload(game: Game) -> None:
    game.show(duel())
    dm, own = game.console(), OwnSpells(game.table)
    start(dm)
    dm.get_by_label("Paste the text").fill(RIME_LASH.replace("At Higher", f"{ODD}\nAt Higher"))
    button(dm, "Read the text").click()
    expect(dm.get_by_role("list", name="Not fully understood")).to_contain_text(ODD)
    dm.reload()
    button(dm, "Library").click()
    button(dm, "Spells and features").click()
    button(dm, "Go on with").click()
    expect(summary(dm)).to_contain_text("restrained")
    button(dm, "Save").click()
    button(dm, "New spell or feature").click()
    enter(dm.get_by_role("dialog"), {"From a copy of": "Fireball"})
    dm.keyboard.press("Enter")
    expect(summary(dm)).to_contain_text("8d6 fire")
    button(dm, "Save").click()
    until(dm, lambda: own.listed() == ["Fireball (copy)", "Rime Lash"])


def test_a_creatures_form_offers_the_tables_own_spells(game: Game) -> None:
    game.show(duel())
    own = OwnSpells(game.table)
    own.define("lash", LASH)
    dm = game.console()
    form = edit(dm, "Ogre")
    unfold(form, "Class, features and spells")
    expect(form.locator("option[value='Rime Lash']")).to_have_count(1)
    enter(form, {"Add to Spells": "Rime Lash"})
    dm.keyboard.press("Enter")
    until(dm, lambda: own.spells_of("Ogre") == ["Rime Lash"])


def test_a_player_asks_from_the_phone_even_offline_and_the_dm_accepts_with_one_tap(game: Game) -> None:
    game.show(duel("Sleep"))
    dm, phone = game.console(), game.join("Wren")
    button(phone, "More").click()
    button(phone, "Change spells").click()
    button(phone, "Paste or make your own").click()
    phone.get_by_label("Paste the text").fill(RIME_LASH)
    button(phone, "Read the text").click()
    expect(summary(phone)).to_contain_text("3d6 cold")
    phone.reload()
    button(phone, "More").click()
    button(phone, "Change spells").click()
    expect(summary(phone)).to_contain_text("3d6 cold")
    assert faults_in_either_theme(phone) == []
    with game.server_down():
        button(phone, "Done").click()
        phone.get_by_label("Add a spell of the SRD").fill("bles")
        button(phone, "Bless").click()
        button(phone, "Remove Sleep").click()
        button(phone, "Ask the DM").click()
        expect(phone.get_by_role("dialog")).to_contain_text("when the connection returns")
        phone.goto("about:blank")
    phone.go_back()
    notice = dm.get_by_role("region", name="Proposal of Wren")
    expect(notice).to_contain_text("Wren asks for Rime Lash and Bless, and to give up Sleep.")
    expect(notice).to_contain_text("3d6 cold")
    button(notice, "Accept").click()
    expect(button(phone.locator(".spells"), "Rime Lash")).to_be_visible()
    expect(notice).to_have_count(0)
    assert OwnSpells(game.table).spells_of("Wren") == ["Rime Lash", "Bless"]


def test_a_file_of_spells_is_imported_and_a_spell_pasted_as_a_creature_finds_its_way(game: Game) -> None:
    game.expect_network_errors()
    game.show(duel())
    dm = game.console()
    drop(dm, {"spells.json": json.dumps({"spells": [LASH | {"name": "Spark"}]})})
    expect(dm.get_by_role("dialog")).to_contain_text("1 spell or feature: 1 new.")
    dm.get_by_role("button", name="Import", exact=True).click()
    expect(dm.get_by_role("list", name="Your spells and features")).to_contain_text("Spark")
    button(dm, "Close").click()
    paste(dm, RIME_LASH)
    button(dm, "Read it as a spell").click()
    button(dm, "Read the text").click()
    button(dm, "Start again").click()
    button(dm, "Back to the form").click()
    expect(summary(dm)).to_contain_text("3d6 cold")
