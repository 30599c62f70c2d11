"""A phone as it is held at a table: turned, swiped, mistapped and handed on."""

from playwright.sync_api import Locator, Page, expect

from tests.browser.axe import faults_in_either_theme
from tests.browser.fights import BORIN, MIRA, ambush, casters, demo, foe
from tests.browser.game import Game, button, target, until
from tests.browser.test_summons import with_beasts

GUNNER = MIRA | {"supplies": {"belt": 1}, "classes": {"barbarian": 1}}
GUNNER["attacks"] = [{"name": "Gun", "to_hit": 30, "damage": "2d12r<=2kh1+4", "capacity": 3, "ammo": "belt"}]


def with_gunner(game: Game, *script: str) -> Page:
    game.show({"combatants": [GUNNER, BORIN, foe("Ogre", 8, hit_points=200)], "script": ["start", *script]})
    return game.join("Mira")


def heading(page: Page, name: str) -> Locator:
    return page.get_by_role("heading", name=name, exact=True)


def question(page: Page) -> Locator:
    return page.get_by_role("region", name="Question")


def tab(page: Page, name: str) -> Locator:
    return button(page.get_by_role("navigation"), name)


def expect_in_reach(*controls: Locator) -> None:
    """Whole, with no scrolling, and under nothing."""
    on_top = """(control) => {
        const { x, y, width, height } = control.getBoundingClientRect();
        return control.contains(document.elementFromPoint(x + width / 2, y + height / 2));
    }"""
    for control in controls:
        expect(control).to_be_in_viewport(ratio=0.99)
        assert control.evaluate(on_top)


def test_buttons_and_the_log_say_dice_and_features_in_words(game: Game) -> None:
    phone, dm = with_gunner(game, "attack Ogre"), game.console()
    for page in (phone, dm):
        expect(button(page, "Gun").first).to_contain_text("2d12+4 (reroll 1–2, keep the highest)")
    expect(dm.get_by_role("log")).not_to_contain_text("kh1")
    game.show(demo("relay-nine", "Juno"))
    expert = next(one for one in game.table.view()["combatants"] if "Heavy weapons" in str(one["traits"]))
    expect(game.join(expert["name"]).get_by_role("main")).to_contain_text("Heavy weapons expert")


def test_a_phone_whose_character_is_not_in_the_fight_picks_another_and_keeps_its_own(game: Game) -> None:
    game.show(ambush("start"))
    phone = game.join("Mira")
    game.show(casters("Ilsa"))
    phone.goto(game.link("join"))
    expect(phone.get_by_text("You are playing Mira")).to_be_visible()
    expect(button(phone, "Odo")).to_be_visible()
    assert faults_in_either_theme(phone) == []
    button(phone, "Odo").click()
    expect(heading(phone, "Odo")).to_be_visible()
    game.show(ambush("start"))
    expect(heading(phone, "Mira")).to_be_visible()


def test_a_player_leaves_one_character_and_then_the_seat(game: Game) -> None:
    game.show(ambush("start"))
    game.expect_network_errors()
    phone = game.join("Mira")
    for name in ("More", "Play another character too", "Borin", "Stop playing Mira", "Leave the seat"):
        phone.get_by_role("button", name=name, exact=True).click()
    expect(button(phone, "Stop playing")).to_have_text(["Stop playing Borin"])
    button(phone, "Stop playing Borin").click()
    button(phone, "Leave the seat").click()
    expect(heading(phone, "Who are you playing?")).to_be_visible()
    expect(button(phone, "Borin")).to_have_text("Borin")
    button(phone, "Mira").click()
    expect(heading(phone, "Your turn")).to_be_visible()


def test_on_its_side_a_phone_has_targets_and_keys_in_reach(game: Game) -> None:
    game.show(ambush("start", dice="manual"))
    phone = game.join("Mira")
    phone.set_viewport_size({"width": 667, "height": 320})
    expect_in_reach(button(phone, "Pistol"), button(phone, "End turn"))
    assert faults_in_either_theme(phone) == []
    button(phone, "Hit points").click()
    expect_in_reach(*(button(phone.get_by_role("dialog"), name) for name in ("1", "0", "Damage", "Heal")))
    assert button(phone, "Damage").evaluate("(button) => button.offsetHeight") == 44
    button(phone, "Close").click()
    button(phone, "Longbow").click()
    expect_in_reach(button(phone, "Advantage"), target(phone, "Chief"), target(phone, "Ogre"))
    target(phone, "Wolf").click()
    button(question(phone), "20").click(trial=True)
    expect_in_reach(*(button(phone, name) for name in ("1", "20", "Roll for me", "Undo")))
    button(phone, "Give a total").click()
    expect_in_reach(*(button(phone, name) for name in ("1", "0", "Enter")))
    assert faults_in_either_theme(phone) == []
    button(phone, "Put aside").click()
    expect_in_reach(button(phone, "Pistol"), button(phone, "Answer"))


def test_a_sheet_steps_aside_for_a_new_question_and_comes_back_as_it_was(game: Game) -> None:
    game.show(ambush("start", dice="manual"))
    phone = game.join("Mira")
    button(phone, "Longbow").click()
    phone.get_by_label("Feet away").fill("200")
    game.run("save Mira dexterity 12")
    expect(phone.get_by_role("dialog")).to_have_count(0)
    button(question(phone), "15").click()
    expect(phone.get_by_label("Feet away")).to_be_visible()
    expect(phone.get_by_label("Feet away")).to_have_value("200")


