"""The Chromium that the tests and the benchmark of taps drive."""

import shutil

from playwright.sync_api import Browser, Playwright

# The headless shell comes first: it draws the same pages for a third of the work.
_NAMES = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "chrome")


def launch(playwright: Playwright) -> Browser:
    """The machine's Chromium, or else the one that `playwright install chromium` fetched."""
    path = next(filter(None, map(shutil.which, _NAMES)), None)
    return playwright.chromium.launch(executable_path=path, args=["--disable-gpu", "--disable-quic"])
