"""Telling fights apart, renaming, duplicating and deleting them, and backups, all from the console."""

import re
from pathlib import Path

from playwright.sync_api import Locator, Page, expect

from tests.browser.axe import faults_in_either_theme
from tests.browser.game import Game, button, hit_points, roster_row
from tests.browser.preparing import unfold
from tests.support.server import ambush


def rows(dm: Page, label: str = "Fights") -> Locator:
    return dm.get_by_role("dialog").get_by_role("list", name=label, exact=True).get_by_role("listitem")


def test_rows_say_where_a_fight_came_from_when_and_who_is_in_it(game: Game) -> None:
    table = game.table
    game.show(ambush("add Lurker"))
    log = table.request("GET", "/encounters/{encounter}/export").content
    table.request("POST", "/tables/{table}/imports?show=false", content=log).raise_for_status()
    table.request("POST", "/encounters/{encounter}/branches?show=false", json={"at": 1}).raise_for_status()
    table.request("POST", "/tables/{table}/demos/toll-bridge?show=false").raise_for_status()
    dm = game.console()
    button(dm, "Fights").click()
    button(dm, "Duplicate Ambush").first.click()
    expect(rows(dm).locator(".tag")).to_have_text(["Import", "Branch", "Demo", "Copy"])
    expect(rows(dm).first).to_contain_text(re.compile(r"Under way, round 1 · 5e · Played \w+ \d+"))
    expect(rows(dm).first).to_contain_text("Alice and Bob against Chief and Lurker ×2")
    expect(rows(dm).last).to_contain_text(re.compile(r"Ambush \(copy\).*Not started · 5e · Added \w+ \d+"))
    assert faults_in_either_theme(dm) == []


def test_a_fight_is_renamed_played_again_deleted_and_brought_back(game: Game) -> None:
    game.show(ambush("damage Alice 3", "damage Lurker 5"))
    dm, screen = game.console(), game.screen()
    button(dm, "Fights").click()
    button(dm, "Rename Ambush").click()
    dm.keyboard.press("Escape")
    expect(button(dm, "Rename Ambush")).to_be_focused()
    dm.keyboard.press("Enter")
    dm.keyboard.type("The mill\n")
    expect(button(dm, "Fights: The mill")).to_be_visible()

    button(dm, "Duplicate The mill").click()
    expect(rows(dm)).to_have_count(2)
    dm.get_by_role("button", name="Delete The mill", exact=True).click()
    expect(roster_row(screen, "Alice")).to_have_count(0)
    button(dm.get_by_role("dialog"), "Undo").click()
    expect(roster_row(screen, "Alice")).to_be_visible()

    button(dm, "Show The mill (copy)").click()
    expect(hit_points(dm, "Lurker")).to_have_text("20/20")
    expect(hit_points(dm, "Alice")).to_have_text("17/20")
    button(dm, "Fights").click()
    dm.get_by_role("button", name="Delete The mill", exact=True).click()
    unfold(dm.get_by_role("dialog"), "Deleted fights")
    button(rows(dm, "Deleted fights"), "Bring back The mill").click()
    expect(rows(dm)).to_have_count(2)


def test_a_backup_is_downloaded_restored_and_the_restore_taken_back(game: Game, tmp_path: Path) -> None:
    game.show(ambush("damage Alice 3"))
    game.expect_network_errors()
    dm, phone = game.console(), game.join("Alice")
    button(dm, "Fights").click()
    with dm.expect_download() as download:
        button(dm, "Download a backup").click()
    file = tmp_path / download.value.suggested_filename
    download.value.save_as(file)
    game.run("damage Alice 10")

    cut = {"name": "cut.backup", "mimeType": "application/zip", "buffer": file.read_bytes()[:-40]}
    dm.get_by_label("Backup file").set_input_files(cut)
    expect(dm.get_by_role("alert")).to_contain_text("damaged or cut short")
    dm.keyboard.press("Escape")
    button(dm, "Fights").click()
    dm.get_by_label("Backup file").set_input_files(file)
    expect(dm.get_by_role("dialog")).to_contain_text("Alice and Bob")
    assert faults_in_either_theme(dm) == []
    assert game.hit_points("Alice") == 7
    button(dm, "Restore").click()
    button(dm, "Done").click()
    expect(hit_points(dm, "Alice")).to_have_text("17/20")
    expect(phone.get_by_text("17").first).to_be_visible()

    button(dm, "Fights").click()
    button(dm, "Go back").click()
    button(dm, "Restore").click()
    button(dm, "Done").click()
    expect(hit_points(dm, "Alice")).to_have_text("7/20")
