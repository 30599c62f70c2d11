"""What a correction changes beyond the numbers of its own action."""

import pytest

from domain.model import events as e
from tests.support.creatures import HAG, WREN
from tests.support.scenario import event, given

ARCHER = {
    "name": "Fenn",
    "side": "players",
    "initiative": 20,
    "hit_points": 14,
    "supplies": {"barbed": 3},
    "attacks": [{"name": "Bow", "to_hit": 0, "damage": "1d6", "properties": ["ranged"], "ammo": "barbed"}],
}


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


def shot(roll, *answers):
    return given(ARCHER, HAG, ruleset="delvers", after=[f"attack mire --roll {roll}", *answers]).bout


@pytest.mark.parametrize(("wrong", "right"), [(17, 20), (20, 17)])
@pytest.mark.parametrize("answered", [True, False])
def test_the_save_against_a_stuck_arrow_follows_the_wounds_of_a_corrected_hit(wrong, right, answered):
    damage, save = {17: ["answer fenn 1"], 20: []}, ["answer mire 13"]
    meant = shot(right, *damage[right], *save)
    bout = shot(wrong, *damage[wrong], *save * answered)
    bout.run(f"correct 2 --which 1 --roll {right}", *damage[right], *save * (not answered))
    assert ("pained" in meant.conditions("Mire Hag")) == (right == 20)
    assert (bout.conditions("Mire Hag"), bout.prompts) == (meant.conditions("Mire Hag"), [])
