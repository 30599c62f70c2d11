"""A combatant's health as it would be, had a corrected action been right at the time."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from msgspec.structs import replace

from domain.corrections import later_play, recount_limits
from domain.corrections.action_outcome import Number, numbers_of, of_kind
from domain.corrections.health_ledger import CORRECTED, Ledger, Posting
from domain.engine import triggers
from domain.engine.decision import Decision
from domain.engine.ruleset import Ruleset
from domain.engine.situation import IncomingDamage, situation_of
from domain.forecast import simulation
from domain.mechanics import damage, damage_offers, effects, moments
from domain.model import events as e
from domain.model.creatures import Weapon
from domain.model.state import CONCENTRATING, DEAD, Attack, Combatant, Effect, Outcome, Recount


class Recounted(NamedTuple):
    """The combatant after a recount. `wounds` is what any new damage took off hit points at its time.

    That damage `replaces` some that was taken. It `is_open` if it fells one whom a rule may yet keep up.
    """

    combatant: Combatant
    wounds: int = 0
    replaces: bool = False
    is_open: bool = False


class _Replay(NamedTuple):
    """`falls` are the postings that brought the combatant to 0."""

    decision: Decision
    falls: list[Posting]


def _buffers(rules: Ruleset) -> tuple[Number, ...]:
    return (("temp_hit_points", ""), *(("pools", name) for name in rules.absorbs), ("hit_points", ""))


def health_numbers(rules: Ruleset) -> tuple[Number, ...]:
    return (("max_hit_points", ""), *_buffers(rules), *(("pools", name) for name in rules.dying.tallies))


def as_it_was(decision: Decision, who: str) -> Combatant:
    """A combatant at the time of the action being corrected or, if it joined later, as it is now."""
    return decision.then.combatants[who]


def worked_out(decision: Decision, who: str, recount: Recount) -> Recounted | None:
    """The combatant after a recount, or None if the recount changes no posting.

    The ledger is played with and without it, and the difference is applied: whatever the ledger does
    not explain then stays as it is.
    """
    ledger = Ledger(
        decision.history, decision.rules.dying, who, recount.action, (*decision.earlier, *decision.events)
    )
    postings = ledger.recounted(recount)
    if postings == ledger.postings and recount.damage is None:
        return None
    old, new = _replayed(decision, ledger, ledger.postings), _replayed(decision, ledger, postings)
    before, after = old.decision, new.decision
    gone = [one.event for one in ledger.postings if one not in postings]
    replaces = recount.damage is not None and any(taken.amount for taken in of_kind(e.DamageTaken, gone))
    if recount_limits.changes_of_health(ledger.postings) != recount_limits.changes_of_health(postings):
        recount_limits.require_one_form(decision, who, recount, (*before.events, *after.events, *gone))
        later_play.require_no_missed_healing(decision, recount.action, who)
    is_open = recount_limits.falls_anew(
        decision, ledger, recount, old.falls, new.falls, postings, replaces=replaces
    )
    if replaces and recount.subject not in decision.fight.saves:
        recount_limits.require_same_triggers(decision, who, recount, of_kind(e.DamageTaken, gone)[0].source)
    was, now, present = numbers_of(before[who]), numbers_of(after[who]), decision[who]
    for number, value in numbers_of(present).items():
        if number in health_numbers(decision.rules) and getattr(after[who], number[0]) is not None:
            present = _with_number(present, number, max(0, value + now.get(number, 0) - was.get(number, 0)))
    had, has = (_fall(decision, one[who].effects) for one in (before, after))
    borne = [one for one in present.effects if not _fall(decision, [one]) & (had - has)]
    borne += [Effect("", name, note=note) for name, note in sorted(has - had)]
    damages = (one for one in of_kind(e.DamageTaken, after.events) if one.subject == recount.subject)
    wounds = [incoming.lost.get("hit_points", 0) for incoming in damages if incoming.amount == recount.damage]
    return Recounted(replace(present, effects=tuple(borne)), wounds[0] if wounds else 0, replaces, is_open)


def _fall(decision: Decision, borne: Iterable[Effect]) -> set[tuple[str, str]]:
    return {(effect.name, effect.note) for effect in borne if decision.rules.dying.brings(effect)}


def _with_number(combatant: Combatant, number: Number, value: int) -> Combatant:
    kind, name = number
    return replace(combatant, **{kind: getattr(combatant, kind) | {name: value} if name else value})


def _replayed(decision: Decision, ledger: Ledger, postings: Iterable[Posting]) -> _Replay:
    """Replay postings by the real rules, on this combatant alone. Without concentration it makes no save."""
    who, simulated = ledger.who, simulation.fork(decision)
    # What the triggers did is among the postings.
    simulated.triggers_left = 0
    one = ledger.start.combatants[who]
    one = replace(one, effects=tuple(effect for effect in one.effects if effect.name != CONCENTRATING))
    simulated.fight = replace(
        ledger.start, combatants={who: one}, attacks={}, saves={}, prompts={}, waits={}, scene=(), choosers=()
    )
    attacks: dict[str, Attack] = {}
    falls = []
    for posting in postings:
        was = simulated[who]
        match event := posting.event:
            case e.DamageTaken():
                _take_again(simulated, event, ledger.outcomes.get(event.subject), attacks)
                falls += [posting] * bool(was.hit_points and not simulated[who].hit_points)
            case e.HealingReceived() if not simulated[who].has_openly(DEAD):
                damage.heal(simulated, who, event.amount or 0)
            case e.DiceRolled():
                decision.rules.dying.after_save(simulated, who, event.result)
            case e.NumberSet():
                _set_again(simulated, event, relative=posting.relative)
            case e.EffectEnded():
                # The rules laid the replay's own conditions, under other ids.
                ended = _fall(decision, [ledger.effects[event.effect]])
                for effect in simulated[who].effects:
                    if effect.id == event.effect or _fall(decision, [effect]) & ended:
                        before = simulated[who]
                        simulated.emit(e.EffectEnded(who, effect.id, event.reason))
                        effects.follow_maximum(simulated, before, effect)
            case e.EffectAdded() | e.CreatureEdited():
                simulated.emit(event)
                if isinstance(event, e.EffectAdded):
                    effects.follow_maximum(simulated, was, event.effect)
                triggers.CHANGED.fire(simulated, who)
    return _Replay(simulated, falls)


def _take_again(
    simulated: Decision, taken: e.DamageTaken, outcome: Outcome | None, attacks: dict[str, Attack]
) -> None:
    """The `attacks` so far are kept outside the fight, where each event would copy them all."""
    situation = None
    if outcome is not None:
        attack = attacks.get(taken.subject) or Attack(
            taken.subject, "", taken.who, Weapon(""), outcome=outcome
        )
        simulated.fight = replace(simulated.fight, attacks={attack.id: attack})
        situation = situation_of(simulated.fight, attack)
    incoming = IncomingDamage(
        simulated[taken.who], "", taken.subject, direct=taken.direct, situation=situation, as_taken=True
    )
    damage.deal(simulated, incoming, {"": taken.amount})
    attacks |= simulated.fight.attacks


def _set_again(simulated: Decision, event: e.NumberSet, *, relative: bool) -> None:
    who, had = event.who, numbers_of(simulated[event.who]).get((event.kind, event.name), 0)
    if event.offered is not None:
        value = max(had, event.offered)
    else:
        value = max(0, had + event.value - (event.was or 0)) if relative else event.value
    simulated.emit(replace(event, value=value))
    raised = effects.raised_maximum(simulated.rules, simulated[who])
    if event.kind == "hit_points" and value:
        simulated.emit(
            e.NumberSet(who, "max_hit_points", max(value - raised, simulated[who].max_hit_points or 0), None)
        )
        effects.end_named(simulated, who, DEAD, "revived")
    elif event.kind == "max_hit_points" and (simulated[who].hit_points or 0) > value + raised:
        simulated.emit(e.NumberSet(who, "hit_points", value + raised, None))
    triggers.CHANGED.fire(simulated, who)


def bring_to(decision: Decision, wanted: Combatant) -> None:
    """Give a combatant the health that a recount came to."""
    who, numbers = wanted.id, numbers_of(wanted)
    for number, was in numbers_of(decision[who]).items():
        if number in health_numbers(decision.rules) and numbers[number] != was:
            decision.emit(e.NumberSet(who, number[0], numbers[number], was, number[1], CORRECTED))  # type: ignore[arg-type]
    for effect in decision[who].effects:
        if effect not in wanted.effects:
            effects.end(decision, who, effect, CORRECTED)
    for effect in wanted.effects:
        if not effect.id:
            effects.ensure(decision, who, effect.name, effect.note)


def heal(decision: Decision, who: str, amount: int) -> None:
    """Heal a correction's new target, at the time of the corrected action."""
    if decision.backdating is None:
        damage.heal(decision, who, amount)
        return
    recount = Recount(decision.backdating.action, healing=amount)
    outcome = worked_out(decision, who, recount)
    assert outcome is not None
    gained = max(0, (outcome.combatant.hit_points or 0) - (decision[who].hit_points or 0))
    decision.emit(e.HealthRecounted(who, recount))
    decision.emit(e.HealingReceived(who, amount, gained))
    bring_to(decision, outcome.combatant)
    triggers.CHANGED.fire(decision, who)


