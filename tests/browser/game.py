"""A table on a real server with its screens in Chromium, and ways to find things on them."""

import re
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, Literal

from playwright.sync_api import Browser, BrowserContext, ConsoleMessage, Locator, Page, expect

from tests.support.server import Server

Theme = Literal["dark", "light"]

_NETWORK_ERROR = re.compile(r"WebSocket connection to|Failed to load resource")
# A page asks for odds again after each update, which may be that of the very action that was aimed.
_REFUSED_ODDS = re.compile(r"status of 40[09] .* at \S+/encounters/[^/]+/commands$")


class Game:
    """`faults` gathers whatever any of its pages reports: errors, and breaches of the content policy."""

    def __init__(
        self, server: Server, browser: Browser, watch: Callable[[BrowserContext], None] = lambda _: None
    ) -> None:
        self._server = server
        self._browser = browser
        self._watch = watch
        self._contexts: list[BrowserContext] = []
        self._network_may_fail = False
        self.theme: Theme = "dark"
        self.faults: list[str] = []
        self.origin = server.url
        self.table = server.table()

    def show(self, encounter: dict[str, Any]) -> None:
        self.table.add(encounter)

    def run(self, line: str) -> None:
        """A command of the DM's, from somewhere other than the open screens."""
        self.table.run(line)

    def hit_points(self, name: str) -> int:
        return next(each["hit_points"] for each in self.table.summary()["combatants"] if each["name"] == name)

    def link(self, role: Literal["dm", "screen", "join"]) -> str:
        return f"{self.origin}/{'table' if role == 'screen' else role}#{self.table.tokens[role]}"

    def open(self, url: str, width: int, height: int) -> Page:
        """Each page is a device of its own, with its own storage."""
        context = self._browser.new_context(
            viewport={"width": width, "height": height}, color_scheme=self.theme, reduced_motion="reduce"
        )
        context.set_default_timeout(30_000)
        self._contexts.append(context)
        self._watch(context)
        page = context.new_page()
        page.on("console", self._heard)
        page.on("pageerror", lambda error: self.faults.append(str(error)))
        page.goto(url)
        return page

    def _heard(self, message: ConsoleMessage) -> None:
        said = f"{message.text} at {message.location['url']}"
        is_expected = _REFUSED_ODDS.search(said) or (self._network_may_fail and _NETWORK_ERROR.search(said))
        if message.type == "error" and not is_expected:
            self.faults.append(said)

    def console(self) -> Page:
        page = self.open(self.link("dm"), 1366, 768)
        expect(button(page, "Seats")).to_be_visible()
        return page

    def screen(self) -> Page:
        return self.open(self.link("screen"), 1920, 1080)

    def phone(self, url: str) -> Page:
        return self.open(url, 360, 740)

    def join(self, character: str) -> Page:
        page = self.phone(self.link("join"))
        button(page, character).click()
        expect(page.get_by_role("heading", name=character, exact=True)).to_be_visible()
        return page

    def expect_network_errors(self) -> None:
        """Chromium itself logs every request that fails or is refused."""
        self._network_may_fail = True

    @contextmanager
    def server_down(self) -> Iterator[None]:
        self.expect_network_errors()
        self._server.kill()
        try:
            yield
        finally:
            self._server.start()

    def close(self) -> None:
        for context in self._contexts:
            context.close()


def until(page: Page, holds: Callable[[], object]) -> None:
    """For what no locator can wait for. The page's events are heard meanwhile."""
    deadline = time.monotonic() + 30
    while not holds():
        assert time.monotonic() < deadline
        page.wait_for_timeout(20)


def button(within: Page | Locator, name: str) -> Locator:
    """The button whose name starts with these words."""
    return within.get_by_role("button", name=re.compile(rf"^{re.escape(name)}(?!\w)"))


def target(page: Page, name: str) -> Locator:
    return button(page.get_by_role("list", name="Targets"), name)


def row(dm: Page, name: str) -> Locator:
    return dm.get_by_role("listitem").filter(has=dm.get_by_label(f"Select {name}", exact=True))


def hit_points(dm: Page, name: str) -> Locator:
    return button(dm, f"Hit points of {name}")


def roster_row(page: Page, name: str) -> Locator:
    rows = page.get_by_role("list", name="Initiative order").get_by_role("listitem")
    return rows.filter(has=page.get_by_text(name, exact=True))
