"""The ammunition view: what is loaded, and what is left."""

from collections.abc import Mapping

from domain.model.state import Combatant
from projections.shapes import Gauge


def loaded(combatant: Combatant) -> tuple[Gauge, ...]:
    return tuple(
        Gauge(weapon.name, weapon.name, combatant.loaded.get(weapon.name, 0), weapon.capacity)
        for weapon in combatant.creature.attacks
        if weapon.capacity
    )


def supplies(held: Mapping[str, int]) -> tuple[Gauge, ...]:
    return tuple([Gauge(name, name.replace("_", " "), left, spendable=True) for name, left in held.items()])
