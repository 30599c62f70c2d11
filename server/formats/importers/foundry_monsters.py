"""A monster from Foundry's dnd5e system. Its newer texts leave their numbers to the item's activities."""

import re
from typing import Any

from domain.base import Document
from domain.model.creatures import ABILITIES, Section
from server.formats.importers import labels
from server.formats.importers.characters import (
    entries,
    foundry,
    foundry_bonuses,
    foundry_effects,
    foundry_entries,
)
from server.formats.importers.characters.foundry_effects import total
from server.formats.importers.characters.sheet import Sheet
from server.formats.importers.draft import Draft, Paragraph
from server.formats.importers.labels import ability_of
from server.formats.importers.pages import body
from server.formats.importers.prose import attacks, saves, usage
from server.formats.importers.prose.damage import PHYSICAL
from server.formats.importers.prose.usage import Usage
from server.formats.importers.records import values
from server.formats.importers.records.values import at, is_set, maps_at, number_at, text_at

_GEAR = ("equipment", "consumable", "loot", "tool", "container", "backpack")
_BYPASSES = {"mgc": "nonmagical", "sil": "not silvered", "ada": "not adamantine"}
_ENRICHER = re.compile(r"\[\[/?(\w{1,12}) ?([^\[\]]{0,200})\]\](?:\{([^{}]{0,100})\})?")


def draft(actor: Document) -> Draft:
    return _Reader(actor).read()


