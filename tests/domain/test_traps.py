"""What the DM does with no `--as` comes from nobody, whoever's turn it is."""

import pytest

from projections.audience import THE_TABLE
from server import rules
from tests.support.creatures import HAG, PELL, WREN
from tests.support.exports import statistics_of
from tests.support.fights import Bout, seat

ADA = {"name": "Ada", "side": "players", "initiative": 18, "hit_points": 30}
BEN = {"name": "Ben", "side": "players", "initiative": 14, "hit_points": 30}
ELK = {"name": "Elk", "initiative": 3, "hit_points": 30}
TRAP = "save Ben dex 15 --damage-roll 2d6 --roll 2"


def dealt(bout):
    return {one.name: one.dealt for one in statistics_of(bout).fighters() if one.dealt}


@pytest.mark.parametrize("turns", [0, 2], ids=["a player's turn", "an enemy's turn"])
@pytest.mark.parametrize("ruleset", [system.name for system in rules.ALL])
def test_a_trap_is_rolled_by_the_dm_and_credited_to_nobody(ruleset, turns):
    bout = Bout(ADA, BEN, ELK, ruleset=ruleset).run(*["next"] * turns, TRAP)
    assert bout.prompts == [("dm", "damage")]
    bout.run("answer dm 3,4")
    assert (bout["Ben"].hit_points, dealt(bout)) == (23, {})
    assert bout.log(THE_TABLE)[-2].startswith("The DM rolls damage: 7")


def test_a_traps_dc_stays_as_secret_as_an_enemys():
    log = Bout(ADA, BEN).run("save Ben con 17 --on-fail poisoned --repeat --roll 2").log(THE_TABLE)
    assert "Constitution save for Ben." in log
    assert not [line for line in log if "17" in line]


def test_with_as_the_creature_rolls_and_is_credited():
    bout = Bout(ADA, BEN).run(f"{TRAP} --as Ada", "answer Ada 3,4")
    assert dealt(bout) == {"Ada": 7}


def test_the_dms_free_roll_is_no_players_luck():
    bout = Bout(ADA, BEN).run("roll d20 --roll 1").run("roll d20 --roll 9", by=seat("Ada"))
    assert [line.split(":")[0] for line in bout.log()[-2:]] == ["The DM rolls 1d20", "Ada rolls 1d20"]
    assert statistics_of(bout).fighters()[0].d20s == [9]


@pytest.mark.parametrize("line", ["condition Pell grappled", "save Pell str 20 --on-fail grappled --roll 1"])
def test_a_snare_does_not_let_go_when_the_acting_ally_falls(line):
    assert Bout(WREN, PELL, HAG).run(line, "damage Wren 40").conditions("Pell") == ["grappled"]


@pytest.mark.parametrize(
    ("line", "left"),
    [("condition Pell grappled", []), ("save Pell str 20 --on-fail grappled --roll 1", ["grappled"])],
)
def test_a_grapple_on_the_acting_creatures_foe_is_that_creatures_unless_a_trap_laid_it(line, left):
    assert Bout(WREN, PELL, HAG).run("next", "next", line, "damage mire 83").conditions("Pell") == left


def test_a_trap_is_not_the_spell_of_one_who_concentrates():
    assert Bout(ADA, BEN).run("concentrate Ada", TRAP).prompts == [("dm", "damage")]


@pytest.mark.parametrize(
    "lines",
    [
        ["concentrate Bless", "condition Pell bless"],
        ["condition Pell bless --concentration"],
        ["save Pell wis 20 --on-fail bless --concentration --roll 1"],
    ],
)
def test_a_spell_still_hangs_on_the_acting_creatures_concentration(lines):
    bout = Bout(WREN, PELL, HAG).run(*lines)
    assert bout.conditions("Pell") == ["bless"]
    assert bout.run("clear Wren concentrating").conditions("Pell") == []
