"""The measured fight: five characters against fifteen raiders, who play one round again and again."""

import random

PARTY = ("Ash", "Bryn", "Cato", "Dara", "Edda")
_HARDY = 900_000
_SWORD = {"name": "Longsword", "damage": "1d8", "damage_type": "slashing"}
_BOW = {"name": "Longbow", "damage": "1d8", "damage_type": "piercing", "range": "150/600", "ammo": "arrow"}
_AXE = {"name": "Axe", "reach": 5, "damage_type": "slashing"}
_SPELLS = {"Ash": ["Bless"], "Dara": ["Fireball"], "Edda": ["Healing Word"], "Raider 4": ["Fire Bolt"]}

# No die decides whose turn comes or whether a command is refused: only typed faces and amounts fell anyone.
_TURNS = {
    "Ash": ["cast bless Ash,Dara", "attack Raider_1"],
    "Raider 1": ["attack Ash"],
    "Raider 2": ["attack Bryn --roll 16 --damage 3"],
    "Raider 3": ["attack Cato", "condition Cato prone"],
    "Bryn": ["attack Raider_15 --roll 17 --damage 8"],
    "Raider 4": ["cast fire_bolt Cato"],
    "Raider 5": ["attack Dara --adv"],
    "Raider 6": ["attack Ash", "save Ash con 13 --on-fail poisoned --rounds 1"],
    "Cato": ["clear Cato prone", "attack Raider_7 --dice manual", "answer Cato 15", "answer Cato 5"],
    "Raider 7": ["attack Bryn"],
    "Raider 8": ["damage Edda 30 slashing"],
    "Raider 9": ["attack Dara"],
    "Dara": ["cast fireball Raider_9,Raider_10,Raider_11,Raider_12", "heal Edda 30"],
    "Raider 10": ["attack Ash --roll 4"],
    "Raider 11": ["attack Bryn", "set Raider_15 hp 8"],
    "Raider 12": ["attack Cato"],
    "Edda": [
        "clear Edda prone",
        "cast healing_word Cato",
        "attack Raider_13",
        "condition Raider_13 frightened --rounds 1",
    ],
    "Raider 13": ["attack Dara"],
    "Raider 14": ["attack Ash"],
    "Raider 15": ["attack Bryn"],
}
ROUND = [line for lines in _TURNS.values() for line in (*lines, "next")]
"""The typed lines of the DM. Each sends an update to every screen."""

_FRAIL = {"Edda": 30, "Raider 15": 8}


def encounter(seed=0):
    """Each seed gives other numbers, as each table has. One character shoots, and counts arrows."""
    number = random.Random(seed).randint

    def body():
        scores = {"strength": number(12, 19), "dexterity": number(12, 19)}
        return {"armor_class": number(11, 15), "abilities": scores}

    party = {name: body() | {"side": "players", "attacks": [_SWORD, _BOW]} for name in PARTY}
    party["Ash"] |= {"attacks": [_BOW, _SWORD], "supplies": {"arrow": _HARDY}}
    axe = _AXE | {"to_hit": number(3, 7), "damage": f"1d{2 * number(2, 6)}+{number(1, 4)}"}
    raider = body() | {"attacks": [axe]}
    combatants = [
        party.get(name, raider)
        | {"name": name, "initiative": 30 - place, "hit_points": _FRAIL.get(name, _HARDY)}
        | {"spells": [{"name": spell, "at_will": True} for spell in _SPELLS.get(name, ())]}
        for place, name in enumerate(_TURNS)
    ]
    return {"name": "Raid", "ruleset": "5e", "combatants": combatants, "script": ["start"]}
