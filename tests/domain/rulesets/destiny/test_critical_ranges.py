import pytest

from tests.domain.rulesets.casts import DRONE, destiny, entry, logged
from tests.support.fights import seat


def armed(properties="", features=(), armor_class=14, **settings):
    vesper = {"attacks": [entry("Gun", "1d6 arc", f"firearm, {properties}")], "features": features}
    return destiny(DRONE | {"armor_class": armor_class}, vesper=vesper, **settings)


def outcomes(bout, *faces):
    return [outcome for _, outcome in bout.run(*(f"attack drone --roll {face}" for face in faces)).attacks]


def test_the_ranges_start_at_twenty_and_one():
    assert outcomes(armed(), 20, 19, 2, 1) == ["critical-hit", "hit", "miss", "critical-miss"]


def test_a_property_a_feature_and_an_effect_add_up():
    bout = armed("crit-range 1", ["crit-range 2"], armor_class=40).run("condition Vesper crit-range")
    assert outcomes(bout, 16, 15) == ["critical-hit", "miss"]
    assert logged(bout, "critical range 16-20")


def test_a_critical_miss_always_misses():
    bout = armed("miss-range 1", armor_class=1).run("condition Vesper miss-range")
    assert outcomes(bout, 3, 4) == ["critical-miss", "hit"]
    assert logged(bout, "critical miss range 1-3")


def test_minus_one_leaves_no_range():
    assert outcomes(armed("crit-range -1, miss-range -1", armor_class=8), 20, 1) == ["hit", "hit"]


def test_a_negative_effect_takes_back_what_the_weapon_gives():
    assert outcomes(armed("crit-range 1").run("condition Vesper crit-range --level -1"), 19) == ["hit"]


@pytest.mark.parametrize("winner", ["miss", "hit"])
def test_where_the_ranges_overlap_the_setting_says_which_wins(winner):
    bout = armed(
        "crit-range 12, miss-range 9", **({} if winner == "miss" else {"crit_range_overlap": winner})
    )
    assert outcomes(bout, 9) == [f"critical-{winner}"]


def test_a_total_is_critical_only_if_the_player_says_so():
    bout = armed("crit-range 5").run("attack drone --total 26", "attack drone --total 23 --crit")
    assert bout.attacks == [(26, "hit"), (23, "critical-hit")]


def test_the_players_read_neither_a_secret_range_nor_an_enemys():
    bout = destiny(DRONE | {"features": ["crit-range 4"]}).run("condition Vesper crit-range --secret")
    bout.run("attack drone --roll 19", "attack Vesper --as drone --roll 19")
    assert [outcome for _, outcome in bout.attacks] == ["critical-hit"] * 2
    assert not logged(bout, "-20", seat("Vesper"))
