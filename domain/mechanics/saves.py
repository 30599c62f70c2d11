"""Saves: every target is asked at once, and each is settled as soon as it can be."""

from msgspec.structs import replace

from domain import dice, vocabulary
from domain.commands import CallSaves
from domain.dice import Plan, Reason
from domain.events import DamageRolled, SaveRolled, SavesCalled, SaveSettled
from domain.mechanics import conditions, effects, recounts
from domain.mechanics.handlers import handles
from domain.play import Play
from domain.procedures import Procedure, Task, run
from domain.refusal import Refusal
from domain.rolls import Roll
from domain.situation import Blow
from domain.state import DM, Effect, Fight, Job, SaveCall, SaveEnds, Typed

_NOTHING_TYPED = Typed()
_MAGICAL = "magical"


def call_for(
    play: Play, call: SaveCall, rolls: Typed = _NOTHING_TYPED, typed_damage: Typed = _NOTHING_TYPED
) -> None:
    """Ask for the saves, then for the damage. Typed faces go to the targets in their order."""
    call = replace(call, id=play.context.new_id("s"))
    play.emit(SavesCalled(call))
    for who in call.targets:
        plan = play.rules.save_roll(play[who], call)
        needed = 0 if isinstance(plan, str) else sum(term.count for term in plan.terms)
        needed = len(rolls.faces) if who == call.targets[-1] else needed
        # Whoever calls for a save does not choose how a player rolls it.
        own = replace(rolls, faces=rolls.faces[:needed], dice=None if play[who].is_character else rolls.dice)
        run(play, Job(SAVE.name, who, call.id, roll=own))
        rolls = replace(rolls, faces=rolls.faces[needed:], total=None, natural=None)
    ask_for_damage(play, call, typed_damage)


def ask_for_damage(play: Play, call: SaveCall, typed_damage: Typed) -> None:
    if call.damage is not None:
        # To ask a player for the damage would tell them of targets that they cannot see.
        roller = call.source if call.source and any(play[who].seen for who in call.targets) else DM
        run(play, Job(AREA_DAMAGE.name, roller, call.id, damage=typed_damage))


def title(call: SaveCall) -> str:
    return f"{call.ability.capitalize()} save"


def _roll(task: Task) -> None:
    play, who = task.play, task.job.who
    call = play.fight.saves[task.job.subject].call
    plan = play.rules.save_roll(play[who], call)
    if isinstance(plan, str):
        play.emit(SaveRolled(call.id, who, passed=False, reason=plan))
    else:
        roll = task.roll(who, "save", title(call), plan)
        play.emit(judged(call, who, roll))
        effects.use_up(play, who, "save")


def judged(call: SaveCall, who: str, roll: Roll) -> SaveRolled:
    return SaveRolled(call.id, who, roll.total >= (call.dc or 0), roll)


def go_on_with(play: Play, call: SaveCall, who: str, roll: Roll) -> None:
    """A save with a corrected roll, from the step that follows the rolling."""
    play.emit(judged(call, who, roll))
    run(play, Job(SAVE.name, who, call.id, step=play.procedures[SAVE.name].after("roll")))


def _settle(play: Play, call_id: str, who: str) -> None:
    saves = play.fight.saves[call_id]
    call, passed = saves.call, saves.passed[who]
    if play[who].place == "gone":
        _drop(play, call_id, who)
        return
    hurt = call.damage is not None and (call.half or call.full or not passed)
    if hurt and saves.damage is None:
        return
    if hurt and saves.damage is not None and saves.damage.parts:
        blow = Blow(play[who], call.source, call.id, call.qualities, halved=passed and not call.full)
        recounts.deal(play, blow, saves.damage.by_type())
    if call.on_fail and not passed and effects.is_held(play.fight, call.on_fail):
        effects.lay(play, who, call.on_fail)
    if passed == (call.ends_on == "success"):
        for effect in play[who].effects:
            if effect.id == call.ends:
                effects.end(play, who, effect, "saved" if passed else "failed the save")
    _drop(play, call_id, who)


def _is_open(fight: Fight, call_id: str, who: str) -> bool:
    return call_id in fight.saves and who not in fight.saves[call_id].settled


def _drop(play: Play, call_id: str, who: str) -> None:
    if _is_open(play.fight, call_id, who):
        play.emit(SaveSettled(call_id, who))


def _save_is_moot(fight: Fight, job: Job) -> bool:
    if not _is_open(fight, job.subject, job.who):
        return True
    ends = fight.saves[job.subject].call.ends
    return bool(ends) and all(effect.id != ends for effect in fight.combatants[job.who].effects)


