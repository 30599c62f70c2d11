"""Performing an activity's nodes, in order. An attack node is the attack procedure, which calls back here."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from domain.engine.decision import Decision
from domain.engine.predicate_words import in_words
from domain.engine.procedures import Procedure, Task, run
from domain.engine.situation import Situation
from domain.mechanics import (
    amounts,
    contests,
    counters,
    effect_nodes,
    forms,
    node_targets,
    save_nodes,
    summons,
)
from domain.model.activities import SAVES
from domain.model.creatures import Creature, Node
from domain.model.events import AttackDeclared, RemarkMade
from domain.model.state import AttackJob, Fight, Job, NodesJob, RollInput
from domain.names import fold

ATTACK = "attack"


def job_for(situation: Situation, nodes: tuple[Node, ...], targets: tuple[str, ...], parent: str) -> NodesJob:
    return NodesJob(
        NODES.name,
        situation.attack.attacker,
        attack=situation.attack,
        nodes=nodes,
        targets=targets,
        parent=parent,
        between_fights=situation.fight.phase != "running",
    )


def perform(decision: Decision, job: NodesJob) -> None:
    if following := _advance(decision, job):
        run(decision, following)


def _advance(decision: Decision, job: NodesJob) -> Job | None:
    """Perform nodes up to one that may have to ask. Gives the job that goes on from there."""
    while job.nodes:
        node, rest = job.nodes[0], replace(job, nodes=job.nodes[1:], done=0)
        if node.kind in amounts.KINDS and (node.dice or node.kind == "damage"):
            if rolling := _amount(decision, job, node, rest):
                return rolling
        elif node.kind in SAVES:
            _note_passed_over(decision, job, node, targets := node_targets.targets_of(decision, job, node))
            if targets and node.contest:
                return replace(job, procedure=contests.CONTEST.name, step="")
            if targets:
                save_nodes.call_for(decision, job, node, targets, rest)
                break
        elif targets := node_targets.targets_of(decision, job, node):
            if node.kind == "attack":
                return _attack(decision, job, node, targets, rest)
            if node.kind in _AT_ONCE:
                _AT_ONCE[node.kind](decision, job, node, targets)
        job = rest
    return job.then


def _amount(decision: Decision, job: NodesJob, node: Node, rest: NodesJob) -> Job | None:
    """A node that is rolled for each target stays first in the job, which counts those that are `done`."""
    if node.kind == "damage" and not job.done:
        rest = replace(rest, dealt={})
    if node.on_user or (
        amounts.is_rolled_once(job, node) and not amounts.heals_unevenly(decision, job, node)
    ):
        targets = node_targets.targets_of(decision, job, node)
        return amounts.job_of(decision, job, node, targets, _or_next(rest)) if targets else None
    for done, target in enumerate(job.targets[job.done :], job.done + 1):
        if node_targets.targets_of(decision, replace(job, targets=(target,)), node):
            # Until its last target, a node that reads the earlier damage still needs that.
            sums = job.dealt if node_targets.reads_damage(node) and done < len(job.targets) else rest.dealt
            later = replace(job, done=done) if done < len(job.targets) else rest
            return amounts.job_of(decision, job, node, (target,), _or_next(replace(later, dealt=sums)))
    return None


def _or_next(job: NodesJob) -> Job | None:
    return job if job.nodes else job.then


def _note_passed_over(decision: Decision, job: NodesJob, node: Node, asked: tuple[str, ...]) -> None:
    """Only the DM is told why nothing is asked of a target."""
    entry = job.attack.weapon
    for target in job.targets if node.when and not node.on_user and len(entry.nodes) == 1 else ():
        if target not in asked and not job.attack.id:
            decision.flag(target, f"is not affected by {entry.name}, which works only {in_words(node.when)}.")


def _attack(decision: Decision, job: NodesJob, node: Node, targets: tuple[str, ...], rest: NodesJob) -> Job:
    """An attack that is not the entry's first node, or that a trigger makes. It has been paid for."""
    user, ids = job.attack.attacker, []
    weapon = replace(job.attack.weapon, nodes=(replace(node, when=()),), cost={})
    for target in targets if user else ():
        ids.append(decision.context.new_id("a"))
        situation = node_targets.situation_for(decision, job, target)
        said = job.attack.circumstances
        decision.emit(AttackDeclared(ids[-1], user, target, weapon, said, not situation.ranged, True))
    way = RollInput(dice=job.roll.dice)
    later = replace(rest, roll=way, damage=way)
    if not ids:
        return later
    return AttackJob(ATTACK, user, ids[0], queue=tuple(ids[1:]), roll=job.roll, damage=job.damage, then=later)


def _remark(decision: Decision, job: NodesJob, node: Node, targets: tuple[str, ...]) -> None:
    """The party has no secrets from itself, so only what a monster runs is kept to the DM."""
    (who,) = targets
    user = decision.fight.combatants.get(job.who)
    is_open = (decision[who].is_played or (user is not None and user.is_played)) and not job.secret
    title = job.attack.weapon.name
    text = node.text or (_text_of(user.creature, title) if user else "")
    if text:
        decision.emit(RemarkMade(who, text, flag=not is_open, title=title))


def _text_of(creature: Creature, name: str) -> str:
    """A passage's heading may add its uses, in brackets. A part that is rolled has its text in `notes`."""
    headed = (
        *((one.name, one.text) for one in creature.texts),
        *((a.name, a.notes) for a in creature.attacks),
    )
    return next((text for heading, text in headed if f"{fold(heading)} (".startswith(f"{fold(name)} (")), "")


def _refill(decision: Decision, _: NodesJob, node: Node, targets: tuple[str, ...]) -> None:
    for target in targets:
        amounts.give_back(decision, target, node.pool)


_AT_ONCE: dict[str, Callable[[Decision, NodesJob, Node, tuple[str, ...]], None]] = {
    "counter": counters.counter,
    "effect": effect_nodes.lay,
    "end": effect_nodes.end,
    "remark": _remark,
    "restore": _refill,
    "summon": summons.summon,
    "transform": forms.transform,
}
"""The kinds of node that ask nothing."""


def _go_on(task: Task[NodesJob]) -> None:
    """The user may have been stunned, say, while an earlier node waited."""
    decision, job = task.decision, task.job
    if job.regardless or job.attack.circumstances.forced or not decision.rules.hindrance(decision[job.who]):
        task.job = replace(job, then=_advance(decision, job))


def is_over(fight: Fight, job: NodesJob) -> bool:
    return fight.phase != "running" and not job.between_fights


NODES = Procedure[NodesJob]("nodes", (("perform", _go_on),), moot=is_over)
PROCEDURES: tuple[Procedure[Any], ...] = (NODES, contests.CONTEST, *amounts.PROCEDURES)
