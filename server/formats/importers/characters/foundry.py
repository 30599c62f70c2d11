"""A character from Foundry's dnd5e system. Its hit points, armour class and attack bonuses are worked out."""

import re
from typing import Any

from domain.base import Document
from domain.model.creatures import ABILITIES, SKILLS
from server import rules
from server.formats.importers import stat_lines
from server.formats.importers.characters import (
    arms,
    entries,
    foundry_bonuses,
    foundry_effects,
    foundry_entries,
)
from server.formats.importers.characters.foundry_effects import total
from server.formats.importers.characters.sheet import Arm, ClassLevel, Sheet
from server.formats.importers.labels import ability_of
from server.formats.importers.records import values
from server.formats.importers.records.values import at, is_set, maps_at, number_at, text_at

SIZES = {"tiny": "Tiny", "sm": "Small", "med": "Medium", "lg": "Large", "huge": "Huge", "grg": "Gargantuan"}
SKILL_KEYS = {name: name[:3].lower() for name in SKILLS} | {
    "Intimidation": "itm",
    "Perception": "prc",
    "Performance": "prf",
    "Sleight of Hand": "slt",
}
DEFENSES = {"dr": "resistances", "di": "immunities", "dv": "vulnerabilities", "ci": "condition_immunities"}
_PROGRESSIONS: dict[str, Document] = {
    "full": {"pace": 1},
    "half": {"pace": 2, "from": 2},
    "third": {"pace": 3, "from": 3},
    "artificer": {"pace": 2, "rounds": "up"},
}
_UNARMORED = {"unarmoredMonk": "wisdom", "unarmoredBarb": "constitution", "unarmoredBard": "charisma"}


def sheet_of(actor: Document) -> Sheet:
    return _Reader(actor).read()


