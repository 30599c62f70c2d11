import pytest

from tests.support.creatures import HAG, RAT, WREN
from tests.support.fights import Bout, seat


@pytest.fixture
def bout():
    return Bout(WREN, HAG, RAT)


def test_numbers_can_be_edited_in_the_middle_of_a_fight(bout):
    bout.run("set mire ac 12", "set Wren strength 20", "set mire hp 50", "attack mire --roll 4 --damage 1")
    assert (bout.attacks, bout.row("Mire Hag").hit_points) == ([(12, "hit")], 44)


def test_hit_points_never_stand_above_their_maximum(bout):
    assert bout.run("set rat max_hp 5").row("Rat").hit_points == 5
    assert bout.run("set rat hp 12").row("Rat").max_hit_points == 12


def test_an_edit_touches_only_one_of_a_kind():
    bout = Bout(WREN, RAT | {"count": 2}).run("set rat_1 resistances fire", "damage rat_1,rat_2 6 fire")
    assert (bout.row("Rat 1").hit_points, bout.row("Rat 2").hit_points) == (6, 3)


def test_a_renamed_character_keeps_its_player(bout):
    assert bout.run("set Wren name Old_Wren").run("next", by=seat("Wren")).row("Old Wren").spent == ()


def test_a_new_combatant_can_be_made_on_the_spot(bout):
    bear = bout.run("add Cave_Bear --hp 30 --ac 12 --initiative 15 --side allies", "next").row("Cave Bear")
    assert (bear.hit_points, bear.side, bout.turn) == (30, "allies", (1, "Cave Bear"))


def test_a_copy_starts_fresh(bout):
    assert bout.run("damage rat 5", "condition rat prone", "add rat").row("Rat 2").hit_points == 9


@pytest.mark.parametrize(
    "line",
    ["set rat hp -1", "set rat ac high", "set rat name Wren", "set rat name dm", "setting dice loaded"],
)
def test_a_value_that_does_not_fit_is_refused(bout, line):
    assert bout.refusal(line).code == "invalid"


@pytest.mark.parametrize("field", ["attacks", "wielding", "supplies", "side", "group", "abilities", "notes"])
def test_clearing_a_field_under_an_open_attack_leaves_it_playable(bout, field):
    bout.run("attack mire --weapon sling", f"set Wren {field} none", "answer Wren 19", "answer Wren 2")
    assert bout.row("Mire Hag").hit_points < 83


def test_limits_allow_two_hundred_combatants_and_a_million_hit_points():
    bout = Bout(WREN, RAT | {"count": 200, "hit_points": 999_999}).run("damage rat_200 999998")
    assert bout.summary()["combatants"][-1]["hit_points"] == 1
    assert bout.refusal("add 400 rat").code == "too-large"


def test_equip_gives_a_weapon_from_the_armoury_with_its_ammunition(bout):
    bout.run("equip Wren shortbow --count 4", "attack mire --weapon shortbow --roll 2")
    assert (bout.attacks, bout.summary()["combatants"][0]["supplies"]["arrow"]) == ([(6, "miss")], 3)


def test_a_file_can_name_a_weapon_of_the_armoury_and_change_it():
    bout = Bout(WREN | {"attacks": ["Club", {"from": "Mace", "magic": 1}]}, HAG)
    assert bout.run("attack mire --roll 2", "attack mire --weapon mace --roll 2").attacks == [
        (9, "miss"),
        (10, "miss"),
    ]
