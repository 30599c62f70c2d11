"""A hurried DM's slips, and the keys that a DM tries without being told."""

import re

import pytest
from playwright.sync_api import Page, Route, expect

from tests.browser.fights import BORIN, MIRA, ambush, foe
from tests.browser.game import Game, button, hit_points, row, target, until
from tests.browser.history import open_replay, seek
from tests.browser.library import block, search
from tests.browser.patience import Patience


def select(dm: Page, name: str) -> None:
    button(row(dm, name), name).click()


def test_a_sign_means_the_same_in_every_hit_point_box(game: Game) -> None:
    game.show(ambush("start", "damage Wolf 20"))
    dm = game.console()
    select(dm, "Wolf")
    for keys, after in (("t+5", "20/40 +5"), ("d+5", "25/40 +5"), ("h+5", "30/40 +5"), ("h-5", "30/40")):
        dm.keyboard.type(f"{keys}\n")
        expect(hit_points(dm, "Wolf")).to_have_text(after)
        expect(dm.get_by_role("dialog")).to_have_count(0)
    dm.keyboard.press("e")
    current = dm.get_by_label("Current hit points")
    for change, after in (("+5", "35"), ("-7", "28")):
        current.fill(change)
        current.press("Enter")
        expect(current).to_have_value(after)
    assert game.hit_points("Wolf") == 28


def test_hit_points_above_the_maximum_raise_it_only_when_the_dm_says_so(game: Game) -> None:
    game.show(ambush("start"))
    dm = game.console()
    select(dm, "Wolf")
    dm.keyboard.press("e")
    dm.get_by_label("Current hit points").fill("500")
    dm.keyboard.press("Enter")
    expect(dm.get_by_role("alert")).to_contain_text("Wolf has at most 40 hit points")
    assert game.hit_points("Wolf") == 40
    button(dm, "Raise the maximum to 500").click()
    expect(hit_points(dm, "Wolf")).to_have_text("500/500")


def test_a_weapon_is_put_down_however_the_turn_ends(game: Game) -> None:
    game.show(ambush("start", "next"))
    dm = game.console()
    for end_turn, then in (
        (lambda: dm.keyboard.type("/next\n"), "Goblin"),
        (lambda: game.run("next"), "Wolf"),
    ):
        button(dm.get_by_role("region", name="Acting"), "Scimitar").click()
        expect(target(dm, "Borin")).to_be_visible()
        end_turn()
        expect(dm.get_by_role("banner")).to_contain_text(f"{then}'s turn")
        select(dm, "Borin")
        expect(dm.get_by_label("Select Borin")).to_be_checked()
    assert game.table.summary()["attacks"] == []


def test_a_selected_monster_is_not_offered_as_the_target_of_its_own_attack(game: Game) -> None:
    game.show(ambush("start", dice="auto"))
    dm = game.console()
    select(dm, "Wolf")
    dm.keyboard.press("i")
    button(block(dm, "Wolf"), "Scimitar").click()
    expect(dm.locator(".aim-hint")).to_have_text("Pick a target for Scimitar")
    expect(target(dm, "Wolf")).to_have_count(0)
    dm.keyboard.press("Enter")
    target(dm, "Borin").click()
    expect(dm.get_by_role("log")).to_contain_text("Wolf attacks Borin")
    assert [attack["target"] for attack in game.table.summary()["attacks"]] == ["Borin"]


def test_no_round_begins_with_nobody_to_act(game: Game) -> None:
    party = [{key: value for key, value in one.items() if key != "initiative"} for one in (MIRA, BORIN)]
    game.show(ambush("start", dice="manual") | {"combatants": party})
    dm = game.console()
    button(dm, "Begin now").click()
    expect(dm.get_by_role("alert")).to_contain_text("waits for the initiative of Mira and Borin")
    game.run("initiative Borin 12")
    button(dm, "Begin now").click()
    expect(dm.get_by_role("banner")).to_contain_text("Borin's turn")


def test_the_command_bar_takes_the_faces_of_the_roll_that_it_asked_for(game: Game) -> None:
    game.show(ambush("start", dice="manual"))
    dm = game.console()
    bar = dm.get_by_role("combobox", name="Command")
    dm.keyboard.type("/attack Wolf --weapon Pistol\n")
    expect(bar).to_have_attribute("placeholder", "Type the d20, or Enter rolls")
    dm.keyboard.type("18\n")
    expect(bar).to_have_attribute("placeholder", "Type the 2d6, or Enter rolls")
    dm.keyboard.type("3 4\n")
    expect(hit_points(dm, "Wolf")).to_have_text("32/40")
    # Nor need the DM wait for each question to appear.
    dm.keyboard.type("attack Ogre --weapon Longbow\n18\n6\n")
    expect(hit_points(dm, "Ogre")).to_have_text("34/40")
    for left, delay in enumerate((1, 3, 6, 10, 15, 25), 1):
        dm.keyboard.type("attack Ogre --weapon Longbow\n")
        expect(bar).to_have_attribute("placeholder", "Type the d20, or Enter rolls")
        dm.keyboard.type("18\n1\n", delay=delay)
        expect(hit_points(dm, "Ogre")).to_have_text(f"{34 - left}/40")


