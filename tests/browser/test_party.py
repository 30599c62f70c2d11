"""The party's own page, and the party in the console's fights."""

from playwright.sync_api import Locator, Page, expect

from tests.browser.axe import faults_in_either_theme
from tests.browser.fights import ambush
from tests.browser.game import Game, button, hit_points, row
from tests.browser.preparing import edit, end_fight, enter, new_fight, start_creature, unfold


def open_party(dm: Page) -> Locator:
    button(dm.get_by_role("banner"), "Party").click()
    return dm.get_by_role("dialog")


def put(page: Locator, label: str, value: str) -> None:
    page.get_by_label(label, exact=True).fill(value)
    page.page.keyboard.press("Tab")


def test_the_dm_makes_and_keeps_a_party_with_no_fight_and_brings_it_into_the_first(game: Game) -> None:
    game.expect_network_errors()
    dm = game.console()
    page = open_party(dm)
    assert faults_in_either_theme(dm) == []
    button(page, "Add a character").click()
    enter(page, {"Name": "Mira", "Hit points": "lots", "Armour class": "15"})
    page.get_by_label("Add from the armoury").select_option("Longbow")
    button(page, "Add to the party").click()
    expect(page.get_by_role("alert")).to_contain_text("lots")
    enter(page, {"Hit points": "24"})
    button(page, "Add to the party").click()
    button(page, "Mira").click()

    enter(page, {"Amount": "9"})
    button(page, "Damage").click()
    expect(page.get_by_label("Current hit points")).to_have_value("15")
    enter(page, {"Amount": "2"})
    dm.keyboard.press("Enter")
    expect(page.get_by_label("Current hit points")).to_have_value("17")
    enter(page, {"Condition": "cursed"})
    dm.keyboard.press("Enter")
    expect(button(page, "Clear cursed")).to_be_visible()
    put(page, "Arrow left", "30")
    unfold(page, "Level up")
    put(page, "Hit points", "31")
    expect(page.get_by_label("Current hit points")).to_have_value("24")
    unfold(page, "History")
    expect(page.get_by_role("list", name="History")).to_contain_text("Maximum hit points from 24 to 31")
    assert faults_in_either_theme(dm) == []

    dm.keyboard.press("Escape")
    button(page, "Long rest").click()
    expect(button(page, "Mira")).to_contain_text("31/31")
    assert faults_in_either_theme(dm) == []
    button(page, "Undo").click()
    expect(button(page, "Mira")).to_contain_text("24/31")
    dm.keyboard.press("Escape")
    new_fight(dm, "Cellar", "Create")
    expect(hit_points(dm, "Mira")).to_have_text("24/31")
    expect(row(dm, "Mira")).to_contain_text("Cursed")
    expect(row(dm, "Mira")).to_contain_text("30")


def test_a_maximum_from_the_edit_form_and_its_wounds_show_in_the_next_fight_and_on_the_phone(
    game: Game,
) -> None:
    game.show(ambush("start"))
    dm, phone = game.console(), game.join("Mira")
    form = edit(dm, "Mira")
    put(form, "Maximum hit points", "60")
    put(form, "Current hit points", "15")
    put(form, "Called", "Mira Vane")
    expect(button(dm, "Hit points of Mira Vane")).to_have_text("15/60")
    dm.keyboard.press("Escape")
    end_fight(dm)
    button(dm, "Next fight").click()
    new_fight(dm, "Crypt", "Create and show")
    expect(hit_points(dm, "Mira Vane")).to_have_text("15/60")
    expect(phone.get_by_role("heading", name="Mira Vane", exact=True)).to_be_visible()
    dm.keyboard.press("m")
    button(dm.get_by_role("dialog"), "Long rest").click()
    expect(button(phone, "Hit points")).to_contain_text("60/60")


def test_the_keys_of_the_party_the_library_and_the_help_work_with_no_fight(game: Game) -> None:
    dm = game.console()
    for key, title in (("m", "The party"), ("b", "Library"), ("?", "Help")):
        dm.keyboard.press(key)
        expect(dm.get_by_role("dialog", name=title)).to_be_visible()
        dm.keyboard.press("Escape")
        expect(dm.get_by_role("dialog")).to_have_count(0)


def test_a_drained_maximum_is_restored_with_one_click(game: Game) -> None:
    game.show(ambush("start", "set Mira max_hp 16", "end"))
    page = open_party(game.console())
    button(page, "Mira").click()
    button(page, "Restore it").click()
    expect(page.get_by_label("Maximum hit points")).to_have_value("24")


def test_a_retired_character_stays_out_of_new_fights_until_brought_back(game: Game) -> None:
    game.show(ambush("start", "damage Borin 3", "end"))
    dm = game.console()
    page = open_party(dm)
    button(page, "Borin").click()
    button(page, "Retire Borin").click()
    expect(page.get_by_role("status")).to_have_text("Borin has retired.")
    dm.keyboard.press("Escape")
    button(dm, "Next fight").click()
    new_fight(dm, "Crypt", "Prepare unseen")
    expect(row(dm, "Mira")).to_be_visible()
    expect(row(dm, "Borin")).to_have_count(0)
    unfold(open_party(dm), "Retired")
    button(page, "Bring back Borin").click()
    expect(button(page, "Borin")).to_be_visible()
    dm.keyboard.press("Escape")
    button(start_creature(dm, {}), "Borin").click()
    expect(hit_points(dm, "Borin")).to_have_text("27/30")


def test_a_heal_whose_answer_was_lost_counts_once_when_it_is_tried_again(game: Game) -> None:
    game.show(ambush("start", "damage Mira 20", "end"))
    game.expect_network_errors()
    dm = game.console()
    page = open_party(dm)
    button(page, "Mira").click()
    dm.route("**/party/commands", lambda route: (route.fetch(), route.abort()), times=1)
    enter(page, {"Amount": "5"})
    button(page, "Heal").click()
    expect(dm.get_by_text("cannot be reached")).to_be_visible()
    page.get_by_label("Amount").first.press("Enter")
    expect(page.get_by_label("Amount").first).to_have_value("")
    assert game.hit_points("Mira") == 9


def test_the_console_asks_a_new_table_for_its_edition_and_new_fights_play_it(game: Game) -> None:
    dm = game.console()
    button(dm.get_by_role("group", name="Which edition does this table play?"), "2024 rules").click()
    expect(button(dm, "2024 rules")).to_have_attribute("aria-pressed", "true")
    button(dm, "Create").click()
    button(dm.get_by_role("banner"), "Settings").click()
    expect(button(dm.get_by_role("group", name="Edition"), "2024")).to_have_attribute("aria-pressed", "true")
