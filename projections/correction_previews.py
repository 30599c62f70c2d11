"""`correct --preview`: the lines that a correction would write. Nothing is stored, and no die is rolled."""

from itertools import count

from msgspec.structs import replace

from domain import decide, trials
from domain.commands import CorrectAction
from domain.deeds import Deed
from domain.dice import written
from domain.events import PromptAnswered
from domain.mechanics import knock_ons
from domain.play import Context, Play
from domain.procedures import Answer, run
from domain.state import DM, Fight, Prompt, Typed
from projections.log import tell
from projections.secrecy import DmSight
from projections.views import Preview

_TOLD_ALREADY = ("correction", "attack", "saves", "defense", "damage-roll")
"""Kinds of line that only repeat the command, or the action."""


def correction_previews(
    fight: Fight, command: CorrectAction, deed: Deed, context: Context
) -> tuple[Preview, ...]:
    """Every roll is left to real dice, so the rules stop at it. The DM is taken to agree to each knock-on."""
    ids = count()
    by_hand = dict.fromkeys((DM, *fight.combatants), "manual")
    context = replace(context, dice=by_hand, die=trials.worst_die, new_id=lambda kind: f"{kind}-{next(ids)}")
    play = decide.correct(fight, replace(command, dice=None), deed, context)
    questions = []
    while knock_on := next((one for one in _opened(play) if one.kind == knock_ons.KIND), None):
        questions.append(f"You will be asked: {knock_on.title}")
        play.emit(PromptAnswered(knock_on.id))
        run(play, knock_on.job, Answer(knock_on, Typed(), (knock_on.options[0].value,)))
    seen = [
        (DmSight(before, play.rules), event) for before, event in zip(play.trail, play.events, strict=False)
    ]
    lines = [line for line in tell(list(seen), seen[0][0]).lines if line.kind not in _TOLD_ALREADY]
    texts = [*(line.text for line in lines), *questions, *(_to_come(play, one) for one in _opened(play))]
    return tuple(Preview("", text, (), (), None) for text in texts or ["No number or condition changes."])


def _opened(play: Play) -> list[Prompt]:
    return [prompt for prompt in play.fight.prompts.values() if prompt.id not in play.trail[0].prompts]


def _to_come(play: Play, prompt: Prompt) -> str:
    who = "the DM" if prompt.who == DM else play[prompt.who].name
    dice = f" ({written(prompt.plan.terms)})" if prompt.plan else ""
    return f"Still to come, from {who}: {prompt.title}{dice}"
