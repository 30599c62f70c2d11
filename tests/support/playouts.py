"""Small fights for the forecast's policies to play."""

from domain.engine import statblocks
from domain.names import fold
from domain.playouts.assumptions import Assumptions
from domain.playouts.playout import Playout
from tests.support.fights import Bout

CLUB = {"name": "Club", "to_hit": 4, "damage": "1d6+2", "damage_type": "bludgeoning"}
HERO = {"name": "Hero", "side": "players", "armor_class": 15, "hit_points": 24, "attacks": [CLUB]}
THUG = {"name": "Thug", "armor_class": 12, "hit_points": 11, "attacks": [CLUB]}


def playout(*combatants, after=(), ruleset="5e", library=(), settings=None, **assumed):
    bout = Bout(*combatants, ruleset=ruleset, start=False, **settings or {}).run(*after)
    rules = bout.timeline.rules
    creatures = {fold(one["name"]): statblocks.read_arrival(one, rules).creature for one in library}
    return Playout(bout.fight, rules, Assumptions(**assumed), creatures)


def results(played, fights):
    every = [played.result(7, number) for number in range(fights)]
    assert not [why for one in every if one.refused for why in played.refusals(7, one.number)]
    return every
