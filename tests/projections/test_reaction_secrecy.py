"""An offer to one of the DM's creatures shows the players nothing, and a declined one leaves no trace."""

import os
import re

import pytest

from projections.audience import THE_DM, THE_TABLE
from tests.support.exports import WRITERS, exported
from tests.support.fights import Bout, seat
from tests.support.random_fights import Mirror
from tests.support.reaction_twins import ReactionTwins
from tests.support.reactors import ILSA, KNIGHT, MAGE, OGRE, TOR
from tests.support.twins import without_ids


def timeless(text):
    return without_ids(
        re.sub(r"\d{4}-\d\d-\d\d[T ][\d:.]+Z?|\d+ [A-Z][a-z]+ \d{4}|\b[0-9a-f]{64}\b", "", text)
    )


@pytest.mark.parametrize("seed", range(int(os.environ.get("RANDOM_FIGHTS", "4"))))
def test_fights_that_differ_only_in_declined_reactions_look_the_same_to_players(seed):
    twins = ReactionTwins(seed)
    for _ in range(150):
        twins.play_one()

    assert len(twins.declined) > 3
    for one, other in zip(*twins.mirrors, strict=True):
        for sent, expected in zip(without_ids(other.frames), without_ids(one.frames), strict=True):
            assert sent == expected
    for kind in WRITERS:
        assert timeless(exported(twins.secretive, kind, THE_TABLE)) == timeless(
            exported(twins.plain, kind, THE_TABLE)
        )


@pytest.mark.parametrize("line", ["attack Knight --roll 12", "cast fireball Knight"])
def test_nothing_reaches_the_players_while_the_dm_is_asked(line):
    bout = Bout(ILSA, KNIGHT, MAGE)
    before = bout.view(seat("Ilsa")), bout.summary(THE_TABLE)
    bout.run(line, by=seat("Ilsa"))
    assert len(bout.prompts) == 1
    assert (bout.view(seat("Ilsa")), bout.summary(THE_TABLE)) == before


def test_a_reaction_that_is_taken_shows_its_name_and_one_verdict():
    bout = Bout(TOR, KNIGHT).run("attack Knight --roll 12", by=seat("Tor")).run("answer Knight parry")
    lines = bout.view(THE_TABLE).log[-1].lines
    assert [line.kind for line in lines] == ["attack", "reaction", "verdict"]
    assert (lines[1].text, lines[2].outcome) == ("Knight uses Parry.", "miss")


def watched(bout, *steps):
    """All that Ilsa's phone is sent while these lines are typed, the castings by her."""
    phone = Mirror(bout, seat("Ilsa"))
    for line in steps:
        phone.follow(bout.send(line, seat("Ilsa") if line.startswith("cast") else THE_DM))
    return without_ids(phone.frames)


@pytest.mark.parametrize(
    ("dice", "lines"),
    [
        ("auto", ["cast fireball Ogre,Tor"]),
        ("manual", ["cast fireball Ogre --damage 1,1,1,1,1,1,1,1", "answer Ogre 2"]),
        ("manual", ["save Ogre wis 15 --on-fail prone --roll 2"]),
        ("auto", ["concentrate web --as Ogre", "damage Ogre 60"]),
    ],
)
def test_a_legendary_resistance_that_is_kept_shows_the_players_nothing(dice, lines):
    ogre = OGRE | {"initiative": 1, "saves": {"dexterity": -10}}
    plain, legend = (
        Bout(ILSA, TOR | {"initiative": 2}, ogre | more, dice=dice)
        for more in ({}, {"legendary_resistance": 3})
    )
    assert watched(legend, *lines, "answer Ogre none") == watched(plain, *lines)


@pytest.mark.parametrize("correction", ["--roll 2", "--target Ogre"])
def test_a_legendary_resistance_that_is_kept_after_a_correction_shows_the_players_nothing(correction):
    ogre = OGRE | {"initiative": 1, "saves": {"wisdom": 0 if "roll" in correction else -30}}
    plain, legend = (
        Bout(ILSA, TOR | {"initiative": 2}, ogre | more, dice="auto").run(
            f"save {'Ogre' if 'roll' in correction else 'Tor'} wis 15 --on-fail prone --roll 19"
        )
        for more in ({}, {"legendary_resistance": 3})
    )
    line = f"correct {plain.timeline.position(THE_DM)} {correction}"
    assert watched(legend, line, "answer Ogre none") == watched(plain, line)
    assert legend["Ogre"].has("prone")


def test_a_legendary_resistance_that_is_used_gives_one_verdict():
    bout = Bout(ILSA, OGRE | {"legendary_resistance": 1}).run("save Ogre wis 15 --on-fail prone --roll 2")
    lines = bout.run("answer Ogre resist").view(THE_TABLE).log[-1].lines
    (verdict,) = (line for line in lines if line.outcome)
    assert (verdict.outcome, verdict.total, verdict.result) == ("passed", 2, "legendary resistance")
    assert "SAVED by legendary resistance" in verdict.text
