"""One fight, played by buttons alone across a console, a phone and a table screen."""

from playwright.sync_api import expect

from tests.browser.fights import ambush
from tests.browser.game import Game, button, hit_points, roster_row, target


def test_a_fight_is_played_across_three_screens(game: Game) -> None:
    game.show(ambush(dice="manual"))
    dm, tv, phone = game.console(), game.screen(), game.join("Mira")
    stage = tv.get_by_role("region", name="Stage")
    question = phone.get_by_role("region", name="Question")
    expect(tv.get_by_alt_text("QR code to join")).to_be_visible()
    expect(roster_row(tv, "Mira")).to_be_visible()
    expect(roster_row(tv, "Chief")).to_have_count(0)

    button(dm, "Start").click()
    expect(phone.get_by_role("heading", name="Your turn")).to_be_visible()
    expect(tv.get_by_role("heading", name="Mira's turn")).to_be_visible()

    # Mira fires her last shot, and taps in her real dice.
    button(phone, "Pistol").click()
    target(phone, "Chief").click()
    expect(stage).to_contain_text("Waiting for Mira")
    question.get_by_role("button", name="14", exact=True).click()
    expect(stage.get_by_role("img", name="d20: 14")).to_be_visible()
    expect(stage.get_by_text("Hit", exact=True)).to_be_visible()
    faces = question.get_by_role("group", name="Faces of a d6")
    faces.get_by_role("button", name="6").click()
    faces.get_by_role("button", name="3").click()
    expect(hit_points(dm, "Chief")).to_have_text("30/40")
    expect(roster_row(tv, "Chief")).to_contain_text("Hurt")
    expect(roster_row(tv, "Chief")).not_to_contain_text("30")
    expect(roster_row(tv, "Mira")).to_contain_text("0/1")

    button(phone, "Reload Pistol").click()
    expect(button(phone, "Pistol")).to_contain_text("1/1")
    expect(roster_row(tv, "Mira")).to_contain_text("1/1")
    button(phone, "End turn").click()

    # The DM types a 12: 16 would hit, so Mira is offered her defence.
    button(dm, "Scimitar").click()
    target(dm, "Mira").click()
    dm.get_by_label("Face of d20").fill("12")
    dm.keyboard.press("Enter")
    expect(dm.get_by_role("region", name="Questions")).to_contain_text("Waiting for Mira")
    button(question, "Parry").click()
    expect(stage).to_contain_text("Parry")
    expect(stage.get_by_text("Miss", exact=True)).to_be_visible()

    # With her reaction spent, the same roll hits.
    button(dm, "Again: Scimitar on Mira").click()
    dm.get_by_label("Face of d20").fill("12")
    dm.keyboard.press("Enter")
    dm.get_by_label("Face of d6").fill("5")
    dm.keyboard.press("Enter")
    expect(button(phone, "Hit points")).to_have_text("17/24")
    expect(roster_row(tv, "Mira")).to_contain_text("17/24")

    expect(button(dm, "Undo")).to_contain_text("Chief")
    button(dm, "Undo").click()
    expect(button(phone, "Hit points")).to_have_text("24/24")
    expect(roster_row(tv, "Mira")).to_contain_text("24/24")
    button(phone, "Log").click()
    expect(phone.locator("del").last).to_contain_text("takes 7 slashing damage")
    button(dm, "Redo").click()
    expect(roster_row(tv, "Mira")).to_contain_text("17/24")
    expect(phone.locator("del")).to_have_count(0)

    button(dm, "More").click()
    button(dm, "End the fight").click()
    expect(tv.get_by_role("heading", name="The fight is over")).to_be_visible()


def test_a_hidden_creature_s_turn_is_the_dm_s_until_it_is_revealed(game: Game) -> None:
    game.show(ambush("hide Chief", "start", "next"))
    dm, tv = game.console(), game.screen()
    expect(tv.get_by_role("heading", name="DM's turn")).to_be_visible()
    expect(tv.locator("body")).not_to_contain_text("Chief")
    button(dm, "Reveal Chief").click()
    expect(roster_row(tv, "Chief")).to_be_visible()


def test_a_first_run_offers_a_demo_that_starts(game: Game) -> None:
    dm = game.console()
    dm.locator(".demo").first.click()
    button(dm, "Start").click()
    expect(dm.get_by_role("banner")).to_contain_text("Round 1")
