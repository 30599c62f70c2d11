"""Correcting one earlier action with compensating events. The actions that followed it stay."""

from msgspec.structs import replace

from domain import names
from domain.corrections import consequences, retargeting, reversals, roll_corrections
from domain.corrections.action_outcome import ActionOutcome, outcome_at
from domain.corrections.health_ledger import CORRECTED
from domain.corrections.made_rolls import rolls_of
from domain.engine.decision import Decision, handles
from domain.engine.procedures import one_after_another, run
from domain.forecast import simulation
from domain.mechanics import effects
from domain.model import events as e
from domain.model.commands import CorrectAction
from domain.model.state import AmountCorrection, Backdating, Recount
from domain.refusal import Refusal


@handles(CorrectAction)
def correct(decision: Decision, command: CorrectAction) -> None:
    decision.require_dm("correct an action")
    _correct(decision, command, outcome_at(decision.history, command.line, decision.rules))
    # A refusal comes now, and not with one of the answers.
    consequences.agree_to_all(simulation.fork(decision), decision.trail[0].prompts)


def _correct(decision: Decision, command: CorrectAction, done: ActionOutcome) -> None:
    asked = {
        "target": command.target is not None,
        "amount": command.amount is not None,
        "roll": bool(command.roll) or command.total is not None,
        "cancel": command.cancel,
    }
    ways = [way for way, given in asked.items() if given]
    if len(ways) != 1:
        raise Refusal(
            "invalid",
            "Say what is to change, with one of --roll FACES, --target NAME, --amount N and --cancel.",
        )
    if asked["roll"]:
        roll_corrections.correct_roll(decision, command, done)
        return
    about_dice = (command.which, command.crit, command.fumble, command.damage, command.dice)
    if any(about_dice) or command.damage_total is not None:
        raise Refusal("invalid", "--which and the flags about dice go with --roll or --total.")
    if ways[0] not in done.ways():
        what = "be cancelled" if command.cancel else f"have its {ways[0]} changed"
        instead = " Cancel it, and do it again." * ("cancel" in done.ways())
        raise Refusal(
            "not-allowed",
            f"That action cannot {what}.{instead} Undo goes back to before it.",
            remedy=f"undo --line {done.number}",
        )
    if done.open_prompts(decision.fight) or done.still_waits(decision.fight):
        raise Refusal("not-allowed", roll_corrections.STILL_WAITS)
    lines = tuple(sorted({command.line, done.number}))
    if command.cancel:
        _cancel(decision, done, lines)
        return
    was = _old_target(decision, command, done)
    if command.amount is not None:
        _change_amount(decision, done, was, command.amount, lines)
    else:
        now = decision.joined(decision.find(command.target or ""))
        retargeting.retarget(decision, done, was, now.id, lines)


def _old_target(decision: Decision, command: CorrectAction, done: ActionOutcome) -> str:
    known = {who: decision[who].name for who in done.targets}
    if command.of is not None:
        return names.find(command.of, known, "target of that action")
    if len(known) > 1:
        raise Refusal(
            "invalid", f"That action was aimed at {names.listed(known.values())}. Say which, with --of NAME."
        )
    return next(iter(known))


def _cancel(decision: Decision, done: ActionOutcome, lines: tuple[int, ...]) -> None:
    attacks = tuple(event.attack for event in done.of(e.AttackDeclared))
    decision.emit(e.ActionCorrected(done.number, done.seen, attacks=attacks, lines=lines))
    reversals.forget_melee(decision, done, attacks)
    for who in done.touched:
        reversals.reverse(decision, done, who)
    doers = (event.who for event in done.events if isinstance(event, e.ActionSpent | e.ShotFired))
    for who in dict.fromkeys((*doers, *(event.who for event in done.of(e.WeaponReloaded)))):
        reversals.refund(decision, done, who)
    for reload in done.of(e.WeaponReloaded):
        reversals.unload(decision, done, reload)
    laid = [event.effect.id for event in done.of(e.SceneEffectAdded)]
    effects.end_all(decision, lambda effect: effect.id in laid, CORRECTED)


def _change_amount(
    decision: Decision, done: ActionOutcome, who: str, amount: int, lines: tuple[int, ...]
) -> None:
    """Replace all the damage, or all the healing, that the target got from the action with this amount."""
    was = done.amount(who)
    if was is None or was == amount:
        raise Refusal(
            "not-allowed", f"{decision[who].name} took {'nothing' if was is None else was} from that action."
        )
    healing = any(isinstance(event, e.HealingReceived) and event.who == who for event in done.on(who))
    decision.emit(e.ActionCorrected(done.number, done.seen, who, amount=amount, healing=healing, lines=lines))
    subjects = tuple(dict.fromkeys(subject for subject, _ in done.dealt(who)))
    # What a correction of release 0.1 added or gave back has no subject.
    recount = Recount(done.number, without=(*subjects, ""), replaces=subjects)
    if healing:
        run(decision, consequences.giving_back(combatant=who, recount=replace(recount, healing=amount)))
        return
    recount = replace(recount, damage=amount, subject=subjects[0])
    reversals.require_reversible(decision, done)
    if amount > was:
        rolls = [made for made in rolls_of(done, decision.rules) if made.about == who]
        when = Backdating(done.number, done.number, withstood=roll_corrections.withstood(rolls))
        correction = AmountCorrection(who, amount - was, recount)
        run(decision, consequences.applying(correction=correction, backdating=when))
        return
    # An action that deals no damage causes no injury either.
    injuries = () if amount else reversals.tallies(decision, done, who)
    lowering = consequences.giving_back(combatant=who, changes=injuries, recount=recount)
    run(decision, one_after_another(lowering, *reversals.lost_concentration(done, who)))
