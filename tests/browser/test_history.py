"""Undo, corrections, replay, branches, exports and imports, on the screens."""

from pathlib import Path

from playwright.sync_api import Route, expect

from tests.browser.axe import faults_in_either_theme
from tests.browser.fights import ambush, foe
from tests.browser.game import Game, button, hit_points, roster_row, until
from tests.browser.history import (
    correct_target,
    line_menu,
    open_replay,
    replay_mark,
    saved,
    seek,
    take_the_recap,
    watch_the_replay,
)
from tests.browser.patience import Patience

SHOT = "attack Goblin --weapon Longbow --roll 15 --damage 6"
LICH = (foe("Lich", 1, hidden=True, hit_points=777),)


def test_a_wrong_target_is_put_right_and_its_knock_on_is_put_to_the_dm(game: Game) -> None:
    game.show(ambush("start", "damage Goblin 35", SHOT, "next", "damage Ogre 3"))
    dm = game.console()
    correct_target(dm, "Longbow", "Wolf")
    expect(dm.get_by_role("region", name="Questions")).to_contain_text("Goblin would not be down")
    button(dm, "Bring them back").click()
    expect(hit_points(dm, "Wolf")).to_contain_text("34/40")
    expect(dm.locator(".is-correction")).to_contain_text("meant for Wolf, not Goblin")
    assert [game.hit_points(name) for name in ("Goblin", "Ogre")] == [5, 37]


def test_one_of_several_amounts_is_changed_and_an_action_cancelled_by_keyboard(game: Game) -> None:
    game.show(ambush("start", "damage Goblin,Wolf 9", "damage Ogre 3"))
    dm = game.console()
    dm.get_by_role("log").focus()
    for key in ("Tab", "ArrowUp", "Enter"):
        dm.keyboard.press(key)
    button(dm.get_by_role("dialog", name="Line 2"), "Change the amount").click()
    button(dm.get_by_role("dialog"), "Wolf").click()
    dm.get_by_label("For Wolf, in place of 9").fill("4")
    dm.keyboard.press("Enter")
    expect(hit_points(dm, "Wolf")).to_contain_text("36/40")
    button(line_menu(dm, "Ogre takes 3"), "Cancel only this").click()
    expect(hit_points(dm, "Ogre")).to_contain_text("40/40")
    assert game.hit_points("Goblin") == 31


def test_an_undo_to_a_line_first_lists_all_that_will_go_even_what_came_meanwhile(game: Game) -> None:
    game.show(ambush("start", "damage Chief 1", SHOT, "next"))
    dm = game.console()
    button(line_menu(dm, "Longbow"), "Undo back to here").click()
    going = dm.get_by_role("list", name="What will be undone").get_by_role("listitem")
    expect(going).to_contain_text(["Mira attacks Goblin", "Chief's turn"])
    game.run("damage Ogre 3")
    expect(going).to_contain_text(["Mira attacks Goblin", "Chief's turn", "Ogre takes 3"])
    assert game.hit_points("Goblin") == 34
    button(dm, "Undo all this").click()
    expect(dm.get_by_role("log").get_by_role("deletion")).to_have_count(3)
    assert [game.hit_points(name) for name in ("Chief", "Goblin", "Ogre")] == [39, 40, 40]


def test_an_undone_turn_can_be_taken_out_of_the_players_logs(game: Game) -> None:
    game.show(ambush("start", SHOT, "next", "reveal Lich", "damage Mira 2", more=LICH))
    dm, phone = game.console(), game.join("Mira")
    button(phone, "Log").click()
    expect(phone.get_by_role("log")).to_contain_text("Lich")
    button(line_menu(dm, "Mira takes 2"), "Undo this turn").click()
    going = dm.get_by_role("list", name="What will be undone").get_by_role("listitem")
    expect(going).to_contain_text(["Lich", "Mira takes 2"])
    expect(going).to_have_count(2)
    dm.get_by_label("take it out of the players' logs").check()
    button(dm, "Undo all this").click()
    expect(phone.get_by_role("log")).not_to_contain_text("Lich")
    expect(dm.get_by_role("log").get_by_role("deletion")).to_have_count(2)


def test_a_private_replay_changes_nothing_reaches_nobody_and_ignores_live_play(game: Game) -> None:
    game.show(ambush("start", SHOT, "next"))
    dm, before = game.console(), game.table.view()
    with game.table.socket(game.table.screen, table=True) as screen:
        screen.drain()
        replay = open_replay(dm)
        expect(replay).to_contain_text("Only you see this")
        button(replay, "Step back").click()
        expect(roster_row(dm, "Goblin")).to_contain_text("34/40")
        for key in ("n", "u", "ArrowLeft"):
            dm.keyboard.press(key)
        expect(roster_row(dm, "Goblin")).to_contain_text("40/40")
        assert screen.drain() == []
    assert game.table.view() == before
    game.run("damage Goblin 10")
    expect(button(replay, "Add what happened since")).to_be_visible()
    expect(roster_row(dm, "Goblin")).to_contain_text("40/40")
    button(replay, "Add what happened since").click()
    expect(replay).to_contain_text("Line 1 of 4")


def test_scrubbing_asks_only_for_where_the_hand_has_come_to(game: Game, patience: Patience) -> None:
    game.show(ambush("start", *["damage Goblin 1"] * 8))
    dm = game.console()
    replay = open_replay(dm)
    held: list[Route] = []
    dm.route("**/encounters/*?at=*", lambda route: route.continue_() if held else held.append(route))
    asked: list[str] = []
    dm.on("request", lambda request: asked.append(request.url.partition("?")[2]))
    with patience.hurried():
        dm.keyboard.press("ArrowLeft")
        until(dm, lambda: held)
        for _ in range(5):
            dm.keyboard.press("ArrowLeft")
        expect(replay.get_by_role("slider")).to_have_value("3")
        held[0].continue_()
    expect(replay).to_contain_text("Line 3 of 9")
    assert asked == ["at=8", "at=3"]


