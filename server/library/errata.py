"""Where a pinned file differs from the book that it was typed from, the book's figure is used."""

import re

from msgspec.structs import replace

from domain.model.creatures import Creature

_HEADS: dict[tuple[str, str], dict[str, int | str]] = {
    ("SRD 5.1", "Basilisk"): {"armor_class": 15},
    ("SRD 5.1", "Cult Fanatic"): {"hit_points": 33, "hit_dice": "6d8+6"},
}
_TO_HIT = {("SRD 5.1", "Kraken"): 17, ("SRD 5.1", "Gynosphinx"): 8}


def corrected(creature: Creature, warnings: tuple[str, ...]) -> tuple[Creature, tuple[str, ...]]:
    """Correct a creature of a pinned file. A note of the correction replaces any warning of a misprint."""
    key = creature.source, creature.name
    if head := _HEADS.get(key):
        creature = replace(creature, **head)
        figures = ", ".join(f"{name} {value}".replace("_", " ") for name, value in head.items())
    elif bonus := _TO_HIT.get(key):
        figures = f"{bonus:+} to hit"
        attacks = (
            attack
            if attack.to_hit is None
            else replace(attack, to_hit=bonus, notes=re.sub(r"\+\d+ to hit", figures, attack.notes))
            for attack in creature.attacks
        )
        creature = replace(creature, attacks=tuple(attacks))
    else:
        return creature, warnings
    note = f"The file has a misprint, and the book's figure is used: {figures.replace('armor', 'armour')}."
    return creature, (note, *(warning for warning in warnings if "misprint" not in warning))
