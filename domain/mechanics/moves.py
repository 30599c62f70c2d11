"""`do`: the moves that only one rule system has."""

from domain import names
from domain.commands import MakeMove
from domain.mechanics.handlers import handles
from domain.play import Play
from domain.refusal import Refusal


@handles(MakeMove)
def make_move(play: Play, command: MakeMove) -> None:
    moves = {move.name: move for move in play.rules.moves}
    move = moves[names.pick(command.move, moves, f"{play.rules.title} move")]
    if move.dm_only:
        play.require_dm(f"do {move.name}")
    actor, targets = play.actor(command), play.find_all(command.targets)
    fits = {"none": not targets, "one": len(targets) == 1, "many": bool(targets)}[move.targets]
    if not fits:
        wanted = {"none": "no target", "one": "one target", "many": "at least one target"}[move.targets]
        raise Refusal("invalid", f"{move.name} takes {wanted}.")
    values = [option.value for option in move.options]
    option = (
        names.pick(command.option, values, "option", "invalid") if command.option else next(iter(values), "")
    )
    move.make(play, actor, targets, option, play.typed_roll(command))
