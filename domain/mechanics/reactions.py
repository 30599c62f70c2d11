"""Playing out a reaction that was taken, before the step that offered it goes on."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from domain.dice import expressions
from domain.dice.expressions import Plan, Reason, flat
from domain.dice.rolls import Part, Roll
from domain.engine.procedures import Procedure, Task, has_left, run
from domain.engine.situation import imagined, situation_of
from domain.mechanics import amounts, counters, cues, effects, foe_tests, offers, saves, stakes, using
from domain.model import events as e
from domain.model import formulas
from domain.model.activities import activity_of
from domain.model.commands import MakeMove
from domain.model.creatures import Bonus, Node
from domain.model.state import Attack, CueJob, Job, Laid, ReactionJob, RollInput


def _is_lent(node: Node) -> bool:
    """An effect that is good `once` holds for the roll or the damage at hand, and is never laid."""
    return node.kind == "effect" and node.once and bool(node.bonuses)


def _declare(task: Task[ReactionJob]) -> None:
    decision, job = task.decision, task.job
    entry, user = job.attack.weapon, decision[job.who]
    tested = cues.about(decision.rules, decision.fight, job.cue, user)
    situation = imagined(decision.fight, job.who, entry, job.attack.target)
    using.declare(decision, MakeMove(move=entry.name), [situation])
    effects.end_where(decision, job.who, lambda one: one.id == job.granted_by and one.once, "used up")
    if foe_tests.is_spared(decision, entry, tested):
        task.give_up()
    nodes = counters.aimed_at(cues.as_applying(entry, tested).nodes, job.cue)
    before = stakes.plan_of(decision.rules, decision.fight, job.cue)
    task.job = replace(job, nodes=nodes, before=before, moment_damage=job.cue.damage)


def _roll(task: Task[ReactionJob]) -> None:
    """Dice in what is lent are rolled now, and count as their sum. A penalty is rolled as its size."""
    job = task.job
    lent = (b.amount for node in filter(_is_lent, job.nodes) for b in node.bonuses if b.amount and not b.does)
    dice = next((amount for amount in lent if Plan(expressions.parse(amount)).has_dice), "")
    if not dice:
        return
    terms, name = expressions.parse(dice), job.attack.weapon.name
    sign = -1 if next(term for term in terms if term.sides).negative else 1
    if sign < 0:
        terms = tuple(replace(t, number=-t.number, negative=bool(t.sides) and not t.negative) for t in terms)
    roll = task.roll(job.who, "roll", name, Plan(terms), more=True)
    task.decision.emit(e.DiceRolled(job.who, f"for {name}", roll))
    fixed = partial(formulas.with_parts, amount=str(sign * max(0, roll.total)))
    nodes = tuple(fixed(n, Bonus, lambda one: one.amount == dice) if _is_lent(n) else n for n in job.nodes)
    task.job = replace(task.job, nodes=nodes)


def _perform(task: Task[ReactionJob]) -> None:
    decision, job, entry = task.decision, task.job, task.job.attack.weapon
    if cues.strikes(entry):
        entry = decision[job.who].creature.weapon(entry.option) or entry
    elif entry.nodes:
        nodes = tuple(node for node in job.nodes if not _is_lent(node) and node.kind != "reroll")
        if not nodes:
            return
        entry = replace(entry, nodes=nodes)
    unsaid = RollInput(dice=job.roll.dice)
    rolls_first = activity_of(entry).kind in ("attack", "check")
    typed = (job.roll, unsaid) if rolls_first else (unsaid, job.roll)
    use = using.job_of(situation_of(decision.fight, replace(job.attack, weapon=entry)), job.targets, *typed)
    run(decision, replace(use, step="perform", regardless=True, moment_damage=job.moment_damage))


def _wait(task: Task[ReactionJob]) -> None:
    """The saves, checks and rolls that the reaction called for may decide the step that it interrupts."""
    job, name = task.job, task.job.attack.weapon.name
    calls = (asked.call for asked in task.decision.fight.saves.values() if asked.call.name == name)
    own = {call.id for call in calls if job.who in (call.source, *call.targets)} - {job.cue.subject}
    if job.cue.moment not in cues.AFTERWARDS:
        offers.wait_for_jobs(task, name, lambda other: other.subject in own or _is_its_roll(other, job))


def _is_its_roll(other: Job, job: ReactionJob) -> bool:
    return other.procedure == amounts.LUCK and other.who == job.who


def _amend(task: Task[ReactionJob]) -> None:
    """Bring what the reaction changed to the roll or the damage at hand."""
    decision, job, cue = task.decision, task.job, task.job.cue
    lent = stakes.lent_by(filter(_is_lent, job.nodes), job.attack.weapon, job.who, job.attack.target)
    tried = stakes.with_lent(decision.fight, lent)
    after = stakes.plan_of(decision.rules, tried, cue)
    attack, asked = decision.fight.attacks.get(cue.subject), decision.fight.saves.get(cue.subject)
    if attack is not None and attack.roll is not None and cue.moment in stakes.ON_ATTACK_ROLL:
        if (roll := _amended(task, attack.attacker, "attack", attack.roll, after)) != attack.roll:
            decision.emit(e.AttackRolled(attack.id, roll))
    elif asked is not None and cue.moment in stakes.ON_SAVE and cue.who in asked.rolls:
        if reason := stakes.passes_anyway(decision.rules, tried, cue):
            decision.emit(e.SaveRolled(cue.subject, cue.who, passed=True, reason=reason))
        else:
            roll = _amended(task, cue.who, "save", asked.rolls[cue.who], after)
            decision.emit(saves.judged(asked.call, cue.who, roll))
    elif isinstance(job.then, CueJob) and cue.moment == stakes.DAMAGE:
        change, waiting = expressions.average(stakes.added(job.before, after)), job.then.cue
        own = waiting.lent if attack else (*waiting.lent, *lent)
        waiting = replace(waiting, damage=stakes.less(waiting.damage, change), lent=own)
        task.job = replace(job, then=replace(job.then, cue=waiting))
    if attack is not None and cue.moment not in cues.AFTERWARDS:
        # A correction sees the target as it was before the attack, so the attack keeps what was laid too.
        laid = (node for node in job.nodes if node.kind == "effect" and not _is_lent(node))
        lent += stakes.lent_by(laid, job.attack.weapon, job.who, job.attack.target)
        if kept := tuple(_kept(lent, attack)):
            decision.emit(e.EffectsLent(attack.id, kept))


def _kept(lent: tuple[Laid, ...], attack: Attack) -> Iterator[Laid]:
    """Once the roll is made, the numbers that were lent to the attacker are in that roll."""
    for one in lent:
        is_counted = attack.roll is not None and one.who != attack.target
        if bonuses := tuple(bonus for bonus in one.effect.bonuses if bonus.does or not is_counted):
            yield replace(one, effect=replace(one.effect, bonuses=bonuses))


def _amended(task: Task[ReactionJob], who: str, kind: str, old: Roll, plan: Plan) -> Roll:
    name = task.job.attack.weapon.name
    if any(node.kind == "reroll" for node in task.job.nodes) and plan.terms:
        new = task.roll(who, kind, f"{name}: roll again", plan)
        new = task.decision.rules.read_roll(new) if kind == "attack" else new
        # A bonus that the first roll used up still counts.
        labels = {"", *(term.label for term in plan.terms)}
        spent = (part for part in old.parts if part.term.label not in labels and part.term.sides != 20)
        return _with_parts(replace(new, reasons=(*new.reasons, Reason(f"again, by {name}"))), tuple(spent))
    if raised := stakes.raised(old, plan):
        old = _with_parts(replace(old, natural=plan.terms[0].minimum), (Part(flat(raised, name), raised),))
    gained = stakes.added(task.job.before, plan)
    return _with_parts(old, task.roll(who, "roll", name, Plan(gained)).parts) if gained else old


def _with_parts(roll: Roll, parts: tuple[Part, ...]) -> Roll:
    return replace(roll, total=roll.total + sum(part.value for part in parts), parts=(*roll.parts, *parts))


REACTION = Procedure[ReactionJob](
    offers.REACTION,
    (
        ("declare", _declare),
        ("counter", counters.hold_back),
        ("roll", _roll),
        ("perform", _perform),
        ("wait", _wait),
        ("amend", _amend),
    ),
    moot=has_left,
)
