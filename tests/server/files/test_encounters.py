import json

import pytest

from domain.refusal import Refusal
from server.formats.files.encounters import read_encounter
from tests.support.creatures import HAG, RAT, WREN
from tests.support.fights import Bout


def refusal(text):
    with pytest.raises(Refusal) as caught:
        read_encounter(text.encode())
    return caught.value


def creature(fields):
    return (
        read_encounter(f"combatants: [{{name: Newt, hit_points: 3, {fields}}}]".encode())
        .combatants[0]
        .creature
    )


def test_the_defaults():
    encounter = read_encounter(b"combatants: [{name: Newt, hit_points: 3}]")
    newt = encounter.combatants[0].creature
    assert (encounter.rules.name, newt.side, newt.proficiency_bonus) == ("5e", "enemies", 2)
    assert newt.modifier("wisdom") == 0


def test_a_player_character_needs_only_a_name():
    assert Bout({"name": "Nan", "side": "players"}, dice="auto").turn == (1, "Nan")


def test_hit_dice_give_their_average_or_are_rolled_for_each():
    newts = {"name": "Newt", "hit_dice": "3d8+6", "count": 6}
    assert {row.hit_points for row in Bout(newts, start=False).view().combatants} == {19}
    rolled = {row.hit_points for row in Bout(newts, start=False, hit_dice="rolled").view().combatants}
    assert len(rolled) > 1
    assert rolled <= set(range(9, 31))


@pytest.mark.parametrize(
    ("written", "reach", "bands"), [("5", 5, ()), ('"10 ft."', 10, ()), ('"80/320 ft."', None, (80, 320))]
)
def test_reach_is_feet_or_a_range(written, reach, bands):
    (weapon,) = creature(f"attacks: [{{name: Poke, damage: 1, reach: {written}}}]").attacks
    assert (weapon.reach, weapon.range) == (reach, bands)


def test_yaml_does_not_guess_at_values():
    newt = creature("alias: No, armor_class: 010, initiative: \u22121, Proficiency Bonus: '+3'")
    assert (newt.alias, newt.armor_class, newt.initiative, newt.proficiency_bonus) == ("No", 10, -1, 3)


def test_anchors_and_merges_work():
    text = b"combatants:\n- &newt {name: Newt, hit_points: 3}\n- {<<: *newt, name: Eft}"
    assert [(a.creature.name, a.creature.hit_points) for a in read_encounter(text).combatants][1] == (
        "Eft",
        3,
    )


def test_a_script_may_be_one_block_of_text():
    assert read_encounter(b"script: |\n  start\n\n  next\n").script == ("start", "", "next")


@pytest.mark.parametrize(
    ("entry", "place", "says"),
    [
        ("armour_class: 12", "combatants[1].armour_class", 'Did you mean "armor_class"?'),
        ("armor_class: high", "combatants[1].armor_class", "whole number"),
        ("side: player", "combatants[1].side", 'Did you mean "players"?'),
        ("abilities: {strenght: 9}", "combatants[1].abilities.strenght", 'Did you mean "strength"?'),
        ("resistances: [fier]", "combatants[1].resistances[1]", 'Did you mean "fire"?'),
        ("attacks: [{name: Poke, damage: 1d}]", "combatants[1].attacks[1].damage", "2d6+3"),
        ("attacks: [{damage: 1d4}]", "combatants[1].attacks[1]", '"name" is missing'),
        ("defenses: [{name: A}, {name: a}]", "combatants[1].defenses[2]", "given twice"),
        ("attacks: [{name: A, range: 60/20}]", "combatants[1].attacks[1].range", "nearest first"),
        ("attacks: [{name: A, cost: ki}]", "combatants[1].attacks[1].cost", 'no counter "ki"'),
        ("wielding: [Club]", "combatants[1].wielding", 'no attack "Club"'),
        ("count: 501", "combatants[1].count", "1 to 500"),
        ("supplies: [arrow]", "combatants[1].supplies", "found a list"),
    ],
)
def test_a_refusal_gives_the_line_the_path_and_the_cause(entry, place, says):
    message = refusal(f"combatants:\n  - name: Newt\n    hit_points: 3\n    {entry}\n").message
    assert message.startswith(f"Line 4, {place}: ")
    assert says in message


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("", "empty"),
        ("# to do\n", "empty"),
        ("just words", "Expected an encounter"),
        ("name: a\n---\nname: b\n", "2 YAML documents"),
        ("name: a\nruleset: 5ed", 'Line 2, ruleset: There is no rule system "5ed". Did you mean "5e"?'),
        ("name: a\nname: b", 'Line 2: "name" is given twice'),
        ('{\n"name": "a",\n"name": "b"}', 'Line 2, name: "name" is given twice'),
        ("settings:\n\tdice: auto", "not tabs"),
        ("name: a\nnotes: \x07", "Line 2 holds a control character"),
        ("name: a\nnotes: *gone", "Line 2: *gone refers to no &gone"),
        ('{\n"name": "a"\n"notes": "b"}', "Line 3, column 1"),
        ("combatants:\n- name: Newt", 'Line 2, combatants[1]: Newt needs "hit_points" or "hit_dice"'),
        ("combatants:\n- side: players\n  name: DM", "Line 3, combatants[1].name"),
        ("combatants:\n" + "- {name: A, hit_points: 1, count: 300}\n" * 2, "Line 3, combatants[2]"),
        ("script:\n- start\n- {next: now}", "Line 3, script[2]"),
        ("```yaml\nname: a\nnots: b\n```", "Line 3, nots"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(text, says):
    assert says in refusal(text).message


def test_a_fault_in_json_has_its_line_too():
    text = json.dumps({"combatants": [RAT | {"armor_class": "high"}]}, indent="\t")
    assert refusal(text).message.startswith("Line 6, combatants[1].armor_class: ")


def _variations(value):
    """The value with each of its parts, in turn, replaced by something of the wrong shape."""
    yield from (None, True, "", "x", -1, 1.5, 10**40, [], [[]], [None], {}, {"": {}})
    if isinstance(value, dict):
        yield from (value | {key: other} for key in value for other in _variations(value[key]))
    elif isinstance(value, list):
        yield from ([other] for other in _variations(value[-1]))


def test_a_value_of_the_wrong_shape_anywhere_is_read_or_refused():
    save = {"ability": "con", "dc": 9, "condition": "prone", "damage": "1d4"}
    hag = HAG | {
        "attacks": [HAG["attacks"][0] | {"save": save, "recharge": 5, "cost": {"ki": 1}, "area": "cone"}],
        "defenses": [{"name": "Duck", "against": ["melee"], "cost": "ki", "grants": "immunity"}],
        "counters": {"ki": {"maximum": 1, "rest": "short"}},
        "immunities": ["fire"],
        "group": "coven",
    }
    outcomes = set()
    for varied in (*_variations(hag), *_variations(WREN)):
        try:
            Bout(varied, dice="auto").view()
            outcomes.add("read")
        except Refusal as refused:
            outcomes.add(refused.code)
    assert outcomes == {"read", "invalid", "too-large"}
