"""Saves: every target is asked at once, and each is settled as soon as it can be."""

from msgspec.structs import replace

from domain.dice import expressions
from domain.dice.expressions import Plan, edges
from domain.dice.rolls import Roll
from domain.engine import bonuses, triggers, vocabulary
from domain.engine.decision import Decision, handles
from domain.engine.modifiers import Passes
from domain.engine.procedures import Procedure, Task, run
from domain.engine.situation import IncomingDamage
from domain.mechanics import conditions, damage_offers, effects, falls, offers, once, open_saves
from domain.model.commands import CallSaves
from domain.model.events import DamageRolled, SaveRolled, SavesCalled, SaveSettled
from domain.model.state import (
    DEAD,
    DM,
    Cue,
    Effect,
    Fight,
    Job,
    NodesJob,
    RollInput,
    RollJob,
    SaveCall,
    SaveEnds,
)
from domain.refusal import Refusal

_NOTHING_TYPED = RollInput()
MAGICAL = "magical"


def call_for(
    decision: Decision,
    call: SaveCall,
    rolls: RollInput = _NOTHING_TYPED,
    typed_damage: RollInput = _NOTHING_TYPED,
) -> None:
    """Ask for the saves, then for the damage. Typed faces go to the targets in their order."""
    call = replace(call, id=decision.context.new_id("s"))
    decision.emit(SavesCalled(call))
    for who in call.targets:
        plan = decision.rules.save_roll(decision.fight, decision[who], call)
        needed = 0 if isinstance(plan, str) else sum(term.count for term in plan.terms)
        needed = len(rolls.faces) if who == call.targets[-1] else needed
        # Whoever calls for a save does not choose how a player rolls it.
        dice = None if decision[who].is_played else rolls.dice
        own = replace(rolls, faces=rolls.faces[:needed], dice=dice)
        run(decision, RollJob(SAVE.name, who, call.id, roll=own))
        rolls = replace(rolls, faces=rolls.faces[needed:], total=None, natural=None)
    ask_for_damage(decision, call, typed_damage)


def ask_for_damage(decision: Decision, call: SaveCall, typed_damage: RollInput) -> None:
    if call.damage is not None:
        # To ask a player for the damage would tell them of targets that they cannot see.
        roller = call.source if call.source and any(decision[who].seen for who in call.targets) else DM
        run(decision, RollJob(AREA_DAMAGE.name, roller, call.id, roll=typed_damage))


def _wait_for_saves(task: Task) -> None:
    open_saves.hold_back(task, task.decision.fight.saves[task.job.subject].call.title, task.job.who)


def _roll(task: Task) -> None:
    decision, who = task.decision, task.job.who
    call = decision.fight.saves[task.job.subject].call
    plan = decision.rules.save_roll(decision.fight, decision[who], call)
    applied = bonuses.on_roll_for(
        decision.rules, decision.rules.test_for(decision.fight, decision[who], call)
    )
    if isinstance(plan, str):
        decision.emit(SaveRolled(call.id, who, passed=isinstance(plan, Passes), reason=str(plan)))
        once.use_up(decision, bonuses.doing(applied, "succeeds" if isinstance(plan, Passes) else "fails"))
    else:
        roll = task.roll(who, "save", call.title, plan)
        decision.emit(judged(call, who, roll))
        once.use_up(decision, [borne for borne in applied if borne.bonus.does != "evade"])


def _offer_second_chances(task: Task) -> None:
    fight, job = task.decision.fight, task.job
    if fight.choosers:
        call = fight.saves[job.subject].call
        offers.make(task, Cue("fails-check" if call.check else "fails-save", job.who, call.source, call.id))


def judged(call: SaveCall, who: str, roll: Roll) -> SaveRolled:
    return SaveRolled(call.id, who, roll.total >= (call.dc or 0), roll)


def _settle_once_dealt(task: Task) -> None:
    damage_offers.wait_for_damage(task, task.job.who, "save")
    saves = task.decision.fight.saves[task.job.subject]
    if saves.damage is not None and task.job.who not in saves.taken:
        falls.hold_back(task, "damage", task.job.who)
    _settle(task.decision, task.job.subject, task.job.who)


def _settle(decision: Decision, call_id: str, who: str) -> None:
    saves = decision.fight.saves[call_id]
    call, passed = saves.call, saves.passed[who]
    if decision[who].place == "gone":
        _drop(decision, call_id, who)
        return
    if call.deals_damage(passed=passed):
        if saves.damage is None:
            return
        if saves.damage.parts and who not in saves.taken:
            halved = passed and not call.full
            incoming = IncomingDamage(decision[who], call.source, call.id, call.qualities, halved=halved)
            decision.deal(decision, incoming, saves.damage.by_type())
            if damage_offers.is_pending(decision.fight, call_id, who):
                run(decision, Job(SAVE.name, who, call_id, "settle"))
                return
    if call.on_fail and not passed and effects.is_held(decision.fight, call.on_fail):
        effects.lay(decision, who, call.on_fail)
    if passed == (call.ends_on == "success"):
        reason = "saved" if passed else "failed the save"
        effects.end_where(decision, who, lambda effect: effect.id == call.ends, reason)
    if job := call.on_success if passed else call.on_failure:
        roll = saves.rolls.get(who)
        short = call.dc - roll.total if roll and call.dc is not None and not passed else None
        job = replace(job, targets=job.targets or (who,), failed_by=short)
        run(decision, _with_damage(decision, call, job, (who,)))
    if passed and not call.check:
        triggers.SAVED.fire(decision, who, call)
    _drop(decision, call_id, who)


