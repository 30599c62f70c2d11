"""Answering and cancelling prompts."""

import re

from msgspec.structs import replace

from domain import dice, fields, names, procedures
from domain.commands import AnswerPrompt, CancelPrompt
from domain.events import PromptAnswered, PromptCancelled
from domain.mechanics.handlers import handles
from domain.mechanics.saves import AREA_DAMAGE
from domain.play import Play
from domain.procedures import NONE, Answer
from domain.refusal import Refusal, quoted
from domain.state import DM, Prompt, Typed

SERVER_ROLLS = "roll"
_FACES = re.compile(r"-?[0-9]{1,7}([\s,]+-?[0-9]{1,7})*")


def find_prompt(play: Play, who: str | None, prompt_id: str | None) -> Prompt:
    """A prompt by its id, or else somebody's innermost one; of equals, a part-answered one or the oldest."""
    prompts = play.fight.prompts
    if prompt_id is not None:
        if prompt_id not in prompts:
            raise Refusal("stale", "That prompt is no longer open: it was answered, cancelled or undone.")
        if not play.runs(prompts[prompt_id].who):
            raise Refusal("forbidden", "That prompt is not yours to answer.")
        return prompts[prompt_id]
    if who is None:
        waiting, name = [p for p in prompts.values() if play.runs(p.who)], "you"
    elif names.fold(who) == DM:
        play.require_dm("answer the DM's prompts")
        waiting, name = [p for p in prompts.values() if p.who == DM], "the DM"
        # The DM may also roll an area's damage for its caster, since every target waits on that roll.
        waiting = waiting or [
            p for p in prompts.values() if not play[p.who].is_character or p.job.procedure == AREA_DAMAGE.name
        ]
    else:
        combatant = play.own(play.find(who))
        waiting, name = [p for p in prompts.values() if p.who == combatant.id], play.name(combatant)
    if not waiting:
        raise Refusal("invalid", f"Nothing is being asked of {name}.")
    return max(waiting, key=lambda prompt: (prompt.depth, bool(prompt.faces)))


@handles(AnswerPrompt)
def answer_prompt(play: Play, command: AnswerPrompt) -> None:
    prompt = find_prompt(play, command.who or command.actor, command.prompt)
    if prompt.options:
        answer = Answer(prompt, Typed(), *_choices(prompt, command.value.strip()))
    else:
        answer = Answer(prompt, _numbers(play, prompt, command))
    play.emit(PromptAnswered(prompt.id, answer.typed, answer.choices, answer.words))
    play.answering = True
    procedures.run(play, prompt.job, answer)


def _choices(prompt: Prompt, value: str) -> tuple[tuple[str, ...], str]:
    """The chosen options, and any words that go with one."""
    values = [option.value for option in prompt.options if option.value]
    if not value:
        raise Refusal("invalid", f"{prompt.title}: answer {names.listed(values, 'or')}.")
    head, *words = re.split(r"[\s:]+", value, maxsplit=1)
    asking = names.exactly(head, (option.value for option in prompt.options if option.asks))
    if asking:
        return (asking,), fields.LINE.read("".join(words))
    if len(values) < len(prompt.options) and not names.exactly(value, values):
        return ("",), fields.LINE.read(value)
    typed = value.split(",") if prompt.several and not names.exactly(value, values) else [value]
    chosen = tuple(dict.fromkeys(names.pick(one, values, "option", "invalid") for one in typed))
    if NONE in chosen and len(chosen) > 1:
        raise Refusal("invalid", f'"{NONE}" cannot go with another option.')
    return chosen, ""


def _numbers(play: Play, prompt: Prompt, command: AnswerPrompt) -> Typed:
    value = dice.plain_signs(command.value).strip(" ,")
    if prompt.dice and (
        names.fold(value) in (SERVER_ROLLS, "auto") or (command.dice == "auto" and not value)
    ):
        return Typed(dice="auto")
    if _FACES.fullmatch(value) and not command.roll:
        command = replace(command, roll=tuple(int(face) for face in re.split(r"[\s,]+", value)))
        value = ""
    typed = play.typed_either(command)
    if value or not typed.by:
        wanted = names.listed(f"d{sides}" for sides in prompt.dice)
        how = f'the faces of {wanted}, --total N, or "{SERVER_ROLLS}"' if wanted else "a number"
        instead = f", not {quoted(value)}" if value else ""
        raise Refusal("invalid", f"{prompt.title}: answer with {how}{instead}.")
    return typed


@handles(CancelPrompt)
def cancel_prompt(play: Play, command: CancelPrompt) -> None:
    """A cancelled choice counts as `none` where it has that option; else what asked is dropped."""
    play.require_dm("cancel a prompt")
    prompt = find_prompt(play, command.who, command.prompt)
    play.answering = True
    if any(option.value == NONE for option in prompt.options):
        play.emit(PromptCancelled(prompt.id))
        procedures.run(play, prompt.job, Answer(prompt, Typed(), (NONE,)))
    else:
        cancel(play, prompt)


def cancel(play: Play, prompt: Prompt) -> None:
    play.emit(PromptCancelled(prompt.id))
    procedures.abandon(play, prompt.job)


def cancel_moot(play: Play) -> None:
    """Nobody is kept waiting on a question that has lost its point."""
    while moot := [prompt for prompt in play.fight.prompts.values() if _is_moot(play, prompt)]:
        for prompt in moot:
            if prompt.id in play.fight.prompts:
                cancel(play, prompt)


def _is_moot(play: Play, prompt: Prompt) -> bool:
    gone = prompt.who != DM and play[prompt.who].place == "gone"
    return gone or play.procedures[prompt.job.procedure].moot(play.fight, prompt.job)
