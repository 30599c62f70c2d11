"""A sheet's weapons, ammunition and potions."""

import re
from collections import Counter

from domain.base import Document
from domain.names import fold, stem
from server import rules
from server.formats.importers.characters.sheet import Arm, Sheet

_POTENCIES = ("greater", "superior", "supreme")
_DICE = re.compile(r"^[0-9]*d[0-9]+")


def _words(name: str) -> set[str]:
    """`Crossbow, light` and `lightcrossbow` are both a light crossbow."""
    spaced = re.sub(r"(light|heavy|hand)(crossbow|hammer)", r"\1 \2", fold(name)).replace(
        "warpick", "war pick"
    )
    return set(map(stem, re.findall(r"[a-z]+", spaced)))


def armory_entry(name: str, edition: str = "") -> Document:
    """The armoury's weapon with the most words in this name, in its version for the edition."""
    given = _words(name)
    fitting = [
        entry
        for entry in rules.DEFAULT.armory
        if _words(entry["name"]) <= given and ("(" not in entry["name"] or f"({edition})" in entry["name"])
    ]
    return max(fitting, key=lambda entry: (len(_words(entry["name"])), "(" in entry["name"]), default={})


def supplies(sheet: Sheet) -> dict[str, int]:
    kinds = {entry["ammo"] for entry in rules.DEFAULT.armory if entry.get("ammo")}
    found = Counter[str]()
    for name, count in sheet.carried:
        words = _words(name)
        if _words("potion healing") <= words:
            potency = "".join(f"{word.title()} " for word in _POTENCIES if stem(word) in words)
            found[f"Potion of {potency}Healing"] += count
        elif words.isdisjoint(_words("case slaying")):
            found.update({kind: count for kind in kinds if _words(kind) <= words})
    return {name: count for name, count in found.items() if count > 0}


def attack_of(arm: Arm, edition: str, stocked: dict[str, int]) -> Document:
    """Ammunition that the sheet does not count is left uncounted, so that the weapon can still be shot."""
    usual = armory_entry(arm.kind, edition) or armory_entry(arm.name, edition)
    attack = usual | {name: value for name, value in arm.fields.items() if value not in ("", None)}
    for quality in ("magical", "silvered", "adamantine"):
        if attack.pop(quality, False) and not (quality == "magical" and attack.get("magic")):
            attack["properties"] = f"{attack.get('properties', '')}, {quality}"
    if attack.get("ammo") not in stocked:
        attack.pop("ammo", None)
    if "to_hit" in attack and "two_handed_damage" in usual and "two_handed_damage" not in arm.fields:
        larger, stated = attack.pop("two_handed_damage"), attack.get("damage", "")
        if (die := _DICE.match(stated)) and die[0] == usual["damage"]:
            attack["two_handed_damage"] = larger + stated[die.end() :]
    return attack | {"name": arm.name}
