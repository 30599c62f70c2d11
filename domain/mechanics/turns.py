"""Whose turn it is. Everyone in the order gets exactly one turn a round, however it is reshuffled."""

from collections.abc import Iterator

from domain import fields, names
from domain.engine import triggers
from domain.engine.decision import Decision, handles
from domain.engine.procedures import Procedure, Task, has_left, run
from domain.mechanics import economy, effects, initiative, moments, open_saves, party, prompts, roster, saves
from domain.model import commands
from domain.model import events as e
from domain.model.state import DEAD, LAIR, READIED, Effect, Fight, Job
from domain.refusal import Refusal


def still_to_act(fight: Fight) -> Iterator[str]:
    """Who is still to act this round, in order. One who delays and never asks to act goes last."""
    yield from fight.returning
    yield from (who for who in fight.order if who not in fight.acted)
    yield from fight.delaying


def _can_take_turn(decision: Decision, who: str) -> bool:
    if who == LAIR:
        return decision.rules.lair_owner(decision.fight) is not None
    combatant = decision[who]
    if combatant.place != "present":
        return False
    return (
        not combatant.defeated
        or triggers.is_falling(decision.fight, who)
        or moments.rises(decision, combatant)
    )


def _advance(decision: Decision) -> None:
    """Start the next turn. If nobody can take one, a round starts in which the turn is the DM's."""
    if decision.fight.round and _start_next_of_round(decision):
        return
    decision.emit(e.RoundStarted(decision.fight.round + 1))
    effects.expire_unanchored(decision)
    for combatant in decision.fight.present() if decision.fight.round == 1 else ():
        triggers.FIGHT_STARTED.fire(decision, combatant.id)
    if not _start_next_of_round(decision):
        decision.emit(e.TurnStarted(()))


def _start_next_of_round(decision: Decision) -> bool:
    while (who := next(still_to_act(decision.fight), None)) is not None:
        resumed = who in decision.fight.acted
        if _can_take_turn(decision, who):
            _start_turn(decision, who)
            return True
        decision.emit(e.TurnSkipped(who))
        if who != LAIR and decision[who].place == "present" and moments.can_rise(decision, decision[who]):
            _fail_to_rise(decision, who)
        if not resumed:
            effects.expire(decision, "start", (who,))
            moments.of_source(decision, who, "source-turn-start")
        moments.of_source(decision, who, "source-turn-end")
        effects.expire(decision, "end", (who,))
    return False


def _fail_to_rise(decision: Decision, who: str) -> None:
    """One who could get up from 0 hit points dies if it starts a turn there, and something prevents that."""
    effects.ensure(decision, who, DEAD, "could not recover")
    triggers.CHANGED.fire(decision, who)


def _start_turn(decision: Decision, who: str) -> None:
    fight = decision.fight
    if who in fight.acted:
        decision.emit(e.TurnStarted((who,), resumed=True))
        return
    group = [m for m in initiative.group_of(fight, who) if m in fight.order and m not in fight.acted]
    sharing = tuple(sorted((m for m in group if _can_take_turn(decision, m)), key=fight.order.index))
    decision.emit(e.TurnStarted(sharing))
    effects.expire(decision, "start", sharing)
    for member in sharing:
        if member != LAIR:
            run(decision, Job(TURN_START.name, member))


def _begin(task: Task) -> None:
    """What the rules do as a turn starts. Its questions are no more deeply nested than the turn itself."""
    decision = task.decision
    decision.depth = task.depth
    who, asked = task.job.who, len(decision.fight.prompts)
    was_out = decision[who].defeated
    if was_out and not moments.rises(decision, decision[who]):
        return
    triggers.TURN_STARTED.fire(decision, who)
    if was_out and decision[who].defeated and len(decision.fight.prompts) == asked:
        _fail_to_rise(decision, who)


TURN_START = Procedure[Job](
    "turn-start",
    (("wait", lambda task: open_saves.hold_back(task, "start of turn", task.job.who)), ("begin", _begin)),
    moot=has_left,
)


def _end_turn(decision: Decision, ending: tuple[str, ...]) -> None:
    if not ending:
        return
    decision.emit(e.TurnEnded(ending))
    for who in ending:
        if who != LAIR and _can_take_turn(decision, who):
            triggers.TURN_ENDED.fire(decision, who)
    effects.expire(decision, "end", ending)
    for who in ending:
        if who != LAIR and _can_take_turn(decision, who):
            saves.save_to_end(decision, who)


def keep_going(decision: Decision) -> None:
    """After any command: begin once initiative is in, and pass on the turn of whoever has left."""
    if decision.fight.phase != "running":
        return
    if LAIR not in decision.fight.order and decision.rules.lair_owner(decision.fight):
        initiative.place(decision, LAIR, initiative.LAIR_COUNT)
    fight = decision.fight
    if not fight.round:
        if all(prompt.job.procedure != initiative.INITIATIVE.name for prompt in fight.prompts.values()):
            _advance(decision)
    elif gone := tuple(who for who in fight.acting if who != LAIR and decision[who].place == "gone"):
        _end_turn(decision, gone)
        if not decision.fight.acting:
            _advance(decision)


