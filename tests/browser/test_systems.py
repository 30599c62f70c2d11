"""Each rule system's own mechanics, by buttons, in its demo fight."""

from playwright.sync_api import Locator, Page, expect

from tests.browser.fights import demo
from tests.browser.game import Game, button, roster_row, row, target


def question(phone: Page) -> Locator:
    return phone.get_by_role("region", name="Question")


def tap_faces(phone: Page, *faces: int) -> None:
    for face in faces:
        question(phone).get_by_role("button", name=str(face), exact=True).click()


def type_faces(dm: Page, dice: str, faces: str) -> None:
    dm.get_by_label(f"of {dice}").fill(faces)
    dm.keyboard.press("Enter")


def stage(tv: Page) -> Locator:
    return tv.get_by_role("region", name="Stage")


def test_the_last_shot_turns_the_weapon_into_reload_which_spends_a_magazine(game: Game) -> None:
    game.show(demo("relay-nine", "Juno", "set Juno Six-gun 1"))
    tv, phone = game.screen(), game.join("Juno")
    expect(phone.get_by_role("region", name="Health")).to_contain_text("Shields8/8")
    button(phone, "Aim, or stop aiming").click()
    expect(roster_row(tv, "Juno")).to_contain_text("Aiming")
    button(phone, "Six-gun").click()
    expect(phone.get_by_label("Offhand")).to_be_visible()
    target(phone, "Wreck Baron").click()
    tap_faces(phone, 2)
    expect(roster_row(tv, "Juno")).to_contain_text("Six-gun0/3")
    expect(button(phone, "Six-gun")).to_have_count(0)
    button(phone, "Reload Six-gun").click()
    expect(roster_row(tv, "Juno")).to_contain_text("Six-gun3/3")
    expect(phone.get_by_role("list", name="Counters of Juno")).to_contain_text("Magazine2")


def test_leaving_a_controlled_space_asks_those_who_may_attack(game: Game) -> None:
    game.show(demo("relay-nine", "Wreck_Baron"))
    dm, phone = game.console(), game.join("Juno")
    button(dm, "Leave controlled space").click()
    target(dm, "Juno").click()
    button(dm, "Confirm 1 creature").click()
    button(question(phone), "Attack with Six-gun").click()
    expect(row(dm, "Juno")).to_contain_text("Six-gun2/3")


def test_a_payload_fired_with_disadvantage_gives_its_targets_advantage_on_their_saves(game: Game) -> None:
    game.show(demo("relay-nine", "Tor"))
    dm = game.console()
    for name in ("Sunlobber", "More options", "Disadvantage"):
        button(dm, name).click()
    target(dm, "Scrapper 1").click()
    button(dm, "Use on 1 target").click()
    expect(dm.get_by_label("Faces of 2d20")).to_be_visible()


def test_the_defender_picks_an_armour_class_or_makes_a_standing_choice(game: Game) -> None:
    game.show(demo("salle-at-midnight", "Maestra_Orsola"))
    dm, tv, phone = game.console(), game.screen(), game.join("Corentin")
    for shown in (
        row(dm, "Corentin"),
        roster_row(tv, "Corentin"),
        phone.get_by_role("region", name="Health"),
    ):
        expect(shown).to_contain_text("dAC")
        expect(shown).to_contain_text("hAC")
    button(dm, "Rapier").click()
    target(dm, "Corentin").click()
    expect(stage(tv)).to_contain_text("Waiting for Corentin")
    button(question(phone), "hAC 13").click()
    expect(stage(tv)).to_contain_text("Corentin sets hAC against it.")
    type_faces(dm, "d20", "2")
    button(phone, "Standing choice of AC").click()
    button(phone, "Always dodge").click()
    expect(button(phone, "Standing choice of AC")).to_contain_text("Always dodge")
    button(dm, "Again").click()
    expect(stage(tv)).to_contain_text("sets dAC against it (standing choice)")


def test_a_first_strike_that_fells_a_charging_attacker_ends_its_attack(game: Game) -> None:
    game.show(demo("warren-gate", "Warren_Rat_1"))
    dm, tv, phone = game.console(), game.screen(), game.join("Hild")
    expect(button(phone, "WP")).to_have_text("18/18 WP")
    expect(roster_row(tv, "Hild")).to_contain_text("Vitality6/6")
    button(dm, "Bite").click()
    dm.get_by_label("Charge").check()
    target(dm, "Hild").click()
    button(question(phone), "Strike first with Boar Spear").click()
    tap_faces(phone, 20)
    expect(dm.get_by_role("log")).to_contain_text("The attack is called off.")
    expect(button(dm, "WP of Warren Rat 1")).to_have_text("0/7 WP")
    assert game.hit_points("Hild") == 18


