"""Playing on from a fight to see what would come of it. Nothing is stored."""

from collections.abc import Callable, Collection, Iterator

from msgspec.structs import replace

from domain.events import PromptAnswered
from domain.play import Play
from domain.procedures import NONE, Answer, run
from domain.state import Prompt, Typed


def worst_die(sides: int) -> int:
    """Saves fail, and damage is at its highest."""
    return 1 if sides == 20 else sides


def fork(play: Play, die: Callable[[int], int] = worst_die) -> Play:
    trial = Play(play.fight, replace(play.context, die=die), play.procedures)
    trial.answering, trial.depth, trial.backdating = True, play.depth, play.backdating
    trial.earlier = (*play.earlier, *play.events)
    return trial


def worst_endings(play: Play, left_open: Collection[str]) -> Iterator[Play]:
    """Each way that its other prompts can end, if nobody defends, saves fail and damage is at its highest."""
    prompt = next((one for one in play.fight.prompts.values() if one.id not in left_open), None)
    if prompt is None:
        yield play
        return
    for answer in _answers(prompt):
        trial = fork(play)
        trial.earlier, trial.events = play.earlier, list(play.events)
        trial.emit(PromptAnswered(prompt.id))
        run(trial, prompt.job, answer)
        yield from worst_endings(trial, left_open)


def _answers(prompt: Prompt) -> list[Answer]:
    """An amount is the DM's own to give, so it counts as none."""
    values = [option.value for option in prompt.options]
    if not values:
        return [Answer(prompt, Typed(dice="auto") if prompt.dice else Typed(total=0))]
    return [Answer(prompt, Typed(), (value,)) for value in ([NONE] if NONE in values else values)]
