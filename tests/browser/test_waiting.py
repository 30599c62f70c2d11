"""An attack that an open save holds back."""

from playwright.sync_api import expect

from tests.browser.fights import ambush
from tests.browser.game import Game


def test_every_screen_shows_the_wait_until_the_save_is_made(game: Game) -> None:
    game.show(ambush("start", "setting dice manual", "save Mira con 12 --on-fail blinded", "attack Goblin"))
    pages = game.console(), game.join("Mira"), game.screen()
    for page in pages:
        expect(page.get_by_text("Mira's attack waits for Mira's Constitution save")).to_be_visible()
    game.run("answer Mira 19")
    for page in pages:
        expect(page.get_by_text("waits for")).to_have_count(0)
