"""A whole evening at one table, through the screens alone."""

from pathlib import Path

from playwright.sync_api import Page, expect

from tests.browser.game import Game, button, hit_points, roster_row, row, target
from tests.browser.history import correct_target, take_the_recap, watch_the_replay
from tests.browser.preparing import (
    Values,
    add_record,
    end_fight,
    enter,
    finish_creature,
    new_fight,
    start_creature,
    unfold,
)


def add(dm: Page, name: str, initiative: int, front: Values, more: Values, attack: str = "") -> None:
    form = start_creature(dm, {"Name": name, "Side": "Enemies", "Armour class": "13"} | front)
    if attack:
        add_record(form, "attack", attack, {"To hit": "4", "Damage": "1d6+2"})
    unfold(form, "More about this creature")
    enter(form, {"Fixed initiative": str(initiative)} | more)
    dm.keyboard.press("Tab")
    finish_creature(form)


def add_the_gunslinger(dm: Page) -> None:
    form = start_creature(dm, {"Name": "Mira", "Side": "Players", "Hit points": "24", "Armour class": "14"})
    pistol = add_record(form, "attack", "Pistol", {"Damage": "1d4"})
    unfold(pistol)
    enter(pistol, {"Add to Properties": "Ranged", "Range": "30/90", "Ammunition": "shot", "Capacity": "1"})
    enter(form, {"Add to Supplies": "shot"})
    dm.keyboard.press("Enter")
    enter(form.get_by_role("group", name="shot", exact=True), {"Amount": "5"})
    fireball = add_record(form, "attack", "Fireball", {"Damage": "12", "Damage type": "Fire"})
    unfold(fireball)
    button(fireball, "Add save").click()
    enter(fireball, {"Area": "20 ft. sphere", "DC": "13"})
    unfold(form, "More about this creature")
    enter(form, {"Fixed initiative": "15"})
    add_record(form, "defence", "Parry", {"Armour class bonus": "5"})
    finish_creature(form)


def prepare_two_fights(dm: Page) -> None:
    new_fight(dm, "The bridge", "Create", "5e")
    add_the_gunslinger(dm)
    add(dm, "Odo", 10, {"Side": "Players", "Hit points": "8"}, {}, "Mace")
    add(dm, "Goblin", 20, {"Hit points": "30", "How many": "3"}, {}, "Scimitar")
    add(dm, "Warlord", 5, {"Hit points": "80", "Hidden": True}, {})
    add(
        dm, "Hound", 1, {"Hit points": "60", "Waits as a reinforcement": True}, {"Add to Resistances": "fire"}
    )
    button(dm, "Fights").click()
    new_fight(dm, "The crypt", "Prepare unseen")
    add(dm, "Ghoul", 1, {"Hit points": "22"}, {})
    button(dm, "Back to their fight").click()
    expect(row(dm, "Warlord")).to_be_visible()


def roll(dm: Page, die: str, face: int) -> None:
    dm.get_by_label(f"Face of {die}").fill(str(face))
    dm.keyboard.press("Enter")


def attack(dm: Page, victim: str, face: int) -> None:
    button(dm, "Scimitar").click()
    target(dm, victim).click()
    roll(dm, "d20", face)


def pass_to(dm: Page, *names: str) -> None:
    for name in names:
        expect(button(dm, "Next turn")).not_to_have_attribute("aria-busy", "true")
        button(dm, "Next turn").click()
        expect(dm.get_by_role("banner")).to_contain_text(f"{name}'s turn")


def damage(dm: Page, name: str, amount: int) -> None:
    hit_points(dm, name).click()
    dm.keyboard.type(f"{amount}\n")
    expect(dm.get_by_role("dialog")).to_have_count(0)


