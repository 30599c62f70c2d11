"""What a correction changes beyond the numbers of its own action."""

from domain.model import events as e
from tests.support.creatures import HAG, WREN
from tests.support.scenario import event, given


def test_the_roll_of_a_cancelled_action_is_not_corrected_and_the_refusal_says_why():
    given(WREN, HAG, after=["attack mire --roll 15 --damage 4", "correct 2 --cancel"]).when(
        "correct 2 --roll 3"
    ).then_refused("not-allowed", "was cancelled")


def test_a_character_who_would_have_dropped_and_been_healed_is_prone():
    given(WREN, HAG, after=["damage wren 5", "heal wren 3"]).when("correct 2 --amount 40").then(
        e.ActionCorrected,
        e.HealthRecounted,
        event(e.DamageTaken, lost={"hit_points": 35}),
        event(e.EffectAdded, who="Wren", effect={"name": "prone"}),
    )
