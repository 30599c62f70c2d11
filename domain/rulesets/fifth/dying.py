"""Dropping to 0 hit points, death saves, and what ends when a creature is incapacitated."""

from msgspec.structs import replace

from domain.dice.expressions import Plan
from domain.dice.rolls import Roll
from domain.engine.decision import Decision
from domain.engine.procedures import Procedure, Task
from domain.engine.ruleset import Dying, Pool
from domain.engine.situation import IncomingDamage, active_bonuses, edges_of, terms_of
from domain.mechanics import damage, economy, effects
from domain.model.events import DamageTaken, DiceRolled, EffectAdded
from domain.model.state import CONCENTRATING, DEAD, Combatant
from domain.rulesets.fifth import concentration, conditions

SUCCESSES, FAILURES = "death_successes", "death_failures"
POOLS = {
    SUCCESSES: Pool("Death save successes", 3, tally=True),
    FAILURES: Pool("Death save failures", 3, tally=True),
}
_AT_ZERO = "at 0 hit points"
_REVIVED = "back on 1 hit point"
_TALLIED = {"a success": (SUCCESSES, 1), "a failure": (FAILURES, 1), "two failures": (FAILURES, 2)}


def is_down(combatant: Combatant) -> bool:
    return combatant.hit_points == 0 and not combatant.defeated


def is_dying(combatant: Combatant) -> bool:
    return is_down(combatant) and not combatant.has("stable")


def max_hit_points(combatant: Combatant) -> int | None:
    most = combatant.max_hit_points
    return max(1, most // 2) if most and combatant.effects and conditions.exhaustion(combatant) >= 4 else most


def after_damage(decision: Decision, incoming: IncomingDamage, taken: DamageTaken) -> None:
    who = taken.who
    if _is_untroubled(decision[who]):
        return
    attack = incoming.attack
    if taken.overflow and is_down(decision[who]):
        overflow = taken.overflow + (attack.overflow if attack else 0)
        # Damage added to an attack is the same blow: it costs no second failure.
        same_blow = attack is not None and bool(attack.wounds or attack.overflow)
        if overflow >= (max_hit_points(decision[who]) or 0):
            effects.ensure(decision, who, DEAD, "massive damage")
        elif incoming.target.hit_points == 0 and not same_blow:
            effects.end_named(decision, who, "stable", "took damage")
            _tally(
                decision,
                who,
                FAILURES,
                2 if attack and attack.outcome == "critical-hit" else 1,
                "damage while down",
            )
    after_change(decision, who)
    if taken.amount:
        concentration.check(decision, incoming, taken)


def _tally(decision: Decision, who: str, pool: str, more: int, reason: str = "") -> None:
    economy.set_pool(decision, who, pool, min(3, decision[who].pools.get(pool, 0) + more), reason)


def after_change(decision: Decision, who: str) -> None:
    if _is_untroubled(decision[who]):
        return
    _limit_hit_points(decision, who)
    _follow_hit_points(decision, who)
    combatant = decision[who]
    if combatant.has("unconscious") and not combatant.has("prone") and not combatant.defeated:
        secret = all(effect.secret for effect in combatant.effects if effect.name == "unconscious")
        if not secret and "prone" not in combatant.creature.condition_immunities:
            effects.ensure(decision, who, "prone")
    if conditions.incapacitated(combatant) or combatant.place == "gone":
        effects.end_named(decision, who, CONCENTRATING, "incapacitated")
        effects.end_all(
            decision,
            lambda e: e.name == "grappled" and e.source == who and e not in combatant.effects,
            "the grappler let go",
        )


def _is_untroubled(combatant: Combatant) -> bool:
    """On its feet, with no condition and no death save to its name: nothing follows."""
    now, most, pools = combatant.hit_points, combatant.max_hit_points, combatant.pools
    if combatant.effects or combatant.place == "gone" or pools.get(SUCCESSES) or pools.get(FAILURES):
        return False
    return now is not None and most is not None and 0 < now <= most


def _limit_hit_points(decision: Decision, who: str) -> None:
    secret = any(effect.secret for effect in decision[who].effects if effect.name == "exhaustion")
    cause = "" if secret else "exhaustion"
    damage.hold_to_maximum(decision, who, cause)
    if conditions.exhaustion(decision[who]) >= 6 and not decision[who].has(DEAD):
        effects.ensure(decision, who, DEAD, cause)


def _follow_hit_points(decision: Decision, who: str) -> None:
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


def after_long_rest(decision: Decision, who: str) -> None:
    if (tired := decision[who].effect("exhaustion")) and (tired.level or 1) > 1:
        decision.emit(EffectAdded(who, replace(tired, level=(tired.level or 1) - 1)))
    elif tired:
        effects.end(decision, who, tired, "long rest")


def _roll_death_save(task: Task) -> None:
    decision, who = task.decision, task.job.who
    added = tuple(active_bonuses(decision[who], "save"))
    plan = conditions.d20((*conditions.exhausted(decision[who], 3), *edges_of(added)), tuple(terms_of(added)))
    roll = task.roll(who, "death-save", "Death save", plan)
    effects.use_up(decision, who, "save")
    result = _save_result(plan, roll)
    decision.emit(DiceRolled(who, DYING.save_title, roll, result))
    _after_save(decision, who, result)


def _save_result(plan: Plan, roll: Roll) -> str:
    # With nothing added to the die, a total is the face.
    natural = roll.natural or (roll.total if len(plan.terms) == 1 else None)
    if natural in (1, 20):
        return _REVIVED if natural == 20 else "two failures"
    return "a success" if roll.total >= 10 else "a failure"


def _after_save(decision: Decision, who: str, result: str) -> None:
    if not is_dying(decision[who]):
        return
    if result == _REVIVED:
        damage.heal(decision, who, 1)
    else:
        _tally(decision, who, *_TALLIED[result])
        after_change(decision, who)


DYING = Dying(("unconscious", "prone", "stable"), tuple(POOLS), "a death save", _save_result, _after_save)
DEATH_SAVE = Procedure(
    "death-save",
    (("roll", _roll_death_save),),
    moot=lambda fight, job: not is_dying(fight.combatants[job.who]),
)
