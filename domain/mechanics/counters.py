"""A casting waits for those who could counter it, and a `counter` node stops it."""

from msgspec.structs import replace

from domain.engine.decision import Decision
from domain.engine.procedures import Task
from domain.mechanics import cues, economy, offers
from domain.model import formulas
from domain.model.creatures import Node
from domain.model.events import CastingCountered
from domain.model.state import Cue, NodesJob

UNSEEN = "unseen"
"""A bonus that `does` this to a casting leaves nobody anything to react to."""


def hold_back(task: Task[NodesJob]) -> None:
    """A step of a use that has been paid for. A spell that is countered goes no further."""
    decision, entry, who = task.decision, task.job.attack.weapon, task.job.who
    if not (decision.fight.choosers and entry.is_spell and decision.fight.phase == "running"):
        return
    if any(bonus.does == UNSEEN for bonus in entry.bonuses):
        return
    if not task.job.casting:
        task.job = replace(task.job, casting=decision.context.new_id("c"))
    elif (refunded := decision.fight.countered.get(task.job.casting)) is not None:
        for pool in filter(cues.is_slot, entry.cost) if refunded else ():
            economy.set_pool(decision, who, pool, decision[who].pools[pool] + 1, "countered")
        task.give_up()
    offers.make(task, Cue(cues.CASTING, who, who, task.job.casting, entry))


def aimed_at(nodes: tuple[Node, ...], cue: Cue) -> tuple[Node, ...]:
    """The nodes of a reaction, with its cue's variables. Each `counter` names the casting that it stops."""
    level = cue.entry and (cue.entry.slot or cue.entry.level)
    nodes = formulas.with_values(nodes, {"casting": level or 0})
    if cue.moment != cues.CASTING or not cue.entry:
        return nodes
    casting = {"pool": cue.subject, "creature": cue.who, "text": cue.entry.name}
    return formulas.with_parts(nodes, Node, lambda node: node.kind == "counter", **casting)


def counter(decision: Decision, _: NodesJob, node: Node, __: tuple[str, ...]) -> None:
    """With no casting to stop, as when it is used by hand, what it counters is left to the table."""
    if node.pool and node.pool not in decision.fight.countered:
        decision.emit(CastingCountered(node.pool, node.creature, node.text, node.refund))
