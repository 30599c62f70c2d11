"""The nodes that lay and end effects."""

from typing import Any

from msgspec.structs import replace

from domain.engine import triggers
from domain.engine.decision import Decision
from domain.engine.situation import Situation
from domain.mechanics import durations, effects, node_targets, saves
from domain.model import formulas
from domain.model.activities import SAVES
from domain.model.creatures import Node, Weapon
from domain.model.events import EffectAdded, NumberSet, RemarkMade
from domain.model.state import (
    CONCENTRATING,
    DEAD,
    FIGHT_END,
    Combatant,
    Effect,
    NodesJob,
    SaveCall,
    SaveEnds,
)

_ALL_SPELLS, _TEMPORARY = "spells", "temporary hit points"


def origin_of(entry: Weapon) -> Weapon:
    """What an effect keeps of the entry that laid it: enough to perform its triggers without that entry.

    Only a spell that is held around its caster keeps its `area`.
    """
    kept = ("to_hit", "ability", "magic", "properties", "level", "slot", "school", "duration", "option")
    origin = Weapon(entry.name, feature=entry.level is None, **{name: getattr(entry, name) for name in kept})
    is_aura = entry.concentration and entry.area and not entry.range
    return replace(origin, area=entry.area) if is_aura else origin


def dc_of(decision: Decision, situation: Situation, node: Node) -> int:
    listed = None if node.dc is None else formulas.number(node.dc)
    return decision.rules.save_call(situation, SaveCall("", (), node.ability, listed)).dc or 0


def effect_of(decision: Decision, job: NodesJob, node: Node, target: str) -> Effect:
    """The effect that a node lays on this target, without those under it."""
    entry, fight, user = job.attack.weapon, decision.then, job.attack.attacker
    situation = node_targets.situation_for(decision, job, target)
    own_name = entry.name.lower()
    name = node.condition or own_name
    words = f"{node.rounds} rounds" if node.rounds else node.duration or entry.duration
    words = durations.ENDLESS if name == DEAD else words
    parent = "" if words == durations.ENDLESS else job.parent
    # A weapon's plain condition is the same as one that the DM lays by hand.
    is_plain = entry.is_attack_entry and name != own_name and not (node.triggers or node.actions)
    origin = None if is_plain else origin_of(entry)
    if origin and not parent and words in ("", durations.ENDLESS):
        # The spell is over, so what it leaves behind cannot be dispelled.
        origin = replace(origin, level=None, feature=True)
    save = job.repeats if node.repeat else None
    if node.repeat and node.ability:
        magical = saves.MAGICAL in decision.rules.qualities(entry)
        save = SaveEnds(node.ability, dc_of(decision, situation, node), magical)

    def with_dc(part: Any) -> Any:
        # Whoever laid the effect may have left by the time that it calls for a save.
        lacks_dc = isinstance(part, Node) and part.kind in SAVES and part.dc is None
        return replace(part, dc=dc_of(decision, situation, part)) if lacks_dc else part

    return Effect(
        "",
        name,
        node.levels,
        source=user,
        note=entry.name if origin and name != own_name else "",
        duration=durations.duration_of(fight, words, user, target),
        save=save,
        parent=parent,
        bonuses=tuple(replace(bonus, name=bonus.name or entry.name) for bonus in node.bonuses),
        once=node.once,
        secret=job.secret and target == job.bearer and name not in decision.rules.conditions,
        until=(*node.until, FIGHT_END) if words == durations.FIGHT else node.until,
        triggers=formulas.changed(node.triggers, with_dc),
        actions=tuple(replace(action, name=action.name or entry.name) for action in node.actions),
        origin=origin,
        escape=formulas.number(node.escape) if node.escape else None,
    )


def lay(decision: Decision, job: NodesJob, written: Node, targets: tuple[str, ...]) -> None:
    """An effect that is measured by damage, such as a drain, adds to the last one."""
    stacks = bool(node_targets.reads_damage(written))
    for target in targets:
        if stacks and not any(node_targets.damage_for(job, written, target).values()):
            continue
        node = node_targets.filled(job, written, target)
        effect = effect_of(decision, job, node, target)
        if not effects.is_held(decision.fight, effect) or (
            effect.name == DEAD and decision[target].has(DEAD)
        ):
            continue
        laid = effects.lay(decision, target, effect, stacks=stacks)
        for under in node.then if laid else ():
            lasts = under.duration or under.rounds
            lasting = under if lasts else replace(under, duration=durations.UNTIL_DISPELLED)
            child = replace(job, targets=(target,), parent=laid)
            lay(decision, child, lasting, node_targets.targets_of(decision, child, lasting))


