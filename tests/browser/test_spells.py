"""Spells and features on the phone, the console and the table screen."""

from playwright.sync_api import Locator, Page, expect

from tests.browser.axe import faults_in_either_theme
from tests.browser.fights import casters
from tests.browser.game import Game, button, row, target
from tests.browser.test_budgets import budget


def spell(page: Page, name: str) -> Locator:
    """The button in the list by level, which comes after any favourite."""
    return button(page.locator(".spells"), name).last


def pools(game: Game, name: str) -> dict[str, int]:
    return next(each["pools"] for each in game.table.summary()["combatants"] if each["name"] == name)


def test_a_cantrip_or_a_spell_takes_three_taps_and_a_higher_slot_one_more(game: Game) -> None:
    game.show(casters("Ilsa"))
    dm, phone = game.console(), game.join("Ilsa")
    log = dm.get_by_role("log")
    with budget(dm, 0), budget(phone, 3):
        spell(phone, "Fire Bolt").click()
        target(phone, "Ogre").click()
        expect(log).to_contain_text("Ilsa casts Fire Bolt on Ogre")
    with budget(dm, 0), budget(phone, 3):
        spell(phone, "Magic Missile").click()
        target(phone, "Ogre").click()
        button(phone, "Cast: all 3 on Ogre").click()
        expect(log).to_contain_text("Ilsa casts Magic Missile on Ogre")
    with budget(dm, 0), budget(phone, 4):
        spell(phone, "Fireball").click()
        button(phone, "Level 4").click()
        expect(phone.get_by_role("dialog")).to_contain_text("Damage 9d6 fire")
        target(phone, "Ogre").click()
        button(phone, "Cast on 1 target").click()
        expect(log).to_contain_text("Ilsa casts Fireball (level 4) on Ogre")
    assert pools(game, "Ilsa").items() >= {"slot_1": 3, "slot_3": 3, "slot_4": 0}.items()
    expect(spell(phone, "Ice Storm")).to_contain_text("No slot left")


def test_rage_takes_one_tap_and_so_does_a_smite_after_the_hit(game: Game) -> None:
    game.show(casters("Hrolf"))
    phone = game.join("Hrolf")
    with budget(phone, 1):
        button(phone.get_by_role("list", name="Features of Hrolf"), "Rage").click()
        expect(phone.get_by_role("region", name="Health")).to_contain_text("Rage")
    riders = phone.get_by_role("list", name="Add to the hit")
    expect(riders).to_have_count(0)
    game.run("attack Ogre --roll 18 --damage 4")
    before = game.hit_points("Ogre")
    with budget(phone, 1):
        button(riders, "Divine Smite").click()
        expect(phone.get_by_role("region", name="Just now")).to_contain_text("Divine Smite")
    assert game.hit_points("Ogre") < before
    assert pools(game, "Hrolf")["slot_1"] == 2


def test_rays_are_shared_out_and_staged_one_by_one(game: Game) -> None:
    game.show(casters("Ilsa"))
    tv, phone = game.screen(), game.join("Ilsa")
    spell(phone, "Scorching Ray").click()
    target(phone, "Ogre").click()
    target(phone, "Wolf").click()
    expect(button(phone, "Give out 1 more")).to_be_disabled()
    target(phone, "Wolf").click()
    button(phone, "Cast on 2 targets").click()
    stage = tv.get_by_role("region", name="Stage")
    expect(stage).to_contain_text("Scorching Ray")
    expect(stage.get_by_role("listitem")).to_contain_text(["Ogre", "Wolf", "Wolf"])
    expect(tv.get_by_role("list", name="Initiative order")).not_to_contain_text("lot")


def test_a_blessing_lists_friends_up_to_its_limit_and_can_be_dropped(game: Game) -> None:
    game.show(casters("Odo"))
    phone = game.join("Odo")
    spell(phone, "Bless").click()
    expect(target(phone, "Ogre")).to_have_count(0)
    button(phone, "All of these").click()
    button(phone, "Cast on 3 of 3 targets").click()
    health = phone.get_by_role("region", name="Health")
    expect(health).to_contain_text("Bless")
    button(phone, "Drop concentration").click()
    expect(health).not_to_contain_text("Bless")


