import random
from contextvars import Context

from domain.slicing import PAUSE_IF_DUE, without_pause
from projections.views.board import BoardRenderer
from tests.support.random_fights import audiences, random_fight


def test_cached_boards_equal_new_ones_even_if_other_states_are_drawn_during_a_pause(ruleset, seed):
    bout, actions = random_fight(ruleset, seed, 40)
    cached, chance = bout.timeline.renderer, random.Random(seed)
    drawn, interruptions = [], []

    def seek():
        if drawn and chance.random() < 0.05:
            fight, audience, board = chance.choice(drawn)
            interruptions.append(without_pause(lambda: cached.board(fight, audience)) == board)

    pausing = Context()
    pausing.run(PAUSE_IF_DUE.set, seek)
    for _ in actions:
        new = BoardRenderer(cached.rules)
        for audience in audiences(bout):
            board = new.board(bout.fight, audience)
            assert pausing.run(cached.board, bout.fight, audience) == board
            drawn.append((bout.fight, audience, board))

    assert interruptions
    assert all(interruptions)
