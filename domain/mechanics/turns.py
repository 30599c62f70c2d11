"""Whose turn it is. Everyone in the order gets exactly one turn a round, however it is reshuffled."""

from collections.abc import Iterator

from domain import events as e
from domain import fields
from domain.commands import (
    DelayTurn,
    EndFight,
    NextTurn,
    PausePlay,
    ReadyAction,
    ReclaimTurn,
    ResumePlay,
    StartFight,
)
from domain.mechanics import economy, effects, initiative, party, prompts, roster, saves
from domain.mechanics.handlers import handles
from domain.play import Play
from domain.refusal import Refusal
from domain.state import LAIR, READIED, Effect, Fight


def still_to_act(fight: Fight) -> Iterator[str]:
    """The rest of this round. One who delays and never asks to act goes last."""
    yield from fight.returning
    yield from (who for who in fight.order if who not in fight.acted)
    yield from fight.delaying


def _can_take_turn(play: Play, who: str) -> bool:
    if who == LAIR:
        return play.rules.lair_owner(play.fight) is not None
    return play[who].place == "present" and not play[who].defeated


def _advance(play: Play) -> None:
    """Start the next turn. With nobody able to take one, a round starts and the DM holds it."""
    if play.fight.round and _start_next_of_round(play):
        return
    play.emit(e.RoundStarted(play.fight.round + 1))
    effects.expire_unanchored(play)
    if not _start_next_of_round(play):
        play.emit(e.TurnStarted(()))


def _start_next_of_round(play: Play) -> bool:
    while (who := next(still_to_act(play.fight), None)) is not None:
        resumed = who in play.fight.acted
        if _can_take_turn(play, who):
            _start_turn(play, who, resumed=resumed)
            return True
        play.emit(e.TurnSkipped(who))
        if not resumed:
            effects.expire(play, "start", (who,))
        effects.expire(play, "end", (who,))
    return False


def _start_turn(play: Play, who: str, *, resumed: bool) -> None:
    fight = play.fight
    if resumed:
        play.emit(e.TurnStarted((who,), resumed=True))
        return
    group = initiative.group_of(fight, who)
    sharing = tuple(m for m in fight.order if m in group and m not in fight.acted and _can_take_turn(play, m))
    play.emit(e.TurnStarted(sharing))
    effects.expire(play, "start", sharing)
    for member in sharing:
        if member != LAIR:
            play.rules.turn_started(play, member)


def _end_turn(play: Play, ending: tuple[str, ...]) -> None:
    if not ending:
        return
    play.emit(e.TurnEnded(ending))
    effects.expire(play, "end", ending)
    for who in ending:
        if who != LAIR and _can_take_turn(play, who):
            saves.save_to_end(play, who)


def keep_going(play: Play) -> None:
    """After any command: begin once initiative is in, and pass on the turn of whoever has left."""
    if play.fight.phase != "running":
        return
    if LAIR not in play.fight.order and play.rules.lair_owner(play.fight):
        initiative.place(play, LAIR, initiative.LAIR_COUNT)
    fight = play.fight
    if not fight.round:
        if all(prompt.job.procedure != initiative.INITIATIVE.name for prompt in fight.prompts.values()):
            _advance(play)
    elif gone := tuple(who for who in fight.acting if who != LAIR and play[who].place == "gone"):
        _end_turn(play, gone)
        if not play.fight.acting:
            _advance(play)


@handles(StartFight)
def start_fight(play: Play, _: StartFight) -> None:
    play.require_dm("start the fight")
    if play.fight.phase != "preparing":
        raise Refusal("not-allowed", "The fight has already started.")
    present = [combatant.id for combatant in play.fight.present()]
    if not present:
        raise Refusal("not-allowed", "There is nobody to fight. Add a combatant first.")
    play.emit(e.FightStarted())
    roster.enter(play, present)


@handles(NextTurn)
def next_turn(play: Play, command: NextTurn) -> None:
    play.require_running()
    if not play.by_dm:
        economy.require_turn(play, play.actor(command))
    if play.fight.paused:
        play.emit(e.PlayResumed())
    # A player who shares a turn ends only their own part of it.
    _end_turn(play, tuple(who for who in play.fight.acting if play.runs(who)))
    if not play.fight.acting:
        _advance(play)


@handles(EndFight)
def end_fight(play: Play, _: EndFight) -> None:
    play.require_dm("end the fight")
    play.require_running()
    play.emit(e.FightEnded())
    while play.fight.prompts:
        prompts.cancel(play, next(iter(play.fight.prompts.values())))
    play.rules.fight_ended(play)
    party.end_passing_effects(play)


@handles(PausePlay, ResumePlay)
def pause_or_resume(play: Play, command: PausePlay | ResumePlay) -> None:
    play.require_dm("pause and resume play")
    play.require_running()
    pausing = isinstance(command, PausePlay)
    if pausing != play.fight.paused:
        play.emit(e.PlayPaused() if pausing else e.PlayResumed())


@handles(DelayTurn)
def delay_turn(play: Play, command: DelayTurn) -> None:
    play.require_running()
    actor, fight = play.actor(command), play.fight
    economy.require_turn(play, actor)
    if actor.id not in fight.acting:
        raise Refusal("not-allowed", f"{play.name(actor)} is not acting, so has no turn to delay.")
    if len(fight.acting) == 1 and not any(_can_take_turn(play, who) for who in still_to_act(fight)):
        raise Refusal(
            "not-allowed", f"{play.name(actor)} is already last in this round. Ready an action instead."
        )
    play.emit(e.TurnDelayed(actor.id))
    if not play.fight.acting:
        _advance(play)


@handles(ReclaimTurn)
def reclaim_turn(play: Play, command: ReclaimTurn) -> None:
    """One who delayed goes after the present turn, and keeps that place."""
    fight = play.fight
    named = command.target or command.actor
    delaying = [who for who in fight.delaying if play.runs(who)]
    who = play.own(play.find(named)).id if named else next(iter(delaying), "")
    if who not in delaying:
        raise Refusal(
            "not-allowed", f"{play.name(play[who])} is not delaying." if who else "Nobody is delaying."
        )
    play.emit(e.TurnReclaimed(who))
    others = [other for other in fight.order if other != who]
    ahead = [others.index(other) for other in (*fight.acting, *fight.returning)]
    if ahead and not play[who].creature.group:
        following = others[max(ahead) + 1 :]
        initiative.move(play, who, following[0] if following else "")


@handles(ReadyAction)
def ready_action(play: Play, command: ReadyAction) -> None:
    play.require_running()
    actor = play.actor(command)
    economy.require_turn(play, actor)
    economy.require_able(play, actor)
    economy.take(play, actor.id, "action")
    note = fields.NAME.read(command.trigger) if command.trigger.strip() else ""
    duration = effects.until(play.fight, "start", actor.id)
    effects.lay(play, actor.id, Effect("", READIED, source=actor.id, note=note, duration=duration))
