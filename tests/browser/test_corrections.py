"""A correction from a line's menu: its preview, and the mark that it leaves."""

from playwright.sync_api import expect

from tests.browser.axe import faults_in_either_theme
from tests.browser.fights import ambush, foe
from tests.browser.game import Game, button, hit_points
from tests.browser.history import line_menu


def test_a_mistyped_d20_is_previewed_corrected_and_marked_on_every_screen(game: Game) -> None:
    game.show(ambush("start", "setting dice manual", "attack Goblin --weapon Longbow --roll 3", "next"))
    dm, phone = game.console(), game.join("Mira")
    button(phone, "Log").click()
    button(line_menu(dm, "Longbow"), "Change the roll").click()
    face, changes = (
        dm.get_by_label("The d20, in place of 3"),
        dm.get_by_role("status", name="What will change"),
    )
    game.expect_network_errors()
    face.fill("31")
    expect(changes).to_contain_text("no face 31")
    before = game.table.view()
    face.fill("13")
    expect(changes).to_contain_text("HIT")
    expect(changes).to_contain_text("Longbow damage")
    assert game.table.view() == before
    assert faults_in_either_theme(dm) == []
    dm.keyboard.press("Enter")
    for page in (dm, phone):
        expect(page.locator(".entry").filter(has_text="Corrected later")).to_contain_text("MISS")
    game.run("answer Mira 6")
    expect(hit_points(dm, "Goblin")).to_contain_text("34/40")
    game.run("undo")
    for page in (dm, phone):
        expect(page.get_by_text("Corrected later")).to_have_count(0)


def test_cancelling_a_new_amount_and_each_new_target_show_their_numbers_first(game: Game) -> None:
    game.show(ambush("start", "damage Goblin 10", "heal Goblin 10", "damage Goblin 8"))
    dm = game.console()
    menu = line_menu(dm, "takes 10")
    expect(menu.get_by_role("status")).to_contain_text("No number or condition changes")
    button(menu, "Change the amount").click()
    dm.get_by_label("in place of 10").fill("15")
    expect(dm.get_by_role("status", name="What will change")).to_contain_text("from 32 to 27")
    dm.keyboard.press("Escape")
    button(line_menu(dm, "takes 8"), "Change the target").click()
    changes = dm.get_by_role("status", name="If it was Wolf")
    expect(changes).to_contain_text("Goblin: hit points from 32 to 40")
    expect(changes).to_contain_text("Wolf takes 8 damage; hit points from 40 to 32")


def test_the_table_screen_takes_a_cancelled_hit_off_its_stage_and_marks_it(game: Game) -> None:
    game.show(ambush("start", "attack Goblin --weapon Longbow --roll 15 --damage 6"))
    stage = game.screen().get_by_role("region", name="Stage")
    expect(stage).to_contain_text("Longbow")
    game.run("correct 2 --cancel")
    expect(stage).to_contain_text("it is cancelled")
    expect(stage).to_contain_text("Goblin takes 6 piercing damage. (Corrected later.)")


def test_one_plain_undo_takes_a_reveal_out_of_a_phones_log(game: Game) -> None:
    game.show(ambush("start", "reveal Lich", more=(foe("Lich", 1, hidden=True),)))
    dm, phone = game.console(), game.join("Mira")
    button(phone, "Log").click()
    expect(phone.get_by_role("log")).to_contain_text("Lich")
    dm.keyboard.press("u")
    expect(phone.get_by_role("log")).not_to_contain_text("Lich")
    expect(dm.get_by_role("log").get_by_role("deletion")).to_contain_text("Lich")
