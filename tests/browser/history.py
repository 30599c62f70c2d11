"""Steps through a fight's history, by its buttons."""

import re
from pathlib import Path

from playwright.sync_api import Locator, Page, expect

from tests.browser.game import button, target


def line_menu(dm: Page, words: str) -> Locator:
    """Opens the menu of the latest standing entry of the log that holds these words."""
    button(dm.get_by_role("log").locator("div.entry").filter(has_text=words).last, "Line").click()
    return dm.get_by_role("dialog", name="Line")


def correct_target(dm: Page, words: str, meant: str) -> None:
    """Three inputs."""
    button(line_menu(dm, words), "Change the target").click()
    target(dm, meant).click()
    expect(dm.get_by_role("dialog")).to_have_count(0)


def open_replay(page: Page, opener: str = "Replay") -> Locator:
    button(page, opener).click()
    replay = page.get_by_role("dialog", name="Replay")
    expect(replay.get_by_role("slider")).to_be_visible()
    return replay


def seek(replay: Locator, position: int) -> None:
    replay.get_by_role("slider").fill(str(position))
    expect(replay.get_by_text(re.compile(rf"^(Line|Step) {position} of"))).to_be_visible()


def replay_mark(tv: Page) -> Locator:
    return tv.get_by_text("This is not live")


def watch_the_replay(dm: Page, tv: Page) -> None:
    """Once a fight is over: takes the table screen from its beginning to its end, and back to live."""
    replay = open_replay(dm, "Watch the replay")
    replay.get_by_label("Show on the table screen").check()
    expect(replay_mark(tv)).to_be_visible()
    expect(tv.get_by_role("heading", name="Getting ready")).to_be_visible()
    button(replay, "A turn forward").click()
    expect(tv.get_by_role("heading", name="'s turn")).to_be_visible()
    seek(replay, int(replay.get_by_role("slider").get_attribute("max") or 0) - 2)
    button(replay, "4×").click()
    button(replay, "Play").click()
    expect(tv.get_by_role("heading", name="The fight is over")).to_be_visible()
    button(replay, "Close").click()
    expect(replay_mark(tv)).to_have_count(0)


def saved(page: Page, name: str, folder: Path) -> Path:
    """The file that this button downloads."""
    with page.expect_download() as download:
        button(page, name).click()
    path = folder / download.value.suggested_filename
    download.value.save_as(path)
    return path


def take_the_recap(page: Page, folder: Path) -> Page:
    """Once a fight is over: downloads the recap, and opens the file in a new tab."""
    path = saved(page, "Take the recap", folder)
    recap = page.context.new_page()
    recap.goto(path.as_uri())
    return recap
