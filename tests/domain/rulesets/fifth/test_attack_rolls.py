import pytest

from tests.support.creatures import HAG, PELL, WREN, armed
from tests.support.fights import Bout, seat


@pytest.mark.parametrize(
    ("creature", "weapon", "bonus", "damage"),
    [
        (WREN, {}, 4 + 3, 4),
        (WREN, {"properties": ["ranged"]}, 1 + 3, 1),
        (WREN, {"properties": ["finesse"]}, 4 + 3, 4),
        (PELL, {"properties": ["finesse"]}, 3 + 2, 3),
        (PELL, {}, -1 + 2, -1),
        (WREN, {"properties": ["thrown"], "range": "20/60"}, 4 + 3, 4),
        (WREN, {"proficient": False}, 4, 4),
        (WREN, {"magic": 2}, 4 + 3 + 2, 4 + 2),
        (WREN, {"bonuses": [{"name": "Style", "amount": 2}]}, 4 + 3 + 2, 4),
        (WREN, {"bonuses": [{"name": "Style", "amount": 2, "to": ["damage"]}]}, 4 + 3, 4 + 2),
        (WREN, {"to_hit": 1, "magic": 1}, 1, 0),
        (PELL, {"properties": ["spell"]}, 4 + 2, 0),
        (PELL, {"ability": "int"}, 4 + 2, 4),
    ],
)
def test_the_attack_bonus_and_the_damage_bonus(creature, weapon, bonus, damage):
    bout = Bout(armed(creature, {"name": "Thing", "damage": "1d6"} | weapon), HAG)
    assert bout.run("attack mire --roll 18 --damage 5").attacks == [(18 + bonus, "hit")]
    assert bout.row("Mire Hag").hit_points == 83 - 5 - damage


def test_dice_such_as_a_blessing_add_to_attacks_and_saves_even_beside_to_hit():
    bout = Bout(WREN, HAG).run("condition mire blessed --bonus 1d4 --to attack,save")
    assert bout.run("enemy mire attack Wren --roll 6,3").attacks == [(15, "miss")]
    assert bout.run("save mire wis 10").dice_asked == ["d20", "d4"]


def test_a_natural_twenty_always_hits_and_a_natural_one_always_misses():
    assert Bout(WREN, HAG | {"armor_class": 40}).run("attack mire --roll 20").attacks == [
        (27, "critical-hit")
    ]
    assert Bout(WREN, HAG | {"armor_class": 1}).run("attack mire --roll 1").attacks == [(8, "critical-miss")]


@pytest.mark.parametrize(
    ("setting", "faces", "damage"),
    [
        ("double-dice", "3,5", 3 + 5 + 4),
        ("roll-twice", "3,5", 3 + 4 + 5 + 4),
        ("max-plus-roll", "3", 12 + 3 + 4),
    ],
)
def test_critical_damage_follows_the_setting(setting, faces, damage):
    bout = Bout(WREN, HAG, crit_damage=setting).run(f"attack mire --roll 20 --damage {faces}")
    assert bout.row("Mire Hag").hit_points == 83 - damage


@pytest.mark.parametrize(
    ("flags", "verdict"),
    [
        ("--adv --roll 1,12", (19, "hit")),
        ("--dis --roll 20,5", (12, "miss")),
        ("--adv 3 --roll 4,20", (27, "critical-hit")),
        ("--adv 3 --dis --roll 5", (12, "miss")),
        ("--adv --dis 2 --roll 12", (19, "hit")),
        ("--cover half --roll 11", (18, "miss")),
        ("--cover half --roll 12", (19, "hit")),
        ("--cover three-quarters --roll 14", (21, "miss")),
        ("--cover three-quarters --roll 15", (22, "hit")),
        ("--bonus -1d4 --roll 12,3", (16, "miss")),
        ("--weapon sling --distance 30 --roll 13", (17, "hit")),
        ("--weapon sling --distance 31 --roll 13,2", (6, "miss")),
        ("--weapon sling --distance 120 --roll 13,2", (6, "miss")),
        ("--weapon sling --distance 5 --roll 13,2", (6, "miss")),
    ],
)
def test_advantage_cover_and_range(flags, verdict):
    assert Bout(WREN, HAG).run(f"attack mire {flags}").attacks == [verdict]


@pytest.mark.parametrize("flags", ["--weapon sling --distance 121", "--weapon axe --distance 10"])
def test_past_long_range_or_reach_the_attack_is_refused(flags):
    assert Bout(WREN, HAG).refusal(f"attack mire {flags}").code == "out-of-range"


def test_the_reach_property_adds_five_feet():
    bout = Bout(armed(WREN, {"name": "Pike", "damage": "1d10", "properties": ["reach"]}), HAG)
    assert bout.run("attack mire --distance 10 --roll 2").attacks == [(9, "miss")]


def test_an_offhand_attack_takes_the_bonus_action_and_adds_no_ability():
    bout = Bout(PELL, HAG)
    assert bout.refusal("attack mire --offhand").code == "not-allowed"
    bout.run("attack mire --roll 2", "attack mire --offhand --roll 15 --damage 2")
    assert (bout.row("Mire Hag").hit_points, bout.row("Pell").spent) == (81, ("action", "bonus-action"))


def test_a_versatile_weapon_alone_in_hand_uses_its_larger_die():
    staff = {"name": "Staff", "damage": "1d6", "two_handed_damage": "1d8"}
    assert Bout(armed(WREN, staff), HAG).run("wield staff", "attack mire --roll 15").dice_asked == ["d8"]


def test_an_opportunity_attack_is_a_melee_attack():
    assert Bout(WREN, HAG).refusal("attack mire --weapon sling --opportunity").code == "not-allowed"


def test_multiattack_buys_several_attacks_with_one_action():
    bout = Bout(WREN | {"attacks_per_action": 2}, HAG, strict_actions=True)
    bout.run("attack mire --roll 2", "attack mire --weapon sling --roll 2", by=seat("Wren"))
    assert bout.refusal("attack mire --roll 2", seat("Wren")).code == "not-allowed"
