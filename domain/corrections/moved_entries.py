"""What a spell or a feature that makes no attack roll does to the target that it was meant for."""

from typing import NoReturn

from msgspec.structs import replace

from domain.corrections.action_outcome import ActionOutcome, of_kind
from domain.engine.decision import Decision
from domain.engine.situation import imagined
from domain.mechanics import node_targets, nodes
from domain.model import events as e
from domain.model.activities import activity_of, every_node
from domain.model.creatures import Node, Weapon
from domain.model.state import (
    CONCENTRATING,
    AnyCorrection,
    Effect,
    HarmCorrection,
    HealingCorrection,
    NodesCorrection,
    NodesJob,
    SaveCall,
)
from domain.refusal import Refusal


def refuse(done: ActionOutcome, why: str) -> NoReturn:
    message = f"{why} Cancel that action, and do it again."
    raise Refusal("not-allowed", message, remedy=f"correct {done.number} --cancel")


def _holder(done: ActionOutcome) -> Effect | None:
    """The user's effect that keeps the entry going, and that those which it lays end with."""
    for use in done.of(e.WeaponUsed)[:1]:
        laid = (event.effect for event in done.of(e.EffectAdded) if event.who == use.who)
        for effect in (*laid, *done.before.combatants[use.who].effects):
            is_own = effect.origin and effect.origin.name == use.weapon and not effect.parent
            if is_own and (effect.name == CONCENTRATING or effect.actions):
                return effect
    return None


def _job(decision: Decision, done: ActionOutcome, entry: Weapon, target: str) -> NodesJob:
    fight, held = replace(done.before, combatants=decision.then.combatants), _holder(done)
    situation = imagined(fight, done.actor, entry, target)
    said = replace(situation.circumstances, said=done.of(e.WeaponUsed)[0].said)
    job = nodes.job_for(situation, activity_of(entry).nodes, (target,), held.id if held else "")
    return replace(job, attack=replace(job.attack, circumstances=said), regardless=True)


def _reached(decision: Decision, done: ActionOutcome, entry: Weapon, target: str) -> list[Node]:
    """The nodes with an amount, or an attack, whose tests this target passes."""
    job = _job(decision, done, entry, target)
    tested = (node for node in every_node(job.nodes) if node.kind in ("attack", "damage", "heal"))
    return [node for node in tested if node_targets.passes(decision, job, node, target)]


def require_alike(decision: Decision, done: ActionOutcome, was: str, now: str) -> None:
    """Dice that were rolled for one target stand for another only if the same nodes reach both."""
    for entry in filter(None, (use.entry for use in done.of(e.WeaponUsed))):
        if _reached(decision, done, entry, was) != _reached(decision, done, entry, now):
            refuse(done, f"{entry.name} treats {decision[now].name} otherwise than {decision[was].name}.")


def corrections(
    decision: Decision, done: ActionOutcome, was: str, now: str, call: SaveCall | None
) -> list[AnyCorrection]:
    """Empty for any other action. `call` is the save that the old target made, with its damage as rolled."""
    entry = next((use.entry for use in done.of(e.WeaponUsed)), None)
    activity = activity_of(entry) if entry else None
    if entry is None or activity is None or not activity.nodes or done.of(e.AttackDeclared):
        return []
    if (held := _holder(done)) and held.name != CONCENTRATING and done.actor in (was, now):
        refuse(done, f"{entry.name} lasts on its user in any case.")
    amount = done.amount(was)
    if activity.kind == "heal":
        if amount is None and _reached(decision, done, entry, now):
            refuse(done, "That action healed nobody.")
        return [HealingCorrection(now, amount or 0)]
    if activity.kind != "damage":
        return [NodesCorrection(now, replace(_job(decision, done, entry, now), earlier_call=call))]
    hits = [hit for hit in of_kind(e.DamageTaken, done.on(was)) if hit.who == was]
    rolled = [{portion.type: portion.rolled for portion in hit.portions} for hit in hits]
    if done.restated(was):
        rolled = [dict.fromkeys(list(first)[:1], amount or 0) for first in rolled[:1]]
    harm = HarmCorrection(now, qualities=decision.rules.qualities(entry), source=done.actor, entry=entry)
    return [replace(harm, damage=damage) for damage in rolled] or [harm]
