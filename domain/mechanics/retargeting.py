"""Turning an action on the target that it was meant for, with the dice and the choices that it had."""

from collections import Counter
from collections.abc import Iterator

from msgspec.structs import replace

from domain import dice
from domain import events as e
from domain.deeds import Deed
from domain.dice import Plan
from domain.made_rolls import rolls_of
from domain.mechanics import attack_steps, knock_ons, reversals
from domain.play import Play
from domain.procedures import one_after_another, run
from domain.refusal import Refusal
from domain.state import (
    CONCENTRATING,
    DEAD,
    DM,
    Attack,
    Backdating,
    Change,
    Job,
    Mend,
    SaveCall,
    Typed,
)


def retarget(play: Play, deed: Deed, was: str, now: str, lines: tuple[int, ...]) -> None:
    if now in deed.targets:
        raise Refusal("not-allowed", f"{play[now].name} is already a target of that action.")
    mend = (
        same_attack(play, deed, was, now) or _same_save(deed, was, now) or _same_effect(play, deed, was, now)
    )
    if mend.healing and play[now].has(DEAD):
        raise Refusal("not-allowed", f"{play[now].name} is dead, and healing does not bring back the dead.")
    attacks = tuple(event.attack for event in deed.of(e.AttackDeclared) if event.target == was)
    play.emit(e.ActionCorrected(deed.number, deed.seen, was, now, attacks=attacks, lines=lines))
    reversals.forget_melee(play, deed, attacks)
    # One who acted in it, as its doer or with a first strike, has still done so.
    acted = was == deed.actor or any(event.attacker == was for event in deed.of(e.AttackDeclared))
    holds = any(one.effect.parent for one in mend.laid) or bool(mend.call and mend.call.source == was)
    reversals.reverse(play, deed, was, keep_costs=acted or holds)
    if not acted:
        reversals.refund(play, deed, was)
    # One who was caught beside the old target takes the blow in place of that, and not on top of it.
    caught = reversals.reversal(play, deed, now) if mend.attack and now in _bystanders(deed) else ()
    first = next(
        (made.first for made in rolls_of(deed, play.rules) if mend.attack and made.about == was), None
    )
    when = (
        Backdating(deed.number, first.line, first.index + 1)
        if first
        else Backdating(deed.number, deed.number)
    )
    run(play, replace(one_after_another(*caught, knock_ons.striking(mend)), backdating=when))


def same_attack(play: Play, deed: Deed, was: str, now: str) -> Mend | None:
    rolled = {event.attack: event.roll for event in deed.of(e.AttackRolled)}
    old = next(
        (a for a in reversed(deed.of(e.AttackDeclared)) if a.target == was and a.attack in rolled), None
    )
    if old is None:
        return None
    lineage = deed.lineage(old.attack)
    attack = Attack(
        "",
        old.attacker,
        was,
        old.weapon,
        old.circumstances,
        old.melee,
        choices={event.kind: event.value for event in deed.of(e.ChoiceMade) if event.attack in lineage},
        roll=rolled[old.attack],
        outcome=next(
            (event.outcome for event in deed.of(e.AttackJudged) if event.attack == old.attack), None
        ),
        wounds=_wounds(deed, lineage),
    )
    firsts = (
        one
        for one in deed.happenings
        if isinstance(one.event, e.AttackJudged | e.AttackRolled) and one.event.attack == lineage[-1]
    )
    mend = Mend(
        now,
        attack=attack,
        round=deed.before.round,
        borne=[*firsts][-1].before.combatants[old.attacker].effects,
        on_miss=tuple(_aftermath(play, deed, attack, now)) if attack.hit else (),
        call=_rider(deed, old, lineage),
    )
    # A miss on the way rolled no damage, so the dice are those of the last hit that had any.
    hits = [[d for d in deed.of(e.DamageRolled) if d.subject == one] for one in lineage]
    if any(hits) and deed.restated(was) and now != was:
        return _with_restated_damage(deed, old, mend)
    own = [event.roll for hit in hits for event in hit if not event.extra]
    # Damage may have been added after a correction that kept the earlier dice.
    struck = next((at for at, hit in enumerate(hits) if any(not event.extra for event in hit)), len(hits))
    added = [event for hit in reversed(hits[: struck + 1]) for event in hit if event.extra]
    return replace(
        mend,
        rolled=next(
            (roll for roll in own if roll.way == "total" or any(part.dice for part in roll.parts)),
            next(iter(own), None),
        ),
        on_hit=tuple(_adding_again(event, now) for event in added),
    )


