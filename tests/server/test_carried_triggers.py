"""Effects with triggers that a character carries into a later fight."""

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
