"""The numbers that a stat block will play with, while it is still being typed."""

from domain.base import Document
from domain.engine import statblocks
from domain.engine.ruleset import Ruleset
from domain.engine.situation import imagined
from domain.mechanics.using import as_loaded
from domain.model.activities import activity_of
from domain.model.creatures import Creature, Weapon
from domain.model.state import Circumstances, Combatant, Fight
from domain.refusal import Refusal
from domain.slicing import yielding
from projections.stat_block_shapes import AttackFigures, DraftFigures
from projections.views.figures import attack_figures
from projections.views.stat_blocks import alone

_MOST_FAULTS = 8


def draft_figures(document: Document, rules: Ruleset, settings: Document) -> DraftFigures:
    creature, unread = _readable(document, rules)
    if creature is None:
        return DraftFigures(())
    sight, combatant = alone(creature, rules, settings)
    return DraftFigures(
        tuple(
            None if index in unread else _attack(rules, sight.fight, combatant, weapon)
            for index, weapon in enumerate(yielding(creature.attacks))
        )
    )


def _readable(document: Document, rules: Ruleset) -> tuple[Creature | None, set[int]]:
    """The creature without the fields that are half typed, and the places of the attacks that are."""
    listed = document.get("attacks") or []
    listed = listed if isinstance(listed, list) else [listed]
    attacks = [{"name": "Attack"} | one if isinstance(one, dict) else one for one in listed]
    document, unread = document | {"name": "Draft", "hit_points": 1, "attacks": attacks}, set[int]()
    for _ in yielding(range(_MOST_FAULTS)):
        try:
            return statblocks.read_arrival(document, rules).creature, unread
        except Refusal as refusal:
            match refusal.path:
                case ("attacks", int() as index, *_):
                    attacks[index] = {"name": "Attack"}
                    unread.add(index)
                case (str() as field, *_) if field in document:
                    del document[field]
                case _:
                    break
    return None, unread


def _attack(rules: Ruleset, fight: Fight, combatant: Combatant, written: Weapon) -> AttackFigures:
    listed = combatant.creature.weapon(written.name) or written
    weapon, said = as_loaded(rules, fight, combatant, listed, Circumstances())
    figures = attack_figures(rules, imagined(fight, combatant.id, weapon, circumstances=said))
    activity = activity_of(written)
    can_add = activity.damage and (activity.is_weapon_strike or written.complete_damage is not None)
    return AttackFigures(tuple(figures), written.has_complete_damage if can_add else None)
