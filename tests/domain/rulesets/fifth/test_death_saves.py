import pytest

from tests.support.creatures import HAG, PELL, WREN, armed
from tests.support.fights import Bout


@pytest.fixture
def bout():
    """Wren is down, on the hag's turn."""
    return Bout(WREN, HAG).run("next", "damage Wren 40")


def tally(bout):
    pools = bout.summary()["combatants"][0]["pools"]
    return pools.get("death_successes", 0), pools.get("death_failures", 0)


def saves(bout, *faces):
    for face in faces:
        bout.run("next", f"answer Wren {face}", "next")
    return bout


def test_at_zero_a_character_is_unconscious_and_saves_as_its_turn_starts(bout):
    assert ("unconscious" in bout.conditions("Wren"), bout.prompts) == (True, [])
    assert (bout.run("next").prompts, bout.dice_asked) == ([("Wren", "death-save")], ["d20"])


@pytest.mark.parametrize(("face", "expected"), [(10, (1, 0)), (19, (1, 0)), (9, (0, 1)), (1, (0, 2))])
def test_ten_succeeds_with_no_ability_added_and_a_one_fails_twice(bout, face, expected):
    assert tally(saves(bout, face)) == expected


def test_a_twenty_brings_back_one_hit_point(bout):
    saves(bout, 4, 20)
    assert (bout.row("Wren").hit_points, tally(bout), bout.conditions("Wren")) == (1, (0, 0), ["prone"])


def test_three_successes_make_it_stable_and_it_rolls_no_more(bout):
    saves(bout, 12, 3, 12, 3, 12).run("next")
    assert ({"stable", "unconscious"} <= set(bout.conditions("Wren")), tally(bout)) == (True, (0, 0))
    assert bout.prompts == []


def test_three_failures_kill_and_the_dead_take_no_turns(bout):
    assert "dead" in saves(bout, 5, 12, 1).conditions("Wren")
    assert bout.run("next").turn[1] == "Mire Hag"


def test_damage_while_down_is_a_failure_and_ends_stability(bout):
    bout.run("condition Wren stable", "damage Wren 1")
    assert (tally(bout), "stable" in bout.conditions("Wren")) == ((0, 1), False)


def test_a_critical_while_down_is_two_failures_and_its_extra_damage_no_more(bout):
    assert tally(bout.run("attack Wren --roll 12,12 --damage 1,1,1,1", "extra 2")) == (0, 2)


def test_extra_damage_on_the_blow_that_felled_it_is_no_failure():
    bout = Bout(WREN, HAG).run("next", "damage Wren 36", "attack Wren --roll 12 --damage 1,1", "extra 2")
    assert tally(bout) == (0, 0)


def test_extra_damage_that_gets_past_temporary_hit_points_while_down_is_a_failure(bout):
    assert tally(bout.run("temp Wren 7", "attack Wren --roll 12,12 --damage 1,1,1,1", "extra 2")) == (0, 2)


@pytest.mark.parametrize(
    ("lines", "dead"), [([79], False), ([80], True), ([40, 39], False), ([40, 40], True)]
)
def test_damage_left_over_that_equals_the_maximum_kills(lines, dead):
    assert ("dead" in Bout(WREN, HAG).run(*(f"damage Wren {n}" for n in lines)).conditions("Wren")) == dead


def test_extra_damage_counts_towards_massive_damage():
    bout = Bout(PELL, armed(HAG, {"name": "Maul", "to_hit": 9, "damage": "40"}))
    assert "dead" in bout.run("next", "attack Pell --roll 12", "extra 8").conditions("Pell")


def test_healing_clears_the_saves_and_withdraws_the_prompt(bout):
    saves(bout, 12, 3).run("next", "heal Wren 2")
    assert (tally(bout), bout.prompts, bout.conditions("Wren")) == ((0, 0), [], ["prone"])


def test_healing_does_not_raise_the_dead_unless_the_dm_overrules(bout):
    assert saves(bout, 1, 1).refusal("heal Wren 5").code == "not-allowed"
    assert (bout.run("heal Wren 5 --force").conditions("Wren"), tally(bout)) == (["prone"], (0, 0))


def test_an_enemy_rolls_death_saves_only_with_the_feature():
    assert Bout(WREN, HAG).run("damage mire 83", "next").prompts == []
    lingering = Bout(WREN, HAG | {"features": ["death-saves"]})
    assert lingering.run("damage mire 83", "next").prompts == [("Mire Hag", "death-save")]


def test_setting_hit_points_of_the_dead_brings_them_back_into_the_order(bout):
    assert bout.run("damage Wren 40", "set Wren hp 10 --force", "next").turn == (2, "Wren")