def _wounds(deed: Deed, lineage: list[str]) -> int:
    """What the attack took off hit points, when its damage last landed."""
    blows = [blow for blow in deed.of(e.DamageTaken) if blow.subject in lineage]
    last = (blow for blow in blows if blow.subject == blows[-1].subject)
    return sum(blow.wounds or blow.lost.get("hit_points", 0) for blow in last)


def _adding_again(added: e.DamageRolled, target: str) -> Job:
    roll = added.roll
    plan = added.added or Plan(tuple(part.term for part in roll.parts))
    # With a critical among its reasons and no plan from before it, only its sum can be kept.
    known = roll.by_type() if roll.way == "total" or (roll.reasons and not added.added) else {}
    mend = Mend(target, damage=known) if known else Mend(target, rolled=roll)
    return Job(
        attack_steps.EXTRA_DAMAGE.name, added.who, plan=dice.fixed(known) if known else plan, mend=mend
    )


def _with_restated_damage(deed: Deed, old: e.AttackDeclared, mend: Mend) -> Mend:
    """The DM's amount was all that the target took, so it includes the damage of a save."""
    blows, call = deed.of(e.DamageTaken), mend.call
    stopped = sum(p.rolled - p.taken for blow in blows if blow.subject == old.attack for p in blow.portions)
    amount = deed.amount(old.target) or 0
    saved_against = sum(blow.amount for blow in blows if call and blow.subject == call.id)
    if call and saved_against > amount:
        call, saved_against = replace(call, damage=None), 0
    return replace(mend, call=call, typed=Typed(total=max(0, amount - saved_against + stopped), by=DM))


def _rider(deed: Deed, old: e.AttackDeclared, lineage: list[str]) -> SaveCall | None:
    """The last save that rode on the hit, and whose damage was rolled."""
    aimed = [(event.target,) for event in deed.of(e.AttackDeclared) if event.attack in lineage]
    rolled = {event.subject for event in deed.of(e.DamageRolled)}
    for event in reversed(deed.of(e.SavesCalled)) if old.weapon.save else ():
        if event.call.targets in aimed and event.call.id in rolled:
            return _as_rolled(deed, event.call)
    return None


def _bystanders(deed: Deed) -> list[str]:
    """Those whom an attack made save, though it was never aimed at them."""
    aimed = {event.target for event in deed.of(e.AttackDeclared)}
    calls = (event.call for event in deed.of(e.SavesCalled) if not event.call.ends)
    return list(dict.fromkeys(who for call in calls for who in call.targets if who not in aimed))


def _aftermath(play: Play, deed: Deed, attack: Attack, now: str) -> Iterator[Job]:
    """The way back from what only a hit brings: a charge spent, a cloud, and harm to bystanders."""
    who, weapon = attack.attacker, attack.weapon
    spent = (
        0 if play.rules.fires_at_once(weapon) else -deed.changes.get(who, Counter())["loaded", weapon.name]
    )
    scene = [event.effect for event in deed.of(e.SceneEffectAdded)]
    if spent or scene:
        yield knock_ons.giving_back(
            Mend(who, (Change("loaded", weapon.name, spent),), reversals.laid_on("", scene))
        )
    for other in _bystanders(deed):
        if other != now:
            yield from reversals.reversal(play, deed, other)


def _same_save(deed: Deed, was: str, now: str) -> Mend | None:
    for event in deed.of(e.SavesCalled):
        if was in event.call.targets and not event.call.ends:
            return Mend(now, call=_as_rolled(deed, event.call))
    return None


def _as_rolled(deed: Deed, call: SaveCall) -> SaveCall:
    sums = next((d.roll.by_type() for d in deed.of(e.DamageRolled) if d.subject == call.id), None)
    return replace(call, damage=dice.fixed(sums)) if sums else call


def _same_effect(play: Play, deed: Deed, was: str, now: str) -> Mend:
    """Plain damage, healing or a condition."""
    amount = deed.amount(was)
    if blows := [event for event in deed.on(was) if isinstance(event, e.DamageTaken) and event.who == was]:
        first = blows[0].portions[0]
        dealt = (amount or 0) if deed.restated(was) else first.rolled
        return Mend(now, damage={first.type: dealt}, qualities=blows[0].qualities)
    if amount is not None:
        return Mend(now, healing=amount)
    laid = sorted(reversals.borne_by(deed.laid, was), key=lambda effect: effect.name == CONCENTRATING)[:1]
    own = [
        replace(effect, level=reversals.levels_added(play, deed, effect) or effect.level) for effect in laid
    ]
    return Mend(now, laid=reversals.laid_on(now, own))
