"""Procedures: runs of steps that can stop at a question and go on when it is answered.

No coroutine waits. A step that has to ask stores its `Job` in a prompt, and is run again, from
its top, with the answer. So a step asks at most one question, and emits nothing before it.
A step can also wait for another job's prompt, and is run again in the same way once that closes.
"""

from collections.abc import Sequence, Set
from dataclasses import dataclass
from typing import Any, Generic, Literal, NoReturn

from msgspec import Struct
from msgspec.structs import replace
from typing_extensions import TypeVar

from domain import limits
from domain.dice import rolls
from domain.dice.expressions import Plan
from domain.dice.rolls import MoreFaces, Roll, TypedFaces
from domain.engine import rerolls
from domain.engine.decision import Decision
from domain.engine.situation import Situation, situation_of
from domain.engine.steps import Steps
from domain.model.events import PromptOpened, WaitBegan, WaitEnded
from domain.model.state import DM, AttackJob, Fight, Job, Option, Prompt, RollInput, RollJob, Wait
from domain.refusal import Refusal, quoted

NONE = "none"
J = TypeVar("J", bound=Job, default=Job, covariant=True)
Ahead = Literal["roll", "damage"]


@dataclass(frozen=True, slots=True)
class Answer:
    prompt: Prompt
    typed: RollInput
    choices: tuple[str, ...] = ()
    words: str = ""


class _Stopped(Exception):  # noqa: N818 - not a fault
    pass


