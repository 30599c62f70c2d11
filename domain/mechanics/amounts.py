"""The nodes that roll an amount: damage, healing, and the like. Each roll is a job, since it may be asked."""

from collections import Counter
from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from domain.dice import expressions
from domain.dice.expressions import Plan
from domain.dice.rolls import Roll
from domain.engine import bonuses, modifiers, triggers
from domain.engine.decision import Decision
from domain.engine.procedures import Procedure, Task
from domain.engine.ruleset import Ruleset
from domain.engine.situation import IncomingDamage, Situation
from domain.mechanics import damage, economy, effects, falls, node_targets, once
from domain.model import formulas
from domain.model.activities import every_node
from domain.model.creatures import Node
from domain.model.events import ActionSpent, DamageTaken, DiceRolled, HealingReceived, NumberSet
from domain.model.state import DEAD, DM, Combatant, Fight, Job, NodesJob, PlannedJob, RollInput

ADDED_TO_A_HIT, LUCK = "extra-damage", "luck"
_ATTACKS = "attacks"
"""In place of a counter: the attacks that are left of this turn's action."""


def plan_of(rules: Ruleset, situation: Situation, node: Node) -> Plan:
    """The roll of a node's amount. A damage node with no dice stands for the activity's own damage."""
    if not node.dice and node.kind == "damage":
        return rules.damage_roll(situation)
    plan = Plan(expressions.of_type(node_targets.unfilled_as_zero(node.dice) or "0", node.damage_type))
    if node.kind == "damage" and not node.on_user:
        return modifiers.FURTHER_DAMAGE(rules, situation, plan)
    return rules.healing_roll(situation, plan) if node.kind == "heal" else plan


def job_of(decision: Decision, job: NodesJob, node: Node, targets: tuple[str, ...], rest: Job | None) -> Job:
    """The job that rolls the node for its first target, or once for them all. The others are in `rest`."""
    first, attack = targets[0], job.attack
    situation = node_targets.situation_for(decision, job, first)
    plan = plan_of(decision.rules, situation, node_targets.filled(job, node, first))
    if node.kind == "damage" and attack.id and attack.hit and first == attack.target and not node.on_user:
        typed = Plan(expressions.with_type(plan.terms, situation.main_damage_type))
        return PlannedJob(ADDED_TO_A_HIT, job.who, attack.id, plan=typed, roll=job.damage, then=rest)
    if node.kind == "damage" and not node.on_user:
        once.use_up(decision, bonuses.on_a_dart(decision.rules, situation))
    if node.kind == "overcome":
        # Nobody is overcome until the pool is rolled.
        rest = replace(job, nodes=node.then, targets=(), done=0, then=rest)
    elif node.kind == "roll":
        if isinstance(rest, NodesJob):
            # The faces that were typed are for this roll, and for the nodes under it.
            rest = replace(rest, damage=RollInput(dice=job.damage.dice))
        rest = replace(
            job, nodes=node.then, targets=job.targets if node.on_user else targets, done=0, then=rest
        )
    return PlannedJob(
        _PROCEDURES[node.kind].name,
        job.who,
        first,
        plan=plan,
        qualities=decision.rules.qualities(attack.weapon) if node.kind == "damage" else (),
        roll=job.damage,
        others=targets[1:],
        pool=node.pool,
        beyond=node.beyond,
        shared=node.shared,
        entry=replace(attack.weapon, nodes=(), again=None) if node.kind == "damage" else None,
        then=rest,
    )


def is_rolled_once(job: NodesJob, node: Node) -> bool:
    """An area, a spell and a feature roll once for all their targets. Darts, and a volley, roll for each."""
    entry = job.attack.weapon
    is_shared = bool(entry.area) or not (entry.is_attack_entry or entry.times)
    is_alike = len(set(job.targets)) == len(job.targets) and not node_targets.reads_damage(node)
    return node.kind == "overcome" or (is_shared and is_alike and node.kind != "roll")


def heals_unevenly(decision: Decision, job: NodesJob, node: Node) -> bool:
    """Whether a bonus changes the healing of only some of the targets, so that each needs its own roll."""
    situations = (node_targets.situation_for(decision, job, target) for target in job.targets)
    return node.kind == "heal" and len({plan_of(decision.rules, one, node) for one in situations}) > 1


def has_more_to_roll(job: Job) -> bool:
    """Whether faces that were typed beyond this roll's may be meant for a later one."""
    rest = job.then
    while isinstance(rest, NodesJob):
        if any(node.dice for node in every_node(rest.nodes)):
            return True
        rest = rest.then
    return False


