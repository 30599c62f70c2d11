"""The triggers that features and effects carry, and the effects that end at a moment."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from domain import limits
from domain.engine import predicates
from domain.engine.decision import Decision
from domain.engine.procedures import NONE, Procedure, Task, run
from domain.engine.situation import NOBODY, IncomingDamage, Situation, imagined
from domain.mechanics import economy, effect_nodes, effects, node_targets, nodes
from domain.model import formulas
from domain.model.activities import SAVES, every_node
from domain.model.creatures import Node, Trigger, Weapon
from domain.model.events import ActionSpent, TriggerFired
from domain.model.state import DEAD, DM, Combatant, Effect, NodesJob, Option, SaveCall

_OF_THE_DEAD, _FALLING = ("dies", "ends"), "falling"


class Occasion(NamedTuple):
    """What a moment is about: the `other` party, and the attack, the damage or the save, if any."""

    other: str = ""
    situation: Situation | None = None
    incoming: IncomingDamage | None = None
    amounts: dict[str, int] | None = None
    call: SaveCall | None = None

    @property
    def damage(self) -> dict[str, int]:
        if self.amounts is not None:
            return self.amounts
        return {"": self.situation.attack.taken} if self.situation else {}


PLAIN = Occasion()


class Held(NamedTuple):
    """A trigger, with the feature or the `effect` that carries it."""

    trigger: Trigger
    entry: Weapon
    effect: Effect | None = None


def of_effect(effect: Effect, moment: str) -> Iterator[Held]:
    for trigger in effect.triggers:
        if trigger.on == moment:
            yield Held(trigger, effect.origin or Weapon(effect.name, feature=True), effect)


def held_by(bearer: Combatant, moment: str) -> list[Held]:
    found = [
        Held(trigger, entry)
        for entry in bearer.creature.repertoire
        if entry.triggers and entry.feature
        for trigger in entry.triggers
        if trigger.on == moment
    ]
    if bearer.effects:
        # Of two castings of one spell, only the stronger, or else the later, has any effect.
        ranked = sorted(bearer.effects, key=lambda effect: (effect.origin and effect.origin.slot) or 0)
        in_force = {
            e.id if e.is_delayed else (e.name, e.origin and e.origin.name): e for e in ranked if e.triggers
        }
        found += [held for effect in in_force.values() for held in of_effect(effect, moment)]
    return found


def reach(decision: Decision, who: str, moment: str, occasion: Occasion = PLAIN) -> None:
    """A moment of one combatant's: its triggers are performed, and then what lasted until it ends."""
    bearer = decision.fight.combatants.get(who)
    if bearer is not None and (bearer.effects or bearer.creature.repertoire):
        fire_all(decision, who, moment, occasion)
        end_until(decision, bearer, moment)


def fire_all(decision: Decision, who: str, moment: str, occasion: Occasion) -> None:
    every = held_by(decision[who], moment)
    for held in sorted(every, key=_turn_to_keep_up) if moment == _FALLING else every:
        is_needless = moment == _FALLING and decision[who].hit_points and _keeps_up(held)
        if not is_needless and (held.effect is None or held.effect in decision[who].effects):
            fire(decision, who, held, occasion)


def _keeps_up(held: Held) -> bool:
    return any(node.kind in ("revive", "heal") for node in every_node(held.trigger.nodes))


def _turn_to_keep_up(held: Held) -> tuple[bool, bool, bool]:
    """One way to stay up is enough. A roll may have to wait for dice, so it is tried last."""
    rolls = any(node.kind in SAVES for node in every_node(held.trigger.nodes))
    return _keeps_up(held), rolls, held.effect is None


def end_until(decision: Decision, bearer: Combatant, moment: str) -> None:
    """`bearer` is as it was before the moment, so that what the moment itself laid stays."""
    for effect in bearer.effects:
        if moment in effect.until:
            effects.end(decision, bearer.id, effect, moment.replace("-", " "))


def holds(decision: Decision, bearer: Combatant, held: Held, occasion: Occasion) -> bool:
    if not held.trigger.when:
        return True
    everyone = decision.fight.combatants
    about = predicates.About(
        decision.rules,
        decision.fight,
        bearer,
        everyone.get(occasion.other, NOBODY),
        everyone.get(held.effect.source, NOBODY) if held.effect else bearer,
        situation=occasion.situation,
        call=occasion.call,
        incoming=occasion.incoming,
        damage=occasion.amounts,
    )
    return predicates.holds(
        formulas.with_values(held.trigger.when, {"damage": sum(occasion.damage.values())}), about
    )


