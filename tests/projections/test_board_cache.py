"""A board is drawn again wherever a rule read something that has changed, whatever the rule is."""

import dataclasses

import pytest

from domain.engine.ruleset import Move
from projections.audience import THE_DM
from projections.views.board import BoardRenderer
from tests.support.creatures import HAG, PELL, WREN
from tests.support.fights import Bout, seat


def with_move(bout, offered):
    """A renderer whose rules have one move, which the board has never heard of."""
    move = Move("rally", "Rally", "", lambda *_: None, offered=offered)
    return BoardRenderer(dataclasses.replace(bout.timeline.rules, moves=(move,)))


def can_rally(renderer, bout, audience):
    return bool(renderer.board(bout.fight, audience).combatant(bout["Wren"].id).moves)


@pytest.mark.parametrize("audience", [THE_DM, seat("Wren")])
@pytest.mark.parametrize(
    ("line", "offered"),
    [
        ("temp wren 3", lambda _, own: own.temp_hit_points > 0),
        ("condition pell prone", lambda fight, _: any(other.has("prone") for other in fight.present())),
        ("add 1 mire", lambda fight, _: len(fight.combatants) > 3),
        ("remove pell", lambda fight, _: all(other.name != "Pell" for other in fight.present())),
        ("end", lambda fight, _: fight.phase == "ended"),
    ],
)
def test_a_new_rule_is_followed_whatever_it_reads(audience, line, offered):
    bout = Bout(WREN, PELL, HAG)
    renderer = with_move(bout, offered)
    assert not can_rally(renderer, bout, audience)
    assert can_rally(renderer, bout.run(line), audience)
    assert not can_rally(renderer, bout.run("undo"), audience)


def test_a_rule_is_not_asked_again_while_nothing_that_it_read_changes():
    bout, asked = Bout(WREN, PELL, HAG), []
    renderer = with_move(bout, lambda _, own: asked.append(own.name) or own.temp_hit_points)
    renderer.board(bout.fight, THE_DM)
    asked.clear()
    renderer.board(bout.run("damage pell 1", "temp wren 3").fight, THE_DM)
    assert asked == ["Wren"]
