"""The creatures of the tests, as an encounter file gives them. Vary one with `WREN | {...}`."""

# Strength +4, Dexterity +1, Constitution +2, proficiency +3: the axe is +7 and deals 1d12+4,
# the sling +4 and 1d4+1.
WREN = {
    "name": "Wren",
    "side": "players",
    "initiative": 18,
    "armor_class": 16,
    "hit_points": 40,
    "abilities": {"strength": 18, "dexterity": 12, "constitution": 14},
    "proficiency_bonus": 3,
    "supplies": {"pellet": 3},
    "attacks": [
        {"name": "Axe", "damage": "1d12", "damage_type": "slashing"},
        {
            "name": "Sling",
            "damage": "1d4",
            "damage_type": "bludgeoning",
            "properties": ["ranged"],
            "range": "30/120",
            "ammo": "pellet",
        },
    ],
}

# Strength -1, Dexterity +3, Intelligence +4, proficiency +2: the knife is +5 and deals 1d4+3.
PELL = {
    "name": "Pell",
    "side": "players",
    "initiative": 14,
    "armor_class": 13,
    "hit_points": 24,
    "abilities": {"strength": 8, "dexterity": 16, "intelligence": 18},
    "counters": {"slot": 2},
    "attacks": [
        {"name": "Knife", "damage": "1d4", "damage_type": "piercing", "properties": ["finesse", "light"]}
    ],
}

HAG = {
    "name": "Mire Hag",
    "initiative": 11,
    "armor_class": 17,
    "hit_points": 83,
    "abilities": {"dexterity": 14, "wisdom": 12},
    "attacks": [{"name": "Claw", "to_hit": 6, "reach": 5, "damage": "2d4+3", "damage_type": "slashing"}],
}

RAT = {
    "name": "Rat",
    "initiative": 6,
    "armor_class": 10,
    "hit_points": 9,
    "attacks": [{"name": "Bite", "to_hit": 2, "damage": "1d4", "damage_type": "piercing"}],
}

SHIELD = {"name": "Shield", "armor_class": 5, "cost": "slot", "lasting": True}
PARRY = {"name": "Parry", "armor_class": 2, "against": ["melee"]}


def armed(creature, *attacks, **fields):
    """The creature with these attacks ahead of its own, so that the first is its default."""
    return creature | {"attacks": [*attacks, *creature["attacks"]]} | fields


def unrolled(creature):
    """The creature with no fixed initiative."""
    return {field: value for field, value in creature.items() if field != "initiative"}
