import pytest

from tests.domain.rulesets.casts import DRONE, destiny, entry, hit_points, logged
from tests.support.fights import seat

MISS = "attack drone --roll 3"


@pytest.mark.parametrize(
    ("properties", "strength", "modifier"),
    [("", 20, 4), ("finesse", 20, 5), ("finesse", 12, 4), ("strength", 12, 1)],
)
def test_a_firearm_adds_dexterity_unless_it_allows_or_requires_strength(properties, strength, modifier):
    gun = entry("Gun", "1d6 solar", f"firearm, {properties}")
    bout = destiny(vesper={"attacks": [gun], "abilities": {"strength": strength, "dexterity": 18}})
    bout.run("attack drone --roll 12 --damage 2")
    assert (bout.attacks, hit_points(bout, "Drone")) == ([(15 + modifier, "hit")], 58 - modifier)


def test_a_shot_is_taken_before_the_roll():
    bout = destiny().run("attack drone")
    assert (bout["Vesper"].loaded["Pistol"], bout.attacks) == (2, [])
    assert logged(bout, "Vesper fires Pistol: 2 left in it.")


def test_an_empty_firearm_is_refused_and_a_reload_is_offered():
    bout = destiny().run(MISS, MISS, MISS)
    refusal = bout.refusal(MISS)
    assert (refusal.code, bout.row("Vesper").attacks[0].reload) == ("empty", "needed")
    bout.run(refusal.remedy)
    assert logged(bout, "Vesper reloads Pistol: 3 in it, for 1 clip (1 left).")


def test_an_overruled_shot_leaves_an_empty_firearm_at_zero():
    assert destiny().run(MISS, MISS, MISS, f"{MISS} --force")["Vesper"].loaded["Pistol"] == 0


@pytest.mark.parametrize(
    ("field", "spent"), [({}, "action"), ({"reload_takes": "bonus-action"}, "bonus-action")]
)
def test_reloading_takes_the_action_unless_a_field_says_otherwise(field, spent):
    bout = destiny(vesper={"attacks": [entry("Gun", "1d6 arc", "firearm", capacity=2, **field)]})
    assert bout.run("set Vesper gun 0", "reload").row("Vesper").spent == (spent,)


@pytest.mark.parametrize(
    ("distance", "aiming", "dice"),
    [
        (20, False, 1),
        (21, False, 2),
        (50, False, 2),
        (21, True, 1),
        (50, True, 1),
        (51, True, 2),
        (90, False, 2),
    ],
)
def test_extended_range_needs_aim_and_beyond_it_aim_does_not_help(distance, aiming, dice):
    bout = destiny().run(*["do aim"] * aiming, f"attack drone --distance {distance}")
    assert len(bout.dice_asked) == dice


def test_beyond_maximum_range_is_refused():
    assert destiny().refusal("attack drone --distance 91").code == "out-of-range"


def test_the_table_may_drop_the_need_to_aim():
    assert destiny(extended_range_needs_aim=False).run("attack drone --distance 50").dice_asked == ["d20"]


def test_the_log_names_the_range_band():
    bout = destiny().run("attack drone --distance 30 --roll 15,4")
    assert bout.attacks == [(11, "miss")]
    assert logged(bout, "disadvantage: extended range, not aiming")


def test_a_player_takes_aim_and_lowers_the_weapon_with_one_move():
    bout = destiny().run("do aim", by=seat("Vesper"))
    assert bout.conditions("Vesper") == ["aiming"]
    assert bout.run("do aim", by=seat("Vesper")).conditions("Vesper") == []


@pytest.mark.parametrize(("damage", "left"), [(2, (2, 6, 60)), (7, (0, 3, 60)), (13, (0, 0, 57))])
def test_damage_takes_the_overshield_then_shields_then_hit_points(damage, left):
    drone = destiny(DRONE | {"overshield": 4, "shields": 6}).run(f"damage drone {damage}")["Drone"]
    assert (drone.pools["overshield"], drone.pools["shields"], drone.hit_points) == left


def test_the_log_gives_each_shield_and_the_players_only_the_damage():
    bout = destiny(DRONE | {"overshield": 4, "shields": 6}).run("damage drone 13 void")
    pools = "Overshield from 4 to 0, Shields from 6 to 0, hit points from 60 to 57."
    assert bout.log()[-1] == f"Drone takes 13 void damage; {pools}"
    assert bout.log(seat("Vesper"))[-1] == "Drone takes 13 void damage."
    assert bout.row("Drone", seat("Vesper")).pools == ()


@pytest.mark.parametrize("kind", ["kinetic", "arc", "solar", "void", "light", "darkness", "fire"])
def test_the_new_damage_types_stand_beside_the_old(kind):
    assert hit_points(destiny(DRONE | {"resistances": [kind]}).run(f"damage drone 9 {kind}"), "Drone") == 56