class Task(Struct, Generic[J], eq=False):
    """A job while it runs. `step` is copied into the job only when the job is stored."""

    decision: Decision
    job: J
    step: str
    depth: int
    answer: Answer | None
    offered: Set[str] = frozenset()

    def situation(self) -> Situation:
        """The attack that the job is about, as things stand."""
        return situation_of(self.decision.fight, self.decision.fight.attacks[self.job.subject])

    def roll(
        self, who: str, kind: str, title: str, plan: Plan, ahead: Ahead = "roll", *, more: bool = False
    ) -> Roll:
        """Roll with typed faces, a total or the server's dice. With `more`, spare faces are kept."""
        answer = self.answer
        if answer is not None and answer.prompt.plan is not None:
            # The player rolled what the prompt showed, whatever has changed since.
            plan, typed = answer.prompt.plan, answer.typed
            known, strict, spare = answer.prompt.faces, True, False
        else:
            typed, known = self._typed(ahead), ()
            strict, spare = not self.decision.answering, more or bool(_queue(self.job))
        if typed.total is not None:
            self._keep(ahead, ())
            return replace(rolls.stated(plan, typed.total, typed.natural), by=typed.by)
        if answer is not None and answer.prompt.kind == rerolls.KIND:
            plan = rerolls.chosen(self.decision, who, plan, known, answer.choices)
            typed, self.offered = RollInput(dice=self._typed(ahead).dice), set(answer.choices)
        may_reroll = kind == "damage" and rerolls.is_open(self.decision, who, plan)
        if not typed.faces and self._way(who, typed) == "auto":
            if may_reroll:
                rest = map(self.decision.context.die, plan.dice[len(known) :])
                self._offer_rerolls(who, plan, (*known, *rest))
            return rolls.automatic(plan, self.decision.context.die, known)
        if not plan.has_dice:
            return rolls.roll(plan, TypedFaces((), strict=False), "auto")
        is_stale = not strict and not spare and ahead == "roll" and _is_ambiguous(plan, typed)
        faces = TypedFaces(typed.faces[:1] if is_stale else (*known, *typed.faces), strict=strict)
        try:
            roll = rolls.roll(plan, faces, "faces")
        except MoreFaces as missing:
            self._keep(ahead, ())
            self._ask(who, kind, title, plan=plan, dice=missing.dice, faces=tuple(faces.used))
        if faces.left and strict and not spare:
            wanted = len(faces.used) - len(known)
            given = len(typed.faces)
            raise Refusal("invalid", f"Too many faces: this roll takes {wanted}, and {given} were given.")
        self._keep(ahead, faces.left)
        if may_reroll:
            self._offer_rerolls(who, plan, tuple(faces.used))
        return replace(roll, way="auto") if typed.replayed else replace(roll, by=typed.by)

    def _offer_rerolls(self, who: str, plan: Plan, faces: tuple[int, ...]) -> NoReturn:
        title, options = rerolls.question(self.decision, who, plan, faces := faces[: len(plan.dice)])
        listed = (*options, Option(NONE, "Keep them"))
        self._ask(who, rerolls.KIND, title, plan=plan, faces=faces, options=listed, several=True)

    def choose(self, who: str, kind: str, title: str, options: Sequence[Option]) -> str:
        """One of the options. Nobody is asked unless there is a real choice."""
        if self.answer is None and len(options) == 1:
            return options[0].value
        return self.ask(who, kind, title, options).choices[0]

    def ask(
        self,
        who: str,
        kind: str,
        title: str,
        options: Sequence[Option],
        *,
        several: bool = False,
        about: str = "",
    ) -> Answer:
        if self.answer is None:
            self._ask(who, kind, title, options=tuple(options), several=several, about=about)
        self.offered = {option.value for option in options}
        return self.answer

    def interrupt(self, job: Job) -> NoReturn:
        """Run another job to its end first; this one then goes on from its next step."""
        step = self.decision.procedures[self.job.procedure].after(self.step)
        run(self.decision, one_after_another(job, *filter(None, [job.then]), replace(self.job, step=step)))
        raise _Stopped

    def divert(self, job: Job) -> NoReturn:
        """Run another job to its end first; this step then begins again."""
        run(self.decision, replace(job, then=self._stopped()), depth=self.depth)
        raise _Stopped

    def wait_for(self, prompt: Prompt, doing: str) -> NoReturn:
        """Hold this job back until a prompt closes. A prompt waits for no job, so this cannot deadlock."""
        decision = self.decision
        decision.emit(
            WaitBegan(Wait(decision.context.new_id("w"), prompt.id, doing, self._stopped(), self.depth))
        )
        raise _Stopped

    def give_up(self) -> NoReturn:
        abandon(self.decision, self.job)
        raise _Stopped

    def amount(self, who: str, kind: str, title: str) -> int:
        """Ask for a number that no rule gives, unless it was typed ahead as damage."""
        typed = self._typed("damage") if self.answer is None else self.answer.typed
        if typed.total is None and not typed.faces:
            self._ask(who, kind, title)
        self._keep("damage", ())
        return max(0, sum(typed.faces) if typed.total is None else typed.total)

    def _way(self, who: str, typed: RollInput) -> str:
        fight = self.decision.fight
        seat = who if who in fight.combatants and fight.combatants[who].is_played else DM
        way: str = typed.dice or self.decision.context.dice.get(seat) or fight.settings["dice"]
        return way

    def _typed(self, ahead: Ahead) -> RollInput:
        """What was typed ahead. Only an attack has two rolls to tell apart."""
        if ahead == "damage" and isinstance(self.job, AttackJob):
            return self.job.damage
        return self.job.roll if isinstance(self.job, RollJob) else RollInput()

    def _keep(self, ahead: Ahead, faces: Sequence[int]) -> None:
        """Leave only these of the typed faces in the job, for its later rolls."""
        typed = self._typed(ahead)
        if typed.by and self.answer is None:
            rest = replace(typed, faces=tuple(faces)) if faces else RollInput(dice=typed.dice)
            self.job = replace(self.job, **{ahead if isinstance(self.job, AttackJob) else "roll": rest})

    def _stopped(self) -> J:
        """The job as a prompt or a wait stores it."""
        decision = self.decision
        if len(decision.fight.prompts) + len(decision.fight.waits) >= limits.PROMPTS:
            raise Refusal("too-large", f"{limits.PROMPTS:,} prompts are open. Answer or cancel some first.")
        return replace(self.job, step=self.step, backdating=decision.backdating, causes=decision.causes)

    def _ask(self, who: str, kind: str, title: str, **question: Any) -> NoReturn:
        decision, job = self.decision, self._stopped()
        prompt = Prompt(decision.context.new_id("p"), who, kind, title, job, depth=self.depth, **question)
        decision.emit(PromptOpened(prompt))
        raise _Stopped


