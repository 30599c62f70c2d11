import pytest

from domain.model.creatures import SKILLS
from tests.support.creatures import HAG, PELL, WREN
from tests.support.fights import Bout, seat


def test_a_check_adds_a_listed_skill_or_else_the_skills_ability():
    bout = Bout(WREN, PELL | {"skills": {"Stealth": 7}}).run("check wren,pell stealth 15 --roll 10,10")
    assert bout.log()[-3] == "Stealth check for Wren and Pell (DC 15)."
    assert "= 11 vs DC 15: FAILED" in bout.log()[-2]
    assert "= 17 vs DC 15: PASSED" in bout.log()[-1]


@pytest.mark.parametrize(("typed", "total"), [("int", 14), ("inti", 10), ("sleight", 13), ("athletics", 9)])
def test_an_ability_or_a_skill_is_named_by_its_start(typed, total):
    assert Bout(PELL).send(f"check pell {typed} --roll 10").events[1].roll.total == total


def test_there_are_eighteen_skills_and_a_wrong_one_gets_the_nearest():
    assert len(SKILLS) == 18
    assert 'Did you mean "Stealth"?' in Bout(PELL).refusal("check pell stelth").message


def test_with_no_dc_nothing_is_judged():
    bout = Bout(WREN, HAG).run("check perception --roll 3", by=seat("Wren"))
    assert bout.log()[-1] == bout.log(seat("Wren"))[-1] == "Wren: 3 [real dice]"


def test_a_player_rolls_only_their_own_check_and_chooses_how():
    bout = Bout(WREN, PELL)
    assert bout.refusal("check pell athletics", seat("Wren")).code == "forbidden"
    assert bout.run("check athletics 10 --dice auto", by=seat("Wren")).prompts == []


def test_the_dms_dc_is_kept_from_the_players():
    bout = Bout(WREN).run("check wren insight 17 --roll 3")
    assert not [line for line in bout.log(seat("Wren")) if "17" in line]


def test_a_check_can_be_given_advantage():
    assert Bout(WREN).run("check wren athletics 10 --adv").dice_asked == ["d20", "d20"]
