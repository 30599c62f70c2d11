"""A combatant's health as it would be, had a corrected action been right at the time."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from msgspec.structs import replace

from domain import events as e
from domain import trials
from domain.creatures import Weapon
from domain.deeds import Number, numbers_of
from domain.ledger import CORRECTED, Ledger, Posting
from domain.mechanics import damage, effects
from domain.play import Play
from domain.ruleset import Ruleset
from domain.situation import Blow, situation_of
from domain.state import CONCENTRATING, DEAD, Attack, Combatant, Effect, Outcome, Recount


class Recounted(NamedTuple):
    """The combatant as it is to be. `wounds` is what the new blow, if any, took off hit points then."""

    combatant: Combatant
    wounds: int = 0


def _buffers(rules: Ruleset) -> tuple[Number, ...]:
    return (("temp_hit_points", ""), *(("pools", name) for name in rules.absorbs), ("hit_points", ""))


def health_numbers(rules: Ruleset) -> tuple[Number, ...]:
    return (("max_hit_points", ""), *_buffers(rules), *(("pools", name) for name in rules.dying.tallies))


def as_it_was(play: Play, who: str) -> Combatant:
    """A combatant at the moment that the correction under way goes back to, if it was there."""
    if (backdating := play.backdating) is None:
        return play[who]
    history = play.history
    then = history.trail(history.moment(backdating.line))[backdating.event]
    return then.combatants.get(who, play[who])


def worked_out(play: Play, who: str, recount: Recount) -> Recounted | None:
    """Nothing, if the recount changes no posting.

    The ledger is played with and without it, and the difference is applied: whatever the ledger does
    not explain then stays as it is.
    """
    ledger = Ledger(play.history, play.rules.dying, who, recount.action, (*play.earlier, *play.events))
    postings = ledger.recounted(recount)
    if postings == ledger.postings and recount.damage is None:
        return None
    before, after = _replayed(play, ledger, ledger.postings), _replayed(play, ledger, postings)
    was, now, present = numbers_of(before[who]), numbers_of(after[who]), play[who]
    for number, value in numbers_of(present).items():
        if number in health_numbers(play.rules) and getattr(after[who], number[0]) is not None:
            present = _with_number(present, number, max(0, value + now.get(number, 0) - was.get(number, 0)))
    had, has = (_fall(play, one[who].effects) for one in (before, after))
    borne = [one for one in present.effects if not _fall(play, [one]) & (had - has)]
    if after[who].hit_points == 0 or after[who].has(DEAD):
        borne += [Effect("", name, note=note) for name, note in sorted(has - had)]
    blows = (one for one in after.events if isinstance(one, e.DamageTaken) and one.subject == recount.subject)
    wounds = [blow.lost.get("hit_points", 0) for blow in blows if blow.amount == recount.damage]
    return Recounted(replace(present, effects=tuple(borne)), wounds[0] if wounds else 0)


def _fall(play: Play, borne: Iterable[Effect]) -> set[tuple[str, str]]:
    return {(effect.name, effect.note) for effect in borne if play.rules.dying.brings(effect)}


def _with_number(combatant: Combatant, number: Number, value: int) -> Combatant:
    kind, name = number
    return replace(combatant, **{kind: getattr(combatant, kind) | {name: value} if name else value})


def _replayed(play: Play, ledger: Ledger, postings: Iterable[Posting]) -> Play:
    """The real rules run on this combatant alone. It concentrates on nothing, so no save is asked for."""
    who, trial = ledger.who, trials.fork(play)
    one = ledger.start.combatants[who]
    one = replace(one, effects=tuple(effect for effect in one.effects if effect.name != CONCENTRATING))
    trial.fight = replace(ledger.start, combatants={who: one}, attacks={}, saves={}, prompts={}, scene=())
    for posting in postings:
        match event := posting.event:
            case e.DamageTaken():
                _take_again(trial, event, ledger.outcomes.get(event.subject))
            case e.HealingReceived() if not any(x.name == DEAD and not x.secret for x in trial[who].effects):
                damage.heal(trial, who, event.amount or 0)
            case e.DiceRolled():
                play.rules.dying.after_save(trial, who, event.result)
            case e.NumberSet():
                _set_again(trial, event, relative=posting.relative)
            case e.EffectEnded():
                # The rules laid the replay's own conditions, under other ids.
                ended = _fall(play, [ledger.effects[event.effect]])
                for effect in trial[who].effects:
                    if effect.id == event.effect or _fall(play, [effect]) & ended:
                        trial.emit(e.EffectEnded(who, effect.id, event.reason))
            case e.EffectAdded() | e.CreatureEdited():
                trial.emit(event)
                play.rules.after_change(trial, who)
    return trial


def _take_again(trial: Play, taken: e.DamageTaken, outcome: Outcome | None) -> None:
    situation, fight = None, trial.fight
    if outcome is not None:
        attack = fight.attacks.get(taken.subject) or Attack(
            taken.subject, "", taken.who, Weapon(""), outcome=outcome
        )
        trial.fight = replace(fight, attacks=fight.attacks | {attack.id: attack})
        situation = situation_of(trial.fight, attack)
    blow = Blow(trial[taken.who], "", taken.subject, direct=taken.direct, situation=situation, as_taken=True)
    damage.deal(trial, blow, {"": taken.amount})


def _set_again(trial: Play, event: e.NumberSet, *, relative: bool) -> None:
    who, had = event.who, numbers_of(trial[event.who]).get((event.kind, event.name), 0)
    if event.offered is not None:
        value = max(had, event.offered)
    else:
        value = max(0, had + event.value - (event.was or 0)) if relative else event.value
    trial.emit(replace(event, value=value))
    if event.kind == "hit_points" and value:
        trial.emit(e.NumberSet(who, "max_hit_points", max(value, trial[who].max_hit_points or 0), None))
        effects.end_named(trial, who, DEAD, "revived")
    elif event.kind == "max_hit_points" and (trial[who].hit_points or 0) > value:
        trial.emit(e.NumberSet(who, "hit_points", value, None))
    trial.rules.after_change(trial, who)


def bring_to(play: Play, wanted: Combatant) -> None:
    """Give a combatant the health that a recount came to."""
    who, numbers = wanted.id, numbers_of(wanted)
    for number, was in numbers_of(play[who]).items():
        if number in health_numbers(play.rules) and numbers[number] != was:
            play.emit(e.NumberSet(who, number[0], numbers[number], was, number[1], CORRECTED))  # type: ignore[arg-type]
    for effect in play[who].effects:
        if effect not in wanted.effects:
            effects.end(play, who, effect, CORRECTED)
    for effect in wanted.effects:
        if not effect.id:
            effects.ensure(play, who, effect.name, effect.note)


def heal(play: Play, who: str, amount: int) -> None:
    """Healing that a correction turns on this combatant."""
    if play.backdating is None:
        damage.heal(play, who, amount)
        return
    recount = Recount(play.backdating.action, healing=amount)
    outcome = worked_out(play, who, recount)
    assert outcome is not None
    gained = max(0, (outcome.combatant.hit_points or 0) - (play[who].hit_points or 0))
    play.emit(e.HealthRecounted(who, recount))
    play.emit(e.HealingReceived(who, amount, gained))
    bring_to(play, outcome.combatant)
    play.rules.after_change(play, who)


def deal(play: Play, blow: Blow, amounts: Mapping[str, int]) -> None:
    """Damage lands now or, where it comes of a correction, at the time of the corrected action."""
    if (backdating := play.backdating) is None:
        damage.deal(play, blow, amounts)
        return
    blow = replace(blow, target=as_it_was(play, blow.target.id))
    portions = damage.portions(play, blow, amounts)
    total = sum(portion.taken for portion in portions)
    land(
        play,
        blow,
        portions,
        Recount(backdating.action, replaces=backdating.replaces, damage=total, subject=blow.subject),
    )


def land(play: Play, blow: Blow, portions: tuple[e.Portion, ...], recount: Recount) -> None:
    """`portions` are what the log tells of: the whole of the recount's damage, or what is added to it."""
    who = blow.target.id
    outcome = worked_out(play, who, recount)
    assert outcome is not None
    was, now = numbers_of(play[who]), numbers_of(outcome.combatant)
    lost = {
        number[1] or number[0]: less
        for number in _buffers(play.rules)
        if (less := was.get(number, 0) - now.get(number, 0)) > 0
    }
    amount, qualities = sum(portion.taken for portion in portions), () if blow.subject else blow.qualities
    taken = e.DamageTaken(
        who, amount, portions, lost, 0, blow.source, blow.subject, qualities, wounds=outcome.wounds
    )
    play.emit(e.HealthRecounted(who, recount))
    play.emit(taken)
    bring_to(play, outcome.combatant)
    play.rules.after_change(play, who)
    _test_concentration(play, blow, replace(taken, amount=recount.damage or 0))


def _test_concentration(play: Play, blow: Blow, taken: e.DamageTaken) -> None:
    """Only a spell that was held then is at stake. A save that was passed is set against the new DC."""
    held = blow.target.effect(CONCENTRATING)
    withstood = play.backdating.withstood if play.backdating else None
    if held is None or held not in play[taken.who].effects:
        return
    if withstood is None:
        play.rules.after_damage(play, blow, taken)
        return
    trial = trials.fork(play)
    play.rules.after_damage(trial, blow, taken)
    if any(isinstance(one, e.SavesCalled) and withstood < (one.call.dc or 0) for one in trial.events):
        effects.end(play, taken.who, held, "its save falls short of the new DC")
