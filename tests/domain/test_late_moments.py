"""Triggers and rolls that come at an awkward time."""

from tests.support.casters import BURST, OGRE, caster
from tests.support.fights import Bout

ZOMBIE = {"name": "Zombie", "initiative": 5, "hit_points": 4, "features": ["Undead Fortitude"]}


def test_one_who_joins_late_has_its_fight_start():
    braced = {"on": "fight-start", "nodes": [{"kind": "temp-hit-points", "dice": 5}]}
    guard = OGRE | {"name": "Guard", "features": [{"name": "Braced", "triggers": [braced]}]}
    bout = Bout(caster(), guard | {"reinforcement": True}, OGRE).run("next")
    assert bout["Guard"].temp_hit_points == 0
    bout.run("add Guard", "add Guard")
    assert [one.temp_hit_points for one in bout.fight.present() if "Guard" in one.name] == [5, 5]


def test_an_areas_damage_waits_for_a_save_to_stay_up():
    bout = Bout(caster(BURST), ZOMBIE).run("cast burst zombie", "answer zombie 2", "damage zombie 6")
    bout.run("answer ilsa 1,1")
    assert not any("takes 2" in line for line in bout.log())
    bout.run("answer zombie 20")
    assert any(line.endswith("hit points from 1 to 0.") for line in bout.log())
    assert bout.prompts == [("Zombie", "save")]
    assert bout.run("answer zombie 20")["Zombie"].hit_points == 1