@pytest.mark.parametrize(
    ("keys", "burnt"),
    [
        ("ArrowDown ArrowDown Enter", ["Chief"]),
        ("ArrowDown ArrowDown Shift+ArrowDown Enter", ["Chief", "Goblin"]),
        ("ArrowDown ArrowDown Space ArrowDown ArrowDown Space Enter", ["Chief", "Wolf"]),
    ],
)
def test_an_area_is_aimed_by_the_keyboard_alone(game: Game, keys: str, burnt: list[str]) -> None:
    game.show(ambush("start", dice="auto"))
    dm = game.console()
    dm.keyboard.press("3")
    for key in keys.split():
        dm.keyboard.press(key)
    expect(hit_points(dm, "Chief")).to_have_text("12/40")
    assert [name for name in ("Chief", "Goblin", "Wolf", "Ogre") if game.hit_points(name) < 40] == burnt


def test_space_plays_a_replay_after_a_click_on_its_switch(game: Game) -> None:
    game.show(ambush("start", *["damage Wolf 1"] * 30))
    dm = game.console()
    replay = open_replay(dm)
    seek(replay, 1)
    replay.get_by_text("Show on the table screen").click()
    dm.keyboard.press("Space")
    expect(button(replay, "Pause")).to_be_visible()
    expect(replay.get_by_label("Show on the table screen")).to_be_checked()


def test_a_creature_is_added_though_the_library_closes_before_the_search_answers(
    game: Game, patience: Patience
) -> None:
    game.show(ambush("start"))
    body = {"creature": {"name": "Newt", "hit_points": 3}, "ruleset": "5e"}
    game.table.request("PUT", "/tables/{table}/library/entries/newt-of-the-fen", json=body).raise_for_status()
    dm = game.console()
    held: list[Route] = []
    dm.route(re.compile(r"/library\?.*q=newt"), lambda route: held.append(route))
    dm.keyboard.press("b")
    with patience.hurried():
        search(dm).fill("2 newt")
        until(dm, lambda: held)
        dm.keyboard.press("Enter")
        dm.keyboard.press("Escape")
        expect(dm.get_by_role("dialog")).to_have_count(0)
        dm.keyboard.press("?")
        until(dm, lambda: len(held) == 2)
        for route in held:
            route.continue_()
    expect(dm.get_by_label("Select Newt")).to_have_count(2)
    expect(dm.get_by_role("dialog")).to_have_count(1)


def test_a_creature_saved_under_other_rules_is_shown_with_why_it_cannot_join(game: Game) -> None:
    game.show(ambush("start"))
    dm = game.console()
    dm.keyboard.press("b")
    button(dm, "New").click()
    dm.get_by_role("combobox", name="Rules", exact=True).select_option("openhero")
    dm.get_by_label("Name", exact=True).fill("Zephyr")
    dm.get_by_label("Hit points", exact=True).fill("9")
    button(dm, "Add to the library").click()
    expect(block(dm, "Zephyr")).to_be_visible()
    expect(dm.get_by_role("dialog")).to_contain_text(re.compile("Zephyr is made for .*, so cannot join"))
    expect(dm.locator(".adds")).to_be_disabled()
    dm.keyboard.press("Escape")
    dm.keyboard.type("bZephyr")
    button(dm, "Look under other rules").click()
    expect(block(dm, "Zephyr")).to_be_visible()


def test_the_log_announces_the_dice_that_are_rolled(game: Game) -> None:
    spear = {"name": "Boar Spear", "to_hit": 9, "damage": "4d6", "two_handed_damage": "4d8"}
    game.show(ambush("start", more=(foe("Captain", 30, attacks=[spear]),), dice="manual"))
    dm = game.console()
    button(dm, "Boar Spear").click()
    dm.get_by_label("Two hands").check()
    target(dm, "Borin").click()
    expect(dm.get_by_role("log")).to_contain_text("Boar Spear (4d8, two-handed)")


def test_a_number_out_of_range_is_refused_in_plain_words(game: Game) -> None:
    game.show(ambush("start"))
    dm = game.console()
    button(dm, "Initiative of Wolf").click()
    dm.keyboard.type("99999\n")
    expect(dm.get_by_role("alert")).to_have_text("The initiative can be at most 999.")
