"""The one attack pipeline: defence, roll, verdict, damage, effects. Rule systems add steps to it."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from msgspec.structs import replace

from domain.dice import rolls
from domain.dice.expressions import Plan, Term
from domain.dice.rolls import Roll
from domain.engine import bonuses, triggers
from domain.engine.decision import Decision
from domain.engine.modifiers import Verdict
from domain.engine.procedures import Procedure, Task
from domain.engine.situation import IncomingDamage, Situation
from domain.mechanics import amounts, damage_offers, node_targets, nodes, offers, once, open_saves
from domain.model import events as e
from domain.model.activities import every_node
from domain.model.creatures import Defense
from domain.model.state import (
    CONCENTRATING,
    DEAD,
    DM,
    Attack,
    AttackJob,
    Cue,
    Fight,
    Job,
    NodesJob,
    Option,
    PlannedJob,
    RollInput,
)


@dataclass(frozen=True)
class Once:
    """A step that is not repeated when its attack is resolved again, with another roll or target.

    `stands` says, of the attack as it was and as it is, whether what the step did still counts; if not, the
    step runs again. Where it stands, `withdraws` names the conditions that it laid and no longer would,
    and `dcs` gives, by name, the DCs that its saves would now have.
    """

    step: Callable[[Task[AttackJob]], None]
    stands: Callable[[Attack, Attack], bool] = lambda was, now: True
    withdraws: Callable[[Attack], tuple[str, ...]] = lambda now: ()
    dcs: Callable[[Situation], dict[str, int]] = lambda situation: {}

    def __call__(self, task: Task[AttackJob]) -> None:
        self.step(task)


def had_hit(was: Attack, now: Attack) -> bool:
    """For a `Once` step that spends something on a hit, or harms bystanders."""
    return was.hit


def had_hit_this_target(was: Attack, now: Attack) -> bool:
    """For a `Once` step that lays something on the target."""
    return was.hit and was.target == now.target


def _begin(task: Task) -> None:
    """A target that fails the tests of the attack's node is passed over."""
    situation = task.situation()
    node = situation.activity.nodes[0]
    if node.when and not node_targets.passes(
        task.decision, nodes.job_for(situation, (), (), ""), node, situation.target.id
    ):
        task.give_up()
    triggers.ATTACKING.fire(task.decision, situation)


def _wait_for_saves(task: Task) -> None:
    attack = task.decision.fight.attacks[task.job.subject]
    open_saves.hold_back(task, "attack", attack.attacker, attack.target)


def _require_able(task: Task) -> None:
    """The attacker may have been stunned, say, since declaring the attack."""
    situation = task.situation()
    if task.decision.rules.hindrance(situation.attacker) and not situation.circumstances.forced:
        task.give_up()


def _defend(task: Task) -> None:
    _offer(task, "attacked", task.decision.rules.defenses_before_roll)


def _offer(task: Task, moment: str, defenses: Callable[[Situation], Iterable[Defense]]) -> None:
    situation = task.situation()
    attack, own = situation.attack, defenses(situation)
    if own or task.answer or task.decision.fight.choosers:
        one, other = (
            (attack.attacker, attack.target) if moment == "misses" else (attack.target, attack.attacker)
        )
        offers.make(task, Cue(moment, one, other, attack.id), own)


def _roll(task: Task) -> None:
    decision, situation = task.decision, task.situation()
    plan = decision.rules.attack_roll(situation)
    roll = task.roll(situation.attacker.id, "attack", f"{situation.weapon.name} attack", plan)
    decision.emit(e.AttackRolled(situation.attack.id, decision.rules.read_roll(roll)))
    once.use_up(decision, bonuses.spent_by_attack_roll(decision.rules, situation))


def _react(task: Task) -> None:
    _offer(task, "is-hit", task.decision.rules.defenses_after_hit)
    if task.decision.fight.choosers:
        _offer(task, "misses", lambda _: ())


def _judge(task: Task) -> None:
    rules, situation = task.decision.rules, task.situation()
    attack = situation.attack
    assert attack.roll is not None
    armor = rules.attack_armor(situation)
    total = attack.roll.total
    if armor is None:
        verdict = _ruling(task, attack.roll)
    else:
        verdict = rules.judge(situation, attack.roll, total >= armor.value)
    outcome, reason = verdict.outcome, verdict.reason
    task.decision.emit(
        e.AttackJudged(attack.id, attack.attacker, attack.target, outcome, total, armor, reason)
    )
    once.use_up(task.decision, bonuses.on_verdict(rules, situation))


def _ruling(task: Task, roll: Roll) -> Verdict:
    reached, short = (task.decision.rules.judge(task.situation(), roll, reaches) for reaches in (True, False))
    options = (Option("hit", "It hits"), Option("miss", "It misses"))
    title = f"Does {roll.total} hit? No armour class is known"
    return reached if reached == short or task.choose(DM, "verdict", title, options) == "hit" else short