Procedure = Steps[Task[J], Decision, J]


def has_left(fight: Fight, job: Job) -> bool:
    """Whether the job's combatant is gone, which makes most jobs moot."""
    return fight.combatants[job.who].place == "gone"


def _is_ambiguous(plan: Plan, typed: RollInput) -> bool:
    """With dice of several sizes and another count of faces, a d4's face might be taken for a d20's."""
    dice = plan.dice
    return len(set(dice)) > 1 and len(typed.faces) != len(dice) and not typed.replayed


def run(decision: Decision, job: Job, answer: Answer | None = None, depth: int | None = None) -> None:
    """Run a job, and those that follow it, until all are done or one has to wait."""
    outer, backdating, causes = decision.depth, decision.backdating, decision.causes
    decision.backdating, decision.causes = job.backdating or backdating, job.causes or causes
    if depth is None:
        depth = outer if answer is None else answer.prompt.depth
    decision.depth = depth + 1
    running: Job | None = job
    try:
        while running is not None:
            running = _run_one(Task(decision, running, running.step, depth, answer))
            answer = None
    except _Stopped:
        pass
    decision.depth, decision.backdating, decision.causes = outer, backdating, causes


def one_after_another(first: Job, *rest: Job) -> Job:
    following = None
    for job in reversed(rest):
        following = replace(job, then=following)
    return replace(first, then=following)


def abandon(decision: Decision, job: Job) -> None:
    decision.procedures[job.procedure].abandon(decision, job)
    if rest := following(job):
        run(decision, replace(rest, backdating=job.backdating, causes=job.causes))


def end_a_wait(decision: Decision) -> bool:
    """Go on with the oldest job that need wait no longer, if there is one."""
    fight = decision.fight
    for wait in fight.waits.values():
        if wait.prompt not in fight.prompts or decision.procedures[wait.job.procedure].moot(fight, wait.job):
            decision.emit(WaitEnded(wait.id))
            run(decision, wait.job, depth=wait.depth)
            return True
    return False


def _run_one(task: Task) -> Job | None:
    decision, answer = task.decision, task.answer
    procedure = decision.procedures[task.job.procedure]
    if procedure.moot(decision.fight, task.job):
        procedure.abandon(decision, task.job)
        return following(task.job)
    steps = procedure.steps[procedure.index(task.step) :]
    if answer is not None:
        (task.step, asking), steps = steps[0], steps[1:]
        asking(task)
        _require_still_offered(task, answer)
        task.answer = None
    for task.step, step in steps:
        step(task)
    return following(task.job)


def _require_still_offered(task: Task, answer: Answer) -> None:
    """What was on offer may have been spent while the prompt was open."""
    if any(option.value == NONE for option in answer.prompt.options):
        for choice in set(answer.choices) - task.offered - {NONE}:
            remedy = f"answer {NONE} --prompt {answer.prompt.id}"
            raise Refusal("not-allowed", f"{quoted(choice)} is no longer possible.", remedy=remedy)


def following(job: Job) -> Job | None:
    """The job to run next: this one on its next subject, with the faces left over, or else `then`."""
    queue = _queue(job)
    return replace(job, subject=queue[0], queue=queue[1:], step="") if queue else job.then


def _queue(job: Job) -> tuple[str, ...]:
    return job.queue if isinstance(job, RollJob) else ()
