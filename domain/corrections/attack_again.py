"""The procedures of a corrected attack. They are the rule system's own, with their steps wrapped."""

from collections.abc import Callable, Sequence
from typing import Any

from msgspec.structs import replace

from domain.corrections import kept_dice, recounts, save_again
from domain.dice import rolls
from domain.dice.expressions import Plan
from domain.dice.rolls import Roll
from domain.engine.procedures import Ahead, J, Procedure, Task, run
from domain.engine.situation import Situation, situation_of
from domain.mechanics import attack_steps, effects, nodes, saves
from domain.mechanics.attack_steps import Once
from domain.model.events import DefenseChosen, SaveSettled
from domain.model.state import (
    CONCENTRATING,
    Attack,
    CorrectedAttackJob,
    Effect,
    Fight,
    Job,
    KeptDamageJob,
    Option,
    SaveCorrection,
)

ATTACK, VERDICT, EXTRA_DAMAGE = "corrected-attack", "verdict-only", "kept-damage"
_Step = Callable[[Task[Any]], None]


def _as_it_was(task: Task, now: Situation, borne: tuple[Effect, ...] | None) -> Situation:
    """The attack with both parties as they were at the time. `borne` are the attacker's effects then."""
    attack = now.attack
    attacker, target = (recounts.as_it_was(task.decision, who) for who in (attack.attacker, attack.target))
    attacker = attacker if borne is None else replace(attacker, effects=borne)
    target = replace(target, spent=target.spent | now.target.spent)
    # A lasting defence counts through its effect, which the target did not yet have.
    defenses = (replace(d, lasting=d.lasting and target.has(d.name.lower())) for d in attack.defenses)
    combatants = now.fight.combatants | {target.id: target, attacker.id: attacker}
    return situation_of(replace(now.fight, combatants=combatants), replace(attack, defenses=tuple(defenses)))


class _ChoicesKept(Task[CorrectedAttackJob]):
    """A choice that was made for the old attack is not asked again, if it is still on offer."""

    def choose(self, who: str, kind: str, title: str, options: Sequence[Option]) -> str:
        made = [option for option in options if option.value == self.job.correction.attack.choices.get(kind)]
        return super().choose(who, kind, title, made or options)


class _InThePast(Task[CorrectedAttackJob]):
    """The step sees the parties as they were, and its damage keeps the old dice unless others were typed."""

    def situation(self) -> Situation:
        return _as_it_was(self, super().situation(), self.job.correction.borne)

    def roll(
        self, who: str, kind: str, title: str, plan: Plan, ahead: Ahead = "roll", *, more: bool = False
    ) -> Roll:
        roll = super().roll
        if (rolled := self._rolled()) and rolled.way != "total":
            return kept_dice.roll_again(
                self.decision, plan, rolled, lambda dice: roll(who, kind, title, dice, ahead)
            )
        return (rolled and self._restated(rolled, plan)) or roll(who, kind, title, plan, ahead, more=more)

    def amount(self, who: str, kind: str, title: str) -> int:
        return rolled.total if (rolled := self._rolled()) else super().amount(who, kind, title)

    def _rolled(self) -> Roll | None:
        return None if self.job.damage.by else self.job.correction.rolled

    def _restated(self, rolled: Roll, plan: Plan) -> Roll | None:
        """A bare total follows a change in the plain bonus. If the dice change, it has to be rolled anew."""
        situation, old = self.situation(), self.job.correction.attack
        outcome = old.outcome if old.hit else "hit"
        as_rolled = replace(situation.attack, roll=old.roll, outcome=outcome, choices=old.choices)
        was = self.decision.rules.damage_roll(replace(situation, attack=as_rolled))
        if [term for term in was.terms if term.sides] != [term for term in plan.terms if term.sides]:
            return None
        more = sum(term.number for term in plan.terms) - sum(term.number for term in was.terms)
        return replace(rolls.stated(plan, rolled.total + more, None), by=rolled.by)


class _AddedInThePast(Task[KeptDamageJob]):
    """Added damage sees the parties as they were, and keeps its old dice."""

    def situation(self) -> Situation:
        return _as_it_was(self, super().situation(), None)

    def roll(
        self, who: str, kind: str, title: str, plan: Plan, ahead: Ahead = "roll", *, more: bool = False
    ) -> Roll:
        roll, rolled = super().roll, self.job.rolled
        if rolled is None:
            return roll(who, kind, title, plan)
        return kept_dice.roll_again(self.decision, plan, rolled, lambda dice: roll(who, kind, title, dice))


