"""Weapons to pick from, with the numbers and properties that the SRD 5.1 gives them."""

from domain.base import Document


def weapon(name: str, damage: str, properties: str = "", **more: object) -> Document:
    """`damage` is the dice and then the type; `properties` have commas between."""
    dice, _, kind = damage.partition(" ")
    return {"name": name, "damage": dice, "damage_type": kind, "properties": properties, **more}


ARMORY = (
    weapon("Club", "1d4 bludgeoning", "light"),
    weapon("Dagger", "1d4 piercing", "finesse, light, thrown", range="20/60"),
    weapon("Handaxe", "1d6 slashing", "light, thrown", range="20/60"),
    weapon("Mace", "1d6 bludgeoning"),
    weapon("Spear", "1d6 piercing", "thrown, versatile", range="20/60", two_handed_damage="1d8"),
    weapon("Shortsword", "1d6 piercing", "finesse, light"),
    weapon("Rapier", "1d8 piercing", "finesse"),
    weapon("Longsword", "1d8 slashing", "versatile", two_handed_damage="1d10"),
    weapon("Greatsword", "2d6 slashing", "heavy, two-handed"),
    weapon("Halberd", "1d10 slashing", "heavy, reach, two-handed", reach=10),
    weapon("Shortbow", "1d6 piercing", "ranged, ammunition, two-handed", range="80/320", ammo="arrow"),
    weapon("Longbow", "1d8 piercing", "ranged, ammunition, heavy, two-handed", range="150/600", ammo="arrow"),
    weapon(
        "Light Crossbow",
        "1d8 piercing",
        "ranged, ammunition, loading, two-handed",
        range="80/320",
        ammo="bolt",
    ),
)
