"""Steps on the screens that concern seats and links."""

from playwright.sync_api import Page

from tests.browser.game import Game, button
from tests.browser.preparing import unfold


def ask_for(game: Game, character: str) -> Page:
    phone = game.phone(game.link("join"))
    button(phone, character).click()
    button(phone, "Ask the DM").click()
    return phone


def open_revocation(dm: Page, link: str) -> None:
    button(dm, "Seats").click()
    unfold(dm.get_by_role("dialog"), "wrong hands")
    button(dm, f"Revoke {link}").click()
