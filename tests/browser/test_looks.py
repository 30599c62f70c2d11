"""What must hold for every screen, whatever is on it."""

from pathlib import Path

import pytest
from playwright.sync_api import Page, expect

from tests.browser.fights import ambush, crowd, foe
from tests.browser.game import Game, Theme, button, roster_row, row

AXE = Path(__file__).parents[2] / "web" / "node_modules" / "axe-core" / "axe.min.js"
MARKUP = "<img src=x onerror=alert(1)><b>Imp"


def serious_faults(page: Page) -> list[str]:
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE.read_text(encoding="utf-8"))
    violations = page.evaluate(
        "axe.run({resultTypes: ['violations'], preload: false}).then((found) => found.violations)"
    )
    return [
        f"{violation['id']}: {node['html']} {node['failureSummary']}"
        for violation in violations
        if violation["impact"] in ("serious", "critical")
        for node in violation["nodes"]
    ]


@pytest.mark.parametrize("theme", ["dark", "light"])
def test_axe_finds_nothing_serious(game: Game, theme: Theme) -> None:
    game.theme = theme
    script = ("start", "condition Wolf prone --rounds 2", "damage Ogre 40", "damage Mira 13", "hide Goblin")
    game.show(ambush(*script, "attack Chief --weapon Longbow --roll 15", dice="manual"))
    dm, tv, phone = game.console(), game.screen(), game.join("Mira")
    button(row(dm, "Wolf"), "Wolf").click()
    button(dm, "Answer here").click()
    assert [serious_faults(page) for page in (dm, tv, phone)] == [[], [], []]
    button(phone, "Longbow").click()
    assert serious_faults(phone) == []
    for opener in ("Condition", "Saves", "Seats", "Settings"):
        button(dm, opener).click()
        assert serious_faults(dm) == []
        dm.keyboard.press("Escape")


def test_markup_in_a_name_stays_text(game: Game) -> None:
    game.show(ambush("start", "condition Mira <i>hexed</i>", more=(foe(MARKUP, 30, notes=MARKUP),)))
    dm, tv, phone = game.console(), game.screen(), game.join("Mira")
    expect(dm.get_by_role("region", name="Acting").get_by_role("definition")).to_have_text(MARKUP)
    expect(dm.get_by_role("log")).to_contain_text(MARKUP)
    expect(roster_row(tv, MARKUP)).to_be_visible()
    expect(phone.get_by_role("heading", name=f"{MARKUP}'s turn")).to_be_visible()
    expect(phone.get_by_role("region", name="Health")).to_contain_text("<i>hexed</i>")
    for page in (dm, tv, phone):
        expect(page.locator("img[src=x]")).to_have_count(0)


@pytest.mark.parametrize("size", [2, 12, 30])
def test_the_table_screen_shows_everyone_without_scrolling(game: Game, size: int) -> None:
    game.show(crowd(size))
    rows = game.screen().get_by_role("list", name="Initiative order").get_by_role("listitem")
    expect(rows).to_have_count(size)
    clipped = """(rows) => rows.filter((row) => {
        const { bottom, right } = row.getBoundingClientRect();
        return bottom > innerHeight || right > innerWidth || row.scrollHeight > row.clientHeight;
    }).map((row) => row.textContent)"""
    assert rows.evaluate_all(clipped) == []


def test_every_control_on_a_phone_is_as_large_as_a_thumb(game: Game) -> None:
    game.show(ambush("start", "condition Mira prone", "attack Chief", dice="manual"))
    phone = game.join("Mira")
    button(phone, "Longbow").click()
    expect(phone.get_by_role("dialog")).to_be_visible()
    small = """(controls) => controls
        .filter((control) => Math.min(control.offsetWidth, control.offsetHeight) < 44)
        .map((control) => control.outerHTML)"""
    assert phone.locator("button:visible").evaluate_all(small) == []
