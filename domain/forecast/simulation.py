"""Playing on from a fight to see what would come of it. Nothing is stored."""

from collections.abc import Callable, Collection, Iterator

from msgspec.structs import replace

from domain.engine.decision import Decision
from domain.engine.procedures import NONE, Answer, run
from domain.model.events import PromptAnswered
from domain.model.state import Prompt, RollInput


def worst_die(sides: int) -> int:
    """A die on which saves fail, and damage is at its highest."""
    return 1 if sides == 20 else sides


def fork(decision: Decision, die: Callable[[int], int] = worst_die) -> Decision:
    simulation = Decision(
        decision.fight, replace(decision.context, die=die), decision.procedures, decision.deal
    )
    simulation.answering, simulation.depth, simulation.backdating = True, decision.depth, decision.backdating
    simulation.causes, simulation.triggers_left = decision.causes, decision.triggers_left
    simulation.earlier = (*decision.earlier, *decision.events)
    return simulation


def worst_endings(
    decision: Decision, left_open: Collection[str], die: Callable[[int], int] = worst_die
) -> Iterator[Decision]:
    """Each way that the open prompts can end, if nobody defends, saves fail and damage is at its highest."""
    prompt = next((one for one in decision.fight.prompts.values() if one.id not in left_open), None)
    if prompt is None:
        yield decision
        return
    for answer in _answers(prompt):
        simulation = fork(decision, die)
        simulation.earlier, simulation.events = decision.earlier, list(decision.events)
        simulation.emit(PromptAnswered(prompt.id))
        run(simulation, prompt.job, answer)
        yield from worst_endings(simulation, left_open, die)


def _answers(prompt: Prompt) -> list[Answer]:
    """The answers to try. An amount that the DM would give cannot be foreseen, so it counts as 0."""
    values = [option.value for option in prompt.options]
    if not values:
        return [Answer(prompt, RollInput(dice="auto") if prompt.dice else RollInput(total=0))]
    return [Answer(prompt, RollInput(), (value,)) for value in ([NONE] if NONE in values else values)]
