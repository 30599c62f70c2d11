"""A player takes back their own last action, and learns nothing by whether they can."""

import pytest

from projections.audience import THE_TABLE
from tests.support.casters import OGRE
from tests.support.entries import effect, node, trigger, with_trait
from tests.support.fights import Bout, seat
from tests.support.random_fights import Mirror, plain
from tests.support.twins import without_ids

ME = seat("Tor")
PISTOL = {"name": "Pistol", "to_hit": 5, "damage": "1d8", "capacity": 2, "ammo": "belt"}
TOR = {
    "name": "Tor",
    "side": "players",
    "initiative": 20,
    "hit_points": 40,
    "classes": {"barbarian": 1, "wizard": 17},
    "supplies": {"belt": 1},
    "counters": {"grit": 2},
    "attacks": [PISTOL],
    "spells": ["Bless", "Hunter's Mark", "Hold Person", "Power Word Stun", "Cure Wounds"],
}
PELL = {"name": "Pell", "side": "players", "initiative": 1, "hit_points": 20}
LURKER = {"name": "Lurker", "initiative": 0, "hit_points": 9, "hidden": True}
BREATH = {"name": "Breath", "damage": "2d6", "save": {"ability": "dex", "dc": 10}, "recharge": 5}


def fight(ogre=OGRE, *more):
    return Bout(TOR, PELL, ogre, *more).run(
        "attack Ogre --roll 1", "next", "next", "next", *["next"] * len(more)
    )


def offered(bout):
    return bout.view(ME).history.undo


@pytest.mark.parametrize(
    ("line", "label"),
    [
        ("attack Ogre", "Pistol"),
        ("reload", "Reload"),
        ("condition Tor prone", "Prone"),
        ("cast bless Tor,Pell", "Bless"),
        ("cast hunter's_mark Ogre", "Hunter's Mark"),
        ("cast hold_person Pell", "Hold Person"),
        ("do rage", "Rage"),
        ("do dodge", "Dodge"),
        ("damage Tor 50", "50 damage"),
        ("heal Tor 1", "Healing"),
        ("spend grit", "Tor"),
        ("delay", "Delay"),
        ("next", "End turn"),
    ],
)
def test_a_player_takes_back_what_showed_them_nothing(line, label):
    bout = fight()
    before, phone = bout.fight, Mirror(bout, ME)
    phone.follow(bout.send(line, ME))
    assert phone.view["history"]["undo"][0].startswith(label)
    assert bout.view(seat("Pell")).history.undo == ()
    phone.follow(bout.send("undo", ME))
    assert (bout.fight, phone.view["history"]["undo"]) == (before, [])


@pytest.mark.parametrize(
    "line",
    [
        "attack Ogre --dice auto",
        "attack Ogre --adv --roll 2",
        "roll 1d20 --dice auto",
        "roll 1d20 --secret --dice auto",
        "cast cure_wounds Tor --dice auto",
        "cast power_word_stun Ogre",
    ],
)
@pytest.mark.parametrize("hit_points", [100, 200])
def test_a_roll_or_what_tells_of_a_foe_is_final(line, hit_points):
    bout = fight(OGRE | {"hit_points": hit_points}).run(line, by=ME)
    assert (offered(bout), bout.refusal("undo", ME).code) == ((), "forbidden")


@pytest.mark.parametrize("does", [node("damage", dice="2"), effect("frightened")])
def test_ending_a_turn_is_final_once_it_has_shown_a_foes_trait(does):
    ogre = with_trait(OGRE, "Aura", trigger("turn-start", does))
    bout = fight(ogre).run("next", by=ME)
    assert (offered(bout), bout.refusal("undo", ME).code) == ((), "forbidden")


@pytest.mark.parametrize("line", ["reload", "next", "condition Tor cursed", "do rage", "attack Ogre"])
def test_the_button_and_what_an_undo_leaves_are_the_same_whatever_is_secret(line):
    stirring = trigger("other-turn-start", node("roll", dice="1d6"), effect("alert", duration="this turn"))
    plain = fight(OGRE, LURKER)
    secretive = fight(OGRE, with_trait(LURKER, "Stirs", stirring))
    secretive.run("condition Tor cursed --secret")
    seen = []
    for bout in (plain, secretive):
        bout.run(line, by=ME)
        button = offered(bout)
        bout.run("undo", by=ME)
        seen.append((button, [(entry.undone, len(entry.lines)) for entry in bout.view(ME).log]))
    assert seen[0] == seen[1]
    assert seen[0][0]


