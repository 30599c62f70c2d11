"""The clauses of spells and features that limit or outlast their main effect."""

import pytest

from tests.support.fights import Bout, seat
from tests.support.reactors import OGRE, TOR, hero

FOE = OGRE | {"initiative": 1}


def casting(*spells, others=(TOR, FOE), edition="2014", **more):
    return Bout(hero("Ash", 40, {"sorcerer": 17}, spells=list(spells), **more), *others, edition=edition)


def test_a_death_ward_holds_against_massive_damage_once():
    bout = casting("Death Ward").run("cast death_ward Tor", "damage Tor 500")
    assert (bout["Tor"].hit_points, bout.conditions("Tor")) == (1, [])
    assert bout.run("damage Tor 500")["Tor"].has("dead")


@pytest.mark.parametrize("edition", ["2014", "2024"])
def test_a_death_ward_is_spent_on_an_instant_death(edition):
    bout = casting("Death Ward", "Power Word Kill", edition=edition)
    bout.run("cast death_ward Tor", "cast power_word_kill Tor")
    assert (bout["Tor"].hit_points, bout.conditions("Tor"), bout.prompts) == (60, [], [])


@pytest.mark.parametrize(("edition", "left"), [("2014", 1), ("2024", 0)])
def test_harm_kills_nobody_by_their_maximum_and_in_2014_leaves_a_hit_point(edition, left):
    bout = casting("Harm", edition=edition).run("cast harm Tor --damage-total 70", "answer Tor 1")
    assert (bout["Tor"].hit_points, bout.row("Tor").max_hit_points, bout["Tor"].has("dead")) == (
        left,
        1,
        False,
    )


def test_a_warding_bond_passes_on_the_blow_that_kills_its_bearer_and_no_later_one():
    bout = casting("Warding Bond", hit_points=500).run("cast warding_bond Tor", "damage Tor 300")
    assert (bout["Tor"].has("dead"), bout["Ash"].hit_points) == (True, 350)
    assert bout.run("damage Tor 20")["Ash"].hit_points == 350


def test_each_acid_arrow_burns_again():
    bout = casting("Acid Arrow", others=[FOE]).run(*["cast acid_arrow Ogre --roll 15 --damage 1,1,1,1"] * 2)
    bout.run("next", "next", "answer Ash 2,2", "answer Ash 3,3")
    assert (bout["Ogre"].hit_points, bout.conditions("Ogre")) == (200 - 8 - 10, [])


def test_each_check_of_a_dispelling_names_its_spell():
    bout = casting("Dispel Magic", "Death Ward", "Stoneskin")
    bout.run("cast death_ward Tor", "cast stoneskin Tor", "cast dispel_magic Tor")
    assert [asked.call.name for asked in bout.fight.saves.values()] == [
        "Dispel Magic on death ward",
        "Dispel Magic on stoneskin",
    ]


def test_an_invocations_spell_takes_a_slot_and_its_one_use_of_the_day():
    bout = Bout(hero("Ash", 40, {"warlock": 5}, features=["Mire the Mind"]), FOE, dice="auto")
    assert bout.run("cast slow Ogre")["Ash"].pools["pact_slot"] == 1
    assert bout.refusal("cast slow Ogre").code == "no-supply"
    assert bout.run("end", "rest short")["Ash"].pools["mire_the_mind"] == 0
    assert bout.run("rest long")["Ash"].pools["mire_the_mind"] == 1


@pytest.mark.parametrize(("edition", "more", "left"), [("2014", 1, 0), ("2014", 12, 12), ("2024", 1, 4)])
def test_in_2014_heroism_takes_its_own_temporary_hit_points_away(edition, more, left):
    bout = casting("Heroism", edition=edition).run("cast heroism Tor", "next", f"temp Tor {more}")
    assert bout.run("clear Ash concentrating")["Tor"].temp_hit_points == left


