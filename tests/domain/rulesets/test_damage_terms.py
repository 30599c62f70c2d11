"""Penalties, kept dice and payloads: what is dealt, and that the odds say the same."""

import pytest

from server import rules
from tests.domain.test_odds import duel, every_way, shown

WITH_DOUBLED_DICE = ["5e", "destiny", "dual-ac"]
STING = {"to_hit": 5, "damage": "1d4-3 piercing + 1d6 fire"}
FLAIL = {"to_hit": 5, "damage": "2d10kh1+3"}
BRAND = {"to_hit": 5, "damage": "1d6", "damage_type": "impact", "payload": "1d4 fire"}


def taken(bout, *lines):
    bout.run(*lines)
    assert bout.prompts == []
    return 900 - bout["Ox"].hit_points


@pytest.mark.parametrize("ruleset", [system.name for system in rules.ALL])
def test_a_penalty_takes_its_own_type_to_zero_and_no_further(ruleset):
    bout = duel(ruleset, STING)
    assert taken(bout, "attack ox --roll 10 --damage 1,5") == 5
    assert "= 5 [piercing damage stops at 0; real dice]" in bout.log()[-2]


def test_so_does_a_low_ability_and_a_penalty_in_an_area():
    weak = duel("5e", {"damage": "1d4 piercing + 1d6 fire"}, attacker={"abilities": {"strength": 2}})
    assert taken(weak, "attack ox --roll 19 --damage 1,5") == 5
    assert (
        taken(duel("5e", STING), 'save ox dex 9 --damage-roll "1d4-3 cold + 6 fire" --roll 1 --damage 1') == 6
    )


@pytest.mark.parametrize("ruleset", WITH_DOUBLED_DICE)
@pytest.mark.parametrize(("setting", "damage"), [("double-dice", 9 + 2 + 3), ("roll-twice", 9 + 2 + 6)])
def test_a_critical_rolls_a_kept_pool_twice(ruleset, setting, damage):
    assert taken(duel(ruleset, FLAIL, crit_damage=setting), "attack ox --roll 20 --damage 9,8,2,1") == damage


def test_so_it_does_with_added_damage():
    assert (
        taken(duel("5e", {"to_hit": 5, "damage": "1"}), "attack ox --roll 20", "extra 2d6kl1 --roll 1,2,5,6")
        == 7
    )


def test_automatic_fire_adds_its_die_to_the_first_of_the_two_pools():
    bout = duel("destiny", FLAIL | {"properties": ["automatic-fire"]})
    assert taken(bout, "attack ox --roll 20 --damage 9,8,7,2,1") == 9 + 2 + 3


@pytest.mark.parametrize(
    ("target", "fire"),
    [
        ({"immunities": ["fire"]}, 0),
        ({"resistances": ["fire"]}, 1),
        ({"vulnerabilities": ["fire"]}, 6),
        ({"defenses": [{"name": "Asbestos", "against": ["fire"], "grants": "immunity"}]}, 0),
        ({"immunities": ["cold"]}, 3),
    ],
)
def test_in_openhero_a_payload_and_added_damage_meet_what_the_target_resists(target, fire):
    assert taken(duel("openhero", BRAND, target), "attack ox --roll 15 --damage 4,3") == 4 + fire
    plain = duel("openhero", {"to_hit": 5, "damage": "4"}, target)
    assert taken(plain, "attack ox --roll 15", "extra 3 fire") == 4 + fire


def test_resistance_that_gave_a_die_does_not_also_halve_a_payload_of_that_type():
    bout = duel("openhero", BRAND | {"damage_type": "fire"}, {"resistances": ["fire"]})
    assert taken(bout, "attack ox --roll 15,15 --damage 4,3") == 7


def test_one_who_is_immune_to_part_of_a_mixed_attack_takes_none_of_that_part():
    bout = duel("openhero", {"to_hit": 5, "damage": "4 impact + 3 fire"}, {"immunities": ["fire"]})
    assert taken(bout, "attack ox --roll 15,15") == 4


@pytest.mark.parametrize(("kind", "covered"), [("piercing", 1), ("impact", 1), ("slashing", 1), ("fire", 0)])
def test_physical_covers_piercing_impact_and_slashing(kind, covered):
    weapon, screen = {"damage": "4", "damage_type": kind}, {"name": "Screen", "grants": "disadvantage"}
    for target in (
        {"resistances": ["physical"]},
        {"vulnerabilities": ["physical"]},
        {"defenses": [screen | {"against": ["physical"]}]},
    ):
        assert len(duel("openhero", weapon, target).run("attack ox --dice manual").dice_asked) == 1 + covered
    assert (
        taken(duel("openhero", weapon, {"resistances": ["physical"]}), f"damage ox 8 {kind}")
        == 8 - 4 * covered
    )
    assert (
        bool(taken(duel("openhero", weapon, {"immunities": ["physical"]}), "attack ox --roll 19")) != covered
    )


@pytest.mark.parametrize(
    ("ruleset", "weapon", "target"),
    [
        ("5e", {"damage": "1d3-4 piercing + 1d2 fire"}, {}),
        ("delvers", {"damage": "1d3-4 piercing + 1d2 fire"}, {}),
        ("destiny", {"damage": "2d3kh1"}, {}),
        ("openhero", BRAND, {"immunities": ["fire"]}),
        ("openhero", BRAND, {"vulnerabilities": ["fire"]}),
    ],
)
def test_the_odds_agree_with_play(ruleset, weapon, target):
    bout = duel(ruleset, weapon, target)
    odds = shown(bout)
    assert (odds.hit, odds.critical, odds.damage) == pytest.approx(every_way(bout, ""), abs=1e-4)
