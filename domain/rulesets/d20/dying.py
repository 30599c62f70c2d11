"""Dropping to 0 hit points, and death saves."""

from msgspec.structs import replace

from domain.dice.expressions import Plan
from domain.dice.rolls import Roll
from domain.engine import bonuses, modifiers, triggers
from domain.engine.collector import EARLY, Source
from domain.engine.decision import Decision
from domain.engine.modifiers import D20Test, Pool
from domain.engine.procedures import Procedure, Task, run
from domain.engine.ruleset import Dying
from domain.engine.situation import IncomingDamage
from domain.mechanics import cues, damage, economy, effects, offers, once
from domain.model.events import DamageTaken, DiceRolled, SaveRolled, SavesCalled, SaveSettled
from domain.model.evolve import trail_of
from domain.model.state import DEAD, Combatant, Cue, Job, SaveCall

SUCCESSES, FAILURES = "death_successes", "death_failures"
POOLS = {
    SUCCESSES: Pool("Death save successes", 3, tally=True),
    FAILURES: Pool("Death save failures", 3, tally=True),
}
_AT_ZERO = "at 0 hit points"
_DC = 10
_FAILED = ("a failure", "two failures")
_REVIVED = "back on 1 hit point"
_TALLIED = {"a success": (SUCCESSES, 1), "a failure": (FAILURES, 1), "two failures": (FAILURES, 2)}


def is_down(combatant: Combatant) -> bool:
    return combatant.hit_points == 0 and not combatant.defeated


def is_dying(combatant: Combatant) -> bool:
    return is_down(combatant) and not combatant.has("stable")


def _damage_while_down(_: Source, decision: Decision, incoming: IncomingDamage, taken: DamageTaken) -> None:
    who, attack = taken.who, incoming.attack
    if not taken.overflow or not is_down(decision[who]):
        return
    overflow = taken.overflow + (attack.overflow if attack else 0)
    # Damage added to an attack is part of it, and costs no second failure.
    is_added = attack is not None and bool(attack.wounds or attack.overflow)
    if overflow >= (decision.rules.max_hit_points(decision[who]) or 0):
        effects.ensure(decision, who, DEAD, "massive damage")
    elif incoming.target.hit_points == 0 and not is_added:
        effects.end_named(decision, who, "stable", "took damage")
        failures = 2 if attack and attack.outcome == "critical-hit" else 1
        _tally(decision, who, FAILURES, failures, "damage while down")


def _tally(decision: Decision, who: str, pool: str, more: int, reason: str = "") -> None:
    economy.set_pool(decision, who, pool, min(3, decision[who].pools.get(pool, 0) + more), reason)


def _follow_hit_points(_: Source, decision: Decision, who: str) -> None:
    if is_down(decision[who]):
        effects.ensure(decision, who, "unconscious", _AT_ZERO)
        if decision[who].pools.get(FAILURES, 0) >= 3:
            effects.ensure(decision, who, DEAD, "three failed death saves")
        elif decision[who].pools.get(SUCCESSES, 0) >= 3:
            effects.ensure(decision, who, "stable")
    elif decision[who].hit_points:
        for effect in decision[who].effects:
            if effect.name == "stable" or (effect.name == "unconscious" and effect.note == _AT_ZERO):
                effects.end(decision, who, effect, "healed")
    if decision[who].hit_points or decision[who].has("stable"):
        for pool in POOLS:
            economy.set_pool(decision, who, pool, 0)


def _roll_death_save(task: Task) -> None:
    decision, who = task.decision, task.job.who
    test = D20Test(decision.fight, decision[who])
    plan = modifiers.SAVE(decision.rules, test)
    roll = task.roll(who, "death-save", "Death save", plan)
    once.use_up(decision, bonuses.on_save(decision.rules, test))
    result = _save_result(plan, roll)
    if result in _FAILED and decision.fight.choosers and (call := _ask_again(decision, who, plan, roll)):
        task.job = replace(task.job, subject=call)
    else:
        _conclude(decision, who, roll, result)


def _ask_again(decision: Decision, who: str, plan: Plan, roll: Roll) -> str:
    """A failure that someone could change is first made a save like any other. Gives the id of its call."""
    call = SaveCall(
        decision.context.new_id("s"), (who,), "", _DC, open_dc=True, secret=not decision[who].is_played
    )
    events = (SavesCalled(call), SaveRolled(call.id, who, False, replace(roll, natural=_natural(plan, roll))))
    fight, cue = trail_of(decision.fight, events)[-1], Cue("fails-save", who, subject=call.id)
    if not any(cues.choices(decision.rules, fight, cue, *party) for party in cues.parties(fight, cue)):
        return ""
    for event in events:
        decision.emit(event)
    return call.id


def _offer_second_chances(task: Task) -> None:
    decision, who, call = task.decision, task.job.who, task.job.subject
    if call:
        offers.make(task, Cue("fails-save", who, subject=call))
        roll, passed = decision.fight.saves[call].rolls[who], decision.fight.saves[call].passed[who]
        result = _save_result(modifiers.SAVE(decision.rules, D20Test(decision.fight, decision[who])), roll)
        _close(decision, task.job)
        _conclude(decision, who, roll, "a success" if passed and roll.total < _DC else result)


def _close(decision: Decision, job: Job) -> None:
    if job.subject in decision.fight.saves:
        decision.emit(SaveSettled(job.subject, job.who))


def _conclude(decision: Decision, who: str, roll: Roll, result: str) -> None:
    decision.emit(DiceRolled(who, DYING.save_title, roll, result))
    _after_save(decision, who, result)


def _natural(plan: Plan, roll: Roll) -> int | None:
    """With nothing added to the die, a typed total is the die's face."""
    return roll.natural or (roll.total if len(plan.terms) == 1 else None)


def _save_result(plan: Plan, roll: Roll) -> str:
    if (natural := _natural(plan, roll)) in (1, 20):
        return _REVIVED if natural == 20 else "two failures"
    return "a success" if roll.total >= _DC else "a failure"


def _after_save(decision: Decision, who: str, result: str) -> None:
    if not is_dying(decision[who]):
        return
    if result == _REVIVED:
        damage.heal(decision, who, 1)
    else:
        _tally(decision, who, *_TALLIED[result])
        triggers.CHANGED.fire(decision, who)


def _failures_left(combatant: Combatant) -> int:
    return 3 - combatant.pools.get(FAILURES, 0) if is_dying(combatant) else 0


DYING = Dying(
    ("unconscious", "prone", "stable"),
    tuple(POOLS),
    "a death save",
    _save_result,
    _after_save,
    _failures_left,
)
DEATH_SAVE = Procedure(
    "death-save",
    (("roll", _roll_death_save), ("second-chance", _offer_second_chances)),
    moot=lambda fight, job: not is_dying(fight.combatants[job.who]),
    abandon=_close,
)


RULES = (
    modifiers.POOLS.change(lambda _, pools, one: {**pools, **POOLS} if one.side == "players" else pools),
    triggers.DAMAGED.do(_damage_while_down, order=EARLY),
    triggers.CHANGED.do(_follow_hit_points),
    triggers.TURN_STARTED.do(lambda _, decision, who: run(decision, Job(DEATH_SAVE.name, who))),
)