def fire(decision: Decision, who: str, held: Held, occasion: Occasion) -> None:
    """A trigger never sets itself off, however indirectly, and a chain of them has a limit."""
    trigger, bearer, fight = held.trigger, decision[who], decision.fight
    key = f"{held.entry.name} {trigger.on}"
    cause = f"{who} {key}"
    if (
        bearer.place != "present"
        or (bearer.has(DEAD) and trigger.on not in _OF_THE_DEAD and not _outlives(trigger, occasion))
        or cause in decision.causes
        or not decision.triggers_left
        or (trigger.once_a_turn and (who, key) in fight.spent_this_turn)
    ):
        return
    job = _job(decision, bearer, held, occasion)
    payer = who if trigger.cost in bearer.pools or job.who == DM else job.who
    if not job.nodes or (trigger.cost and not decision[payer].pools.get(trigger.cost)):
        return
    decision.triggers_left = max(0, decision.triggers_left - len(list(every_node(job.nodes))))
    if len(decision.causes) >= limits.TRIGGER_DEPTH or not decision.triggers_left:
        decision.flag(
            who, f"would set off {held.entry.name}, but too much has been set off. Play it by hand."
        )
        return
    if not all(node.kind == "remark" or (node.kind == "end" and not node.conditions) for node in job.nodes):
        decision.emit(_announcement(decision, held, job, occasion))
    if trigger.once_a_turn and fight.phase == "running":
        decision.emit(ActionSpent(who, key, for_this_turn=True))
    if trigger.cost:
        economy.pay(decision, payer, {trigger.cost: 1}, held.entry.name)
    # What a correction sets off happens now, and not at the time of the corrected action.
    backdating, decision.backdating = decision.backdating, None
    run(decision, replace(job, causes=(*decision.causes, cause)))
    decision.backdating = backdating


def _outlives(trigger: Trigger, occasion: Occasion) -> bool:
    """What damage sets off against another still happens if that very damage kills."""
    is_fresh = occasion.incoming is not None and not occasion.incoming.target.has(DEAD)
    return is_fresh and trigger.on == "damaged" and trigger.target != "self"


def _announcement(decision: Decision, held: Held, job: NodesJob, occasion: Occasion) -> TriggerFired:
    """The players are told of what the party has or has laid, unless that would tell of someone unseen."""
    user = decision.fight.combatants.get(job.who)
    is_the_partys = decision[job.bearer].is_played or (user is not None and user.is_played)
    concerned = (occasion.other,) if held.trigger.on == "other-turn-start" else job.targets
    is_open = is_the_partys and not job.secret and any(decision[who].seen for who in concerned)
    name = held.effect.name if held.effect and user and not user.seen else held.entry.name
    return TriggerFired(job.bearer, name, held.trigger.on, secret=not is_open)


def _job(decision: Decision, bearer: Combatant, held: Held, occasion: Occasion) -> NodesJob:
    """The job has no nodes if the trigger's tests fail, or if none of them has anything to do."""
    trigger, effect, everyone = held.trigger, held.effect, decision.fight.combatants
    user = everyone.get(effect.source) if effect else bearer
    user_id = user.id if user and user.place == "present" else ""
    entry = held.entry if effect else effect_nodes.origin_of(held.entry)
    if trigger.target == "near":
        around = [everyone[occasion.other]] if occasion.other in everyone else decision.fight.present()
        near = (one.id for one in around if one.id != bearer.id and not one.defeated)
        targets = tuple(who for who in near if holds(decision, bearer, held, occasion._replace(other=who)))
    else:
        target = {"self": bearer.id, "other": occasion.other, "source": user_id}[trigger.target]
        targets = (target,) if target in everyone else ()
    situation = imagined(decision.fight, user_id, entry, targets[0] if targets else "")
    if occasion.situation and (slot := occasion.situation.weapon.slot):
        trigger = formulas.with_values(trigger, {"slot": slot})
    job = replace(
        nodes.job_for(situation, trigger.nodes, targets, effect.parent if effect else ""),
        procedure=NEAR.name if trigger.target == "near" else nodes.NODES.name,
        who=user_id or DM,
        bearer=bearer.id,
        effect=effect.id if effect else "",
        moment_damage=occasion.damage,
        regardless=True,
        secret=effect.secret if effect else not bearer.is_played,
    )
    applies = bool(targets) if trigger.target == "near" else holds(decision, bearer, held, occasion)
    is_due = applies and any(_has_work(decision, job, node) for node in trigger.nodes)
    return job if is_due else replace(job, nodes=())


def _has_work(decision: Decision, job: NodesJob, node: Node) -> bool:
    """To heal the unhurt, or end what is not there, would only fill the log and tell of the trait."""
    targets = [decision[who] for who in node_targets.targets_of(decision, job, node)]
    if node.kind == "heal":
        return any(one.hit_points != decision.rules.max_hit_points(one) for one in targets)
    if node.kind == "end" and node.conditions:
        return any(effect_nodes.ends_any(node, job.attack.weapon, one) for one in targets)
    return bool(targets)


def _ask_who_is_near(task: Task[NodesJob]) -> None:
    """There is no map, so the table says. Only the DM is asked, since the list could give secrets away."""
    decision, job = task.decision, task.job
    near = {decision[who].name: who for who in job.targets if decision[who].place == "present"}
    options = (*(Option(name, name) for name in near), Option(NONE, "Nobody"))
    title = f"{job.attack.weapon.name}: who is near enough to {decision[job.bearer].name}?"
    chosen = task.ask(DM, "near", title, options, several=len(near) > 1).choices
    targets = tuple(near[name] for name in chosen if name in near)
    task.job = replace(job, then=replace(job, procedure=nodes.NODES.name, step="", targets=targets))


NEAR = Procedure[NodesJob]("who-is-near", (("ask", _ask_who_is_near),), moot=nodes.is_over)
