"""What a spreadsheet's column holds, told from its title."""

import re
from collections import Counter
from dataclasses import dataclass, replace

from rapidfuzz import process
from rapidfuzz.distance import OSA

from domain.model.creatures import Section
from server.formats.importers import labels

_KEYS = (
    labels.LINES
    | labels.SCORES
    | {f"{label} score": ability for label, ability in labels.SCORES.items()}
    | {
        f"{label} {word}": f"{ability}_modifier"
        for label, ability in labels.SCORES.items()
        for word in ("mod", "modifier")
    }
    | dict.fromkeys(("armor", "armour"), "armor_class")
    | dict.fromkeys(("health", "hit point", "total hp"), "hit_points")
    | dict.fromkeys(("race", "kind", "category"), "type")
    | dict.fromkeys(("side", "player", "pc", "is player"), "side")
    | dict.fromkeys(
        ("multiattack", "attacks per round", "attacks per turn", "number of attacks"), "multiattack"
    )
    | dict.fromkeys(("walk", "walk speed"), "speed")
    | dict.fromkeys(("prof", "proficiency"), "proficiency_bonus")
    | {"align": "alignment", "book": "source", "level": "level", "resist": "resistances"}
)
_PARTS = {
    "name": "name|",
    "to_hit": "to hit|tohit|hit|bonus|hit bonus|to hit bonus|mod|modifier|roll",
    "damage": "damage|dmg|damage dice|dice|damage roll|damage die|dmg die|dmg dice|die|die size|die type"
    "|avg damage|average damage",
    "count": "num dice|number of dice|dice count|no of dice",
    "bonus": "damage bonus|dmg bonus|damage mod|dmg mod|damage modifier|bonus damage",
    "extra": "extra damage|additional damage|extra dmg|secondary damage dice",
    "extra type": "extra damage type|extra type|additional damage type",
    "dc": "dc|save dc",
    "save": "save|save type|save ability",
    "recharge": "recharge",
    "uses": "uses|uses per day",
    "type": "damage type|dmg type|type",
    "reach": "reach",
    "range": "range",
    "text": "description|desc|text|notes|effect",
}
_PART = {word: part for part, words in _PARTS.items() for word in words.split("|")}
_ORDINALS = {"first": "1", "primary": "1", "main": "1", "second": "2", "secondary": "2", "third": "3"}
_ATTACK = {"attack", "atk", "weapon", "action", "melee", "ranged"}
RANGED_FROM = 1000
"""The columns of a ranged attack are numbered from here, apart from those of a melee attack."""


@dataclass(frozen=True)
class Column:
    """`key` is a line of a draft, or `attack`, `section`, `multiattack` or `other`."""

    title: str
    key: str
    section: Section | None = None
    number: str = ""
    part: str = ""


def read(titles: list[str]) -> list[Column]:
    """Of two columns with one meaning the first counts, but a second "Damage" is a second attack's."""
    found: list[Column] = []
    seen: Counter[Column] = Counter()
    for title in titles:
        column = _column(title)
        if found and found[-1].key == "attack" and (part := _following(title, column, found)):
            found.append(Column(column.title, "attack", number=found[-1].number, part=part))
            seen[replace(found[-1], title="")] += 1
            continue
        meaning = replace(column, title="")
        if column.key == "attack":
            found.append(replace(column, number=str(int(column.number) + seen[meaning])))
        else:
            found.append(Column(column.title, "other") if seen[meaning] else column)
        seen[meaning] += 1
    return found


def _following(title: str, alone: Column, before: list[Column]) -> str:
    """A title such as "Mod", "Type" or "Range" belongs to the attack whose columns it follows."""
    label = re.sub(r" \d+$", "", labels.bare(title))
    had = {column.part for column in before if column.key == "attack" and column.number == before[-1].number}
    part = "count" if title.strip().startswith("#") and "dice" in label else _PART.get(label, "")
    if "damage" in had and (label in ("bonus", "mod", "modifier") or title.rstrip().endswith("+")):
        part = "bonus" * ("to_hit" in had)
    is_free = alone.key == "other" or (alone.key == "attack" and not re.search(r"\d", title))
    is_free |= part == "type" and "damage" in had
    return part if is_free and part not in (*had, "name", "text") else ""


def _column(title: str) -> Column:
    title = " ".join(title.split()).strip("*")
    whole, label = labels.bare(title), labels.bare(title.partition("(")[0])
    if key := _KEYS.get(whole) or _KEYS.get(label):
        return Column(title, key)
    if label in labels.SECTIONS:
        return Column(title, "section", labels.SECTIONS[label])
    save = re.fullmatch(r"(\w+) (?:save|saving throw)|save (\w+)", label)
    if save and (ability := labels.SCORES.get(save[1] or save[2])):
        return Column(title, "saves", part=ability)
    if speed := re.fullmatch(r"(?:speed )?(fly|swim|climb|burrow)(?: speed)?", label):
        return Column(title, "speed", part=speed[1])
    words = [_ORDINALS.get(word, word) for word in label.split()]
    number = next((str(int(word)) for word in words if word.isdigit()), "1")
    number = str(int(number) + RANGED_FROM * ("ranged" in words))
    rest = " ".join(word for word in words if word not in _ATTACK and not word.isdigit())
    of_attack = _ATTACK.intersection(words) or re.match("to ?hit|hit$|hit bonus|damage|dmg|reach|range", rest)
    if of_attack and rest in _PART:
        return Column(title, "attack", number=number, part=_PART[rest])
    near = len(label) > 6 and process.extractOne(label, list(_KEYS), scorer=OSA.distance, score_cutoff=1)
    return Column(title, _KEYS[near[0]] if near else "other")
