"""What an entry requires of a foe is never told by a refusal, an offer, a button or the odds."""

import pytest

from tests.support.entries import OGRE, harm, node, save
from tests.support.fights import Bout, seat
from tests.support.random_fights import plain
from tests.support.reactors import TOR, once
from tests.support.twins import without_ids

ME = seat("Tor")
SECRETS = [
    ("target is undead", {"type": "undead"}, ()),
    ("target immune poison", {"immunities": ["poison"]}, ()),
    ("target challenge >= 2", {"challenge": "3"}, ()),
    (
        "target has mending",
        {"features": [{"name": "Mending", "bonuses": [{"amount": 1, "to": ["check"]}]}]},
        (),
    ),
    ("target has hexed", {}, ("condition Ogre hexed --secret",)),
]
each_secret = pytest.mark.parametrize(("test", "foe", "lines"), SECRETS)


def twins(field, entry, foe, lines):
    """In the first fight the foe passes the test, and in the second it does not."""
    hero = TOR | {"counters": {"zeal": 1}, field: [*TOR.get(field, ()), entry | {"cost": "zeal"}]}
    return Bout(hero, OGRE | foe).run(*lines), Bout(hero, OGRE)


def assert_alike(fights):
    one, other = (without_ids(plain(bout.view(ME))) for bout in fights)
    assert one == other


@each_secret
@pytest.mark.parametrize(
    ("field", "does", "line"),
    [
        ("features", {"nodes": [harm(5)]}, "do bane Ogre"),
        ("features", {"nodes": [save(harm(5), dc=30)]}, "do bane Ogre --dice auto"),
        ("features", {"nodes": [node("attack", harm(5))]}, "do bane Ogre --roll 19"),
        ("attacks", {"to_hit": 5, "damage": "5"}, "attack Ogre --weapon bane --roll 19"),
    ],
)
def test_a_use_is_paid_for_and_does_nothing_to_a_foe_that_fails(test, foe, lines, field, does, line):
    fights = twins(field, {"name": "Bane", "requires": [test]} | does, foe, lines)
    assert_alike(fights)
    one, other = (bout.send(f"{line} --showmods", ME) for bout in fights)
    assert one == other
    for bout in fights:
        bout.run(line, by=ME)
    assert [(bout["Tor"].pools["zeal"], bout["Ogre"].hit_points < 60) for bout in fights] == [
        (0, True),
        (0, False),
    ]
    assert any("is not affected by Bane" in line for line in fights[1].log())
    assert not any("not affected" in line for line in fights[1].log(ME))


@each_secret
@pytest.mark.parametrize("where", ["requires", "node", "bonus"])
@pytest.mark.parametrize("roll", [7, 19])
def test_a_reaction_is_offered_whatever_the_foe_is(test, foe, lines, where, roll):
    bonus = {"amount": 5, "to": ["armor-class"], "when": [test] * (where == "bonus")}
    ward = {"name": "Ward", "takes": "reaction", "on": "is-hit", "requires": [test] * (where == "requires")}
    fights = twins(
        "features", ward | {"nodes": [once(bonus) | {"when": [test] * (where == "node")}]}, foe, lines
    )
    for bout in fights:
        bout.run("next", f"attack Tor --roll {roll} --damage 1")
    assert_alike(fights)
    if roll == 7:
        assert [bout.run("answer Tor ward", by=ME).attacks for bout in fights] == [
            [(13, "miss")],
            [(13, "hit")],
        ]


@each_secret
def test_a_rider_has_its_button_whatever_the_foe_is(test, foe, lines):
    rider = {"name": "Bane", "takes": "free", "on": "hit", "requires": [test], "nodes": [harm(5)]}
    fights = twins("features", rider, foe, lines)
    assert_alike([bout.run("attack Ogre --roll 15 --damage 1", by=ME) for bout in fights])
    assert [bout.run("do bane", by=ME)["Ogre"].hit_points for bout in fights] == [50, 55]


def test_a_secret_condition_does_not_lift_a_refusal():
    entry = {"name": "Bane", "requires": ["target has poisoned"], "nodes": [harm(5)]}
    fights = twins("features", entry, {}, ["condition Ogre poisoned --secret"])
    assert len({bout.refusal("do bane Ogre", ME).message for bout in fights}) == 1


def test_the_dm_is_refused_and_spends_nothing():
    _, bout = twins(
        "features", {"name": "Bane", "requires": ["target is undead"], "nodes": [harm(5)]}, {}, ()
    )
    assert "undead" in bout.refusal("do bane Ogre").message
