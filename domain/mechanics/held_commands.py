"""Holding a whole command while one of the DM's creatures decides whether to react to it.

If the command stopped halfway, the players would see that the creature had a choice. So it is first played
through as if every offer were declined. If one was made, only the DM's question is stored, with the command
and the dice that it rolled. The answer plays it again, and the players then see it as one action.
"""

from collections.abc import Callable

import msgspec
from msgspec.structs import replace

from domain.engine.decision import Decision, Hold, Sender
from domain.engine.procedures import NONE, Procedure
from domain.mechanics import offers, prompts
from domain.model import commands as c
from domain.model.events import PromptAnswered, PromptCancelled, PromptOpened
from domain.model.state import DM, HeldJob, Prompt, Reply
from domain.names import Names
from domain.refusal import Refusal, quoted

Play = Callable[[Decision, c.Command], object]
HELD = Procedure[HeldJob]("held-command", ())
"""It has no steps, since `decide` takes the answer. It is abandoned only when the fight ends."""

_OFFERS = (offers.REACTION, offers.DEFENSE)
_ANSWERS = (c.AnswerPrompt, c.CancelPrompt)
_ENDS_TURN = (c.NextTurn, c.DelayTurn)
_HAS_ACTOR = (c.Using, c.AddDamage)


def decide(decision: Decision, command: c.Command, play: Play) -> Decision:
    """`play` plays a command out in a decision that has just begun."""
    held = decision.fight.prompts and _held(decision)
    if decision.fight.prompts:
        command = offers.as_answer(decision, command)
    if held and _concerns_held(decision, command, held, play):
        return decision
    played, faces = _played(decision, command, play, [], [])
    assert played.hold is not None
    if played.hold.unasked is not None:
        _hold(decision, played.hold.unasked, _job(decision, command, faces))
        return decision
    decision = played
    for prompt in _held(decision) if held else ():
        if decision[prompt.who].place == "gone" or offers.has_lapsed(decision, prompt):
            decision.emit(PromptCancelled(prompt.id))
            _release(decision, prompt, Reply(prompt.who, prompt.title, NONE), play)
    return decision


def _held(decision: Decision) -> list[Prompt]:
    return [prompt for prompt in decision.fight.prompts.values() if type(prompt.job) is HeldJob]


def _concerns_held(decision: Decision, command: c.Command, held: list[Prompt], play: Play) -> bool:
    """Take the answer to a held question, or a repeat of a held command, whose sender saw nothing happen."""
    pinned = _pinned(decision, command)
    answered = pinned.prompt if isinstance(pinned, _ANSWERS) else None
    for prompt in held:
        job = prompt.job
        assert isinstance(job, HeldJob)
        if prompt.id == answered:
            _answer(decision, prompt, pinned, play)
            return True
        is_same = job.seat == decision.sender.seat and job.command == _written(pinned)
        # The DM may well mean a save or a damage twice.
        is_same = is_same and not (decision.by_dm and isinstance(command, c.CallSaves | c.DealDamage))
        if is_same or (
            answered and isinstance(command, c.AnswerPrompt) and job.command.get("prompt") == answered
        ):
            if decision.by_dm:
                why = f"That already waits for {decision[prompt.who].name}'s answer. {prompt.title}"
                raise Refusal("not-allowed", why, remedy=f"answer {NONE} --prompt {prompt.id}")
            decision.flag("", f"{decision.sender.name} sent it again, and still waits.")
            return True
    return False


def _answer(decision: Decision, prompt: Prompt, command: c.Command, play: Play) -> None:
    reply = Reply(prompt.who, prompt.title, NONE)
    if isinstance(command, c.AnswerPrompt):
        answer = prompts.read_answer(decision, prompt, command)
        reply = replace(reply, choice=answer.choices[0], typed=answer.typed, words=answer.words)
    closing = PromptAnswered(prompt.id, reply.typed, (reply.choice,), reply.words)
    _release(decision, prompt, reply, play, closing)


