"""On the console, what is typed goes to the roll that the DM chose."""

from playwright.sync_api import Locator, Page, expect

from tests.browser.fights import ambush
from tests.browser.game import Game, button
from tests.browser.patience import Patience

SAVES = "save Borin,Mira,Chief dexterity 12"


def cards(dm: Page) -> Locator:
    return dm.get_by_role("region", name="Questions").locator("[data-prompt]")


def card(dm: Page, name: str) -> Locator:
    return cards(dm).filter(has=dm.get_by_text(name, exact=True))


def asking(game: Game, *script: str) -> Page:
    game.show(ambush("start", *script, dice="manual"))
    dm = game.console()
    expect(cards(dm).first).to_be_visible()
    return dm


def expect_cards(dm: Page, *names: str) -> None:
    expect(cards(dm).locator(".prompt-head strong")).to_have_text(list(names))


def test_a_total_goes_to_the_card_on_which_it_was_asked_for(game: Game) -> None:
    dm = asking(game, SAVES)
    button(card(dm, "Mira"), "Give a total").click()
    expect(card(dm, "Mira")).to_have_attribute("aria-current", "true")
    dm.keyboard.type("18\n")
    expect_cards(dm, "Borin", "Chief")
    card(dm, "Chief").get_by_text("Chief", exact=True).click()
    dm.keyboard.press("Enter")
    expect_cards(dm, "Borin")


def test_a_part_answered_roll_keeps_its_place_and_the_focus(game: Game) -> None:
    dm = asking(game, "attack Chief --weapon Longbow --adv", "save Borin dexterity 12")
    dm.keyboard.type("3\n")
    expect(card(dm, "Mira")).to_contain_text("so far: 3")
    expect_cards(dm, "Mira", "Borin")
    expect(card(dm, "Mira").get_by_label("Face of d20")).to_be_focused()
    dm.keyboard.type("17\n")
    expect(card(dm, "Mira")).to_contain_text("Longbow damage")
    dm.keyboard.type("6\n")
    expect_cards(dm, "Borin")
    assert game.hit_points("Chief") == 34


def test_a_roll_that_the_dm_took_over_from_a_phone_stays_open_for_its_second_face(game: Game) -> None:
    dm = asking(game, "save Borin dexterity 12", "attack Chief --weapon Longbow --adv")
    game.join("Mira")
    button(dm, "Answer here").click()
    dm.keyboard.type("3\n")
    expect(card(dm, "Mira")).to_contain_text("so far: 3")
    dm.keyboard.type("4\n")
    expect_cards(dm, "Borin")
    assert [attack["total"] for attack in game.table.summary()["attacks"]] == [9]


def test_faces_typed_faster_than_the_server_answers_go_where_they_would_have_gone(
    game: Game, patience: Patience
) -> None:
    dm = asking(game, "attack Chief --weapon Longbow --adv", "save Borin dexterity 12")
    with patience.commands_held(dm):
        dm.keyboard.type("3\n17\n6\n1")
        expect(card(dm, "Mira")).to_contain_text("Typed next: 17")
    expect_cards(dm, "Borin")
    expect(card(dm, "Borin").get_by_label("Face of d20")).to_have_value("1")
    assert game.hit_points("Chief") == 34


def test_faces_typed_after_one_that_is_refused_are_dropped(game: Game, patience: Patience) -> None:
    dm = asking(game, "attack Chief --weapon Longbow --adv", "save Borin dexterity 12")
    with patience.commands_held(dm):
        dm.keyboard.type("33\n17\n")
    expect(dm.get_by_role("alert")).to_contain_text("no face 33")
    expect(card(dm, "Mira").get_by_label("Faces of 2d20")).to_have_value("33")
    expect(dm.get_by_text("Typed next")).to_have_count(0)


def test_the_rest_of_a_number_is_not_given_to_another_roll_when_its_own_is_answered(game: Game) -> None:
    dm = asking(game, SAVES)
    # The console remembers for a few seconds which roll was being typed, so no second may pass.
    dm.evaluate("performance.now = () => 0; undefined")
    dm.keyboard.type("1")
    game.run("answer Borin 5")
    expect_cards(dm, "Mira", "Chief")
    dm.keyboard.type("8\n")
    expect(dm.get_by_role("alert")).to_contain_text("what you typed was not used")
    dm.keyboard.type("9\n")
    expect_cards(dm, "Chief")


def test_offline_each_number_goes_to_the_next_roll_that_has_none(game: Game) -> None:
    dm = asking(game, SAVES)
    game.expect_network_errors()
    dm.context.set_offline(True)
    expect(dm.get_by_text("Offline.")).to_be_visible()
    dm.keyboard.type("12\n15\n")
    queued = dm.get_by_role("region", name="Your actions").locator("strong")
    expect(queued).to_have_text(["Borin: Dexterity save: 12", "Mira: Dexterity save: 15"])
    dm.context.set_offline(False)
    expect_cards(dm, "Chief")
