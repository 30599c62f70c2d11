import pytest

from tests.support.creatures import HAG, PELL, RAT, WREN, armed
from tests.support.fights import Bout

BREATH = {"name": "Breath", "damage": "6", "area": "cone", "save": {"dc": 12}, "recharge": "5-6"}
LASH = {"name": "Lash", "to_hit": 4, "damage": "1d6", "legendary": 2}
FOG = {"name": "Fog", "lair": True, "notes": "The mire steams."}


def pools(bout):
    return next(row["pools"] for row in bout.summary()["combatants"] if row["name"] == "Mire Hag")


@pytest.mark.parametrize(("face", "left"), [(4, 0), (5, 1), (6, 1)])
def test_a_spent_power_recharges_on_a_d6_as_its_turn_starts(face, left):
    bout = Bout(WREN, armed(HAG, BREATH)).run("next")
    assert bout.prompts == []
    assert bout.run("attack Wren --roll 2").refusal("attack Wren").code == "not-allowed"
    assert pools(bout.run("next", "next", f"answer mire {face}")) == {"Breath": left}


def test_daily_uses_run_out_and_do_not_come_back():
    bout = Bout(WREN, armed(HAG, {"name": "Hex", "to_hit": 3, "damage": "1", "uses": 2}))
    bout.run("next", "attack Wren --roll 2", "attack Wren --roll 2", "next", "next")
    assert bout.refusal("attack Wren").code == "not-allowed"


def test_legendary_actions_are_spent_on_others_turns_and_return_on_its_own():
    bout = Bout(WREN, armed(HAG, LASH, legendary_actions=3)).run("enemy mire attack Wren --roll 2")
    assert bout.refusal("enemy mire attack Wren").code == "not-allowed"
    bout.run("enemy mire attack Wren --weapon claw --legendary --roll 2")
    assert (pools(bout), bout.row("Mire Hag").spent) == ({"legendary_actions": 0}, ())
    assert pools(bout.run("next")) == {"legendary_actions": 3}
    assert bout.refusal("attack Wren --weapon lash").code == "not-allowed"


def test_a_legendary_action_is_not_the_default_weapon_on_the_monsters_own_turn():
    bout = Bout(WREN, HAG | {"attacks": [*HAG["attacks"], LASH], "legendary_actions": 3})
    bout.run("enemy mire attack Wren --weapon lash --roll 2", "next", "attack Wren --roll 2")
    assert bout.attacks == [(6, "miss"), (8, "miss")]


def test_legendary_resistance_is_offered_on_a_failure_while_it_lasts():
    bout = Bout(WREN, HAG | {"legendary_resistance": 1})
    assert bout.run("save mire wis 15 --on-fail stunned --roll 19").prompts == []
    bout.run("save mire wis 15 --on-fail stunned --damage-roll 10 --half --roll 2", "answer mire resist")
    assert (bout.conditions("Mire Hag"), bout.row("Mire Hag").hit_points) == ([], 78)
    assert bout.run("save mire wis 15 --on-fail stunned --roll 2").conditions("Mire Hag") == ["stunned"]


def test_legendary_resistance_may_be_kept():
    bout = Bout(WREN, HAG | {"legendary_resistance": 1})
    bout.run("save mire wis 15 --on-fail prone --roll 2", "answer mire none")
    assert (bout.conditions("Mire Hag"), pools(bout)) == (["prone"], {"legendary_resistance": 1})


def test_one_legendary_resistance_cannot_answer_two_saves():
    bout = Bout(WREN, HAG | {"legendary_resistance": 1})
    bout.run(*["save mire wis 15 --on-fail prone --roll 2"] * 2, "answer mire resist")
    assert bout.refusal("answer mire resist").code in ("not-allowed", "invalid")


def test_the_lair_acts_at_twenty_and_loses_ties():
    bout = Bout(WREN | {"initiative": 20}, PELL | {"initiative": 19}, armed(HAG, FOG))
    assert [bout.turn, bout.run("next").turn] == [(1, "Wren"), (1, "dm")]
    assert bout.run("attack --weapon fog").log()[-2:] == ["Mire Hag uses Fog.", "The mire steams."]
    assert (bout.row("Mire Hag").spent, bout.run("next").turn) == ((), (1, "Pell"))


def test_a_newcomer_at_twenty_also_beats_the_lair():
    bout = Bout(WREN | {"initiative": 25}, HAG | {"lair": True}).run("add Newt --hp 2 --initiative 20")
    assert bout.run("next").turn == (1, "Newt")


@pytest.mark.parametrize("line", ["damage mire 83", "remove mire", "condition mire stunned"])
def test_a_lair_has_no_turn_while_its_owner_cannot_act(line):
    assert Bout(WREN | {"initiative": 25}, HAG | {"lair": True}, RAT).run(line, "next").turn[1] != "dm"
