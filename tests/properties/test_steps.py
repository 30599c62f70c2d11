import msgspec

from projections.updates.steps import differences, step_between
from projections.views.board import BoardRenderer
from tests.support.random_fights import audiences, random_fight


def test_the_short_way_to_a_boards_changes_gives_the_same_bytes_as_drawing_both_boards(ruleset, seed):
    bout, actions = random_fight(ruleset, 2 * seed, 70)
    rules, before, short = bout.timeline.rules, bout.fight, 0
    for _ in actions:
        step = step_between(BoardRenderer(rules), before, bout.fight)
        for audience in audiences(bout)[:4] if step.touched is not None else ():
            drawn = differences(
                *(BoardRenderer(rules).board(fight, audience) for fight in (before, bout.fight))
            )
            assert msgspec.json.encode(step.changes(audience)) == msgspec.json.encode(drawn)
            short += 1
        before = bout.fight
    assert short
