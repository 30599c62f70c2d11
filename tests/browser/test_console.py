"""The DM's buttons and keys."""

from pathlib import Path

from playwright.sync_api import Page, expect

from tests.browser.fights import ambush, foe
from tests.browser.game import Game, button, hit_points, row, target


def expect_order(dm: Page, *names: str) -> None:
    expect(dm.locator(".combatant .name")).to_have_text(list(names))


def test_a_condition_can_give_advantage_on_one_save(game: Game) -> None:
    game.show(ambush("start", dice="manual"))
    dm = game.console()
    button(row(dm, "Wolf"), "Wolf").click()
    dm.keyboard.type("cHeartened")
    dm.get_by_text("Level, bonus, advantage and more").click()
    button(dm, "Advantage").click()
    for switch in ("Attack rolls", "Saves", "Used up by one roll"):
        dm.get_by_role("checkbox", name=switch).click()
    button(dm, "Add “Heartened”").click()
    expect(row(dm, "Wolf")).to_contain_text("advantage to save; once")
    game.run("save Wolf wisdom 10")
    dm.get_by_label("Faces of 2d20").fill("3 14")
    dm.keyboard.press("Enter")
    expect(row(dm, "Wolf")).not_to_contain_text("Heartened")


def test_a_double_click_passes_one_turn(game: Game) -> None:
    game.show(ambush("start"))
    dm = game.console()
    button(dm, "Next turn").hover()
    box, mouse = button(dm, "Next turn").bounding_box(), dm.context.new_cdp_session(dm)
    assert box is not None
    place = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2, "button": "left"}
    # The times are given, so that a slow machine cannot pull the two clicks apart.
    start = dm.evaluate("Date.now() / 1000")
    for count in (1, 2):
        for kind in ("mousePressed", "mouseReleased"):
            click = {"type": kind, "clickCount": count, "timestamp": start + count / 10}
            mouse.send("Input.dispatchMouseEvent", place | click)
        # The second click then meets a button that is no longer busy.
        expect(dm.get_by_role("banner")).to_contain_text("Chief's turn")
    # Commands are answered in order, so once this one shows, a second Next would have too.
    dm.keyboard.type("/damage Wolf 1\n")
    expect(hit_points(dm, "Wolf")).to_have_text("39/40")
    expect(dm.get_by_role("banner")).to_contain_text("Chief's turn")


def test_rows_move_by_drag_and_by_keyboard(game: Game) -> None:
    game.show(ambush("start"))
    dm = game.console()
    button(dm, "Move Ogre").drag_to(row(dm, "Goblin"), target_position={"x": 10, "y": 4})
    expect_order(dm, "Mira", "Chief", "Ogre", "Goblin", "Wolf", "Borin")
    button(dm, "Move Goblin").press("ArrowDown")
    expect_order(dm, "Mira", "Chief", "Ogre", "Wolf", "Goblin", "Borin")
    dm.keyboard.press("ArrowDown")
    expect_order(dm, "Mira", "Chief", "Ogre", "Wolf", "Borin", "Goblin")


def test_enter_rolls_for_a_question_and_escape_puts_it_aside(game: Game) -> None:
    game.show(ambush("start", "next", "attack Borin", dice="manual"))
    dm = game.console()
    dm.keyboard.press("Escape")
    expect(dm.get_by_label("Face of d20")).to_be_hidden()
    button(dm, "Answer here").click()
    dm.keyboard.type("19\n")
    expect(dm.get_by_label("Face of d6")).to_be_visible()
    dm.keyboard.press("Enter")
    expect(dm.get_by_role("log")).to_contain_text("Borin takes")


def test_a_legendary_action_is_at_hand_on_another_s_turn(game: Game) -> None:
    tail = {"name": "Tail", "to_hit": 9, "damage": "1d8", "legendary": 1}
    game.show(ambush("start", more=(foe("Dragon", 1, legendary_actions=3, attacks=[tail]),)))
    dm = game.console()
    button(dm, "Tail").click()
    target(dm, "Borin").click()
    expect(row(dm, "Dragon")).to_contain_text("2/3")


def test_the_lair_s_turn_offers_its_actions_and_several_saves_are_rolled_at_once(game: Game) -> None:
    flood = {"name": "Flood", "lair": True, "area": "hall", "damage": "5", "save": {"dc": 99}}
    dragon = foe("Dragon", 1, lair=True, attacks=[flood])
    game.show(ambush("start", "next", more=(dragon,), dice="manual"))
    dm = game.console()
    button(dm, "Flood").click()
    target(dm, "Mira").click()
    target(dm, "Borin").click()
    dm.keyboard.press("Enter")
    button(dm, "Roll all").click()
    expect(hit_points(dm, "Mira")).to_have_text("19/24")
    expect(hit_points(dm, "Borin")).to_have_text("25/30")


