"""Makes a browser test play the same on a fast machine and on a slow one.

After each input, and each change that the test makes through the API, the test waits until every page is at
rest: its requests are answered, its short pauses are over, and it is drawn. While a page waits for its
socket, its longer timers stand still, so it never takes a slow machine for a lost connection. The keys of
one `keyboard.type` come with no wait between them. A test of a slow network says so: see `Patience.off`.
"""

import functools
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import pytest
from playwright.sync_api import BrowserContext, Error, FileChooser, Keyboard, Locator, Page, Request

from tests.support.server import Table

_SECONDS = 30
_INPUTS = {
    Locator: "check click dblclick drag_to fill press press_sequentially select_option set_checked "
    "set_input_files uncheck",
    Page: "go_back goto reload set_viewport_size",
    Keyboard: "press type",
    FileChooser: "set_files",
}
_PARTS_OF_A_PAGE = ("document", "script", "stylesheet", "font")


class Patience:
    def __init__(self, monkeypatch: pytest.MonkeyPatch) -> None:
        self._loading: dict[Page, set[Request]] = {}
        self._is_on = True
        for owner, names in _INPUTS.items():
            for name in names.split():
                monkeypatch.setattr(owner, name, self._waiting_after(getattr(owner, name)))
        request = Table.request

        def request_and_wait(table: Table, method: str, *parts: Any, **more: Any) -> Any:
            reply = request(table, method, *parts, **more)
            if method != "GET":
                self.wait()
            return reply

        monkeypatch.setattr(Table, "request", request_and_wait)

    def watch(self, context: BrowserContext) -> None:
        context.add_init_script(path=Path(__file__).with_suffix(".js"))
        context.on("page", self._watch_page)

    def wait(self, but: Page | None = None) -> None:
        """Until every page has heard all that the server has to say, and is at rest."""
        for page in list(self._loading):
            if page is not but:
                self._rest(page, may_have_news=True)

    def off(self, *, keeps_sockets: bool) -> None:
        """From now on nothing waits, and the open pages notice a slow server. They may hang up on it too."""
        self._is_on = False
        for page in self._loading:
            page.evaluate(f"patience.standsStillFromMs = {2000 if keeps_sockets else 'Infinity'}")

    @contextmanager
    def hurried(self) -> Iterator[None]:
        """For inputs that come before an answer, which the test holds back."""
        self._is_on = False
        yield
        self._is_on = True
        self.wait()

    @contextmanager
    def clock_stopped(self, page: Page) -> Iterator[None]:
        """For inputs that must come within a second or so of each other."""
        page.evaluate("patience.isClockStopped = true")
        yield
        page.evaluate("patience.isClockStopped = false")

    @contextmanager
    def commands_held(self, page: Page) -> Iterator[None]:
        """The moment between a command and its answer, for as long as the test needs it."""
        with self.clock_stopped(page):
            page.evaluate("patience.holdCommands()")
            yield
            page.evaluate("patience.releaseCommands()")
        self.wait()

    def _watch_page(self, page: Page) -> None:
        loading = self._loading[page] = set()

        def begun(request: Request) -> None:
            if request.resource_type == "document":
                loading.clear()
            if request.resource_type in _PARTS_OF_A_PAGE:
                loading.add(request)

        page.on("request", begun)
        page.on("requestfinished", lambda request: loading.discard(request))
        page.on("requestfailed", lambda request: loading.discard(request))
        page.on("close", lambda _: self._loading.pop(page))

    def _waiting_after(self, act: Callable[..., Any]) -> Callable[..., Any]:
        @functools.wraps(act)
        def act_and_wait(actor: Any, *parts: Any, **more: Any) -> Any:
            result = act(actor, *parts, **more)
            for page in list(self._loading):
                if actor in (page, page.keyboard) or getattr(actor, "page", None) is page:
                    if self._rest(page):
                        self.wait(but=page)
                    break
            return result

        return act_and_wait

    def _rest(self, page: Page, may_have_news: bool = False) -> bool:
        """Gives whether the page has sent anything. It fails no test: the test's own checks do that."""
        loading, has_sent = self._loading.get(page, set()), False
        deadline = time.monotonic() + _SECONDS
        while self._is_on and not page.is_closed() and time.monotonic() < deadline:
            was_loading = bool(loading)
            try:
                has_sent |= page.evaluate("(how) => patience.rest(how)", [may_have_news, _SECONDS])
            except Error:
                # The page has gone on to another, and may have sent something first.
                has_sent = True
                continue
            if not was_loading and not loading:
                break
        loading.clear()
        return has_sent
