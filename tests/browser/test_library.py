"""Importing, finding, reading, changing and adding the library's creatures."""

import json

from playwright.sync_api import Route, expect

from tests.browser.axe import serious_faults
from tests.browser.fights import BORIN, MIRA, ambush
from tests.browser.game import Game, button, hit_points, row, target, until
from tests.browser.library import LURKER, block, drop, find, listed, paste, search
from tests.browser.patience import Patience
from tests.browser.preparing import enter, unfold
from tests.browser.test_looks import MARKUP

LIBRARY = "/tables/{table}/library"


def stored(game: Game, name: str) -> dict:
    (found,) = (r for r in game.table.request("GET", LIBRARY).json()["rows"] if r["name"] == name)
    return game.table.request("GET", f"{LIBRARY}/entries/{found['id']}").json()["sheet"]["creature"]


def test_a_pasted_stat_block_is_added_four_times_and_one_of_them_attacks(game: Game) -> None:
    game.show(ambush("start"))
    dm = game.console()
    paste(dm, LURKER)
    expect(button(block(dm, "Bog Lurker"), "Hooked Tongue")).to_contain_text("+4 · 1d6+2 piercing")
    expect(dm.get_by_role("list", name="Not fully understood")).to_contain_text("Swallow Light")
    dm.keyboard.type("4\n")
    expect(dm.get_by_label("Select Bog Lurker")).to_have_count(4)
    expect(dm.get_by_role("dialog")).to_have_count(0)

    game.run("setting dice manual")
    button(row(dm, "Bog Lurker 3"), "Bog Lurker 3").click()
    button(dm, "Stat block of Bog Lurker 3").click()
    button(block(dm, "Bog Lurker 3"), "Hooked Tongue").click()
    target(dm, "Borin").click()
    questions = dm.get_by_role("region", name="Questions")
    for question, face in (("Hooked Tongue attack", "12"), ("Hooked Tongue damage", "5")):
        expect(questions).to_contain_text(question)
        dm.keyboard.type(f"{face}\n")
    expect(hit_points(dm, "Borin")).to_have_text("23/30")
    attack = {"attacker": "Bog Lurker 3", "target": "Borin", "total": 16, "outcome": "hit"}
    assert game.table.summary()["attacks"] == [attack]


def test_dropped_files_are_previewed_in_turn_and_their_markup_stays_text(game: Game) -> None:
    game.theme = "light"
    game.show(ambush())
    game.expect_network_errors()
    marked = {
        "name": MARKUP,
        "hit_points": 5,
        "type": MARKUP,
        "texts": [{"section": "trait", "text": MARKUP}],
    }
    herd = [{"name": f"Yak {n}", "hit_points": n} for n in range(1, 61)]
    dm = game.console()
    bad = {"name": "Wisp", "hit_points": "many"}
    drop(dm, {"herd.json": json.dumps([marked, bad, *herd]), "notes.txt": "Buy snacks."})
    expect(block(dm, MARKUP).get_by_role("paragraph").last).to_have_text(MARKUP)
    expect(dm.get_by_role("list", name="Not read")).to_contain_text("Wisp")
    dm.get_by_label("Find in this file").fill("yak 5")
    dm.keyboard.press("PageDown")
    expect(block(dm, "Yak 59")).to_contain_text("Hit points 59")
    assert serious_faults(dm) == []
    dm.get_by_label("Import all that are listed").uncheck()
    dm.get_by_label("Import Yak 57").check()
    button(dm, "Import 51 creatures").click()
    expect(dm.get_by_role("heading", name="notes.txt")).to_be_visible()
    expect(dm.get_by_text("No creature was read")).to_be_visible()

    dm.keyboard.press("Escape")
    expect(find(dm, MARKUP)).to_contain_text(MARKUP)
    expect(dm.locator("img[src=x]")).to_have_count(0)
    find(dm, "Yak 57")
    expect(listed(dm)).to_have_count(50)
    expect(button(dm, "Add Yak 57")).to_be_visible()

    log = game.table.request("GET", "/encounters/{encounter}/export", params={"format": "jsonl"})
    drop(dm, {"ambush.jsonl": log.text})
    expect(dm.get_by_role("dialog", name="Audit log imported")).to_be_visible()
    drop(dm, {"ford.json": json.dumps(ambush() | {"name": "Ford"})})
    button(dm, "Open as a fight").click()
    expect(button(dm, "Fights: Ford")).to_be_visible()