def test_an_evening(game: Game, tmp_path: Path) -> None:
    # Two fights are prepared, with a hidden boss and reinforcements.
    dm = game.console()
    prepare_two_fights(dm)
    button(dm, "Settings").click()
    button(dm, "Real dice").click()
    expect(button(dm, "Real dice")).to_have_attribute("aria-pressed", "true")
    dm.keyboard.press("Escape")

    # The TV goes up, and two phones join. One rolls real dice.
    button(dm, "Seats").click()
    tv = game.open(dm.get_by_label("Link: Table screen").input_value(), 1920, 1080)
    mira, odo = game.join("Mira"), game.join("Odo")
    expect(dm.get_by_text("Connected", exact=True)).to_have_count(2)
    dm.keyboard.press("Escape")
    for name in ("More", "Real dice", "Play"):
        odo.get_by_role("button", name=name, exact=True).click()
    button(dm, "Start").click()
    expect(tv.get_by_role("heading", name="Goblin 1's turn")).to_be_visible()
    for secret in ("Warlord", "Hound", "Ghoul"):
        expect(tv.locator("body")).not_to_contain_text(secret)

    # Goblins attack, and a player defends with a reaction.
    attack(dm, "Mira", 12)
    button(mira.get_by_role("region", name="Question"), "Parry").click()
    expect(tv.get_by_role("region", name="Stage").get_by_text("Miss", exact=True)).to_be_visible()
    pass_to(dm, "Goblin 2")
    attack(dm, "Mira", 12)
    roll(dm, "d6", 5)
    expect(button(mira, "Hit points")).to_have_text("17/24")
    button(dm, "Bring in Hound").click()
    pass_to(dm, "Goblin 3", "Mira")

    # The gunslinger fires the last shot, and reloads.
    button(mira, "Pistol").click()
    target(mira, "Goblin 1").click()
    expect(roster_row(tv, "Mira")).to_contain_text("0/1")
    button(mira, "Reload Pistol").click()
    expect(roster_row(tv, "Mira")).to_contain_text("1/1")

    # A fireball meets mixed saves and a resistance.
    button(mira, "Fireball").click()
    saves = {"Goblin 2": 2, "Goblin 3": 19, "Hound": 2}
    for name in saves:
        target(mira, name).click()
    button(mira, "Use on 3 targets").click()
    for name, face in saves.items():
        question = dm.get_by_role("region", name="Questions").get_by_role("listitem").filter(has_text=name)
        question.get_by_label("Face of d20").fill(str(face))
        dm.keyboard.press("Enter")
        expect(question).to_have_count(0)
    for name, left in {"Goblin 2": "18/30", "Goblin 3": "24/30", "Hound": "54/60"}.items():
        expect(hit_points(dm, name)).to_have_text(left)
    button(mira, "End turn").click()
    expect(odo.get_by_role("heading", name="Your turn")).to_be_visible()
    button(odo.get_by_role("navigation"), "More").click()
    button(odo, "Concentrate").click()
    odo.keyboard.type("Bless\n")
    expect(row(dm, "Odo")).to_contain_text("oncentrating")
    button(odo.get_by_role("navigation"), "Play").click()
    button(odo, "End turn").click()

    # The boss appears, and the acting goblin dies on its own turn.
    expect(tv.get_by_role("heading", name="DM's turn")).to_be_visible()
    button(dm, "Reveal Warlord").click()
    expect(roster_row(tv, "Warlord")).to_be_visible()
    pass_to(dm, "Hound", "Goblin 1")
    damage(dm, "Goblin 1", 30)
    expect(roster_row(tv, "Goblin 1")).to_contain_text("Down")
    pass_to(dm, "Goblin 2")

    # The cleric drops, loses concentration and rolls a death save.
    attack(dm, "Odo", 15)
    roll(dm, "d6", 6)
    expect(button(odo, "Hit points")).to_have_text("0/8")
    expect(row(dm, "Odo")).not_to_contain_text("oncentrating")
    pass_to(dm, "Goblin 3", "Mira", "Odo")
    question = odo.get_by_role("region", name="Question")
    expect(question).to_contain_text("death sav", ignore_case=True)
    question.get_by_role("button", name="14", exact=True).click()
    expect(question).to_have_count(0)
    expect(dm.get_by_role("log")).to_contain_text("success")

    # "Wrong goblin!", noticed two actions later, is put right.
    damage(dm, "Goblin 2", 11)
    pass_to(dm, "Warlord", "Hound")
    correct_target(dm, "Goblin 2 takes 11", "Goblin 3")
    expect(hit_points(dm, "Goblin 2")).to_have_text("18/30")
    expect(hit_points(dm, "Goblin 3")).to_have_text("13/30")
    expect(dm.get_by_role("banner")).to_contain_text("Hound's turn")

    # A phone sleeps through three turns.
    game.expect_network_errors()
    mira.context.set_offline(True)
    expect(mira.get_by_text("Offline.")).to_be_visible()
    pass_to(dm, "Goblin 2", "Goblin 3", "Mira")
    expect(mira.get_by_role("heading", name="Hound's turn")).to_be_visible()
    mira.context.set_offline(False)
    expect(mira.get_by_role("heading", name="Your turn")).to_be_visible()
    button(mira, "Pistol").click()
    target(mira, "Warlord").click()
    expect(button(mira, "Reload Pistol")).to_be_visible()
    button(mira, "End turn").click()
    question.get_by_role("button", name="11", exact=True).click()
    expect(question).to_have_count(0)

    # The server is killed and restarted mid-attack.
    pass_to(dm, "Warlord", "Hound", "Goblin 2")
    attack(dm, "Mira", 19)
    expect(dm.get_by_label("Face of d6")).to_be_visible()
    with game.server_down():
        expect(dm.get_by_text("Offline.")).to_be_visible()
    expect(dm.get_by_text("Offline.")).to_have_count(0)
    roll(dm, "d6", 1)
    expect(button(mira, "Hit points")).to_have_text("14/24")
    expect(roster_row(tv, "Mira")).to_contain_text("14/24")

    # The fight ends; the table watches the replay and takes the recap.
    end_fight(dm)
    expect(tv.get_by_role("heading", name="The fight is over")).to_be_visible()
    watch_the_replay(dm, tv)
    expect(take_the_recap(mira, tmp_path).locator("body")).to_contain_text("The bridge")

    # The second fight starts on the same phones, with wounds and ammunition carried over.
    button(dm, "Next fight").click()
    button(dm, "Show The crypt").click()
    expect(row(dm, "Ghoul")).to_be_visible()
    button(dm, "Start").click()
    expect(mira.get_by_role("heading", name="Your turn")).to_be_visible()
    expect(button(mira, "Hit points")).to_have_text("14/24")
    expect(button(odo, "Hit points")).to_have_text("0/8")
    expect(button(mira, "Reload Pistol")).to_be_visible()
    expect(roster_row(tv, "Mira")).to_contain_text("Shot4")
    expect(roster_row(tv, "Ghoul")).to_be_visible()
