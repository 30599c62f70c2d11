"""The commands that lay and clear conditions."""

import re
from collections.abc import Sequence
from difflib import get_close_matches

from domain import fields, names
from domain.dice import expressions
from domain.engine import triggers, vocabulary
from domain.engine.decision import Decision, handles
from domain.mechanics import economy, effects
from domain.model.commands import AddCondition, CallSaves, ClearCondition, Concentrate, SetScene
from domain.model.creatures import Bonus, Scope
from domain.model.state import CONCENTRATING, DEAD, SURPRISED, Combatant, Duration, Edge, Effect, SaveEnds
from domain.refusal import Refusal, quoted


@handles(AddCondition)
def add_condition(decision: Decision, command: AddCondition) -> None:
    targets = [decision.own(target) for target in decision.find_all(command.targets)]
    if command.secret:
        decision.require_dm("lay a secret condition")
    name, level = read_name(decision, command.name)
    source = source_of(decision, command, name) or _acting_foe(decision, command, name, targets)
    if command.magical and not command.save:
        raise Refusal("invalid", "--magical goes with --save.")
    bonuses = _bonuses(decision, name, command, command.to)
    if command.once and not bonuses:
        raise Refusal("invalid", "--once goes with --bonus, --adv or --dis.")
    duration = _duration(decision, command)
    for target in targets:
        if name == CONCENTRATING:
            effects.end_named(decision, target.id, CONCENTRATING, "began another spell")
        effect = Effect(
            "",
            name,
            level if command.level is None else command.level,
            source.id if source else "",
            duration=duration
            or (effects.until(decision.fight, "end", target.id) if name == SURPRISED else None),
            save=_save_ends(command.save, magical=command.magical),
            parent=held_by(decision, source, name, required=command.concentration),
            bonuses=bonuses,
            once=command.once,
            secret=command.secret,
        )
        effects.lay(decision, target.id, effect)


def read_name(decision: Decision, typed: str) -> tuple[str, int | None]:
    """A condition's name, and the level if one follows it: `exhaustion 2`."""
    written: str = vocabulary.CONDITION.read(typed)
    found = re.fullmatch(r"(.+) ([+-]?[0-9]{1,3})", expressions.plain_signs(written))
    name = found[1] if found else written
    known = decision.rules.conditions
    meant = names.exactly(name, known) or names.exactly(name.replace("ys", "yz"), known)
    if meant is None and (near := get_close_matches(name, known, n=1, cutoff=0.8)):
        decision.flag("", f'{quoted(name)} is free text, with no rules. Did you mean "{near[0]}"?')
    return meant or name, int(found[2]) if found else None


def named(decision: Decision, typed: str, source: str, rounds: int | None, parent: str) -> Effect:
    """The effect that a stat block or a command names, to last for `rounds` from now."""
    name, level = read_name(decision, typed)
    duration = effects.for_rounds(decision.fight, rounds) if rounds else None
    return Effect("", name, level, source, duration=duration, parent=parent)


def source_of(decision: Decision, command: AddCondition | CallSaves, name: str) -> Combatant | None:
    """With no `--as`, the DM's condition comes from whoever is acting only if it is that creature's spell."""
    actor = decision.actor_if_any(command)
    if actor and (command.concentration or _concentrates_on(actor, name)):
        return actor
    return decision.source(command)


def _acting_foe(
    decision: Decision, command: AddCondition, name: str, targets: Sequence[Combatant]
) -> Combatant | None:
    """A condition that needs a source, such as a grapple, comes from the acting creature if on its foes."""
    actor, condition = decision.actor_if_any(command), decision.rules.conditions.get(name)
    needs_source = condition is not None and condition.needs_source
    return actor if actor and needs_source and all(map(actor.opposes, targets)) else None


def _concentrates_on(caster: Combatant, spell: str) -> bool:
    held = caster.effect(CONCENTRATING)
    return held is not None and bool(spell) and names.fold(held.note) == names.fold(spell)