def test_a_lasting_spell_is_used_again_for_no_slot(game: Game) -> None:
    game.show(casters("Odo", "cast spiritual_weapon Ogre"))
    phone = game.join("Odo")
    button(phone.get_by_role("list", name="Lasting effects of Odo"), "Spiritual Weapon").click()
    target(phone, "Wolf").click()
    expect(phone.get_by_role("region", name="Just now")).to_contain_text("Wolf")
    assert pools(game, "Odo")["slot_2"] == 2


def test_a_star_is_kept_a_text_is_read_and_a_ritual_spends_no_slot(game: Game) -> None:
    game.show(casters("Ilsa") | {"script": []})
    phone = game.join("Ilsa")
    spell(phone, "Fireball").click()
    button(phone, "Read Fireball").click()
    expect(phone.get_by_role("article")).to_contain_text("Dexterity save, DC 15. On a failure: 8d6 fire")
    button(phone, "Favourite").click()
    phone.reload()
    spell(phone, "Detect Magic").click()
    button(phone, "Ritual").click()
    button(phone, "Cast Detect Magic").click()
    favourites = phone.get_by_role("list", name="Favourites of Ilsa").get_by_role("listitem")
    expect(favourites).to_contain_text(["Fireball", "Detect Magic"])
    assert pools(game, "Ilsa")["slot_1"] == 4


def test_a_spell_that_is_cast_offline_is_delivered_once(game: Game) -> None:
    game.show(casters("Odo", "damage Hrolf 30"))
    phone = game.join("Odo")
    with game.server_down():
        spell(phone, "Healing Word").click()
        button(phone, "Level 2").click()
        target(phone, "Hrolf").click()
        expect(phone.get_by_role("region", name="Your actions")).to_contain_text(
            "Healing Word (level 2) on Hrolf"
        )
    expect(phone.get_by_role("region", name="Your actions")).to_contain_text("Applied")
    assert pools(game, "Odo")["slot_2"] == 2


def test_the_dm_casts_a_monster_s_spell_and_asks_for_a_check_by_keyboard(game: Game) -> None:
    game.show(casters("Hag"))
    dm = game.console()
    expect(row(dm, "Hag")).not_to_contain_text("lot")
    button(row(dm, "Odo"), "Odo").click()
    dm.keyboard.type("khold\n")
    expect(target(dm, "Odo")).to_contain_text("% to fail")
    dm.keyboard.type("3\n")
    expect(dm.get_by_role("log")).to_contain_text("Hag casts Hold Person (level 3) on Odo")
    dm.keyboard.type("j12")
    button(dm.get_by_role("dialog"), "Stealth").click()
    expect(dm.get_by_role("log")).to_contain_text("Stealth check for Odo (DC 12)")


def test_a_trait_s_remark_is_shown_to_the_dm_alone_until_the_turn_ends(game: Game) -> None:
    game.show(casters("Hag"))
    dm, phone = game.console(), game.join("Ilsa")
    reminders = dm.get_by_role("list", name="Reminders")
    expect(reminders).to_contain_text("She cackles")
    expect(phone.locator("body")).not_to_contain_text("She cackles")
    game.run("next")
    expect(reminders).to_be_hidden()


def test_a_form_adds_a_class_and_a_spell_by_name_and_keeps_what_was_there(game: Game) -> None:
    game.show(casters("Hag"))
    path = "/encounters/{encounter}/combatants/Hag"
    before = game.table.request("GET", path).json()["creature"]
    dm = game.console()
    button(row(dm, "Hag"), "Hag").click()
    dm.keyboard.press("e")
    dm.get_by_text("Class, features and spells").click()
    expect(dm.locator("datalist option[value='Magic Missile']")).to_have_count(1)
    dm.get_by_label("Add to Spells").fill("magic missile")
    dm.keyboard.press("Enter")
    expect(spell(dm, "Magic Missile")).to_be_attached()
    dm.get_by_label("Add a class").select_option("barbarian")
    expect(dm.get_by_role("list", name="Features of Hag")).to_contain_text("Rage")
    after = game.table.request("GET", path).json()["creature"]
    assert after == before | {"classes": {"barbarian": 1}, "spells": [*before["spells"], "Magic Missile"]}


