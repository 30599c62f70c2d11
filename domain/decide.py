"""From a command to its events. Pure: dice and ids come from the context."""

from collections.abc import Iterable, Mapping
from functools import cache

from domain.base import Document
from domain.commands import Command, CorrectAction
from domain.creatures import Arrival
from domain.deeds import Deed
from domain.events import FightCreated, only_blows
from domain.mechanics import (
    ammunition,
    attack_steps,
    attacks,
    conditions,
    corrections,
    damage,
    editing,
    equipping,
    free_rolls,
    initiative,
    knock_ons,
    moves,
    party,
    prompts,
    redoing,
    reloading,
    rests,
    roster,
    saves,
    turns,
)
from domain.mechanics.handlers import HANDLERS
from domain.play import Context, Play
from domain.procedures import Procedure
from domain.ruleset import Ruleset
from domain.settings import with_defaults
from domain.state import Fight

MECHANICS = (
    ammunition,
    attacks,
    conditions,
    damage,
    editing,
    equipping,
    free_rolls,
    moves,
    reloading,
    rests,
    turns,
)
"""Importing a mechanic registers its commands."""

_PROCEDURES = (
    attack_steps.ATTACK,
    attack_steps.EXTRA_DAMAGE,
    damage.HEALING,
    free_rolls.FREE_ROLL,
    initiative.INITIATIVE,
    knock_ons.GIVE_BACK,
    knock_ons.RESTORE_CONCENTRATION,
    knock_ons.STRIKE,
    party.WHICH_NUMBERS,
    redoing.RECORD,
    redoing.VERDICT,
    saves.SAVE,
    saves.AREA_DAMAGE,
)


@cache
def _procedures(rules: Ruleset) -> Mapping[str, Procedure]:
    return {procedure.name: procedure for procedure in (*_PROCEDURES, *rules.procedures)}


def begin(fight: Fight, context: Context) -> Play:
    return Play(fight, context, _procedures(context.rules))


def create(name: str, settings: Document, arrivals: Iterable[Arrival], context: Context) -> Play:
    play = begin(Fight(), context)
    play.emit(FightCreated(name, context.rules.name, with_defaults(settings, context.rules)))
    for arrival in arrivals:
        roster.bring_in(play, arrival)
    return play


def decide(fight: Fight, command: Command, context: Context) -> Play:
    """One command played out, with its events, or a `Refusal`. Undo and redo are `History`'s."""
    play = begin(fight, context)
    if command.force:
        play.require_dm("overrule the rules")
        play.forced = True
    if command.actor is not None:
        play.actor(command)
    HANDLERS[type(command)](play, command)
    return _settled(play)


def correct(fight: Fight, command: CorrectAction, deed: Deed, context: Context) -> Play:
    """A correction also needs to know what the action did, which the history tells."""
    play = begin(fight, context)
    corrections.correct(play, command, deed)
    return _settled(play)


def catch_up(fight: Fight, context: Context) -> Play | None:
    """What has happened to the party's characters outside this fight, if anything has."""
    play = begin(fight, context)
    party.catch_up(play)
    return _settled(play, is_update=True) if len(play.events) > 1 else None


def _settled(play: Play, *, is_update: bool = False) -> Play:
    play.answering = True
    if play.fight.prompts:
        prompts.cancel_moot(play)
    if not (play.fight.round and only_blows(play.events)):
        turns.keep_going(play)
    if (play.context.party.moved_on or play.context.party.busy) and not is_update:
        party.flag_reach(play)
    if not play.events:
        # Every accepted command is one step of undo.
        play.flag("", "Nothing changed.")
    return play
