"""Moving an action to the target that it was meant for, with the dice and the choices that it had."""

from collections import Counter
from collections.abc import Iterator

from msgspec.structs import replace

from domain.corrections import attack_again, consequences, lapsed_spells, moved_entries, reversals
from domain.corrections.action_outcome import ActionOutcome, is_rider, of_kind
from domain.corrections.made_rolls import rolls_of
from domain.dice import expressions
from domain.dice.expressions import Plan
from domain.engine.decision import Decision
from domain.engine.procedures import one_after_another, run
from domain.model import events as e
from domain.model.activities import SAVES, activity_of
from domain.model.state import (
    CONCENTRATING,
    DEAD,
    DM,
    AnyCorrection,
    Attack,
    AttackCorrection,
    Backdating,
    Change,
    Correction,
    GiveBackJob,
    HarmCorrection,
    HealingCorrection,
    KeptDamageJob,
    RollInput,
    SaveCall,
    SaveCorrection,
)
from domain.refusal import Refusal


def retarget(decision: Decision, done: ActionOutcome, was: str, now: str, lines: tuple[int, ...]) -> None:
    if now in done.targets:
        raise Refusal("not-allowed", f"{decision[now].name} is already a target of that action.")
    rolls = [made for made in rolls_of(done, decision.rules) if made.about == was]
    if sum(made.kind == "attack" and made.roller == done.actor for made in rolls) > 1:
        moved_entries.refuse(done, f"There were several attacks on {decision[was].name}.")
    correction, *further = _corrections(decision, done, was, now)
    if isinstance(correction, HealingCorrection) and correction.healing and decision[now].has(DEAD):
        raise Refusal(
            "not-allowed", f"{decision[now].name} is dead, and healing does not bring back the dead."
        )
    attacks = tuple(event.attack for event in done.of(e.AttackDeclared) if event.target == was)
    decision.emit(e.ActionCorrected(done.number, done.seen, was, now, attacks=attacks, lines=lines))
    lapsed_spells.resume(decision, done)
    reversals.forget_melee(decision, done, attacks)
    # An old target who acted in it, as the actor or with a first strike, gets no costs back.
    acted = was == done.actor or any(event.attacker == was for event in done.of(e.AttackDeclared))
    reversals.reverse(decision, done, was, keep_costs=acted or _keeps_a_spell(correction, was))
    if not acted:
        reversals.refund(decision, done, was)
    # A new target who was caught in the old burst takes the hit in place of the burst, not as well.
    is_attack = isinstance(correction, AttackCorrection)
    caught = reversals.reversal(decision, done, now) if is_attack and now in _bystanders(done) else ()
    first = rolls[0].first if rolls else None
    line, event = (first.line, first.index + 1) if is_attack and first else (done.number, 0)
    jobs = one_after_another(
        *caught, *(consequences.applying(correction=one) for one in (correction, *further))
    )
    run(decision, replace(jobs, backdating=Backdating(done.number, line, event)))


def _corrections(decision: Decision, done: ActionOutcome, was: str, now: str) -> list[AnyCorrection]:
    """One for each dart, or else just one."""
    decision.backdating = Backdating(done.number, done.number)
    moved_entries.require_alike(decision, done, was, now)
    save = _same_save(done, was, now)
    performed = moved_entries.corrections(decision, done, was, now, save.call if save else None)
    decision.backdating = None
    return performed or [
        same_attack(decision, done, was, now) or save or _same_effect(decision, done, was, now)
    ]


def _keeps_a_spell(correction: Correction, was: str) -> bool:
    """Whether the old target began a spell with this action, which goes on against the new one."""
    if isinstance(correction, AttackCorrection | SaveCorrection):
        return correction.call is not None and correction.call.source == was
    return isinstance(correction, HarmCorrection) and any(one.effect.parent for one in correction.laid)


