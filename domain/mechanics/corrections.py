"""Putting one earlier action right, by new events that make up for it. What followed it stays."""

from collections import Counter

from domain import events as e
from domain import names
from domain.commands import CorrectAction
from domain.deeds import Deed, Number, numbers_of
from domain.mechanics import effects, knock_ons, retargeting, reversals
from domain.names import listed
from domain.play import Play
from domain.procedures import run
from domain.refusal import Refusal
from domain.state import (
    DEAD,
    Change,
    Effect,
    Mend,
)

_HIT_POINTS: Number = ("hit_points", "")


def correct(play: Play, command: CorrectAction, deed: Deed) -> None:
    asked = {
        "target": command.target is not None,
        "amount": command.amount is not None,
        "cancel": command.cancel,
    }
    ways = [way for way, given in asked.items() if given]
    if len(ways) != 1:
        raise Refusal("invalid", "Say what is to change, with one of --target NAME, --amount N and --cancel.")
    if ways[0] not in deed.ways():
        what = "be cancelled" if command.cancel else f"have its {ways[0]} changed"
        raise Refusal(
            "not-allowed",
            f"That action cannot {what}. Undo goes back to before it.",
            remedy=f"undo --line {deed.number}",
        )
    if any(event.prompt.id in play.fight.prompts for event in deed.of(e.PromptOpened)):
        raise Refusal(
            "not-allowed", "That action still waits for an answer. Give it, or cancel the prompt, first."
        )
    if command.cancel:
        _cancel(play, deed)
    elif command.amount is not None:
        _change_amount(play, deed, _old_target(play, command, deed), command.amount)
    else:
        retargeting.retarget(
            play, deed, _old_target(play, command, deed), play.joined(play.find(command.target or "")).id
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


def _cancel(play: Play, deed: Deed) -> None:
    attacks = tuple(event.attack for event in deed.of(e.AttackDeclared))
    play.emit(e.ActionCorrected(deed.number, deed.seen, attacks=attacks))
    reversals.forget_melee(play, deed, attacks)
    touched = (*deed.changes, *(who for who, _ in (*deed.laid.values(), *deed.ended.values())))
    for who in dict.fromkeys(touched):
        reversals.reverse(play, deed, who)
    doers = (event.who for event in deed.events if isinstance(event, e.ActionSpent | e.ShotFired))
    for who in dict.fromkeys((*doers, *(event.who for event in deed.of(e.WeaponReloaded)))):
        reversals.refund(play, deed, who)
    for reload in deed.of(e.WeaponReloaded):
        reversals.unload(play, deed, reload)
    laid = [event.effect.id for event in deed.of(e.SceneEffectAdded)]
    effects.end_all(play, lambda effect: effect.id in laid, "corrected")


def _change_amount(play: Play, deed: Deed, who: str, amount: int) -> None:
    was = deed.amount(who)
    if was is None or was == amount:
        raise Refusal(
            "not-allowed", f"{play[who].name} took {'nothing' if was is None else was} from that action."
        )
    healing = any(isinstance(event, e.HealingReceived) and event.who == who for event in deed.on(who))
    play.emit(e.ActionCorrected(deed.number, deed.seen, who, amount=amount, healing=healing))
    if healing:
        then = deed.met[who].combatants[who]
        room = max(0, (play.rules.max_hit_points(then) or 0) - (then.hit_points or 0))
        change = min(amount, room) - min(was, room)
        run(play, knock_ons.giving_back(Mend(who, (Change(*_HIT_POINTS, change),))))
    elif amount > was:
        _raise_damage(play, deed, who, was, amount)
    else:
        _lower_damage(play, deed, who, was, amount)


def _buffers(play: Play) -> tuple[Number, ...]:
    """Damage took these from the last to the first, so it is given back from the first."""
    return (_HIT_POINTS, *(("pools", pool) for pool in reversed(play.rules.absorbs)), ("temp_hit_points", ""))


def _raise_damage(play: Play, deed: Deed, who: str, was: int, amount: int) -> None:
    """It is still one blow: past what the target had then, it can kill outright, but do no more."""
    then, more, laid = deed.met[who], amount - was, []
    target = then.combatants[who]
    if target.hit_points is not None and not play[who].defeated:
        had = sum(numbers_of(target).get(pool, 0) for pool in _buffers(play))
        more = min(amount, had) - min(was, had)
        if DEAD in knock_ons.had_it_been(play, then, who, amount):
            laid.append(Effect("", DEAD))
    mend = Mend(who, laid=reversals.laid_on(who, laid), damage={"": more} if more else {}, as_taken=True)
    run(play, knock_ons.striking(mend))


def _lower_damage(play: Play, deed: Deed, who: str, was: int, amount: int) -> None:
    changes, then = deed.changes.get(who, Counter()), deed.met[who]
    owed, back = min(was, -sum(changes[pool] for pool in _buffers(play))) - amount, []
    for pool in _buffers(play):
        if (some := min(owed, -changes[pool])) > 0:
            back.append(Change(*pool, some))
            owed -= some
    spared = knock_ons.had_it_been(play, then, who, was) if play[who].hit_points == 0 else set()
    if not amount:
        # No damage is no failed death save, and no injury.
        tallies = (name for name, pool in play.rules.pools(play[who].creature).items() if pool.tally)
        back += [Change("pools", name, -changes["pools", name]) for name in tallies]
        spared.add(DEAD)
    spared -= knock_ons.had_it_been(play, then, who, amount) if amount else set()
    fall = [
        effect for effect in reversals.borne_by(deed.laid, who) if effect.name in spared and not effect.source
    ]
    run(play, knock_ons.giving_back(Mend(who, tuple(back), reversals.laid_on(who, fall))))
    for job in reversals.lost_concentration(deed, who):
        run(play, job)
