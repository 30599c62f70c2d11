"""How the log words spells and features."""

import pytest

from tests.support.characters import BRUTE, hero
from tests.support.fights import Bout


def lines(who, *script, **settings):
    return Bout(who, BRUTE, **settings).run(*script).log()


@pytest.mark.parametrize(
    ("script", "line"),
    [
        ("cast bless", "Ash: level 1 slots from 4 to 3 (Bless)."),
        ("cast bless; clear Ash concentrating", "Ash stops concentrating on Bless (cleared)."),
        ("cast call_lightning", "Ash has call lightning (10 minutes)."),
        ("cast magic_missile Brute --damage 1,1,1", "Ash rolls damage: 1 (1d4) + 1 = 2 [real dice]"),
        (
            "cast command Brute --option flee --roll 1",
            "Brute is told to flee (Command; until the end of Brute's turn).",
        ),
        (
            "cast guiding_bolt Brute --roll 15 --damage 1,1,1,1",
            "Brute has guiding bolt (advantage to attacks against it; once; "
            "until the end of Ash's next turn).",
        ),
        (
            "damage Ash 30; cast cure_wounds --damage 4",
            "Ash is healed for 4 (1d8) + 5 (+2, Disciple of Life +3) = 9 [real dice]",
        ),
    ],
)
def test_a_casting_reads_as_it_would_be_said(script, line):
    spells = ["Call Lightning", "Magic Missile", "Command", "Guiding Bolt"]
    assert line in lines(hero("cleric 5", subclass="Life", spells=spells), *script.split("; "))


def test_a_counter_is_not_named_twice():
    assert "Ash: rage from 2 to 1." in lines(hero("barbarian 1"), "do rage")


@pytest.mark.parametrize(("faces", "is_named"), [("12", False), ("1,12", True)])
def test_a_reroll_is_named_only_if_it_was_made(faces, is_named):
    log = str(lines(hero("rogue 1", species="Halfling"), f"attack Brute --roll {faces}"))
    assert ("Lucky" in log, "(1d20" in log) == (is_named, is_named)


def test_a_zone_that_harms_only_those_who_move_takes_targets():
    bout = Bout(hero("druid 3", spells=["Spike Growth"]), BRUTE).run("cast spike_growth Brute", "next")
    assert bout.conditions("Brute") == ["spike growth"]
    assert bout.run("do spike_growth Brute --as Ash --damage 2,3")["Brute"].hit_points == 495
