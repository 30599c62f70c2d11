"""The usual names of a stat block's lines and sections, which are also those of a spreadsheet's columns."""

import re

from domain.base import memoized
from domain.model.creatures import ABILITIES, Section

_LINES = {
    "name": "name, monster, creature, monster name, creature name, npc, npc name, "
    "character, character name, enemy",
    "armor_class": "armor class, armour class, ac",
    "hit_points": "hit points, hitpoints, hp, max hp, hp max, maximum hp, max hit points, average hp, "
    "avg hp, hp avg, hit point maximum",
    "hit_dice": "hit dice, hd, hp dice, hp formula, hp roll, hit points roll",
    "speed": "speed, speeds, movement",
    "initiative": "initiative, init, initiative bonus, initiative modifier, init bonus, "
    "init mod, initiative mod",
    "saves": "saving throws, saving throw, saves, sav throws",
    "skills": "skills, skill",
    "vulnerabilities": "damage vulnerabilities, damage vulnerability, vulnerabilities, vulnerability, "
    "vulnerable",
    "resistances": "damage resistances, damage resistance, resistances, resistance, resistant",
    "immunities": "damage immunities, damage immunity, immunities, immunity, immune",
    "condition_immunities": "condition immunities, condition immunity",
    "senses": "senses",
    "languages": "languages, language",
    "challenge": "challenge rating, challenge, cr",
    "experience": "experience points, experience, xp, exp",
    "proficiency_bonus": "proficiency bonus, prof bonus, pb",
    "gear": "gear, equipment",
    "size": "size",
    "type": "type, creature type, monster type, meta",
    "tags": "tags, subtype",
    "alignment": "alignment",
    "source": "source, sourcebook, source book",
}
_SECTIONS: dict[Section, str] = {
    "trait": "traits, trait, special traits, special abilities, features, free actions",
    "action": "actions, action, attacks",
    "bonus-action": "bonus actions, bonus action",
    "reaction": "reactions, reaction",
    "legendary": "legendary actions, legendary action, villain actions, boss actions, epic actions, "
    "solo actions",
    "mythic": "mythic actions",
    "lair": "lair actions, lair action",
    "description": "description, lore, notes, regional effects",
}

LINES = {label: key for key, labels in _LINES.items() for label in labels.split(", ")}
SECTIONS = {label: section for section, labels in _SECTIONS.items() for label in labels.split(", ")}
SHORT_SECTIONS: dict[str, Section] = {
    "trait": "trait",
    "action": "action",
    "bonus": "bonus-action",
    "reaction": "reaction",
    "legendary": "legendary",
    "mythic": "mythic",
    "lair": "lair",
}
"""As the keys and tags of other programs' files have them."""
SCORES = {label: ability for ability in ABILITIES for label in (ability, ability[:3])}
ABILITY = "|".join(ABILITIES)
ANY_SCORE = "|".join(SCORES)
"""Patterns: for an ability's whole name, and for that or its three letters."""


def ability_of(word: str) -> str:
    return SCORES.get(word.strip().lower()[:3], "")


def bare(label: str) -> str:
    """`Hit_Points:` and `hitPoints` as `hit points`."""
    return _bare(label[:80])


@memoized
def _bare(label: str) -> str:
    return " ".join(re.findall(r"[a-z]+|[0-9]+", re.sub(r"(?<=[a-z]{2})(?=[A-Z][a-z])", " ", label).lower()))
