"""Weapons to pick from. Their numbers are our own, but for the hand cannon's dice and penetration."""

from domain.rulesets.d20.armory import weapon

_FLAMES = {"ability": "dexterity", "condition": "burning"}

ARMORY = (
    weapon("Dagger", "1d4 piercing", "armor-penetration 1, close-quarters 2, thrown", reach=1, range=10),
    weapon("Hatchet", "1d6 slashing", "thrown", reach=2, range=15),
    weapon("Warhammer", "1d6 bludgeoning", "armor-penetration 2", reach=2),
    weapon("Arming Sword", "1d8 slashing", "accurate 1", reach=3),
    weapon("Boar Spear", "1d8 piercing", "impale 3, two-handed", reach=5),
    weapon("Sling", "1d4 bludgeoning", "ranged, strength-range", range=40, ammo="stone"),
    weapon("Hunting Bow", "1d6 piercing", "ranged, strength-range, two-handed", range=50, ammo="leaf"),
    weapon(
        "Crossbow",
        "1d10 piercing",
        "ranged, armor-penetration 2, two-handed",
        range=60,
        ammo="bolt",
        capacity=1,
    ),
    weapon(
        "Thrown Fireflask",
        "1d6 fire",
        "ranged, grenade",
        range=15,
        ammo="fireflask",
        area="5 ft burst",
        save=_FLAMES,
    ),
    weapon(
        "Alchemical Spear",
        "1d6 piercing",
        "alchemical, thrown",
        reach=4,
        range=30,
        ammo="fireflask",
        capacity=1,
    ),
    weapon(
        "Flaskdragon",
        "1d6 fire",
        "ranged, heavy, two-handed",
        ammo="fireflask",
        capacity=1,
        area="15 ft cone",
        save=_FLAMES,
    ),
    weapon(
        "Hand Cannon",
        "3d6 piercing",
        "ranged, armor-penetration 6, wounding 12, two-handed",
        range=30,
        ammo="charge",
        capacity=1,
        load_rounds=30,
    ),
)