def same_attack(
    decision: Decision, done: ActionOutcome, was: str, now: str, which: str = ""
) -> AttackCorrection | None:
    """The attack on the old target: the one with the id `which`, or else the last."""
    rolled = {event.attack: event.roll for event in done.of(e.AttackRolled)}
    declared = [
        event for event in done.of(e.AttackDeclared) if event.target == was and event.attack in rolled
    ]
    if not declared:
        return None
    old = next((event for event in declared if event.attack == which), declared[-1])
    verdicts = (event.outcome for event in done.of(e.AttackJudged) if event.attack == old.attack)
    lineage = done.lineage(old.attack)
    attack = Attack(
        "",
        old.attacker,
        was,
        old.weapon,
        old.circumstances,
        old.melee,
        choices={event.kind: event.value for event in done.of(e.ChoiceMade) if event.attack in lineage},
        roll=rolled[old.attack],
        outcome=next(verdicts, None),
        wounds=_wounds(done, lineage),
        lent=tuple(
            one for event in done.of(e.EffectsLent) if event.attack == old.attack for one in event.lent
        ),
    )
    firsts = (
        one
        for one in done.log
        if isinstance(one.event, e.AttackJudged | e.AttackRolled) and one.event.attack == lineage[-1]
    )
    correction = AttackCorrection(
        now,
        attack,
        round=done.before.round,
        borne=[*firsts][-1].before.combatants[old.attacker].effects,
        on_miss=tuple(_aftermath(decision, done, attack, now)) if attack.hit else (),
        call=_rider(done, old, lineage),
    )
    # An earlier correction to a miss rolled no damage, so use the dice of the last hit that had any.
    hits = [[d for d in done.of(e.DamageRolled) if d.subject == one] for one in lineage]
    if any(hits) and done.restated(was) and now != was:
        return _with_restated_damage(done, old, correction)
    own = [event.roll for hit in hits for event in hit if not event.extra]
    # Damage may have been added after a correction that kept the earlier dice.
    struck = next((at for at, hit in enumerate(hits) if any(not event.extra for event in hit)), len(hits))
    added = [event for hit in reversed(hits[: struck + 1]) for event in hit if event.extra]
    if not attack.hit and any(map(is_rider, done.events)):
        # A rider was taken back with the hit, and its cost with it.
        added = []
    diced = [roll for roll in own if roll.way == "total" or any(part.dice for part in roll.parts)]
    return replace(correction, rolled=next(iter(diced or own), None), on_hit=tuple(map(_adding_again, added)))


def _wounds(done: ActionOutcome, lineage: list[str]) -> int:
    """What the attack took off hit points, when its damage last landed."""
    damages = [incoming for incoming in done.of(e.DamageTaken) if incoming.subject in lineage]
    last = (incoming for incoming in damages if incoming.subject == damages[-1].subject)
    return sum(incoming.wounds or incoming.lost.get("hit_points", 0) for incoming in last)


def _adding_again(added: e.DamageRolled) -> KeptDamageJob:
    roll = added.roll
    plan = added.added or Plan(tuple(part.term for part in roll.parts))
    # With a critical among its reasons and no plan from before it, only its sum can be kept.
    if roll.way == "total" or (roll.reasons and not added.added):
        return KeptDamageJob(attack_again.EXTRA_DAMAGE, added.who, plan=expressions.fixed(roll.by_type()))
    return KeptDamageJob(attack_again.EXTRA_DAMAGE, added.who, plan=plan, rolled=roll)


def _with_restated_damage(
    done: ActionOutcome, old: e.AttackDeclared, correction: AttackCorrection
) -> AttackCorrection:
    """The DM's amount was all that the target took, so it includes the damage of a save."""
    damages, call = done.of(e.DamageTaken), correction.call
    portions = (portion for hit in damages if hit.subject == old.attack for portion in hit.portions)
    stopped = sum(portion.rolled - portion.taken for portion in portions)
    amount = done.amount(old.target) or 0
    saved_against = sum(incoming.amount for incoming in damages if call and incoming.subject == call.id)
    if call and saved_against > amount:
        call, saved_against = replace(call, damage=None), 0
    return replace(
        correction, call=call, typed=RollInput(total=max(0, amount - saved_against + stopped), by=DM)
    )


