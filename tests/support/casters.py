"""A caster, and spells of the tests' own, so that no test of the engine depends on the catalog."""

BOLT = {
    "name": "Bolt",
    "level": 0,
    "range": 120,
    "nodes": [{"kind": "attack", "then": [{"kind": "damage", "dice": "1d10", "more": "1d10"}]}],
}
BURST = {
    "name": "Burst",
    "level": 1,
    "area": "20-foot sphere",
    "nodes": [
        {"kind": "save", "ability": "dexterity", "then": [{"kind": "damage", "dice": "2d6", "more": "1d6"}]}
    ],
}
DARTS = {"name": "Darts", "level": 1, "times": "3+@steps", "nodes": [{"kind": "damage", "dice": "1d4+1"}]}
RAYS = {
    "name": "Rays",
    "level": 2,
    "range": 120,
    "times": 3,
    "nodes": [{"kind": "attack", "then": [{"kind": "damage", "dice": "1d6"}]}],
}
MEND = {"name": "Mend", "level": 1, "affects": "friend", "nodes": [{"kind": "heal", "dice": "1d8+@mod"}]}

OGRE = {"name": "Ogre", "initiative": 10, "armor_class": 11, "hit_points": 200, "size": "large"}


def caster(*spells, **fields):
    """Intelligence +4 and proficiency +2: her spells attack at +6, and have a DC of 14."""
    return {
        "name": "Ilsa",
        "side": "players",
        "initiative": 20,
        "armor_class": 12,
        "hit_points": 40,
        "abilities": {"intelligence": 18},
        "spell_slots": [2, 2, 1],
        "spells": list(spells),
    } | fields
