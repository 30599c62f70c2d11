"""What the buttons of a stat block say and offer."""

import pytest

from projections.audience import THE_DM
from projections.updates.viewer import Viewer
from tests.support.creatures import HAG, WREN, armed
from tests.support.fights import Bout

SWORD = {"name": "Sword", "to_hit": 9, "damage": "1d8", "two_handed_damage": "1d10", "reach": 5, "range": 20}
BITE = {"name": "Bite", "to_hit": 9, "damage": "2d10+8 piercing + 2d6 fire", "damage_type": "piercing"}
BREATH = {"name": "Breath", "damage": "1d4", "area": "cone", "save": {"dc": 9}, "recharge": 5}


def button(bout, name):
    return next(one for one in bout.row("Wren").attacks if one.name == name)


def test_a_versatile_weapon_can_be_swung_in_two_hands_for_one_attack():
    bout = Bout(armed(WREN, SWORD), HAG)
    assert [flag.value for flag in button(bout, "Sword").flags] == ["two_handed"]
    assert bout.run("attack mire --weapon sword --two-handed --roll 15").dice_asked == ["d10"]
    assert bout.run("attack mire --weapon sword --roll 15").dice_asked == ["d8"]
    assert button(bout.run("wield sword"), "Sword").flags == ()


def test_a_grip_is_repeated_and_an_offhand_attack_is_not():
    bout = Bout(armed(WREN, SWORD | {"properties": ["light"]}), HAG)
    assert [(flag.label, flag.repeats) for flag in button(bout, "Sword").flags] == [
        ("Offhand", False),
        ("Two hands", True),
    ]


@pytest.mark.parametrize(
    ("flags", "damage"),
    [
        ("", "1d6+3"),
        ("--two-handed", "1d8+3"),
        ("--offhand", "1d6"),
        ("--distance 15", "1d4+3"),
        ("--adv", "2d6+3"),
        ("--adv --dis", "1d6+3"),
    ],
)
def test_a_preview_shows_the_damage_that_the_attack_then_rolls(flags, damage):
    spear = {"name": "Spear", "damage": "1d6", "properties": ["light"], "reach": 5, "range": 20}
    spear |= {"two_handed_damage": "1d8", "ranged_damage": "1d4", "advantage_damage": "2d6"}
    bout = Bout(armed(WREN, spear, spear | {"name": "Other"}) | {"abilities": {"strength": 16}}, HAG)
    attack = f"attack mire --weapon spear {flags}"
    bout.run("attack mire --weapon other --roll 2")
    assert bout.send(f"{attack} --showmods").previews[0].figures[1].value == damage
    bout.run(attack, "answer 18 18" if flags == "--adv" else "answer 18")
    assert bout.view().prompts[0].figure.value == damage


def test_two_hands_are_refused_where_they_would_do_nothing():
    bout = Bout(armed(WREN, SWORD), HAG)
    assert "no other damage" in bout.refusal("attack mire --weapon axe --two-handed").message
    assert "a throw" in bout.refusal("attack mire --weapon sword --two-handed --distance 15").message


def test_each_type_of_damage_stands_beside_its_own_dice():
    bout = Bout(armed(WREN, BITE), HAG).run("attack mire --weapon bite")
    assert button(bout, "Bite").figures[1].value == "2d10+8 piercing + 2d6 fire"
    assert "Wren attacks Mire Hag with Bite (2d10+8 piercing + 2d6 fire)." in bout.log()


def test_a_spent_breath_says_what_brings_it_back():
    bout = Bout(armed(WREN, BREATH), HAG).run("attack mire --weapon breath")
    assert button(bout, "Breath").blocked == "Breath is spent. It recharges on a 5 or 6."


def test_a_row_says_what_its_multiattack_is():
    texts = [{"section": "action", "name": "Multiattack", "text": "A bite and a claw."}]
    bout = Bout(WREN | {"attacks_per_action": 2}, HAG | {"attacks_per_action": 2, "texts": texts})
    assert [row.multiattack for row in bout.view().combatants] == [
        "It makes 2 attacks.",
        "A bite and a claw.",
    ]


def test_added_damage_is_not_offered_on_the_hit_of_a_round_ago():
    bout = Bout(WREN, HAG).run("attack mire --roll 15 --damage 1", "next")
    assert bout.row("Wren").can_add_damage
    assert not bout.run("next").row("Wren").can_add_damage


def test_a_swarms_button_follows_its_hit_points():
    bout = Bout(armed(WREN, {"name": "Bites", "to_hit": 2, "damage": "2d6", "bloodied_damage": "1d6"}), HAG)
    screen = Viewer(bout.timeline, THE_DM)
    assert screen.view().combatants[0].attacks[0].figures[1].value == "2d6"
    bout.run("damage wren 20")
    assert screen.view().combatants[0].attacks[0].figures[1].value == "1d6"
