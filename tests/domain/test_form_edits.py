"""What is typed in a form stays as typed, and the rest of the stat block follows it."""

import pytest

from domain.engine import statblocks
from projections.views.draft_figures import draft_figures
from server import rules

VEX = {"name": "Vex", "hit_points": 30, "abilities": {"dexterity": 18, "strength": 18}}
BITE = {
    "name": "Bite",
    "to_hit": 7,
    "reach": 10,
    "damage": "2d10+4 piercing + 1d8 acid",
    "save": {"ability": "constitution", "dc": 13, "damage": "2d6", "damage_type": "poison"},
    "notes": "Melee Weapon Attack: +7 to hit, reach 10 ft. Hit: 15 (2d10 + 4) piercing damage plus 4 (1d8) "
    "acid damage. On a failed DC 13 Constitution saving throw, also 7 (2d6) poison damage.",
}


def typed(document, **fields):
    return document | fields | {"was": {name: document.get(name) for name in fields}}


def saved(creature):
    return statblocks.written(statblocks.read_arrival(creature, rules.DEFAULT).creature)


def saved_attack(attack):
    return saved(VEX | {"attacks": [attack]})["attacks"][0]


def numbers(attack, ruleset="5e", **creature):
    drawn = draft_figures(VEX | creature | {"attacks": [attack]}, rules.chosen(ruleset), {})
    return [figure.value for figure in drawn.attacks[0].figures]


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ({"damage": "1d8+4"}, ["+6", "1d8+4"]),
        ({"damage": "1d8"}, ["+6", "1d8+4"]),
        ({"damage": "1d8", "to_hit": "9"}, ["+9", "1d8+4"]),
        ({"damage": "1d8+5", "to_hit": "9"}, ["+9", "1d8+5"]),
        ({"damage": "1d8+5", "magic": "1"}, ["+7", "1d8+5"]),
        ({"damage": "1d8", "complete_damage": True}, ["+6", "1d8"]),
        ({"damage": "1d8+1", "complete_damage": False}, ["+6", "1d8+5"]),
    ],
)
def test_typed_damage_with_a_number_is_final_and_bare_dice_get_the_ability(fields, expected):
    attack = typed({"name": "Rapier"}, **fields)
    assert numbers(attack) == numbers(saved_attack(attack)) == expected


@pytest.mark.parametrize("system", rules.ALL, ids=lambda system: system.name)
def test_a_sheets_damage_is_final_in_every_rule_system(system):
    assert numbers(typed({"name": "Club"}, damage="1d8+4"), system.name)[-1] == "1d8+4"


def test_a_file_means_what_it_did():
    assert numbers({"name": "Rapier", "damage": "1d8+4"}) == ["+6", "1d8+8"]
    assert numbers({"name": "Rapier", "damage": "1d8", "to_hit": 9}) == ["+9", "1d8"]


def test_typing_or_clearing_a_to_hit_changes_no_damage():
    assert numbers(typed({"name": "Rapier", "damage": "1d8+1"}, to_hit="9")) == ["+9", "1d8+5"]
    assert numbers(typed({"name": "Rapier", "damage": "1d8+1", "to_hit": 9}, to_hit=None)) == ["+6", "1d8+1"]


def test_a_stat_blocks_bare_dice_stay_complete_when_they_are_changed():
    assert numbers(typed({"name": "Dart", "damage": "1d10", "to_hit": 5}, damage="2d10")) == ["+5", "2d10"]


def test_a_creatures_own_damage_bonus_is_part_of_a_sheets_total_and_its_attack_bonus_still_counts():
    style = [{"name": "Style", "amount": "2", "to": ["attack", "damage"]}]
    assert numbers(typed({"name": "Rapier"}, damage="1d8+6"), bonuses=style) == ["+8", "1d8+6"]
    assert numbers(typed({"name": "Rapier"}, damage="1d8", to_hit="8"), bonuses=style) == ["+8", "1d8+6"]


def test_the_dice_for_two_hands_keep_the_same_bonus():
    sword = saved_attack(typed(saved_attack("Longsword"), damage="1d8+4"))
    assert sword["two_handed_damage"] == "1d10+4"
    assert saved_attack(typed(sword, damage="1d8"))["two_handed_damage"] == "1d10"


def test_the_damage_type_is_that_of_the_first_part():
    bite = saved_attack(typed(BITE, damage_type="cold"))
    assert bite["damage"] == "2d10+4 cold + 1d8 acid"
    assert saved_attack(typed(bite, damage="2d10+4 fire + 1d8 acid"))["damage_type"] == "fire"


@pytest.mark.parametrize(
    ("fields", "old", "new"),
    [
        ({"to_hit": "9"}, "+7 to hit", "+9 to hit"),
        ({"to_hit": None}, " +7 to hit,", ""),
        ({"reach": "15"}, "reach 10", "reach 15"),
        ({"damage_type": "cold"}, "piercing", "cold"),
        ({"damage": "3d10-1 piercing + 1d8 acid"}, "15 (2d10 + 4)", "15 (3d10 - 1)"),
        ({"damage": "2d10+4 piercing + 2d6 acid"}, "4 (1d8)", "7 (2d6)"),
        ({"damage": "2d10+4 piercing"}, " plus 4 (1d8) acid damage", ""),
        ({"damage": BITE["damage"] + " + 1d4 fire"}, "acid damage", "acid damage plus 2 (1d4) fire damage"),
        ({"save": BITE["save"] | {"dc": "15", "ability": "wisdom"}}, "13 Constitution", "15 Wisdom"),
        ({"save": BITE["save"] | {"damage": "4d6"}}, "7 (2d6)", "14 (4d6)"),
        ({"name": "Maw"}, "", ""),
    ],
)
def test_an_attacks_text_follows_its_fields(fields, old, new):
    assert saved_attack(typed(BITE, **fields))["notes"] == BITE["notes"].replace(old, new)


def test_a_text_that_was_typed_stays():
    assert saved_attack(typed(BITE, to_hit="9", notes="+7 to hit"))["notes"] == "+7 to hit"


OGRE = {"name": "Ogre", "hit_points": 59, "hit_dice": "7d10+21", "challenge": "2", "experience": 450}
OGRE |= {"abilities": {"constitution": 16}}


@pytest.mark.parametrize(
    ("fields", "follows"),
    [
        ({"challenge": "5"}, {"experience": 1800}),
        ({"challenge": "5", "experience": 450}, {}),
        ({"hit_points": 85}, {"hit_dice": "10d10+30"}),
        ({"hit_points": 100}, {"hit_dice": "12d10+34"}),
        ({"hit_dice": "10d10+30"}, {"hit_points": 85}),
        ({"hit_points": 70, "hit_dice": "10d10+30"}, {}),
    ],
)
def test_experience_hit_points_and_hit_dice_follow_unless_they_were_typed(fields, follows):
    assert saved(typed(OGRE, **fields)) == OGRE | fields | follows


def test_a_half_typed_field_hides_only_its_own_numbers():
    draft = {"armor_class": "thick", "attacks": [{"damage": "1d"}, {"damage": "1d4"}]}
    unread, read = draft_figures(draft, rules.DEFAULT, {}).attacks
    assert (unread, [figure.value for figure in read.figures]) == (None, ["+2", "1d4"])


def test_attacks_that_are_no_list_have_no_numbers():
    assert draft_figures({"attacks": 7}, rules.DEFAULT, {}).attacks == (None,)
