"""A roll that belongs to no rule: `roll 2d6+1`."""

from domain.dice import expressions
from domain.dice.expressions import Plan
from domain.dice.words import in_text
from domain.engine import vocabulary
from domain.engine.decision import Decision, handles
from domain.engine.procedures import Procedure, Task, run
from domain.model.commands import RollDice
from domain.model.events import DiceRolled
from domain.model.state import DM, PlannedJob


@handles(RollDice)
def roll_dice(decision: Decision, command: RollDice) -> None:
    plan = Plan(expressions.parse(vocabulary.typed_dice(decision.rules).read(command.expression)))
    actor = decision.source(command)
    who = actor.id if actor else DM if decision.by_dm else decision.actor(command).id
    typed = decision.typed_either(command)
    run(decision, PlannedJob(FREE_ROLL.name, who, plan=plan, roll=typed, secret=command.secret))


def _roll(task: Task[PlannedJob]) -> None:
    job = task.job
    title = expressions.written(job.plan.terms)
    roll = task.roll(job.who, "roll", f"Roll {in_text(title)}", job.plan)
    task.decision.emit(DiceRolled(job.who, title, roll, secret=job.secret))


FREE_ROLL = Procedure[PlannedJob]("free-roll", (("roll", _roll),))
