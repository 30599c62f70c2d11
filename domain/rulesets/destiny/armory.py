"""Weapons to pick from. They are our own, not the game's."""

from domain.base import Document
from domain.rulesets.d20.armory import weapon


def _gun(
    name: str, damage: str, properties: str, band: str, bands: str, capacity: int, ammo: str
) -> Document:
    firearm = weapon(name, damage, f"firearm, {properties}")
    return firearm | {"range_band": band, "range": bands, "capacity": capacity, "ammo": ammo}


ARMORY = (
    _gun("Holdout Pistol", "1d6 kinetic", "agile", "close", "20/40/80", 8, "magazine"),
    _gun("Six-gun", "1d8 kinetic", "agile", "close", "30/60/120", 6, "magazine"),
    _gun(
        "Chatter Carbine", "1d6 kinetic", "automatic-fire, two-handed", "medium", "50/100/200", 10, "magazine"
    ),
    _gun("Breacher", "2d6 kinetic", "finesse, two-handed", "close", "10/20/40", 4, "shell"),
    _gun("Longeye Rifle", "2d8 void", "crit-range 1, two-handed", "long", "120/300/900", 3, "cell"),
    _gun(
        "Storm Mill",
        "1d12 arc",
        "automatic-fire, strength, two-handed, miss-range 1",
        "medium",
        "60/120/240",
        12,
        "belt",
    ),
    _gun("Sunlobber", "3d6 solar", "payload, two-handed", "medium", "60/120/240", 1, "rocket")
    | {"area": "10 ft radius"},
    weapon("Recurve Bow", "1d8 kinetic", "ranged, two-handed", range="80/160/320", ammo="arrow"),
    weapon("Combat Knife", "1d4 kinetic", "agile, finesse"),
    weapon("Arc Glaive", "1d10 arc", "two-handed", reach=10),
)
