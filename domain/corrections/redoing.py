"""Doing a corrected action again: on its new target, with its new roll, or for its larger amount."""

from msgspec.structs import replace

from domain.corrections import attack_again, recounts, save_again
from domain.dice.rolls import Roll
from domain.engine.decision import Decision
from domain.engine.procedures import Procedure, one_after_another, run
from domain.engine.situation import IncomingDamage, situation_of
from domain.mechanics import effects, saves
from domain.model import events as e
from domain.model.state import (
    AmountCorrection,
    AnyCorrection,
    Attack,
    AttackCorrection,
    CorrectedAttackJob,
    CorrectionJob,
    HarmCorrection,
    HealingCorrection,
    Job,
    NodesCorrection,
    SaveCorrection,
)


def redo(decision: Decision, correction: AnyCorrection) -> None:
    who = correction.who
    match correction:
        case AttackCorrection():
            _attack_again(decision, correction)
        case SaveCorrection(roll=Roll() as roll):
            call = save_again.call_again(decision, correction.call)
            save_again.go_on_with(decision, call, who, roll)
            saves.ask_for_damage(decision, call, correction.typed)
        case SaveCorrection():
            saves.call_for(decision, replace(correction.call, targets=(who,)))
        case AmountCorrection(more=more):
            target = IncomingDamage(recounts.as_it_was(decision, who))
            recounts.land(decision, target, (e.Portion("", more, more),), correction.recount)
        case HealingCorrection() if correction.healing:
            recounts.heal(decision, who, correction.healing)
        case NodesCorrection():
            run(decision, correction.job)
        case HarmCorrection():
            if correction.damage:
                incoming = IncomingDamage(
                    decision[who],
                    correction.source,
                    qualities=correction.qualities,
                    as_taken=correction.as_taken,
                    entry=correction.entry,
                )
                recounts.deal(decision, incoming, correction.damage)
            for one in correction.laid:
                if effects.is_held(decision.fight, one.effect):
                    effects.lay(decision, who, one.effect)


def _declare_again(decision: Decision, correction: AttackCorrection, continues: Attack | None = None) -> str:
    """Nothing is paid twice. Gives the attack's new id."""
    old = correction.attack
    attack_id, who = decision.context.new_id("a"), old.attacker
    last_melee = max(correction.round, decision[who].melee.get(correction.who, 0))
    decision.emit(
        e.AttackDeclared(
            attack_id,
            who,
            correction.who,
            old.weapon,
            old.circumstances,
            old.melee,
            keeps_default=True,
            continues=continues,
            other_dice=decision.rules.other_dice(situation_of(decision.fight, old)),
        )
    )
    if old.armor:
        decision.emit(e.ArmorClassChosen(attack_id, correction.who, old.armor))
    if old.defenses:
        decision.emit(e.DefenseChosen(attack_id, correction.who, old.defenses))
    if old.lent:
        decision.emit(e.EffectsLent(attack_id, old.lent))
    decision.emit(e.AttackRolled(attack_id, correction.roll or old.roll))
    if old.melee and last_melee != decision.fight.round:
        decision.emit(e.MeleeRecounted(who, correction.who, last_melee))
    return attack_id


def _attack_again(decision: Decision, correction: AttackCorrection) -> None:
    """A new target defends itself in its own way. Against a new roll, what was chosen before it stands."""
    attack_id, attacker = _declare_again(decision, correction), correction.attack.attacker
    step = "" if correction.roll is None else "roll"
    again = CorrectedAttackJob(
        attack_again.ATTACK, attacker, attack_id, step, damage=correction.typed, correction=correction
    )
    # Both kinds are queued: `on_hit` jobs are moot after a miss, and `on_miss` jobs after a hit.
    later: tuple[Job, ...] = (*correction.on_hit, *correction.on_miss)
    queued = (replace(job, subject=job.subject or attack_id) for job in later)
    run(decision, one_after_another(again, *queued))


def record(decision: Decision, correction: AnyCorrection) -> None:
    """Log a corrected roll with its verdict, without its damage or effects."""
    match correction:
        case AttackCorrection(attack=old, roll=Roll()):
            attack_id = _declare_again(decision, correction, old if old.hit else None)
            verdict = CorrectedAttackJob(attack_again.VERDICT, old.attacker, attack_id, correction=correction)
            run(decision, verdict)
        case SaveCorrection(roll=Roll() as roll):
            call = save_again.call_again(decision, correction.call)
            decision.emit(saves.judged(call, correction.who, roll))
            decision.emit(e.SaveSettled(call.id, correction.who))


RECORD = Procedure[CorrectionJob](
    "record-roll", (("mend", lambda task: record(task.decision, task.job.correction)),)
)
