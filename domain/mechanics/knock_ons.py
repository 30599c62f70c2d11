"""Carrying a correction out. A death, a fall or a lost spell is put to the DM, never guessed."""

from typing import Any

from msgspec.structs import replace

from domain import events as e
from domain.deeds import numbers_of
from domain.dice import Plan, Term
from domain.mechanics import attack_steps, damage, effects, saves
from domain.play import Play
from domain.procedures import NONE, Procedure, Task, run
from domain.situation import Blow
from domain.state import CONCENTRATING, DEAD, DM, Combatant, Effect, Fight, Job, Mend, Option

_KIND = "knock-on"


def _start(play: Play, procedure: Procedure, mend: Mend) -> None:
    run(play, Job(procedure.name, DM, mend=mend))


def give_back(play: Play, mend: Mend) -> None:
    _start(play, GIVE_BACK, mend)


def offer_concentration(play: Play, mend: Mend) -> None:
    _start(play, RESTORE_CONCENTRATION, mend)


def strike(play: Play, mend: Mend) -> None:
    _start(play, STRIKE, mend)


def had_it_been(play: Play, then: Fight, who: str, amount: int) -> set[str]:
    """The conditions that so much damage would have left this combatant with, at that moment."""
    trial = Play(then, play.context, play.procedures)
    damage.deal(trial, Blow(trial[who]), {"": amount})
    return {effect.name for effect in trial[who].effects}


def _mend_of(task: Task) -> tuple[Mend, Combatant]:
    mend = task.job.mend
    assert mend is not None
    return mend, task.play[mend.who]


def _agrees(task: Task, title: str, yes: str, no: str) -> bool:
    return task.choose(DM, _KIND, title, (Option("yes", yes), Option(NONE, no))) != NONE


def _is_down(combatant: Combatant) -> bool:
    return combatant.hit_points == 0 or combatant.has(DEAD)


def _give_back(task: Task) -> None:
    play, (mend, combatant) = task.play, _mend_of(task)
    healing = sum(change.by for change in mend.changes if change.kind == "hit_points")
    rises = _is_down(combatant) and (healing > 0 or any(one.effect.name == DEAD for one in mend.laid))
    falls = healing < 0 and 0 < (combatant.hit_points or 0) <= -healing
    changes, laid = mend.changes, mend.laid
    if task.answer or rises or falls:
        state = "down" if healing or combatant.hit_points else "dead"
        agreed = (
            _agrees(
                task,
                f"Put right, {combatant.name} would not be {state}. Bring them back?",
                "Bring them back",
                f"They stay {state}",
            )
            if healing >= 0
            else _agrees(
                task,
                f"Put right, {combatant.name} would be at 0. Let them fall?",
                "They fall",
                "They stay up",
            )
        )
        if agreed and healing > 0:
            effects.end_named(play, mend.who, DEAD, "corrected")
        elif not agreed:
            changes, laid = tuple(change for change in changes if change.kind != "hit_points"), ()
    for change in changes:
        _shift(play, mend.who, change.kind, change.name, change.by)
    for one in laid:
        effects.end(play, one.who, one.effect, "corrected")
    _restore(play, mend)
    play.rules.after_change(play, mend.who)


def _is_held(play: Play, effect: Effect) -> bool:
    return not effect.parent or any(
        held.id == effect.parent for c in play.fight.present() for held in c.effects
    )


def _restore(play: Play, mend: Mend) -> None:
    """An effect whose cause has ended since does not come back: nothing would ever end it."""
    for one in sorted(mend.ended, key=lambda one: bool(one.effect.parent)):
        if _is_held(play, one.effect):
            play.emit(e.EffectAdded(one.who, one.effect))


def _shift(play: Play, who: str, kind: Any, name: str, by: int) -> None:
    """Move a number, but not past its bounds: it may have been refilled since."""
    combatant, rules = play[who], play.rules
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
        play.emit(e.NumberSet(who, kind, value, was, name, "corrected"))


def _restore_concentration(task: Task) -> None:
    play, (mend, caster) = task.play, _mend_of(task)
    spell = next(one.effect.note for one in mend.ended if one.effect.name == CONCENTRATING)
    title = f"{caster.name} lost concentration{f' on {spell}' if spell else ''} through that. Give it back?"
    if _agrees(task, title, "Give it back, with all that hung on it", "It stays lost"):
        effects.end_named(play, caster.id, CONCENTRATING, "corrected")
        _restore(play, mend)


def _strike(task: Task) -> None:
    play, (mend, target) = task.play, _mend_of(task)
    trial = Play(play.fight, play.context, play.procedures)
    _apply(trial, mend)
    worst, this = trial, "this"
    if any(
        attack.outcome is None for key, attack in trial.fight.attacks.items() if key not in play.fight.attacks
    ):
        # It waits for the target's defence, so the DM is asked about what it does with none.
        worst, this = Play(play.fight, play.context, play.procedures), "with no defence this"
        _attack_again(worst, mend, "verdict")
    asks_for_a_save = any(isinstance(event, e.SavesCalled) and event.call.ends for event in worst.events)
    if worst[target.id].has(DEAD) and not target.has(DEAD):
        title = f"Put right, {this} kills {target.name}. Go ahead?"
    elif _is_down(worst[target.id]) and not _is_down(target):
        title = f"Put right, {this} brings {target.name} down. Go ahead?"
    elif asks_for_a_save or task.answer:
        title = f"Put right, {this} tests {target.name}'s concentration. Go ahead?"
    else:
        # Nothing hangs on it, so the trial stands, with its dice.
        for event in trial.events:
            play.emit(event)
        return
    if _agrees(task, title, "Go ahead", f"Spare {target.name}"):
        _apply(play, mend)


def _apply(play: Play, mend: Mend) -> None:
    play.answering = True
    who = mend.who
    if mend.attack is not None:
        _attack_again(play, mend)
    elif mend.call is not None:
        saves.call_for(play, replace(mend.call, targets=(who,)))
    elif mend.damage:
        damage.deal(play, Blow(play[who]), mend.damage)
    elif mend.healing:
        damage.heal(play, who, mend.healing)
    for one in mend.laid:
        if _is_held(play, one.effect):
            effects.lay(play, who, one.effect)


def _attack_again(play: Play, mend: Mend, step: str = "") -> None:
    """Nothing is paid twice, and the d20 stands; the new target defends itself in its own way."""
    old = mend.attack
    assert old is not None
    play.answering = True
    attack_id = play.context.new_id("a")
    play.emit(
        e.AttackDeclared(
            attack_id, old.attacker, mend.who, old.weapon, old.circumstances, old.melee, keeps_default=True
        )
    )
    play.emit(e.AttackRolled(attack_id, old.roll))
    job = Job(attack_steps.ATTACK.name, old.attacker, attack_id, step, damage=mend.typed, mend=Mend(mend.who))
    if mend.damage:
        # It waits for the verdict, and is moot after a miss.
        plan = Plan(tuple(Term(number=n, type=kind) for kind, n in mend.damage.items()))
        extra = Job(attack_steps.EXTRA_DAMAGE.name, old.attacker, attack_id, plan=plan, mend=job.mend)
        job = replace(job, then=extra)
    run(play, job)


def _has_left(fight: Fight, job: Job) -> bool:
    return job.mend is None or fight.combatants[job.mend.who].place == "gone"


GIVE_BACK = Procedure("give-back", (("mend", _give_back),), moot=_has_left)
RESTORE_CONCENTRATION = Procedure(
    "restore-concentration", (("mend", _restore_concentration),), moot=_has_left
)
STRIKE = Procedure("strike-again", (("mend", _strike),), moot=_has_left)
