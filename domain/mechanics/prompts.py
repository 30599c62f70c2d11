"""Answering and cancelling prompts."""

import re

from msgspec.structs import replace

from domain import fields, names
from domain.dice import expressions
from domain.engine import procedures
from domain.engine.decision import Decision, handles
from domain.engine.procedures import NONE, Answer
from domain.mechanics import offers
from domain.mechanics.saves import AREA_DAMAGE
from domain.model.commands import AnswerPrompt, CancelPrompt
from domain.model.events import PromptAnswered, PromptCancelled, WaitEnded
from domain.model.state import DM, Fight, HeldJob, Prompt, RollInput
from domain.refusal import Refusal, quoted

SERVER_ROLLS = "roll"
_FACES = re.compile(r"-?[0-9]{1,7}([\s,]+-?[0-9]{1,7})*")


def held_answers(fight: Fight) -> set[str]:
    """The prompts that are open only to the players' eyes, because their answer is held for the DM."""
    jobs = (prompt.job for prompt in fight.prompts.values())
    return {job.command["prompt"] for job in jobs if type(job) is HeldJob and job.command["type"] == "answer"}


def find_prompt(decision: Decision, who: str | None, prompt_id: str | None, value: str = "") -> Prompt:
    """The prompt with this id, or somebody's most deeply nested one: a part-answered one, or the oldest.

    Those that could take the answer `value` come first.
    """
    prompts = decision.fight.prompts
    if prompt_id is not None:
        if prompt_id not in prompts:
            raise Refusal("stale", "That prompt is no longer open: it was answered, cancelled or undone.")
        if not decision.runs(prompts[prompt_id].who):
            raise Refusal("forbidden", "That prompt is not yours to answer.")
        return prompts[prompt_id]
    if who is None:
        waiting, name = [p for p in prompts.values() if decision.runs(p.who)], "you"
    elif names.fold(who) == DM:
        decision.require_dm("answer the DM's prompts")
        waiting, name = [p for p in prompts.values() if p.who == DM], "the DM"
        # The DM may also roll an area's damage for its caster, since every target waits on that roll.
        waiting = waiting or [
            p
            for p in prompts.values()
            if not decision[p.who].is_played or p.job.procedure == AREA_DAMAGE.name
        ]
    else:
        combatant = decision.own(decision.find(who))
        waiting, name = [p for p in prompts.values() if p.who == combatant.id], decision.name(combatant)
    if decision.by_dm:
        answered = held_answers(decision.fight)
        waiting = [prompt for prompt in waiting if prompt.id not in answered] or waiting
    if not waiting:
        raise Refusal("invalid", f"Nothing is being asked of {name}.")
    if value and len(waiting) > 1:
        waiting = [prompt for prompt in waiting if _could_take(prompt, value)] or waiting
    return max(waiting, key=lambda prompt: (prompt.depth, bool(prompt.faces)))


def meant_by(decision: Decision, command: AnswerPrompt | CancelPrompt) -> Prompt:
    value = command.value.strip() if isinstance(command, AnswerPrompt) else ""
    return find_prompt(decision, command.who or command.actor, command.prompt, value)


def _could_take(prompt: Prompt, value: str) -> bool:
    if not prompt.options:
        return names.fold(value) in (SERVER_ROLLS, "auto") or any(map(str.isdigit, value[:2]))
    try:
        _choices(prompt, _unquoted(prompt, value))
    except Refusal:
        return False
    return True


def _unquoted(prompt: Prompt, value: str) -> str:
    return names.exactly(value, (option.value for option in prompt.options)) or value.replace("'", "")


@handles(AnswerPrompt)
def answer_prompt(decision: Decision, command: AnswerPrompt) -> None:
    prompt = meant_by(decision, command)
    answer = read_answer(decision, prompt, command)
    decision.emit(PromptAnswered(prompt.id, answer.typed, answer.choices, answer.words))
    decision.answering = True
    procedures.run(decision, prompt.job, answer)


