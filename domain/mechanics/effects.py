"""Laying and ending effects: their durations, and the concentration that some end with."""

from collections.abc import Callable

from msgspec.structs import replace

from domain.engine import bonuses, triggers
from domain.engine.decision import Decision
from domain.engine.ruleset import Ruleset
from domain.model.events import (
    EffectAdded,
    EffectEnded,
    NumberSet,
    RemarkMade,
    SceneEffectAdded,
    SceneEffectEnded,
)
from domain.model.state import CONCENTRATING, DEAD, Combatant, Duration, Edge, Effect, Fight

IDLE = "nobody is under the spell"


def until(fight: Fight, edge: Edge, anchor: str) -> Duration:
    """Until this edge of the anchor's next turn. A turn that has begun is not the next."""
    return Duration(max(1, fight.round + (anchor in fight.acted)), anchor, edge)


def for_rounds(fight: Fight, rounds: int) -> Duration:
    """Until this same point of the order, so many rounds on."""
    anchor = fight.acting[0] if fight.acting else ""
    return Duration(max(1, fight.round) + rounds, anchor, counted=True)


def is_immune(rules: Ruleset, fight: Fight, bearer: Combatant, effect: Effect) -> bool:
    return (
        effect.name in bearer.creature.condition_immunities
        or any(effect.name in rules.condition(other.name).wards_off for other in bearer.effects)
        or bool(bonuses.against_condition(rules, fight, bearer, effect))
    )


def lay(decision: Decision, who: str, effect: Effect, *, stacks: bool = False) -> str:
    """Gives the id, or none if the bearer is immune. An effect replaces its like, unless it `stacks`."""
    if decision.backdating and has_run_out(decision.fight, effect):
        return ""
    bearer = decision[who]
    if is_immune(decision.rules, decision.fight, bearer, effect) and not decision.forced:
        wards = bonuses.against_condition(decision.rules, decision.fight, bearer, effect)
        by = next((f" ({ward.bonus.name})" for ward in wards if not ward.has_secret_name), "")
        decision.emit(RemarkMade(who, f"is immune to being {effect.name}{by}.", flag=effect.secret))
        for ward in wards:
            if ward.effect and ward.effect.once:
                end(decision, who, ward.effect, "used up")
        return ""
    stacks = stacks or effect.is_delayed or any(map(bonuses.is_drain, effect.bonuses))
    old = None if stacks else next((old for old in bearer.effects if _is_like(old, effect)), None)
    if old is not None and not effect.actions:
        effect = replace(effect, actions=old.actions)
    if decision.rules.condition(effect.name).levels_add:
        effect = replace(effect, level=effect.levels + (old.levels if old else 0))
    laid = put(decision, who, effect, old)
    follow_maximum(decision, bearer, effect)
    triggers.CHANGED.fire(decision, who)
    return laid


def raised_maximum(rules: Ruleset, who: Combatant) -> int:
    """How far bonuses lift the hit point maximum above the combatant's own."""
    return max(0, (rules.max_hit_points(who) or 0) - (who.max_hit_points or 0))


def follow_maximum(decision: Decision, before: Combatant, effect: Effect) -> None:
    """Hit points rise with a maximum that a boon raises, and come down to it once the boon is gone."""
    if not any(map(bonuses.is_boon, effect.bonuses)):
        return
    bearer, maximum = decision[before.id], decision.rules.max_hit_points
    was, most, now = maximum(before), maximum(bearer), bearer.hit_points
    if was is None or most is None or now is None or bearer.has(DEAD):
        return
    if (new := min(most, now + max(0, most - was))) != now:
        decision.emit(
            NumberSet(bearer.id, "hit_points", new, now, reason="" if effect.secret else effect.name)
        )


def put(decision: Decision, who: str, effect: Effect, old: Effect | None = None) -> str:
    """Add an effect, in the place of any `old` one, with no check and no trigger. Gives its id."""
    effect = replace(effect, id=old.id if old else decision.context.new_id("e"))
    decision.emit(EffectAdded(who, effect))
    return effect.id


def is_held(fight: Fight, effect: Effect) -> bool:
    """Whether the effect's parent, if it has one, is still there."""
    return not effect.parent or any(held.id == effect.parent for c in fight.present() for held in c.effects)


