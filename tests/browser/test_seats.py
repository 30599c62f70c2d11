"""Seats and links on the screens: handing over, new seats, revoking, spectators, and cleared storage."""

import re

import pytest
from playwright.sync_api import Page, expect

from tests.browser.axe import faults_in_either_theme
from tests.browser.fights import ambush
from tests.browser.game import Game, button, roster_row, until
from tests.browser.seating import ask_for, open_revocation
from tests.support.seats import seat_with


def heading(page: Page, name: str):
    return page.get_by_role("heading", name=name, exact=True)


def pick_another(phone: Page, character: str) -> None:
    button(phone.get_by_role("navigation"), "More").click()
    button(phone, "Play another character too").click()
    button(phone.get_by_role("dialog"), character).click()


def test_one_of_two_characters_is_handed_over_past_an_abandoned_request_and_back(game: Game) -> None:
    game.show(ambush("start"))
    dm, old = game.console(), game.join("Mira")
    pick_another(old, "Borin")
    expect(dm.get_by_text("New seats: Mira and Borin.")).to_be_visible()
    gone = ask_for(game, "Borin")
    expect(dm.get_by_text("still connected, and would keep Mira.")).to_be_visible()
    gone.close()
    new = ask_for(game, "Borin")
    code = re.search(r"\d{4}", new.get_by_text("by the number").inner_text())[0]
    button(dm.locator(".notice").filter(has_text=code).last, "Hand over").click()
    expect(heading(new, "Borin")).to_be_visible()
    expect(button(dm, "Hand over")).to_have_count(0)
    expect(heading(old, "Your turn")).to_be_visible()

    pick_another(old, "Borin")
    button(old, "Ask the DM").click()
    expect(dm.get_by_text("The phone of Mira asks to play Borin.")).to_be_visible()
    button(dm, "Hand over").click()
    expect(old.get_by_role("dialog")).to_have_count(0)
    expect(heading(new, "This link no longer works")).to_be_visible()
    button(dm, "Seats").click()
    button(dm, "Release only Mira").click()
    button(old.get_by_role("navigation"), "Play").click()
    expect(heading(old, "Borin")).to_be_visible()


def test_a_seat_taken_while_the_console_was_closed_is_announced_until_it_is_acknowledged(game: Game) -> None:
    game.show(ambush("start"))
    game.table.seat("Mira")
    dm = game.console()
    dm.reload()
    expect(dm.get_by_text("New seat: Mira.")).to_be_visible()
    dm.locator(".log .entry").last.click(trial=True)
    button(dm, "Got it").click()
    expect(dm.get_by_text("New seat")).to_have_count(0)
    game.table.seat("Borin")
    expect(dm.get_by_text("New seat: Borin.")).to_be_visible()
    button(dm, "Review").click()
    button(dm, "Release Borin").click()
    expect(dm.get_by_text("New seat")).to_have_count(0)


def test_revoking_the_table_screens_link_lists_its_seats_and_ends_those_not_kept(game: Game) -> None:
    game.show(ambush("start"))
    game.expect_network_errors()
    dm, friend = game.console(), game.join("Mira")
    open_revocation(dm, "the table screen's link")
    dm.get_by_label("Keep Mira").check()
    stranger = game.join("Borin")
    expect(dm.get_by_label("Keep Borin")).not_to_be_checked()
    assert faults_in_either_theme(dm) == []
    button(dm, "Yes, revoke and end 1 seat").click()
    expect(heading(stranger, "This link no longer works")).to_be_visible()
    button(friend, "End turn").click()
    expect(heading(friend, "Chief's turn")).to_be_visible()


@pytest.mark.parametrize("size", [(1920, 1080), (360, 740)], ids=["television", "phone"])
def test_a_spectator_follows_the_fight_with_no_join_code_until_that_link_alone_is_revoked(
    game: Game, size: tuple[int, int]
) -> None:
    game.show(ambush())
    dm = game.console()
    button(dm, "Seats").click()
    spectator = game.open(dm.get_by_label("Link: Spectators").input_value(), *size)
    expect(roster_row(spectator, "Mira")).to_contain_text("24/24")
    game.table.run("start", "damage Mira 4")
    expect(roster_row(spectator, "Mira")).to_contain_text("20/24")
    expect(spectator.locator(".qr")).to_have_count(0)
    assert faults_in_either_theme(spectator) == []
    dm.keyboard.press("Escape")
    open_revocation(dm, "the spectators' link")
    button(dm, "Yes, revoke").click()
    expect(heading(spectator, "This link no longer works")).to_be_visible()
    assert game.table.summary(game.table.screen)["turn"] == "Mira"


def after_a_fortnight(page: Page, token: str, url: str) -> Page:
    """As Safari does it: all that scripts can write goes, and the cookies that the server set stay."""
    until(page, lambda: any(cookie["value"] == token for cookie in page.context.cookies()))
    page.evaluate("localStorage.clear()")
    assert all(cookie["httpOnly"] and cookie["expires"] > 0 for cookie in page.context.cookies())
    later = page.context.new_page()
    page.close()
    later.goto(url)
    return later


@pytest.mark.parametrize("way_back", ["join", "player", "home"])
def test_a_phone_whose_storage_was_cleared_is_back_in_its_seat(game: Game, way_back: str) -> None:
    game.show(ambush("start"))
    phone = game.join("Mira")
    url = {"join": game.link("join"), "player": f"{game.origin}/player", "home": game.origin}[way_back]
    phone = after_a_fortnight(phone, phone.url.partition("#")[2], url)
    if way_back == "home":
        phone.get_by_role("link", name="Back to your character").click()
    expect(heading(phone, "Your turn")).to_be_visible()


def test_a_seat_that_was_released_meanwhile_is_not_recalled(game: Game) -> None:
    game.show(ambush("start"))
    phone = game.join("Mira")
    phone = after_a_fortnight(phone, phone.url.partition("#")[2], "about:blank")
    game.table.request("DELETE", f"/tables/{{table}}/seats/{seat_with(game.table, 'Mira')['id']}")
    phone.goto(game.link("join"))
    expect(heading(phone, "Who are you playing?")).to_be_visible()


@pytest.mark.parametrize(("role", "path"), [("dm", "dm"), ("screen", "table"), ("spectator", "watch")])
def test_a_screen_whose_storage_was_cleared_opens_without_its_link(game: Game, role: str, path: str) -> None:
    game.show(ambush("start"))
    page = game.open(game.table.links[role], 1366, 768)
    page = after_a_fortnight(page, game.table.tokens[role], f"{game.origin}/{path}")
    expect(page.get_by_text("Round 1: Mira's turn.")).to_be_attached()
