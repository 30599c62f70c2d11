"""Improved Initiative: one stat block, a list, or a backup of its whole library."""

from collections.abc import Iterator
from typing import Any

from domain.base import Document
from domain.model.creatures import ABILITIES, Section
from domain.refusal import Refusal
from server.formats.importers.draft import Draft, Paragraph, left_out
from server.formats.importers.pages import body
from server.formats.importers.reading import Caveat, require_few
from server.formats.importers.records.values import items, number, parsed, record, records, words
from server.formats.importers.stat_lines import modifier_of

_SECTIONS: dict[str, Section] = {
    "traits": "trait",
    "actions": "action",
    "bonusactions": "bonus-action",
    "reactions": "reaction",
    "legendaryactions": "legendary",
    "mythicactions": "mythic",
}
_LINES = {key: key for key in ("type", "source", "speed", "senses", "languages", "challenge")} | {
    "resistances": "damageresistances",
    "immunities": "damageimmunities",
    "vulnerabilities": "damagevulnerabilities",
    "condition_immunities": "conditionimmunities",
}
_COLLECTIONS = {"creatures", "playercharacters", "persistentcharacters"}
_OTHERS = {"spells": "spell", "savedencounters": "saved encounter", "autosavedencounters": "saved encounter"}


def recognises(creature: Document) -> bool:
    return "value" in record(creature.get("hp")) or "statblock" in creature


def is_backup(document: Document) -> bool:
    return any("." in key and key.split(".")[0] in (*_COLLECTIONS, "improvedinitiative") for key in document)


def backup(document: Document, warnings: list[Caveat]) -> Iterator[Draft]:
    """Old backups hold each value as JSON inside a string, and a list of ids for each collection."""
    others: list[tuple[str, str]] = []
    require_few(len(document) // 10)
    for key, value in document.items():
        *collections, last = key.lower().split(".")
        is_creature = bool(_COLLECTIONS.intersection(collections)) and last not in _COLLECTIONS
        kind = next((_OTHERS[one] for one in collections if one in _OTHERS and last != one), "")
        if not (is_creature or kind):
            continue
        try:
            entry, error = record(parsed(value) if isinstance(value, str) else value), ""
        except Refusal as refusal:
            entry, error = {}, refusal.message
        if not is_creature:
            others.append((kind, words(entry.get("name")) or key.rpartition(".")[2]))
        elif error:
            yield Draft(key, error=error)
        else:
            yield draft(entry, player="playercharacters" in collections)
    warnings += left_out(others)


def draft(creature: Document, *, player: bool = False) -> Draft:
    if "statblock" in creature:
        notes, name, creature = creature.get("notes"), creature.get("name"), record(creature["statblock"])
        creature["name"] = name or creature.get("name")
        creature["description"] = words([creature.get("description"), notes], "\n")
    found = Draft(
        words(creature.get("name")), {key: words(creature.get(field)) for key, field in _LINES.items()}
    )
    for key, field in (("hit_points", "hp"), ("armor_class", "ac")):
        value = record(creature.get(field))
        found.lines[key] = words([value.get("value", creature.get(field)), value.get("notes")], " ")
    scores = record(creature.get("abilities"))
    found.lines |= {ability: words(scores.get(ability[:3])) for ability in ABILITIES}
    for key in ("saves", "skills"):
        found.lines[key] = words([_bonus(b) for b in records(creature.get(key))])
    if extra := number(creature.get("initiativemodifier")):
        found.lines["initiative"] = f"{extra + modifier_of(number(scores.get('dex')) or 10):+}"
    special = (
        "advantage"
        if creature.get("initiativeadvantage") is True
        else words(creature.get("initiativespecialroll"))
    )
    if special in ("advantage", "disadvantage"):
        found.lines[f"initiative_{special}"] = "yes"
    elif special:
        found.warn(
            "It takes 10 for initiative, but here it rolls. Give it a fixed initiative instead.", special
        )
    if player or words(creature.get("player")).lower() not in ("", "npc"):
        # A character's level is kept where a monster's challenge is.
        found.lines["side"] = "players"
        found.lines["level"] = found.lines.pop("challenge")
    for field, section in _SECTIONS.items():
        found.paragraphs += (_paragraph(section, power) for power in items(creature.get(field)))
    body.describe(found, "", words(creature.get("description")))
    return found


def _bonus(bonus: Document) -> str:
    return f"{words(bonus.get('name'))} {words(bonus.get('modifier'))}"


def _paragraph(section: Section, value: Any) -> Paragraph:
    power = record(value) or {"content": value}
    name, usage = words(power.get("name")), words(power.get("usage")).strip("() ")
    title = f"{name} ({usage})" if usage and usage not in name else name
    return Paragraph(section, title, words(power.get("content")))
