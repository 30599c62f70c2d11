"""Where a pinned file differs from the book that it was typed from, the book's figure is used."""

import re

from msgspec.structs import replace

from server.formats.importers.reading import Caveat, CreatureFile, Imported
from server.library.editions import Edition

_HEADS: dict[tuple[str, str], dict[str, int | str]] = {
    ("SRD 5.1", "Basilisk"): {"armor_class": 15},
    ("SRD 5.1", "Cult Fanatic"): {"hit_points": 33, "hit_dice": "6d8+6"},
}
_TO_HIT = {("SRD 5.1", "Kraken"): 17, ("SRD 5.1", "Gynosphinx"): 8}


def corrected(reading: CreatureFile, edition: Edition | None) -> CreatureFile:
    """A pinned file's creatures, with its misprints corrected. A file of no `edition` stays as it is."""
    if edition is None:
        return reading
    return replace(reading, creatures=tuple(_corrected(one, edition.source) for one in reading.creatures))


def _corrected(one: Imported, source: str) -> Imported:
    """A note of the correction replaces any warning of a misprint."""
    if one.arrival is None:
        return one
    creature = one.arrival.creature
    key = source, creature.name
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
        return one
    note = f"The file has a misprint, and the book's figure is used: {figures.replace('armor', 'armour')}."
    warnings = (Caveat(note), *(warning for warning in one.warnings if "misprint" not in warning.message))
    return replace(one, arrival=replace(one.arrival, creature=creature), warnings=warnings)
