"""What one combatant gets back when an action is cancelled, or was not meant for it."""

from collections import Counter
from collections.abc import Collection, Iterator

from msgspec.structs import replace

from domain.corrections import consequences, later_play, recounts
from domain.corrections.action_outcome import ActionOutcome, of_kind
from domain.corrections.health_ledger import subject_of
from domain.engine.decision import Decision
from domain.engine.procedures import one_after_another, run
from domain.model import events as e
from domain.model.state import CONCENTRATING, READIED, Change, Effect, GiveBackJob, Laid, Recount


def _is_posted(event: e.Event) -> bool:
    """Whether a recount of part of an action has to name this event, to leave it out."""
    grants = isinstance(event, e.NumberSet) and event.offered is not None
    return grants or isinstance(event, e.DamageTaken | e.HealingReceived | e.EffectAdded | e.EffectEnded)


def refund(decision: Decision, done: ActionOutcome, who: str) -> None:
    """Refund a combatant's actions, unless a new turn has restored them, and its count of shots."""
    now = decision[who]
    was = done.before.combatants.get(who, now)
    spent: list[e.ActionSpent] = []
    for event in done.events if who not in done.renewed else ():
        if isinstance(event, e.ActionSpent) and event.who == who:
            spent.append(event)
        elif isinstance(event, e.ActionRefunded) and event.who == who:
            spent = [one for one in spent if one.what not in event.what]
    what, left = {event.what for event in spent} - was.spent, now.attacks_left
    if attacks := [event for event in spent if event.what == "action"]:
        if left == attacks[-1].attacks_left:
            left = was.attacks_left
        else:
            # The rest of the Attack action was made since, so the action itself stays spent.
            what, left = what - {"action"}, left + len(attacks)
    used = {event.weapon.name for event in done.of(e.AttackDeclared) if event.attacker == who}
    used |= {event.weapon for event in done.of(e.WeaponUsed) if event.who == who}
    weapons = (used & now.attacked_with) - was.attacked_with if spent else ()
    shots = Counter(
        event.supply
        for event in done.events
        if isinstance(event, e.ShotFired | e.WeaponReloaded) and event.who == who and event.left is not None
    )
    fired = {supply: max(0, now.fired.get(supply, 0) - n) for supply, n in shots.items()}
    if spent or fired:
        decision.emit(e.ActionRefunded(who, tuple(sorted(what)), left, tuple(sorted(weapons)), fired))


def unload(decision: Decision, done: ActionOutcome, reload: e.WeaponReloaded) -> None:
    """After a cancelled reload, the rounds left in the weapon are of the kind that it held before."""
    now = decision[reload.who]
    weapon, loaded = now.creature.weapon(reload.weapon), now.loaded.get(reload.weapon)
    if weapon is not None and loaded and now.loaded_with.get(weapon.name) == reload.supply:
        kind = done.before.combatants.get(now.id, now).loaded_with.get(weapon.name, weapon.ammo)
        if kind != reload.supply:
            decision.emit(e.WeaponReloaded(now.id, weapon.name, loaded, kind))


def borne_by(record: dict[str, Laid], who: str) -> list[Effect]:
    return [one.effect for one in record.values() if one.who == who]


def levels_added(decision: Decision, done: ActionOutcome, effect: Effect) -> int | None:
    """For a condition whose levels add up, how many of them came from this action."""
    if not decision.rules.condition(effect.name).levels_add:
        return None
    old = done.ended.get(effect.id)
    return effect.levels - (old.effect.levels if old else 0)


def require_reversible(decision: Decision, done: ActionOutcome) -> None:
    """A form that has ended, and a summoned creature that has fallen, do not come back."""
    hurt = {event.who for event in done.of(e.DamageTaken)}
    for one in done.ended.values():
        if one.effect.own_form or (
            one.who in hurt and decision[one.who].place == "gone" and one.effect.origin
        ):
            later_play.refuse(
                done.number, f'That action ended "{one.effect.name}" on {decision[one.who].name}.'
            )


def spending(part: ActionOutcome, who: str) -> tuple[str, ...]:
    """What a rider or a reaction took of a turn, unless a new one has restored it."""
    spent: dict[str, None] = {}
    for event in part.events if who not in part.renewed else ():
        if isinstance(event, e.ActionSpent) and event.who == who and event.what != "action":
            spent[event.what] = None
        elif isinstance(event, e.ActionRefunded) and event.who == who:
            spent.clear()
    return tuple(spent)