def _run_as(kind: type[Task[J]], step: _Step, task: Task[J]) -> None:
    """Run a step with a task of another kind, and keep what the step changed in it."""
    wrapped = kind(task.decision, task.job, task.step, task.depth, task.answer)
    step(wrapped)
    task.job, task.offered = wrapped.job, wrapped.offered


def _old_attack(job: CorrectedAttackJob) -> Attack:
    """A hit that felled its target laid nothing on it, so that target counts as not hit yet."""
    return replace(job.correction.attack, target="") if job.correction.felled else job.correction.attack


def _withdraw(task: Task[CorrectedAttackJob], conditions: tuple[str, ...]) -> None:
    """Of all that the attack would lose by missing, it loses these conditions, though it may still hit."""
    correction = task.job.correction
    for job in correction.on_miss:
        if job.recount is not None and job.combatant == correction.who:
            laid, ended = (
                tuple(x for x in held if x.effect.name in conditions) for held in (job.laid, job.ended)
            )
            recount = replace(job.recount, without=tuple(one.effect.id for one in laid))
            run(task.decision, replace(job, changes=(), laid=laid, ended=ended, recount=recount))


def _set_against(task: Task[CorrectedAttackJob], save: SaveCorrection, dc: int | None) -> None:
    """Give a save that the hit called for its new DC. An open one is asked afresh; a rolled one, judged."""
    decision, old, call = task.decision, save.call, replace(save.call, dc=dc)
    if call == old or old.on_fail is None or not effects.is_held(decision.fight, old.on_fail):
        return
    if old.id in decision.fight.saves:
        decision.emit(SaveSettled(old.id, save.who))
        saves.call_for(decision, call)
    elif save.roll is not None:
        passed, passes = (saves.judged(one, save.who, save.roll).passed for one in (old, call))
        if passes != passed:
            save_again.go_on_with(decision, save_again.call_again(decision, call), save.who, save.roll)
        if passes and not passed:
            _withdraw(task, (old.on_fail.name,))


def _follow_hit(task: Task[CorrectedAttackJob]) -> None:
    """A save is made anew, against the old one's damage. What an earlier hit did to the attacker stays."""
    correction, job = task.job.correction, attack_steps.after_hit(task)
    left = tuple(node for node in job.nodes if not (node.on_user and correction.attack.hit))
    if job.attack.weapon.concentration:
        # Its user may have ended the spell since, or begun another.
        held = recounts.as_it_was(task.decision, job.who).effect(CONCENTRATING)
        job = replace(job, parent=held.id if held else job.parent)
    nodes.perform(task.decision, replace(job, nodes=left, earlier_call=correction.call))


def _wrapped(name: str, step: _Step) -> _Step:
    if name == "effects":
        step = Once(_follow_hit, attack_steps.had_hit_this_target)  # type: ignore[arg-type]

    def again(task: Task[CorrectedAttackJob]) -> None:
        correction, now = task.job.correction, task.situation().attack
        if name == "reaction" and correction.reaction is not None:
            task.decision.emit(DefenseChosen(now.id, correction.who, correction.reaction))
        elif not (isinstance(step, Once) and step.stands(_old_attack(task.job), now)):
            _run_as(_InThePast if name in ("reaction", "verdict", "damage") else _ChoicesKept, step, task)
        elif conditions := step.withdraws(now):
            _withdraw(task, conditions)
        else:
            dcs = step.dcs(task.situation())
            for save in correction.saves:
                _set_against(task, save, dcs.get(save.call.name, save.call.dc))

    return again


def _add_again(task: Task[KeptDamageJob]) -> None:
    if task.job.rolled is None:
        # Damage that is known only by its sum has had its critical already.
        attack_steps.land_damage(task, task.roll(task.job.who, "damage", "", task.job.plan), extra=True)
    else:
        attack_steps.add_damage(task)


def _target_is_gone(fight: Fight, job: Job) -> bool:
    """The attacker may have left since: the attack was still made."""
    attack = fight.attacks.get(job.subject)
    return attack is None or fight.combatants[attack.target].place == "gone"


def procedures(attack: Procedure[Any]) -> tuple[Procedure[Any], ...]:
    """From a rule system's `attack`: the whole of it again, its verdict alone, and damage that was added."""
    steps = tuple((name, _wrapped(name, step)) for name, step in attack.steps)
    verdict = tuple(step for step in steps if step[0] in ("reaction", "verdict", "close"))
    added = (("roll", lambda task: _run_as(_AddedInThePast, _add_again, task)),)
    return (
        Procedure(ATTACK, steps, _target_is_gone, attack.abandon),
        Procedure(VERDICT, verdict),
        Procedure(EXTRA_DAMAGE, added, _target_is_gone),
    )
