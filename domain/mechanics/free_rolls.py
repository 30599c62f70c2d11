"""A roll that belongs to no rule: `roll 2d6+1`."""

from domain import dice, vocabulary
from domain.commands import RollDice
from domain.dice import Plan
from domain.events import DiceRolled
from domain.mechanics.handlers import handles
from domain.play import Play
from domain.procedures import Procedure, Task, run
from domain.state import DM, Job


@handles(RollDice)
def roll_dice(play: Play, command: RollDice) -> None:
    plan = Plan(dice.parse(vocabulary.typed_dice(play.rules).read(command.expression)))
    actor = play.source(command)
    who = actor.id if actor else DM if play.by_dm else play.actor(command).id
    run(play, Job(FREE_ROLL.name, who, plan=plan, roll=play.typed_either(command), secret=command.secret))


def _roll(task: Task) -> None:
    job = task.job
    assert job.plan is not None
    title = dice.written(job.plan.terms)
    task.play.emit(
        DiceRolled(job.who, title, task.roll(job.who, "roll", f"Roll {title}", job.plan), secret=job.secret)
    )


FREE_ROLL = Procedure("free-roll", (("roll", _roll),))
