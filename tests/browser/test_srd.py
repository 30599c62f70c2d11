"""The SRD in one click, from a mirror on loopback."""

import threading
from collections.abc import Iterator
from typing import Any

import pytest
from playwright.sync_api import expect

from tests.browser.axe import serious_faults
from tests.browser.game import Game, button
from tests.browser.library import block, listed, search
from tests.support.server import Server
from tests.support.srd import COPIES, MirroredServer, copy_of, mirror, send


@pytest.fixture(scope="module")
def served() -> Iterator[Any]:
    with mirror() as served:
        yield served


@pytest.fixture(scope="module")
def game_server(served: Any, tmp_path_factory: pytest.TempPathFactory) -> Iterator[Server]:
    with MirroredServer(tmp_path_factory.mktemp("server"), served.address) as server:
        yield server


def test_the_srd_comes_in_one_click_and_without_a_network_from_a_file(game: Game, served: Any) -> None:
    served.instead["5e-SRD-Monsters.json"] = lambda handler: handler.connection.close()
    dm = game.console()
    button(dm, "Library").click()
    button(dm, "Get the SRD").click()
    expect(dm.get_by_role("alert")).to_contain_text("No network")
    with dm.expect_file_chooser() as chooser:
        button(dm.get_by_role("alert"), "Open a file").click()
    chooser.value.set_files(COPIES / "animals.md")
    expect(dm.get_by_role("article")).to_contain_text("Creative Commons Attribution 4.0")
    dm.keyboard.press("Escape")

    seen = threading.Event()
    served.instead["5e-SRD-Monsters.json"] = lambda handler: (
        seen.wait(30) and send(handler, copy_of("5e-SRD-Monsters.json"))
    )
    button(dm, "Get the SRD").click()
    expect(dm.get_by_role("progressbar", name="Downloading")).to_be_visible()
    seen.set()
    expect(dm.get_by_text("664 creatures")).to_be_visible()
    expect(dm.get_by_text("by Wizards of the Coast LLC")).to_have_count(2)
    assert serious_faults(dm) == []
    button(dm, "Search them").click()
    expect(listed(dm)).to_have_count(60)
    listed(dm).last.scroll_into_view_if_needed()
    expect(listed(dm)).to_have_count(120)
    search(dm).fill("anceint red")
    expect(button(block(dm, "Ancient Red Dragon"), "Fire Breath")).to_contain_text("26d6 fire")