def reverse(decision: Decision, done: ActionOutcome, who: str, *, keep_costs: bool = False) -> None:
    run(decision, one_after_another(*reversal(decision, done, who, keep_costs=keep_costs)))


def tallies(decision: Decision, done: ActionOutcome, who: str) -> tuple[Change, ...]:
    """The changes that take back the tallies, such as injuries, that the action gave a combatant."""
    changes, pools = done.changes.get(who, Counter()), decision.rules.pools(decision[who].creature)
    own = (name for name, pool in pools.items() if pool.tally and name not in decision.rules.dying.tallies)
    return tuple(Change("pools", name, -changes["pools", name]) for name in own if changes["pools", name])


def reversal(
    decision: Decision, done: ActionOutcome, who: str, *, keep_costs: bool = False, keep: Collection[str] = ()
) -> Iterator[GiveBackJob]:
    """The jobs that take back what the action did to one combatant.

    With `keep_costs`, its costs stay spent and its new spell goes on. Damage with a subject in `keep` is left
    for the caller to replace.
    """
    require_reversible(decision, done)
    own = [event for event in done.events if getattr(event, "who", "") == who]
    subjects = sorted({subject_of(event) for event in own if _is_posted(event)}.difference(keep))
    recount = Recount(done.number, without=tuple(subjects)) if done.partial else Recount(done.number, True)
    hurt_or_healed = any(isinstance(event, e.DamageTaken | e.HealingReceived | e.NumberSet) for event in own)

    def not_recounted(record: dict[str, Laid]) -> list[Effect]:
        return [
            one for one in borne_by(record, who) if not (hurt_or_healed and decision.rules.dying.brings(one))
        ]

    numbers = tuple(
        Change(kind, name, -n)
        for (kind, name), n in done.changes.get(who, Counter()).items()
        if n and (kind, name) not in recounts.health_numbers(decision.rules) and not (keep_costs and n < 0)
    )
    held = {one.effect.id for one in done.ended.values() if one.effect.name == CONCENTRATING}
    ended = [
        effect
        for effect in not_recounted(done.ended)
        if not held & {effect.id, effect.parent}
        and not (keep_costs and (effect.once or effect.name == READIED or "casts" in effect.until))
    ]
    laid = not_recounted(done.laid)
    casts = keep_costs and any(one.effect.name == CONCENTRATING for one in of_kind(e.EffectAdded, own))
    laid = [effect for effect in laid if not (casts and effect.name == CONCENTRATING)]
    for effect in tuple(laid):
        if (added := levels_added(decision, done, effect)) is not None:
            # Levels may have come or gone since, so only its own are taken off.
            ended = [old for old in ended if old.id != effect.id]
            laid.remove(effect)
            for now in (borne for borne in decision[who].effects if borne.id == effect.id):
                if (level := now.levels - added) > 0:
                    ended.append(replace(now, level=level))
                else:
                    laid.append(now)
    yield consequences.giving_back(
        combatant=who, changes=numbers, laid=laid_on(who, laid), ended=laid_on(who, ended), recount=recount
    )
    if not casts:
        yield from lost_concentration(done, who)


def laid_on(who: str, borne: list[Effect]) -> tuple[Laid, ...]:
    return tuple(Laid(who, effect) for effect in borne)


def laid_on_scene(done: ActionOutcome) -> tuple[Laid, ...]:
    return tuple(Laid("", event.effect) for event in done.of(e.SceneEffectAdded))


def lost_concentration(done: ActionOutcome, who: str) -> Iterator[GiveBackJob]:
    for held in borne_by(done.ended, who):
        if held.name == CONCENTRATING:
            linked = [done.ended[held.id]]
            for parent in linked:
                linked += [one for one in done.ended.values() if one.effect.parent == parent.effect.id]
            yield consequences.restoring_concentration(combatant=who, ended=tuple(linked))


def forget_melee(decision: Decision, done: ActionOutcome, attacks: tuple[str, ...]) -> None:
    """Stop counting these attacks as melee that engages their target. Other attacks on it still count."""
    for old in done.of(e.AttackDeclared):
        if old.melee and old.attack in attacks:
            last = done.last_melee(old.attacker, old.target, without=attacks)
            if last != decision[old.attacker].melee.get(old.target):
                decision.emit(e.MeleeRecounted(old.attacker, old.target, last))
