"""The commands that lay and clear conditions."""

import re
from collections.abc import Sequence
from difflib import get_close_matches

from domain import dice, fields, names, vocabulary
from domain.commands import AddCondition, CallSaves, ClearCondition, Concentrate, SetScene
from domain.creatures import Bonus, Scope
from domain.mechanics import economy, effects
from domain.mechanics.handlers import handles
from domain.play import Play
from domain.refusal import Refusal, quoted
from domain.state import CONCENTRATING, DEAD, SURPRISED, Combatant, Duration, Edge, Effect, SaveEnds


@handles(AddCondition)
def add_condition(play: Play, command: AddCondition) -> None:
    targets = [play.own(target) for target in play.find_all(command.targets)]
    if command.secret:
        play.require_dm("lay a secret condition")
    name, level = read_name(play, command.name)
    source = source_of(play, command, name) or _acting_foe(play, command, name, targets)
    if command.magical and not command.save:
        raise Refusal("invalid", "--magical goes with --save.")
    bonuses = _bonuses(play, name, command, command.to)
    if command.once and not bonuses:
        raise Refusal("invalid", "--once goes with --bonus, --adv or --dis.")
    duration = _duration(play, command)
    for target in targets:
        if name == CONCENTRATING:
            effects.end_named(play, target.id, CONCENTRATING, "began another spell")
        effect = Effect(
            "",
            name,
            level if command.level is None else command.level,
            source.id if source else "",
            duration=duration or (effects.until(play.fight, "end", target.id) if name == SURPRISED else None),
            save=_save_ends(command.save, magical=command.magical),
            parent=held_by(play, source, name, required=command.concentration),
            bonuses=bonuses,
            once=command.once,
            secret=command.secret,
        )
        effects.lay(play, target.id, effect)


def read_name(play: Play, typed: str) -> tuple[str, int | None]:
    """A condition's name, and the level if one follows it: `exhaustion 2`."""
    written: str = vocabulary.CONDITION.read(typed)
    found = re.fullmatch(r"(.+) ([+-]?[0-9]{1,3})", dice.plain_signs(written))
    name = found[1] if found else written
    known = play.rules.conditions
    meant = names.exactly(name, known) or names.exactly(name.replace("ys", "yz"), known)
    if meant is None and (near := get_close_matches(name, known, n=1, cutoff=0.8)):
        play.flag("", f'{quoted(name)} is free text, with no rules. Did you mean "{near[0]}"?')
    return meant or name, int(found[2]) if found else None


def source_of(play: Play, command: AddCondition | CallSaves, name: str) -> Combatant | None:
    """With no `--as`, the DM's condition comes from whoever is acting only if it is that creature's spell."""
    actor = play.actor_if_any(command)
    return (
        actor if actor and (command.concentration or _concentrates_on(actor, name)) else play.source(command)
    )


def _acting_foe(
    play: Play, command: AddCondition, name: str, targets: Sequence[Combatant]
) -> Combatant | None:
    """A grapple or the like is somebody's doing, so on the acting creature's foes it is that creature's."""
    actor, condition = play.actor_if_any(command), play.rules.conditions.get(name)
    return (
        actor if actor and condition and condition.needs_source and all(map(actor.opposes, targets)) else None
    )


def _concentrates_on(caster: Combatant, spell: str) -> bool:
    held = caster.effect(CONCENTRATING)
    return held is not None and bool(spell) and names.fold(held.note) == names.fold(spell)


def held_by(play: Play, source: Combatant | None, name: str, *, required: bool) -> str:
    """The concentration that an effect hangs on: when asked for, or when it bears the spell's name."""
    held = play[source.id].effect(CONCENTRATING) if source else None
    if source and held and (required or _concentrates_on(source, name)):
        return held.id
    if not required:
        return ""
    if source is None:
        raise Refusal("invalid", "Say who concentrates, with --as NAME.")
    economy.require_able(play, source)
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


def _save_ends(typed: str, *, magical: bool) -> SaveEnds | None:
    if not typed:
        return None
    ability, _, dc = typed.partition(":")
    if not re.fullmatch(r"[0-9]{1,3}", dc):
        raise Refusal("invalid", f"--save takes ABILITY:DC, such as con:13, not {quoted(typed)}.")
    return SaveEnds(vocabulary.ABILITY.read(ability), int(dc), magical)


@handles(ClearCondition)
def clear_condition(play: Play, command: ClearCondition) -> None:
    targets = [play.own(target) for target in play.find_all(command.targets)]
    borne = [(t.id, effect) for t in targets for effect in t.effects if play.by_dm or not effect.secret]
    ending = [(who, effect) for who, effect in borne if effect.id == command.name]
    if not ending:
        present = {effect.name for _, effect in borne}
        # Clearing a real condition that is already gone is no mistake.
        name = names.exactly(command.name, (*present, *play.rules.conditions))
        name = name or names.pick(command.name, sorted(present), "condition")
        ending = [(who, effect) for who, effect in borne if effect.name == name]
    for who, effect in ending:
        if effect.name == DEAD:
            play.require_dm("bring back the dead")
        effects.end(play, who, effect, "cleared")
        play.rules.after_change(play, who)


@handles(Concentrate)
def concentrate(play: Play, command: Concentrate) -> None:
    """The name is the spell's; but a combatant's whole name means that it concentrates."""
    caster = None if command.actor else names.exactly(command.name, play.context.names.values())
    actor = play.own(play.find(caster)) if caster else play.actor(command)
    economy.require_able(play, actor)
    effects.concentrate(play, actor.id, "" if caster else fields.NAME.read(command.name.replace("_", " ")))


def _bonuses(
    play: Play, name: str, command: AddCondition | SetScene, to: tuple[Scope, ...]
) -> tuple[Bonus, ...]:
    amount = vocabulary.typed_dice(play.rules).read(command.bonus) if command.bonus else ""
    bonus = Bonus(name.capitalize(), amount, to, command.advantage, command.disadvantage)
    return (bonus,) if amount or bonus.advantage or bonus.disadvantage else ()


@handles(SetScene)
def set_scene(play: Play, command: SetScene) -> None:
    """Setting a scene effect again takes the place of the old one."""
    play.require_dm("set the scene")
    if command.clear:
        known = {effect.id: effect.name for effect in play.fight.scene}
        name = names.exactly(command.name, known.values())
        chosen = "" if name else names.find(command.name, known, "effect on the scene")
        effects.end_all(
            play,
            lambda effect: effect.id == chosen or (effect.id in known and effect.name == name),
            "cleared",
        )
        return
    name = vocabulary.CONDITION.read(command.name)
    effects.end_all(play, lambda effect: effect.name == name and effect in play.fight.scene, "changed")
    duration = effects.for_rounds(play.fight, command.rounds) if command.rounds else None
    bonuses = _bonuses(play, name, command, ("attack",))
    effects.lay_on_scene(play, Effect("", name, duration=duration, bonuses=bonuses, secret=command.secret))