def test_combatants_are_made_brought_in_edited_and_removed(game: Game) -> None:
    game.show(ambush("start", more=(foe("Troll", 1, reinforcement=True),)))
    dm = game.console()
    button(dm, "Bring in Troll").click()
    expect(hit_points(dm, "Troll")).to_have_text("40/40")
    dm.keyboard.type("aRat")
    dm.get_by_label("Hit points", exact=True).fill("4")
    dm.keyboard.press("Enter")
    button(row(dm, "Rat"), "Rat").click()
    button(dm, "Edit").click()
    maximum = dm.get_by_label("Maximum hit points")
    maximum.fill("nine")
    maximum.press("Enter")
    expect(dm.get_by_role("alert")).to_contain_text("number")
    expect(maximum).to_have_value("nine")
    maximum.fill("9")
    dm.keyboard.press("Escape")
    expect(hit_points(dm, "Rat")).to_contain_text("/9")
    button(dm, "Remove").click()
    expect(row(dm, "Rat")).to_have_count(0)


def test_a_setting_reaches_the_table_screen_at_once(game: Game) -> None:
    game.show(ambush("start"))
    dm, tv = game.console(), game.screen()
    expect(tv.get_by_text("Unhurt")).to_have_count(4)
    button(dm, "Settings").click()
    button(dm, "Exact").click()
    expect(tv.get_by_text("40/40")).to_have_count(4)


def test_a_bad_file_names_its_line_and_a_mended_one_opens(game: Game, tmp_path: Path) -> None:
    path = tmp_path / "cellar.yaml"
    text = "name: Cellar\nruleset: 5e\ncombatants:\n  - name: Rat\n    hit_points: 4\n"
    dm = game.console()
    game.expect_network_errors()
    path.write_text(text.replace("hit_points", "hit_pionts"))
    dm.get_by_label("Encounter file").set_input_files(path)
    expect(dm.get_by_role("alert")).to_contain_text("line 5", ignore_case=True)
    path.write_text(text, encoding="utf-16")
    dm.get_by_label("Encounter file").set_input_files(path)
    expect(hit_points(dm, "Rat")).to_have_text("4/4")


def test_an_earlier_fight_comes_back_as_it_was_left(game: Game) -> None:
    game.show(ambush("start", "damage Wolf 9"))
    dm = game.console()
    button(dm, "Fights").click()
    button(dm, "Create").click()
    expect(button(dm, "Fights: New fight")).to_be_visible()
    button(dm, "Fights").click()
    button(dm, "Show Ambush").click()
    expect(hit_points(dm, "Wolf")).to_have_text("31/40")


def test_a_weapons_numbers_follow_its_aim_and_nothing_of_it_is_cut_off_at_1024_px(game: Game) -> None:
    spear = {"name": "Boar Spear", "to_hit": 9, "damage": "4d6", "range": "20/60", "properties": ["light"]}
    spear |= {"reach": 5, "two_handed_damage": "4d8", "ranged_damage": "4d4"}
    captain = foe("Captain", 30, attacks=[spear], side="allies")
    # The spear's best critical deals 64, and a felled Ogre would offer no second attack.
    game.show(ambush("start", "temp Ogre 64", more=(captain,), dice="auto"))
    game.expect_network_errors()
    dm = game.open(game.link("dm"), 1024, 768)
    chips = dm.get_by_role("region", name="Acting").locator(".figure")
    parts = dm.locator(".actor-pane *:not(.unseen), .order-pane .pane-head *")
    cut = """(parts) => parts
        .filter((part) => getComputedStyle(part).overflow === "hidden")
        .filter((part) => part.scrollWidth > part.clientWidth || part.scrollHeight > part.clientHeight + 1)
        .map((part) => part.textContent)"""
    button(dm, "Boar Spear").click()
    dm.get_by_label("Feet away").fill("15")
    expect(chips).to_have_text(["To hit +9", "Damage 4d4"])
    target(dm, "Wolf").click()
    expect(button(dm, "Again")).to_be_visible()
    assert parts.evaluate_all(cut) == []

    button(dm, "Boar Spear").click()
    expect(target(dm, "Wolf")).to_contain_text("15 ft. · Damage 4d4")
    expect(chips).to_have_text(["To hit +9", "Damage 4d6"])
    dm.get_by_label("Two hands").check()
    expect(chips).to_have_text(["To hit +9", "Damage 4d8"])
    expect(target(dm, "Ogre")).to_contain_text("85% hit · 5% crit · 16.2 dmg")
    assert parts.evaluate_all(cut) == []
    dm.get_by_label("Offhand").check()
    expect(chips).to_have_text(["To hit (usual) +9", "Damage (usual) 4d6"])
    assert parts.evaluate_all(cut) == []

    dm.get_by_label("Offhand").uncheck()
    target(dm, "Ogre").click()
    expect(button(dm, "Again")).to_contain_text("on Ogre")
