"""The warden has Defense 15, reduction 3 and bypass 6."""

import pytest

from tests.domain.rulesets.casts import GHOUL, WARDEN, delvers, hit_points, logged
from tests.support.fights import seat


@pytest.mark.parametrize(
    ("flags", "told"),
    [
        ("--roll 11", "3 slashing damage (of 6: armour stops 3)"),
        ("--roll 11 --approach", "3 slashing damage (of 6: armour stops 3)"),
        ("--roll 11 --charge", "5 slashing damage (of 6: armour stops 1 after penetration 2)"),
        ("--roll 11 --weapon stiletto", "5 piercing damage (of 6: armour stops 1 after penetration 2)"),
        ("--roll 16", "4 slashing damage (of 7: armour stops 3)"),
        ("--roll 17", "7 slashing damage (of 7: armour bypassed)"),
    ],
)
def test_armour_takes_off_its_reduction_less_penetration_unless_it_is_bypassed(flags, told):
    assert logged(delvers().run(f"attack warden --damage 4 {flags}"), f"Warden takes {told}")


def test_spare_penetration_adds_no_damage():
    bout = delvers().run("attack warden --weapon hand --roll 11 --damage 1,2,3")
    assert logged(bout, "Warden takes 6 piercing damage (of 6: armour penetrated)")


def test_armour_stops_no_more_than_came_and_so_tells_no_more():
    bout = delvers(WARDEN | {"armor": {"reduction": 9}}).run("attack warden --roll 11 --damage 2")
    assert bout.log(seat("Odo"))[-1] == "Warden takes 0 slashing damage (of 4: armour stops 4)."


def test_armour_meets_an_attack_once_however_much_is_added():
    bout = delvers().run("attack warden --weapon sling --roll 11 --damage 1", "extra 6")
    assert hit_points(bout, "Warden") == 50 - 4


def test_a_critical_always_hits_for_the_maximum_with_no_roll_and_ignores_armour():
    bout = delvers(WARDEN | {"armor_class": 40}).run("attack warden --roll 20")
    assert (bout.attacks, bout.prompts, hit_points(bout, "Warden")) == ([(24, "critical-hit")], [], 38)
    assert logged(bout, "(of 12: a critical ignores armour)")


def test_a_critical_keeps_the_bonus_over_defense_and_takes_extra_dice_at_their_maximum():
    assert hit_points(delvers().run("attack ghoul --roll 20", "extra 2d6"), "Ghoul") == 40 - (10 + 2 + 2 + 12)


@pytest.mark.parametrize(
    ("armor", "lowest"),
    [({}, 18), ({"reduction": 1}, 19), ({"reduction": 2}, 20), ({"reduction": 3, "bypass": 8}, 19)],
)
def test_penetration_left_over_widens_the_critical_range(armor, lowest):
    bout = delvers(WARDEN | {"armor": armor})
    bout.run(*(f"attack warden --weapon stiletto --roll {face}" for face in (lowest, lowest - 1)))
    assert [outcome for _, outcome in bout.attacks] == ["critical-hit", "hit"]


def test_the_table_may_turn_penetration_criticals_off():
    bout = delvers(penetration_crits=False).run("attack ghoul --weapon stiletto --roll 19")
    assert bout.attacks == [(23, "hit")]


def test_a_bodkin_and_a_charge_widen_it_too():
    bout = delvers(stuck_arrows=False).run("attack ghoul --charge --roll 18")
    bout.run("attack ghoul --weapon bow --ammo needle --roll 19")
    assert [outcome for _, outcome in bout.attacks] == ["critical-hit"] * 2


def test_vitality_is_lost_before_wound_points():
    bout = delvers(GHOUL | {"vitality": 5}).run("damage ghoul 8")
    assert bout.log()[-1] == "Ghoul takes 8 damage; Vitality from 5 to 0, WP from 40 to 37."


def test_the_players_see_an_enemys_armour_only_with_its_defense():
    assert delvers().row("Warden", seat("Odo")).armor == ()
    shown = delvers(enemy_armor_class="shown").row("Warden", seat("Odo")).armor
    assert [(one.label, one.value) for one in shown] == [
        ("Defense", "15"),
        ("Reduction", "3"),
        ("Bypass", "6"),
    ]
