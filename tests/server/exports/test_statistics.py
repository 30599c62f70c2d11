import pytest

from projections.audience import THE_DM, THE_TABLE
from server.formats.exports.luck import luck
from tests.domain.test_changing_the_target import burst
from tests.support.creatures import HAG, PELL, RAT, WREN
from tests.support.exports import statistics_of
from tests.support.fights import Bout, seat

HIT = "attack mire --roll 15 --damage 6"
"""Line 2 of the log: 10 damage."""


@pytest.fixture
def bout():
    return Bout(WREN, PELL, HAG, RAT)


def fighters(bout, audience=THE_DM):
    return {fighter.name: fighter for fighter in statistics_of(bout, audience).fighters()}


def damage(bout, audience=THE_DM):
    return {name: (f.dealt, f.taken) for name, f in fighters(bout, audience).items() if f.dealt or f.taken}


def points(bout, audience=THE_DM):
    return [(point.title, point.text) for point in statistics_of(bout, audience).turning_points()]


def test_damage_counts_for_who_dealt_it_and_who_took_it(bout):
    bout.run(HIT, "extra 1d6 --damage 3", "attack wren --as mire --roll 19 --damage 1,1", "damage pell 2")
    expected = {"Wren": (13, 5), "Pell": (0, 2), "Mire Hag": (5, 13)}
    assert damage(bout) == damage(bout, THE_TABLE) == expected


def test_an_undone_action_counts_for_nothing_until_it_is_redone(bout):
    bout.run("attack mire --weapon sling --roll 15 --damage 2", "undo")
    wren = fighters(bout)["Wren"]
    assert (wren.dealt, wren.attacks, wren.d20s, wren.shots, points(bout)) == (0, 0, [], {}, [])
    wren = fighters(bout.run("redo"))["Wren"]
    assert (wren.dealt, wren.attacks, wren.d20s) == (3, 1, [15])
    assert (wren.shots, wren.supplies) == ({"Sling": 1}, {"pellet": 1})


@pytest.mark.parametrize("audience", [THE_DM, THE_TABLE])
@pytest.mark.parametrize(
    ("corrections", "dealt"),
    [
        (["--amount 4"], {"Wren": (4, 0), "Mire Hag": (0, 4)}),
        (["--amount 25"], {"Wren": (25, 0), "Mire Hag": (0, 25)}),
        (["--amount 25", "--amount 12"], {"Wren": (12, 0), "Mire Hag": (0, 12)}),
        (["--target pell"], {"Wren": (10, 0), "Pell": (0, 10)}),
        (["--target pell", "--amount 3"], {"Wren": (3, 0), "Pell": (0, 3)}),
        (["--target pell", "--cancel"], {}),
        (["--cancel"], {}),
    ],
)
def test_a_correction_counts_in_place_of_what_it_corrects(audience, corrections, dealt):
    bout = Bout(WREN, PELL, HAG).run(HIT, "next")
    bout.run(*(f"correct 2 {how}" for how in corrections))
    wren = fighters(bout, audience)["Wren"]
    assert damage(bout, audience) == dealt
    assert (wren.attacks, wren.d20s) == ((1, [15]) if dealt else (0, []))


def test_a_correction_that_is_undone_counts_for_nothing(bout):
    bout.run(HIT, "correct 2 --cancel", "undo")
    assert damage(bout) == {"Wren": (10, 0), "Mire Hag": (0, 10)}


def test_cancelling_an_attack_takes_back_its_added_damage_and_its_ammunition(bout):
    bout.run("attack mire --weapon sling --roll 15 --damage 2", "extra 1d6 --damage 3", "correct 2 --cancel")
    wren = fighters(bout)["Wren"]
    assert (damage(bout), wren.shots, wren.supplies) == ({}, {}, {})


def test_hit_points_follow_damage_healing_and_corrections(bout):
    bout.run("damage wren 10", "heal wren 3", "damage wren 5", "undo", "correct 2 --amount 6")
    assert [reading.hit_points for reading in fighters(bout)["Wren"].readings] == [40, 30, 33, 37]


def test_players_get_an_enemys_health_only_in_words(bout):
    bout.run("damage mire 1", "damage mire 1", "damage mire 50")
    readings = fighters(bout, THE_TABLE)["Mire Hag"].readings
    assert [(reading.hit_points, reading.maximum, reading.health) for reading in readings] == [
        (None, None, word) for word in ("unhurt", "hurt", "bloodied")
    ]


def test_every_d20_counts_dropped_ones_too_and_a_secret_one_only_for_its_roller(bout):
    bout.run("attack mire --adv --roll 3,5", "save wren dex 10 --roll 12")
    bout.run("roll d20 --secret --roll 7", by=seat("Wren"))
    assert fighters(bout, seat("Wren"))["Wren"].d20s == [3, 5, 12, 7]
    assert fighters(bout, seat("Pell"))["Wren"].d20s == [3, 5, 12]


def test_the_turning_points_come_in_order(bout):
    bout.run("damage pell 1", "attack rat --roll 20 --damage 6,6", "damage pell 23", "heal pell 4")
    assert points(bout) == [
        ("First blood", "Pell takes 1 damage."),
        ("Critical hit", "Wren lands a critical hit on Rat."),
        ("Down", "Wren brings down Rat."),
        ("Heaviest blow", "Pell takes 23 damage."),
        ("Down", "Pell goes down."),
        ("Back up", "Pell is back in the fight."),
    ]


def test_a_fall_that_was_corrected_is_no_turning_point(bout):
    bout.run("attack rat --roll 15 --damage 6", "correct 2 --target mire", "answer dm yes")
    assert points(bout) == [("First blood", "Wren deals 10 damage to Mire Hag.")]


@pytest.mark.parametrize(
    ("faces", "verdict"),
    [
        ([20, 20], "Too few"),
        (range(1, 21), "Within"),
        ([19, 17, 20, 15, 18, 16], "Ran hot"),
        ([1, 4, 2, 7, 3, 5], "Ran cold"),
    ],
)
def test_dice_are_called_hot_or_cold_only_when_a_fair_die_rarely_does_that(faces, verdict):
    assert luck(faces).verdict.startswith(verdict)


@pytest.mark.parametrize(
    ("target", "taken"),
    [("ghoul_2", {"Ghoul 2": 7, "Ghoul 3": 4}), ("ghoul_3", {"Ghoul 3": 7}), ("warden", {})],
)
def test_a_burst_counts_only_as_far_as_a_correction_leaves_it(target, taken):
    bout, wrong = burst()
    bout.run(f"correct {wrong} --target {target}")
    assert {name: lost for name, (_, lost) in damage(bout).items() if lost} == taken