SAVE = Procedure(
    "save",
    (("roll", _roll), ("settle", lambda task: _settle(task.play, task.job.subject, task.job.who))),
    moot=_save_is_moot,
    abandon=lambda play, job: _drop(play, job.subject, job.who),
)


def _roll_damage(task: Task) -> None:
    play, job = task.play, task.job
    call = play.fight.saves[job.subject].call
    assert call.damage is not None
    roll = task.roll(
        job.who, "damage", f"{call.name} damage" if call.name else "Damage", call.damage, "damage"
    )
    _land(play, call, job.who, roll)


def _land(play: Play, call: SaveCall, roller: str, roll: Roll) -> None:
    play.emit(DamageRolled(call.id, roller, roll))
    undecided = {p.job.who for p in play.fight.prompts.values() if p.job.subject == call.id}
    for who in call.targets:
        if who not in undecided and _is_open(play.fight, call.id, who):
            _settle(play, call.id, who)


def _go_on_without(play: Play, job: Job) -> None:
    """The DM rolls for one who has left. If the roll is withdrawn, the saves go on with no damage."""
    saves = play.fight.saves.get(job.subject)
    if saves is not None and job.who != DM and play[job.who].place == "gone":
        run(play, replace(job, who=DM))
    elif saves is not None:
        _land(play, saves.call, job.who, Roll(0, "auto"))


AREA_DAMAGE = Procedure(
    "area-damage",
    (("roll", _roll_damage),),
    moot=lambda fight, job: job.subject not in fight.saves,
    abandon=_go_on_without,
)


def on_failure(
    play: Play, call: SaveCall, condition: str, rounds: int | None, *, repeat: bool, parent: str
) -> Effect | None:
    if not condition:
        return None
    name, level = conditions.read_name(play, condition)
    duration = effects.for_rounds(play.fight, rounds) if rounds else None
    save = SaveEnds(call.ability, call.dc or 0, _MAGICAL in call.qualities) if repeat else None
    return Effect("", name, level, call.source, duration=duration, save=save, parent=parent)


def save_to_end(play: Play, who: str) -> None:
    """As a turn ends, its owner saves against each effect that a save ends."""
    for effect in play[who].effects:
        if effect.save is not None:
            ability, dc = effect.save.ability, effect.save.dc
            call = SaveCall(
                "",
                (who,),
                ability,
                dc,
                effect.name,
                effect.source,
                qualities=(_MAGICAL,) if effect.save.magical else (),
                ends=effect.id,
                ends_on="success",
                secret=effect.secret,
            )
            call_for(play, call)


def described(play: Play, command: CallSaves) -> SaveCall:
    """The call that a `save` command makes, short of what it lays on a failure."""
    play.require_dm("call for a save")
    source = conditions.source_of(play, command, command.on_fail)
    plan = None
    if command.damage_roll:
        kind = vocabulary.read_damage_type(play.rules, command.damage_type)
        plan = Plan(dice.typed(dice.parse(vocabulary.typed_dice(play.rules).read(command.damage_roll)), kind))
    elif command.half or command.damage_type or command.damage or command.damage_total is not None:
        raise Refusal("invalid", "There is no damage to roll. Give it with --damage-roll DICE.")
    if not command.on_fail and (command.rounds or command.repeat or command.concentration):
        raise Refusal("invalid", "There is no condition to last. Give it with --on-fail CONDITION.")
    reasons = [Reason("given", "advantage")] * command.advantage
    reasons += [Reason("given", "disadvantage")] * command.disadvantage
    return SaveCall(
        "",
        tuple(play.joined(target).id for target in play.find_all(command.targets)),
        vocabulary.ABILITY.read(command.ability),
        command.dc,
        source=source.id if source else "",
        cover=command.cover,
        reasons=tuple(reasons),
        damage=plan,
        qualities=(_MAGICAL,) if command.magical else (),
        half=command.half,
    )


@handles(CallSaves)
def call_saves(play: Play, command: CallSaves) -> None:
    call = described(play, command)
    if command.on_fail:
        source = play.fight.combatants.get(call.source)
        parent = conditions.held_by(play, source, command.on_fail, required=command.concentration)
        effect = on_failure(play, call, command.on_fail, command.rounds, repeat=command.repeat, parent=parent)
        call = replace(call, on_fail=effect)
    call_for(play, call, play.typed_roll(command), play.typed_damage(command))
