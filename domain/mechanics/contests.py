"""A roll that can be made in either of two ways, and the contest, whose DC is the user's own check."""

from collections.abc import Iterable

from msgspec.structs import replace

from domain.dice import expressions
from domain.dice.expressions import edges
from domain.engine import bonuses
from domain.engine.decision import Decision
from domain.engine.procedures import Procedure, Task
from domain.mechanics import once
from domain.model.creatures import CHECKS, Node
from domain.model.events import DiceRolled
from domain.model.state import Circumstances, NodesJob, SaveCall


def _best(decision: Decision, who: str, calls: Iterable[SaveCall]) -> SaveCall:
    def worth(call: SaveCall) -> float:
        plan = decision.rules.save_roll(decision.fight, decision[who], call)
        return float("-inf") if isinstance(plan, str) else expressions.average(plan.terms)

    return max(calls, key=worth)


def _check_of(name: str) -> SaveCall:
    return SaveCall("", (), CHECKS[name], None, check=name)


def as_chosen(decision: Decision, who: str, node: Node) -> Node:
    """The save or check as this creature makes it: with the `alternative`, if it is better at that."""
    if not node.alternative:
        return node
    usual, other = SaveCall("", (), node.ability, None), _check_of(node.alternative)
    if node.kind == "check":
        usual = replace(usual, check=node.skill or node.ability.capitalize())
    else:
        other = replace(other, check="")
    chosen = _best(decision, who, (usual, other))
    return replace(node, ability=chosen.ability, skill=chosen.check, alternative="")


def with_edges(call: SaveCall, said: Circumstances) -> SaveCall:
    """The user's own check, with the advantage and the disadvantage that were given with the command."""
    return replace(call, reasons=call.reasons + edges("given", said.advantage, said.disadvantage))


def _roll(task: Task[NodesJob]) -> None:
    """Faces that the DM types beyond the user's are the target's."""
    decision, who, node = task.decision, task.job.who, task.job.nodes[0]
    call = with_edges(_best(decision, who, map(_check_of, node.contest)), task.job.attack.circumstances)
    plan, total = decision.rules.save_roll(decision.fight, decision[who], call), 1
    if not isinstance(plan, str):
        roll = task.roll(who, "save", call.title, plan, more=decision.by_dm)
        decision.emit(DiceRolled(who, call.check, roll))
        test = decision.rules.test_for(decision.fight, decision[who], call)
        once.use_up(decision, bonuses.on_roll_for(decision.rules, test))
        total = max(1, roll.total)
    nodes = (replace(node, contest=(), dc=total), *task.job.nodes[1:])
    task.job = replace(task.job, then=replace(task.job, procedure="nodes", step="", nodes=nodes))


CONTEST = Procedure[NodesJob]("contest", (("roll", _roll),))
