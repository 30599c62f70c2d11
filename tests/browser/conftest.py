from collections.abc import Iterator

import pytest
from playwright.sync_api import Browser, expect, sync_playwright

from server.api.routes.pages import STATIC
from tests.browser.game import Game
from tests.browser.patience import Patience
from tests.support import chromium
from tests.support.server import Server

expect.set_options(timeout=30_000)


# Not for the whole session: Playwright keeps an event loop running, which other tests cannot share.
@pytest.fixture(scope="package")
def browser() -> Iterator[Browser]:
    assert (STATIC / "index.html").exists(), "The screens are not built: run `npm run build` in web/."
    with sync_playwright() as playwright:
        yield chromium.launch(playwright)


@pytest.fixture(scope="package")
def game_server(tmp_path_factory: pytest.TempPathFactory) -> Iterator[Server]:
    with Server(tmp_path_factory.mktemp("server")) as server:
        yield server


@pytest.fixture
def patience(monkeypatch: pytest.MonkeyPatch) -> Patience:
    return Patience(monkeypatch)


@pytest.fixture
def game(game_server: Server, browser: Browser, patience: Patience) -> Iterator[Game]:
    game = Game(game_server, browser, patience.watch)
    yield game
    game.close()
    assert game.faults == []
