"""Putting one earlier action right, by new events that make up for it. What followed it stays."""

from collections import Counter
from typing import Any

from msgspec.structs import replace

from domain import events as e
from domain import names
from domain.commands import CorrectAction
from domain.deeds import Deed, Number
from domain.dice import Plan, Term
from domain.mechanics import effects, knock_ons
from domain.names import listed
from domain.play import Play
from domain.procedures import SERVER
from domain.refusal import Refusal
from domain.rolls import Roll
from domain.state import CONCENTRATING, Attack, Change, Laid, Mend, Typed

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
        _retarget(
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


def _attacks_on(deed: Deed, *targets: str) -> tuple[str, ...]:
    return tuple(event.attack for event in deed.of(e.AttackDeclared) if event.target in targets)


def _cancel(play: Play, deed: Deed) -> None:
    attacks = tuple(event.attack for event in deed.of(e.AttackDeclared))
    play.emit(e.ActionCorrected(deed.number, deed.seen, attacks=attacks))
    touched = (*deed.changes, *(who for who, _ in (*deed.laid.values(), *deed.ended.values())))
    for who in dict.fromkeys(touched):
        _reverse(play, deed, who)
    fight, before = play.fight, deed.before
    for who in dict.fromkeys(event.who for event in deed.of(e.ActionSpent)):
        if (fight.round, fight.acting) == (before.round, before.acting):
            was = before.combatants[who]
            spent = tuple({event.what for event in deed.of(e.ActionSpent) if event.who == who} - was.spent)
            play.emit(e.ActionRefunded(who, tuple(sorted(spent)), was.attacks_left))
    laid = [event.effect.id for event in deed.of(e.SceneEffectAdded)]
    effects.end_all(play, lambda effect: effect.id in laid, "corrected")


def _reverse(play: Play, deed: Deed, who: str, *, keep_costs: bool = False) -> None:
    changes = deed.changes.get(who, Counter())
    numbers = [
        Change(kind, name, -n)
        for (kind, name), n in changes.items()
        if n and not (keep_costs and name and n < 0 and name not in play.rules.absorbs)
    ]
    held = {effect.id for bearer, effect in deed.ended.values() if effect.name == CONCENTRATING}
    laid = tuple(
        Laid(who, effect)
        for bearer, effect in deed.laid.values()
        if bearer == who and not (keep_costs and effect.name == CONCENTRATING)
    )
    ended = tuple(
        Laid(who, effect)
        for bearer, effect in deed.ended.values()
        if bearer == who and not held & {effect.id, effect.parent}
    )
    knock_ons.give_back(play, Mend(who, tuple(numbers), laid, ended))
    _offer_concentration(play, deed, who)


def _offer_concentration(play: Play, deed: Deed, who: str) -> None:
    for bearer, held in deed.ended.values():
        if bearer == who and held.name == CONCENTRATING:
            linked = (
                Laid(other, effect)
                for other, effect in deed.ended.values()
                if held.id in (effect.id, effect.parent)
            )
            knock_ons.offer_concentration(play, Mend(who, ended=tuple(linked)))


def _change_amount(play: Play, deed: Deed, who: str, amount: int) -> None:
    was = deed.amount(who)
    if was is None or was == amount:
        raise Refusal(
            "not-allowed", f"{play[who].name} took {'nothing' if was is None else was} from that action."
        )
    healing = any(isinstance(event, e.Healed) and event.who == who for event in deed.on(who))
    play.emit(e.ActionCorrected(deed.number, deed.seen, who, amount=amount, healing=healing))
    changes = deed.changes.get(who, Counter())
    if healing:
        change = max(0, amount - was) or min(0, amount - changes[_HIT_POINTS])
        knock_ons.give_back(play, Mend(who, (Change(*_HIT_POINTS, change),)))
    elif amount > was:
        knock_ons.strike(play, Mend(who, damage={"": amount - was}))
    else:
        # Damage took the pools in order, so it is given back from the last.
        pools = (
            _HIT_POINTS,
            *(("pools", pool) for pool in reversed(play.rules.absorbs)),
            ("temp_hit_points", ""),
        )
        owed, back = -sum(changes[pool] for pool in pools) - amount, []
        for pool in pools:
            if (some := min(owed, -changes[pool])) > 0:
                back.append(Change(*pool, some))
                owed -= some
        fall = tuple(
            Laid(who, effect) for bearer, effect in deed.laid.values() if bearer == who and not effect.source
        )
        knock_ons.give_back(play, Mend(who, tuple(back), fall if play[who].hit_points == 0 and back else ()))
        _offer_concentration(play, deed, who)


def _retarget(play: Play, deed: Deed, was: str, now: str) -> None:
    if now in deed.targets:
        raise Refusal("not-allowed", f"{play[now].name} is already a target of that action.")
    play.emit(e.ActionCorrected(deed.number, deed.seen, was, now, attacks=_attacks_on(deed, was)))
    _reverse(play, deed, was, keep_costs=was == deed.actor)
    knock_ons.strike(play, Mend(now, **_what_it_does(deed, was)))


def _what_it_does(deed: Deed, was: str) -> dict[str, Any]:
    """The same dice, to be set against another target."""
    events = deed.events
    rolled = {event.attack: event.roll for event in deed.of(e.AttackRolled)}
    damage = [event for event in events if isinstance(event, e.DamageRolled)]
    for declared in reversed(deed.of(e.AttackDeclared)):
        if declared.target == was and declared.attack in rolled:
            attack = Attack(
                "",
                declared.attacker,
                was,
                declared.weapon,
                declared.circumstances,
                declared.melee,
                roll=rolled[declared.attack],
            )
            own = [event for event in damage if event.subject == declared.attack]
            extra = sum((Counter(event.roll.by_type()) for event in own if event.extra), Counter[str]())
            return {
                "attack": attack,
                "typed": next((_as_typed(event.roll) for event in own if not event.extra), Typed()),
                "damage": dict(extra),
            }
    for called in deed.of(e.SavesCalled):
        if was in called.call.targets and not called.call.ends:
            sums = next((event.roll.by_type() for event in damage if event.subject == called.call.id), None)
            plan = (
                Plan(tuple(Term(number=n, type=kind) for kind, n in sums.items()))
                if sums
                else called.call.damage
            )
            return {"call": replace(called.call, damage=plan)}
    since = deed.on(was)
    if blows := [event for event in since if isinstance(event, e.DamageTaken) and event.who == was]:
        first = blows[0].portions[0]
        restated = any(isinstance(event, e.ActionCorrected) and event.amount is not None for event in since)
        return {"damage": {first.type: deed.amount(was) if restated else first.rolled}}
    if (healing := deed.amount(was)) is not None:
        return {"healing": healing}
    return {"laid": tuple(Laid(was, effect) for bearer, effect in deed.laid.values() if bearer == was)[:1]}


def _as_typed(roll: Roll) -> Typed:
    if roll.way == "total":
        return Typed(total=roll.total, by=roll.by)
    first = (die.face for part in roll.parts for die in part.dice[: part.term.count])
    again = (die.face for part in roll.parts for die in part.dice[part.term.count :])
    return Typed((*first, *again), by=roll.by or SERVER)
