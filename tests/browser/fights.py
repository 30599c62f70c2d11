"""Encounters for the browser tests. Initiative is fixed, and so is whatever a test asserts on."""

from typing import Any

from tests.support.random_fights import demo_document

Document = dict[str, Any]

MIRA: Document = {
    "name": "Mira",
    "side": "players",
    "initiative": 20,
    "armor_class": 14,
    "hit_points": 24,
    "supplies": {"cartridge": 4, "arrow": 10},
    "counters": {"grit": 3},
    "defenses": [{"name": "Parry", "armor_class": 5}],
    "attacks": [
        {"name": "Pistol", "to_hit": 5, "damage": "2d6+1", "damage_type": "piercing", "range": "30/90",
         "properties": ["ranged"], "capacity": 1, "ammo": "cartridge"},
        {"name": "Longbow", "to_hit": 5, "damage": "1d8", "damage_type": "piercing", "range": "150/600",
         "properties": ["ranged"], "ammo": "arrow"},
        {"name": "Fireball", "damage": "28", "damage_type": "fire", "area": "20 ft. sphere",
         "save": {"ability": "dexterity", "dc": 99}},
    ],
}  # fmt: skip

BORIN: Document = {"name": "Borin", "side": "players", "initiative": 5, "armor_class": 16, "hit_points": 30}


def foe(name: str, initiative: int, **more: Any) -> Document:
    scimitar = {"name": "Scimitar", "to_hit": 4, "damage": "1d6+2", "damage_type": "slashing"}
    return {
        "name": name,
        "initiative": initiative,
        "armor_class": 13,
        "hit_points": 40,
        "attacks": [scimitar],
        **more,
    }


def ambush(*script: str, more: tuple[Document, ...] = (), **settings: Any) -> Document:
    """In order: Mira, Chief, Goblin, Wolf, Ogre, Borin."""
    foes = [foe("Chief", 15), foe("Goblin", 12), foe("Wolf", 10), foe("Ogre", 8)]
    return {
        "name": "Ambush",
        "ruleset": "5e",
        "settings": settings,
        "combatants": [MIRA, BORIN, *foes, *more],
        "script": list(script),
    }


def crowd(size: int) -> Document:
    """A fight under way between `size` combatants, with long names and many conditions."""
    foes = [foe(f"Bloodsworn Cultist of the Ninth Seal {number}", 10) for number in range(1, size)]
    conditions = ("prone", "poisoned --rounds 3", "frightened --until end:Mira", "restrained", "blinded")
    return {
        "name": "The Very Long Night at the Gates of Harrowmere Keep",
        "ruleset": "5e",
        "combatants": [MIRA, *foes],
        "script": ["start", *(f'condition "{foes[0]["name"]}" {condition}' for condition in conditions)],
    }


def demo(name: str, first: str, *script: str) -> Document:
    """A demo fight with real dice, on the turn of `first`."""
    fight = demo_document(name)
    fight["script"] = [f"initiative {first} 40", "start", "setting dice manual", *script]
    return fight


def casters(first: str, *script: str) -> Document:
    """A wizard, a cleric and a raging paladin against a hag and her beasts, on the turn of `first`."""

    def hero(name: str, classes: Document, *spells: str, **more: Any) -> Document:
        abilities = {"strength": 16, "intelligence": 18, "wisdom": 18, "charisma": 14}
        own = {"classes": classes, "abilities": abilities, "spells": list(spells)}
        return BORIN | {"name": name, "hit_points": 50, **own, **more}

    arcane = ("Fire Bolt", "Light", "Magic Missile", "Detect Magic", "Mage Armor", "Shield", "Scorching Ray")
    divine = ("Sacred Flame", "Bless", "Cure Wounds", "Healing Word", "Spiritual Weapon", "Spirit Guardians")
    cackle = {
        "name": "Cackle",
        "triggers": [{"on": "turn-start", "nodes": [{"kind": "remark", "text": "She cackles."}]}],
    }
    hag = foe("Hag", 4, spell_slots=[4, 3, 2], spell_dc=14, features=[cackle])
    hag["spells"] = ["Ray of Frost", "Sleep", "Hold Person", "Lightning Bolt", {"name": "Fly", "uses": 1}]
    return {
        "name": "The hag's hollow",
        "ruleset": "5e",
        "combatants": [
            hero("Ilsa", {"wizard": 7}, *arcane, "Misty Step", "Fireball", "Counterspell", "Ice Storm"),
            hero("Odo", {"cleric": 7}, *divine),
            hero("Hrolf", {"barbarian": 2, "paladin": 3}, attacks=foe("", 0)["attacks"]),
            hag,
            foe("Ogre", 3, hit_points=200),
            foe("Wolf", 2, hit_points=80),
        ],
        "script": [f"initiative {first} 40", "start", *script],
    }


def venom(*script: str) -> Document:
    """A spider with a poisonous bite, on its turn, before a cleric who concentrates on a blessing."""
    poison = {"ability": "constitution", "dc": 13, "damage": "2d6 poison", "condition": "poisoned"}
    fang = {"name": "Fang", "to_hit": 5, "damage": "1d8+4", "damage_type": "piercing", "save": poison}
    fight = casters("Odo", "cast Bless Ilsa,Hrolf", "next", "setting dice manual", *script)
    fight["combatants"] = [*fight["combatants"][:3], foe("Spider", 30, attacks=[fang])]
    return fight