@handles(commands.StartFight)
def start_fight(decision: Decision, _: commands.StartFight) -> None:
    decision.require_dm("start the fight")
    if decision.fight.phase != "preparing":
        raise Refusal("not-allowed", "The fight has already started.")
    present = [combatant.id for combatant in decision.fight.present()]
    if not present:
        raise Refusal("not-allowed", "There is nobody to fight. Add a combatant first.")
    decision.emit(e.FightStarted())
    roster.enter(decision, present)


@handles(commands.NextTurn)
def next_turn(decision: Decision, command: commands.NextTurn) -> None:
    decision.require_running()
    if not decision.by_dm:
        economy.require_turn(decision, decision.actor(command))
    if not decision.fight.round and not any(
        _can_take_turn(decision, who) for who in decision.fight.order if who != LAIR
    ):
        _skip_initiative(decision)
        return
    if decision.fight.paused:
        decision.emit(e.PlayResumed())
    # A player who shares a turn ends only their own part of it.
    _end_turn(decision, tuple(who for who in decision.fight.acting if decision.runs(who)))
    if not decision.fight.acting:
        _advance(decision)


def _skip_initiative(decision: Decision) -> None:
    """Nobody could act yet. If the DM insists, the open rolls are cancelled, so the first round begins."""
    fight = decision.fight
    rolls = [p for p in fight.prompts.values() if p.job.procedure == initiative.INITIATIVE.name]
    awaited = [decision.name(decision[prompt.job.who]) for prompt in rolls]
    whom = names.listed(awaited) if len(awaited) <= 4 else f"{len(awaited)} combatants"
    decision.forbid("not-allowed", f"The first round waits for the initiative of {whom}.")
    for prompt in rolls:
        prompts.cancel(decision, prompt)


@handles(commands.EndFight)
def end_fight(decision: Decision, _: commands.EndFight) -> None:
    decision.require_dm("end the fight")
    decision.require_running()
    decision.emit(e.FightEnded())
    prompts.cancel_all(decision)
    for combatant in decision.fight.present():
        triggers.FIGHT_ENDED.fire(decision, combatant.id)
    party.end_passing_effects(decision)


@handles(commands.PausePlay, commands.ResumePlay)
def pause_or_resume(decision: Decision, command: commands.PausePlay | commands.ResumePlay) -> None:
    decision.require_dm("pause and resume play")
    decision.require_running()
    pausing = isinstance(command, commands.PausePlay)
    if pausing != decision.fight.paused:
        decision.emit(e.PlayPaused() if pausing else e.PlayResumed())


@handles(commands.DelayTurn)
def delay_turn(decision: Decision, command: commands.DelayTurn) -> None:
    decision.require_running()
    actor, fight = decision.actor(command), decision.fight
    economy.require_turn(decision, actor)
    name = decision.name(actor)
    if actor.id not in fight.acting:
        raise Refusal("not-allowed", f"{name} is not acting, so has no turn to delay.")
    if len(fight.acting) == 1 and not any(_can_take_turn(decision, who) for who in still_to_act(fight)):
        raise Refusal("not-allowed", f"{name} is already last in this round. Ready an action instead.")
    decision.emit(e.TurnDelayed(actor.id))
    if not decision.fight.acting:
        _advance(decision)


@handles(commands.ReclaimTurn)
def reclaim_turn(decision: Decision, command: commands.ReclaimTurn) -> None:
    """One who delayed goes after the present turn, and keeps that place."""
    fight = decision.fight
    named = command.target or command.actor
    delaying = [who for who in fight.delaying if decision.runs(who)]
    who = decision.own(decision.find(named)).id if named else next(iter(delaying), "")
    if who not in delaying:
        why = f"{decision.name(decision[who])} is not delaying." if who else "Nobody is delaying."
        raise Refusal("not-allowed", why)
    decision.emit(e.TurnReclaimed(who))
    others = [other for other in fight.order if other != who]
    ahead = [others.index(other) for other in (*fight.acting, *fight.returning)]
    if ahead and not decision[who].creature.group:
        following = others[max(ahead) + 1 :]
        initiative.move(decision, who, following[0] if following else "")


@handles(commands.ReadyAction)
def ready_action(decision: Decision, command: commands.ReadyAction) -> None:
    decision.require_running()
    actor = decision.actor(command)
    economy.take_own_action(decision, actor)
    note = fields.NAME.read(command.trigger) if command.trigger.strip() else ""
    duration = effects.until(decision.fight, "start", actor.id)
    effects.lay(decision, actor.id, Effect("", READIED, source=actor.id, note=note, duration=duration))
