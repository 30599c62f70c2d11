"""Fights that are played to their end by the forecast's policies."""

from math import sqrt

import pytest

from domain import decide
from domain.model.creatures import Arrival
from domain.playouts.assumptions import Assumptions
from domain.playouts.playout import ROUNDS, Playout, require_two_sides
from domain.refusal import Refusal
from projections.audience import THE_DM
from server import rules
from server.application.game import Game
from server.library.demos import demo, demos
from server.library.shipped import shipped
from tests.server.importers.test_srd import NEW, OLD, srd
from tests.support.fights import Bout
from tests.support.playouts import CLUB, HERO, THUG, playout, results
from tests.support.public_data import needs_public_data

MAGE = HERO | {"name": "Mage", "spells": ["Burning Hands", "Shield"], "spell_slots": [4], "spell_dc": 14}
PRIEST = HERO | {
    "name": "Priest",
    "spells": ["Healing Word"],
    "spell_slots": [4],
    "abilities": {"wisdom": 18},
}


def wins(played, fights=100):
    return sum(one.ending == "won" for one in results(played, fights)) / fights


def of(system, arrivals, settings=None):
    fight = decide.create("Test", settings or {}, arrivals, Game(system).context(THE_DM)).fight
    require_two_sides(fight, system)
    return Playout(fight, system, Assumptions())


@pytest.mark.parametrize("system", rules.ALL, ids=lambda system: system.name)
def test_a_duel_agrees_with_its_exact_odds(system):
    """The first hit ends it. The hero goes first and hits on an 11, and the thug on a 16."""
    blow = {"name": "Blow", "to_hit": 0, "damage": "50", "damage_type": system.damage_types[0]}
    hero = HERO | {"hit_points": 1, "armor_class": 16, "initiative": 20, "attacks": [blow]}
    thug = THUG | {"hit_points": 1, "armor_class": 11, "initiative": 1, "attacks": [blow]}
    exact, fights = 0.5 / (1 - 0.5 * 0.75), 600
    margin = 1.96 * sqrt(exact * (1 - exact) / fights)
    assert wins(playout(hero, thug, ruleset=system.name), fights) == pytest.approx(exact, abs=margin)


def test_more_enemies_lower_the_partys_chance():
    assert wins(playout(HERO, THUG | {"count": 3})) < wins(playout(HERO, THUG | {"count": 2})) - 0.2


def test_less_armour_lowers_the_partys_chance():
    thugs = THUG | {"count": 2}
    assert wins(playout(HERO | {"armor_class": 9}, thugs)) < wins(playout(HERO, thugs)) - 0.15


def test_spent_slots_lower_the_partys_chance():
    fight = MAGE, THUG | {"count": 3}
    assert wins(playout(*fight, after=["spend slot_1 4 --as Mage"])) < wins(playout(*fight)) - 0.15


def test_a_healer_raises_the_partys_chance():
    thugs = THUG | {"count": 4}
    assert wins(playout(HERO, PRIEST, thugs)) > wins(playout(HERO, PRIEST | {"spells": []}, thugs)) + 0.1


def test_a_party_that_saves_its_resources_spends_no_slot_on_harm_or_defence():
    fight = MAGE, THUG | {"count": 2}
    assert not any(any(one.spent.values()) for one in results(playout(*fight, party="save"), 10))
    assert all(any(one.spent.values()) for one in results(playout(*fight), 10))


def test_an_area_that_catches_more_wins_more():
    fight = MAGE, THUG | {"count": 5}
    assert wins(playout(*fight, area=5), 60) > wins(playout(*fight, area=1), 60) + 0.3


def test_enemies_who_focus_their_fire_fell_someone_more_often():
    fight = HERO, HERO | {"name": "Second"}, HERO | {"name": "Third"}, THUG | {"count": 4}
    spread, focus = (results(playout(*fight, enemies=way), 60) for way in ("spread", "focus"))
    assert sum(bool(one.fell) for one in focus) > sum(bool(one.fell) for one in spread) + 10


def test_an_empty_weapon_is_reloaded_and_its_ammunition_counted():
    gun = CLUB | {"name": "Gun", "range": 60, "ammo": "ball", "capacity": 1}
    shooter = HERO | {"attacks": [gun], "supplies": {"ball": 3}}
    (result,) = results(playout(shooter, THUG | {"hit_points": 999, "attacks": []}), 1)
    assert list(result.spent.values()) == [{"ball": 3, "Gun shots": 4}]
    assert (result.ending, result.rounds) == ("cut-off", ROUNDS)


def test_one_who_is_prone_stands_up_before_it_acts():
    played = playout(HERO | {"initiative": 30}, THUG, after=["condition Hero prone"])
    _, second, *_ = played.decisions(1, 0)
    assert not any(one.has("prone") for one in second.fight.present())


def test_a_result_does_not_depend_on_the_fights_that_were_played_before_it():
    encounter = demo("undercroft")
    first = of(encounter.rules, encounter.combatants, encounter.settings)
    second = Playout(first.start, first.rules, first.assumptions)
    assert results(first, 4)[3] == second.result(7, 3)


def test_a_live_fight_is_played_on_from_its_open_prompts():
    bout = Bout(HERO | {"initiative": 9}, THUG | {"initiative": 1}).run("attack Thug", "pause")
    assert bout.fight.prompts
    assert wins(Playout(bout.fight, rules.DEFAULT, Assumptions()), 20) > 0.8


@pytest.mark.parametrize(
    ("combatants", "why"),
    [
        ([HERO], "No enemy"),
        ([THUG], "Nobody of the party"),
        ([{"name": "Ada", "side": "players"}, THUG], "hit points .* of Ada"),
    ],
)
def test_a_fight_that_cannot_be_played_is_refused_with_the_reason(combatants, why):
    with pytest.raises(Refusal, match=why):
        require_two_sides(Bout(*combatants, start=False).fight, rules.DEFAULT)


@pytest.mark.parametrize("name", demos())
def test_every_demo_is_played_to_an_end(name):
    encounter = demo(name)
    played = of(encounter.rules, encounter.combatants, encounter.settings)
    assert "cut-off" not in {one.ending for one in results(played, 15)}


def stuck(system, foes):
    own = (entry.creature for entry in shipped().kept() if entry.ruleset == system.name)
    party = [Arrival(creature) for creature in own if creature.side == "players"][:4]
    fights = ((foe.creature.name, of(system, [*party, foe])) for foe in foes)
    return [name for name, played in fights if results(played, 1)[0].ending == "cut-off"]


@pytest.mark.parametrize("system", rules.ALL, ids=lambda system: system.name)
def test_every_shipped_creature_fights_its_ready_made_party_to_an_end(system):
    own = (entry.creature for entry in shipped().kept() if entry.ruleset == system.name)
    foes = [Arrival(creature) for creature in own if creature.side == "enemies"]
    assert len(foes) >= 12
    assert stuck(system, foes) == []


@needs_public_data
@pytest.mark.parametrize("files", [OLD, NEW], ids=["5.1", "5.2.1"])
def test_every_srd_creature_fights_the_ready_made_party_to_an_end(files):
    assert stuck(rules.DEFAULT, [one.arrival for one in srd(files).values()]) == []