def test_a_stat_block_lists_spells_by_level_and_casts_them(game: Game) -> None:
    game.show(casters("Hag", "cast hold_person Odo"))
    dm = game.console()
    dm.keyboard.press("i")
    block = dm.get_by_role("article", name="Stat block of Hag")
    expect(block).to_contain_text("Level 2. 2 of 3 slots left")
    button(block, "Lightning Bolt").click()
    expect(block).to_contain_text("8d6 lightning damage")
    button(block, "Use Lightning Bolt").click()
    expect(target(dm, "Ilsa")).to_be_visible()


def test_the_party_page_spends_hit_dice_and_casts(game: Game) -> None:
    game.show(casters("Odo", "damage Odo,Hrolf 30", "end"))
    dm = game.console()
    dm.keyboard.press("m")
    page = dm.get_by_role("dialog")
    button(page, "Odo").click()
    page.get_by_label("Cast or use").select_option("Hit Dice")
    button(page, "Spend more").click()
    button(page, "Use Hit Dice").click()
    expect(page).to_contain_text("Odo is healed")
    page.get_by_label("Cast or use").select_option("Cure Wounds")
    target(dm, "Hrolf").click()
    button(page, "Cast Cure Wounds").click()
    expect(page).to_contain_text("Hrolf is healed")
    assert pools(game, "Odo").items() >= {"hit_dice": 5, "slot_1": 3}.items()


def test_axe_finds_nothing_serious_and_a_thumb_can_press_everything(game: Game) -> None:
    game.show(casters("Odo", "cast bless Odo,Ilsa"))
    dm, tv, phone = game.console(), game.screen(), game.join("Odo")
    small = "(all) => all.filter((b) => Math.min(b.offsetWidth, b.offsetHeight) < 44).map((b) => b.outerHTML)"
    assert [faults_in_either_theme(page) for page in (dm, tv, phone)] == [[], [], []]
    spell(phone, "Cure Wounds").click()
    button(phone, "Read Cure Wounds").click()
    dm.keyboard.press("k")
    expect(phone.get_by_role("article")).to_be_visible()
    assert [faults_in_either_theme(page) for page in (dm, phone)] == [[], []]
    assert phone.locator("button:visible").evaluate_all(small) == []


def test_a_reaction_is_a_question_and_the_counter_is_staged(game: Game) -> None:
    game.show(casters("Hag", "cast lightning_bolt Odo"))
    tv, phone = game.screen(), game.join("Ilsa")
    question = phone.get_by_role("region", name="Question")
    expect(question).to_contain_text("Hag casts Lightning Bolt on Odo")
    button(question, "Counterspell").first.click()
    expect(tv.get_by_role("region", name="Stage")).to_contain_text("Hag's Lightning Bolt is countered")
    game.run("next")
    game.run("offers off shield --as Ilsa")
    button(phone, "Ask about Shield again").click()
    expect(button(phone, "Ask about Shield again")).to_have_count(0)


def test_a_casting_that_waits_on_the_dm_s_side_says_so_on_the_phone(game: Game) -> None:
    fight = casters("Odo")
    next(one for one in fight["combatants"] if one["name"] == "Hag")["spells"].append("Counterspell")
    game.show(fight)
    phone = game.join("Odo")
    spell(phone, "Sacred Flame").click()
    target(phone, "Wolf").click()
    expect(phone.get_by_text("Sent. Waiting for the table")).to_be_visible()
    game.run("answer Hag none")
    expect(phone.get_by_role("region", name="Just now")).to_contain_text("Sacred Flame")
    expect(phone.get_by_text("Sent. Waiting for the table")).to_have_count(0)


