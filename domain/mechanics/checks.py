"""`check`: ability checks, asked of several at once as saves are."""

from msgspec.structs import replace

from domain import names
from domain.dice.expressions import edges
from domain.engine.decision import Decision, handles
from domain.mechanics import saves
from domain.model.commands import CallChecks
from domain.model.creatures import ABILITIES, CHECKS
from domain.model.state import SaveCall


def described(decision: Decision, command: CallChecks) -> SaveCall:
    """A player rolls only for their own characters. With no target, the actor rolls."""
    short = next((ability for ability in ABILITIES if ability[:3] == names.fold(command.skill)), None)
    name = names.pick(short or command.skill, CHECKS, "ability or skill", "invalid")
    rollers = decision.find_all(command.targets) or [decision.actor(command)]
    return SaveCall(
        "",
        tuple(decision.joined(decision.own(roller)).id for roller in rollers),
        CHECKS[name],
        command.dc,
        open_dc=command.dc is None or not decision.by_dm,
        reasons=edges("given", command.advantage, command.disadvantage),
        check=name,
    )


@handles(CallChecks)
def call_checks(decision: Decision, command: CallChecks) -> None:
    call = described(decision, command)
    if command.dice and not decision.by_dm:
        # A call leaves each character's way of rolling to its seat, and this one comes from that seat.
        decision.context = replace(decision.context, dice=dict.fromkeys(call.targets, command.dice))
    saves.call_for(decision, call, decision.typed_roll(command))