def test_other_ammunition_fires_when_the_usual_is_out_and_may_need_no_target(game: Game) -> None:
    game.show(demo("warren-gate", "Fenn", "set Fenn leaf 0"))
    tv, phone = game.screen(), game.join("Fenn")
    expect(button(phone, "Hunting Bow")).to_contain_text("Pick another kind")
    button(phone, "Hunting Bow").click()
    button(phone, "Advantage").click()
    phone.get_by_label("Ammunition").select_option(label="Flashpoint (1)")
    expect(button(phone, "Pick the targets")).to_be_visible()
    phone.get_by_label("Ammunition").select_option(label="Flarrow (1)")
    expect(button(phone, "Advantage")).to_have_attribute("aria-pressed", "false")
    button(phone, "Use with no target").click()
    expect(stage(tv)).to_contain_text("Hunting Bow")
    for page in (tv, phone):
        expect(page.get_by_role("region", name="The scene")).to_contain_text("Light")


def test_a_stuck_arrow_shows_on_the_table_until_it_is_pulled(game: Game) -> None:
    shot = "attack Fenn --as Gate_Archer --roll 20"
    game.show(demo("warren-gate", "Fenn", shot, "answer Fenn 20"))
    tv, phone = game.screen(), game.join("Fenn")
    expect(roster_row(tv, "Fenn")).to_contain_text("Stuck")
    button(phone, "Pull an arrow").click()
    target(phone, "Fenn").click()
    tap_faces(phone, 19)
    expect(roster_row(tv, "Fenn")).not_to_contain_text("Stuck")


def test_the_dm_equips_from_the_armoury_and_a_reload_asks_for_the_kind(game: Game) -> None:
    game.show(demo("warren-gate", "Quill", "set Quill Alchemical_Spear 0"))
    dm = game.console()
    button(row(dm, "Quill"), "Quill").click()
    button(dm, "Equip").click()
    dm.get_by_label("How much ammunition").fill("2")
    button(dm.get_by_role("dialog"), "Smoke").click()
    expect(row(dm, "Quill")).to_contain_text("Smoke2")
    button(dm, "Reload Alchemical Spear").click()
    button(dm.get_by_role("dialog"), "Smoke (2)").click()
    expect(row(dm, "Quill")).to_contain_text("Smoke1")


def test_a_paid_defence_is_followed_by_a_dramatic_event_that_takes_the_table_screen(game: Game) -> None:
    game.show(demo("pier-twelve", "Doctor_Undertow"))
    dm, tv, phone = game.console(), game.screen(), game.join("Halcyon")
    button(dm, "Pressure Jet").click()
    button(dm, "More advantage").dblclick()
    target(dm, "Halcyon").click()
    expect(question(phone)).to_contain_text("You pay now")
    for name in ("Hard Light", "Blur", "Confirm"):
        button(question(phone), name).click()
    expect(roster_row(tv, "Halcyon")).to_contain_text("Power5/10")

    expect(dm.get_by_role("img", name="prime d20: not rolled")).to_be_visible()
    type_faces(dm, "4d20", "3 20 4 1")
    expect(tv.get_by_role("heading", name="Dramatic Event")).to_be_visible()
    expect(tv.get_by_role("list", name="Initiative order")).to_have_count(0)
    expect(dm.get_by_role("region", name="Questions")).to_contain_text("Favour neither side")
    button(dm, "Write your own").click()
    dm.keyboard.type("The crane <b>falls</b>\n")
    for page in (tv, phone):
        expect(page.get_by_text("The crane <b>falls</b>", exact=True)).to_be_visible()
    for die in ("advantage d20: 20, cancelled", "advantage d20: 4", "disadvantage d20: 1, cancelled"):
        expect(stage(tv).get_by_role("img", name=die, exact=True)).to_be_visible()

    button(dm, "Next turn").click()
    expect(roster_row(tv, "Halcyon")).to_be_visible()
    expect(phone.get_by_text("The crane")).to_have_count(0)


def test_the_scene_and_a_late_modifier_add_dice_and_a_wild_shot_names_what_it_hit(game: Game) -> None:
    game.show(demo("pier-twelve", "Doctor_Undertow"))
    dm = game.console()
    dm.keyboard.type("gGale")
    button(dm, "More disadvantage").click()
    button(dm, "Lay it on the scene").click()
    button(dm, "Pressure Jet").click()
    target(dm, "Bulwark").click()
    expect(dm.get_by_label("of 2d20")).to_be_visible()
    button(dm, "Modify the roll").click()
    button(dm, "More disadvantage").dblclick()
    button(dm, "Add to the roll").click()
    type_faces(dm, "4d20", "9 9 9 1")
    button(dm, "A wild shot").click()
    button(dm.get_by_role("region", name="Questions"), "Dockhand 2").click()
    expect(dm.get_by_role("region", name="Questions")).to_contain_text("Wild shot damage")
    button(dm, "Clear gale").click()
    expect(dm.get_by_role("region", name="The scene")).to_have_count(0)
