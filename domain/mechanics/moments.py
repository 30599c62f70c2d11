"""The moments that written triggers name, each tied to one of the engine's. Every rule system has these."""

from msgspec.structs import replace

from domain.engine import bonuses, triggers
from domain.engine.collector import FINAL, LATE, Rule, Source
from domain.engine.decision import Decision
from domain.engine.situation import IncomingDamage, Situation
from domain.mechanics import written_triggers
from domain.mechanics.written_triggers import PLAIN, Occasion, held_by, reach
from domain.model.activities import every_node
from domain.model.events import ActionCorrected, ActionSpent, DamageTaken, PartyUpdated
from domain.model.state import DEAD, FIGHT_END, Combatant, Effect, SaveCall

_DIED = "dies"
"""Kept among what a creature has spent, so that it dies only once until it next has a turn."""


def _own(moment: triggers.Moment[[str]], name: str) -> Rule:
    return moment.do(lambda _, decision, who: reach(decision, who, name), order=LATE)


def of_source(decision: Decision, source: str, moment: str) -> None:
    """A moment of whoever laid an effect, for each of its bearers."""
    for bearer in decision.fight.combatants.values():
        for effect in bearer.effects:
            if effect.source == source and (effect.triggers or effect.until):
                for held in written_triggers.of_effect(effect, moment):
                    if effect in decision[bearer.id].effects:
                        written_triggers.fire(decision, bearer.id, held, Occasion(source))
                written_triggers.end_until(decision, replace(bearer, effects=(effect,)), moment)


def _turn_started(_: Source, decision: Decision, who: str) -> None:
    reach(decision, who, "turn-start")
    of_source(decision, who, "source-turn-start")
    for other in decision.fight.combatants.values():
        if (other.effects or other.creature.repertoire) and other.id != who and not other.defeated:
            reach(decision, other.id, "other-turn-start", Occasion(who))


def _used(_: Source, decision: Decision, situation: Situation) -> None:
    entry = situation.weapon
    if entry.level is not None or (entry.is_attack_entry and situation.activity.is_spell):
        reach(decision, situation.attacker.id, "casts", Occasion(situation.target.id, situation))


def _attacking(_: Source, decision: Decision, situation: Situation) -> None:
    for one, other, moment in _sides(situation):
        if one.effects or one.creature.repertoire:
            written_triggers.fire_all(decision, one.id, moment, Occasion(other.id, situation))


def _sides(situation: Situation) -> tuple[tuple[Combatant, Combatant, str], ...]:
    attacker, target = situation.attacker, situation.target
    return (attacker, target, "attacks"), (target, attacker, "attacked")


def _judged(_: Source, decision: Decision, situation: Situation) -> None:
    """What lasts until an attack still counts for that attack. One who was already down does not hit back."""
    attack, attacker, target = situation.attack, situation.attacker, situation.target
    if not (attacker.effects or attacker.creature.repertoire or target.effects or target.creature.repertoire):
        return
    for one, _other, moment in _sides(situation):
        written_triggers.end_until(decision, one, moment)
    reach(decision, attack.attacker, "hit" if attack.hit else "miss", Occasion(attack.target, situation))
    if attack.hit and (attack.wounds or not situation.target.defeated):
        reach(decision, attack.target, "is-hit", Occasion(attack.attacker, situation))


def _of_damage(incoming: IncomingDamage, taken: DamageTaken, other: str) -> Occasion:
    return Occasion(other, incoming.situation, incoming, taken.by_type())


def _fell(_: Source, decision: Decision, incoming: IncomingDamage, taken: DamageTaken) -> None:
    """Only a ward against death keeps up a character whom the damage would kill outright."""
    target = decision[taken.who]
    is_slain = target.is_character and taken.overflow >= (decision.rules.max_hit_points(target) or 0)
    is_slain = is_slain and not bonuses.against_condition(
        decision.rules, decision.fight, target, Effect("", DEAD)
    )
    if not (is_slain and decision.rules.dying.tallies):
        reach(decision, taken.who, "falling", _of_damage(incoming, taken, taken.source))


def _damaged(_: Source, decision: Decision, incoming: IncomingDamage, taken: DamageTaken) -> None:
    """A correction knows whether its damage is new, so it calls `after_damage` itself."""
    if not decision.backdating:
        after_damage(decision, incoming, taken)


