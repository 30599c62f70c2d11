"""The creatures of the four other systems' tests, and a started fight of each."""

from tests.support.fights import Bout


def entry(name, damage, properties="", **more):
    dice, _, kind = damage.partition(" ")
    return {"name": name, "damage": dice, "damage_type": kind, "properties": properties, **more}


def hit_points(bout, *names):
    return tuple(bout[name].hit_points for name in names) if names[1:] else bout[names[0]].hit_points


def logged(bout, words, *audience):
    return any(words in line for line in bout.log(*audience))


# Strength +1, Dexterity +4, proficiency +3: her firearms are +7, and add 4.
VESPER = {
    "name": "Vesper",
    "side": "players",
    "initiative": 19,
    "armor_class": 15,
    "hit_points": 30,
    "proficiency_bonus": 3,
    "abilities": {"strength": 12, "dexterity": 18},
    "supplies": {"clip": 2, "rocket": 1},
    "attacks": [
        entry("Pistol", "1d8 kinetic", "firearm, agile", capacity=3, ammo="clip", range="20/50/90"),
        entry("Derringer", "1d4 kinetic", "firearm, agile", capacity=2),
        entry("Rattler", "1d6 arc", "firearm, automatic-fire, two-handed", capacity=9, range_band="medium"),
        entry("Mortar", "2d8 void", "firearm, payload", capacity=1, ammo="rocket", range="40/80/160"),
        entry("Bow", "1d8 kinetic", "ranged", range="60/120/240"),
        entry("Pike", "1d10 kinetic", reach=10),
    ],
}
DRONE = {"name": "Drone", "initiative": 8, "armor_class": 14, "hit_points": 60}
HUSK = {"name": "Husk", "initiative": 4, "armor_class": 11, "hit_points": 60, "abilities": {"dexterity": 16}}


def destiny(*others, vesper=None, **settings):
    return Bout(VESPER | (vesper or {}), *(others or (DRONE, HUSK)), ruleset="destiny", **settings)


# dAC 8 + 2 + 4 + 1 = 15; hAC 12 + 1 = 13.
ISOLDE = {
    "name": "Isolde",
    "side": "players",
    "initiative": 5,
    "armor_class": 12,
    "shield": 1,
    "hit_points": 28,
    "abilities": {"dexterity": 14},
    "wielding": ["Sabre", "Gauche"],
    "attacks": [
        entry("Sabre", "1d8 slashing", "defense 4"),
        entry("Gauche", "1d4 piercing", "defense 3"),
        entry("Cosh", "1d4 bludgeoning"),
    ],
}
CUTPURSE = {
    "name": "Cutpurse",
    "initiative": 12,
    "armor_class": 12,
    "hit_points": 20,
    "attacks": [entry("Shiv", "1d4+3 piercing", to_hit=5)],
}


def dual_ac(*others, isolde=None, **settings):
    return Bout(ISOLDE | (isolde or {}), *(others or (CUTPURSE,)), ruleset="dual-ac", **settings)


# Strength +2, Dexterity +3, class +1: his attacks are +4, and the bow's increment is 40 + 10.
ODO = {
    "name": "Odo",
    "side": "players",
    "initiative": 17,
    "armor_class": 13,
    "hit_points": 22,
    "attack_bonus": 1,
    "medicine": 2,
    "abilities": {"strength": 14, "dexterity": 16},
    "supplies": {"leaf": 9, "needle-bodkin": 9, "barbed": 9, "flarrow": 3, "fireflask": 2, "thunderstone": 2}
    | dict.fromkeys(
        (
            "swallowtail",
            "shrieker",
            "flashpoint",
            "smoke",
            "stone",
            "rough-stone",
            "bullet",
            "bolt",
            "charge",
        ),
        3,
    ),
    "attacks": [
        entry("Glaive", "1d10 slashing", "impale 2", reach=4),
        entry("Stiletto", "1d4 piercing", "armor-penetration 2, close-quarters 3, thrown", reach=1, range=10),
        entry("Bow", "1d8 piercing", "ranged, strength-range", range=40, ammo="leaf"),
        entry("Sling", "1d4 bludgeoning", "ranged", range=30, ammo="stone"),
        "Alchemical Spear",
        "Flaskdragon",
        "Hand Cannon",
    ],
}
WARDEN = {
    "name": "Warden",
    "initiative": 9,
    "armor_class": 15,
    "hit_points": 50,
    "armor": {"reduction": 3, "bypass": 6},
}
GHOUL = {
    "name": "Ghoul",
    "initiative": 6,
    "armor_class": 11,
    "hit_points": 40,
    "attacks": [entry("Claw", "1d6 slashing", to_hit=3, reach=2)],
}


def delvers(*others, odo=None, **settings):
    return Bout(ODO | (odo or {}), *(others or (WARDEN, GHOUL)), ruleset="delvers", **settings)


FLUX = {
    "name": "Flux",
    "side": "players",
    "initiative": 16,
    "armor_class": 13,
    "hit_points": 35,
    "attacks": [
        entry("Ray", "2d8 energy", "ranged", to_hit=4),
        entry("Brand", "1d6 impact", to_hit=4, payload="1d4 fire"),
        entry("Nova", "2d6 energy", area="10 ft", save={"dc": 12}),
    ],
}
GOLEM = {"name": "Golem", "initiative": 7, "armor_class": 15, "hit_points": 70, "power": 6, "blocks": 2}
SCREEN = {"name": "Screen", "against": ["energy"], "cost": 4, "grants": "disadvantage"}
PLATING = {"name": "Plating", "cost": 2, "armor_class": 3}


def openhero(*others, golem=None, **settings):
    return Bout(FLUX, GOLEM | (golem or {}), *others, ruleset="openhero", **settings)
