"""The table screen tells each action to its end, and accounts for everyone."""

import re

from playwright.sync_api import Locator, Page, expect

from tests.browser.axe import faults_in_either_theme
from tests.browser.fights import MIRA, ambush, casters, demo, foe, venom
from tests.browser.game import Game, roster_row


def stage(tv: Page) -> Locator:
    return tv.get_by_role("region", name="Stage")


def cards(tv: Page) -> Locator:
    return tv.get_by_role("list", name="Initiative order").get_by_role("listitem")


def in_order(*parts: str) -> re.Pattern[str]:
    return re.compile(".*".join(map(re.escape, parts)))


def horde(*script: str) -> dict:
    """Forty, in order: Mira, Goblin 1, Wolf 1, Goblin 2, and so on, and the Warlord last."""
    foes = [
        foe(f"{kind} {n}", 90 - 2 * n - (kind == "Wolf")) for n in range(1, 20) for kind in ("Goblin", "Wolf")
    ]
    cast = [MIRA | {"initiative": 99}, *foes, foe("Warlord", 1)]
    return {"name": "Horde", "ruleset": "5e", "combatants": cast, "script": ["start", *script]}


def test_a_hit_is_staged_with_its_poison_and_the_concentration_that_it_breaks(game: Game) -> None:
    game.show(venom("attack Odo --roll 15 --damage 6"))
    tv, phone = game.screen(), game.join("Odo")
    hit = ("Spider", "Fang", "Odo", "20", "Hit", "piercing", "−10")
    expect(stage(tv)).to_contain_text(in_order(*hit, "Constitution save", "Waiting for Odo"))
    for answer in ("Odo 18", "Odo 2", "Spider 3,4", "Odo 1"):
        game.run(f"answer {answer}")
    poison = ("passed with 18", "failed with 2", "Poisoned", "poison", "−7")
    story = in_order(*hit, *poison, "Concentration", "failed with 1", "Ilsa", "Hrolf", "Bless ends")
    for told in (stage(tv), phone.get_by_role("region", name="Just now")):
        expect(told).to_contain_text(story)
    expect(stage(tv).get_by_text("Bless ends")).to_be_in_viewport(ratio=1)
    assert [faults_in_either_theme(page) for page in (tv, phone)] == [[], []]


def test_a_barbed_arrow_is_staged_with_its_hit(game: Game) -> None:
    game.show(demo("warren-gate", "Gate_Archer"))
    tv = game.screen()
    game.run("attack Fenn --roll 20")
    game.run("answer Fenn 1")
    expect(stage(tv)).to_contain_text(
        in_order("Gate Archer", "Critical hit", "Stuck", "−", "failed", "Pained")
    )


def test_a_rider_joins_its_hit_and_a_reaction_the_attack_that_it_answers(game: Game) -> None:
    game.show(
        casters("Hrolf", "setting dice manual", "attack Ogre --roll 18 --damage 4", "cast divine_smite")
    )
    tv = game.screen()
    game.run("answer Hrolf 3,5")
    expect(stage(tv)).to_contain_text(
        in_order("Scimitar", "Divine Smite", "Hit", "6 slashing + 8 radiant", "−14")
    )
    game.run("attack Ilsa --as Wolf --roll 13")
    game.run("answer Ilsa shield")
    expect(stage(tv)).to_contain_text(in_order("Wolf", "Ilsa", "casts Shield", "Miss"))
    expect(stage(tv)).not_to_contain_text("Smite")


def test_a_late_answer_brings_its_own_story_back_and_an_undo_the_one_before(game: Game) -> None:
    game.show(venom("attack Ilsa --roll 19 --damage 1", "damage Hrolf 3"))
    tv = game.screen()
    expect(stage(tv).get_by_role("listitem")).to_have_text(["Hrolf−3"])
    game.run("answer Ilsa 19,1")
    expect(stage(tv)).to_contain_text(in_order("Fang", "Hit", "−5", "passed"))
    expect(stage(tv)).not_to_contain_text("Hrolf")
    game.run("undo")
    expect(stage(tv)).to_contain_text("Bless")


