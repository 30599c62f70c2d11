"""In the middle of a random fight, a roll that is mistyped and corrected against one that is typed right."""

import random
import re

from domain.corrections.action_outcome import numbers_of
from domain.model.commands import AnswerPrompt
from projections.audience import THE_DM
from projections.updates.viewer import Viewer
from tests.support.exports import statistics_of
from tests.support.fights import Bout
from tests.support.random_fights import Typist, attempt, cast

FACES = (1, 3, 9, 13, 17, 19, 20)


def answer_all(bout, faces):
    """`faces` has the d20 of each kind of roll. Every other question always gets the same answer."""
    while bout.fight.prompts:
        prompt = next(iter(bout.fight.prompts.values()))
        dice = [faces.get(prompt.kind, 11) if sides == 20 else (sides + 1) // 2 for sides in prompt.dice]
        value = prompt.options[0].value if prompt.options else ",".join(map(str, dice)) or "3"
        bout.timeline.append(bout.game.decide(AnswerPrompt(value=value, prompt=prompt.id)))


def outcome(bout):
    combatants = {
        c.name: (
            {number: n for number, n in numbers_of(c).items() if n},
            sorted((effect.name, effect.level or 1) for effect in c.effects if not c.defeated),
            c.spent,
        )
        for c in bout.fight.combatants.values()
    }
    counts = [
        (f.name, f.dealt, f.taken, f.attacks, f.hits, f.criticals) for f in statistics_of(bout).fighters()
    ]
    return combatants, len(bout.fight.scene), counts


def test_a_corrected_roll_leaves_everyone_as_the_right_roll_would_have(ruleset, seed):
    bout, chance, compared = Bout(*cast(ruleset), ruleset=ruleset, seed=seed), random.Random(seed), 0
    typist = Typist(bout, seed)
    answer_all(bout, {})
    for _ in range(60):
        line, by = chance.choice((typist.attack, typist.attack, typist.act, lambda: ("next", THE_DM)))()
        # One target at a time, since a volley's d20s would all be answered alike.
        line = re.sub(r"^(attack [^ ,]+)\S*", r"\1", line)
        line += " --dice manual" * ("--dice" not in line and line.startswith(("attack", "save")))
        kind, (*wrong, right) = chance.choice(("attack", "attack", "save")), chance.sample(FACES, 3)
        if "--roll" in line or "--total" in line or "auto" in line or not (action := attempt(bout, line, by)):
            continue
        answer_all(bout, {kind: wrong[0]})
        rolls = Viewer(bout.timeline, THE_DM).line_view(action.number).rolls
        rolls = [roll for roll in rolls if kind in roll.title and "death" not in roll.title]
        # An attack that was called off, because its maker fell, is not made by a correction.
        if len(rolls) != 1 or line == "next" or "The attack is called off." in bout.log()[-9:]:
            continue
        for face in (wrong[1], right):
            faces = ",".join(str(face) for sides in rolls[0].dice if sides == 20)
            bout.run(f"correct {action.number} --which {rolls[0].which} --roll {faces}")
            answer_all(bout, {kind: face})
        corrected, story = outcome(bout), bout.log()[-30:]
        bout.run(f"undo --line {action.number}").send(line, by)
        answer_all(bout, {kind: right})
        assert corrected == outcome(bout), "\n".join(story)
        compared += 1
    assert compared
