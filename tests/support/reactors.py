"""Creatures that have reactions, and some that provoke them."""


def hero(name, initiative, classes, **more):
    scores = dict.fromkeys(("strength", "dexterity", "intelligence", "charisma"), 18)
    blade = {
        "name": "Blade",
        "to_hit": 7,
        "damage": "1d8+4",
        "damage_type": "slashing",
        "properties": ["finesse"],
    }
    own = {"armor_class": 12, "hit_points": 60, "abilities": scores, "attacks": [blade]}
    return {"name": name, "side": "players", "initiative": initiative, "classes": classes} | own | more


def once(*bonuses, on_user=True):
    return {"kind": "effect", "once": True, "on_user": on_user, "bonuses": bonuses}


PARRY = {
    "name": "Parry",
    "takes": "reaction",
    "on": "is-hit",
    "requires": ["melee"],
    "nodes": [once({"amount": 2, "to": ["armor-class"]})],
}
ILSA = hero(
    "Ilsa", 20, {"wizard": 7}, spells=["Shield", "Counterspell", "Fireball", "Magic Missile", "Fire Bolt"]
)
TOR = hero("Tor", 21, {"fighter": 5})
OGRE = {
    "name": "Ogre",
    "initiative": 30,
    "armor_class": 11,
    "hit_points": 200,
    "attacks": [
        {"name": "Club", "to_hit": 6, "damage": "2d8+4", "damage_type": "bludgeoning"},
        {"name": "Rock", "to_hit": 6, "damage": "2d8+4", "damage_type": "bludgeoning", "range": "30/120"},
    ],
}
KNIGHT = OGRE | {"name": "Knight", "initiative": 5, "armor_class": 18, "features": [PARRY]}
HEXER = {
    "name": "Hexer",
    "initiative": 31,
    "armor_class": 12,
    "hit_points": 200,
    "spell_dc": 14,
    "spell_attack": 6,
    "spell_slots": [4, 3, 3, 1, 1],
    "spells": ["Fireball", "Magic Missile", "Cone of Cold", "Hold Person", "Fear"],
}
MAGE = HEXER | {
    "name": "Mage",
    "initiative": 4,
    "spells": ["Shield", "Counterspell", "Hellish Rebuke", "Fireball"],
}


def options(bout):
    """Those of the latest prompt."""
    return bout.summary()["prompts"][-1]["options"]
