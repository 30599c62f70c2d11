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
    # The DM's secret roll is the DM's own: as the acting character's, that player would see it.
    secret = command.secret or play.fight.settings["secret_rolls"]
    actor = None if secret and play.by_dm and not command.actor else play.actor_if_any(command)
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
