"""No name or number is cut off or broken, on any screen, at any size, in either font."""

import pytest
from playwright.sync_api import Page, expect

from tests.browser.fights import MIRA, Document, foe
from tests.browser.fit import misfits
from tests.browser.game import Game

PHONE, SIDEWAYS, TABLET, LAPTOP = (360, 740), (667, 320), (820, 1180), (1366, 768)
FULL_HD, FOUR_K = (1920, 1080), (3840, 2160)
CULTIST = "Bloodsworn Cultist of the Ninth Seal"


def battle(foes: list[str]) -> Document:
    """A blast has just struck up to twelve of the foes, on the turn of the first."""
    mira = MIRA | {"hit_points": 124}
    struck = ",".join(name.replace(" ", "_") for name in foes[:12])
    script = [
        "start",
        "next",
        "condition Mira frightened --until end:Mira",
        "condition Mira poisoned --rounds 10",
    ]
    script.append(f"save {struck} dexterity 15 --as Mira --damage-roll 123 --half")
    combatants = [mira, *(foe(name, 10 if at else 19, hit_points=1234) for at, name in enumerate(foes))]
    return {"name": "Harrowmere", "ruleset": "5e", "combatants": combatants, "script": script}


BATTLES = {
    2: [f"{CULTIST} 13"],
    14: [*(f"{CULTIST} {n}" for n in range(1, 4)), *(f"Goblin Skirmisher {n}" for n in range(1, 11))],
    40: [
        *(f"Goblin Skirmisher {n}" for n in range(13, 27)),
        *(f"{rank} {name}" for rank in ("Sister", "Grandmother", "Captain", "Archdeacon", "Old")
          for name in ("Harrow", "Vex", "Mudgullet", "Thornwood", "Orsola")),
    ],
}  # fmt: skip


def opened(game: Game, screen: str) -> Page:
    return (
        game.join("Mira") if screen == "phone" else game.console() if screen == "console" else game.screen()
    )


@pytest.mark.parametrize(
    ("screen", "sizes"),
    [
        ("table", [FOUR_K, FULL_HD, TABLET, PHONE]),
        ("phone", [FOUR_K, SIDEWAYS, PHONE]),
        ("console", [FOUR_K, LAPTOP, PHONE]),
    ],
)
def test_no_name_or_number_is_cut_or_broken(game: Game, screen: str, sizes: list[tuple[int, int]]) -> None:
    page, found = None, []
    for count, foes in BATTLES.items():
        game.show(battle(foes))
        page = page or opened(game, screen)
        expect(page.locator("header").filter(has_text=f"{foes[0]}'s turn")).to_be_visible()
        # Drawing at 4K is slow, so only the smallest and the largest fight are.
        faults = misfits(page, ["Mira", *foes], [size for size in sizes if size != FOUR_K or count != 14])
        if screen == "phone":
            page.get_by_role("button", name="Order").click()
            faults += misfits(page, foes, [PHONE])
            page.get_by_role("button", name="Play").click()
        found += [f"{count} combatants, {fault}" for fault in faults]
    assert not found, "\n".join(found)


def test_the_search_finds_a_broken_number_and_a_cut_name(game: Game) -> None:
    game.show(battle(BATTLES[2]))
    tv = game.screen()
    restyle = "(element, style) => Object.assign(element.style, style)"
    tv.locator(".fate-amount").evaluate(restyle, {"whiteSpace": "normal", "width": "1.5em"})
    tv.locator("h1 .numbered").evaluate(
        restyle, {"overflow": "hidden", "width": "4em", "whiteSpace": "nowrap"}
    )
    found = "\n".join(misfits(tv, [CULTIST], [FULL_HD]))
    assert 'wrapped in DejaVu Sans: "−' in found
    assert 'cut in Liberation Sans: "Bloodsworn' in found