def read_answer(decision: Decision, prompt: Prompt, command: AnswerPrompt) -> Answer:
    """The answer that takes a reaction can also give its slot, and the faces that it rolls."""
    is_offer = any(option.value == offers.NEVER for option in prompt.options)
    if (command.slot is not None or command.pay) and not is_offer:
        flag = "--pay" if command.pay else "--slot"
        raise Refusal("invalid", f"{flag} goes with the answer that takes a reaction.")
    if not prompt.options:
        return Answer(prompt, _numbers(decision, prompt, command))
    value = command.value.strip()
    if not is_offer:
        return Answer(prompt, RollInput(), *_choices(prompt, value))
    value = _unquoted(prompt, value)
    slot = command.pay or str(command.slot or "")
    return Answer(prompt, decision.typed_either(command), _choices(prompt, value)[0], slot)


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


def _numbers(decision: Decision, prompt: Prompt, command: AnswerPrompt) -> RollInput:
    value = expressions.plain_signs(command.value).strip(" ,")
    server_rolls = names.fold(value) in (SERVER_ROLLS, "auto") or (command.dice == "auto" and not value)
    if prompt.dice and server_rolls:
        return RollInput(dice="auto")
    if _FACES.fullmatch(value) and not command.roll:
        command = replace(command, roll=tuple(int(face) for face in re.split(r"[\s,]+", value)))
        value = ""
    typed = decision.typed_either(command)
    if value or not typed.by:
        wanted = names.listed(f"d{sides}" for sides in prompt.dice)
        how = f'the faces of {wanted}, --total N, or "{SERVER_ROLLS}"' if wanted else "a number"
        instead = f", not {quoted(value)}" if value else ""
        raise Refusal("invalid", f"{prompt.title}: answer with {how}{instead}.")
    return typed


@handles(CancelPrompt)
def cancel_prompt(decision: Decision, command: CancelPrompt) -> None:
    """A cancelled choice counts as `none` if it has that option. Otherwise its job is abandoned."""
    decision.require_dm("cancel a prompt")
    prompt = find_prompt(decision, command.who, command.prompt)
    decision.answering = True
    if any(option.value == NONE for option in prompt.options):
        _decline(decision, prompt)
    else:
        cancel(decision, prompt)


def _decline(decision: Decision, prompt: Prompt) -> None:
    decision.emit(PromptCancelled(prompt.id))
    procedures.run(decision, prompt.job, Answer(prompt, RollInput(), (NONE,)))


def cancel(decision: Decision, prompt: Prompt) -> None:
    decision.emit(PromptCancelled(prompt.id))
    procedures.abandon(decision, prompt.job)


def cancel_all(decision: Decision) -> None:
    """Drop every stopped job, and any that stops as those are dropped."""
    while decision.fight.prompts or decision.fight.waits:
        if wait := next(iter(decision.fight.waits.values()), None):
            decision.emit(WaitEnded(wait.id))
            procedures.abandon(decision, wait.job)
        else:
            cancel(decision, next(iter(decision.fight.prompts.values())))


def cancel_moot(decision: Decision) -> None:
    """Cancel the prompts whose job is moot or whose creature has left, so that nobody waits for them.

    An offer that can no longer be taken is declined, and its step goes on.
    """
    while moot := [prompt for prompt in decision.fight.prompts.values() if _is_moot(decision, prompt)]:
        for prompt in moot:
            if prompt.id in decision.fight.prompts:
                (_decline if offers.has_lapsed(decision, prompt) else cancel)(decision, prompt)


def _is_moot(decision: Decision, prompt: Prompt) -> bool:
    if type(prompt.job) is HeldJob:
        return False
    gone = offers.has_lapsed(decision, prompt) or (prompt.who != DM and decision[prompt.who].place == "gone")
    return gone or decision.procedures[prompt.job.procedure].moot(decision.fight, prompt.job)
