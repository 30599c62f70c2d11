"""Carrying a correction out. A death, a fall or a lost spell is put to the DM, never guessed."""

from typing import Any

from msgspec.structs import replace

from domain import dice, trials
from domain import events as e
from domain.deeds import numbers_of
from domain.mechanics import attack_steps, damage, effects, saves
from domain.play import Play
from domain.procedures import NONE, Procedure, Task, run
from domain.situation import Blow
from domain.state import CONCENTRATING, DEAD, DM, Attack, Combatant, Fight, Job, Mend, Option

_KIND = "knock-on"


def giving_back(mend: Mend) -> Job:
    return Job(GIVE_BACK.name, DM, mend=mend)


def restoring_concentration(mend: Mend) -> Job:
    return Job(RESTORE_CONCENTRATION.name, DM, mend=mend)


def striking(mend: Mend) -> Job:
    return Job(STRIKE.name, DM, mend=mend)


def one_after_another(first: Job, *rest: Job) -> Job:
    following = None
    for job in reversed(rest):
        following = replace(job, then=following)
    return replace(first, then=following)


def had_it_been(play: Play, then: Fight, who: str, amount: int) -> set[str]:
    """The conditions that so much damage would have left this combatant with, at that moment."""
    trial = Play(then, play.context, play.procedures)
    damage.deal(trial, Blow(trial[who], as_taken=True), {"": amount})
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
    ending = [one.effect for one in laid]
    effects.end_all(play, lambda effect: effect in ending, "corrected")
    _restore(play, mend)
    play.rules.after_change(play, mend.who)


def _restore(play: Play, mend: Mend) -> None:
    """An effect whose cause has ended since does not come back: nothing would ever end it."""
    for one in sorted(mend.ended, key=lambda one: bool(one.effect.parent)):
        if effects.is_held(play.fight, one.effect):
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
    """It is tried first. Where it has to wait for a roll or a choice, the DM is asked about the worst."""
    play, (mend, target) = task.play, _mend_of(task)
    known, faces = list(mend.faces), list[int]()

    def die(sides: int) -> int:
        faces.append(min(known.pop(0), sides) if known else play.context.die(sides))
        return faces[-1]

    trial = trials.fork(play, die)
    _apply(trial, mend)
    harm = _harm([trial], target)
    worst = _harm(list(trials.worst_endings(trial, play.fight.prompts)), target)
    if harm or worst or task.answer:
        task.job = replace(task.job, mend=replace(mend, faces=tuple(faces)))
        what = f"{'will' if harm and harm == worst else 'may'} {worst or harm}"
        if not _agrees(task, f"Put right, this {what}. Go ahead?", "Go ahead", f"Spare {target.name}"):
            return
    for event in trial.events:
        play.emit(event)


def _harm(endings: list[Play], target: Combatant) -> str:
    """The gravest that any of them does to it."""
    if not target.has(DEAD) and any(end[target.id].has(DEAD) for end in endings):
        return f"kill {target.name}"
    if not _is_down(target) and any(_is_down(end[target.id]) for end in endings):
        return f"bring {target.name} down"
    calls = (event.call for end in endings for event in end.events if isinstance(event, e.SavesCalled))
    return f"test {target.name}'s concentration" if any(call.ends for call in calls) else ""


def _apply(play: Play, mend: Mend) -> None:
    who = mend.who
    if mend.attack is not None:
        _attack_again(play, mend, mend.attack)
    elif mend.call is not None:
        saves.call_for(play, replace(mend.call, targets=(who,)))
    elif mend.damage:
        damage.deal(play, Blow(play[who], qualities=mend.qualities, as_taken=mend.as_taken), mend.damage)
    elif mend.healing:
        damage.heal(play, who, mend.healing)
    for one in mend.laid:
        if effects.is_held(play.fight, one.effect):
            effects.lay(play, who, one.effect)


def _attack_again(play: Play, mend: Mend, old: Attack) -> None:
    """Nothing is paid twice, and the d20 stands; the new target defends itself in its own way."""
    attack_id, who = play.context.new_id("a"), old.attacker
    last_melee = max(mend.round, play[who].melee.get(mend.who, 0))
    play.emit(
        e.AttackDeclared(
            attack_id, who, mend.who, old.weapon, old.circumstances, old.melee, keeps_default=True
        )
    )
    play.emit(e.AttackRolled(attack_id, old.roll))
    if old.melee and last_melee != play.fight.round:
        play.emit(e.MeleeRecounted(who, mend.who, last_melee))
    again = Mend(mend.who, attack=old, call=mend.call, borne=mend.borne)
    jobs = [Job(attack_steps.ATTACK.name, who, attack_id, damage=mend.typed, mend=again)]
    # Added damage is moot after a miss, and the rest after a hit.
    if mend.damage:
        plan = dice.fixed(mend.damage)
        jobs.append(Job(attack_steps.EXTRA_DAMAGE.name, who, attack_id, plan=plan, mend=Mend(mend.who)))
    run(play, one_after_another(*jobs, *(replace(job, subject=attack_id) for job in mend.on_miss)))


def _is_moot(fight: Fight, job: Job) -> bool:
    attack = fight.attacks.get(job.subject)
    return job.mend is None or fight.combatants[job.mend.who].place == "gone" or bool(attack and attack.hit)


GIVE_BACK = Procedure("give-back", (("mend", _give_back),), moot=_is_moot)
RESTORE_CONCENTRATION = Procedure("restore-concentration", (("mend", _restore_concentration),), moot=_is_moot)
STRIKE = Procedure("strike-again", (("mend", _strike),), moot=_is_moot)
