"""Entries that last: the concentration that they hold, the effect that shows them, and their `again`."""

from collections.abc import Sequence

from msgspec.structs import asdict, replace

from domain.base import memoized
from domain.engine.decision import Decision
from domain.engine.situation import Situation
from domain.mechanics import effect_nodes, effects, nodes
from domain.model.activities import activity_of, every_node
from domain.model.creatures import Node, Weapon
from domain.model.events import EffectEnded
from domain.model.state import CONCENTRATING, Combatant, Effect, Fight

_LAYING = ("effect", "summon", "transform")
_ALWAYS_KEPT = ("name", "ability", "properties", "school", "slot", "bonuses", "notes")
_KEPT_WITH_NODES = (
    *("nodes", "damage", "damage_type", "healing", "save", "to_hit", "magic", "option"),
    *("reach", "range", "area", "targets", "affects", "times"),
)


def begin(decision: Decision, situations: Sequence[Situation]) -> str:
    """Gives the effect that those which the entry lays will end with, if there is one."""
    first = situations[0]
    user, entry = first.attacker, first.weapon
    if not (entry.duration or entry.again or (entry.concentration and not entry.is_attack_entry)):
        return effects.concentrate(decision, user.id, entry.name) if entry.concentration else ""
    job, parent = nodes.job_for(first, (), (), ""), ""
    is_shown = not any(node.kind in _LAYING for node in every_node(activity_of(entry).nodes))
    if entry.concentration or entry.again:
        node = Node("effect", condition=CONCENTRATING * entry.concentration, actions=_again(entry))
        held = effect_nodes.effect_of(decision, job, node, user.id)
        if entry.concentration:
            effects.end_named(decision, user.id, CONCENTRATING, "began another spell")
            parent = effects.put(decision, user.id, held)
        else:
            effects.end_where(decision, user.id, lambda old: _is_earlier(old, held), "used anew")
            parent = effects.lay(decision, user.id, held)
    if is_shown:
        bearers = dict.fromkeys(one.target.id for one in situations if _bears(entry, user, one.target))
        shown = [
            who for who in bearers or (user.id,) if entry.concentration or not (parent and who == user.id)
        ]
        effect_nodes.lay(decision, replace(job, parent=parent), Node("effect"), tuple(shown))
    return parent


def move_on(decision: Decision, situations: Sequence[Situation], parent: str) -> None:
    """A mark that is laid again on another leaves its last bearer. A zone only takes in more."""
    entry = situations[0].weapon
    is_mark = any(node.kind == "effect" and not node.on_user for node in entry.nodes)
    if is_mark and not entry.area and entry.affects not in ("friend", "self"):
        kept = {situation.target.id for situation in situations} | {situations[0].attacker.id}
        for bearer in [one.id for one in decision.fight.staying() if one.effects and one.id not in kept]:
            effects.end_where(decision, bearer, lambda effect: effect.parent == parent, "moved")


def _is_earlier(old: Effect, new: Effect) -> bool:
    return old.name == new.name and bool(old.actions) and old.source in (new.source, "")


def _bears(entry: Weapon, user: Combatant, target: Combatant) -> bool:
    """One that only harms its targets, such as a flying sword, shows on its user."""
    is_idle = not activity_of(entry).nodes
    return bool(target.id) and entry.affects != "foe" and (is_idle or not target.opposes(user))


@memoized
def _again(entry: Weapon) -> tuple[Weapon, ...]:
    """What it does not say itself, the entry that is used again takes from the first use."""
    if entry.again is None:
        return ()
    again, blank = entry.again, asdict(Weapon(""))
    has_own = again.nodes or again.options or again.damage or again.healing or again.save
    kept = _ALWAYS_KEPT if has_own else (*_ALWAYS_KEPT, *_KEPT_WITH_NODES)
    return (replace(again, **{n: getattr(entry, n) for n in kept if getattr(again, n) == blank[n]}),)


def end_idle_concentrations(decision: Decision) -> None:
    """A spell that holds no effect, waits for no roll and cannot be used again is over.

    One from an earlier fight may hold effects on those who are not in this one.
    """
    for caster in decision.fight.combatants.values():
        held = caster.effects and caster.effect(CONCENTRATING)
        if not held or not held.origin or held.actions or _is_at_work(decision.fight, caster.id):
            continue
        if (held.source and not held.user) or _lost_an_effect(decision, held):
            effects.end_idle_concentration(decision, held.id, effects.IDLE)


def _is_at_work(fight: Fight, who: str) -> bool:
    asked = (saves.call.source for saves in fight.saves.values() if not saves.call.ends)
    return who in asked or any(job.who == who or job.backdating for job in fight.stopped_jobs())


def _lost_an_effect(decision: Decision, held: Effect) -> bool:
    before = decision.trail[0].combatants.values()
    own = {effect.id for bearer in before for effect in bearer.effects if effect.parent == held.id}
    return any(type(event) is EffectEnded and event.effect in own for event in decision.events)
