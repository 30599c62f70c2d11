"""Performing an activity's nodes, in order. An attack node is the attack procedure, which calls back here."""

from typing import Any

from msgspec.structs import replace

from domain.dice import expressions
from domain.dice.expressions import Plan
from domain.engine.decision import Decision
from domain.engine.procedures import Procedure, Task, run
from domain.engine.ruleset import Ruleset
from domain.engine.situation import IncomingDamage, Situation, situation_of
from domain.mechanics import conditions, damage, effects, saves
from domain.model import formulas
from domain.model.activities import SAVES
from domain.model.creatures import Node
from domain.model.events import DiceRolled
from domain.model.state import DEAD, DM, Effect, Fight, NodesJob, PlannedJob, RollInput, SaveCall


def job_for(situation: Situation, nodes: tuple[Node, ...], targets: tuple[str, ...], parent: str) -> NodesJob:
    attack = situation.attack
    return NodesJob(NODES.name, attack.attacker, attack=attack, nodes=nodes, targets=targets, parent=parent)


def perform(decision: Decision, situation: Situation, job: NodesJob) -> None:
    """A node that rolls an amount may have to ask for it, so the nodes after it become a job of their own."""
    for at, node in enumerate(job.nodes, 1):
        targets = (job.who,) if node.on_user else job.targets
        if not targets:
            continue
        if node.kind == "effect":
            effect = _effect(decision, job, node)
            for target in targets if effects.is_held(decision.fight, effect) else ():
                effects.lay(decision, target, effect)
        elif node.kind in SAVES:
            _call_for_saves(decision, situation, job, node)
        else:
            rest = replace(job, nodes=job.nodes[at:], damage=RollInput(dice=job.damage.dice))
            rolling = PlannedJob(
                _AMOUNTS[node.kind].name,
                job.who,
                targets[0],
                queue=targets[1:],
                plan=plan_of(decision.rules, situation, node),
                qualities=decision.rules.qualities(situation.weapon) if node.kind == "damage" else (),
                roll=job.damage,
                then=rest if rest.nodes else None,
            )
            run(decision, rolling)
            return


def plan_of(rules: Ruleset, situation: Situation, node: Node) -> Plan:
    """The roll of a node's amount. A node with no dice stands for the activity's own damage."""
    if not node.dice:
        return rules.damage_roll(situation)
    plan = Plan(expressions.of_type(node.dice, node.damage_type))
    return rules.healing_roll(situation, plan) if node.kind == "heal" else plan


def call_of(rules: Ruleset, situation: Situation, node: Node, targets: tuple[str, ...] = ()) -> SaveCall:
    """The call that a save or a check node makes, with its DC and its damage, but not yet its effect."""
    harms = (plan_of(rules, situation, harm) for harm in node.then if harm.kind == "damage")
    terms = tuple(term for plan in harms for term in plan.terms)
    call = SaveCall(
        "",
        targets,
        node.ability,
        None if node.dc is None else formulas.number(node.dc),
        situation.weapon.name,
        situation.attacker.id,
        cover=situation.circumstances.cover if situation.activity.calls_saves else "",
        damage=Plan(terms) if terms else None,
        qualities=rules.qualities(situation.weapon),
        half=node.half,
        full=node.full,
        check=node.skill or node.ability.capitalize() if node.kind == "check" else "",
    )
    return rules.save_call(situation, call)


def _call_for_saves(decision: Decision, situation: Situation, job: NodesJob, node: Node) -> None:
    call = call_of(decision.rules, situation, node, job.targets)
    for failure in node.then:
        if failure.kind == "effect":
            call = saves.with_effect(call, _effect(decision, job, failure), repeat=failure.repeat)
    if job.earlier_call:
        call = replace(call, damage=job.earlier_call.damage)
    if situation.activity.calls_saves:
        effects.use_up(decision, job.who, "dc", "damage", *situation.scopes[1:])
    saves.call_for(decision, call, job.roll, job.damage)


def _effect(decision: Decision, job: NodesJob, node: Node) -> Effect:
    effect = conditions.named(decision, node.condition, job.who, node.rounds, job.parent)
    return replace(effect, bonuses=node.bonuses)


def _go_on(task: Task[NodesJob]) -> None:
    """The user may have been stunned, say, while an earlier node waited."""
    decision, attack = task.decision, task.job.attack
    if attack.circumstances.forced or not decision.rules.hindrance(decision[attack.attacker]):
        perform(decision, situation_of(decision.fight, attack), task.job)


NODES = Procedure[NodesJob]("nodes", (("perform", _go_on),), moot=lambda fight, _: fight.phase != "running")


def _roller(decision: Decision, job: PlannedJob) -> str:
    """There is a roll for each target, so the DM makes those that would tell a player of a hidden one."""
    user = decision[job.who]
    return DM if user.is_character and user.seen and not decision[job.subject].seen else job.who


def _heal(task: Task[PlannedJob]) -> None:
    decision, job = task.decision, task.job
    roll = task.roll(_roller(decision, job), "healing", "Healing", job.plan)
    damage.heal(decision, job.subject, max(0, roll.total), job.who, roll)


def _deal(task: Task[PlannedJob]) -> None:
    decision, job = task.decision, task.job
    roller = _roller(decision, job)
    roll = task.roll(roller, "damage", "Damage", job.plan)
    decision.emit(DiceRolled(roller, "Damage", roll, secret=not decision[job.subject].seen))
    incoming = IncomingDamage(decision[job.subject], job.who, qualities=job.qualities)
    decision.deal(decision, incoming, roll.by_type())


def _grant(task: Task[PlannedJob]) -> None:
    decision, job = task.decision, task.job
    roller = _roller(decision, job)
    roll = task.roll(roller, "healing", "Temporary hit points", job.plan)
    # An enemy's roll would tell the players of hit points that they may not know.
    secret = not (decision[job.who].is_character and decision[job.subject].seen)
    decision.emit(DiceRolled(roller, "Temporary hit points", roll, secret=secret))
    damage.grant_temporary(decision, job.subject, max(0, roll.total))


def _is_past_help_or_harm(fight: Fight, job: PlannedJob) -> bool:
    target = fight.combatants[job.subject]
    return target.place == "gone" or target.has(DEAD)


_AMOUNTS = {
    "heal": Procedure[PlannedJob]("healing", (("roll", _heal),), _is_past_help_or_harm),
    "damage": Procedure[PlannedJob]("direct-damage", (("roll", _deal),), _is_past_help_or_harm),
    "temp-hit-points": Procedure[PlannedJob]("temp-hit-points", (("roll", _grant),), _is_past_help_or_harm),
}
PROCEDURES: tuple[Procedure[Any], ...] = (NODES, *_AMOUNTS.values())
