import pytest

from tests.domain.rulesets.casts import destiny, hit_points, logged
from tests.support.fights import seat

BURST = "attack drone --weapon rattler"
EXPERT = {"features": ["heavy-weapons-expert"]}


@pytest.mark.parametrize(("face", "dice"), [(10, 2), (20, 3)])
def test_automatic_fire_adds_one_die_after_a_critical_doubles(face, dice):
    assert destiny().run(f"{BURST} --roll {face}").dice_asked == ["d6"] * dice


def test_automatic_fire_drops_the_lowest_die():
    bout = destiny().run(f"{BURST} --roll 10 --damage 5,2")
    assert logged(bout, "5 (2d6: 5, 2 dropped) + 4 (DEX +4) = 9 [automatic fire; real dice]")


def test_the_expert_rerolls_ones_and_twos_once_and_keeps_the_new_face():
    bout = destiny(vesper=EXPERT).run("attack drone --roll 10 --damage 2,1")
    assert (bout.prompts, hit_points(bout, "Drone")) == ([], 55)
    assert hit_points(bout.run("attack drone --roll 10 --damage 3"), "Drone") == 48


def test_the_expert_is_asked_for_the_rerolls_before_a_die_is_dropped():
    bout = destiny(vesper=EXPERT).run(f"{BURST} --roll 10 --damage 2,3")
    assert bout.dice_asked == ["d6"]
    assert hit_points(bout.run("answer Vesper 5"), "Drone") == 51


def test_a_critical_with_automatic_fire_empowered_and_the_expert():
    # Three d6 and two d4. Only the d6's 2 is rerolled, and only a d6 is dropped: 6 + 5, 1 + 1, and 4.
    bout = destiny(vesper=EXPERT).run("condition Vesper empowered", f"{BURST} --roll 20")
    assert bout.dice_asked == ["d6", "d6", "d6", "d4", "d4"]
    assert hit_points(bout.run("answer Vesper 6,2,4,1,1,5"), "Drone") == 60 - 17


def test_a_critical_that_is_rolled_twice_still_drops_the_lowest_of_all():
    bout = destiny(crit_damage="roll-twice").run(f"{BURST} --roll 20 --damage 6,5,1")
    assert hit_points(bout, "Drone") == 60 - (11 + 8)


def test_a_critical_doubles_extra_dice_but_automatic_fire_adds_none_to_them():
    assert destiny().run(f"{BURST} --roll 20 --damage 1,1,1", "extra 1d10").dice_asked == ["d10", "d10"]


def test_empowered_adds_a_die_a_level_of_the_weapons_type():
    bout = destiny().run(*["condition Vesper empowered"] * 2, f"{BURST} --roll 10 --damage 1,3,2,4")
    assert logged(bout, "6 (Empowered 2d4: 2, 4)")
    assert logged(bout, "Drone takes 13 arc damage")


def test_the_table_chooses_the_empowered_die():
    bout = destiny(empowered_die=6).run("condition Vesper empowered", "attack drone --roll 10")
    assert bout.dice_asked == ["d8", "d6"]


def test_empowered_does_nothing_for_a_spell():
    spell = {"name": "Spark", "damage": "1d10", "properties": ["spell"]}
    bout = destiny(vesper={"attacks": [spell]}).run("condition Vesper empowered", "attack drone --roll 19")
    assert bout.dice_asked == ["d10"]


def test_a_secret_level_of_empowered_is_not_named():
    bout = destiny().run("condition Vesper empowered", "condition Vesper empowered --secret")
    bout.run("attack drone --roll 10 --damage 1,2,3")
    assert logged(bout, "2 (Empowered 1d4) + 3 (a secret 1d4)", seat("Vesper"))
