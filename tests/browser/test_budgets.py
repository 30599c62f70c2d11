"""The most clicks, taps and keys that each common action may take. The page itself counts them."""

from collections.abc import Iterator
from contextlib import contextmanager

from playwright.sync_api import Page, expect

from tests.browser.fights import ambush, foe
from tests.browser.game import Game, button, hit_points, row, target

FOES = ("Chief", "Goblin", "Wolf", "Ogre")

_COUNT_INPUTS = """() => {
    if (!("inputs" in window)) {
        for (const type of ["pointerdown", "keydown"]) addEventListener(type, () => window.inputs++, true);
    }
    window.inputs = 0;
}"""


@contextmanager
def budget(page: Page, most: int) -> Iterator[None]:
    page.evaluate(_COUNT_INPUTS)
    yield
    assert min(1, most) <= page.evaluate("window.inputs") <= most


def test_any_number_of_a_creature_from_the_library_or_the_fight_takes_seven_inputs_at_most(
    game: Game,
) -> None:
    game.show(ambush("start"))
    dm = game.console()
    with budget(dm, 7):
        dm.keyboard.type("bkil12\n")
    expect(dm.get_by_label("Select Kiln Drake")).to_have_count(12)
    expect(dm.get_by_role("dialog")).to_have_count(0)
    with budget(dm, 7):
        button(row(dm, "Goblin"), "Goblin").click()
        button(dm, "Copy").click()
        dm.keyboard.type("12\n")
    expect(dm.get_by_label("Select Goblin")).to_have_count(13)


def test_rolling_initiative_and_starting_takes_one_input(game: Game) -> None:
    rat = {"name": "Rat", "count": 2, "hit_points": 4}
    game.show(ambush(more=(rat,)))
    dm = game.console()
    expect(dm.get_by_label("not rolled")).not_to_have_count(0)
    with budget(dm, 1):
        button(dm, "Start").click()
    expect(dm.get_by_role("banner")).to_contain_text("Round 1")
    expect(dm.get_by_label("not rolled")).to_have_count(0)


def test_a_monster_s_attack_takes_three_inputs_at_most_and_one_to_repeat(game: Game) -> None:
    # It cannot miss, so that the server's dice decide nothing that is asserted.
    spit = {"name": "Spit", "damage": "5", "save": {"ability": "dexterity", "dc": 99}}
    game.show(ambush("start", more=(foe("Toad", 30, attacks=[spit, *foe("", 0)["attacks"]]),)))
    dm = game.console()
    with budget(dm, 3):
        button(dm, "Spit").click()
        target(dm, "Borin").click()
    expect(button(dm, "Again")).to_be_visible()
    with budget(dm, 1):
        dm.keyboard.press("r")
    expect(hit_points(dm, "Borin")).to_have_text("20/30")
    with budget(dm, 3):
        dm.keyboard.press("2")
        button(row(dm, "Borin"), "Borin").click()
    expect(dm.get_by_role("log")).to_contain_text("vs AC 16")
    expect(dm.get_by_role("region", name="Questions")).to_have_count(0)


def test_a_player_s_attack_takes_three_taps_at_most_and_nothing_from_the_dm(game: Game) -> None:
    game.show(ambush("start"))
    dm, phone = game.console(), game.join("Mira")
    with budget(dm, 0), budget(phone, 3):
        button(phone, "Longbow").click()
        target(phone, "Wolf").click()
        expect(dm.get_by_role("log")).to_contain_text("vs AC 13")
    assert game.table.summary()["prompts"] == []


def test_seven_damage_takes_three_inputs(game: Game) -> None:
    game.show(ambush("start"))
    dm = game.console()
    with budget(dm, 3):
        hit_points(dm, "Goblin").click()
        dm.keyboard.type("7\n")
    expect(hit_points(dm, "Goblin")).to_have_text("33/40")


def test_saves_against_28_damage_for_four_take_eight_inputs_and_one_to_undo(game: Game) -> None:
    game.show(ambush("start"))
    dm = game.console()
    with budget(dm, 8):
        for name in FOES:
            dm.get_by_label(f"Select {name}").click()
        dm.keyboard.type("s28\n")
    for name in FOES:
        expect(hit_points(dm, name)).not_to_have_text("40/40")
        assert game.hit_points(name) in (12, 26)
    expect(dm.get_by_role("dialog")).to_have_count(0)
    with budget(dm, 1):
        dm.keyboard.press("u")
    for name in FOES:
        expect(hit_points(dm, name)).to_have_text("40/40")


def test_a_condition_takes_three_inputs_and_one_that_ends_with_my_next_turn_four(game: Game) -> None:
    game.show(ambush("start"))
    dm = game.console()
    with budget(dm, 3):
        button(row(dm, "Ogre"), "Ogre").click()
        button(dm, "Condition").click()
        button(dm, "Prone").click()
    expect(row(dm, "Ogre")).to_contain_text("Prone")
    with budget(dm, 4):
        button(row(dm, "Wolf"), "Wolf").click()
        button(dm, "Condition").click()
        button(dm, "End of next turn").click()
        button(dm, "Frightened").click()
    expect(row(dm, "Wolf")).to_contain_text("Frightened until the end of Mira's turn")
    button(row(dm, "Wolf"), "Clear frightened").click()
    expect(row(dm, "Wolf")).not_to_contain_text("Frightened")


def test_reload_next_turn_and_undo_take_one_input_each(game: Game) -> None:
    game.show(ambush("start", "attack Chief --weapon Pistol --roll 1"))
    dm = game.console()
    with budget(dm, 1):
        button(dm, "Reload Pistol").click()
    expect(row(dm, "Mira")).to_contain_text("Pistol1/1")
    with budget(dm, 1):
        button(dm, "Next turn").click()
    expect(dm.get_by_role("banner")).to_contain_text("Chief's turn")
    with budget(dm, 1):
        button(dm, "Undo").click()
    expect(dm.get_by_role("banner")).to_contain_text("Mira's turn")
