"""Forms keep what was typed, show what it comes to, and bring the rest of the stat block along."""

from playwright.sync_api import Locator, expect

from tests.browser.fights import ambush
from tests.browser.game import Game, button, row, target, until
from tests.browser.library import LURKER, block, find
from tests.browser.preparing import add_record, edit, enter, finish_creature, start_creature, unfold
from tests.browser.test_forms import stat_block

LIBRARY = "/tables/{table}/library"
RAT = {"name": "Rat", "initiative": 1, "hit_points": 50, "armor_class": 10}
ADDS = "Add its bonuses to the damage"


def expect_numbers(card: Locator, to_hit: str, damage: str) -> None:
    expect(card.get_by_label("Final numbers").locator("b")).to_have_text([to_hit, damage])


def test_a_sheets_damage_is_final_and_a_to_hit_drops_no_ability(game: Game) -> None:
    game.show({"combatants": [RAT], "settings": {"dice": "manual"}})
    dm = game.console()
    form = start_creature(dm, {"Name": "Vex", "Side": "Players", "Hit points": "20"})
    unfold(form, "More about this creature")
    enter(form, {"Strength": "18", "Dexterity": "18", "Fixed initiative": "30"})
    rapier = add_record(form, "attack", "Rapier", {"Damage": "1d8+4"})
    expect_numbers(rapier, "+6", "1d8+4")
    dagger = add_record(form, "attack", "Dagger", {"To hit": "+7", "Damage": "1d4"})
    expect_numbers(dagger, "+7", "1d4+4")
    dagger.get_by_label(ADDS).uncheck()
    expect_numbers(dagger, "+7", "1d4")
    finish_creature(form)
    button(dm, "Start").click()
    button(dm, "Rapier").click()
    target(dm, "Rat").click()
    for die, face in (("d20", "10"), ("d8", "3")):
        dm.get_by_label(f"Face of {die}").fill(face)
        dm.keyboard.press("Enter")
    expect(row(dm, "Rat")).to_contain_text("43/50")


def test_a_to_hit_typed_for_a_files_attack_leaves_its_damage_as_it_was(game: Game) -> None:
    club = {"name": "Club", "damage": "1d6+1"}
    game.show({"combatants": [RAT | {"abilities": {"str": 16}, "attacks": [club]}]})
    dm = game.console()
    card = edit(dm, "Rat").get_by_role("group", name="Club", exact=True)
    expect_numbers(card, "+5", "1d6+4")
    enter(card, {"To hit": "9"})
    expect_numbers(card, "+9", "1d6+4")
    dm.keyboard.press("Escape")
    until(dm, lambda: stat_block(game, "Rat")["attacks"] == [club | {"to_hit": 9, "complete_damage": False}])


def test_the_next_character_starts_on_the_same_side_and_may_have_any_class(game: Game) -> None:
    game.show({"combatants": [RAT]})
    dm = game.console()
    finish_creature(start_creature(dm, {"Name": "Ada", "Side": "Players"}))
    form = start_creature(dm, {"Name": "Tink"})
    expect(form.get_by_label("Side", exact=True)).to_have_value("players")
    unfold(form, "Class, features and spells")
    expect(form.get_by_label("Add a class", exact=True)).to_contain_text("Wizard")
    for name in ("Artificer", "wizard"):
        enter(form, {"Your own class": name})
        dm.keyboard.press("Enter")
    enter(form, {"Artificer (own) level": "4"})
    finish_creature(form)
    assert stat_block(game, "Tink")["classes"] == {"Artificer (own)": 4, "wizard": 1}
    game.show({"name": "Next", "combatants": [RAT]})
    expect(button(dm, "Fights: Next")).to_be_visible()
    expect(start_creature(dm, {}).get_by_label("Side", exact=True)).to_have_value("enemies")


def test_experience_hit_dice_and_an_attacks_text_follow_what_is_typed(game: Game) -> None:
    two_parts = LURKER.replace("piercing damage.", "piercing damage plus 2 (1d4) acid damage.")
    game.table.request("POST", f"{LIBRARY}/imports", content=two_parts).raise_for_status()
    game.show(ambush())
    dm = game.console()
    button(dm, "Library").click()
    button(find(dm, "Bog Lurker"), "Edit").click()
    form, shown = dm.get_by_role("dialog"), block(dm, "Bog Lurker")
    enter(form, {"Challenge": "5", "Hit points": "33"})
    enter(form.get_by_role("group", name="Hooked Tongue"), {"To hit": "7", "Damage type": "Cold"})
    expect(shown).to_contain_text("5 (1,800 XP)")
    expect(shown).to_contain_text("33 (6d6+12)")
    expect(shown).to_contain_text("+7 to hit, reach 10 ft., one target. Hit: 5 (1d6 + 2) cold damage plus")
    expect(form.get_by_label("Experience points")).to_have_value("1800")
    enter(form, {"Hit dice": "8d6+16"})
    dm.keyboard.press("Tab")
    expect(shown).to_contain_text("33 (8d6+16)")


def test_a_library_stat_block_is_of_the_tables_edition(game: Game) -> None:
    monk = {"name": "Lin", "side": "players", "classes": {"monk": 2}}
    game.table.request("PUT", f"{LIBRARY}/entries/lin", json={"creature": monk}).raise_for_status()
    game.table.request("PUT", "/tables/{table}/edition", json={"edition": "2024"}).raise_for_status()
    game.show(ambush())
    dm = game.console()
    button(dm, "Library").click()
    expect(find(dm, "Lin")).to_contain_text("Uncanny Metabolism")


def test_saving_a_form_keeps_the_features_nodes_and_triggers_that_it_does_not_show(game: Game) -> None:
    burn = {"on": "turn-start", "nodes": [{"kind": "damage", "dice": "1d6", "damage_type": "fire"}]}
    effect = {"kind": "effect", "condition": "burning", "rounds": 3, "triggers": [burn]}
    nodes = [{"kind": "attack", "then": [{"kind": "save", "ability": "dex", "dc": 12, "then": [effect]}]}]
    regrowth = {
        "name": "Regrowth",
        "triggers": [{"on": "turn-start", "nodes": [{"kind": "heal", "dice": "5"}]}],
    }
    lash = {"name": "Lash", "to_hit": 5, "damage": "1d6", "range": "10/20", "nodes": nodes}
    own = {
        "features": ["pack-tactics", regrowth],
        "attacks": [lash],
        "spells": [{"name": "Bless", "uses": 1}],
    }
    game.show({"combatants": [RAT | own]})
    before = stat_block(game, "Rat")
    dm = game.console()
    form = edit(dm, "Rat")
    for fold in ("Class, features and spells", "More"):
        unfold(form, fold)
    enter(form, {"Armour class": "15"})
    enter(form.get_by_role("group", name="Lash", exact=True), {"To hit": "6"})
    dm.keyboard.press("Escape")
    before["attacks"][0]["to_hit"] = 6
    until(dm, lambda: stat_block(game, "Rat") == before | {"armor_class": 15})