def test_the_table_s_word_and_a_choice_with_a_casting_take_one_tap_each(game: Game) -> None:
    flank = {"name": "Flank", "bonuses": [{"advantage": 1, "when": ["said ally beside the target"]}]}
    twin = {
        "name": "Twin",
        "on": "casting",
        "uses": 2,
        "bonuses": [{"does": "extra-target", "to": ["casting"]}],
    }
    fight = casters("Ilsa")
    fight["combatants"][0]["features"] = [flank, twin]
    game.show(fight)
    dm, phone = game.console(), game.join("Ilsa")
    spell(phone, "Fire Bolt").click()
    button(phone, "Ally beside the target").click()
    button(phone.get_by_role("dialog"), "Twin").click()
    expect(target(phone, "Wolf")).to_contain_text("advantage: Flank")
    target(phone, "Wolf").click()
    target(phone, "Ogre").click()
    button(phone, "Cast on 2 of 2 targets").click()
    expect(dm.get_by_role("log")).to_contain_text("Ilsa attacks Ogre with Fire Bolt")
    assert pools(game, "Ilsa")["twin"] == 1


def test_a_grappled_character_has_a_button_to_escape_that_keeps_the_dc_secret(game: Game) -> None:
    grab = {"name": "Grab", "nodes": [{"kind": "effect", "condition": "grappled", "escape": 2}]}
    fight = casters("Hrolf", "attack Hrolf --as Wolf")
    fight["combatants"][-1]["attacks"] = [grab]
    game.show(fight)
    phone = game.join("Hrolf")
    escape = button(phone.get_by_role("list", name="Lasting effects of Hrolf"), "Escape")
    expect(escape).to_have_text("EscapeAthletics check")
    escape.click()
    expect(phone.get_by_role("region", name="Health")).not_to_contain_text("Grappled")


def test_with_real_dice_each_dart_is_asked_for_and_joins_the_stage(game: Game) -> None:
    game.show(casters("Ilsa", "setting dice manual", "cast magic_missile Ogre,Wolf,Wolf"))
    stage = game.screen().get_by_role("region", name="Stage")
    expect(stage).to_contain_text("Waiting for Ilsa")
    for face in (1, 2, 4):
        game.run(f"answer Ilsa {face}")
    expect(stage.get_by_role("listitem")).to_have_text(["Ogreforce−2", "Wolf3 + 5 force−8"])
    game.run("attack Odo --as Wolf --roll 2")
    expect(stage).not_to_contain_text("Magic Missile")


def test_a_potion_is_among_the_other_actions_only_for_one_who_has_it(game: Game) -> None:
    game.show(casters("Hrolf", "damage Hrolf 20"))
    phone = game.join("Hrolf")
    phone.get_by_text("Other actions").click()
    actions = phone.get_by_role("list", name="Other actions of Hrolf")
    expect(actions).not_to_contain_text("Potion")
    game.run("equip Hrolf potion_of_healing")
    button(actions, "Potion of Healing").click()
    target(phone, "Hrolf").click()
    expect(phone.get_by_role("region", name="Just now")).to_contain_text("healed")


def test_a_legendary_spell_is_at_hand_on_another_s_turn(game: Game) -> None:
    fight = casters("Hrolf")
    spark = {"name": "Spark", "level": 0, "legendary": 1, "nodes": [{"kind": "damage", "dice": 3}]}
    fight["combatants"][-1] |= {"legendary_actions": 3, "spells": [spark]}
    game.show(fight)
    dm = game.console()
    button(dm.get_by_role("region", name="Acting"), "Spark").click()
    target(dm, "Odo").click()
    expect(dm.get_by_role("log")).to_contain_text("Wolf casts Spark on Odo")


def test_a_phone_chooses_between_a_pact_slot_and_a_slot_of_its_level(game: Game) -> None:
    fight = casters("Ilsa")
    fight["combatants"][0]["classes"] = {"wizard": 3, "warlock": 1}
    game.show(fight)
    phone = game.join("Ilsa")
    spell(phone, "Mage Armor").click()
    expect(button(phone, "Pact 1")).to_have_attribute("aria-pressed", "true")
    button(phone.get_by_role("dialog"), "Level 1").click()
    target(phone, "Ilsa").click()
    expect(phone.get_by_role("region", name="Health")).to_contain_text("Mage armor")
    assert pools(game, "Ilsa").items() >= {"pact_slot": 1, "slot_1": 3}.items()
