"""The nodes that call for a save or a check. What follows from each result travels with the call."""

from msgspec.structs import replace

from domain.dice.expressions import Plan
from domain.engine import bonuses
from domain.engine.decision import Decision
from domain.engine.ruleset import Ruleset
from domain.engine.situation import Situation
from domain.mechanics import amounts, contests, effect_nodes, node_targets, once, saves
from domain.model import formulas
from domain.model.activities import every_node
from domain.model.creatures import Node
from domain.model.state import NodesJob, RollInput, SaveCall, SaveEnds


def _is_shared_damage(node: Node) -> bool:
    return node.kind == "damage" and not node.on_user


def call_of(rules: Ruleset, situation: Situation, node: Node, targets: tuple[str, ...] = ()) -> SaveCall:
    """The call that a save or a check node makes, with its DC and its damage, but nothing else it brings."""
    plans = (amounts.plan_of(rules, situation, harm) for harm in node.then if _is_shared_damage(harm))
    terms = tuple(term for plan in plans for term in plan.terms)
    call = SaveCall(
        "",
        targets,
        node.ability,
        None if node.dc is None else formulas.number(node_targets.unfilled_as_zero(str(node.dc))),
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


def call_for(decision: Decision, job: NodesJob, node: Node, targets: tuple[str, ...], rest: NodesJob) -> None:
    """Targets whose DC or damage differs get a call of their own. The last call carries the `rest`."""
    alike: dict[Node, list[str]] = {}
    for target in dict.fromkeys(targets):
        alike.setdefault(_as_it_reads(decision, job, node, target), []).append(target)
    calls = [_call(decision, job, own, tuple(group)) for own, group in alike.items()]
    situation = node_targets.situation_for(decision, job, targets[0])
    if situation.activity.calls_saves and situation.attacker.id and not job.bearer:
        applied = bonuses.of_attacker(decision.rules, situation, "dc", *situation.scopes[1:])
        on_damage = bonuses.on_damage_roll(decision.rules, situation) if situation.activity.damage else []
        once.use_up(decision, applied + on_damage)
    rolls, typed = job.roll, job.damage
    for call in calls:
        own_rolls, rolls = _split(rolls, len(call.targets) if call is not calls[-1] else None)
        rolls_later = any(under.dice for under in every_node((*_later(call), *rest.nodes)))
        needed = len(call.damage.dice) if call.damage else 0
        own_damage, typed = _split(typed, needed if rolls_later or call is not calls[-1] else None)
        if call.on_failure and len(targets) == 1 and any(under.dice for under in every_node(_later(call))):
            call, typed = replace(call, on_failure=replace(call.on_failure, damage=typed)), _way(typed)
        if call.targets == calls[-1].targets and rest.nodes:
            call = replace(call, afterwards=replace(rest, roll=_way(rolls), damage=typed, then=None))
        saves.call_for(decision, call, own_rolls, own_damage)


def _later(call: SaveCall) -> tuple[Node, ...]:
    return call.on_failure.nodes if call.on_failure else ()


def _way(typed: RollInput) -> RollInput:
    return RollInput(dice=typed.dice)


def _split(typed: RollInput, count: int | None) -> tuple[RollInput, RollInput]:
    """The first `count` of the typed faces, or all, and what is left for later rolls."""
    if count == 0:
        return _way(typed), typed
    if count is None or len(typed.faces) <= count:
        return typed, _way(typed)
    return replace(typed, faces=typed.faces[:count]), replace(typed, faces=typed.faces[count:])


def _as_it_reads(decision: Decision, job: NodesJob, node: Node, target: str) -> Node:
    """The node for one target: its damage is rolled with the call, so that is tested and filled in now."""
    then = (
        replace(node_targets.filled(job, under, target), when=()) if _is_shared_damage(under) else under
        for under in node.then
        if not _is_shared_damage(under) or node_targets.passes(decision, job, under, target)
    )
    chosen = contests.as_chosen(decision, target, node)
    return replace(node_targets.filled(job, chosen, target), then=tuple(then), when=())


def _call(decision: Decision, job: NodesJob, node: Node, targets: tuple[str, ...]) -> SaveCall:
    situation = node_targets.situation_for(decision, job, job.attack.target or targets[0])
    call = call_of(decision.rules, situation, node, targets)
    if node.on_user and node.dc is not None:
        # The user neither sets this DC nor adds to it.
        call = replace(call, dc=formulas.number(node.dc), source="", cover="")
    if node.on_user and node.kind == "check" and situation.activity.is_own_check:
        call = contests.with_edges(call, situation.circumstances)
    if job.secret and targets == (job.bearer,):
        call = replace(call, secret=True)
    if job.earlier_call:
        call = replace(call, damage=job.earlier_call.damage)
    repeats = SaveEnds(call.ability, call.dc or 0, saves.MAGICAL in call.qualities)
    under = replace(
        job,
        attack=replace(job.attack, id="", outcome=None),
        targets=(),
        roll=_way(job.roll),
        damage=_way(job.damage),
        then=None,
        earlier_call=None,
        repeats=repeats if node.kind == "save" else job.repeats,
        regardless=True,
    )
    # What the user attempts with a check of its own is done to the targets.
    aimed = job.targets if node.on_user and node.kind == "check" else ()
    failure = tuple(one for one in node.then if not _is_shared_damage(one))
    if len(failure) == 1 and _is_the_same_for_all(job, failure[0]) and not job.bearer:
        call, failure = replace(call, on_fail=effect_nodes.effect_of(decision, under, failure[0], "")), ()
    return replace(
        call,
        on_failure=replace(under, nodes=failure) if failure else None,
        on_success=replace(under, nodes=node.otherwise, targets=aimed) if node.otherwise else None,
    )


def _is_the_same_for_all(job: NodesJob, node: Node) -> bool:
    """Such an effect is settled with the call, as the `save` command's is, so a correction can move it."""
    by_target = (node.duration or job.attack.weapon.duration).startswith("target")
    varies = node.on_user or node.when or node.then or by_target or node_targets.reads_damage(node)
    return node.kind == "effect" and not varies
