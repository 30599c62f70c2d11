import pytest

from tests.support.creatures import HAG, WREN
from tests.support.fights import Bout, seat

COUNTERS = {"rage": 3, "breath": {"maximum": 1, "rest": "short"}}


@pytest.fixture
def bout():
    return Bout(WREN | {"counters": COUNTERS}, HAG).run(
        "spend rage 2", "spend breath", "spend pellet", "damage Wren,mire 15", "end"
    )


def state(bout):
    wren = bout.summary()["combatants"][0]
    return wren["hit_points"], wren["pools"], wren["supplies"]


def test_a_short_rest_refills_only_the_counters_marked_so(bout):
    assert state(bout.run("rest short")) == (25, {"rage": 1, "breath": 1}, {"pellet": 2})


def test_a_short_rest_takes_the_healing_that_players_type(bout):
    assert bout.run("rest short").run("heal Wren 7", by=seat("Wren")).row("Wren").hit_points == 32


def test_a_long_rest_refills_hit_points_and_all_counters_but_no_supplies(bout):
    assert state(bout.run("rest long")) == (40, {"rage": 3, "breath": 1}, {"pellet": 2})


def test_a_rest_is_the_partys(bout):
    assert bout.run("rest long").row("Mire Hag").hit_points == 68


def test_there_is_no_rest_during_a_fight():
    assert Bout(WREN, HAG).refusal("rest short").code == "not-allowed"


def test_allies_rest_with_the_party():
    elk = {"name": "Elk", "side": "allies", "hit_points": 40, "counters": COUNTERS}
    bout = Bout(WREN, elk | {"initiative": 1}).run("damage Elk 10", "spend rage --as Elk", "end", "rest long")
    assert (bout["Elk"].hit_points, bout["Elk"].pools["rage"]) == (40, 3)


@pytest.mark.parametrize("ruleset", ["5e", "delvers", "openhero"])
def test_a_long_rest_does_nothing_for_one_who_begins_it_at_0(ruleset):
    hero = {"name": "Wren", "side": "players", "hit_points": 9, "counters": COUNTERS}
    bout = Bout(hero, ruleset=ruleset, start=False).run("spend rage --as Wren", "damage Wren 9", "rest long")
    assert (bout["Wren"].hit_points, bout["Wren"].pools["rage"]) == (0, 2)
    assert "gains nothing from the rest" in bout.log()[-1]
    assert bout.run("heal Wren 1", "rest long")["Wren"].hit_points == 9


def test_a_long_rest_does_not_raise_the_dead():
    assert Bout(WREN).run("damage Wren 80", "end", "rest long").row("Wren").hit_points == 0


@pytest.mark.parametrize(("length", "left"), [("short", ["7 hours"]), ("long", [])])
def test_a_rest_takes_its_hours_off_a_duration(bout, length, left):
    row = bout.run("condition Wren warded --rounds 4800", f"rest {length}").row("Wren")
    assert [condition.ends for condition in row.conditions] == left


def test_a_long_rest_lifts_one_level_of_exhaustion_and_ends_temporary_hit_points(bout):
    wren = bout.run("condition Wren exhaustion 4", "temp Wren 5", "rest long").row("Wren")
    assert (wren.conditions[0].level, wren.hit_points, wren.temp_hit_points) == (3, 40, 0)


@pytest.mark.parametrize("ruleset", ["delvers", "openhero"])
def test_a_long_rest_ends_temporary_hit_points_in_every_system(ruleset):
    bout = Bout({"name": "Wren", "side": "players", "hit_points": 9}, ruleset=ruleset, start=False)
    assert bout.run("temp Wren 5", "rest short")["Wren"].temp_hit_points == 5
    assert bout.run("rest long")["Wren"].temp_hit_points == 0


@pytest.mark.parametrize(
    ("lines", "left"),
    [
        (["wait 10 minutes"], ["50 minutes"]),
        (["wait 10 minutes", "wait 48 minutes"], ["20 rounds"]),
        (["wait 1 hour"], []),
    ],
)
def test_waiting_takes_its_time_off_a_duration(bout, lines, left):
    row = bout.run("condition Wren warded --rounds 600", *lines).row("Wren")
    assert [condition.ends for condition in row.conditions] == left


def test_time_passes_for_foes_and_the_scene_too(bout):
    bout.run("condition mire charmed --rounds 600", "scene fog --rounds 600", "scene rain --rounds 1200")
    bout.run("rest short")
    assert (bout["Mire Hag"].effects, [effect.name for effect in bout.fight.scene]) == ((), ["rain"])


def test_time_does_not_jump_in_a_fight_nor_at_a_players_word(bout):
    assert Bout(WREN, HAG).refusal("wait 1 hours").code == "not-allowed"
    assert bout.refusal("wait 1 hours", seat("Wren")).code == "forbidden"


@pytest.mark.parametrize("passing", ["rest short", "rest long", "wait 1 minutes"])
def test_one_who_was_down_as_the_fight_ended_gets_up_once_healed(passing):
    bout = Bout(WREN, HAG).run("damage Wren 40", "end", "heal Wren 1")
    assert bout["Wren"].has("prone")
    assert bout.run(passing)["Wren"].effects == ()


@pytest.mark.parametrize(("passing", "left"), [("wait 3 hours", 0), ("wait 4 hours", 1), ("rest long", 1)])
def test_a_stable_character_comes_round_within_four_hours(passing, left):
    bout = Bout(WREN, HAG).run("damage Wren 40", "condition Wren stable", "end", passing)
    assert (bout["Wren"].hit_points, bout["Wren"].has("prone")) == (left, not left)


def test_a_rest_may_give_back_only_part_of_a_counter():
    counters = {"wind": {"maximum": 3, "short": 1}, "dice": {"maximum": 7, "long": 3}}
    bout = Bout(WREN | {"counters": counters}, HAG).run("spend wind 3", "spend dice 7", "end")
    assert state(bout.run("rest short"))[1] == {"wind": 1, "dice": 0}
    assert state(bout.run("rest long"))[1] == {"wind": 3, "dice": 3}