UNSEEN = (
    "damage Lurker 3",
    "condition Tor cursed --secret",
    "add Spy --hp 5 --initiative 3 --hidden",
    "condition Spy prone",
    "set Ogre ac 15",
    "roll 1d20 --secret --roll 4",
)


@pytest.mark.parametrize("line", ["reload", "next", "condition Tor prone", "do rage", "attack Ogre"])
def test_an_undo_after_the_dms_unseen_actions_looks_the_same_and_keeps_them(line):
    frames = []
    for unseen in ((), UNSEEN):
        bout = fight(OGRE, LURKER).run(line, by=ME)
        screens = [Mirror(bout, audience) for audience in (ME, seat("Pell"), THE_TABLE)]
        undo = bout.run(*unseen).send("undo", ME)
        for screen in screens:
            screen.follow(undo)
        views = [plain(bout.view(screen.audience)) for screen in screens]
        frames.append(without_ids([[screen.frames for screen in screens], views]))
    assert frames[0] == frames[1]
    assert (bout["Lurker"].hit_points, bout["Ogre"].creature.armor_class) == (6, 15)
    assert (bout.conditions("Tor"), bout.conditions("Spy"), bout.prompts) == (["cursed"], ["prone"], [])


def test_what_the_dm_built_on_the_undone_action_goes_with_it_and_the_dm_is_told():
    bout = fight(OGRE | {"attacks": [BREATH]}, LURKER)
    bout.run("attack Pell --as Ogre --weapon breath --roll 20 --damage 1,1").run("next", by=ME)
    bout.run("answer Ogre 6", "damage Lurker 3").run("undo", by=ME)
    assert (bout.turn[1], bout["Ogre"].pools["Breath"], bout["Lurker"].hit_points) == ("Tor", 0, 6)
    notice, _ = bout.log()[-2:]
    assert notice.startswith("Tor's undo also took back what depended on it: Ogre")
    assert "Breath" in notice
    assert "took back" not in str(bout.view(ME))
    assert bout.run("undo")["Lurker"].hit_points == 9


def test_the_notice_of_what_an_undo_took_does_not_stand_in_the_way_of_redo():
    bout = fight(OGRE | {"attacks": [BREATH]})
    bout.run("attack Pell --as Ogre --weapon breath --roll 20 --damage 1,1").run("next", by=ME)
    recharged = bout.run("answer Ogre 6").fight
    assert "took back" in bout.run("undo", by=ME).log()[-1]
    assert bout.run("redo").fight == recharged


def test_an_unseen_correction_of_an_unseen_action_outlasts_a_players_undo():
    bout = fight(OGRE, LURKER).run("reload", by=ME).run("damage Lurker 8")
    bout.run(f"correct {bout.view().position} --amount 2").run("undo", by=ME)
    assert bout["Lurker"].hit_points == 7
    damage = bout.view().log[-2]
    assert (damage.corrected, damage.undone) == (True, False)
    assert bout.run(f"correct {damage.position} --amount 5")["Lurker"].hit_points == 4


def test_an_action_that_the_player_saw_ends_the_offer():
    bout = fight().run("reload", by=ME).run("damage Ogre 3")
    assert (offered(bout), bout.refusal("undo", ME).code) == ((), "forbidden")


@pytest.mark.parametrize("kind", ["humanoid", "giant"])
def test_a_spell_cannot_be_taken_back_once_it_has_tried_a_foes_type(kind):
    bout = fight(OGRE | {"type": kind}).run("cast hold_person Ogre", by=ME)
    assert (offered(bout), bout.refusal("undo", ME).code) == ((), "forbidden")


def test_the_dm_can_restore_what_a_player_took_back():
    bout = fight().run("do rage", by=ME)
    raging = bout.fight
    assert bout.run("undo", by=ME).run("redo").fight == raging
