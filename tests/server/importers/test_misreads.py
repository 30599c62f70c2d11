"""Ways of writing a stat block that must not lose anything in silence."""

import orjson
import pytest

from tests.support.fights import Bout
from tests.support.importing import HEAD, attacks, holds, only, said, texts
from tests.support.public_data import PUBLIC, needs_public_data

LULL = "One creature must succeed on a DC 12 Wisdom saving throw or be charmed for 1 minute."


def fault(name):
    return only((PUBLIC.parent / "faults" / name).read_bytes()).document


@needs_public_data
@pytest.mark.parametrize(
    ("file", "entry", "right"),
    [
        ("uses-after-stop.txt", "Drowsy Tune", {"uses": 2}),
        (
            "damage-before-save.txt",
            "Squall",
            {"damage": "6d6", "save": {"ability": "dexterity", "dc": 13, "half": True}},
        ),
        (
            "multiattack-save.txt",
            "After its attacks",
            {"save": {"ability": "strength", "dc": 13, "half": False, "condition": "prone"}},
        ),
        ("trailing-cr.txt", "", {"challenge": "2", "experience": 450}),
        ("villain-actions.txt", "Burrs!", {"damage": "3d6", "cost": {"Burrs!": 1}}),
        ("villain-actions.txt", "Seed Away", {"cost": {"Seed Away": 1}}),
        ("lair-list.txt", "Lair action 3", {"lair": True}),
        ("legendary-count.json", "", {"legendary_actions": 1}),
        ("markdown-links.md", "", {"name": "Fern Jackal", "skills": {"Stealth": 4}}),
        ("markdown-links.md", "Snap", {"to_hit": 4, "damage": "1d8+2"}),
        ("callout.md", "", {"size": "Large", "type": "construct", "alignment": "unaligned"}),
        ("damage-bonus.csv", "Greataxe", {"to_hit": 5, "damage": "1d12+3", "damage_type": "slashing"}),
        ("melee-and-ranged.csv", "Javelin", {"to_hit": 4, "damage": "1d6+3"}),
        ("excel-dates.csv", "Claw", {"to_hit": 4, "damage": "1d4+3 piercing + 2d6 cold"}),
        ("fightclub.xml", "Tusk", {"to_hit": 4, "damage": "1d8+2", "damage_type": "slashing"}),
        ("foundry.json", "Bite", {"to_hit": 5, "damage": "1d8+3", "damage_type": "piercing"}),
    ],
)
def test_each_known_misread_gives_its_right_value(file, entry, right):
    holds(attacks(fault(file))[entry] if entry else fault(file), **right)


@pytest.mark.parametrize(
    ("limit", "right"),
    [("(3/Day)", {"uses": 3}), ("(Recharge 6).", {"recharge": 6}), ("Recharge 5-6.", {"recharge": 5})],
)
def test_a_limit_after_the_names_full_stop_counts(limit, right):
    holds(attacks(only(f"{HEAD}Actions\nLull. {limit} {LULL}").document)["Lull"], **right)


@pytest.mark.parametrize(
    ("text", "lost"),
    [
        ("Whoever smells it forgets the last 2d4 days.", "2d4"),
        ("Its tracks can be followed only against DC 17.", "DC 17"),
        ("Twice per day it can smell gold.", "Twice per day"),
    ],
)
def test_dice_a_dc_or_uses_that_cannot_be_pressed_give_a_warning(text, lost):
    assert f"Odd Scent: nothing is rolled or counted for {lost}." in said(only(f"{HEAD}Odd Scent. {text}"))


@pytest.mark.parametrize("name", ["V AMPIRE T HRALL", "V ampire T hrall"])
def test_a_name_in_small_capitals_is_joined(name):
    assert only(HEAD.replace("Newt", name)).name == "Vampire Thrall"


def test_counts_in_a_lair_are_kept_beside_the_usual_ones():
    newt = only(
        f"{HEAD}Legendary Resistance (3/Day, or 4/Day in Lair). It can pass a failed save.\n"
        f"Legendary Actions\nLegendary Action Uses: 3 (4 in Lair).\nLull. {LULL}"
    ).document
    holds(newt, legendary_resistance=3, legendary_resistance_in_lair=4)
    holds(newt, legendary_actions=3, legendary_actions_in_lair=4)
    for in_lair, count in ((False, 3), (True, 4)):
        pools = Bout(newt | {"in_lair": in_lair}, start=False)["Newt"].pools
        holds(pools, legendary_actions=count, legendary_resistance=count)


def test_spells_after_the_reactions_are_no_part_of_the_last_one():
    newt = only(f"{HEAD}Reactions\nSquirm. It moves 5 feet.\nSpells\nAt will: fire bolt\n").document
    assert texts(newt)["Squirm"] == "It moves 5 feet."
    assert "Fire Bolt" in str(newt["spells"])


def test_roll20s_attributes_may_follow_the_actions():
    page = "Newt\nActions\nNip. Melee Weapon Attack: +2 to hit, reach 5 ft. Hit: 2 (1d4) piercing damage.\n"
    newt = only(f"{page}Attributes\nAC\n12\nChallenge Rating\n1/8\nHP\n7 (2d6)\nSize\nTiny\n").document
    holds(newt, armor_class=12, hit_points=7, challenge="1/8", size="Tiny")
    holds(attacks(newt)["Nip"], to_hit=2, damage="1d4")


def five_tools(**fields):
    monster = {"name": "Newt", "source": "X", "ac": [12], "hp": {"average": 7}, **fields}
    return only(orjson.dumps({"monster": [monster]})).document


@pytest.mark.parametrize(
    ("speed", "right"),
    [
        ({"walk": 30, "fly": True, "canHover": True}, "30 ft., fly 30 ft. (hover)"),
        (
            {"walk": 30, "alternate": {"walk": [{"number": 40, "condition": "as a wolf"}]}},
            "30 ft., 40 ft. as a wolf",
        ),
        ({"walk": 20, "choose": {"from": ["climb", "fly"], "amount": 20}}, "20 ft., climb or fly 20 ft."),
    ],
)
def test_every_speed_of_5etools_is_read(speed, right):
    assert five_tools(speed=speed)["speed"] == right


@pytest.mark.parametrize("edge", ["advantage", "disadvantage"])
def test_an_edge_on_initiative_is_kept(edge):
    block = {"Name": "Newt", "HP": {"Value": 7}, "AC": {"Value": 12}, "InitiativeSpecialRoll": edge}
    for newt in (only(orjson.dumps(block)).document, five_tools(initiative={"advantageMode": edge[:3]})):
        assert [bonus[edge] for bonus in newt["bonuses"]] == [1]
