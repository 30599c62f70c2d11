import pytest

from tests.support.creatures import HAG, PELL, RAT, WREN, armed
from tests.support.fights import Bout, seat

BLAST = {"name": "Blast", "damage": "2d6", "area": "cone", "properties": ["spell"], "cost": "slot"}
STING = {"name": "Sting", "to_hit": 5, "damage": "1d4", "damage_type": "piercing"}
VENOM = {"ability": "con", "dc": 13, "damage": "2d6", "damage_type": "poison", "condition": "poisoned"}


def health(bout):
    return [row["hit_points"] for row in bout.summary()["combatants"]]


def test_several_targets_are_asked_at_the_same_time():
    bout = Bout(WREN, PELL, HAG).run("save Wren,Pell,mire dex 14")
    assert bout.prompts == [("Wren", "save"), ("Pell", "save"), ("Mire Hag", "save")]


@pytest.mark.parametrize(("half", "pell"), [("--half", 24 - 4), ("", 24)])
def test_one_damage_roll_gives_half_or_none_on_a_success(half, pell):
    bout = Bout(WREN, PELL).run(f"save Wren,Pell dex 14 --damage-roll 2d8 {half} --roll 12,11 --damage 4,5")
    assert health(bout) == [40 - 9, pell]


@pytest.mark.parametrize("place", range(3))
def test_the_answers_may_come_in_any_order(place):
    answers = ["answer Pell 2", "answer rat 19"]
    answers.insert(place, "answer dm 3,4")
    bout = Bout(WREN, PELL, RAT).run("save Pell,rat dex 14 --damage-roll 2d6 --half", *answers)
    assert (health(bout), bout.prompts) == ([40, 17, 6], [])


def test_a_success_halves_before_resistance_does():
    bout = Bout(WREN | {"resistances": ["cold"]})
    assert health(bout.run("save Wren con 5 --damage-roll 15 --type cold --half --roll 10")) == [37]


def test_a_failure_lays_the_condition():
    bout = Bout(WREN, PELL).run("save Wren,Pell str 12 --on-fail prone --roll 8,12")
    assert (bout.conditions("Wren"), bout.conditions("Pell")) == ([], ["prone"])


def test_a_listed_save_bonus_takes_the_abilitys_place():
    bout = Bout(WREN | {"saves": {"con": 5}}).run("save Wren con 15 --on-fail prone --roll 10")
    assert "10 + 5 (CON save +5) = 15 vs DC 15: SAVED" in bout.log()[-1]


def test_a_natural_twenty_is_no_sure_save():
    assert Bout(WREN).run("save Wren wis 21 --on-fail prone --roll 20").conditions("Wren") == ["prone"]


def test_cover_helps_a_dexterity_save():
    assert Bout(WREN).run("save Wren dex 13 --cover half --on-fail prone --roll 10").conditions("Wren") == []


def test_a_players_area_spell_pays_once_and_sets_its_own_dc():
    bout = Bout(armed(PELL, BLAST), HAG, RAT).run("attack mire,rat --damage 3,4", by=seat("Pell"))
    bout.run("answer mire 12", "answer rat 13")
    assert (health(bout), bout.attacks, bout.row("Pell").pools[0].value) == ([24, 80, 2], [], 1)


def test_a_player_cannot_roll_the_targets_saves():
    assert Bout(armed(PELL, BLAST), HAG).refusal("attack mire --roll 1", seat("Pell")).code == "invalid"


def test_a_save_rides_on_a_hit_and_not_on_a_miss():
    bout = Bout(WREN, armed(HAG, STING | {"save": VENOM})).run("next", "attack Wren --roll 2")
    assert bout.prompts == []
    bout.run("attack Wren --roll 15 --damage 2,3,4", "answer Wren 10")
    assert (health(bout), bout.conditions("Wren")) == ([40 - 2 - 7, 83], ["poisoned"])


def test_a_critical_does_not_double_the_damage_of_a_riding_save():
    bout = Bout(WREN, armed(HAG, STING | {"save": VENOM})).run("next", "attack Wren --roll 20 --damage 1,1")
    assert bout.dice_asked == ["d6", "d6"]


def test_a_target_that_leaves_holds_up_nobody():
    bout = Bout(WREN, HAG, RAT).run("save mire,rat dex 15 --damage-roll 1d6", "answer rat 1", "remove mire")
    assert (health(bout.run("answer dm 4")), bout.prompts) == ([40, 5], [])


def test_a_target_that_has_left_takes_no_damage():
    bout = Bout(WREN, HAG, RAT).run("save mire,rat dex 15 --damage-roll 1d6 --roll 1,1", "remove mire")
    assert not [line for line in bout.run("answer dm 4").log() if line.startswith("Mire Hag takes")]


def test_saves_already_rolled_are_not_lost_when_the_acting_creature_leaves():
    bout = Bout(WREN, HAG).run("next", "save Wren dex 15 --damage-roll 2d6 --roll 2 --as mire", "remove mire")
    assert bout.prompts == [("dm", "damage")]
    assert health(bout.run("answer dm 3,4")) == [33]
