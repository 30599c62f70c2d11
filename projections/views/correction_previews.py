"""`correct --preview`: the lines that a correction would write. Nothing is stored, and no die is rolled."""

from itertools import count

from msgspec.structs import replace

from domain import decide
from domain.corrections import consequences
from domain.dice.expressions import written
from domain.dice.words import in_text
from domain.engine.decision import Context, Decision
from domain.forecast import simulation
from domain.model.commands import CorrectAction
from domain.model.state import DM, Fight, Prompt
from projections.log import write_lines
from projections.secrecy import DmSight, SeenEvents
from projections.shapes import Preview

_REPEATING_KINDS = ("correction", "attack", "saves", "defense", "damage-roll")
"""Kinds of line that only repeat the command, or the action."""


def correction_previews(fight: Fight, command: CorrectAction, context: Context) -> tuple[Preview, ...]:
    """Every roll is left to real dice, so the rules stop at it. Each consequence is taken as accepted."""
    ids = count()
    by_hand = dict.fromkeys((DM, *fight.combatants), "manual")
    context = replace(
        context, dice=by_hand, die=simulation.worst_die, new_id=lambda kind: f"{kind}-{next(ids)}"
    )
    decision = decide.preview(fight, replace(command, dice=None), context)
    questions = [f"You will be asked: {one}" for one in consequences.agree_to_all(decision, fight.prompts)]
    steps = zip(decision.trail, decision.events, strict=False)
    seen: SeenEvents = [(DmSight(before, decision.rules), event) for before, event in steps]
    lines = [line.text for _, line in write_lines(seen, seen[0][0]) if line.kind not in _REPEATING_KINDS]
    opened = (prompt for prompt in decision.fight.prompts.values() if prompt.id not in fight.prompts)
    texts = [*lines, *questions, *(_to_come(decision, one) for one in opened)]
    return tuple(Preview("", text, (), (), None) for text in texts or ["No number or condition changes."])


def _to_come(decision: Decision, prompt: Prompt) -> str:
    who = "the DM" if prompt.who == DM else decision[prompt.who].name
    dice = f" ({in_text(written(prompt.plan.terms))})" if prompt.plan else ""
    return f"Still to come, from {who}: {prompt.title}{dice}"
