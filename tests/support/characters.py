"""Characters that are written by their classes."""

from domain.engine import statblocks
from domain.engine.building import built
from server import rules

FIFTH = rules.chosen("5e")
EDITIONS = FIFTH.catalog.editions
SCORES = {"str": 18, "dex": 16, "con": 14, "int": 12, "wis": 14, "cha": 16}
SWORD = {"name": "Sword", "damage": "1d8", "damage_type": "slashing"}
BRUTE = {
    "name": "Brute",
    "type": "giant",
    "initiative": 5,
    "armor_class": 11,
    "hit_points": 500,
    "attacks": [{"name": "Club", "to_hit": 6, "damage": "2d8+4", "damage_type": "bludgeoning"}],
}


def hero(classes, /, **fields):
    """`classes` is as a file gives them: `"paladin 4, sorcerer 3"`."""
    usual = {"name": "Ash", "side": "players", "initiative": 20, "armor_class": 15, "hit_points": 60}
    return usual | {"abilities": SCORES, "attacks": [SWORD], "classes": classes} | fields


def read(document):
    return statblocks.read_arrival(document, FIFTH).creature


def made(classes, edition="2014", /, **fields):
    return built(read(hero(classes, **fields)), FIFTH, edition)


def entry(creature, name):
    return next((found for found in creature.repertoire if found.name == name), None)


def most(creature, pool):
    return creature.counters[pool].maximum if pool in creature.counters else 0