def test_an_encounter_is_built_by_keyboard_with_its_difficulty_in_view(game: Game) -> None:
    game.show({"name": "Ford", "ruleset": "5e", "combatants": [MIRA | {"level": 3}, BORIN | {"level": 3}]})
    dm = game.console()
    dm.keyboard.type("b2 brmble")
    expect(dm.get_by_role("group", name="With these")).to_contain_text("Low 200 XP")
    dm.keyboard.press("Enter")
    expect(dm.get_by_role("group", name="Now")).to_contain_text("Low 200 XP")
    dm.keyboard.type("kiln")
    expect(dm.get_by_role("group", name="With these")).to_contain_text("Beyond high 900 XP")
    button(block(dm, "Kiln Drake"), "Hot Jaws").click()
    expect(dm.get_by_role("status", name="Roll")).to_contain_text("To hit")
    assert serious_faults(dm) == []

    search(dm).fill("")
    enter(dm.get_by_role("dialog"), {"Lowest challenge": "CR from 3", "Highest challenge": "CR up to 3"})
    expect(listed(dm).filter(has_not_text="CR 3")).to_have_count(0)
    dm.get_by_label("Type", exact=True).select_option("dragon")
    expect(listed(dm)).to_have_count(1)
    button(dm, "Rolled").click()
    enter(dm.get_by_role("dialog"), {"How many": "9", "Hidden": True})
    button(dm, "Add 9 \N{MULTIPLICATION SIGN} Kiln Drake").click()
    expect(dm.get_by_text("Added 9")).to_be_visible()
    drakes = [each for each in game.table.view()["combatants"] if each["name"].startswith("Kiln")]
    assert [each["hidden"] for each in drakes] == [True] * 9
    assert len({each["hit_points"] for each in drakes}) > 1
    button(dm.get_by_role("dialog"), "Undo").click()
    expect(dm.get_by_role("group", name="Now")).to_contain_text("Low 200 XP")
    dm.keyboard.press("Escape")
    expect(dm.get_by_role("group", name="Difficulty")).to_contain_text("Low 200 XP")
    expect(dm.get_by_label("Select Bramble Hound")).to_have_count(2)


def test_a_late_answer_never_replaces_a_newer_one_and_enter_waits_for_its_own(
    game: Game, patience: Patience
) -> None:
    dm = game.console()
    held: list[Route] = []
    dm.route(
        lambda url: "q=b&" in url or "q=kiln&" in url,
        lambda route: held.append(route) if len(held) < 2 else route.continue_(),
    )
    with patience.hurried():
        dm.keyboard.type("bb")
        until(dm, lambda: held)
        dm.keyboard.type("ramble")
        expect(block(dm, "Bramble Hound")).to_be_visible()
        held[0].continue_()
    assert listed(dm).count() == 1

    with patience.hurried():
        search(dm).fill("kiln")
        dm.keyboard.press("Enter")
        expect(button(dm, "Add to a new fight")).to_be_visible()
        until(dm, lambda: len(held) == 2)
        held[1].continue_()
    expect(dm.get_by_text("Added Kiln Drake.")).to_be_visible()
    dm.keyboard.press("Escape")
    expect(dm.get_by_role("region", name="Initiative order")).to_contain_text("1 combatant")
    expect(row(dm, "Kiln Drake")).to_be_visible()


def test_editing_an_import_loses_nothing_and_leaves_the_fight_alone(game: Game) -> None:
    game.table.request("POST", f"{LIBRARY}/imports", content=LURKER).raise_for_status()
    game.show(ambush("add bog_lurker", "start"))
    game.expect_network_errors()
    before = stored(game, "Bog Lurker")
    dm = game.console()
    button(dm, "Library").click()
    button(find(dm, "Bog Lurker"), "Edit").click()
    form = dm.get_by_role("dialog", name="Edit in the library")
    expect(form.get_by_label("Hit points", exact=True)).to_have_value("11")
    expect(form.get_by_label("Senses")).to_have_count(0)
    enter(form, {"Hit points": "lots"})
    button(form, "Done").click()
    expect(form.get_by_role("alert")).to_be_visible()
    unfold(form, "Description and traits")
    enter(form, {"Hit points": "25", "Text": "It looks like a stump."})
    button(form, "Done").click()
    expect(block(dm, "Bog Lurker")).to_contain_text("It looks like a stump.")
    texts = [before["texts"][0] | {"text": "It looks like a stump."}, *before["texts"][1:]]
    assert stored(game, "Bog Lurker") == before | {"hit_points": 25, "hit_dice": "5d6+8", "texts": texts}
    assert game.hit_points("Bog Lurker") == 11

    button(block(dm, "Bog Lurker"), "Copy").click()
    expect(form.get_by_label("Name", exact=True).first).to_have_value("Bog Lurker copy")
    enter(form, {"Name": "Bog Elder"})
    dm.keyboard.press("Tab")
    expect(block(dm, "Bog Elder")).to_be_visible()
    button(form, "Undo these changes").click()
    expect(block(dm, "Bog Lurker copy")).to_be_visible()
    dm.keyboard.press("Escape")
    button(dm, "Delete Bog Lurker copy").click()
    expect(listed(dm).filter(has_text="copy")).to_have_count(0)
    button(dm.get_by_role("dialog"), "Undo").click()
    expect(block(dm, "Bog Lurker copy")).to_be_visible()


def test_characters_are_kept_from_a_fight_or_written_and_join_the_players(game: Game) -> None:
    game.show(ambush("start", "damage Mira 5"))
    dm = game.console()
    button(dm, "Stat block of Mira").click()
    button(block(dm, "Mira"), "Save +0, wisdom").click()
    expect(dm.get_by_role("log")).to_contain_text("Mira rolls 1d20")
    dm.keyboard.press("i")
    button(dm, "Save to the library").click()
    button(dm, "Saved").click()
    expect(listed(dm).first).to_contain_text("Character")
    assert stored(game, "Mira")["hit_points"] == 24

    search(dm).fill("Quillon")
    button(dm, "Write it yourself").click()
    enter(dm.get_by_role("dialog"), {"Side": "Players", "Level": "4", "Hit points": "31"})
    button(dm, "Add to the library").click()
    expect(block(dm, "Quillon")).to_contain_text("Level 4")
    dm.keyboard.press("Enter")
    expect(hit_points(dm, "Quillon")).to_have_text("31/31")
    expect(button(game.phone(game.link("join")), "Quillon")).to_be_visible()
