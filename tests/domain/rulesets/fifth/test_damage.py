import pytest

from tests.support.creatures import HAG, WREN, armed
from tests.support.fights import Bout


@pytest.mark.parametrize(
    ("traits", "taken"),
    [
        ({"resistances": ["acid"]}, 5),
        ({"resistances": ["acid", "all"]}, 5),
        ({"resistances": ["cold"]}, 11),
        ({"vulnerabilities": ["acid"]}, 22),
        ({"immunities": ["acid"], "vulnerabilities": ["acid"]}, 0),
        ({"resistances": ["acid"], "vulnerabilities": ["acid"]}, 10),
    ],
)
def test_immunity_resistance_and_vulnerability(traits, taken):
    assert Bout(WREN, HAG | traits).run("damage mire 11 acid").row("Mire Hag").hit_points == 83 - taken


def test_each_damage_type_of_a_blow_is_treated_by_itself():
    brand = {"name": "Brand", "damage": "1d8 + 1d6 fire", "damage_type": "slashing"}
    bout = Bout(armed(WREN, brand), HAG | {"resistances": ["slashing"], "vulnerabilities": ["fire"]})
    assert bout.run("attack mire --roll 15 --damage 3,5").row("Mire Hag").hit_points == 83 - 7 // 2 - 10


@pytest.mark.parametrize(
    ("qualifier", "weapon", "resisted"),
    [
        ("", {}, True),
        ("", {"magic": 1}, False),
        ("", {"properties": ["magical"]}, False),
        ("", {"properties": ["silvered"]}, True),
        (" that aren't silvered", {"properties": ["silvered"]}, False),
        (" that aren't silvered", {"properties": ["adamantine"]}, True),
        (" that aren't adamantine", {"properties": ["adamantine"]}, False),
        (" that aren't adamantine", {"magic": 1}, False),
    ],
)
def test_a_qualified_resistance_yields_to_the_right_weapon(qualifier, weapon, resisted):
    hag = HAG | {"resistances": [f"piercing and slashing from nonmagical attacks{qualifier}"]}
    blade = {"name": "Blade", "to_hit": 9, "damage": "8", "damage_type": "slashing"} | weapon
    bout = Bout(armed(WREN, blade), hag).run("attack mire --roll 15")
    assert bout.row("Mire Hag").hit_points == (79 if resisted else 75)


def test_plain_damage_can_be_called_magical():
    bout = Bout(WREN, HAG | {"immunities": ["nonmagical piercing"]})
    assert (
        bout.run("damage mire 9 piercing", "damage mire 2 piercing --magical").row("Mire Hag").hit_points
        == 81
    )


def test_temporary_hit_points_go_first_after_resistance():
    wren = Bout(WREN | {"resistances": ["fire"]}).run("temp Wren 4", "damage Wren 12 fire").row("Wren")
    assert (wren.temp_hit_points, wren.hit_points) == (0, 38)


def test_temporary_hit_points_do_not_stack_and_are_not_healed():
    bout = Bout(WREN).run("temp Wren 6", "temp Wren 4", "damage Wren 1", "heal Wren 9")
    assert bout.row("Wren").temp_hit_points == 5
    assert bout.run("temp Wren 8").row("Wren").temp_hit_points == 8
