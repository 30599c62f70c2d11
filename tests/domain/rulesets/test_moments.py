"""Each mechanic of the four other systems, through undo, a restart, and the players' eyes."""

import pytest

from projections.audience import THE_DM, THE_TABLE
from server.application.game import Game
from server.store import chain
from tests.domain.rulesets.casts import (
    CUTPURSE,
    DRONE,
    GHOUL,
    GOLEM,
    HUSK,
    PLATING,
    SCREEN,
    WARDEN,
    delvers,
    destiny,
    dual_ac,
    openhero,
)
from tests.support.fights import seat

CASTS = {
    "destiny": lambda *more: destiny(
        DRONE | {"shields": 5}, HUSK, *more, vesper={"features": ["heavy-weapons-expert"]}
    ),
    "dual-ac": lambda *more: dual_ac(CUTPURSE, *more, isolde={"defense": "ask"}),
    "delvers": lambda *more: delvers(WARDEN, GHOUL | {"vitality": 1}, *more),
    "openhero": lambda *more: openhero(
        GOLEM | {"name": "Idol", "initiative": 3, "defenses": [SCREEN, PLATING]}, *more
    ),
}
HEROES = {"destiny": "Vesper", "dual-ac": "Isolde", "delvers": "Odo", "openhero": "Flux"}
BARB = "attack ghoul --weapon bow --ammo barbed --roll 7 --damage 4; answer 2"
SPENT = "attack ghoul --weapon hand --roll 2"

# What leads up to it, and then one command with its answers.
MOMENTS = {
    "destiny: a shot": ("do aim", "attack drone --distance 40; answer 12; answer 8"),
    "destiny: a reload": ("attack drone --roll 2", "reload"),
    "destiny: aiming": ("", "do aim"),
    "destiny: an opportunity": ("next", "do provoke Vesper; answer pistol; answer 12; answer 3"),
    "destiny: a teleport": ("next", "do provoke Vesper --option teleport"),
    "destiny: a payload": ("", "attack drone,husk --weapon mortar; answer 3; answer 19; answer 4,5"),
    "destiny: rerolls": (
        "condition Vesper empowered",
        "attack drone --weapon rattler --roll 20; answer 1,2,6,3,3; answer 4,5",
    ),
    "destiny: offhand": (
        "attack drone --roll 2",
        "attack drone --weapon derringer --offhand; answer 12; answer 3",
    ),
    "dual-ac: a choice": ("", "attack Isolde; answer hac; answer 9; answer 2"),
    "dual-ac: a standing choice": ("", "do defense --option dac --as Isolde"),
    "dual-ac: wielding": ("", "wield cosh --as Isolde"),
    "delvers: a first strike": (
        "",
        "attack Odo --as ghoul --charge --roll 12; answer strike; answer 9; answer 3; answer 4",
    ),
    "delvers: an arrow": ("", "attack ghoul --weapon bow --roll 7; answer 5; answer 2; answer 3"),
    "delvers: pulling it": (BARB, "do pull ghoul; answer 2; answer 3"),
    "delvers: a burst": (
        "",
        "attack ghoul --weapon alchemical --roll 7 --damage 1,1; answer warden; answer 3; answer 4",
    ),
    "delvers: smoke": ("", "attack ghoul --weapon bow --ammo smoke:blinded; answer 3"),
    "delvers: fire and blood": ("condition warden burning; condition warden bleeding", "next; answer 4"),
    "delvers: loading": (SPENT, "reload hand"),
    "delvers: recovery": (f"{BARB}; {BARB}", "end"),
    "openhero: defences": ("", "attack idol; answer screen,plating; answer 19,18; answer 3,3"),
    "openhero: the DM's pause": ("setting hold_for_dm on", "attack golem --roll 3; answer none"),
    "openhero: an injury": ("", "attack golem --roll 20; answer injury; answer 2,2"),
    "openhero: a jam": ("", "attack golem --roll 1; answer jam"),
    "openhero: a wild shot": ("", "attack golem --roll 1; answer dm wild-shot idol; answer 2,2"),
    "openhero: a Dramatic Event": ("", "attack golem --adv --dis --roll 12,20,1; answer arrival; answer 2,2"),
}
each_moment = pytest.mark.parametrize("moment", MOMENTS)


def staged(moment, *more):
    before, lines = (list(filter(None, part.split("; "))) for part in MOMENTS[moment])
    return CASTS[moment.partition(":")[0]](*more).run(*before), lines


def restart(bout):
    """Nothing is kept but the stored bytes."""
    tip, stored = chain.Tip(), []
    for action in bout.timeline.history.actions:
        lines, tip = chain.write(tip, action)
        stored += (line.content for line in lines)
    bout.game = Game(bout.timeline.rules, bout.chance)
    bout.timeline = bout.game.timeline
    for action, _, _ in chain.read(chain.Tip(), stored):
        bout.timeline.append(action)
    return bout


@each_moment
def test_one_undo_takes_it_all_back_and_redo_restores_it(moment):
    bout, lines = staged(moment)
    before = bout.fight
    after = bout.run(*lines).fight
    assert (after != before, bout.prompts) == (True, [])
    assert bout.run("undo").fight == before
    assert bout.run("redo").fight == after


@each_moment
def test_it_survives_a_restart_at_each_of_its_prompts(moment):
    (steady, lines), (shaken, _) = staged(moment), staged(moment)
    for line in lines:
        steady.run(line)
        restart(shaken.run(line))
        assert (shaken.fight, shaken.view(THE_DM)) == (steady.fight, steady.view(THE_DM))


@each_moment
def test_the_players_see_the_same_whoever_is_hiding(moment):
    """The second fight has a hider too, who leaves at once, so that the ids are alike."""
    lurker = {"name": "Lurker", "initiative": 0, "hit_points": 9, "hidden": True}
    (one, lines), (other, _) = staged(moment, lurker), staged(moment, lurker | {"name": "Skulk"})
    other.run("remove skulk")
    for line in lines:
        for audience in (THE_TABLE, seat(HEROES[moment.partition(":")[0]])):
            assert one.view(audience) == other.view(audience)
        one.run(line)
        other.run(line)
    assert one.view(THE_TABLE) == other.view(THE_TABLE)