class _Reader:
    def __init__(self, actor: Document) -> None:
        self.items = [foundry_effects.enchanted(item) for item in maps_at(actor, "items")]
        self.system = at(foundry_effects.under_effects(actor, self.items), "system")
        self.found = Draft(text_at(actor, "name"))
        self.sheet = Sheet("", monster_level=number_at(self.system, "details.cr") or 1)
        self.sheet.take_scores(
            {name: number_at(self.system, f"abilities.{name[:3]}.value") for name in ABILITIES}
        )

    def read(self) -> Draft:
        system, sheet, found = self.system, self.sheet, self.found
        foundry.add_armor(sheet, system, self.items)
        foundry.add_training(sheet, system)
        foundry_bonuses.warn_of(sheet, system)
        moves, kind = at(system, "attributes.movement"), at(system, "details.type")
        ways = {way: at(moves, way) for way in ("walk", "burrow", "climb", "fly", "swim")}
        languages = (at(system, "traits.languages.value"), text_at(system, "traits.languages.custom"))
        found.lines |= {name: str(score) for name, score in sheet.abilities.items()} | {
            "size": foundry.SIZES.get(text_at(system, "traits.size"), ""),
            "type": text_at(kind, "custom") or text_at(kind, "value") or values.words(kind),
            "tags": text_at(kind, "subtype"),
            "alignment": text_at(system, "details.alignment"),
            "armor_class": values.words(sheet.fields["armor_class"]),
            "hit_points": text_at(system, "attributes.hp.max") or text_at(system, "attributes.hp.value"),
            "hit_dice": text_at(system, "attributes.hp.formula"),
            "speed": values.speeds(ways | {"hover": is_set(moves, "hover")}) if moves else "",
            "saves": ", ".join(f"{name[:3]} {bonus:+}" for name, bonus in sheet.fields["saves"].items()),
            "skills": ", ".join(f"{name} {bonus:+}" for name, bonus in sheet.fields["skills"].items()),
            "senses": foundry.senses(at(system, "attributes.senses")),
            "languages": values.words(list(languages)).title(),
            "challenge": text_at(system, "details.cr"),
            "source": text_at(system, "source.book") or text_at(system, "details.source.book"),
            "legendary_actions": str(number_at(system, "resources.legact.max") or ""),
            **{field: _defenses(at(system, f"traits.{key}")) for key, field in foundry.DEFENSES.items()},
        }
        if more := total(sheet, at(system, "attributes.init.bonus"), "initiative"):
            found.lines["initiative"] = f"{sheet.modifier('dexterity') + more:+}"
        gear = []
        for item in self.items:
            rolls = any(self._activity(item, kind) for kind in ("attack", "save", "damage", "heal"))
            if item.get("type") in ("weapon", "feat") or (rolls and item.get("type") != "spell"):
                found.paragraphs.append(self._paragraph(item))
            elif item.get("type") in _GEAR:
                gear.append(text_at(item, "name"))
        found.lines["gear"] = ", ".join(gear)
        found.keep_spells(text_at(item, "name") for item in self.items if item.get("type") == "spell")
        body.describe(found, "", entries.prose(text_at(system, "details.biography.value")))
        found.warnings += sheet.warnings
        return found

    def _paragraph(self, item: Document) -> Paragraph:
        system, activities = at(item, "system"), maps_at(item, "system.activities")
        timing = at(activities[0] if activities else system, "activation")
        section = labels.SHORT_SECTIONS.get(
            text_at(timing, "type"), "action" if item.get("type") == "weapon" else "trait"
        )
        marked = text_at(system, "description.value")[:40_000]
        text = entries.prose(_ENRICHER.sub(lambda found: self._enriched(found, item), marked))
        name = text_at(item, "name")
        text = self._completed(text, item, section)
        if name.lower() == "legendary actions" or name.lower() == "lair actions":
            return Paragraph("legendary" if name.lower().startswith("leg") else "lair", "", text)
        counted = next((one for one in (system, *activities) if text_at(one, "uses.max")), system)
        return Paragraph(section, self._with_usage(name, counted, timing, section), text)

    def _completed(self, text: str, item: Document, section: Section) -> str:
        """The item's text, with the words for each of its activities that the text leaves out."""
        attack, save = self._attack(item), self._save(item)
        if attack and not attacks.OPENER.search(text):
            text = f"{attack}. {self._hit(item)}. {text}".strip()
        if save and section != "trait" and not saves.SAVE.search(text):
            activity, harm = self._activity(item, "save"), self._damage(item, "save")
            shape, size = (text_at(activity, f"target.template.{key}") for key in ("type", "size"))
            who = f"Each creature in a {size}-foot {shape}" if shape and size else "The target"
            taking = f", taking {harm} damage on a failed save" * bool(harm)
            half = ", or half as much on a success" * (
                bool(harm) and text_at(activity, "damage.onSave") == "half"
            )
            said = f"{who} makes a {save}{taking}{half}."
            text = f"{text} {said}" if attack else f"{said} {text}".strip()
        if not (attack or save or re.search(r"\d", text)):
            if healed := self._damage(item, "heal"):
                text = f"The target regains {healed.strip()} hit points. {text}".strip()
            elif harm := self._damage(item, "damage"):
                text = f"The target takes {harm} damage. {text}".strip()
        return text

    def _with_usage(self, name: str, system: Any, timing: Any, section: Section) -> str:
        recovery = next(iter(maps_at(system, "uses.recovery")), None)
        period = text_at(recovery, "period") or text_at(system, "uses.per")
        recharge = (
            number_at(recovery, "formula") if period == "recharge" else number_at(system, "recharge.value")
        )
        count, cost = number_at(system, "uses.max"), number_at(timing, "value") or number_at(timing, "cost")
        if name.lower().startswith("legendary resistance"):
            count = number_at(self.system, "resources.legres.max") or count
        if usage.read(name).limited:
            return name
        count, cost = count * (not recharge), cost * (section == "legendary" and "Costs" not in name)
        return Usage(name, recharge, count * (period != "sr"), count * (period == "sr"), cost).heading

    def _activity(self, item: Document, kind: str) -> Any:
        """Before version 4 of the system, an item was its own activity."""
        if activities := maps_at(item, "system.activities"):
            return next((one for one in activities if one.get("type") == kind), None)
        way = text_at(item, "system.actionType")
        is_one = {
            "attack": way.endswith("ak"),
            "save": at(item, "system.save.ability"),
            "damage": way == "other",
        }
        return at(item, "system") if is_one.get(kind, way == kind) else None

    def _is_ranged(self, item: Document) -> bool:
        ways = (
            text_at(self._activity(item, "attack"), "attack.type.value"),
            text_at(item, "system.actionType"),
        )
        return any(way.startswith("r") for way in ways) or text_at(item, "system.type.value").endswith("R")

    def _modifier(self, item: Document) -> int:
        named = text_at(self._activity(item, "attack"), "attack.ability") or text_at(item, "system.ability")
        if named == "spellcasting":
            named = text_at(self.system, "attributes.spellcasting")
        usual = ["dexterity"] if self._is_ranged(item) else ["strength"]
        usual += ["dexterity"] * ("fin" in values.items(at(item, "system.properties")))
        return (
            0 if named == "none" else max(map(self.sheet.modifier, [ability_of(named)] if named else usual))
        )

    def _attack(self, item: Document) -> str:
        if (activity := self._activity(item, "attack")) is None:
            return ""
        system = at(item, "system")
        bonus = total(
            self.sheet, at(activity, "attack.bonus") or at(system, "attackBonus"), text_at(item, "name")
        )
        if not is_set(activity, "attack.flat"):
            is_trained = text_at(system, "proficient") != "0" and at(system, "proficient") is not False
            bonus += (
                self._modifier(item) + self.sheet.proficiency * is_trained + number_at(system, "magicalBonus")
            )
        near, far = (
            number_at(activity, "range.value") or number_at(system, "range.value"),
            number_at(system, "range.long"),
        )
        if self._is_ranged(item):
            return f"Ranged Attack Roll: {bonus:+}, range {near or 30}{f'/{far}' * bool(far)} ft"
        reach = number_at(system, "range.reach") or (0 if far else near) or 5
        return f"Melee Attack Roll: {bonus:+}, reach {reach} ft"

    def _damage(self, item: Document, kind: str) -> str:
        activity, mod = self._activity(item, kind), self._modifier(item)
        if kind == "save" and activity is self._activity(item, "attack"):
            # An old item's parts are its attack's, and its save has only the other formula.
            activity = {"damage": {"parts": [[text_at(activity, "formula")]]}}
        amounts = foundry_entries.amounts_of(activity)
        base = foundry_entries.amount_of(at(item, "system.damage.base"))
        if base and kind == "attack" and at(activity, "damage.includeBase") is not False:
            more = mod * ("d" in base.dice and "@mod" not in base.dice) + number_at(
                item, "system.magicalBonus"
            )
            base.dice += f"{more:+}" * bool(more)
            amounts.insert(0, base)
        written = (f"{one.dice.replace('@mod', str(mod)).replace('+-', '-')} {one.type}" for one in amounts)
        return " damage plus ".join(written)

    def _hit(self, item: Document) -> str:
        return f"Hit: {self._damage(item, 'attack') or 0} damage"

    def _dc(self, item: Document) -> int:
        save = at(self._activity(item, "save"), "save")
        way = text_at(save, "dc.calculation") or text_at(save, "scaling").replace("flat", "")
        if not way:
            return total(self.sheet, at(save, "dc.formula") or values.number(at(save, "dc")), "a DC")
        ability = text_at(self.system, "attributes.spellcasting") if way.startswith("spell") else way
        return 8 + self.sheet.proficiency + self.sheet.modifier(ability_of(ability))

    def _save(self, item: Document) -> str:
        ability = ability_of(text_at(self._activity(item, "save"), "save.ability"))
        return f"DC {self._dc(item)} {ability.capitalize()} saving throw" if ability else ""

    def _enriched(self, found: re.Match[str], item: Document) -> str:
        """The words that Foundry shows for a piece of its markup, such as `[[/damage 2d6 type=fire]]`."""
        kind, asked, label = found[1], found[2], found[3] or ""
        words = [
            word.rpartition("=")[2]
            for word in asked.split()
            if not re.match("activity|average|extended|format", word)
        ]
        if kind == "attack":
            return self._attack(item)
        if kind in ("damage", "healing", "heal", "r", "roll") and re.search(r"\d", " ".join(words)):
            return " ".join(words).replace("@mod", str(self._modifier(item)))
        if kind == "damage":
            dealt = self._damage(item, "attack") or self._damage(item, "save")
            return self._hit(item) if "extended" in asked else dealt
        if kind in ("save", "check", "skill"):
            dc = next((word for word in words if word.isdigit()), "")
            ability = next(filter(None, map(ability_of, words)), "")
            what = "saving throw" if kind == "save" else "check"
            return f"DC {dc or self._dc(item)} {ability.capitalize()} {what}" if ability else self._save(item)
        if kind == "lookup":
            return self._looked_up(asked.split()[0] if asked else "", item) or label
        by_id = (text_at(one, "name") for one in self.items if asked.endswith(text_at(one, "_id") or "\0"))
        return label or next(by_id, asked)

    def _looked_up(self, path: str, item: Document) -> str:
        if path == "@name":
            return self.found.name.lower()
        if path.endswith(("save.dc.value", "save.dc")):
            return str(self._dc(item))
        if path.endswith(("spell.dc", "spelldc", "spell.attack")):
            ability = ability_of(text_at(self.system, "attributes.spellcasting"))
            return str(8 * path.endswith("dc") + self.sheet.proficiency + self.sheet.modifier(ability))
        holders = (*maps_at(item, "system.activities"), at(item, "system"), self.system)
        return next(filter(None, (text_at(holder, path.lstrip("@")) for holder in holders)), "")


def _defenses(trait: Any) -> str:
    kinds = list(map(values.words, values.items(at(trait, "value"))))
    unless = ", ".join(word for key, word in _BYPASSES.items() if key in values.items(at(trait, "bypasses")))
    qualified = [kind for kind in kinds if unless and kind in PHYSICAL.values()]
    clauses = [kind for kind in kinds if kind not in qualified]
    clauses += [f"{' and '.join(qualified)} ({unless})"] * bool(qualified)
    return "; ".join(filter(None, (*clauses, text_at(trait, "custom"))))