def test_a_new_question_is_not_hidden_by_one_that_was_put_aside(game: Game) -> None:
    game.show(ambush("start", "save Mira dexterity 12", dice="manual"))
    phone = game.join("Mira")
    button(phone, "Put aside").click()
    button(phone, "Longbow").click()
    expect(phone.get_by_role("dialog")).to_be_visible()
    game.run("save Mira wisdom 12")
    expect(phone.get_by_role("dialog")).to_have_count(0)
    expect(button(question(phone), "1 more")).to_be_visible()


def test_back_closes_a_sheet_then_returns_through_the_tabs_and_never_leaves(game: Game) -> None:
    game.show(ambush("start"))
    phone = game.join("Mira")
    tab(phone, "Order").click()
    tab(phone, "More").click()
    button(phone, "Roll dice").click()
    for name in ("More", "Order", "Play", "Play", "Play"):
        until(phone, lambda: phone.evaluate("history.state?.depth"))
        phone.evaluate("new Promise((done) => { addEventListener('popstate', done); history.back(); })")
        expect(tab(phone, name)).to_have_attribute("aria-current", "page")
        expect(phone.get_by_role("dialog")).to_have_count(0)
    button(phone, "Longbow").click()
    phone.go_back()
    expect(phone.get_by_role("dialog")).to_have_count(0)
    expect(heading(phone, "Your turn")).to_be_visible()


def test_a_stray_tap_does_not_spend_the_last_reload_and_a_meant_one_can_be_undone(game: Game) -> None:
    phone = with_gunner(game, "attack Ogre", "next", "next", "next")
    button(phone, "Reload Gun").click()
    expect(phone.get_by_role("dialog")).to_contain_text("Gun still holds 2, and this is your last belt.")
    expect(button(phone, "Gun")).to_contain_text("2/3")
    button(phone, "Use the last belt").click()
    expect(button(phone, "Gun")).to_contain_text("3/3")
    button(phone, "Undo Reload").click()
    expect(button(phone, "Gun")).to_contain_text("2/3")


def test_a_player_takes_back_rage_and_the_end_of_a_turn_but_no_roll(game: Game) -> None:
    phone = with_gunner(game)
    button(phone, "Rage").click()
    button(phone, "Undo Rage").click()
    expect(phone.get_by_role("region", name="Health")).not_to_contain_text("Rage")
    button(phone, "End turn").click()
    button(phone, "Undo End turn").click()
    expect(heading(phone, "Your turn")).to_be_visible()
    button(phone, "Gun").click()
    target(phone, "Ogre").click()
    expect(button(phone, "Gun")).to_contain_text("2/3")
    expect(button(phone, "Undo")).to_have_count(0)


def test_extra_damage_is_not_cut_beside_end_turn(game: Game) -> None:
    phone = with_gunner(game, "attack Ogre --roll 15")
    for name in ("Extra damage", "End turn"):
        text = button(phone, name).locator(".button-text")
        assert text.evaluate("(text) => text.scrollWidth <= text.clientWidth")


def test_careful_and_heightened_spell_pick_their_targets(game: Game) -> None:
    sorcerer = MIRA | {
        "classes": {"sorcerer": 9},
        "spells": ["Fireball"],
        "attacks": [],
        "abilities": {"charisma": 12},
    }
    sorcerer["features"] = ["Careful Spell", "Heightened Spell"]
    cast = [sorcerer, BORIN, BORIN | {"name": "Odo"}, foe("Chief", 15), foe("Ogre", 8)]
    game.show({"combatants": cast, "settings": {"dice": "manual"}, "script": ["start"]})
    phone = game.join("Mira")
    for choice, chosen in (("Careful Spell", "Odo"), ("Heightened Spell", "Ogre")):
        button(phone.locator(".spells"), "Fireball").last.click()
        button(phone, "Someone else").click()
        for name in ("Chief", "Borin"):
            target(phone, name).click()
        button(phone.get_by_role("dialog"), choice).click()
        button(phone.get_by_role("group", name=f"{choice} is for one"), chosen).click()
        button(phone, "Cast on 3 targets").click()
        expect(phone.get_by_role("dialog")).to_have_count(0)
        asked = {one["for"]: one["dice"] for one in game.table.summary()["prompts"] if one["kind"] == "save"}
        assert asked == {"Chief": ["d20"], "Borin": ["d20"]} | (
            {"Ogre": ["d20", "d20"]} if chosen == "Ogre" else {}
        )
        game.run("undo")


def test_a_summoner_has_all_eight_wolves_in_reach_and_ends_their_turn_at_once(game: Game) -> None:
    with_beasts(game)
    phone = game.join("Fern")
    game.run("cast conjure_animals --as Fern")
    button(phone, "End turn").click()
    expect(heading(phone, "Fern's Wolf 1")).to_be_visible()
    expect(heading(game.screen(), "Turn of Fern's Wolf 1 and 7 more")).to_be_visible()
    expect_in_reach(*phone.get_by_role("group", name="Character").get_by_role("button").all())
    expect_in_reach(button(phone, "Talons"), button(phone, "End turn for all 8"))
    assert faults_in_either_theme(phone) == []
