import pytest

from tests.support.creatures import HAG, PELL, RAT, WREN, armed
from tests.support.fights import Bout


def test_steps_with_no_choice_pass_within_one_command():
    bout = Bout(WREN, HAG).run("attack mire --weapon sling --roll 15 --damage 2")
    kinds = [line.kind for line in bout.view().log[-1].lines]
    assert kinds == ["attack", "ammunition", "verdict", "damage-roll", "damage"]


def test_a_total_that_equals_the_defence_hits():
    bout = Bout(WREN, HAG).run("attack mire --roll 9", "attack mire --roll 10")
    assert bout.attacks == [(16, "miss"), (17, "hit")]


def test_damage_never_goes_below_zero():
    weakling = WREN | {"abilities": {"strength": 2}}
    assert Bout(weakling, HAG).run("attack mire --roll 19 --damage 1").row("Mire Hag").hit_points == 83


def test_hit_points_stay_between_zero_and_the_maximum():
    bout = Bout(WREN, RAT).run("damage rat 500", "damage Wren 3", "heal Wren 50")
    assert (bout.row("Rat").hit_points, bout.row("Wren").hit_points) == (0, 40)


def test_the_default_weapon_is_the_last_used_else_the_main_hand_else_the_first():
    assert Bout(WREN, HAG).row("Wren").weapon == "Axe"
    bout = Bout(WREN | {"wielding": ["Sling", "Axe"]}, HAG).run("attack mire --roll 2")
    bout.run("attack mire --weapon axe --roll 2", "next", "next", "attack mire --roll 2")
    assert bout.attacks == [(6, "miss"), (9, "miss"), (9, "miss")]


def test_a_stowed_weapon_is_allowed_and_flagged():
    bout = Bout(WREN | {"wielding": ["Axe"]}, HAG).run("attack mire --weapon sling --roll 2")
    assert [line.kind for line in bout.view().log[-1].lines if "not in hand" in line.text] == ["flag"]


def test_without_a_distance_a_melee_attack_is_within_five_feet():
    assert Bout(WREN, HAG).run("condition mire prone", "attack mire --roll 2,12").attacks == [(19, "hit")]


def test_the_attack_button_knows_where_long_range_begins():
    assert [button.long_range for button in Bout(WREN).row("Wren").attacks] == [None, 30]


def test_the_dm_modifies_an_attack_that_waits_for_its_roll():
    bout = Bout(WREN, HAG).run("attack mire", "modify --adv --bonus 1d4 --cover half")
    assert bout.dice_asked == ["d20", "d20", "d4"]
    assert bout.run("answer Wren 3,9,2").attacks == [(18, "miss")]


def test_modifying_keeps_the_faces_already_given():
    bout = Bout(WREN, HAG).run("attack mire --adv --roll 12 --damage 5", "modify --bonus 1", "answer Wren 3")
    assert (bout.attacks, bout.row("Mire Hag").hit_points) == ([(20, "hit")], 74)


def test_a_rolled_attack_cannot_be_modified():
    assert Bout(WREN, HAG).run("attack mire --roll 15").refusal("modify --adv").code == "invalid"


def test_extra_damage_joins_the_last_hit():
    bout = Bout(WREN, HAG, RAT).run("attack mire --roll 15 --damage 1", "attack rat --roll 2")
    assert bout.run("extra 2d8 radiant --damage 3,4").row("Mire Hag").hit_points == 83 - 5 - 7


def test_a_critical_doubles_the_dice_of_extra_damage():
    bout = Bout(WREN, HAG).run("attack mire --roll 20 --damage 1,1", "extra 2d6+1")
    assert bout.dice_asked == ["d6"] * 4
    assert bout.run("answer Wren 1,2,3,4").row("Mire Hag").hit_points == 83 - 6 - 11


def test_extra_damage_is_resisted_together_with_its_attack():
    bout = Bout(WREN, HAG | {"resistances": ["slashing"]}).run("attack mire --roll 15 --damage 1")
    assert bout.run("extra 1d6 --damage 3").row("Mire Hag").hit_points == 83 - (5 + 3) // 2


def test_extra_damage_forces_no_second_save():
    barb = {"name": "Barb", "damage": "1d4", "save": {"ability": "con", "dc": 12, "condition": "poisoned"}}
    bout = Bout(armed(WREN, barb), HAG).run("concentrate Fog --as mire", "attack mire --roll 15 --damage 1")
    assert bout.run("answer mire 19", "answer mire 19", "extra 1d6 --damage 6").prompts == []


def test_extra_damage_needs_a_hit():
    assert Bout(WREN, HAG).run("attack mire --roll 2").refusal("extra 1d6").code == "not-allowed"


def test_the_dm_is_asked_what_cannot_be_worked_out():
    bout = Bout({"name": "Nan", "side": "players", "initiative": 20}, HAG)
    assert bout.run("enemy mire attack Nan --roll 9 --damage 1,1").prompts == [("dm", "verdict")]
    assert bout.run("answer dm hit").attacks == [(15, "hit")]
    assert (bout.prompts, bout.conditions("Nan")) == ([], [])
    assert bout.run("attack mire --total 18").prompts == [("dm", "amount")]
    assert bout.run("answer dm 6").row("Mire Hag").hit_points == 77


@pytest.mark.parametrize("leaver", ["Wren", "mire"])
def test_an_attack_is_called_off_when_either_party_leaves(leaver):
    bout = Bout(WREN, PELL, HAG).run("attack mire", f"remove {leaver}")
    assert (bout.prompts, bout.attacks) == ([], [])


def test_the_other_targets_are_still_attacked_when_one_leaves():
    bout = Bout(WREN, HAG, RAT).run("attack mire,rat", "remove mire", "answer Wren 5")
    assert bout.attacks == [(12, "hit")]


def test_an_attack_needs_a_fight_and_a_target():
    assert Bout(WREN, HAG, start=False).refusal("attack mire --as Wren").code == "not-allowed"
    assert Bout(WREN, HAG).run("end").refusal("attack mire --as Wren").code == "not-allowed"
    assert Bout(WREN, HAG).refusal("attack").code == "invalid"


def test_an_attack_is_called_off_when_the_attacker_is_felled_before_the_roll():
    bout = Bout(WREN, RAT).run(
        "next", "attack Wren", "attack rat --as Wren --opportunity --roll 15 --damage 9"
    )
    assert bout.prompts == []
