"""The fight that is measured: five characters against a band of raiders, all too hardy to fall."""

import itertools
import random

PARTY = ("Ash", "Bryn", "Cato", "Dara", "Edda")
SIZE = 20
_SWORD = {"name": "Longsword", "damage": "1d8", "damage_type": "slashing"}
_BOW = {"name": "Longbow", "damage": "1d8", "damage_type": "piercing", "range": "150/600", "ammo": "arrow"}
_AXE = {"name": "Axe", "reach": 5, "damage_type": "slashing"}


def encounter(seed=0):
    """Each seed gives other numbers, as each table has. One character shoots, and counts arrows."""
    number = random.Random(seed).randint

    def body():
        scores = {"strength": number(12, 19), "dexterity": number(12, 19)}
        return {"armor_class": number(11, 15), "hit_points": 900_000, "abilities": scores}

    party = [body() | {"name": name, "side": "players", "attacks": [_SWORD, _BOW]} for name in PARTY]
    party[0] |= {"attacks": [_BOW, _SWORD], "supplies": {"arrow": 900_000}}
    axe = _AXE | {"to_hit": number(3, 7), "damage": f"1d{2 * number(2, 6)}+{number(1, 4)}"}
    raiders = body() | {"name": "Raider", "count": SIZE - len(PARTY), "attacks": [axe]}
    return {"name": "Raid", "ruleset": "5e", "combatants": [*party, raiders], "script": ["start"]}


def attacks():
    """Typed attacks without end, by each side in turn. The server rolls; about two in three hit."""
    raiders = [f"Raider_{n + 1}" for n in range(SIZE - len(PARTY))]
    for hero, raider in zip(itertools.cycle(PARTY), itertools.cycle(raiders), strict=False):
        yield f"attack {raider} --as {hero}"
        yield f"attack {hero} --as {raider}"
