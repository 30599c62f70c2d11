"""What comes again: a repeated save, and a second legendary or lair action."""

import pytest

from projections.audience import THE_TABLE
from tests.support.creatures import HAG, PELL, WREN, armed
from tests.support.fights import Bout

HOLD = {
    "name": "Hold",
    "properties": ["spell"],
    "save": {"ability": "wis", "condition": "prone", "repeat": True},
}
SWIPE = {"name": "Swipe", "to_hit": 0, "damage": "1", "legendary": 1}
THORNS = {"name": "Thorns", "to_hit": 0, "damage": "1", "lair": True}
LEGEND = armed(HAG, SWIPE, THORNS, legendary_actions=3)
LEGENDARY = "attack Wren --as mire --weapon swipe --roll 2"
like_5e = pytest.mark.parametrize("ruleset", ["5e", "destiny", "dual-ac"])


def flags(bout, *audience):
    return [line for line in bout.log(*audience) if "more than one" in line]


@like_5e
@pytest.mark.parametrize(
    ("line", "dice"),
    [
        ("save mire wis 15 --magical --on-fail prone --repeat --roll 1,1", 2),
        ("attack mire --roll 1,1", 2),
        ("condition mire prone --save wis:15 --magical", 2),
        ("save mire wis 15 --on-fail prone --repeat --roll 1", 1),
        ("condition mire prone --save wis:15", 1),
    ],
)
def test_magic_resistance_holds_for_the_repeated_save_against_magic(ruleset, line, dice):
    bout = Bout(armed(WREN, HOLD), HAG | {"features": ["magic-resistance"]}, ruleset=ruleset)
    assert len(bout.run(line, "next", "next").dice_asked) == dice


def test_magical_means_nothing_on_a_condition_with_no_save():
    assert Bout(WREN).refusal("condition Wren prone --magical").code == "invalid"


@like_5e
@pytest.mark.parametrize(
    "second",
    [LEGENDARY, "attack Wren --as mire --weapon claw --legendary --roll 2", "spend legendary_a --as mire"],
)
def test_a_second_legendary_action_on_one_turn_is_flagged_to_the_dm(ruleset, second):
    bout = Bout(WREN, PELL, LEGEND, ruleset=ruleset).run(LEGENDARY, second)
    assert flags(bout) == ["Mire Hag takes more than one legendary action on this turn."]
    assert (flags(bout, THE_TABLE), bout["Mire Hag"].pools["legendary_actions"]) == ([], 1)


@pytest.mark.parametrize("between", ["next", "undo", "correct 2 --cancel"])
def test_one_on_each_turn_or_in_place_of_one_taken_back_is_not(between):
    bout = Bout(WREN, PELL, LEGEND | {"attacks": [SWIPE]}).run(LEGENDARY, between, LEGENDARY)
    assert flags(bout) == []


def test_a_second_lair_action_is_flagged_but_one_on_two_targets_is_not():
    bout = Bout(WREN, PELL, LEGEND).run("attack Wren,Pell --weapon thorns --roll 2,2")
    assert flags(bout) == []
    assert len(flags(bout.run("attack Wren --weapon thorns --roll 2"))) == 1
