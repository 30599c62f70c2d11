"""The commands that lay and clear conditions."""

import re

from domain import fields, names, vocabulary
from domain.commands import AddCondition, ClearCondition, Concentrate
from domain.creatures import Bonus
from domain.mechanics import economy, effects
from domain.mechanics.handlers import handles
from domain.play import Play
from domain.refusal import Refusal, quoted
from domain.state import CONCENTRATING, SURPRISED, Combatant, Duration, Edge, Effect, SaveEnds


@handles(AddCondition)
def add_condition(play: Play, command: AddCondition) -> None:
    targets = [play.own(target) for target in play.find_all(command.targets)]
    if command.secret:
        play.require_dm("lay a secret condition")
    name, level = read_name(play, command.name)
    source = play.actor_if_any(command)
    bonuses: tuple[Bonus, ...] = ()
    if command.bonus:
        bonuses = (
            Bonus(name.capitalize(), vocabulary.typed_dice(play.rules).read(command.bonus), command.to),
        )
    duration = _duration(play, command)
    for target in targets:
        if name == CONCENTRATING:
            effects.concentrate(play, target.id, "")
            continue
        effect = Effect(
            "",
            name,
            level if command.level is None else command.level,
            source.id if source else "",
            duration=duration or (effects.until(play.fight, "end", target.id) if name == SURPRISED else None),
            save=_save_ends(command.save),
            parent=held_by(play, source, name, required=command.concentration),
            bonuses=bonuses,
            secret=command.secret,
        )
        effects.lay(play, target.id, effect)


def read_name(play: Play, typed: str) -> tuple[str, int | None]:
    """A condition's name, and the level if one follows it: `exhaustion 2`."""
    written: str = vocabulary.CONDITION.read(typed)
    found = re.fullmatch(r"(.+) (-?[0-9]{1,3})", written)
    name = found[1] if found else written
    return names.exactly(name, play.rules.conditions) or name, int(found[2]) if found else None


def held_by(play: Play, source: Combatant | None, name: str, *, required: bool) -> str:
    """The concentration that an effect hangs on: when asked for, or when it bears the spell's name."""
    held = play[source.id].effect(CONCENTRATING) if source else None
    if held and (required or names.fold(held.note) == names.fold(name)):
        return held.id
    if not required:
        return ""
    if source is None:
        raise Refusal("invalid", "Say who concentrates, with --as NAME.")
    return effects.concentrate(play, source.id, name)


def _duration(play: Play, command: AddCondition) -> Duration | None:
    if not command.until:
        return effects.for_rounds(play.fight, command.rounds) if command.rounds else None
    word, _, anchor = command.until.partition(":")
    if names.fold(word) not in ("start", "end") or not anchor:
        raise Refusal("invalid", f"--until takes start:NAME or end:NAME, not {quoted(command.until)}.")
    edge: Edge = "start" if names.fold(word) == "start" else "end"
    next_turn = effects.until(play.fight, edge, play.find(anchor).id)
    return Duration(next_turn.round + (command.rounds or 1) - 1, next_turn.anchor, edge)


def _save_ends(typed: str) -> SaveEnds | None:
    if not typed:
        return None
    ability, _, dc = typed.partition(":")
    if not re.fullmatch(r"[0-9]{1,3}", dc):
        raise Refusal("invalid", f"--save takes ABILITY:DC, such as con:13, not {quoted(typed)}.")
    return SaveEnds(vocabulary.ABILITY.read(ability), int(dc))


@handles(ClearCondition)
def clear_condition(play: Play, command: ClearCondition) -> None:
    targets = [play.own(target) for target in play.find_all(command.targets)]
    borne = [
        (t.id, effect) for t in targets for effect in t.effects if play.sender.is_dm or not effect.secret
    ]
    ending = [(who, effect) for who, effect in borne if effect.id == command.name]
    if not ending:
        present = {effect.name for _, effect in borne}
        # Clearing a real condition that is already gone is no mistake.
        name = names.exactly(command.name, (*present, *play.rules.conditions))
        name = name or names.pick(command.name, sorted(present), "condition")
        ending = [(who, effect) for who, effect in borne if effect.name == name]
    for who, effect in ending:
        effects.end(play, who, effect, "cleared")
        play.rules.after_change(play, who)


@handles(Concentrate)
def concentrate(play: Play, command: Concentrate) -> None:
    """The name is the spell's; but a combatant's whole name means that it concentrates."""
    caster = None if command.actor else names.exactly(command.name, play.context.names.values())
    actor = play.own(play.find(caster)) if caster else play.actor(command)
    economy.require_able(play, actor)
    effects.concentrate(play, actor.id, "" if caster else fields.NAME.read(command.name.replace("_", " ")))
