"""Doing a corrected action again: on its new target, with its new roll, or for its larger amount."""

from msgspec.structs import replace

from domain.corrections import recounts
from domain.dice import expressions
from domain.engine.decision import Decision
from domain.engine.procedures import Procedure, Task, one_after_another, run
from domain.engine.situation import IncomingDamage
from domain.mechanics import attack_steps, effects, saves
from domain.model import events as e
from domain.model.state import Attack, Correction, Job, SaveCall


def redo(decision: Decision, mend: Correction) -> None:
    who = mend.who
    if mend.attack is not None:
        _attack_again(decision, mend, mend.attack)
    elif mend.call is not None and mend.roll is not None:
        call = _call_again(decision, mend.call)
        saves.go_on_with(decision, call, who, mend.roll)
        saves.ask_for_damage(decision, call, mend.typed)
    elif mend.call is not None:
        saves.call_for(decision, replace(mend.call, targets=(who,)))
    elif mend.recount is not None:
        more = tuple(e.Portion(kind, amount, amount) for kind, amount in mend.damage.items())
        recounts.land(decision, IncomingDamage(recounts.as_it_was(decision, who)), more, mend.recount)
    elif mend.damage:
        recounts.deal(
            decision,
            IncomingDamage(decision[who], qualities=mend.qualities, as_taken=mend.as_taken),
            mend.damage,
        )
    elif mend.healing:
        recounts.heal(decision, who, mend.healing)
    for one in mend.laid:
        if effects.is_held(decision.fight, one.effect):
            effects.lay(decision, who, one.effect)


def _call_again(decision: Decision, call: SaveCall) -> SaveCall:
    over = call.on_fail is not None and effects.has_run_out(decision.fight, call.on_fail)
    call = replace(call, id=decision.context.new_id("s"), on_fail=None if over else call.on_fail)
    decision.emit(e.SavesCalled(call))
    return call


def _declare_again(decision: Decision, mend: Correction, old: Attack, continues: Attack | None = None) -> str:
    """Nothing is paid twice. Gives the attack's new id."""
    attack_id, who = decision.context.new_id("a"), old.attacker
    last_melee = max(mend.round, decision[who].melee.get(mend.who, 0))
    decision.emit(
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
        decision.emit(e.ArmorClassChosen(attack_id, mend.who, old.armor))
    if old.defenses:
        decision.emit(e.DefenseChosen(attack_id, mend.who, old.defenses))
    decision.emit(e.AttackRolled(attack_id, mend.roll or old.roll))
    if old.melee and last_melee != decision.fight.round:
        decision.emit(e.MeleeRecounted(who, mend.who, last_melee))
    return attack_id


def _attack_again(decision: Decision, mend: Correction, old: Attack) -> None:
    """A new target defends itself in its own way. Against a new roll, what was chosen before it stands."""
    attack_id, who = _declare_again(decision, mend, old), old.attacker
    again = Correction(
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
        known = Correction(mend.who, damage=mend.damage)
        jobs.append(
            Job(
                attack_steps.EXTRA_DAMAGE.name,
                who,
                attack_id,
                plan=expressions.fixed(mend.damage),
                mend=known,
            )
        )
    jobs += [replace(job, subject=job.subject or attack_id) for job in (*mend.on_hit, *mend.on_miss)]
    run(decision, one_after_another(*jobs))


def record(decision: Decision, mend: Correction) -> None:
    """The corrected roll gets its verdict, and nothing follows from it."""
    assert mend.roll is not None
    if mend.attack is not None:
        attack_id = _declare_again(decision, mend, mend.attack, mend.attack if mend.attack.hit else None)
        again = Correction(mend.who, attack=mend.attack, borne=mend.borne, reaction=mend.reaction)
        run(decision, Job(VERDICT.name, mend.attack.attacker, attack_id, mend=again))
    elif mend.call is not None:
        call = _call_again(decision, mend.call)
        decision.emit(saves.judged(call, mend.who, mend.roll))
        decision.emit(e.SaveSettled(call.id, mend.who))


def _record(task: Task) -> None:
    assert task.job.mend is not None
    record(task.decision, task.job.mend)


RECORD = Procedure("record-roll", (("mend", _record),))
VERDICT = Procedure(
    "verdict-only",
    tuple(step for step in attack_steps.ATTACK.steps if step[0] in ("reaction", "verdict", "close")),
)
