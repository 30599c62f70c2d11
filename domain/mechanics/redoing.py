"""Doing a corrected action again: on its new target, with its new roll, or for its larger amount."""

from msgspec.structs import replace

from domain import dice
from domain import events as e
from domain.mechanics import attack_steps, effects, recounts, saves
from domain.play import Play
from domain.procedures import Procedure, Task, one_after_another, run
from domain.situation import Blow
from domain.state import Attack, Job, Mend, SaveCall


def redo(play: Play, mend: Mend) -> None:
    who = mend.who
    if mend.attack is not None:
        _attack_again(play, mend, mend.attack)
    elif mend.call is not None and mend.roll is not None:
        call = _call_again(play, mend.call)
        saves.go_on_with(play, call, who, mend.roll)
        saves.ask_for_damage(play, call, mend.typed)
    elif mend.call is not None:
        saves.call_for(play, replace(mend.call, targets=(who,)))
    elif mend.recount is not None:
        more = tuple(e.Portion(kind, amount, amount) for kind, amount in mend.damage.items())
        recounts.land(play, Blow(recounts.as_it_was(play, who)), more, mend.recount)
    elif mend.damage:
        recounts.deal(play, Blow(play[who], qualities=mend.qualities, as_taken=mend.as_taken), mend.damage)
    elif mend.healing:
        recounts.heal(play, who, mend.healing)
    for one in mend.laid:
        if effects.is_held(play.fight, one.effect):
            effects.lay(play, who, one.effect)


def _call_again(play: Play, call: SaveCall) -> SaveCall:
    over = call.on_fail is not None and effects.has_run_out(play.fight, call.on_fail)
    call = replace(call, id=play.context.new_id("s"), on_fail=None if over else call.on_fail)
    play.emit(e.SavesCalled(call))
    return call


def _declare_again(play: Play, mend: Mend, old: Attack, continues: Attack | None = None) -> str:
    """Nothing is paid twice. Gives the attack's new id."""
    attack_id, who = play.context.new_id("a"), old.attacker
    last_melee = max(mend.round, play[who].melee.get(mend.who, 0))
    play.emit(
        e.AttackDeclared(
            attack_id,
            who,
            mend.who,
            old.weapon,
            old.circumstances,
            old.melee,
            keeps_default=True,
            continues=continues,
        )
    )
    if old.armor:
        play.emit(e.ArmorClassChosen(attack_id, mend.who, old.armor))
    if old.defenses:
        play.emit(e.DefenseChosen(attack_id, mend.who, old.defenses))
    play.emit(e.AttackRolled(attack_id, mend.roll or old.roll))
    if old.melee and last_melee != play.fight.round:
        play.emit(e.MeleeRecounted(who, mend.who, last_melee))
    return attack_id


def _attack_again(play: Play, mend: Mend, old: Attack) -> None:
    """A new target defends itself in its own way. Against a new roll, what was chosen before it stands."""
    attack_id, who = _declare_again(play, mend, old), old.attacker
    again = Mend(
        mend.who,
        attack=old,
        call=mend.call,
        borne=mend.borne,
        reaction=mend.reaction,
        rolled=mend.rolled,
        felled=mend.felled,
        on_miss=mend.on_miss,
    )
    step = "" if mend.roll is None else "roll"
    jobs = [Job(attack_steps.ATTACK.name, who, attack_id, step, damage=mend.typed, mend=again)]
    # Added damage is moot after a miss, and the way back from a hit is moot after a hit.
    if mend.damage:
        known = Mend(mend.who, damage=mend.damage)
        jobs.append(
            Job(attack_steps.EXTRA_DAMAGE.name, who, attack_id, plan=dice.fixed(mend.damage), mend=known)
        )
    jobs += [replace(job, subject=job.subject or attack_id) for job in (*mend.on_hit, *mend.on_miss)]
    run(play, one_after_another(*jobs))


def record(play: Play, mend: Mend) -> None:
    """The corrected roll gets its verdict, and nothing follows from it."""
    assert mend.roll is not None
    if mend.attack is not None:
        attack_id = _declare_again(play, mend, mend.attack, mend.attack if mend.attack.hit else None)
        again = Mend(mend.who, attack=mend.attack, borne=mend.borne, reaction=mend.reaction)
        run(play, Job(VERDICT.name, mend.attack.attacker, attack_id, mend=again))
    elif mend.call is not None:
        call = _call_again(play, mend.call)
        play.emit(saves.judged(call, mend.who, mend.roll))
        play.emit(e.SaveSettled(call.id, mend.who))


def _record(task: Task) -> None:
    assert task.job.mend is not None
    record(task.play, task.job.mend)


RECORD = Procedure("record-roll", (("mend", _record),))
VERDICT = Procedure(
    "verdict-only",
    tuple(step for step in attack_steps.ATTACK.steps if step[0] in ("reaction", "verdict", "close")),
)
