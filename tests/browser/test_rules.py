"""Traps, like weapons, missing ammunition and slow reloads, by buttons."""

from playwright.sync_api import expect

from tests.browser.fights import MIRA, ambush, demo, foe
from tests.browser.game import Game, button, roster_row, row, target
from tests.browser.preparing import edit

MUSKET = {"name": "Musket", "damage": "1d12", "range": "40/120", "capacity": 1, "ammo": "cartridges"}


def test_a_trap_is_rolled_on_the_console_and_a_named_cause_on_its_phone(game: Game) -> None:
    game.show(ambush("start", dice="manual"))
    dm, phone = game.console(), game.join("Mira")
    for cause, rolls_on_phone in (("Nobody: a trap or a hazard", 0), ("Mira", 1)):
        dm.get_by_label("Select Wolf", exact=True).check()
        button(dm, "Saves").click()
        dm.get_by_label("Damage", exact=True).fill("2d6")
        dm.get_by_label("Caused by").select_option(label=cause)
        button(dm, "Call for saves").click()
        expect(dm.get_by_role("dialog")).to_have_count(0)
        asked = [prompt["for"] for prompt in game.table.summary()["prompts"] if prompt["kind"] == "damage"]
        assert asked == ["dm", *["Mira"] * rolls_on_phone]
        expect(phone.get_by_role("region", name="Question")).to_have_count(rolls_on_phone)


def test_a_magical_save_with_no_damage_meets_magic_resistance(game: Game) -> None:
    game.show(ambush("start", more=(foe("Imp", 1, features=["magic-resistance"]),), dice="manual"))
    dm = game.console()
    dm.get_by_label("Select Imp", exact=True).check()
    button(dm, "Saves").click()
    dm.get_by_label("Magical").check()
    button(dm, "Call for saves").click()
    expect(dm.get_by_label("Faces of 2d20")).to_be_visible()


def test_a_slow_reload_shows_its_progress_on_every_screen(game: Game) -> None:
    fight = ambush("start", "set Mira Musket 0")
    fight["combatants"][0] = MIRA | {"attacks": [MUSKET | {"reload_actions": 3}]}
    game.show(fight)
    dm, tv, phone = game.console(), game.screen(), game.join("Mira")
    expect(button(phone, "Reload Musket")).to_contain_text("A reload takes 3 actions")
    for done, page in ((1, phone), (2, dm)):
        button(page, "Reload Musket").click()
        for shown in (phone, dm):
            expect(button(shown, "Reload Musket")).to_contain_text(f"Loading: {done} of 3 actions")
        expect(roster_row(tv, "Mira")).to_contain_text(f"Loading {done}")
    button(dm, "Reload Musket").click()
    expect(button(phone, "Musket")).to_contain_text("1/1")
    expect(phone.get_by_role("list", name="Counters of Mira")).to_contain_text("Cartridge3")


def test_the_form_adds_a_second_pistol_with_its_own_magazine(game: Game) -> None:
    game.show(demo("relay-nine", "Juno", "set Juno Holdout_Pistol 2"))
    dm = game.console()
    edit(dm, "Juno").get_by_label("Add from the armoury").select_option(label="Holdout Pistol")
    dm.keyboard.press("Escape")
    expect(button(dm, "Holdout Pistol 2")).to_contain_text("8/8")
    expect(row(dm, "Juno")).to_contain_text("Holdout Pistol2/8")


def test_ammunition_that_was_never_listed_is_one_tap_away(game: Game) -> None:
    fight = ambush("start", more=(foe("Archer", 30, attacks=["Shortbow"], supplies={"potion": 1}),))
    game.show(fight)
    dm = game.console()
    expect(button(dm, "Shortbow")).to_contain_text("There is no arrow among the supplies: potion.")
    button(dm, "Shortbow").click()
    target(dm, "Mira").click()
    button(dm, "Equip Archer arrow").click()
    expect(row(dm, "Archer")).to_contain_text("Arrow10")