def held_by(decision: Decision, source: Combatant | None, name: str, *, required: bool) -> str:
    """The id of the concentration that an effect ends with, if `required` or if it has the spell's name."""
    held = decision[source.id].effect(CONCENTRATING) if source else None
    if source and held and (required or _concentrates_on(source, name)):
        return held.id
    if not required:
        return ""
    if source is None:
        raise Refusal("invalid", "Say who concentrates, with --as NAME.")
    economy.require_able(decision, source)
    return effects.concentrate(decision, source.id, name)


def _duration(decision: Decision, command: AddCondition) -> Duration | None:
    if not command.until:
        return effects.for_rounds(decision.fight, command.rounds) if command.rounds else None
    word, _, anchor = command.until.partition(":")
    if names.fold(word) not in ("start", "end") or not anchor:
        raise Refusal("invalid", f"--until takes start:NAME or end:NAME, not {quoted(command.until)}.")
    edge: Edge = "start" if names.fold(word) == "start" else "end"
    next_turn = effects.until(decision.fight, edge, decision.find(anchor).id)
    return Duration(next_turn.round + (command.rounds or 1) - 1, next_turn.anchor, edge)


def _save_ends(typed: str, *, magical: bool) -> SaveEnds | None:
    if not typed:
        return None
    ability, _, dc = typed.partition(":")
    if not re.fullmatch(r"[0-9]{1,3}", dc):
        raise Refusal("invalid", f"--save takes ABILITY:DC, such as con:13, not {quoted(typed)}.")
    return SaveEnds(vocabulary.ABILITY.read(ability), int(dc), magical)


@handles(ClearCondition)
def clear_condition(decision: Decision, command: ClearCondition) -> None:
    targets = [decision.own(target) for target in decision.find_all(command.targets)]
    borne = [(t.id, effect) for t in targets for effect in t.effects if decision.by_dm or not effect.secret]
    ending = [(who, effect) for who, effect in borne if effect.id == command.name]
    if not ending:
        present = {effect.name for _, effect in borne}
        # Clearing a real condition that is already gone is no mistake.
        name = names.exactly(command.name, (*present, *decision.rules.conditions))
        name = name or names.pick(command.name, sorted(present), "condition")
        ending = [(who, effect) for who, effect in borne if effect.name == name]
    for who, effect in ending:
        if effect.name == DEAD:
            decision.require_dm("bring back the dead")
        effects.end(decision, who, effect, "cleared")
        triggers.CHANGED.fire(decision, who)


@handles(Concentrate)
def concentrate(decision: Decision, command: Concentrate) -> None:
    """The command names a spell. If it gives a combatant's whole name, that combatant concentrates."""
    caster = None if command.actor else names.exactly(command.name, decision.context.names.values())
    actor = decision.own(decision.find(caster)) if caster else decision.actor(command)
    economy.require_able(decision, actor)
    spell = "" if caster else fields.NAME.read(command.name.replace("_", " "))
    effects.concentrate(decision, actor.id, spell)


def _bonuses(
    decision: Decision, name: str, command: AddCondition | SetScene, to: tuple[Scope, ...]
) -> tuple[Bonus, ...]:
    amount = vocabulary.typed_dice(decision.rules).read(command.bonus) if command.bonus else ""
    bonus = Bonus(name.capitalize(), amount, to, command.advantage, command.disadvantage)
    return (bonus,) if amount or bonus.advantage or bonus.disadvantage else ()


@handles(SetScene)
def set_scene(decision: Decision, command: SetScene) -> None:
    """Setting a scene effect again takes the place of the old one."""
    decision.require_dm("set the scene")
    scene = decision.fight.scene
    if command.clear:
        known = {effect.id: effect.name for effect in scene}
        name = names.exactly(command.name, known.values())
        chosen = "" if name else names.find(command.name, known, "effect on the scene")
        ending = [effect for effect in scene if effect.id == chosen or effect.name == name]
        effects.end_all(decision, lambda effect: effect in ending, "cleared")
        return
    name = vocabulary.CONDITION.read(command.name)
    effects.end_all(decision, lambda effect: effect.name == name and effect in scene, "changed")
    bonuses = _bonuses(decision, name, command, ("attack",))
    effects.lay_on_scene(decision, Effect("", name, bonuses=bonuses, secret=command.secret), command.rounds)
