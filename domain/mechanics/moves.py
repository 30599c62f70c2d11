"""The moves that only one rule system has, which `do` makes."""

from domain import names
from domain.engine.decision import Decision
from domain.engine.ruleset import Move
from domain.model.commands import MakeMove
from domain.refusal import Refusal


def make(decision: Decision, move: Move, command: MakeMove) -> None:
    if move.dm_only:
        decision.require_dm(f"do {move.name}")
    actor, targets = decision.actor(command), decision.find_all(command.targets)
    fits = {"none": not targets, "one": len(targets) == 1, "many": bool(targets)}[move.targets]
    if not fits:
        wanted = {"none": "no target", "one": "one target", "many": "at least one target"}[move.targets]
        raise Refusal("invalid", f"{move.name} takes {wanted}.")
    if command.slot is not None or command.pay or command.amount is not None:
        raise Refusal("invalid", f"{move.name} takes no --slot or --amount.")
    values = [option.value for option in move.options]
    usual = values[0] if values else ""
    option = names.pick(command.option, values, "option", "invalid") if command.option else usual
    move.make(decision, actor, targets, option, decision.typed_roll(command))
