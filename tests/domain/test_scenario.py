"""The given, when, then helper must fail on any event or field that differs."""

import pytest

from domain.model import events as e
from tests.support.creatures import RAT, WREN
from tests.support.scenario import event, given


def test_a_hit_is_judged_and_then_asks_for_its_damage():
    fight = given(WREN, RAT)
    fight.when("attack Rat --roll 15").then(
        event(e.AttackDeclared, attacker="Wren", target="Rat", weapon={"name": "Axe"}),
        event(e.ActionSpent, who="Wren", what="action"),
        event(e.AttackRolled, roll={"total": 22}),
        event(e.AttackJudged, outcome="hit"),
        event(e.PromptOpened, prompt={"who": "Wren", "kind": "damage", "dice": [12]}),
    )
    fight.when("answer Wren 13").then_refused("invalid")
    fight.when("answer Wren roll", faces=[3]).then(
        e.PromptAnswered,
        event(e.DamageRolled, roll={"total": 7}),
        event(e.DamageTaken, who="Rat", lost={"hit_points": 7}),
        e.AttackClosed,
    )


@pytest.mark.parametrize(
    "wrong",
    [
        [e.TurnEnded],
        [e.TurnStarted, e.TurnEnded],
        [e.TurnEnded, e.TurnStarted, e.RoundStarted],
        [e.TurnEnded, event(e.TurnStarted, who=["Wren"])],
        [e.TurnEnded, event(e.TurnStarted, who=["Rat", "Wren"])],
    ],
)
def test_a_scenario_fails_on_other_events_than_those_that_happened(wrong):
    with pytest.raises(AssertionError):
        given(WREN, RAT).when("next").then(*wrong)
