"""What an action keeps, and what it does not do twice, when a correction changes its target."""

import pytest

from tests.domain.rulesets import casts
from tests.domain.test_corrections import GOBLINS, fight, hit_points, line
from tests.support.creatures import HAG, PELL, SHIELD, WREN
from tests.support.fights import Bout, seat

FANG = {"name": "Fang", "to_hit": 5, "damage": "1d4", "save": {"dc": 15, "damage": "2d6 poison"}}
VIPER = {"name": "Viper", "initiative": 30, "hit_points": 9, "attacks": [FANG]}
GHOULS = casts.GHOUL | {"count": 3}
ALLY = casts.ODO | {"name": "Ada", "initiative": 16}
SPEAR = "attack ghoul_1 --weapon alchemical --roll 8 --damage 2,3"


def bitten():
    bout = Bout(VIPER, GOBLINS)
    wrong = line(bout, "attack goblin_1 --roll 15 --damage 2,5,6")
    return bout.run("answer goblin_1 3"), wrong


def test_the_damage_of_a_save_that_rides_on_the_hit_is_not_rolled_again():
    bout, wrong = bitten()
    bout.run(f"correct {wrong} --target goblin_2", "answer goblin_2 19")
    assert (hit_points(bout, "Goblin 1", "Goblin 2"), bout.prompts) == ([20, 20 - 2 - 5], [])


@pytest.mark.parametrize("amount", [15, 4])
def test_a_corrected_amount_includes_the_damage_of_that_save(amount):
    bout, wrong = bitten()
    bout.run(f"correct {wrong} --amount {amount}", f"correct {wrong} --target goblin_2", "answer goblin_2 3")
    assert (hit_points(bout, "Goblin 1", "Goblin 2"), bout.prompts) == ([20, 20 - amount], [])


def test_plain_damage_stays_magical():
    bout = Bout(WREN, HAG, GOBLINS | {"resistances": ["slashing from nonmagical attacks"]})
    wrong = line(bout, "damage mire 8 slashing --magical")
    bout.run(f"correct {wrong} --target goblin_1", f"correct {wrong} --target goblin_2")
    assert hit_points(bout, "Goblin 1", "Goblin 2") == [20, 12]


def test_a_larger_amount_is_not_resisted_again():
    bout = Bout(WREN, GOBLINS | {"resistances": ["all"]})
    bout.run(f"correct {line(bout, 'damage goblin_1 8')} --amount 10")
    assert hit_points(bout, "Goblin 1") == [10]


def test_the_attack_keeps_a_bonus_that_it_used_up_and_leaves_a_later_one_alone():
    bout = fight().run("condition wren smite --bonus 1d6 --to damage --once")
    wrong = line(bout, "attack goblin_1 --roll 10 --damage 5,6")
    bout.run("condition wren fury --bonus 1 --to damage --once", f"correct {wrong} --target goblin_2")
    assert (hit_points(bout, "Goblin 2"), bout.conditions("Wren")) == ([20 - 5 - 4 - 6], ["fury"])


def test_added_damage_outlasts_a_later_hit_while_the_new_target_thinks():
    bout = Bout(WREN, PELL | {"defenses": [SHIELD]}, HAG)
    claw = "attack wren --as mire --roll 10 --damage 2,2"
    wrong = line(bout, claw)
    bout.run("extra 1d6 --damage 3 --as mire", f"correct {wrong} --target pell", claw, "answer pell none")
    assert hit_points(bout, "Pell") == [14]


def test_no_name_makes_real_dice_pass_for_the_servers():
    bout = Bout(WREN | {"name": "the server"}, HAG)
    bout.send("roll d20 --roll 20", seat("the server"))
    assert "real dice" in bout.log()[-1]


@pytest.mark.parametrize(("choice", "left", "injuries"), [("max-damage", 70 - 6 - 2, 0), ("injury", 65, 1)])
def test_a_criticals_chosen_effect_is_not_asked_for_again(choice, left, injuries):
    bout = casts.openhero(casts.DRONE)
    wrong = line(bout, "attack drone --weapon brand --roll 20")
    bout.run(f"answer flux {choice}", "answer flux 2,3" if injuries else "answer flux 2")
    golem = bout.run(f"correct {wrong} --target golem")["Golem"]
    assert (bout.prompts, golem.hit_points, golem.pools["injuries"]) == ([], left, injuries)


def burst():
    """The spear hits Ghoul 1 for 7, and its burst takes 4 from Ghoul 3. It would miss the Warden."""
    bout = casts.delvers(GHOULS, casts.WARDEN)
    wrong = line(bout, SPEAR)
    return bout.run("answer dm ghoul_3", "answer ghoul_3 1", "answer odo 4"), wrong