def _damage(task: Task[AttackJob]) -> None:
    rules, situation = task.decision.rules, task.situation()
    weapon, activity = situation.weapon, situation.activity
    if not activity.deals_damage_on_hit:
        return
    if not situation.attack.hit:
        if (plan := rules.damage_on_miss(situation)) is None:
            return
        # A total that was typed ahead was meant for a hit, so it does not replace a plain number.
        who, title = situation.attacker.id, f"{weapon.name} damage"
        roll = (
            task.roll(who, "damage", title, plan, "damage", more=True)
            if plan.has_dice
            else rolls.automatic(plan, task.decision.context.die)
        )
    elif activity.damage:
        plan = rules.damage_roll(situation)
        # Spare faces may be meant for a save's damage, or for another target that was missed.
        later = every_node((*activity.after_hit, *activity.nodes[1:]))
        more = is_volley(task.decision) or any(node.dice for node in later)
        roll = task.roll(situation.attacker.id, "damage", f"{weapon.name} damage", plan, "damage", more=more)
    else:
        amount = task.amount(DM, "amount", "How much damage? The attack lists none")
        roll = rolls.stated(Plan((Term(type=activity.damage_type),)), amount, None)
    once.use_up(task.decision, bonuses.on_damage_roll(rules, situation) if situation.attack.hit else ())
    land_damage(task, roll)


def is_volley(decision: Decision) -> bool:
    return list(map(type, decision.events)).count(e.AttackDeclared) > 1


def land_damage(task: Task, roll: Roll, *, extra: bool = False, added: Plan | None = None) -> None:
    decision, situation = task.decision, task.situation()
    attack = situation.attack
    decision.emit(e.DamageRolled(attack.id, attack.attacker, roll, extra, added))
    qualities = decision.rules.qualities(attack.weapon)
    incoming = IncomingDamage(situation.target, attack.attacker, attack.id, qualities, situation=situation)
    decision.deal(decision, incoming, roll.by_type())


def after_hit(task: Task[AttackJob]) -> NodesJob:
    """The nodes that follow the attack's damage, or its miss."""
    situation = task.situation()
    attack, activity = situation.attack, situation.activity
    held = situation.attacker.effect(CONCENTRATING)
    if held and not (situation.weapon.concentration or held.note == situation.weapon.name):
        held = None
    following = activity.after_hit if attack.hit else activity.nodes[0].otherwise
    # Faces that were typed for a volley are its next target's.
    typed = RollInput(dice=task.job.damage.dice) if task.job.queue else task.job.damage
    job = nodes.job_for(situation, following, (attack.target,), held.id if held else "")
    return replace(job, damage=typed, dealt={attack.target: _taken(task.decision, attack)})


def _taken(decision: Decision, attack: Attack) -> dict[str, int]:
    """What the attack's damage took, by type. If it landed in an earlier command, only its sum is known."""
    taken: Counter[str] = Counter()
    for event in decision.events:
        if isinstance(event, e.DamageTaken) and event.subject == attack.id:
            taken.update(event.by_type())
    if taken.total() == attack.taken:
        return dict(taken)
    return attack.rolled if sum(attack.rolled.values()) == attack.taken else {"": attack.taken}


def _perform_nodes(task: Task[AttackJob]) -> None:
    """The entry's later nodes learn of the damage, and get the typed faces that the hit had no use for."""
    situation, rest = task.situation(), task.job.then
    activity = situation.activity
    if not (activity.after_hit or activity.nodes[0].otherwise or rest):
        return
    job = after_hit(task)
    if isinstance(rest, NodesJob):
        is_spare = not any(node.dice for node in every_node(job.nodes)) and situation.attack.hit
        typed = job.damage if is_spare else rest.damage
        task.job = replace(task.job, then=replace(rest, damage=typed, dealt=rest.dealt | job.dealt))
    nodes.perform(task.decision, job)


def _fire_triggers(task: Task) -> None:
    situation = task.situation()
    (triggers.HIT if situation.attack.hit else triggers.MISSED).fire(task.decision, situation)


def _is_moot(fight: Fight, job: Job) -> bool:
    attack = fight.attacks.get(job.subject)
    if attack is None or (fight.phase != "running" and attack.roll is None):
        return True
    attacker, target = fight.combatants[attack.attacker], fight.combatants[attack.target]
    # One who is felled before the roll, by a first strike say, never attacks.
    felled = (attacker.hit_points == 0 or attacker.has(DEAD)) and attack.roll is None
    left = "gone" in (attacker.place, target.place)
    return left or (felled and not attack.circumstances.forced)


ATTACK = Procedure[AttackJob](
    "attack",
    (
        ("declared", Once(_begin)),
        ("wait", Once(_wait_for_saves)),
        ("able", Once(_require_able)),
        ("defense", Once(_defend)),
        ("roll", Once(_roll)),
        ("reaction", _react),
        ("verdict", _judge),
        ("damage", _damage),
        ("dealt", damage_offers.wait_until_dealt),
        ("triggers", Once(_fire_triggers, lambda was, now: (was.hit, was.target) == (now.hit, now.target))),
        ("effects", _perform_nodes),
        ("close", lambda task: task.decision.emit(e.AttackClosed(task.job.subject))),
    ),
    moot=_is_moot,
    abandon=lambda decision, job: decision.emit(e.AttackClosed(job.subject, abandoned=True)),
)


def add_damage(task: Task[PlannedJob]) -> None:
    job = task.job
    plan = task.decision.rules.extra_damage(task.situation(), job.plan)
    roll = task.roll(job.who, "damage", "Extra damage", plan, more=amounts.has_more_to_roll(job))
    mark, target = len(task.decision.events), task.situation().target.id
    land_damage(task, roll, extra=True, added=None if plan == job.plan else job.plan)
    amounts.pass_on(task, {target: amounts.taken_since(task.decision, mark, target)})


EXTRA_DAMAGE = Procedure[PlannedJob](amounts.ADDED_TO_A_HIT, (("roll", add_damage),), moot=_is_moot)