def test_in_2014_a_false_life_is_gone_after_its_hour():
    bout = casting("False Life").run("cast false_life --damage 4", "end", "wait 30 minutes")
    assert [bout["Ash"].temp_hit_points, bout.run("rest short")["Ash"].temp_hit_points] == [8, 0]


def test_a_sorcerous_burst_adds_a_die_for_each_8():
    bout = casting("Sorcerous Burst", edition="2024").run(
        "cast sorcerous_burst Ogre --roll 15 --damage 8,1,1,1"
    )
    assert bout.run("answer Ash 5")["Ogre"].hit_points == 200 - 16


@pytest.mark.parametrize("first", [2, 10])
def test_in_2024_resistance_lessens_one_damage_a_turn(first):
    bout = casting("Resistance", edition="2024").run("cast resistance Tor --option fire")
    bout.chance.faces = [3, 3]
    bout.run(f"damage Tor {first} fire", "damage Tor 10 fire", "next", "damage Tor 10 fire")
    assert 60 - bout["Tor"].hit_points == max(0, first - 3) + 10 + 7


@pytest.mark.parametrize(
    ("features", "edges"), [([], [set(), set()]), (["Devil's Sight"], [{"advantage"}, {"disadvantage"}])]
)
@pytest.mark.parametrize("inside", ["Ash", "Ash,Ogre"])
def test_devils_sight_pierces_darkness(features, edges, inside):
    bout = casting("Darkness", features=features).run(f"cast darkness {inside}")
    found = []
    for line in ("attack Ogre", "attack Ash --as Ogre"):
        plan = bout.run(line).fight.prompts[list(bout.fight.prompts)[-1]].plan
        gives = {reason.gives for reason in plan.reasons} - {"note"}
        found.append(gives if len(gives) == 1 else set())
    assert found == edges


def test_in_2024_a_prayer_heals_a_creature_once_between_long_rests():
    pray = "cast prayer_of_healing Tor --as Ash --damage 1,1"
    bout = casting("Prayer of Healing", edition="2024").run("end", "damage Tor 20", pray, pray)
    assert bout["Tor"].hit_points == 42
    assert bout.run("rest long", "damage Tor 20", pray)["Tor"].hit_points == 42


def test_there_are_ten_goodberries():
    bout = casting("Goodberry").run("damage Tor 20", "cast goodberry", *["do goodberry Tor"] * 10)
    assert (bout["Tor"].hit_points, bout.refusal("do goodberry Tor").code) == (50, "not-allowed")


def test_a_guardian_of_faith_leaves_once_it_has_dealt_60_damage():
    bout = casting("Guardian of Faith").run("cast guardian_of_faith")
    bout.run("do guardian_of_faith Ogre,Tor --roll 1,1", "do guardian_of_faith Ogre --roll 20")
    assert bout["Ash"].effect("guardian of faith").level == 10
    assert bout.run("do guardian_of_faith Ogre --roll 1").conditions("Ash") == []


@pytest.mark.parametrize(("edition", "dice"), [("2014", 1), ("2024", 2)])
def test_in_2024_a_heightened_spell_hinders_its_one_targets_later_saves(edition, dice):
    others = [FOE, FOE | {"name": "Brute", "initiative": 0}]
    bout = casting("Hold Person", others=others, edition=edition, features=["Heightened Spell"])
    bout.run("cast hold_person Ogre,Brute --slot 3 --with heightened:Ogre --roll 1,1,1", "next", "next")
    assert len(bout.dice_asked) == dice
    assert bout.run("next").prompts[-1] == ("Brute", "save")
    assert len(bout.dice_asked) == 1


def test_a_monk_throws_a_missile_back_for_a_ki_point():
    bout = Bout(hero("Ash", 1, {"monk": 5}), OGRE).run(
        "do return_missile Ogre --roll 10 --damage 3", by=seat("Ash")
    )
    assert (bout.attacks, bout["Ogre"].hit_points, bout["Ash"].pools["ki"]) == ([(17, "hit")], 193, 4)
