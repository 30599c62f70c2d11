import pytest

from tests.support.creatures import HAG, PELL, RAT, armed
from tests.support.fights import Bout


@pytest.fixture
def bout():
    return Bout(PELL | {"hit_points": 60}, HAG, RAT).run(
        "concentrate Web", "condition mire,rat restrained --concentration"
    )


def held(bout):
    return [bout.conditions(name) for name in ("Pell", "Mire Hag", "Rat")]


HELD = [["concentrating"], ["restrained"], ["restrained"]]


@pytest.mark.parametrize(("damage", "dc"), [(1, 10), (21, 10), (22, 11), (35, 17)])
def test_the_save_is_against_ten_or_half_the_damage_and_failing_ends_every_linked_effect(bout, damage, dc):
    assert held(bout.run(f"damage Pell {damage}", f"answer Pell {dc}")) == HELD
    assert held(bout.run("undo", f"damage Pell {damage}", f"answer Pell {dc - 1}")) == [[], [], []]


def test_no_damage_calls_for_no_save_but_damage_to_temporary_hit_points_does(bout):
    assert bout.run("damage Pell 0").prompts == []
    assert bout.run("temp Pell 9", "damage Pell 3").prompts == [("Pell", "save")]


def test_each_blow_calls_for_its_own_save_until_one_fails(bout):
    assert len(bout.run("damage Pell 1", "damage Pell 1").prompts) == 2
    assert bout.run("answer Pell 2").prompts == []


def test_extra_damage_raises_the_dc_of_a_save_that_still_waits(bout):
    bout.run("next", "attack Pell --roll 15,15 --damage 4,4", "extra 19")
    assert bout.prompts == [("Pell", "save")]
    assert held(bout.run("answer Pell 14")) == [[], [], []]


@pytest.mark.parametrize(
    "line",
    [
        "concentrate Fog",
        "clear Pell concentrating",
        "condition Pell stunned",
        "damage Pell 60",
        "remove Pell",
    ],
)
def test_concentration_also_ends_without_a_save(bout, line):
    assert (held(bout.run(line))[1:], bout.prompts) == ([[], []], [])


def test_an_effect_that_is_not_linked_stays(bout):
    assert bout.run("condition rat prone", "clear Pell concentrating").conditions("Rat") == ["prone"]


def test_a_spell_that_was_lost_before_its_save_lays_nothing():
    hold = {"name": "Hold", "save": {"ability": "wis", "condition": "paralyzed"}, "concentration": True}
    bout = Bout(armed(PELL, hold), HAG).run("attack mire", "clear Pell concentrating", "answer mire 1")
    assert bout.conditions("Mire Hag") == []
    assert bout.run("attack mire --roll 1").conditions("Mire Hag") == ["paralyzed"]


def test_concentration_can_be_given_a_duration():
    assert (
        Bout(PELL, HAG).run("condition Pell concentrating --rounds 1", "next", "next").conditions("Pell")
        == []
    )
