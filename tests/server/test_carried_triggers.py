"""Effects with triggers that a character carries into a later fight."""

import pytest

from tests.support.creatures import PELL, RAT
from tests.support.entries import caster, effect, node, spell, trigger

STAY_UP = trigger("falling", node("revive", dice="1"), node("heal", dice="5", on_user=True), node("end"))
WARD = spell("Ward", effect(triggers=[STAY_UP]), duration="8 hours")


def test_a_carried_trigger_fires_though_its_user_is_not_in_the_fight(server):
    script = ["start", "cast ward pell", "end"]
    table = server.table({"name": "First", "combatants": [caster(WARD), PELL, RAT], "script": script})
    table.add({"name": "Second", "combatants": [PELL, RAT]})
    table.run("start", "damage pell 30")
    pell = next(one for one in table.summary()["combatants"] if one["name"] == "Pell")
    assert (pell["hit_points"], pell["conditions"]) == (1, [])


@pytest.mark.parametrize("step", [1, -1], ids=["user first", "bearer first"])
def test_a_carried_effect_keeps_its_user_who_is_in_the_fight_too(server, step):
    shared = trigger("damaged", node("damage", dice="@damage"), target="source")
    wren = caster(spell("Bond", effect(triggers=[shared]), duration="8 hours", concentration=True))
    script = ["start", "cast bond pell", "end"]
    table = server.table({"name": "First", "combatants": [wren, PELL, RAT], "script": script})
    for name, party in (("Without Pell", [wren]), ("Without Wren", [PELL])):
        table.add({"name": name, "combatants": [*party, RAT]})
        table.run("start", "next", "end")
    table.add({"name": "Together", "combatants": [wren, PELL, RAT][::step]})
    table.run("start", "damage pell 3")
    user = next(one for one in table.summary()["combatants"] if one["name"] == wren["name"])
    assert user["hit_points"] == wren["hit_points"] - 3