def _release(
    decision: Decision, prompt: Prompt, reply: Reply, play: Play, closing: PromptAnswered | None = None
) -> None:
    """The question closes last, so that the action begins just as it would have with no question."""
    job = prompt.job
    assert isinstance(job, HeldJob)
    job = replace(job, replies=(*job.replies, reply))
    try:
        played, faces = _played_again(decision, job, play)
        assert played.hold is not None
        if reply.choice != NONE and prompt.kind not in _OFFERS and reply in played.hold.replies:
            raise Refusal("not-allowed", f"{quoted(reply.choice)} is no longer possible.")
    except Refusal as refusal:
        if reply.choice != NONE:
            raise Refusal(
                refusal.code, refusal.message, remedy=f"answer {NONE} --prompt {prompt.id}"
            ) from None
        decision.flag("", f"A command that waited for an answer is dropped. {refusal.message}")
    else:
        if played.hold.unasked is not None:
            if closing is not None:
                decision.emit(closing)
            _hold(decision, played.hold.unasked, replace(job, faces=tuple(faces)))
            return
        for event in played.events:
            decision.emit(event)
        decision.sender = played.sender if closing else decision.sender
    if closing is not None:
        decision.emit(closing)


def _played_again(decision: Decision, job: HeldJob, play: Play) -> tuple[Decision, list[tuple[int, int]]]:
    """As its own sender sent it, even if the turn has passed since."""
    fight, is_dm = decision.fight, job.seat == DM
    command = msgspec.convert(job.command, c.AnyCommand)
    has_passed = (job.round, job.acting) != (fight.round, fight.acting)
    if has_passed and isinstance(command, _ENDS_TURN):
        raise Refusal("stale", "The turn has already moved on.")
    known = {one.id: one.name if is_dm else one.known_as for one in fight.staying() if is_dm or one.seen}
    sender = Sender(job.seat, job.by, job.characters)
    context = replace(decision.context, sender=sender, names=Names(known))
    if is_dm != decision.by_dm:
        context = replace(context, library=context.other_library)
    begun = Decision(fight, context, decision.procedures, decision.deal)
    return _played(begun, command, play, list(job.faces), list(job.replies), is_late=True)


def _played(
    begun: Decision,
    command: c.Command,
    play: Play,
    earlier: list[tuple[int, int]],
    replies: list[Reply],
    *,
    is_late: bool = False,
) -> tuple[Decision, list[tuple[int, int]]]:
    """Also gives the sides and the face of each of the server's dice. Those rolled `earlier` come first."""
    faces, fresh = earlier.copy(), begun.context.die

    def die(sides: int) -> int:
        for at, (kept_sides, face) in enumerate(earlier):
            if kept_sides == sides:
                del earlier[at]
                return face
        faces.append((sides, fresh(sides)))
        return faces[-1][1]

    played = Decision(begun.fight, replace(begun.context, die=die), begun.procedures, begun.deal)
    played.hold = Hold(replies, is_late)
    play(played, command)
    return played, faces


def _pinned(decision: Decision, command: c.Command) -> c.Command:
    """The command with its actor or its prompt named, since the defaults may be others later."""
    if isinstance(command, _ANSWERS):
        prompt = prompts.meant_by(decision, command)
        return replace(command, prompt=prompt.id, who=None)
    return replace(command, actor=decision.actor(command).id) if isinstance(command, _HAS_ACTOR) else command


def _written(command: c.Command) -> dict[str, object]:
    written: dict[str, object] = msgspec.json.decode(msgspec.json.encode(command))
    return written


def _job(decision: Decision, command: c.Command, faces: list[tuple[int, int]]) -> HeldJob:
    fight, sender = decision.fight, decision.sender
    return HeldJob(
        HELD.name,
        command=_written(_pinned(decision, command)),
        seat=sender.seat,
        by=sender.name,
        characters=sender.characters,
        round=fight.round,
        acting=fight.acting,
        faces=tuple(faces),
    )


def _hold(decision: Decision, question: Prompt, job: HeldJob) -> None:
    prompt = replace(question, id=decision.context.new_id("p"), job=replace(job, who=question.who))
    decision.emit(PromptOpened(prompt))
