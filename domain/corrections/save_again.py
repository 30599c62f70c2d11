"""A save that is judged again, with a roll that is already known."""

from msgspec.structs import replace

from domain.dice.rolls import Roll
from domain.engine.decision import Decision
from domain.engine.procedures import run
from domain.mechanics import effects, saves
from domain.model.events import SavesCalled
from domain.model.state import Job, SaveCall


def call_again(decision: Decision, call: SaveCall) -> SaveCall:
    """The call under a new id. It lays no effect that would have expired, and repeats no later node."""
    over = call.on_fail is not None and effects.has_run_out(decision.fight, call.on_fail)
    call = replace(
        call, id=decision.context.new_id("s"), on_fail=None if over else call.on_fail, afterwards=None
    )
    decision.emit(SavesCalled(call))
    return call


def go_on_with(decision: Decision, call: SaveCall, who: str, roll: Roll) -> None:
    """Run the save from the step that follows its roll."""
    decision.emit(saves.judged(call, who, roll))
    run(decision, Job(saves.SAVE.name, who, call.id, decision.procedures[saves.SAVE.name].after("roll")))
