import pytest

from tests.domain.rulesets.casts import logged, openhero


def rolled(advantage, disadvantage, faces, **settings):
    flags = f"--adv {advantage} " * bool(advantage) + f"--dis {disadvantage}" * bool(disadvantage)
    return openhero(**settings).run(f"attack golem {flags} --roll {faces}")


def test_every_die_is_rolled_and_none_cancels_beforehand():
    assert openhero().run("attack golem --adv 2 --dis 3").dice_asked == ["d20"] * 6


@pytest.mark.parametrize(
    ("advantage", "disadvantage", "faces", "kept"),
    [
        (0, 0, "9", 9),
        (2, 0, "9,14,3", 14),
        (0, 2, "9,14,3", 3),
        (2, 2, "9,18,17,2,3", 9),
        (3, 1, "9,18,4,12,2", 12),
        (1, 3, "9,18,2,13,6", 6),
        (1, 2, "4,18,2,13", 4),
    ],
)
def test_pairs_cancel_in_the_order_rolled_and_the_best_or_worst_is_kept(advantage, disadvantage, faces, kept):
    assert rolled(advantage, disadvantage, faces).attacks[0][0] == kept + 4


@pytest.mark.parametrize(
    ("advantage", "disadvantage", "faces", "kept"),
    [(3, 1, "9,18,4,12,2", 18), (1, 3, "9,18,2,13,6", 2), (1, 1, "9,18,2", 9)],
)
def test_the_table_may_cancel_the_weakest_dice_first(advantage, disadvantage, faces, kept):
    assert rolled(advantage, disadvantage, faces, cancel_order="weakest").attacks[0][0] == kept + 4


@pytest.mark.parametrize(
    ("advantage", "disadvantage", "faces", "result"),
    [
        (0, 2, "20,2,3", (24, "critical-hit")),
        (1, 2, "5,20,2,3", (24, "critical-hit")),
        (2, 1, "1,20,20,7", (24, "critical-hit")),
        (2, 0, "1,19,18", (5, "critical-miss")),
        (1, 2, "20,19,1,1", (5, "critical-miss")),
        (1, 0, "13,1", (17, "hit")),
        (0, 1, "13,20", (17, "hit")),
    ],
)
def test_criticals_are_counted_and_the_greater_count_wins(advantage, disadvantage, faces, result):
    assert rolled(advantage, disadvantage, faces).attacks == [result]


def test_a_critical_hit_lands_whatever_the_armour_class_and_a_fail_misses():
    assert openhero(golem={"armor_class": 50}).run("attack golem --roll 20").attacks == [(24, "critical-hit")]
    assert openhero(golem={"armor_class": 2}).run("attack golem --roll 1").attacks == [(5, "critical-miss")]


def test_the_log_shows_which_dice_cancelled():
    told = "12 (4d20: prime 9 dropped, advantage 18 cancelled, advantage 12, disadvantage 2 cancelled) + 4"
    assert logged(rolled(2, 1, "9,18,12,2"), told)


def test_a_total_is_taken_as_it_is():
    bout = openhero().run("attack golem --adv 2 --total 24", "attack golem --total 24 --crit")
    assert bout.attacks == [(24, "hit"), (24, "critical-hit")]
