"""Weapons to pick from, with the numbers that the SRD 5.1 gives them, and their masteries from 5.2.1."""

from domain.base import Document


def weapon(name: str, damage: str, properties: str = "", **more: object) -> Document:
    """`damage` is the dice and then the type; `properties` have commas between."""
    dice, _, kind = damage.partition(" ")
    return {"name": name, "damage": dice, "damage_type": kind, "properties": properties, **more}


def _melee(name: str, damage: str, mastery: str, properties: str = "", **more: object) -> Document:
    reach = {"reach": 10} if "reach" in properties else {}
    return weapon(name, damage, properties, mastery=mastery, **reach, **more)


def _ranged(name: str, damage: str, mastery: str, feet: str, ammo: str, properties: str = "") -> Document:
    words = f"ranged, ammunition, {properties}".rstrip(", ")
    return weapon(name, damage, words, mastery=mastery, range=feet, ammo=ammo)


_ENTANGLES = {"kind": "effect", "condition": "restrained", "escape": 10, "when": ["target size <= large"]}

_SIMPLE = (
    _melee("Club", "1d4 bludgeoning", "slow", "light"),
    _melee("Dagger", "1d4 piercing", "nick", "finesse, light, thrown", range="20/60"),
    _melee("Greatclub", "1d8 bludgeoning", "push", "two-handed"),
    _melee("Handaxe", "1d6 slashing", "vex", "light, thrown", range="20/60"),
    _melee("Javelin", "1d6 piercing", "slow", "thrown", range="30/120"),
    _melee("Light Hammer", "1d4 bludgeoning", "nick", "light, thrown", range="20/60"),
    _melee("Mace", "1d6 bludgeoning", "sap"),
    _melee("Quarterstaff", "1d6 bludgeoning", "topple", "versatile", two_handed_damage="1d8"),
    _melee("Sickle", "1d4 slashing", "nick", "light"),
    _melee("Spear", "1d6 piercing", "sap", "thrown, versatile", range="20/60", two_handed_damage="1d8"),
    weapon("Dart", "1d4 piercing", "ranged, finesse, thrown", mastery="vex", range="20/60"),
    _ranged("Light Crossbow", "1d8 piercing", "slow", "80/320", "bolt", "loading, two-handed"),
    _ranged("Shortbow", "1d6 piercing", "vex", "80/320", "arrow", "two-handed"),
    _ranged("Sling", "1d4 bludgeoning", "slow", "30/120", "bullet"),
)
_MARTIAL = (
    _melee("Battleaxe", "1d8 slashing", "topple", "versatile", two_handed_damage="1d10"),
    _melee("Flail", "1d8 bludgeoning", "sap"),
    _melee("Glaive", "1d10 slashing", "graze", "heavy, reach, two-handed"),
    _melee("Greataxe", "1d12 slashing", "cleave", "heavy, two-handed"),
    _melee("Greatsword", "2d6 slashing", "graze", "heavy, two-handed"),
    _melee("Halberd", "1d10 slashing", "cleave", "heavy, reach, two-handed"),
    _melee("Lance", "1d12 piercing", "topple", "reach, special"),
    _melee("Longsword", "1d8 slashing", "sap", "versatile", two_handed_damage="1d10"),
    _melee("Maul", "2d6 bludgeoning", "topple", "heavy, two-handed"),
    _melee("Morningstar", "1d8 piercing", "sap"),
    _melee("Pike", "1d10 piercing", "push", "heavy, reach, two-handed"),
    _melee("Rapier", "1d8 piercing", "vex", "finesse"),
    _melee("Scimitar", "1d6 slashing", "nick", "finesse, light"),
    _melee("Shortsword", "1d6 piercing", "vex", "finesse, light"),
    _melee("Trident", "1d6 piercing", "topple", "thrown, versatile", range="20/60", two_handed_damage="1d8"),
    _melee("War Pick", "1d8 piercing", "sap"),
    _melee("Warhammer", "1d8 bludgeoning", "push", "versatile", two_handed_damage="1d10"),
    _melee("Whip", "1d4 slashing", "slow", "finesse, reach"),
    _ranged("Blowgun", "1 piercing", "vex", "25/100", "needle", "loading"),
    _ranged("Hand Crossbow", "1d6 piercing", "vex", "30/120", "bolt", "light, loading"),
    _ranged("Heavy Crossbow", "1d10 piercing", "push", "100/400", "bolt", "heavy, loading, two-handed"),
    _ranged("Longbow", "1d8 piercing", "slow", "150/600", "arrow", "heavy, two-handed"),
    {
        "name": "Net",
        "properties": "ranged, thrown, special",
        "range": "5/15",
        "nodes": [{"kind": "attack", "then": [_ENTANGLES]}],
    },
)
_OF_2024 = (
    _ranged("Musket", "1d12 piercing", "slow", "40/120", "bullet", "loading, two-handed"),
    _ranged("Pistol", "1d10 piercing", "vex", "30/90", "bullet", "loading"),
    _melee("Lance (2024)", "1d10 piercing", "topple", "heavy, reach, two-handed"),
    _melee(
        "Trident (2024)",
        "1d8 piercing",
        "topple",
        "thrown, versatile",
        range="20/60",
        two_handed_damage="1d10",
    ),
    _melee("War Pick (2024)", "1d8 piercing", "sap", "versatile", two_handed_damage="1d10"),
)
ARMORY = (*_SIMPLE, *_MARTIAL, *_OF_2024)
