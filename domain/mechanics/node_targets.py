"""Whom a node applies to, and how it reads for each of them."""

from msgspec.structs import replace

from domain.base import memoized
from domain.engine import predicates
from domain.engine.decision import Decision
from domain.engine.situation import Situation, situation_of
from domain.model import formulas
from domain.model.creatures import Node
from domain.model.state import NodesJob


def situation_for(decision: Decision, job: NodesJob, target: str) -> Situation:
    attack = job.attack
    return situation_of(decision.fight, attack if attack.target == target else replace(attack, target=target))


@memoized
def _own_part(node: Node) -> Node:
    return replace(node, then=(), otherwise=(), triggers=(), actions=(), text="")


@memoized
def reads_damage(node: Node) -> tuple[str, ...]:
    """The variables that are still open in it: `damage`, or a type of damage."""
    return tuple(found[1] for found in formulas.VARIABLE.finditer(repr(_own_part(node))))


def damage_for(job: NodesJob, node: Node, target: str) -> dict[str, int]:
    """Their values: what the last damage took from this target or, for a node on the user, from them all."""
    taken = list(job.dealt.values()) if node.on_user else [job.dealt.get(target, {})]
    parts = [part for one in (taken if job.dealt else [job.moment_damage]) for part in one.items()]
    return {name: sum(n for kind, n in parts if name in ("damage", kind)) for name in reads_damage(node)}


def filled(job: NodesJob, node: Node, target: str) -> Node:
    """The nodes under it, and its triggers, are filled in when they are reached."""
    if not reads_damage(node):
        return node
    own = formulas.with_values(_own_part(node), damage_for(job, node, target))
    kept = {name: getattr(node, name) for name in ("then", "otherwise", "triggers", "actions", "text")}
    return replace(own, **kept)


def unfilled_as_zero(text: str) -> str:
    """A button shows a node before there is any damage."""
    return formulas.filled(text, {found[1]: 0 for found in formulas.VARIABLE.finditer(text)})


def passes(decision: Decision, job: NodesJob, node: Node, target: str) -> bool:
    if not node.when:
        return True
    # The tests that follow damage read the target as that has left it.
    fight = decision.fight if job.attack.id or job.dealt else decision.then
    situation = situation_of(fight, replace(job.attack, target=target))
    user = situation.attacker
    about = predicates.About(
        decision.rules,
        fight,
        user,
        situation.target,
        user,
        situation=situation,
        entry=job.attack.weapon,
        failed_by=job.failed_by,
    )
    return predicates.holds(filled(job, node, target).when, about)


def targets_of(decision: Decision, job: NodesJob, node: Node) -> tuple[str, ...]:
    """The tests of a node on the user are about the job's targets, and any one of those will do."""
    everyone = decision.fight.combatants
    if node.on_user or node.kind == "remark":
        aimed = job.targets or (job.attack.target,)
        who = job.bearer if node.kind == "remark" and job.bearer else job.who
        return (
            (who,) if who in everyone and any(passes(decision, job, node, target) for target in aimed) else ()
        )
    # A hit lays nothing on one whom it has defeated, unless the node's tests ask for that.
    spares_the_fallen = job.attack.hit and node.kind != "damage" and not node.when
    return tuple(
        target
        for target in job.targets
        if everyone[target].place != "gone"
        and not (spares_the_fallen and everyone[target].defeated)
        and passes(decision, job, node, target)
    )