def has_run_out(fight: Fight, effect: Effect) -> bool:
    """Whether an effect that began earlier in the fight would have expired by now."""
    time = effect.duration
    if time is None or time.round != fight.round:
        return time is not None and time.round < fight.round
    in_its_turn = time.edge == "end" and time.anchor in fight.acting
    return not time.anchor or (time.anchor in fight.acted and not in_its_turn)


def lay_on_scene(decision: Decision, effect: Effect, rounds: int | None) -> None:
    duration = for_rounds(decision.fight, rounds) if rounds else None
    decision.emit(SceneEffectAdded(replace(effect, id=decision.context.new_id("e"), duration=duration)))


def _is_like(old: Effect, new: Effect) -> bool:
    """Whether one user laid both with the same entry, or they differ only in their level or their source."""
    if old.origin and new.origin:
        # An effect from an earlier fight has no source, unless its user is in this one.
        return (old.name, old.origin.name) == (new.name, new.origin.name) and old.source in (new.source, "")
    return old.name == new.name and replace(old, id=new.id, level=new.level, source=new.source) == new


def ensure(decision: Decision, who: str, name: str, note: str = "") -> None:
    """Lay a rule's condition, even on the immune, unless an open copy with no end of its own is there."""
    if not any(
        old.name == name and old.note == note and not (old.secret or old.duration or old.save or old.parent)
        for old in decision[who].effects
    ):
        put(decision, who, Effect("", name, note=note))


def end(decision: Decision, who: str, effect: Effect, reason: str) -> None:
    if effect not in decision[who].effects:
        return
    before = decision[who]
    decision.emit(EffectEnded(who, effect.id, reason))
    follow_maximum(decision, before, effect)
    cause = "concentration" if effect.name == CONCENTRATING else "its cause" if effect.secret else effect.name
    end_all(decision, lambda other: other.parent == effect.id, f"{cause} ended")
    if effect.origin or effect.triggers or effect.own_form:
        triggers.ENDED.fire(decision, who, effect)


def end_where(decision: Decision, who: str, ending: Callable[[Effect], bool], reason: str) -> None:
    for effect in filter(ending, decision[who].effects):
        end(decision, who, effect, reason)


def end_named(decision: Decision, who: str, name: str, reason: str) -> None:
    end_where(decision, who, lambda effect: effect.name == name, reason)


def end_all(decision: Decision, ending: Callable[[Effect], bool], reason: str) -> None:
    for combatant in decision.fight.combatants.values():
        for effect in combatant.effects:
            if ending(effect):
                end(decision, combatant.id, effect, reason)
    for effect in filter(ending, decision.fight.scene):
        decision.emit(SceneEffectEnded(effect.id, reason))


def expire(decision: Decision, edge: Edge, anchors: tuple[str, ...]) -> None:
    now = decision.fight.round

    def due(effect: Effect) -> bool:
        time = effect.duration
        return time is not None and time.edge == edge and time.anchor in anchors and time.round <= now

    end_all(decision, due, "expired")


def expire_unanchored(decision: Decision) -> None:
    """As a round starts, end the due effects whose anchor has no turn in the order to end them."""
    fight = decision.fight

    def due(effect: Effect) -> bool:
        time = effect.duration
        if time is None or time.anchor in fight.order:
            return False
        return time.round + bool(time.anchor) <= fight.round

    end_all(decision, due, "expired")


def concentrate(decision: Decision, who: str, spell: str) -> str:
    """Begin to concentrate, which ends the last spell. Gives the id for its effects' `parent`."""
    end_named(decision, who, CONCENTRATING, "began another spell")
    return put(decision, who, Effect("", CONCENTRATING, source=who, note=spell))


def end_idle_concentration(decision: Decision, held: str, reason: str = "expired") -> None:
    """End a concentration once it is the parent of no effect."""
    if held and not any(effect.parent == held for c in decision.fight.staying() for effect in c.effects):
        end_all(decision, lambda effect: effect.id == held and effect.name == CONCENTRATING, reason)


def keep(decision: Decision, who: str, name: str, note: str, *, while_true: bool, reason: str) -> None:
    """A condition that a rule holds on a combatant for as long as its cause lasts."""
    if while_true:
        ensure(decision, who, name, note)
    else:
        end_where(decision, who, lambda effect: (effect.name, effect.note) == (name, note), reason)
