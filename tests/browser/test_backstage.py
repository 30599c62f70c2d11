"""Preparing the next fight while the players are in this one."""

from playwright.sync_api import Route, expect

from tests.browser.fights import BORIN, MIRA, ambush
from tests.browser.game import Game, button


def test_the_dm_rates_an_unseen_fight_and_answers_the_live_one_from_there(game: Game) -> None:
    game.show(ambush("start", "save Wolf dexterity 12 --on-fail prone", dice="manual"))
    crypt = {"name": "Crypt", "ruleset": "5e", "combatants": [MIRA, BORIN | {"level": 2}]}
    game.table.request("POST", "/tables/{table}/encounters?show=false", json=crypt).raise_for_status()
    dm = game.console()
    button(dm, "Fights").click()
    button(dm, "Open Crypt").click()
    expect(dm.get_by_role("listitem", name="Wolf: Dexterity save")).to_contain_text("In “Ambush”")

    dm.keyboard.type("b2 bramble\n")
    library = dm.get_by_role("dialog", name="Library")
    expect(library).to_contain_text("In the fight 2 \N{MULTIPLICATION SIGN} Bramble Hound")
    button(library, "Give levels").click()
    expect(dm.get_by_role("textbox", name="Borin")).to_have_value("2")
    dm.keyboard.type("2")
    dm.keyboard.press("Escape")
    expect(library.get_by_role("group", name="Now")).to_contain_text("Low 200 XP")

    button(library, "1 question for you").click()
    dm.keyboard.type("1\n")
    expect(dm.get_by_role("region", name="Questions")).to_have_count(0)
    expect(button(dm, "Fights: Crypt")).to_be_visible()
    wolf = next(each for each in game.table.summary()["combatants"] if each["name"] == "Wolf")
    assert wolf["conditions"] == ["prone"]


def test_a_fight_whose_answer_was_lost_is_not_made_twice(game: Game) -> None:
    def lose_the_answer(route: Route) -> None:
        route.fetch()
        route.abort()

    game.show(ambush())
    game.expect_network_errors()
    dm = game.console()
    dm.route("**/encounters?show=false", lose_the_answer, times=1)
    button(dm, "Fights").click()
    button(dm, "Prepare unseen").press("Enter")
    expect(dm.get_by_text("cannot be reached")).to_be_visible()
    for made in (1, 2):
        button(dm, "Prepare unseen").press("Enter")
        expect(dm.get_by_role("dialog")).to_have_count(0)
        button(dm, "Fights: New fight").click()
        expect(dm.get_by_role("list", name="Fights").get_by_text("New fight")).to_have_count(made)