def _with_damage(decision: Decision, call: SaveCall, job: NodesJob, targets: tuple[str, ...]) -> NodesJob:
    """The job, knowing what the call's damage took from these targets."""
    saves = decision.fight.saves.get(call.id)
    if call.damage is None or saves is None:
        return job
    return replace(job, dealt={who: saves.taken.get(who, {}) for who in targets})


def _is_open(fight: Fight, call_id: str, who: str) -> bool:
    return call_id in fight.saves and who not in fight.saves[call_id].settled


def _drop(decision: Decision, call_id: str, who: str) -> None:
    """The nodes that follow a save are performed once its last target is settled."""
    if not _is_open(decision.fight, call_id, who):
        return
    call = decision.fight.saves[call_id].call
    afterwards = call.afterwards and _with_damage(decision, call, call.afterwards, call.targets)
    decision.emit(SaveSettled(call_id, who))
    if afterwards and call_id not in decision.fight.saves:
        run(decision, afterwards)


def _save_is_moot(fight: Fight, job: Job) -> bool:
    if not _is_open(fight, job.subject, job.who):
        return True
    call = fight.saves[job.subject].call
    if (call.on_success or call.on_failure) and fight.combatants[job.who].has(DEAD):
        return True
    ends = call.ends
    return bool(ends) and all(effect.id != ends for effect in fight.combatants[job.who].effects)


SAVE = Procedure(
    "save",
    (
        ("wait", _wait_for_saves),
        ("roll", _roll),
        ("second-chance", _offer_second_chances),
        ("settle", _settle_once_dealt),
    ),
    moot=_save_is_moot,
    abandon=lambda decision, job: _drop(decision, job.subject, job.who),
)


def _roll_damage(task: Task) -> None:
    decision, job = task.decision, task.job
    call = decision.fight.saves[job.subject].call
    assert call.damage is not None
    roll = task.roll(job.who, "damage", f"{call.name} damage" if call.name else "Damage", call.damage)
    _land(decision, call, job.who, roll)


def _land(decision: Decision, call: SaveCall, roller: str, roll: Roll) -> None:
    decision.emit(DamageRolled(call.id, roller, roll))
    undecided = {job.who for job in decision.fight.stopped_jobs() if job.subject == call.id}
    for who in call.targets:
        if who not in undecided and _is_open(decision.fight, call.id, who):
            if triggers.is_falling(decision.fight, who):
                run(decision, Job(SAVE.name, who, call.id, "settle"))
            else:
                _settle(decision, call.id, who)


def _go_on_without(decision: Decision, job: Job) -> None:
    """The DM rolls the damage of a creature that has left. If the roll is cancelled, there is no damage."""
    saves = decision.fight.saves.get(job.subject)
    if saves is not None and job.who != DM and decision[job.who].place == "gone":
        run(decision, replace(job, who=DM))
    elif saves is not None:
        _land(decision, saves.call, job.who, Roll(0, "auto"))


AREA_DAMAGE = Procedure(
    "area-damage",
    (("roll", _roll_damage),),
    moot=lambda fight, job: job.subject not in fight.saves,
    abandon=_go_on_without,
)


def with_effect(call: SaveCall, effect: Effect, *, repeat: bool) -> SaveCall:
    """The call with the effect that a failure lays. With `repeat`, the same save can end that effect."""
    ends = SaveEnds(call.ability, call.dc or 0, MAGICAL in call.qualities) if repeat else None
    return replace(call, on_fail=replace(effect, save=ends))


def save_to_end(decision: Decision, who: str) -> None:
    """As a turn ends, its owner saves against each effect that a save ends."""
    for effect in decision[who].effects:
        if effect.save is not None:
            ability, dc = effect.save.ability, effect.save.dc
            call = SaveCall(
                "",
                (who,),
                ability,
                dc,
                effect.name,
                effect.source,
                qualities=(MAGICAL,) if effect.save.magical else (),
                ends=effect.id,
                ends_on="success",
                secret=effect.secret,
            )
            call_for(decision, call)


def described(decision: Decision, command: CallSaves) -> SaveCall:
    """The call that a `save` command makes, without the effect that a failure lays."""
    decision.require_dm("call for a save")
    source = conditions.source_of(decision, command, command.on_fail)
    plan = None
    if command.damage_roll:
        kind = vocabulary.read_damage_type(decision.rules, command.damage_type)
        dice = vocabulary.typed_dice(decision.rules).read(command.damage_roll)
        plan = Plan(expressions.of_type(dice, kind))
    elif command.half or command.damage_type or command.damage or command.damage_total is not None:
        raise Refusal("invalid", "There is no damage to roll. Give it with --damage-roll DICE.")
    if not command.on_fail and (command.rounds or command.repeat or command.concentration):
        raise Refusal("invalid", "There is no condition to last. Give it with --on-fail CONDITION.")
    return SaveCall(
        "",
        tuple(decision.joined(target).id for target in decision.find_all(command.targets)),
        vocabulary.ABILITY.read(command.ability),
        command.dc,
        source=source.id if source else "",
        cover=command.cover,
        reasons=edges("given", command.advantage, command.disadvantage),
        damage=plan,
        qualities=(MAGICAL,) if command.magical else (),
        half=command.half,
    )


@handles(CallSaves)
def call_saves(decision: Decision, command: CallSaves) -> None:
    call = described(decision, command)
    if command.on_fail:
        source = decision.fight.combatants.get(call.source)
        parent = conditions.held_by(decision, source, command.on_fail, required=command.concentration)
        effect = conditions.named(decision, command.on_fail, call.source, command.rounds, parent)
        call = with_effect(call, effect, repeat=command.repeat)
    call_for(decision, call, decision.typed_roll(command), decision.typed_damage(command))
