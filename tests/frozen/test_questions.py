"""Audit logs that release 0.1 wrote while questions were open. Mend the code, and never the files.

`outcomes.json` has what release 0.1 itself came to when `answer_all` answered them.
"""

import json
from pathlib import Path

import pytest

from domain.model.commands import AnswerPrompt
from domain.model.state import HeldJob
from tests.support.exports import imported

FOLDER = Path(__file__).parent / "questions-0.1"
OUTCOMES = json.loads((FOLDER / "outcomes.json").read_text("utf-8"))


def answer_all(game):
    """The first option, a 12 on a d20 and a 2 on any other die. Gives the questions, and the result."""
    asked = []
    while prompts := game.fight.prompts.values():
        # A question stays open while its answer is held for another, so that other one comes first.
        prompt = min(prompts, key=lambda one: not isinstance(one.job, HeldJob))
        faces = ",".join("12" if sides == 20 else "2" for sides in prompt.dice)
        value = prompt.options[0].value if prompt.options else faces or "3"
        game.timeline.append(game.decide(AnswerPrompt(value=value, prompt=prompt.id)))
        asked.append(prompt.kind)
    everyone = game.fight.combatants.values()
    return {
        "asked": asked,
        "combatants": {
            one.name: [one.hit_points, one.initiative, one.pools, sorted(x.name for x in one.effects)]
            for one in everyone
        },
    }


@pytest.mark.parametrize("name", OUTCOMES)
def test_a_question_that_was_left_open_is_answered_as_it_would_have_been(name):
    game = imported((FOLDER / f"{name}.jsonl").read_text("utf-8")).game
    assert answer_all(game) == OUTCOMES[name]
