"""Summoning and changing form, from a phone."""

from playwright.sync_api import expect

from tests.browser.game import Game, button, target
from tests.support.library import OWL, Library

FERN = {"name": "Fern", "side": "players", "initiative": 20, "classes": {"druid": 5}, "hit_points": 40}
OGRE = {"name": "Ogre", "initiative": -20, "armor_class": 1, "hit_points": 59}


def with_beasts(game: Game) -> None:
    game.show({"combatants": [FERN | {"spells": ["Conjure Animals"]}, OGRE], "script": ["start"]})
    Library(game.table).upload([OWL | {"name": name, "source": "SRD 5.1"} for name in ("Wolf", "Boar")])


def test_a_player_picks_a_form_from_the_library_and_gets_its_attacks(game: Game) -> None:
    with_beasts(game)
    phone = game.join("Fern")
    button(phone.get_by_role("list", name="Features of Fern"), "Wild Shape").click()
    expect(phone.locator("datalist option[value=Boar]")).to_have_count(1)
    phone.get_by_label("Or another creature").fill("Boar")
    button(phone.get_by_role("dialog"), "Use").click()
    expect(button(phone, "Talons")).to_be_visible()
    assert game.hit_points("Fern") == 11


def test_the_summoners_phone_plays_the_summoned_creatures_turn(game: Game) -> None:
    with_beasts(game)
    phone, dm = game.join("Fern"), game.console()
    button(phone.locator(".spells"), "Conjure Animals").last.click()
    button(phone.get_by_role("dialog"), "Cast").click()
    button(phone, "End turn").click()
    expect(phone.get_by_role("heading", name="Fern's Wolf 1", exact=True)).to_be_visible()
    button(phone, "Talons").click()
    target(phone, "Ogre").click()
    expect(dm.get_by_role("log")).to_contain_text("Fern's Wolf 1 attacks Ogre")


def test_the_partys_page_sends_a_summoned_creature_away(game: Game) -> None:
    with_beasts(game)
    game.table.run("cast conjure_animals", "end")
    dm = game.console()
    button(dm, "Party").click()
    page = dm.get_by_role("dialog")
    card = page.locator(".member")
    expect(card).to_contain_text("With Fern's Wolf 1")
    card.click()
    wolf = page.locator("section").filter(has=dm.get_by_role("heading", name="Fern's Wolf 1", exact=True))
    wolf.locator(".chip button").click()
    expect(wolf).to_have_count(0)
    expect(page.get_by_role("heading", name="Fern's Wolf 2", exact=True)).to_be_visible()