def deal(decision: Decision, incoming: IncomingDamage, amounts: Mapping[str, int]) -> None:
    """Deal damage now or, for a backdated job, at the time of the corrected action."""
    if (backdating := decision.backdating) is None:
        damage_offers.deal(decision, incoming, amounts)
        return
    target = as_it_was(decision, incoming.target.id)
    lent = (one.effect for one in (incoming.attack.lent if incoming.attack else ()) if one.who == target.id)
    incoming = replace(incoming, target=replace(target, effects=(*target.effects, *lent)))
    portions = damage.portions(decision, incoming, amounts)
    total = sum(portion.taken for portion in portions)
    recount = Recount(backdating.action, replaces=backdating.replaces, damage=total, subject=incoming.subject)
    land(decision, incoming, portions, recount)


def land(
    decision: Decision, incoming: IncomingDamage, portions: tuple[e.Portion, ...], recount: Recount
) -> None:
    """Apply a recount's damage. `portions` are for the log: the whole damage, or only what was added."""
    who = incoming.target.id
    outcome = worked_out(decision, who, recount)
    assert outcome is not None
    if outcome.is_open:
        _land_now(decision, incoming, portions)
        return
    was, now = numbers_of(decision[who]), numbers_of(outcome.combatant)
    lost = {
        number[1] or number[0]: less
        for number in _buffers(decision.rules)
        if (less := was.get(number, 0) - now.get(number, 0)) > 0
    }
    amount = sum(portion.taken for portion in portions)
    qualities = () if incoming.subject else incoming.qualities
    taken = e.DamageTaken(
        who, amount, portions, lost, 0, incoming.source, incoming.subject, qualities, wounds=outcome.wounds
    )
    decision.emit(e.HealthRecounted(who, recount))
    decision.emit(taken)
    bring_to(decision, outcome.combatant)
    triggers.CHANGED.fire(decision, who)
    _test_concentration(decision, incoming, replace(taken, amount=recount.damage or 0))
    # What followed from a corrected save has been taken back. What followed from a hit still stands.
    if not outcome.replaces or recount.subject in decision.fight.saves:
        _set_off(decision, incoming, taken, recount.action)


