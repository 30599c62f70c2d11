"""What must hold for every screen, whatever is on it."""

import pytest
from playwright.sync_api import expect

from tests.browser.axe import faults_in_either_theme
from tests.browser.fights import MIRA, ambush, crowd, demo, foe
from tests.browser.game import Game, button, roster_row, row, target

MARKUP = "<img src=x onerror=alert(1)><b>Imp"


def test_axe_finds_nothing_serious(game: Game) -> None:
    script = ("start", "condition Wolf prone --rounds 2", "damage Ogre 40", "damage Mira 13", "hide Goblin")
    game.show(ambush(*script, "attack Chief --weapon Longbow --roll 15", dice="manual"))
    dm, tv, phone = game.console(), game.screen(), game.join("Mira")
    button(row(dm, "Wolf"), "Wolf").click()
    button(dm, "Answer here").click()
    assert [faults_in_either_theme(page) for page in (dm, tv, phone)] == [[], [], []]
    button(phone, "Longbow").click()
    assert faults_in_either_theme(phone) == []
    for opener in ("Condition", "Saves", "Equip", "Scene", "Seats", "Settings"):
        button(dm, opener).click()
        assert faults_in_either_theme(dm) == []
        dm.keyboard.press("Escape")


@pytest.mark.parametrize(
    ("name", "attacker", "character", "script"),
    [
        ("relay-nine", "Wreck_Baron", "Juno", ["do provoke Juno"]),
        ("salle-at-midnight", "Maestra_Orsola", "Corentin", ["attack Corentin"]),
        ("warren-gate", "Rusted_Sentinel", "Hild", ["scene fog --dis", "attack Hild --charge"]),
        (
            "pier-twelve",
            "Doctor_Undertow",
            "Halcyon",
            ["attack Halcyon", "attack Bulwark --adv --dis --roll 9,20,1"],
        ),
    ],
)
def test_axe_finds_nothing_serious_in_the_other_rule_systems_in_either_theme(
    game: Game, name: str, attacker: str, character: str, script: list[str]
) -> None:
    game.show(demo(name, attacker, *script))
    dm, tv, phone = game.console(), game.screen(), game.join(character)
    dm.get_by_role("region", name="Acting").locator(".weapon").first.click()
    expect(target(dm, character)).to_contain_text("% hit")
    expect(phone.get_by_role("region", name="Question")).to_be_visible()
    expect(tv.get_by_text("Waiting for").first).to_be_visible()
    for page in (dm, tv, phone):
        assert faults_in_either_theme(page) == []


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


def test_the_table_screen_shows_2_to_30_combatants_in_large_letters_without_scrolling(game: Game) -> None:
    tv = game.screen()
    rows = tv.get_by_role("list", name="Initiative order").get_by_role("listitem")
    unreadable = """(rows) => rows.filter((row) => {
        const { bottom, right } = row.getBoundingClientRect();
        const sizeOf = (part) => parseFloat(getComputedStyle(part).fontSize);
        const small = [...row.querySelectorAll(".chip, .health")].some((part) => sizeOf(part) < 23);
        const cut = bottom > innerHeight || right > innerWidth || row.scrollHeight > row.clientHeight;
        return cut || small || sizeOf(row) < 29;
    }).map((row) => row.textContent)"""
    # The most rows of each layout, and the fewest.
    for size, cards in ((2, 2), (6, 6), (9, 9), (18, 2), (30, 2)):
        game.show(crowd(size))
        expect(rows).to_have_count(cards)
        assert rows.evaluate_all(unreadable) == []
    # The tallest rows: a health bar for the players, and a condition on everyone.
    for size in (6, 9, 18, 30):
        cast = [MIRA | {"name": f"Hero {n}"} if n < 5 else foe(f"Orc {n}b", 10) for n in range(size)]
        script = ["start", *(f'condition "{each["name"]}" prone' for each in cast)]
        game.show({"name": "Pile-up", "ruleset": "5e", "combatants": cast, "script": script})
        expect(rows.filter(has_text="Prone")).to_have_count(size)
        assert rows.evaluate_all(unreadable) == []


def test_the_table_screen_says_whom_it_waits_for_with_players_first(game: Game) -> None:
    game.show(ambush("start", "save Wolf,Mira,Borin dexterity 12", dice="manual"))
    stage = game.screen().get_by_role("region", name="Stage")
    expect(stage).to_contain_text("Waiting for Mira, Borin and Wolf: Dexterity save")
    game.run("answer Mira 15")
    expect(stage).to_contain_text("Waiting for Borin and Wolf: Dexterity save")
    expect(stage.get_by_role("listitem")).to_contain_text("passed with 15")
    game.run("setting secret_rolls true")
    expect(stage.get_by_role("paragraph").filter(has_text="the DM")).to_have_text("Waiting for the DM")


def test_every_control_on_a_phone_is_as_large_as_a_thumb(game: Game) -> None:
    game.show(ambush("start", "condition Mira prone", "attack Chief", dice="manual"))
    phone = game.join("Mira")
    button(phone, "Longbow").click()
    expect(phone.get_by_role("dialog")).to_be_visible()
    small = """(controls) => controls
        .filter((control) => Math.min(control.offsetWidth, control.offsetHeight) < 44)
        .map((control) => control.outerHTML)"""
    assert phone.locator("button:visible").evaluate_all(small) == []
