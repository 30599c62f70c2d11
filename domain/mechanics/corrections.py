"""Putting one earlier action right, by new events that make up for it. What followed it stays."""

from collections import Counter

from msgspec.structs import replace

from domain import events as e
from domain import names
from domain.commands import CorrectAction
from domain.deeds import Deed, Number, numbers_of
from domain.dice import Plan, Term
from domain.mechanics import effects, knock_ons
from domain.names import listed
from domain.play import Play
from domain.refusal import Refusal
from domain.rolls import Roll
from domain.state import CONCENTRATING, DEAD, DM, READIED, Attack, Change, Effect, Laid, Mend, Typed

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
    doers = (event.who for event in deed.events if isinstance(event, e.ActionSpent | e.ShotFired))
    for who in dict.fromkeys((*doers, *(event.who for event in deed.of(e.WeaponReloaded)))):
        _refund(play, deed, who)
    for reload in deed.of(e.WeaponReloaded):
        _unload(play, deed, reload)
    laid = [event.effect.id for event in deed.of(e.SceneEffectAdded)]
    effects.end_all(play, lambda effect: effect.id in laid, "corrected")


def _refund(play: Play, deed: Deed, who: str) -> None:
    """Its actions, unless a new turn has brought them back, and its count of shots."""
    now = play[who]
    was = deed.before.combatants.get(who, now)
    spent: list[e.ActionSpent] = []
    for event in deed.events if who not in deed.renewed else ():
        if isinstance(event, e.ActionSpent) and event.who == who:
            spent.append(event)
        elif isinstance(event, e.ActionRefunded) and event.who == who:
            spent.clear()
    what, left = {event.what for event in spent} - was.spent, now.attacks_left
    if attacks := [event for event in spent if event.what == "action"]:
        if left == attacks[-1].attacks_left:
            left = was.attacks_left
        else:
            # The rest of the Attack action was made since, so the action itself stays spent.
            what, left = what - {"action"}, left + len(attacks)
    used = {event.weapon.name for event in deed.of(e.AttackDeclared) if event.attacker == who}
    used |= {event.weapon for event in deed.of(e.WeaponUsed) if event.who == who}
    weapons = (used & now.attacked_with) - was.attacked_with if spent else ()
    shots = Counter(
        event.supply
        for event in deed.events
        if isinstance(event, e.ShotFired | e.WeaponReloaded) and event.who == who and event.left is not None
    )
    fired = {supply: max(0, now.fired.get(supply, 0) - n) for supply, n in shots.items()}
    if spent or fired:
        play.emit(e.ActionRefunded(who, tuple(sorted(what)), left, tuple(sorted(weapons)), fired))


def _unload(play: Play, deed: Deed, reload: e.WeaponReloaded) -> None:
    """What stays in the weapon is of the kind that was there before."""
    now = play[reload.who]
    weapon, loaded = now.creature.weapon(reload.weapon), now.loaded.get(reload.weapon)
    if weapon is not None and loaded and now.loaded_with.get(weapon.name) == reload.supply:
        kind = deed.before.combatants.get(now.id, now).loaded_with.get(weapon.name, weapon.ammo)
        if kind != reload.supply:
            play.emit(e.WeaponReloaded(now.id, weapon.name, loaded, kind))


def _of(record: dict[str, tuple[str, Effect]], who: str) -> list[Effect]:
    return [effect for bearer, effect in record.values() if bearer == who]


def _levels_added(play: Play, deed: Deed, effect: Effect) -> int | None:
    """For a condition whose levels add up, how many of them came from this action."""
    condition = play.rules.conditions.get(effect.name)
    if condition is None or not condition.levels_add:
        return None
    old = deed.ended.get(effect.id)
    return effects.level_of(effect) - (effects.level_of(old[1]) if old else 0)


def _reverse(play: Play, deed: Deed, who: str, *, keep_costs: bool = False) -> None:
    """With `keep_costs`, what it spent in acting stays spent, and the spell that it began goes on."""
    numbers = [
        Change(kind, name, -n)
        for (kind, name), n in deed.changes.get(who, Counter()).items()
        if n and not (keep_costs and name and n < 0 and name not in play.rules.absorbs)
    ]
    held = {effect.id for _, effect in deed.ended.values() if effect.name == CONCENTRATING}
    ended = [
        effect
        for effect in _of(deed.ended, who)
        if not held & {effect.id, effect.parent}
        and not (keep_costs and (effect.once or effect.name == READIED))
    ]
    laid = _of(deed.laid, who)
    casts = keep_costs and any(effect.name == CONCENTRATING for effect in laid)
    laid = [effect for effect in laid if not (casts and effect.name == CONCENTRATING)]
    for effect in tuple(laid):
        if (added := _levels_added(play, deed, effect)) is not None:
            # Levels may have come or gone since, so only its own are taken off.
            ended = [old for old in ended if old.id != effect.id]
            laid.remove(effect)
            for now in (borne for borne in play[who].effects if borne.id == effect.id):
                if (level := effects.level_of(now) - added) > 0:
                    ended.append(replace(now, level=level))
                else:
                    laid.append(now)
    knock_ons.give_back(play, Mend(who, tuple(numbers), _on(who, laid), _on(who, ended)))
    if not casts:
        _offer_concentration(play, deed, who)


