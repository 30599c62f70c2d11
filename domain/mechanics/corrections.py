"""Putting one earlier action right, by new events that make up for it. What followed it stays."""

from msgspec.structs import replace

from domain import events as e
from domain import names
from domain.commands import CorrectAction
from domain.deeds import Deed
from domain.ledger import CORRECTED
from domain.made_rolls import rolls_of
from domain.mechanics import effects, knock_ons, retargeting, reversals, roll_corrections
from domain.names import listed
from domain.play import Play
from domain.procedures import one_after_another, run
from domain.refusal import Refusal
from domain.state import Backdating, Mend, Recount


def correct(play: Play, command: CorrectAction, deed: Deed) -> None:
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
        roll_corrections.correct_roll(play, command, deed)
        return
    if command.which is not None or not command.says_nothing_of_dice():
        raise Refusal("invalid", "--which and the flags about dice go with --roll or --total.")
    if ways[0] not in deed.ways():
        what = "be cancelled" if command.cancel else f"have its {ways[0]} changed"
        raise Refusal(
            "not-allowed",
            f"That action cannot {what}. Undo goes back to before it.",
            remedy=f"undo --line {deed.number}",
        )
    if any(event.prompt.id in play.fight.prompts for event in deed.of(e.PromptOpened)):
        raise Refusal("not-allowed", roll_corrections.STILL_WAITS)
    lines = tuple(sorted({command.line, deed.number}))
    if command.cancel:
        _cancel(play, deed, lines)
    elif command.amount is not None:
        _change_amount(play, deed, _old_target(play, command, deed), command.amount, lines)
    else:
        retargeting.retarget(
            play,
            deed,
            _old_target(play, command, deed),
            play.joined(play.find(command.target or "")).id,
            lines,
        )


def _old_target(play: Play, command: CorrectAction, deed: Deed) -> str:
    known = {who: play[who].name for who in deed.targets}
    if command.of is not None:
        return names.find(command.of, known, "target of that action")
    if len(known) > 1:
        raise Refusal(
            "invalid", f"That action was aimed at {listed(known.values())}. Say which, with --of NAME."
        )
    return next(iter(known))


def _cancel(play: Play, deed: Deed, lines: tuple[int, ...]) -> None:
    attacks = tuple(event.attack for event in deed.of(e.AttackDeclared))
    play.emit(e.ActionCorrected(deed.number, deed.seen, attacks=attacks, lines=lines))
    reversals.forget_melee(play, deed, attacks)
    for who in deed.touched:
        reversals.reverse(play, deed, who)
    doers = (event.who for event in deed.events if isinstance(event, e.ActionSpent | e.ShotFired))
    for who in dict.fromkeys((*doers, *(event.who for event in deed.of(e.WeaponReloaded)))):
        reversals.refund(play, deed, who)
    for reload in deed.of(e.WeaponReloaded):
        reversals.unload(play, deed, reload)
    laid = [event.effect.id for event in deed.of(e.SceneEffectAdded)]
    effects.end_all(play, lambda effect: effect.id in laid, CORRECTED)


def _change_amount(play: Play, deed: Deed, who: str, amount: int, lines: tuple[int, ...]) -> None:
    """All that the target took from the action becomes one blow, or one healing, of this amount."""
    was = deed.amount(who)
    if was is None or was == amount:
        raise Refusal(
            "not-allowed", f"{play[who].name} took {'nothing' if was is None else was} from that action."
        )
    healing = any(isinstance(event, e.HealingReceived) and event.who == who for event in deed.on(who))
    play.emit(e.ActionCorrected(deed.number, deed.seen, who, amount=amount, healing=healing, lines=lines))
    subjects = tuple(dict.fromkeys(subject for subject, _ in deed.dealt(who)))
    # What a correction of release 0.1 added or gave back has no subject.
    recount = Recount(deed.number, without=(*subjects, ""), replaces=subjects)
    if healing:
        run(play, knock_ons.giving_back(Mend(who, recount=replace(recount, healing=amount))))
        return
    recount = replace(recount, damage=amount, subject=subjects[0])
    if amount > was:
        withstood = roll_corrections.withstood(
            [made for made in rolls_of(deed, play.rules) if made.about == who]
        )
        striking = knock_ons.striking(Mend(who, damage={"": amount - was}, recount=recount))
        run(play, replace(striking, backdating=Backdating(deed.number, deed.number, withstood=withstood)))
        return
    # No damage is no injury.
    injuries = () if amount else reversals.tallies(play, deed, who)
    lowering = knock_ons.giving_back(Mend(who, injuries, recount=recount))
    run(play, one_after_another(lowering, *reversals.lost_concentration(deed, who)))