def test_a_burst_stands_and_a_head_that_was_loaded_since_is_not_spent():
    bout, wrong = burst()
    bout.run("reload alchemical", f"correct {wrong} --target ghoul_2")
    assert (hit_points(bout, "Ghoul 1", "Ghoul 2", "Ghoul 3"), bout.prompts) == ([40, 33, 36], [])
    assert bout["Odo"].loaded["Alchemical Spear"] == 1


def test_a_hit_that_becomes_a_miss_keeps_its_head_and_catches_nobody_until_it_hits_again():
    bout, wrong = burst()
    bout.run(f"correct {wrong} --target warden")
    assert (hit_points(bout, "Ghoul 1", "Ghoul 3"), bout.conditions("Ghoul 3")) == ([40, 40], [])
    assert bout["Odo"].loaded["Alchemical Spear"] == 1
    bout.run(f"correct {wrong} --target ghoul_2")
    assert (bout.prompts, bout["Odo"].loaded["Alchemical Spear"]) == ([("dm", "burst")], 0)


def test_one_who_was_caught_in_the_burst_takes_the_hit_in_its_place():
    bout, wrong = burst()
    assert hit_points(bout.run(f"correct {wrong} --target ghoul_3"), "Ghoul 1", "Ghoul 3") == [40, 33]


@pytest.mark.parametrize(("target", "clouds"), [("ghoul_2", 1), ("warden", 0)])
def test_a_head_of_smoke_leaves_one_cloud_and_only_on_a_hit(target, clouds):
    bout = casts.delvers(GHOULS, casts.WARDEN, odo={"supplies": {"smoke": 1}})
    bout.run("set odo Alchemical_Spear 0", "reload alchemical --ammo smoke")
    wrong = line(bout, "attack ghoul_1 --weapon alchemical --roll 8 --damage 2")
    assert len(bout.run(f"correct {wrong} --target {target}").fight.scene) == clouds


def gangs_up(bout, target):
    return "Gang Up" in bout.send(f"attack {target} --as ada --showmods").previews[0].text


def test_gang_up_follows_the_corrections_of_each_attack():
    bout = casts.delvers(ALLY, GHOULS)
    first, second = (line(bout, "attack ghoul_1 --roll 2") for _ in range(2))
    bout.run(f"correct {first} --target ghoul_2")
    assert (gangs_up(bout, "ghoul_1"), gangs_up(bout, "ghoul_2")) == (True, True)
    bout.run(f"correct {second} --cancel")
    assert (gangs_up(bout, "ghoul_1"), gangs_up(bout, "ghoul_2")) == (False, True)


def test_a_corrected_attack_counts_in_the_round_that_it_was_made():
    bout = casts.delvers(ALLY, GHOULS)
    wrong = line(bout, "attack ghoul_1 --roll 2")
    bout.run(*["next"] * 5, f"correct {wrong} --target ghoul_2")
    assert (bout.turn, gangs_up(bout, "ghoul_2")) == ((2, "Odo"), False)
    assert bout["Odo"].melee == {bout["Ghoul 2"].id: 1}


def test_a_cancelled_attack_leaves_nobody_engaged():
    bout = casts.delvers(GHOULS)
    bout.run(f"correct {line(bout, 'attack ghoul_1 --roll 2')} --cancel", "attack odo --as ghoul_2 --charge")
    assert bout.prompts == [("Odo", "first-strike")]


@pytest.mark.parametrize(("had", "asked"), [(16, ("dm", "knock-on")), (17, ("Wren", "damage"))])
def test_a_miss_that_becomes_a_hit_is_put_to_the_dm_if_its_damage_may_fell(had, asked):
    bout = fight().run(f"set goblin_1 hp {had}")
    bout.run(f"correct {line(bout, 'attack mire --roll 6')} --target goblin_1")
    assert bout.prompts == [asked]


def test_the_dice_that_the_dm_was_asked_about_are_those_that_land():
    bout = fight(dice="auto").run("set goblin_1 hp 10")
    wrong = line(bout, "attack mire --roll 6")
    bout.chance.faces = [9, 1]
    bout.run(f"correct {wrong} --target goblin_1")
    assert [prompt.title for prompt in bout.view().prompts] == [
        "Put right, this will bring Goblin 1 down. Go ahead?"
    ]
    assert hit_points(bout.run("answer dm yes"), "Goblin 1") == [0]


def test_an_area_is_put_to_the_dm_if_a_failed_save_would_fell_its_new_target():
    bout = fight()
    wrong = line(bout, "save mire dex 12 --damage-roll 4d6 --roll 2 --damage 6,6,6,6")
    assert bout.run(f"correct {wrong} --target goblin_1").prompts == [("dm", "knock-on")]
