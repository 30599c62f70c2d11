"""From a command to its events. Pure: dice and ids come from the context."""

from collections.abc import Iterable, Mapping
from functools import cache
from typing import Any

from domain.base import Document
from domain.corrections import attack_again, consequences, correcting, recounts, redoing  # noqa: F401
from domain.engine.decision import HANDLERS, Context, Decision
from domain.engine.procedures import Procedure, end_a_wait
from domain.engine.ruleset import Ruleset
from domain.engine.settings import with_defaults
from domain.mechanics import (  # noqa: F401 - importing a mechanic registers its commands
    ammunition,
    attack_steps,
    attacks,
    casting,
    checks,
    conditions,
    damage,
    damage_offers,
    editing,
    equipping,
    falls,
    free_rolls,
    held_commands,
    initiative,
    lasting,
    muting,
    nodes,
    party,
    portraits,
    prompts,
    reactions,
    reloading,
    rests,
    roster,
    saves,
    turns,
    using,
    written_triggers,
)
from domain.model.commands import Command
from domain.model.creatures import Arrival
from domain.model.events import FightCreated
from domain.model.state import Fight

_PROCEDURES: tuple[Procedure[Any], ...] = (
    attack_steps.ATTACK,
    attack_steps.EXTRA_DAMAGE,
    *nodes.PROCEDURES,
    falls.FALLING,
    free_rolls.FREE_ROLL,
    initiative.INITIATIVE,
    consequences.GIVE_BACK,
    consequences.RESTORE_CONCENTRATION,
    consequences.APPLY,
    party.WHICH_NUMBERS,
    redoing.RECORD,
    reactions.REACTION,
    damage_offers.INCOMING,
    damage_offers.TAKEN,
    held_commands.HELD,
    saves.SAVE,
    saves.AREA_DAMAGE,
    turns.TURN_START,
    using.USE,
    written_triggers.NEAR,
)


@cache
def _procedures(rules: Ruleset) -> Mapping[str, Procedure[Any]]:
    own = {procedure.name: procedure for procedure in (*_PROCEDURES, *rules.procedures)}
    return own | {again.name: again for again in attack_again.procedures(own[attack_steps.ATTACK.name])}


def begin(fight: Fight, context: Context) -> Decision:
    return Decision(fight, context, _procedures(context.rules), recounts.deal)


def create(name: str, settings: Document, arrivals: Iterable[Arrival], context: Context) -> Decision:
    decision = begin(Fight(), context)
    decision.emit(FightCreated(name, context.rules.name, with_defaults(settings, context.rules)))
    for arrival in arrivals:
        roster.bring_in(decision, arrival)
    return decision


def decide(fight: Fight, command: Command, context: Context) -> Decision:
    """One command played out, with its events, or a `Refusal`. Undo and redo are `History`'s."""
    return held_commands.decide(begin(fight, context), command, _play)


def _play(decision: Decision, command: Command) -> Decision:
    if command.force:
        decision.require_dm("overrule the rules")
        decision.forced = True
    if command.actor is not None:
        decision.actor(command)
    HANDLERS[type(command)](decision, command)
    return _finish(decision)


def preview(fight: Fight, command: Command, context: Context) -> Decision:
    """As `decide`, for the DM's eyes alone: the command is not held for a creature's answer."""
    return _play(begin(fight, context), command)


def catch_up(fight: Fight, context: Context) -> Decision | None:
    """The events that bring this fight's characters up to date with the party, if any differ."""
    decision = begin(fight, context)
    party.catch_up(decision)
    return _finish(decision, is_update=True) if len(decision.events) > 1 else None


def _finish(decision: Decision, *, is_update: bool = False) -> Decision:
    """What follows every command: needless prompts are cancelled, the turn moves on, and waits end."""
    decision.answering = True
    prompts.cancel_moot(decision)
    turns.keep_going(decision)
    while end_a_wait(decision):
        prompts.cancel_moot(decision)
    if not is_update:
        lasting.end_idle_concentrations(decision)
        party.flag_other_fights(decision)
    if not decision.events:
        # Every accepted command is one step of undo.
        decision.flag("", "Nothing changed.")
    return decision
