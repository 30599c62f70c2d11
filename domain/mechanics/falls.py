"""A creature that damage has brought to 0 is not yet down while a question about that fall is open."""

from domain.engine import triggers
from domain.engine.decision import Decision
from domain.engine.procedures import Procedure, Task
from domain.model.events import PromptOpened, WaitBegan
from domain.model.state import FALL, Job


def hold_back(task: Task, doing: str, *parties: str) -> None:
    """Another procedure's step: wait until it is known whether these creatures stay up."""
    fight = task.decision.fight
    for wait in fight.waits.values():
        if wait.job.procedure == FALL and wait.job.who in parties and wait.prompt in fight.prompts:
            task.wait_for(fight.prompts[wait.prompt], doing)


def _wait(task: Task) -> None:
    """Wait for what this command has just asked about the creature, but not to keep its concentration."""
    fight, who = task.decision.fight, task.job.who
    for event in reversed(task.decision.events) if fight.combatants[who].hit_points == 0 else ():
        if isinstance(event, PromptOpened):
            job, asked = event.prompt.job, event.prompt.id
        elif isinstance(event, WaitBegan):
            job, asked = event.wait.job, event.wait.prompt
        else:
            continue
        saves = fight.saves.get(job.subject)
        is_its_own = (
            who in (job.who, job.subject) and job.procedure != FALL and not (saves and saves.call.ends)
        )
        if is_its_own and asked in fight.prompts:
            task.wait_for(fight.prompts[asked], "fall")


def _fall(decision: Decision, job: Job) -> None:
    triggers.CHANGED.fire(decision, job.who)


FALLING = Procedure[Job](
    FALL, (("wait", _wait), ("fall", lambda task: _fall(task.decision, task.job))), abandon=_fall
)
