"""`do`: the moves that only one rule system has."""

from domain import names
from domain.engine.decision import Decision, handles
from domain.model.commands import MakeMove
from domain.refusal import Refusal


@handles(MakeMove)
def make_move(decision: Decision, command: MakeMove) -> None:
    moves = {move.name: move for move in decision.rules.moves}
    move = moves[names.pick(command.move, moves, f"{decision.rules.title} move")]
    if move.dm_only:
        decision.require_dm(f"do {move.name}")
    actor, targets = decision.actor(command), decision.find_all(command.targets)
    fits = {"none": not targets, "one": len(targets) == 1, "many": bool(targets)}[move.targets]
    if not fits:
        wanted = {"none": "no target", "one": "one target", "many": "at least one target"}[move.targets]
        raise Refusal("invalid", f"{move.name} takes {wanted}.")
    values = [option.value for option in move.options]
    usual = values[0] if values else ""
    option = names.pick(command.option, values, "option", "invalid") if command.option else usual
    move.make(decision, actor, targets, option, decision.typed_roll(command))
