"""From a tap on a phone to the change on the table screen, both in Chromium."""

from playwright.sync_api import sync_playwright

from tests.bench import fights
from tests.browser.game import Game, button, target
from tests.support import chromium

TAPS = 100
# Two pages of one browser share the system's clock.
_NOTE_TAPS = "addEventListener('pointerup', () => { window.tapped = Date.now(); }, true)"
_WATCH = """() => { window.changed = new Promise((resolve) => {
  const observer = new MutationObserver(() => {
    observer.disconnect();
    requestAnimationFrame(() => setTimeout(() => resolve(Date.now())));
  });
  observer.observe(document.body, { childList: true, characterData: true, subtree: true });
}); }"""


def measured(server):
    """Seconds from the last tap of each attack until the table screen has drawn a frame with the change."""
    encounter = fights.encounter()
    next(one for one in encounter["combatants"] if one["name"] == fights.PARTY[1])["initiative"] = 99
    with sync_playwright() as playwright:
        browser = chromium.launch(playwright)
        game = Game(server, browser)
        game.show(encounter)
        screen, phone = game.screen(), game.join(fights.PARTY[1])
        phone.evaluate(_NOTE_TAPS)
        delays = []
        for _ in range(TAPS):
            button(phone, "Longsword").first.click()
            raider = target(phone, "Raider 1")
            raider.wait_for()
            screen.wait_for_timeout(100)
            screen.evaluate(_WATCH)
            raider.click()
            delays.append((screen.evaluate("window.changed") - phone.evaluate("window.tapped")) / 1000)
        assert len(game.table.summary()["attacks"]) == TAPS
        assert min(delays) > 0
        return delays
