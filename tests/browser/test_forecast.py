"""The DM's picture of how a fight may go."""

import re

from playwright.sync_api import Page, expect

from tests.browser.axe import faults_in_either_theme
from tests.browser.fit import misfits
from tests.browser.game import Game, button
from tests.support.forecasts import fighter, skirmish
from tests.support.server import stored_lines

ALL_PLAYED = 180_000


def duel(*script: str) -> dict:
    """So short that a thousand of it take little time."""
    alice, *_ = skirmish()["combatants"]
    combatants = [alice | {"hit_points": 5}, fighter("Goblin", hit_points=3)]
    return {"name": "Duel", "combatants": combatants, "script": list(script)}


def picture(dm: Page):
    return dm.get_by_role("dialog", name="Forecast", exact=True)


def test_the_picture_fills_in_to_the_forecast_and_opens_its_worst_fight(game: Game) -> None:
    game.show(duel())
    stored = stored_lines(game.table)
    dm = game.console()
    button(dm, "Forecast").click()
    expect(picture(dm).get_by_text(re.compile("^1,000 fights$"))).to_be_visible(timeout=ALL_PLAYED)
    wins = picture(dm).get_by_role("group", name="Party wins")
    expect(wins).to_contain_text(re.compile(r"\d\d% ±[23]\.\d"))
    expect(picture(dm).get_by_role("row", name="Alice")).to_contain_text("Arrow")
    expect(picture(dm).get_by_role("list", name="Never used")).to_contain_text("Alice: Twig")
    assert faults_in_either_theme(dm) == []
    assert misfits(dm, ["Alice", "Goblin"], [(360, 740), (768, 1024), (1366, 768)]) == []

    button(dm, "The worst fight").click()
    replay = dm.get_by_role("dialog", name="Forecast: the worst fight")
    replay.get_by_role("slider", name="Timeline").press("End")
    expect(replay.get_by_role("region", name="The log until then")).to_contain_text("Goblin attacks Alice")
    expect(button(replay, "Branch from here")).to_have_count(0)
    dm.keyboard.press("Escape")
    expect(wins).to_contain_text("%")
    assert stored_lines(game.table) == stored


def test_the_forecast_starts_again_when_the_fight_or_a_setting_changes(game: Game) -> None:
    game.show(duel("start"))
    dm = game.console()
    dm.keyboard.press("w")
    damage = picture(dm).get_by_role("list", name="Damage dealt")
    expect(damage.get_by_role("listitem")).to_have_count(2)
    game.run("add Goblin")
    expect(damage.get_by_role("listitem")).to_have_count(3)
    for name in ("Focus fire", "Saves them", "More caught by an area"):
        button(dm, name).click()
    expect(picture(dm).get_by_role("list", name="Assumed")).to_contain_text(
        re.compile("focus.*saves.*up to 3")
    )

    dm.keyboard.press("Escape")
    strip = dm.get_by_role("region", name="Forecast")
    for _ in range(3):
        game.run("add Scree_Giant")
    expect(strip.get_by_role("group", name="Party wins")).to_contain_text(re.compile(r"wins\s*0%"))
    button(strip, "Stop forecasting").click()
    expect(strip).to_have_count(0)


def test_a_fight_with_one_side_says_why_until_it_has_two(game: Game) -> None:
    game.expect_network_errors()
    game.show({"combatants": [fighter("Alice", "players")]})
    dm = game.console()
    button(dm, "Forecast").click()
    expect(picture(dm).get_by_role("alert")).to_contain_text("two sides")
    game.run("add Thatch_Nipper")
    expect(picture(dm).get_by_role("group", name="Party wins")).to_contain_text("%")