def _on(who: str, borne: list[Effect]) -> tuple[Laid, ...]:
    return tuple(Laid(who, effect) for effect in borne)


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
    healing = any(isinstance(event, e.HealingReceived) and event.who == who for event in deed.on(who))
    play.emit(e.ActionCorrected(deed.number, deed.seen, who, amount=amount, healing=healing))
    if healing:
        then = deed.met[who].combatants[who]
        room = max(0, (play.rules.max_hit_points(then) or 0) - (then.hit_points or 0))
        change = min(amount, room) - min(was, room)
        knock_ons.give_back(play, Mend(who, (Change(*_HIT_POINTS, change),)))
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
    knock_ons.strike(play, Mend(who, laid=_on(who, laid), damage={"": more} if more else {}))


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
    fall = [effect for effect in _of(deed.laid, who) if effect.name in spared and not effect.source]
    knock_ons.give_back(play, Mend(who, tuple(back), _on(who, fall)))
    _offer_concentration(play, deed, who)


def _retarget(play: Play, deed: Deed, was: str, now: str) -> None:
    if now in deed.targets:
        raise Refusal("not-allowed", f"{play[now].name} is already a target of that action.")
    mend = _same_attack(deed, was, now) or _same_save(deed, was, now) or _same_effect(play, deed, was, now)
    if mend.healing and play[now].has(DEAD):
        raise Refusal("not-allowed", f"{play[now].name} is dead, and healing does not bring back the dead.")
    play.emit(e.ActionCorrected(deed.number, deed.seen, was, now, attacks=_attacks_on(deed, was)))
    # One who acted in it, as its doer or with a first strike, has still done so.
    acted = was == deed.actor or any(event.attacker == was for event in deed.of(e.AttackDeclared))
    holds = any(one.effect.parent for one in mend.laid) or bool(mend.call and mend.call.source == was)
    _reverse(play, deed, was, keep_costs=acted or holds)
    if not acted:
        _refund(play, deed, was)
    knock_ons.strike(play, mend)


def _same_attack(deed: Deed, was: str, now: str) -> Mend | None:
    rolled = {event.attack: event.roll for event in deed.of(e.AttackRolled)}
    old = next(
        (a for a in reversed(deed.of(e.AttackDeclared)) if a.target == was and a.attack in rolled), None
    )
    if old is None:
        return None
    attack = Attack("", old.attacker, was, old.weapon, old.circumstances, old.melee, roll=rolled[old.attack])
    # A miss on the way rolled no damage, so the dice are those of the last hit.
    hits = ([d for d in deed.of(e.DamageRolled) if d.subject == one] for one in deed.lineage(old.attack))
    own = next(filter(None, hits), [])
    typed = next((_as_typed(event.roll) for event in own if not event.extra), Typed())
    extra = sum((Counter(event.roll.by_type()) for event in own if event.extra), Counter[str]())
    if own and deed.restated(was):
        stopped = sum(
            p.rolled - p.taken for d in deed.of(e.DamageTaken) if d.subject == old.attack for p in d.portions
        )
        return Mend(now, attack=attack, typed=Typed(total=max(0, (deed.amount(was) or 0) + stopped), by=DM))
    return Mend(now, attack=attack, typed=typed, damage=dict(extra))


def _same_save(deed: Deed, was: str, now: str) -> Mend | None:
    for call in (event.call for event in deed.of(e.SavesCalled)):
        if was in call.targets and not call.ends:
            sums = next((d.roll.by_type() for d in deed.of(e.DamageRolled) if d.subject == call.id), None)
            plan = Plan(tuple(Term(number=n, type=kind) for kind, n in sums.items())) if sums else call.damage
            return Mend(now, call=replace(call, damage=plan))
    return None


def _same_effect(play: Play, deed: Deed, was: str, now: str) -> Mend:
    """Plain damage, healing or a condition."""
    amount = deed.amount(was)
    if blows := [event for event in deed.on(was) if isinstance(event, e.DamageTaken) and event.who == was]:
        first = blows[0].portions[0]
        return Mend(now, damage={first.type: (amount or 0) if deed.restated(was) else first.rolled})
    if amount is not None:
        return Mend(now, healing=amount)
    laid = sorted(_of(deed.laid, was), key=lambda effect: effect.name == CONCENTRATING)[:1]
    own = [replace(effect, level=_levels_added(play, deed, effect) or effect.level) for effect in laid]
    return Mend(now, laid=_on(now, own))


def _as_typed(roll: Roll) -> Typed:
    if roll.way == "total":
        return Typed(total=roll.total, by=roll.by)
    first = (die.face for part in roll.parts for die in part.dice[: part.term.count])
    again = (die.face for part in roll.parts for die in part.dice[part.term.count :])
    return Typed((*first, *again), by=roll.by or DM, replayed=not roll.by)