class _Reader:
    def __init__(self, actor: Document) -> None:
        self.items = [foundry_effects.enchanted(item) for item in maps_at(actor, "items")]
        self.system = at(foundry_effects.under_effects(actor, self.items), "system")
        # A feature such as Archery gives its bonus by rule, so its effect would add that twice.
        gear = [item for item in self.items if item.get("type") != "feat"]
        self.without_features = at(foundry_effects.under_effects(actor, gear), "system")
        self.sheet = Sheet(text_at(actor, "name"))
        first = text_at(self.system, "details.originalClass")
        self.classes = sorted(self._of_type("class"), key=lambda item: text_at(item, "_id") != first)

    def _of_type(self, kind: str) -> list[Document]:
        return [item for item in self.items if item.get("type") == kind]

    def read(self) -> Sheet:
        sheet, system = self.sheet, self.system
        subclasses = {text_at(one, "system.classIdentifier"): one for one in self._of_type("subclass")}
        for item in self.classes:
            name = text_at(item, "name")
            subclass = subclasses.get(text_at(item, "system.identifier") or name.lower())
            chosen = text_at(subclass, "name") or text_at(item, "system.subclass")
            casting = _casting(subclass) or _casting(item)
            sheet.classes.append(ClassLevel(name, number_at(item, "system.levels"), chosen, casting))
        sheet.take_scores(
            {name: total(sheet, at(system, f"abilities.{name[:3]}.value"), name) for name in ABILITIES}
        )
        species = next(iter(self._of_type("race")), {})
        # A lineage follows its species, as in `Elf, Wood`.
        sheet.species = [
            " ".join(reversed((text_at(species, "name") or text_at(system, "details.race")).split(", ")))
        ]
        is_revised = any(text_at(item, "system.source.rules") == "2024" for item in self.classes)
        walk = number_at(system, "attributes.movement.walk") or number_at(species, "system.movement.walk")
        sheet.fields |= {
            "edition": "2024" if is_revised else "2014",
            "hit_points": self._hit_points(),
            "size": SIZES.get(text_at(system, "traits.size")),
            "speed": f"{walk} ft." if walk else "",
            "senses": senses(at(system, "attributes.senses"), at(species, "system.senses")),
            "alignment": text_at(system, "details.alignment"),
            "masteries": [
                entry["name"]
                for key in values.items(at(system, "traits.weaponProf.mastery.value"))
                if (entry := arms.armory_entry(values.words(key)))
            ],
        }
        known = (*rules.DEFAULT.damage_types, *rules.DEFAULT.conditions)
        for key, field in DEFENSES.items():
            sheet.fields[field] = [
                word for word in values.items(at(system, f"traits.{key}.value")) if word in known
            ]
            if custom := text_at(system, f"traits.{key}.custom"):
                sheet.warn(f"One of the {field.replace('_', ' ')} is free text, and is left out.", custom)
        add_armor(sheet, system, self.items)
        add_training(sheet, system)
        foundry_bonuses.add(sheet, self.without_features)
        for item in sorted(self._of_type("weapon"), key=lambda item: not is_set(item, "system.equipped")):
            if text_at(item, "name") != "Unarmed Strike":
                sheet.arms.append(self._arm(item))
        sheet.carried = [
            (text_at(one, "name"), number_at(one, "system.quantity")) for one in self._of_type("consumable")
        ]
        foundry_entries.add_spells(sheet, self._of_type("spell"))
        foundry_entries.add_features(sheet, self._of_type("feat"))
        return sheet

    def _hit_points(self) -> int | None:
        sheet, rolled = self.sheet, []
        for item in self.classes:
            sides = (
                values.number(
                    (text_at(item, "system.hd.denomination") or text_at(item, "system.hitDice"))[1:]
                )
                or 8
            )
            for step in maps_at(item, "system.advancement"):
                gains = at(step, "value") if step.get("type") == "HitPoints" else None
                for level, gain in gains.items() if isinstance(gains, dict) else ():
                    if (values.number(level) or 0) <= number_at(item, "system.levels"):
                        rolled.append(
                            {"max": sides, "avg": sides // 2 + 1}.get(values.words(gain))
                            or values.number(gain)
                            or 0
                        )
        if (stated := number_at(self.system, "attributes.hp.max")) or not rolled:
            return stated or number_at(self.system, "attributes.hp.value") or None
        each = total(sheet, at(self.system, "attributes.hp.bonuses.level"), "hit points")
        gained = sum(max(1, gain + sheet.modifier("constitution")) + each for gain in rolled)
        return gained + total(sheet, at(self.system, "attributes.hp.bonuses.overall"), "hit points")

    def _arm(self, item: Document) -> Arm:
        weapon, name = at(item, "system"), text_at(item, "name")
        kind = text_at(weapon, "type.baseItem") or text_at(weapon, "baseItem")
        category = (text_at(weapon, "type.value") or text_at(weapon, "weaponType"))[:3]
        attack = next((one for one in maps_at(weapon, "activities") if one.get("type") == "attack"), {})
        trained = {category, kind} & set(
            map(values.words, values.items(at(self.system, "traits.weaponProf.value")))
        )
        base = foundry_entries.amount_of(at(weapon, "damage.base"))
        amounts = [
            *filter(None, [base]),
            *foundry_entries.amounts_of(weapon),
            *foundry_entries.amounts_of(attack),
        ]
        for amount in amounts:
            amount.dice = re.sub(r"\+@mod\b", "", amount.dice)
        fields = entries.damage_of(amounts) | {
            "proficient": is_set(weapon, "proficient")
            or (not text_at(weapon, "proficient") and bool(trained or category == "nat")),
            "magic": number_at(weapon, "magicalBonus"),
            "magical": "mgc" in values.items(at(weapon, "properties")),
            "ability": ability_of(text_at(attack, "attack.ability") or text_at(weapon, "ability")),
        }
        more = total(self.sheet, at(attack, "attack.bonus") or at(weapon, "attackBonus"), name)
        return Arm(name, kind, fields, more)


def _casting(item: Any) -> Document | None:
    found = _PROGRESSIONS.get(text_at(item, "system.spellcasting.progression"))
    return found and found | {"spell_ability": ability_of(text_at(item, "system.spellcasting.ability"))}


def senses(*holders: Any) -> str:
    return stat_lines.senses(
        lambda sense: max(number_at(one, path) for one in holders for path in (sense, f"ranges.{sense}"))
    )


def add_armor(sheet: Sheet, system: Any, items: list[Document]) -> None:
    way = text_at(system, "attributes.ac.calc")
    worn = {
        text_at(item, "system.type.value") or text_at(item, "system.armor.type"): item
        for item in items
        if item.get("type") == "equipment"
        and is_set(item, "system.equipped")
        and number_at(item, "system.armor.value")
    }

    def protection(item: Any) -> int:
        return number_at(item, "system.armor.value") + number_at(item, "system.armor.magicalBonus")

    weight = next((kind for kind in ("heavy", "medium", "light") if kind in worn), "")
    dexterity = sheet.modifier("dexterity")
    if way in ("flat", "natural") or not way:
        base = number_at(system, "attributes.ac.flat") or number_at(system, "attributes.ac.value")
    elif way == "custom":
        base = total(sheet, at(system, "attributes.ac.formula"), "armour class") or 10 + dexterity
    elif way == "default" and weight:
        most = number_at(worn[weight], "system.armor.dex") or 2
        base = protection(worn[weight]) + {"light": dexterity, "medium": min(most, dexterity)}.get(weight, 0)
    else:
        base = (
            (13 if way in ("mage", "draconic") else 10) + dexterity + sheet.modifier(_UNARMORED.get(way, ""))
        )
    if way not in ("flat", ""):
        base += protection(worn.get("shield"))
        base += total(sheet, at(system, "attributes.ac.bonus"), "armour class")
    notes = [weight and f"{text_at(worn[weight], 'name')} ({weight})", "shield" * ("shield" in worn)]
    sheet.fields |= {"armor_class": base or None, "armor_notes": ", ".join(filter(None, notes))}


def add_training(sheet: Sheet, system: Any) -> None:
    saves, skills = {}, {}
    on_saves = total(sheet, at(system, "bonuses.abilities.save"), "saves")
    on_skills = total(sheet, at(system, "bonuses.abilities.skill"), "skills")
    for name in ABILITIES:
        own = at(system, f"abilities.{name[:3]}") or {}
        more = total(sheet, at(own, "bonuses.save"), "saves") + on_saves
        if is_set(own, "proficient") or more:
            saves[name] = sheet.modifier(name) + sheet.proficiency * is_set(own, "proficient") + more
    for name, key in SKILL_KEYS.items():
        times = {"1": 1, "2": 2}.get(text_at(system, f"skills.{key}.value"), 0)
        more = total(sheet, at(system, f"skills.{key}.bonuses.check"), name) + on_skills
        if times or more:
            ability = ability_of(text_at(system, f"skills.{key}.ability")) or SKILLS[name]
            skills[name] = sheet.modifier(ability) + sheet.proficiency * times + more
    sheet.fields |= {"saves": saves, "skills": skills}
    if more := total(sheet, at(system, "attributes.init.bonus"), "initiative"):
        sheet.add("bonuses", {"name": "Initiative bonus", "amount": more, "to": "initiative"})