def _land_now(decision: Decision, incoming: IncomingDamage, portions: tuple[e.Portion, ...]) -> None:
    """Nothing has changed the target's health since, so the damage is dealt as any other, with its fall."""
    backdating, decision.backdating = decision.backdating, None
    incoming = replace(incoming, target=decision[incoming.target.id], as_taken=True)
    damage.deal(decision, incoming, {portion.type: portion.taken for portion in portions})
    decision.backdating = backdating


def _set_off(decision: Decision, incoming: IncomingDamage, taken: e.DamageTaken, action: int) -> None:
    """An effect that has come since must not answer to damage that came before it."""
    for who in filter(decision.fight.combatants.__contains__, (taken.who, taken.source)):
        earlier = {effect.id for effect in as_it_was(decision, who).effects}
        earlier |= {event.effect.id for event in of_kind(e.EffectAdded, decision.events)}
        at = {"damaged", "unharmed"} if who == taken.who else {"deals-damage", "fells"}
        for effect in decision[who].effects:
            if effect.id not in earlier and at & {*effect.until, *(one.on for one in effect.triggers)}:
                later_play.refuse(action, f'"{effect.name}" has come on {decision[who].name} since.')
    moments.after_damage(decision, incoming, taken)


def _test_concentration(decision: Decision, incoming: IncomingDamage, taken: e.DamageTaken) -> None:
    """Only a concentration that was held then is tested. A save that passed is compared with the new DC."""
    held = incoming.target.effect(CONCENTRATING)
    withstood = decision.backdating.withstood if decision.backdating else None
    if held is None or held not in decision[taken.who].effects:
        return
    if withstood is None:
        triggers.DAMAGED.fire(decision, incoming, taken)
        return
    simulated = simulation.fork(decision)
    triggers.DAMAGED.fire(simulated, incoming, taken)
    if any(withstood < (one.call.dc or 0) for one in of_kind(e.SavesCalled, simulated.events)):
        effects.end(decision, taken.who, held, "its save falls short of the new DC")
