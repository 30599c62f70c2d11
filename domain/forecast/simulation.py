"""Playing on from a fight to see what would come of it. Nothing is stored."""

from collections.abc import Callable, Collection, Iterator

from msgspec.structs import replace

from domain.engine.decision import Decision
from domain.engine.procedures import NONE, Answer, run
from domain.model.events import PromptAnswered
from domain.model.state import Prompt, RollInput


def worst_die(sides: int) -> int:
    """Saves fail, and damage is at its highest."""
    return 1 if sides == 20 else sides


def fork(decision: Decision, die: Callable[[int], int] = worst_die) -> Decision:
    trial = Decision(decision.fight, replace(decision.context, die=die), decision.procedures)
    trial.answering, trial.depth, trial.backdating = True, decision.depth, decision.backdating
    trial.earlier = (*decision.earlier, *decision.events)
    return trial


def worst_endings(decision: Decision, left_open: Collection[str]) -> Iterator[Decision]:
    """Each way that its other prompts can end, if nobody defends, saves fail and damage is at its highest."""
    prompt = next((one for one in decision.fight.prompts.values() if one.id not in left_open), None)
    if prompt is None:
        yield decision
        return
    for answer in _answers(prompt):
        trial = fork(decision)
        trial.earlier, trial.events = decision.earlier, list(decision.events)
        trial.emit(PromptAnswered(prompt.id))
        run(trial, prompt.job, answer)
        yield from worst_endings(trial, left_open)


def _answers(prompt: Prompt) -> list[Answer]:
    """An amount is the DM's own to give, so it counts as none."""
    values = [option.value for option in prompt.options]
    if not values:
        return [Answer(prompt, RollInput(dice="auto") if prompt.dice else RollInput(total=0))]
    return [Answer(prompt, RollInput(), (value,)) for value in ([NONE] if NONE in values else values)]
