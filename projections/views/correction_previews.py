"""`correct --preview`: the lines that a correction would write. Nothing is stored, and no die is rolled."""

from itertools import count

from msgspec.structs import replace

from domain import decide
from domain.corrections import consequences
from domain.corrections.action_outcome import ActionOutcome
from domain.dice.expressions import written
from domain.dice.words import in_text
from domain.engine.decision import Context, Decision
from domain.engine.procedures import Answer, run
from domain.forecast import simulation
from domain.model.commands import CorrectAction
from domain.model.events import PromptAnswered
from domain.model.state import DM, Fight, Prompt, RollInput
from projections.log import write_lines
from projections.secrecy import DmSight, SeenEvents
from projections.shapes import Preview

_REPEATING_KINDS = ("correction", "attack", "saves", "defense", "damage-roll")
"""Kinds of line that only repeat the command, or the action."""


def correction_previews(
    fight: Fight, command: CorrectAction, outcome: ActionOutcome, context: Context
) -> tuple[Preview, ...]:
    """Every roll is left to real dice, so the rules stop at it. Each consequence is taken as accepted."""
    ids = count()
    by_hand = dict.fromkeys((DM, *fight.combatants), "manual")
    context = replace(
        context, dice=by_hand, die=simulation.worst_die, new_id=lambda kind: f"{kind}-{next(ids)}"
    )
    decision = decide.correct(fight, replace(command, dice=None), outcome, context)
    questions = []
    while consequence := next((one for one in _opened(decision) if one.kind == consequences.KIND), None):
        questions.append(f"You will be asked: {consequence.title}")
        decision.emit(PromptAnswered(consequence.id))
        run(decision, consequence.job, Answer(consequence, RollInput(), (consequence.options[0].value,)))
    steps = zip(decision.trail, decision.events, strict=False)
    seen: SeenEvents = [(DmSight(before, decision.rules), event) for before, event in steps]
    lines = [line.text for _, line in write_lines(seen, seen[0][0]) if line.kind not in _REPEATING_KINDS]
    texts = [*lines, *questions, *(_to_come(decision, one) for one in _opened(decision))]
    return tuple(Preview("", text, (), (), None) for text in texts or ["No number or condition changes."])


def _opened(decision: Decision) -> list[Prompt]:
    earlier = decision.trail[0].prompts
    return [prompt for prompt in decision.fight.prompts.values() if prompt.id not in earlier]


def _to_come(decision: Decision, prompt: Prompt) -> str:
    who = "the DM" if prompt.who == DM else decision[prompt.who].name
    dice = f" ({in_text(written(prompt.plan.terms))})" if prompt.plan else ""
    return f"Still to come, from {who}: {prompt.title}{dice}"