def _rider(done: ActionOutcome, old: e.AttackDeclared, lineage: list[str]) -> SaveCall | None:
    """The last save that rode on the hit, and whose damage was rolled."""
    aimed = [(event.target,) for event in done.of(e.AttackDeclared) if event.attack in lineage]
    rolled = {event.subject for event in done.of(e.DamageRolled)}
    rides = any(node.kind in SAVES for node in activity_of(old.weapon).after_hit)
    for event in reversed(done.of(e.SavesCalled)) if rides else ():
        if event.call.targets in aimed and event.call.id in rolled:
            return _as_rolled(done, event.call)
    return None


def _bystanders(done: ActionOutcome) -> list[str]:
    """Those whom an attack made save, though it was never aimed at them."""
    aimed = {event.target for event in done.of(e.AttackDeclared)}
    calls = (event.call for event in done.of(e.SavesCalled) if not event.call.ends)
    return list(dict.fromkeys(who for call in calls for who in call.targets if who not in aimed))


def _aftermath(decision: Decision, done: ActionOutcome, attack: Attack, now: str) -> Iterator[GiveBackJob]:
    """The jobs that take back what only a hit brings: a spent charge, a cloud, and harm to bystanders."""
    who, weapon = attack.attacker, attack.weapon
    changes = done.changes.get(who, Counter())
    spent = 0 if decision.rules.fires_at_once(weapon) else -changes["loaded", weapon.name]
    scene = reversals.laid_on_scene(done)
    if spent or scene:
        yield consequences.giving_back(
            combatant=who, changes=(Change("loaded", weapon.name, spent),), laid=scene
        )
    lines = {logged.line for logged in done.log if is_rider(logged.event)}
    riders = done.part(one for one in done.log if one.line in lines or (one.corrects and lines))
    if paid := reversals.spending(riders, who):
        costs = (Change(*number, -n) for number, n in riders.changes.get(who, {}).items() if n < 0)
        yield consequences.giving_back(combatant=who, changes=tuple(costs), spent=paid)
    for other in _bystanders(done):
        if other != now:
            yield from reversals.reversal(decision, done, other)


def _same_save(done: ActionOutcome, was: str, now: str) -> SaveCorrection | None:
    for event in done.of(e.SavesCalled):
        if was in event.call.targets and not event.call.ends:
            return SaveCorrection(now, _as_rolled(done, event.call))
    return None


def _as_rolled(done: ActionOutcome, call: SaveCall) -> SaveCall:
    sums = next((d.roll.by_type() for d in done.of(e.DamageRolled) if d.subject == call.id), None)
    return replace(call, damage=expressions.fixed(sums)) if sums else call


def _same_effect(
    decision: Decision, done: ActionOutcome, was: str, now: str
) -> HarmCorrection | HealingCorrection:
    """The correction of an action that gave plain damage, healing or a condition."""
    amount = done.amount(was)
    if damages := [event for event in of_kind(e.DamageTaken, done.on(was)) if event.who == was]:
        first = damages[0].portions[0]
        dealt = (amount or 0) if done.restated(was) else first.rolled
        return HarmCorrection(now, damage={first.type: dealt}, qualities=damages[0].qualities)
    if amount is not None:
        return HealingCorrection(now, amount)
    laid = sorted(reversals.borne_by(done.laid, was), key=lambda effect: effect.name == CONCENTRATING)[:1]
    own = [replace(one, level=reversals.levels_added(decision, done, one) or one.level) for one in laid]
    return HarmCorrection(now, laid=reversals.laid_on(now, own))
