import pytest

from tests.support.creatures import HAG, RAT, WREN, armed
from tests.support.fights import Bout

PISTOL = {"name": "Pistol", "damage": "1d10", "range": "30/90", "capacity": 2, "ammo": "horn"}
GUNNER = armed(WREN, PISTOL, supplies={"horn": 1, "pellet": 1, "silver pellet": 2})
SHOOT = "attack mire --roll 2"


def stock(bout):
    wren = bout.summary()["combatants"][0]
    return wren["loaded"] | wren["supplies"]


@pytest.mark.parametrize("flags", ["", "--roll 2", "--roll 19 --damage 1"])
def test_ammunition_is_spent_when_the_attack_is_declared(flags):
    assert stock(Bout(WREN, HAG).run(f"attack mire --weapon sling {flags}")) == {"pellet": 2}


def test_each_target_takes_a_shot_and_too_few_refuse_them_all():
    bout = Bout(WREN, HAG, RAT).run("attack mire,rat --weapon sling --roll 2,2")
    assert stock(bout) == {"pellet": 1}
    assert bout.refusal("attack mire,rat --roll 2,2").code == "no-supply"


def test_a_weapon_with_capacity_starts_full_and_shots_leave_the_supply_alone():
    bout = Bout(GUNNER, HAG)
    assert stock(bout)["Pistol"] == 2
    assert (stock(bout.run(SHOOT))["Pistol"], stock(bout)["horn"]) == (1, 1)


def test_an_empty_weapon_is_refused_and_the_offered_reload_works():
    bout = Bout(GUNNER, HAG).run(SHOOT, SHOOT)
    refusal = bout.refusal(SHOOT)
    assert refusal.code == "empty"
    assert (stock(bout.run(refusal.remedy))["Pistol"], stock(bout)["horn"]) == (2, 0)


def test_a_reload_needs_a_supply_room_and_a_capacity():
    bout = Bout(GUNNER, HAG)
    assert bout.refusal("reload").code == bout.refusal("reload axe").code == "not-allowed"
    assert bout.run(SHOOT, "reload", SHOOT).refusal("reload").code == "no-supply"


def test_a_reload_takes_the_action_unless_the_weapon_says_otherwise():
    quick = armed(WREN, PISTOL | {"reload_takes": "bonus-action"}, supplies={"horn": 1})
    for gunner, spent in ((GUNNER, "action"), (quick, "bonus-action")):
        assert Bout(gunner, HAG).run("set Wren Pistol 0", "reload").row("Wren").spent == (spent,)


def test_ammunition_never_goes_below_zero_even_when_the_dm_overrules():
    bout = Bout(GUNNER, HAG).run(*[f"{SHOOT} --force"] * 3, *[f"{SHOOT} --weapon sling --force"] * 2)
    assert (stock(bout)["Pistol"], stock(bout)["pellet"], len(bout.attacks)) == (0, 0, 5)
    assert stock(bout.run("reload pistol", "reload pistol --force"))["horn"] == 0


def test_another_kind_of_ammunition_can_be_named():
    left = stock(Bout(GUNNER, HAG).run(f"{SHOOT} --weapon sling --ammo silver"))
    assert (left["pellet"], left["silver pellet"]) == (1, 1)


def test_spend_takes_from_a_counter_or_a_supply_down_to_zero():
    bout = Bout(WREN | {"counters": {"rage": 2}}, HAG).run("spend rage", "spend pellet 2")
    assert (bout.summary()["combatants"][0]["pools"], stock(bout)) == ({"rage": 1}, {"pellet": 1})
    assert bout.refusal("spend rage 2").code == bout.refusal("spend pellet 2").code == "no-supply"
    assert bout.run("spend rage 5 --force").summary()["combatants"][0]["pools"] == {"rage": 0}
