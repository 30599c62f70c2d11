from playwright.sync_api import expect

from tests.browser.fights import ambush
from tests.browser.game import Game, button, hit_points


def test_tab_completes_and_up_recalls(game: Game) -> None:
    game.show(ambush("start"))
    dm = game.console()
    bar = dm.get_by_role("combobox", name="Command")
    dm.keyboard.type("/damage gob")
    expect(dm.get_by_role("option", name="Goblin")).to_be_visible()
    dm.keyboard.press("Tab")
    expect(bar).to_have_value("damage Goblin ")
    dm.keyboard.type("4\n")
    expect(hit_points(dm, "Goblin")).to_have_text("36/40")
    expect(bar).to_have_value("")
    dm.keyboard.press("ArrowUp")
    dm.keyboard.press("Enter")
    expect(hit_points(dm, "Goblin")).to_have_text("32/40")


def test_a_refused_line_is_explained_and_kept_for_mending(game: Game) -> None:
    game.show(ambush("start"))
    dm = game.console()
    dm.keyboard.type("/damage gobiln 4\n")
    expect(dm.get_by_role("alert")).to_contain_text("Goblin")
    expect(dm.get_by_role("combobox", name="Command")).to_have_value("damage gobiln 4")


def test_a_refusal_offers_its_way_out_and_the_dm_may_overrule_it(game: Game) -> None:
    game.show(ambush("start", "attack Chief --weapon Pistol --roll 1"))
    dm = game.console()
    dm.keyboard.type("/attack Wolf --weapon Pistol --roll 15 --damage 2,2\n")
    button(dm.get_by_role("alert"), "Do it anyway").click()
    expect(hit_points(dm, "Wolf")).to_have_text("35/40")
    dm.get_by_role("combobox", name="Command").fill("attack Wolf --weapon Pistol")
    dm.keyboard.press("Enter")
    button(dm.get_by_role("alert"), "Reload Pistol").click()
    expect(button(dm, "Pistol")).to_contain_text("1/1")


def test_a_push_leaves_the_line_and_the_focus_alone(game: Game) -> None:
    game.show(ambush("start", dice="manual"))
    dm = game.console()
    bar = dm.get_by_role("combobox", name="Command")
    dm.keyboard.type("/heal Mi")
    game.run("attack Chief")
    expect(dm.get_by_label("Face of d20")).to_be_visible()
    expect(bar).to_be_focused()
    expect(bar).to_have_value("heal Mi")


def test_help_lists_the_keys_and_the_commands(game: Game) -> None:
    game.show(ambush())
    dm = game.console()
    dm.keyboard.press("?")
    expect(dm.get_by_role("dialog")).to_contain_text("Start, or next turn")
    button(dm, "Typed commands").click()
    expect(dm.get_by_role("dialog")).to_contain_text("attack TARGET")
    dm.keyboard.press("Escape")
    expect(dm.get_by_role("dialog")).to_have_count(0)
