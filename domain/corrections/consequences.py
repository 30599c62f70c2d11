"""The jobs that apply a correction. The DM is asked before one changes a death, a fall or a lost spell."""

import copy
from collections.abc import Container
from functools import partial
from typing import Any

from msgspec.structs import replace

from domain.corrections import later_play, recounts, redoing
from domain.corrections.action_outcome import numbers_of, of_kind
from domain.corrections.health_ledger import CORRECTED
from domain.engine import triggers
from domain.engine.decision import Decision
from domain.engine.procedures import NONE, Answer, Procedure, Task, run
from domain.forecast import simulation
from domain.mechanics import effects
from domain.model import events as e
from domain.model.state import (
    CONCENTRATING,
    DEAD,
    DM,
    SUMMONED,
    Combatant,
    CorrectionJob,
    Fight,
    GiveBackJob,
    Option,
    RollInput,
    SaveCorrection,
)

KIND = "knock-on"


def _agrees(task: Task, title: str, yes: str, no: str) -> bool:
    return task.choose(DM, KIND, title, (Option("yes", yes), Option(NONE, no))) != NONE


def _is_down(combatant: Combatant) -> bool:
    return combatant.hit_points == 0 or combatant.has(DEAD)


def _give_back(task: Task[GiveBackJob]) -> None:
    decision, job, combatant = task.decision, task.job, task.decision[task.job.combatant]
    _require_reversible(decision, job)
    # No recount can cross a change of form. Its bearer gets back the health that it had before.
    in_form = any(one.effect.own_form for one in job.laid)
    outcome = job.recount and not in_form and recounts.worked_out(decision, combatant.id, job.recount)
    wanted = outcome.combatant if outcome else combatant
    ending = [one.effect for one in job.laid]
    left = tuple(effect for effect in wanted.effects if effect not in ending)
    question = _question(combatant, replace(wanted, effects=left))
    changes = job.changes
    if (question or task.answer) and not _agrees(task, *(question or ("", "", ""))):
        outcome, ending = None, []
        changes = tuple(change for change in changes if change.kind != "hit_points")
    if job.recount and outcome:
        decision.emit(e.HealthRecounted(combatant.id, job.recount))
        recounts.bring_to(decision, wanted)
    for change in changes:
        _shift(decision, combatant.id, change.kind, change.name, change.by)
    if job.spent:
        decision.emit(e.ActionRefunded(combatant.id, job.spent, combatant.attacks_left))
    if ending:
        effects.end_all(decision, lambda effect: effect in ending, CORRECTED)
    if in_form and job.recount:
        then = decision.history.before(decision.history.moment(job.recount.action)).combatants[combatant.id]
        health = {"hit_points": then.hit_points, "temp_hit_points": then.temp_hit_points}
        recounts.bring_to(decision, replace(decision[combatant.id], **health))
    for under_way in filter(None, map(decision.fight.saves.get, job.calls)):
        for who in under_way.call.targets:
            if who not in under_way.settled:
                decision.emit(e.SaveSettled(under_way.call.id, who))
    _restore(decision, job)
    triggers.CHANGED.fire(decision, combatant.id)


def _require_reversible(decision: Decision, job: GiveBackJob) -> None:
    if job.recount is None:
        return
    action = job.recount.action
    later_play.require_idle(decision, action, ((one.who, one.effect) for one in job.laid), laying=False)
    later_play.require_idle(decision, action, ((one.who, one.effect) for one in job.ended), laying=True)
    if any(one.effect.own_form for one in job.laid):
        later_play.require_unchanged_form(decision, action, job.combatant)


def _question(was: Combatant, now: Combatant) -> tuple[str, str, str] | None:
    """What the DM is asked, with the words for yes and for no, before a combatant rises, falls or dies."""
    if (_is_down(was) and not _is_down(now)) or (was.has(DEAD) and not now.has(DEAD)):
        state = "dead" if _is_down(now) else "down"
        title = f"Put right, {was.name} would not be {state}. Bring them back?"
        return title, "Bring them back", f"They stay {state}"
    if now.has(DEAD) and not was.has(DEAD):
        return f"Put right, {was.name} would be dead. Let them die?", "They die", "They live"
    if _is_down(now) and not _is_down(was):
        return f"Put right, {was.name} would be at 0. Let them fall?", "They fall", "They stay up"
    return None


def _restore(decision: Decision, job: GiveBackJob) -> None:
    """An effect whose cause or time has ended since does not come back: nothing would end it in time."""
    left = [one for one in job.ended if not effects.has_run_out(decision.fight, one.effect)]
    while one := next((one for one in left if effects.is_held(decision.fight, one.effect)), None):
        left.remove(one)
        if one.effect.name == SUMMONED and one.effect.origin and decision[one.who].place == "gone":
            decision.emit(e.CombatantArrived(one.who))
        decision.emit(e.EffectAdded(one.who, one.effect))