def pass_on(task: Task[PlannedJob], dealt: dict[str, dict[str, int]] | None = None) -> None:
    """Give the nodes that follow the faces that are left, and the damage that was taken."""
    rest = task.job.then
    if isinstance(rest, NodesJob) and not task.job.queue:
        sums = {
            who: dict(Counter(rest.dealt.get(who, {})) + Counter(taken))
            for who, taken in (dealt or {}).items()
        }
        task.job = replace(task.job, then=replace(rest, damage=task.job.roll, dealt=rest.dealt | sums))


def taken_since(decision: Decision, mark: int, who: str) -> dict[str, int]:
    """The first damage that `who` took after the first `mark` events. Any later one was set off by it."""
    later = decision.events[mark:]
    return next((one.by_type() for one in later if isinstance(one, DamageTaken) and one.who == who), {})


def _targets(task: Task[PlannedJob]) -> list[Combatant]:
    everyone = (task.decision[who] for who in (task.job.subject, *task.job.others))
    return [one for one in everyone if one.place != "gone"]


def _living(task: Task[PlannedJob]) -> list[str]:
    return [one.id for one in _targets(task) if not one.has(DEAD)]


def _roll(task: Task[PlannedJob], kind: str, title: str) -> tuple[str, Roll]:
    """Gives who rolled, too: the DM makes a roll that would tell a player of a hidden target."""
    job = task.job
    user = task.decision.fight.combatants.get(job.who)
    is_unseen = user and user.is_played and user.seen and not any(one.seen for one in _targets(task))
    roller = DM if user is None or user.place == "gone" or is_unseen else job.who
    return roller, task.roll(roller, kind, title, job.plan, more=has_more_to_roll(job))


def _source(task: Task[PlannedJob]) -> str:
    return "" if task.job.who == DM else task.job.who


def _heal(task: Task[PlannedJob]) -> None:
    _, roll = _roll(task, "healing", "Healing")
    if task.job.shared:
        for who, share in _shares(task.decision, _living(task), roll.total).items():
            damage.heal(task.decision, who, share, _source(task))
    else:
        for who in _living(task):
            damage.heal(task.decision, who, max(0, roll.total), _source(task), roll)
    pass_on(task)