def end(decision: Decision, job: NodesJob, node: Node, targets: tuple[str, ...]) -> None:
    entry = job.attack.weapon
    reason = "ran its course" if job.bearer and not node.conditions else entry.name
    if job.effect and not node.conditions:
        own = [one for one in decision[job.bearer].effects if one.id == job.effect]
        _end(decision, job.bearer, own, reason)
        return
    for target in targets:
        ending = [effect for effect in decision[target].effects if _is_named(effect, node, entry)]
        if node.dice:
            _lower(
                decision, target, ending, formulas.number(node_targets.filled(job, node, target).dice), reason
            )
        else:
            _end(decision, target, ending, reason)
        if _TEMPORARY in node.conditions and (left := decision[target].temp_hit_points):
            decision.emit(NumberSet(target, "temp_hit_points", 0, left))
        if _ALL_SPELLS in node.conditions:
            _dispel(decision, job, target, reason)


def ends_any(node: Node, entry: Weapon, bearer: Combatant) -> bool:
    if _TEMPORARY in node.conditions and bearer.temp_hit_points:
        return True
    return _ALL_SPELLS in node.conditions or any(_is_named(one, node, entry) for one in bearer.effects)


def _is_named(effect: Effect, node: Node, entry: Weapon) -> bool:
    """With no names, an entry ends the effect that it laid, or that granted it."""
    origin = effect.origin.name if effect.origin else ""
    if not node.conditions:
        granted = any(action.name == entry.name for action in effect.actions)
        return granted or origin == entry.name
    return not {effect.id, effect.name, origin.lower()}.isdisjoint(node.conditions)


def _end(decision: Decision, who: str, ending: list[Effect], reason: str) -> None:
    for effect in ending:
        effects.end(decision, who, effect, reason)
    if ending:
        triggers.CHANGED.fire(decision, who)


def _lower(decision: Decision, who: str, ending: list[Effect], levels: int, reason: str) -> None:
    for effect in ending:
        if 0 < levels < effect.levels:
            decision.emit(EffectAdded(who, replace(effect, level=effect.levels - levels)))
        elif levels > 0:
            _end(decision, who, [effect], reason)
        levels -= effect.levels


def _is_on_its_bearer(effect: Effect, bearer: Combatant) -> bool:
    """A spell is on whoever concentrates on it only if it surrounds them, or is theirs to use again."""
    if effect.name != CONCENTRATING:
        return True
    shows_on_them = any(one.parent == effect.id for one in bearer.effects)
    return bool((effect.origin and effect.origin.area) or (effect.actions and shows_on_them))


def _dispel(decision: Decision, job: NodesJob, target: str, reason: str) -> None:
    """A spell above the slot's level ends only if the user passes a check against 10 plus its level."""
    entry, spells = job.attack.weapon, dict[tuple[str, str, int], list[Effect]]()
    for effect in decision[target].effects:
        origin = effect.origin
        if origin and origin.level is not None and _is_on_its_bearer(effect, decision[target]):
            spells.setdefault((origin.name, effect.source, origin.slot or origin.level), []).append(effect)
    if not spells:
        decision.emit(RemarkMade(target, "bears no spell to end.", flag=True))
    for (_, _, level), laid in spells.items():
        if entry.level is None or level <= (entry.slot or entry.level):
            _end(decision, target, laid, reason)
        elif job.who in decision.fight.combatants:
            freed = Node("end", conditions=tuple(effect.id for effect in laid))
            ability = entry.ability or "intelligence"
            passed = replace(job, nodes=(freed,), targets=(target,), then=None, regardless=True)
            name = next((f"{entry.name} on {one.name}" for one in laid if not one.secret), entry.name)
            call = SaveCall(
                "", (job.who,), ability, 10 + level, name, check=ability.capitalize(), on_success=passed
            )
            saves.call_for(decision, call)
