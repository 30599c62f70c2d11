"""A table that outlives its fights: the list of fights, seats and links."""

from playwright.sync_api import expect

from tests.browser.axe import faults_in_either_theme
from tests.browser.fights import ambush
from tests.browser.game import Game, button, hit_points, roster_row, row
from tests.browser.preparing import add_record, finish_creature, new_fight, start_creature, unfold
from tests.browser.seating import ask_for, open_revocation
from tests.support.server import HOST_KEY

UNSEEN = "Only you see this fight."


def test_a_fight_is_prepared_unseen_while_another_shows_even_across_a_restart(game: Game) -> None:
    game.show(ambush("start"))
    dm, tv = game.console(), game.screen()
    button(dm, "Fights").click()
    new_fight(dm, "Crypt", "Prepare unseen")
    expect(dm.get_by_text(UNSEEN)).to_be_visible()
    expect(row(dm, "Mira")).to_be_visible()
    form = start_creature(dm, {"Name": "Lich", "Hit points": "90"})
    with game.server_down():
        expect(dm.get_by_text("Offline.")).to_be_visible()
        finish_creature(form)
    expect(hit_points(dm, "Lich")).to_have_text("90/90")
    dm.reload()
    expect(dm.get_by_text(UNSEEN)).to_be_visible()
    game.run("damage Mira 4")
    expect(roster_row(tv, "Mira")).to_contain_text("20/24")
    expect(hit_points(dm, "Mira")).to_have_text("20/24")
    expect(roster_row(tv, "Chief")).to_be_visible()

    button(dm, "Back to their fight").click()
    expect(hit_points(dm, "Mira")).to_have_text("20/24")
    expect(dm.get_by_text(UNSEEN)).to_have_count(0)
    button(dm, "Fights").click()
    button(dm, "Open Crypt").click()
    button(dm, "Show it to the players").click()
    expect(tv.get_by_role("heading", name="Getting ready")).to_be_visible()
    expect(dm.get_by_text(UNSEEN)).to_have_count(0)

    # Her wounds from the paused fight come with her.
    button(dm, "Start").click()
    expect(hit_points(dm, "Mira")).to_have_text("20/24")


def test_an_archived_fight_leaves_the_list_and_comes_back(game: Game) -> None:
    game.show(ambush("start"))
    game.show({"name": "Crypt"})
    dm = game.console()
    button(dm, "Fights").click()
    fights = dm.get_by_role("list", name="Fights", exact=True)
    expect(fights.get_by_role("listitem").filter(has_text="Ambush")).to_contain_text("Paused")
    button(dm, "Archive Ambush").click()
    expect(fights).not_to_contain_text("Ambush")
    unfold(dm.get_by_role("dialog"), "Archived fights")
    button(dm, "Bring back Ambush").click()
    expect(fights).to_contain_text("Ambush")


def test_a_new_phone_takes_a_seat_over_only_when_the_dm_agrees(game: Game) -> None:
    game.show(ambush("start"))
    game.expect_network_errors()
    dm, old = game.console(), game.join("Mira")
    new = ask_for(game, "Mira")
    expect(dm.get_by_text("A new phone asks to play Mira.")).to_be_visible()
    button(dm, "Decline").click()
    expect(new.get_by_role("alert")).to_have_text("The DM did not hand Mira over.")
    expect(old.get_by_role("heading", name="Your turn")).to_be_visible()
    button(new, "Ask the DM").click()
    expect(button(dm, "Hand over")).to_be_visible()
    new.reload()
    button(dm, "Hand over").click()
    expect(new.get_by_role("heading", name="Your turn")).to_be_visible()
    expect(old.get_by_role("heading", name="This link no longer works")).to_be_visible()


def test_revoking_the_players_link_stops_newcomers_and_spares_a_seat_that_is_kept(game: Game) -> None:
    game.show(ambush("start"))
    game.expect_network_errors()
    dm, seated, late = game.console(), game.join("Mira"), game.phone(game.link("join"))
    open_revocation(dm, "the players' link")
    dm.get_by_label("Keep Mira").check()
    button(dm, "Yes, revoke").click()
    expect(late.get_by_role("heading", name="This link no longer works")).to_be_visible()
    link = dm.get_by_label("Link: Players")
    expect(link).not_to_have_value(game.link("join"))
    late.goto(link.input_value())
    expect(button(late, "Borin")).to_be_visible()
    button(seated, "End turn").click()
    expect(seated.get_by_role("heading", name="Chief's turn")).to_be_visible()


def test_the_console_that_revokes_the_dm_s_link_carries_on_and_the_host_key_lets_another_in(
    game: Game,
) -> None:
    game.show(ambush("start"))
    game.expect_network_errors()
    dm, other = game.console(), game.console()
    open_revocation(dm, "the DM's link")
    button(dm, "Yes, revoke").click()
    expect(other.get_by_role("heading", name="This link no longer works")).to_be_visible()
    expect(dm.get_by_label("Link: Players")).not_to_have_value(game.link("join"))
    dm.keyboard.press("Escape")
    button(dm, "Next turn").click()
    expect(dm.get_by_role("banner")).to_contain_text("Chief's turn")
    dm.reload()
    expect(dm.get_by_role("banner")).to_contain_text("Chief's turn")

    unfold(other.get_by_role("main"), "Lost the DM link?")
    other.get_by_label("Host key").fill("a guess")
    button(other, "Open the console").click()
    expect(other.get_by_role("alert")).to_contain_text("not this Roundkeeper's host key")
    other.get_by_label("Host key").fill(HOST_KEY)
    button(other, "Open the console").click()
    expect(other.get_by_role("banner")).to_contain_text("Chief's turn")


def test_the_host_key_opens_the_default_table_from_the_home_page(game: Game) -> None:
    page = game.open(game.origin, 1366, 768)
    unfold(page.get_by_role("main"), "Lost the DM link?")
    page.get_by_label("Host key").fill(HOST_KEY)
    page.keyboard.press("Enter")
    expect(button(page, "Seats")).to_be_visible()


def test_axe_finds_nothing_serious_while_preparing(game: Game) -> None:
    dm = game.console()
    expect(dm.get_by_label("Rules", exact=True)).to_have_value("5e")
    assert faults_in_either_theme(dm) == []
    game.show(ambush("start", "damage Mira 3", "end"))
    game.table.seat("Mira")
    phone = ask_for(game, "Mira")
    assert faults_in_either_theme(phone) == []
    button(dm, "Fights").click()
    assert faults_in_either_theme(dm) == []
    new_fight(dm, "Crypt", "Prepare unseen", "delvers")
    expect(button(dm, "Hand over")).to_be_visible()
    assert faults_in_either_theme(dm) == []
    form = start_creature(dm, {"Name": "Imp"})
    unfold(add_record(form, "attack", "Sting", {}))
    unfold(form, "More about this creature")
    button(form, "Add to the fight").click()
    expect(form.get_by_role("alert")).to_be_visible()
    assert faults_in_either_theme(dm) == []