def _shift(decision: Decision, who: str, kind: Any, name: str, by: int) -> None:
    """Change a number, but not past its bounds, because it may have been refilled since."""
    combatant, rules = decision[who], decision.rules
    was = numbers_of(combatant).get((kind, name), 0)
    weapon, pool = combatant.creature.weapon(name), rules.pools(combatant.creature).get(name)
    bounds = {
        "hit_points": combatant.max_hit_points,
        "loaded": weapon.capacity if weapon else None,
        "pools": pool.maximum if pool else None,
    }
    most = bounds.get(kind)
    value = max(0, was + by if most is None else min(was + by, max(most, was)))
    if value != was and (kind != "hit_points" or combatant.hit_points is not None):
        decision.emit(e.NumberSet(who, kind, value, was, name, CORRECTED))


def _restore_concentration(task: Task[GiveBackJob]) -> None:
    decision, job, caster = task.decision, task.job, task.decision[task.job.combatant]
    has_cast_since = any(effect.name == CONCENTRATING and effect.origin for effect in caster.effects)
    if (_is_down(caster) or has_cast_since) and not task.answer:
        return
    spell = next(one.effect.note for one in job.ended if one.effect.name == CONCENTRATING)
    title = f"{caster.name} lost concentration{f' on {spell}' if spell else ''} through that. Give it back?"
    if _agrees(task, title, "Give it back, with all that hung on it", "It stays lost"):
        effects.end_named(decision, caster.id, CONCENTRATING, CORRECTED)
        _restore(decision, job)


def _apply(task: Task[CorrectionJob]) -> None:
    """Simulate the correction first. If it would wait for a roll or a choice, ask about the worst case."""
    decision, correction = task.decision, task.job.correction
    target = decision[correction.who]
    known, faces = list(task.job.faces), list[int]()

    def die(sides: int) -> int:
        faces.append(min(known.pop(0), sides) if known else decision.context.die(sides))
        return faces[-1]

    simulated = simulation.fork(decision, die)
    # Its events become the decision's, so a question to one of the DM's creatures holds the whole command.
    simulated.hold = copy.deepcopy(decision.hold)
    redoing.redo(simulated, correction)
    harm = worst = ""
    # Correcting a save that keeps or ends an effect is meant to change that effect, so nobody is asked.
    if not (isinstance(correction, SaveCorrection) and correction.call.ends):
        harm = _harm([simulated], target)
        endings = list(simulation.worst_endings(simulated, decision.fight.prompts))
        worst = _harm(endings, target)
        added = (event for end in endings for event in of_kind(e.EffectAdded, end.events))
        if decision.backdating:
            laid = ((event.who, event.effect) for event in added)
            later_play.require_idle(decision, decision.backdating.action, laid, laying=True)
    if harm or worst or task.answer:
        task.job = replace(task.job, faces=tuple(faces))
        what = f"{'will' if harm and harm == worst else 'may'} {worst or harm}"
        refusal = f"Leave {target.name} down" if what.endswith("back") else f"Spare {target.name}"
        if not _agrees(task, f"Put right, this {what}. Go ahead?", "Go ahead", refusal):
            redoing.record(decision, correction)
            return
    decision.hold = simulated.hold
    for event in simulated.events:
        decision.emit(event)


def _harm(endings: list[Decision], target: Combatant) -> str:
    """The gravest thing that any of these endings does to the target, in words."""
    after = [end[target.id] for end in endings]
    if not target.has(DEAD) and any(one.has(DEAD) for one in after):
        return f"kill {target.name}"
    if not _is_down(target) and any(map(_is_down, after)):
        return f"bring {target.name} down"
    if _is_down(target) and any(_question(target, one) for one in after):
        return f"bring {target.name} back"
    calls = (event.call for end in endings for event in end.events if isinstance(event, e.SavesCalled))
    if any(call.ends for call in calls):
        return f"test {target.name}'s concentration"
    ends = target.has(CONCENTRATING) and not all(one.has(CONCENTRATING) for one in after)
    return f"end {target.name}'s concentration" if ends else ""


def agree_to_all(simulated: Decision, earlier: Container[str]) -> list[str]:
    """Answer yes to each question of a correction but the `earlier` ones. Gives their titles."""
    titles = []
    while asked := [
        one for one in simulated.fight.prompts.values() if one.kind == KIND and one.id not in earlier
    ]:
        titles.append(asked[0].title)
        simulated.emit(e.PromptAnswered(asked[0].id))
        run(simulated, asked[0].job, Answer(asked[0], RollInput(), (asked[0].options[0].value,)))
    return titles


def _is_moot(fight: Fight, job: GiveBackJob) -> bool:
    """A job whose subject is an attack takes back what that attack did only if it now misses."""
    attack = fight.attacks.get(job.subject)
    return fight.combatants[job.combatant].place == "gone" or bool(attack and attack.hit)


GIVE_BACK = Procedure[GiveBackJob]("give-back", (("mend", _give_back),), moot=_is_moot)
RESTORE_CONCENTRATION = Procedure[GiveBackJob](
    "restore-concentration", (("mend", _restore_concentration),), moot=_is_moot
)
APPLY = Procedure[CorrectionJob](
    "strike-again",
    (("mend", _apply),),
    moot=lambda fight, job: fight.combatants[job.correction.who].place == "gone",
)

giving_back = partial(GiveBackJob, GIVE_BACK.name, DM)
restoring_concentration = partial(GiveBackJob, RESTORE_CONCENTRATION.name, DM)
applying = partial(CorrectionJob, APPLY.name, DM)
