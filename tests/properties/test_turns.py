from collections import Counter

from domain.model.events import RoundStarted, TurnEnded, TurnStarted
from domain.model.evolve import evolve
from domain.model.state import Fight
from tests.support.random_fights import random_fight


def standing(fight):
    return {c.id for c in fight.present() if c.id in fight.order and not c.defeated}


def test_nobody_loses_or_gains_a_turn(ruleset, seed):
    """Whoever stood in the order for a whole round had one turn in it. Nobody ever has two."""
    bout, actions = random_fight(ruleset, seed, 500)
    list(actions)
    line = reversed(list(bout.timeline.history.standing.head.back()))

    fight, owed, started, ended, rounds = Fight(), set(), Counter(), Counter(), 0
    for event in (event for moment in line for event in moment.action.events):
        if isinstance(event, RoundStarted):
            assert {who: (started[who], ended[who]) for who in owed} == dict.fromkeys(owed, (1, 1))
            owed, started, ended, rounds = standing(fight), Counter(), Counter(), rounds + 1
        elif isinstance(event, TurnStarted) and not event.resumed:
            started.update(event.who)
        elif isinstance(event, TurnEnded):
            ended.update(event.who)
        fight = evolve(fight, event)
        owed &= standing(fight)
        assert max((*started.values(), *ended.values(), 0)) <= 1
    assert rounds >= 2


def test_no_number_goes_below_zero_and_nothing_waits_without_a_prompt(ruleset, seed):
    bout, actions = random_fight(ruleset, seed, 300)
    for _ in actions:
        fight = bout.fight
        for c in fight.combatants.values():
            assert (
                min(
                    c.hit_points or 0,
                    c.temp_hit_points,
                    *c.pools.values(),
                    *c.supplies.values(),
                    *c.loaded.values(),
                )
                >= 0
            )
        if not fight.prompts:
            assert not fight.saves
            assert all(attack.closed for attack in fight.attacks.values())