def after_damage(decision: Decision, incoming: IncomingDamage, taken: DamageTaken) -> None:
    target, dealer = incoming.target, decision.fight.combatants.get(taken.source)
    if (target.effects or target.creature.repertoire) and (
        spared := {p.type: p.rolled for p in taken.portions if not p.taken}
    ):
        reach(decision, taken.who, "unharmed", Occasion(taken.source, incoming.situation, incoming, spared))
    if not taken.amount:
        return
    if target.effects or target.creature.repertoire:
        reach(decision, taken.who, "damaged", _of_damage(incoming, taken, taken.source))
    if dealer is not None and (dealer.effects or dealer.creature.repertoire):
        reach(decision, dealer.id, "deals-damage", _of_damage(incoming, taken, taken.who))
        if target.hit_points and decision[taken.who].hit_points == 0:
            reach(decision, dealer.id, "fells", _of_damage(incoming, taken, taken.who))


def _saved(_: Source, decision: Decision, who: str, call: SaveCall) -> None:
    reach(decision, who, "saved", Occasion(call.source, call=call))


def _changed(_: Source, decision: Decision, who: str) -> None:
    one = decision[who]
    if not (one.effects or one.hit_points == 0) or not decision.rules.is_incapacitated(one):
        return
    was = decision.trail[0].combatants.get(who, one)
    is_news = not decision.rules.is_incapacitated(was) or triggers.is_falling(decision.trail[0], who)
    if is_news and who not in decision.struck_down:
        decision.struck_down += (who,)
        reach(decision, who, "incapacitated")
        of_source(decision, who, "source-incapacitated")
    written_triggers.end_until(decision, one, "incapacitated")
    if one.has(DEAD) or (one.defeated and not can_rise(decision, one)):
        _die(decision, one)


def _die(decision: Decision, one: Combatant) -> None:
    if _DIED in decision[one.id].spent:
        return
    laid = (effect for c in decision.fight.present() for effect in c.effects if effect.source == one.id)
    is_mourned = any(trigger.on == "source-dies" for effect in laid for trigger in effect.triggers)
    if is_mourned or held_by(one, "dies"):
        decision.emit(ActionSpent(one.id, _DIED))
    reach(decision, one.id, "dies")
    of_source(decision, one.id, "source-dies")


def _ended(_: Source, decision: Decision, who: str, effect: Effect) -> None:
    """An effect that a correction takes back, or that ended in another fight, sets nothing off."""
    if not isinstance(decision.events[0], ActionCorrected | PartyUpdated) and not decision.backdating:
        for held in written_triggers.of_effect(effect, "ends"):
            written_triggers.fire(decision, who, held._replace(effect=replace(effect, parent="")), PLAIN)


def rises(decision: Decision, one: Combatant) -> bool:
    """Whether a creature that is out at 0 hit points would heal itself as its turn starts."""
    return not one.has(DEAD) and any(
        held.trigger.target == "self"
        and any(node.kind in ("heal", "revive") for node in every_node(held.trigger.nodes))
        and written_triggers.holds(decision, one, held, PLAIN)
        for held in held_by(one, "turn-start")
    )


def can_rise(decision: Decision, one: Combatant) -> bool:
    """Whether it would, but for an effect on it."""
    return rises(decision, one) or (not one.has(DEAD) and rises(decision, replace(one, effects=())))


RULES = (
    triggers.TURN_STARTED.do(_turn_started, order=LATE),
    _own(triggers.TURN_ENDED, "turn-end"),
    triggers.TURN_ENDED.do(lambda _, decision, who: of_source(decision, who, "source-turn-end"), order=LATE),
    _own(triggers.FIGHT_STARTED, "fight-start"),
    _own(triggers.FIGHT_ENDED, FIGHT_END),
    _own(triggers.SHORT_REST, "short-rest"),
    _own(triggers.LONG_REST, "long-rest"),
    triggers.USED.do(_used, order=LATE),
    triggers.ATTACKING.do(_attacking),
    triggers.HIT.do(_judged, order=FINAL),
    triggers.MISSED.do(_judged, order=FINAL),
    triggers.FELL.do(_fell),
    triggers.DAMAGED.do(_damaged, order=FINAL),
    triggers.SAVED.do(_saved),
    triggers.CHANGED.do(_changed, order=FINAL),
    triggers.ENDED.do(_ended),
)
