import pytest

from tests.domain.rulesets.casts import GHOUL, delvers, entry, hit_points, logged


def total(bout, line):
    return bout.run(line).attacks[-1][0]


def test_the_roll_adds_dexterity_class_accurate_and_masterwork_and_the_damage_strength():
    blade = entry("Blade", "1d8 slashing", "accurate 2, masterwork 3", reach=3)
    bout = delvers(odo={"attacks": [blade], "proficiency_bonus": 6}).run("attack ghoul --roll 2 --damage 5")
    assert logged(bout, "2 + 9 (DEX +3, Class +1, Accurate +2, Masterwork +3) = 11 vs Defense 11: HIT")
    assert logged(bout, "Ghoul takes 7 slashing damage; WP from 40 to 33.")


@pytest.mark.parametrize(
    ("flags", "settings", "damage"),
    [("stiletto --distance 10", {}, 5), ("sling", {}, 3), ("glaive", {"strength_damage": False}, 3)],
)
def test_thrown_damage_adds_strength_and_a_shot_does_not(flags, settings, damage):
    bout = delvers(**settings).run(f"attack ghoul --roll 7 --damage 3 --weapon {flags}")
    assert hit_points(bout, "Ghoul") == 40 - damage


@pytest.mark.parametrize(
    ("held", "bonus"), [(["deafened"], 0), (["grabbed"], 3), (["grabbed", "climbed"], 3), (["climbed"], 3)]
)
def test_close_quarters_counts_once_against_a_target_that_is_grabbed_or_climbed(held, bonus):
    bout = delvers().run(*(f"condition ghoul {name}" for name in held))
    assert total(bout, "attack ghoul --weapon stiletto --roll 2") == 6 + bonus


@pytest.mark.parametrize(("face", "added"), [(7, 0), (11, 0), (12, 1), (16, 1), (17, 2)])
def test_each_full_five_over_defense_adds_one_damage(face, added):
    bout = delvers().run(f"attack ghoul --roll {face} --damage 4")
    assert (hit_points(bout, "Ghoul"), logged(bout, "Over Defense")) == (34 - added, bool(added))


@pytest.mark.parametrize(("settings", "outcome"), [({}, "miss"), ({"natural_one_misses": False}, "hit")])
def test_a_natural_one_misses_unless_the_table_says_otherwise(settings, outcome):
    assert delvers(**settings).run("attack ghoul --roll 1 --bonus 9").attacks == [(14, outcome)]


@pytest.mark.parametrize(
    ("distance", "features", "penalty"),
    [(50, [], 0), (51, [], 2), (100, [], 2), (101, [], 4), (101, ["far-shot"], 2), (51, ["far-shot"], 1)],
)
def test_each_further_increment_begun_is_minus_two_and_far_shot_halves_it(distance, features, penalty):
    bout = delvers(odo={"features": features})
    assert total(bout, f"attack warden --weapon bow --distance {distance} --roll 5") == 9 - penalty


@pytest.mark.parametrize(
    ("strength", "settings", "weapon", "feet"),
    [(14, {}, 2, 50), (6, {}, 2, 30), (14, {"strength_range_feet": 10}, 2, 60), (14, {}, 3, 30)],
)
def test_strength_moves_the_increment_of_a_weapon_with_strength_range(strength, settings, weapon, feet):
    bout = delvers(odo={"abilities": {"strength": strength}}, **settings)
    assert bout.row("Odo").attacks[weapon].long_range == feet


def test_the_log_names_the_increment_and_the_table_sets_its_penalty():
    bout = delvers(increment_penalty=3).run("attack warden --weapon bow --distance 120 --roll 5")
    assert logged(bout, "Increment 3 of 50 ft -6")


def test_hindered_is_disadvantage_or_the_penalty_that_the_table_sets():
    assert total(delvers().run("condition Odo hindered"), "attack warden --roll 18,5") == 9
    assert total(delvers(hindered_penalty=3).run("condition Odo hindered"), "attack warden --roll 5") == 6


def pack(**settings):
    return delvers(GHOUL | {"count": 3}, **settings)


@pytest.mark.parametrize("bonus", [1, 2])
def test_gang_up_counts_each_ally_that_has_attacked_in_melee_this_round(bonus):
    bout = pack(**({"gang_up_bonus": 2} if bonus == 2 else {}))
    totals = [total(bout, f"attack Odo --as ghoul_{n} --roll 2") for n in (1, 1, 2, 3)]
    assert totals == [5, 5, 5 + bonus, 5 + 2 * bonus]
    assert total(bout.run(*["next"] * 4), "attack Odo --as ghoul_3 --roll 2") == 5


def test_gang_up_counts_no_shot_no_other_target_and_helps_no_shot():
    archer = GHOUL | {"name": "Archer", "attacks": [entry("Dart", "1d4 piercing", "ranged", to_hit=3)]}
    bout = delvers(GHOUL | {"count": 2}, archer)
    bout.run("attack Odo --as archer --roll 2", "attack archer --as ghoul_2 --roll 2")
    assert [total(bout, f"attack Odo --as {name} --roll 2") for name in ("ghoul_1", "archer")] == [5, 5]