def test_a_replay_on_the_table_screen_shows_what_was_known_then_until_play_moves_on(game: Game) -> None:
    game.show(ambush("start", "damage Lich 5", "damage Mira 4", "reveal Lich", more=LICH))
    dm, tv = game.console(), game.screen()
    expect(roster_row(tv, "Lich")).to_be_visible()
    replay = open_replay(dm)
    seek(replay, 2)
    expect(roster_row(dm, "Lich")).to_contain_text("772")
    replay.get_by_label("Show on the table screen").check()
    expect(replay_mark(tv)).to_be_visible()
    expect(roster_row(tv, "Mira")).to_contain_text("24/24")
    button(replay, "Step forward").click()
    expect(roster_row(tv, "Mira")).to_contain_text("20/24")
    assert "Lich" not in tv.content()
    game.run("next")
    expect(replay_mark(tv)).to_have_count(0)
    expect(roster_row(tv, "Lich")).to_be_visible()
    expect(replay.get_by_label("Show on the table screen")).not_to_be_checked()


def test_a_player_looks_back_without_secrets_and_is_called_back_for_their_turn(game: Game) -> None:
    game.show(ambush("start", "damage Lich 5", SHOT, "next", more=LICH))
    phone = game.join("Mira")
    button(phone, "Log").click()
    replay = open_replay(phone)
    expect(replay).to_contain_text("Step 3 of 3")
    expect(replay).not_to_contain_text("Lich")
    expect(button(replay, "Branch")).to_have_count(0)
    game.run("undo")
    button(replay, "Your turn").click()
    expect(phone.get_by_role("heading", name="Your turn")).to_be_visible()


def test_a_branch_goes_on_from_the_replayed_moment_and_leaves_the_original(game: Game) -> None:
    game.show(ambush("start", SHOT, "damage Goblin 10"))
    dm, before = game.console(), game.table.view()
    button(line_menu(dm, "Longbow"), "Replay from here").click()
    button(dm, "Branch from here").click()
    button(dm, "Show it to the players").click()
    expect(hit_points(dm, "Goblin")).to_contain_text("34/40")
    button(dm, "Next turn").click()
    expect(dm.get_by_role("log")).to_contain_text("Chief's turn")
    assert game.table.view() == before


def test_a_fight_ends_with_one_hash_on_every_screen_a_replay_and_a_recap(game: Game, tmp_path: Path) -> None:
    game.show(ambush("start", SHOT, "damage Lich 5", "next", more=LICH))
    dm, tv, phone = game.console(), game.screen(), game.join("Mira")
    game.run("end")
    hashes = {
        page.get_by_role("region", name="Closing hash").get_by_role("code").inner_text()
        for page in (dm, tv, phone)
    }
    assert [len(each) for each in hashes] == [64]
    watch_the_replay(dm, tv)
    for page in (dm, phone):
        recap = take_the_recap(page, tmp_path)
        expect(recap.get_by_role("heading", level=1)).to_contain_text("Ambush")
        assert "Goblin" in recap.content()
        assert "Lich" not in recap.content()
    button(dm, "Other exports").click()
    audit = saved(dm, "Audit log with secrets", tmp_path).read_text(encoding="utf-8")
    assert "Lich" in audit
    assert hashes.pop() in audit


def test_an_audit_log_is_imported_only_if_it_is_whole(game: Game, tmp_path: Path) -> None:
    game.show(ambush("start", SHOT))
    dm = game.console()
    button(dm, "Export").click()
    log = saved(dm, "Audit log with secrets", tmp_path)
    edited = tmp_path / "edited.jsonl"
    edited.write_bytes(log.read_bytes().replace(b"Goblin", b"Kobold"))
    game.run("damage Goblin 10")
    game.expect_network_errors()
    dm.keyboard.press("Escape")
    button(dm, "Fights").click()
    dm.get_by_label("Audit log file").set_input_files(edited)
    expect(dm.get_by_role("alert")).to_contain_text("The first bad line is line")
    dm.get_by_label("Audit log file").set_input_files(log)
    expect(hit_points(dm, "Goblin")).to_contain_text("24/40")
    button(dm, "Show it to the players").click()
    expect(hit_points(dm, "Goblin")).to_contain_text("34/40")


def test_axe_finds_nothing_serious_in_the_history(game: Game) -> None:
    game.show(ambush("start", SHOT, "correct 2 --target Wolf", "end"))
    dm = game.console()
    steps = {
        "Change the target": "Who was meant?",
        "Change the amount": "How much was it?",
        "Undo back to here": "Undo all this",
        "Replay from here": "Branch from here",
    }
    for choice, then in steps.items():
        menu = line_menu(dm, "Mira attacks Goblin")
        expect(button(menu, "Cancel only this")).to_be_enabled()
        if choice == "Change the target":
            assert faults_in_either_theme(dm) == []
        button(menu, choice).click()
        expect(dm.get_by_text(then)).to_be_enabled()
        assert faults_in_either_theme(dm) == []
        dm.keyboard.press("Escape")
    button(dm, "Export").click()
    expect(button(dm, "Recap for players")).to_be_visible()
    assert faults_in_either_theme(dm) == []