def _shares(decision: Decision, targets: list[str], total: int) -> dict[str, int]:
    """Even shares, but none that would take its target above half its maximum. The others get the rest."""
    room = {}
    for one in map(decision.__getitem__, targets):
        most = decision.rules.max_hit_points(one)
        room[one.id] = total if most is None else max(0, most // 2 - (one.hit_points or 0))
    shares: dict[str, int] = {}
    for who in sorted(room, key=room.__getitem__):
        shares[who] = min(room[who], max(0, total - sum(shares.values())) // (len(room) - len(shares)))
    return {who: shares[who] for who in room}


def _deal(task: Task[PlannedJob]) -> None:
    decision, dealt = task.decision, {}
    roller, roll = _roll(task, "damage", "Damage")
    decision.emit(DiceRolled(roller, "damage", roll, secret=not any(one.seen for one in _targets(task))))
    for who in _living(task):
        mark = len(decision.events)
        incoming = IncomingDamage(decision[who], _source(task), "", task.job.qualities, entry=task.job.entry)
        decision.deal(decision, incoming, roll.by_type())
        dealt[who] = taken_since(decision, mark, who)
    pass_on(task, dealt)


def _announced(task: Task[PlannedJob], title: str, kind: str = "healing") -> int:
    """An enemy's roll would tell the players of numbers that they may not know."""
    decision = task.decision
    roller, roll = _roll(task, kind, title)
    user = decision.fight.combatants.get(task.job.who)
    is_open = user and user.is_played and any(one.seen for one in _targets(task))
    if task.job.plan.has_dice:
        decision.emit(
            DiceRolled(roller, title if kind == "roll" else title.lower(), roll, secret=not is_open)
        )
    pass_on(task)
    return max(0, roll.total)


def _grant(task: Task[PlannedJob]) -> None:
    amount = _announced(task, "Temporary hit points")
    for who in _living(task):
        damage.grant_temporary(task.decision, who, amount)


def _restore(task: Task[PlannedJob]) -> None:
    plan = task.job.plan
    amount = _announced(task, "Uses regained") if plan.has_dice else expressions.average(plan.terms)
    decision, pool, amount = task.decision, task.job.pool, max(0, amount)
    for one in map(decision.__getitem__, _living(task)):
        if pool == _ATTACKS:
            decision.emit(ActionSpent(one.id, "action", one.attacks_left + amount))
        elif task.job.beyond and pool in one.pools:
            economy.set_pool(decision, one.id, pool, one.pools[pool] + amount, "gained")
        else:
            give_back(decision, one.id, pool, amount)
    pass_on(task)


def give_back(decision: Decision, who: str, name: str, amount: int | None = None) -> None:
    """Add to a counter, up to its maximum. With no amount, it is filled."""
    pool, held = decision.rules.pools(decision[who].creature).get(name), decision[who].pools.get(name, 0)
    if pool is not None:
        wanted = pool.start if amount is None else held + amount
        capped = wanted if pool.maximum is None else min(wanted, pool.maximum)
        economy.set_pool(decision, who, name, max(held, capped), "regained")


def _revive(task: Task[PlannedJob]) -> None:
    """It is no healing, so nothing that changes or blocks healing applies."""
    decision = task.decision
    _, roll = _roll(task, "healing", "Hit points")
    for one in _targets(task):
        if one.hit_points and one.has(DEAD):
            decision.emit(NumberSet(one.id, "hit_points", 0, one.hit_points, reason="dead"))
        effects.end_named(decision, one.id, DEAD, "revived")
        if decision[one.id].hit_points == 0:
            amount = max(1, roll.total)
            gained = min(amount, decision.rules.max_hit_points(decision[one.id]) or amount)
            decision.emit(HealingReceived(one.id, amount, gained, _source(task)))
        triggers.CHANGED.fire(decision, one.id)
    pass_on(task)


def _overcome(task: Task[PlannedJob]) -> None:
    """What is left of the pool is never shown, since it would give away hit points."""
    decision, left, overcome = task.decision, _announced(task, "Hit points overcome"), []
    under = task.job.then
    assert isinstance(under, NodesJob)
    laid = {node.condition for node in under.nodes if node.kind == "effect"} & set(decision.rules.conditions)
    for one in sorted(_targets(task), key=lambda one: one.hit_points or 0):
        if one.hit_points is None:
            decision.flag(one.id, "has no hit points listed, so say whether it is overcome.")
        is_exempt = one.has(DEAD) or one.has("unconscious") or laid & set(one.creature.condition_immunities)
        if one.hit_points and one.hit_points <= left and not is_exempt:
            left -= one.hit_points
            overcome.append(one.id)
    task.job = replace(task.job, then=replace(under, targets=tuple(overcome)))


def _try_luck(task: Task[PlannedJob]) -> None:
    """Of the nodes under the roll, those go on whose tests of `@roll` hold."""
    assert isinstance(task.job.then, NodesJob)
    values = {"roll": _announced(task, task.job.then.attack.weapon.name, "roll")}
    under, chosen = task.job.then, []
    for node in under.nodes:
        of_roll = tuple(test for test in node.when if "@roll" in test)
        tested = replace(node, when=formulas.with_values(of_roll, values))
        if node_targets.passes(task.decision, under, tested, task.job.subject):
            others = tuple(test for test in node.when if test not in of_roll)
            chosen.append(formulas.with_values(replace(node, when=others), values))
    task.job = replace(task.job, then=replace(under, nodes=tuple(chosen)))


def _is_past_help_or_harm(fight: Fight, job: PlannedJob) -> bool:
    targets = (fight.combatants[who] for who in (job.subject, *job.others))
    return all(target.place == "gone" or target.has(DEAD) for target in targets)


def _procedure(name: str, step: Callable[[Task[PlannedJob]], None]) -> Procedure[PlannedJob]:
    return Procedure[PlannedJob](name, (("roll", step),), _is_past_help_or_harm)


_PROCEDURES = {
    "heal": _procedure("healing", _heal),
    "damage": _procedure("direct-damage", _deal).with_step(
        ("wait", lambda task: falls.hold_back(task, "damage", task.job.subject, *task.job.others)),
        before="roll",
    ),
    "temp-hit-points": _procedure("temp-hit-points", _grant),
    "restore": _procedure("restoring", _restore),
    "roll": _procedure(LUCK, _try_luck),
    "overcome": _procedure("overcoming", _overcome),
    "revive": Procedure[PlannedJob]("reviving", (("roll", _revive),)),
}
KINDS = frozenset(_PROCEDURES)
PROCEDURES: tuple[Procedure[Any], ...] = tuple(_PROCEDURES.values())
