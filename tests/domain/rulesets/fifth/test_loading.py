import pytest

from tests.support.creatures import HAG, WREN, armed
from tests.support.fights import Bout


@pytest.mark.parametrize(("properties", "left"), [("ranged", 1), ("ranged, loading", 0)])
def test_a_loading_weapon_takes_the_whole_action(properties, left):
    archer = armed(
        WREN, {"name": "Arbalest", "damage": "1d10", "properties": properties}, attacks_per_action=2
    )
    assert Bout(archer, HAG).run("attack mire --roll 2")["Wren"].attacks_left == left