def test_a_critical_a_fall_and_a_new_round_are_marked_without_motion(game: Game) -> None:
    game.show(ambush("start", "damage Wolf 39", "attack Wolf --weapon Longbow --roll 20 --damage 3,4"))
    tv = game.screen()
    expect(stage(tv)).to_contain_text(in_order("Critical hit", "Wolf", "Down", "−7"))
    expect(stage(tv)).to_have_css("background-image", re.compile("conic"))
    expect(roster_row(tv, "Wolf")).to_contain_text("Down")
    for _ in range(5):
        game.run("next")
    expect(stage(tv)).to_contain_text(in_order("Round 2", "Mira"))
    expect(stage(tv)).not_to_have_css("background-image", re.compile("conic"))
    moving = (
        "[...document.querySelectorAll('*')].some((one) => getComputedStyle(one).animationName != 'none')"
    )
    assert not tv.evaluate(moving)
    tv.emulate_media(reduced_motion="no-preference")
    assert tv.evaluate(moving)
    game.run("attack Ogre --weapon Longbow --roll 2")
    expect(stage(tv)).not_to_contain_text("Round 2")


def test_with_40_combatants_the_alike_share_a_card_that_has_each_of_them(game: Game) -> None:
    game.show(horde("damage Goblin_2,Goblin_3 99", "damage Goblin_4 25", "condition Wolf_7 prone", "next"))
    tv = game.screen()
    expect(cards(tv)).to_contain_text(["Mira", "×19Goblin", "×19Wolf", "Warlord"])
    goblins, wolves = roster_row(tv, "Goblin"), roster_row(tv, "Wolf")
    unhurt = "".join(map(str, (1, *range(5, 20))))
    expect(goblins.locator(".alike")).to_have_text([f"Unhurt{unhurt}", "Bloodied4", "Down23"])
    expect(goblins).to_have_attribute("aria-current", "true")
    expect(goblins.locator(".acting")).to_have_text("1")
    expect(wolves).to_contain_text(in_order("Next", "Prone7"))
    assert faults_in_either_theme(tv) == []
    game.run("hide Wolf_19")
    expect(wolves).to_contain_text("×18")


def test_a_blast_accounts_for_every_target(game: Game) -> None:
    goblins = ",".join(f"Goblin_{n}" for n in range(1, 20))
    game.show(horde("damage Goblin_5 30", f"attack {goblins},Wolf_2,Wolf_9,Warlord --weapon Fireball"))
    told = in_order("Goblin 1–19,", "Wolf 2, 9,", "Warlord", "failed", "1 down", "−28")
    expect(stage(game.screen()).get_by_role("listitem")).to_have_text([told])


def test_two_combatants_fill_the_height_of_the_screen_with_large_faces(game: Game) -> None:
    game.show({"name": "Duel", "ruleset": "5e", "combatants": [MIRA, foe("Chief", 3)], "script": ["start"]})
    tv = game.screen()
    expect(cards(tv)).to_have_count(2)
    heights = "(all) => all.map((one) => one.offsetHeight)"
    assert sum(cards(tv).evaluate_all(heights)) > 0.7 * 1080
    assert min(cards(tv).locator(".portrait").evaluate_all(heights)) > 200


def test_a_crowd_with_no_two_alike_is_counted_by_side(game: Game) -> None:
    cast = [MIRA, *(foe(f"Rebel {n}b", 10) for n in range(70))]
    game.show(
        {"name": "Riot", "ruleset": "5e", "combatants": cast, "script": ["start", "damage Rebel_7b 99"]}
    )
    expect(cards(game.screen())).to_contain_text(["Mira", "×70EnemiesNextUnhurt×69Down×1"])


def test_an_unseen_attacker_has_no_name_or_face_on_the_stage(game: Game) -> None:
    game.show(ambush("start", "hide Ogre", "attack Borin --as Ogre --stay-hidden --roll 19 --damage 3"))
    tv = game.screen()
    expect(stage(tv)).to_contain_text(in_order("unseen", "Borin", "Hit", "−5"))
    expect(stage(tv).locator(".portrait.enemies")).to_have_count(0)
    assert "Ogre" not in tv.content()


def test_a_casting_is_staged_with_its_dice_and_what_it_does_to_each_target(game: Game) -> None:
    game.show(casters("Odo", "damage Hrolf 20", "setting dice manual", "cast cure_wounds Hrolf"))
    tv = game.screen()
    game.run("answer Odo 5")
    expect(stage(tv)).to_contain_text(in_order("Odo", "Cure Wounds", "Hrolf", "Healing59", "healed", "+9"))
