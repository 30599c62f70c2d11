"""D&D Beyond's JSON. It stores no totals: they are worked out from its base numbers and its modifiers."""

from collections.abc import Iterator
from typing import Any

from domain.base import Document
from domain.model.creatures import ABILITIES, SKILLS
from domain.names import fold
from server import rules
from server.formats.importers import stat_lines
from server.formats.importers.characters import beyond_entries, beyond_gear
from server.formats.importers.characters.beyond_entries import ability_by_id
from server.formats.importers.characters.beyond_modifiers import Modified
from server.formats.importers.characters.sheet import ClassLevel, Sheet
from server.formats.importers.draft import left_out
from server.formats.importers.reading import Caveat
from server.formats.importers.records.values import at, is_set, maps_at, number_at, text_at

_LIGHT, _MEDIUM, _HEAVY, _SHIELD = 1, 2, 3, 4
_SIZES = {2: "Tiny", 3: "Small", 4: "Medium", 5: "Large"}
_SKILLS_FROM_ID_2 = tuple(SKILLS)
"""D&D Beyond numbers the skills as the SRD lists them: by ability, and then by name."""
# The `typeId` of each number that a player can change by hand, under `characterValues`.
_OWN_ARMOR_CLASS, _ARMOR_BONUSES, _OWN_BASE_ARMOR = 1, (2, 3), 4
_OWN_SKILL, _SKILL_BONUSES, _SKILL_TRAINING, _SKILL_ABILITY = 23, (24, 25), 26, 27
_OWN_SAVE, _SAVE_BONUSES, _SAVE_TRAINING = 38, (39, 40), 41
_TIMES_PROFICIENCY = {2: 0.5, 3: 1, 4: 2}


def character_in(document: Any) -> Document | None:
    wrapped = (document, at(document, "data"), at(document, "character"))
    return next((one for one in wrapped if maps_at(one, "stats") and maps_at(one, "classes")), None)


def sheets(entries: list[Any], warnings: list[Caveat]) -> Iterator[Sheet]:
    warnings += left_out(("", text_at(entry, "name")) for entry in entries if not character_in(entry))
    return (_Reader(character).read() for character in map(character_in, entries) if character)


class _Reader(Modified):
    def read(self) -> Sheet:
        sheet, character = self.sheet, self.character
        sheet.classes = [
            ClassLevel(
                text_at(one, "definition.name"),
                number_at(one, "level"),
                text_at(one, "subclassDefinition.name"),
                _casting(one),
            )
            for one in self.classes
        ]
        kind = text_at(character, "race.baseName")
        lineages = (text_at(one, "definition.name").split()[:1] for one in maps_at(character, "options.race"))
        whole = text_at(character, "race.fullName")
        sheet.species = [whole, *(f"{word[0]} {kind}" for word in lineages if word)]
        if whole == kind:
            sheet.species.append(sheet.species.pop(0))
        sheet.take_scores({name: self._score(name, place) for place, name in enumerate(ABILITIES, 1)})
        features = (
            text_at(f, "definition.name") for one in self.classes for f in maps_at(one, "classFeatures")
        )
        walk = number_at(character, "race.weightSpeeds.normal.walk") + self.bonus(
            "speed", "unarmored-movement"
        )
        sheet.fields |= {
            "edition": "2024" if any(name.startswith("Core ") for name in features) else "2014",
            "hit_points": self._hit_points(),
            "size": _SIZES.get(number_at(character, "race.sizeId")),
            "speed": f"{walk} ft." if walk else "",
            "senses": stat_lines.senses(
                lambda sense: max(map(self.amount, self.granting("set-base", sense)), default=0)
            ),
            "masteries": [
                text_at(one, "friendlySubtypeName").partition("(")[2].rstrip(")")
                for one in self.modifiers
                if one.get("type") == "weapon-mastery" and "(" in text_at(one, "friendlySubtypeName")
            ],
        }
        self._armor()
        self._training()
        self._defenses()
        beyond_gear.add_gear(self)
        beyond_entries.add_spells(sheet, character)
        beyond_entries.add_features(sheet, character)
        companions = maps_at(character, "creatures")
        sheet.warnings += left_out(
            ("companion", text_at(one, "name") or text_at(one, "definition.name")) for one in companions
        )
        return sheet

    def _score(self, ability: str, place: int) -> int:
        def stat(listing: str) -> int:
            found = (one for one in maps_at(self.character, listing) if number_at(one, "id") == place)
            return number_at(next(found, {}), "value")

        raised = (one for one in self.granting("bonus", "ability-score-maximum"))
        most = 20 + sum(number_at(one, "value") for one in raised if number_at(one, "statId") in (0, place))
        score = max(stat("stats"), min(most, stat("stats") + self.bonus(f"{ability}-score"))) + stat(
            "bonusStats"
        )
        fixed = (number_at(one, "value") for one in self.granting("set", f"{ability}-score"))
        stacking = sum(number_at(one, "value") for one in self.granting("stacking-bonus", f"{ability}-score"))
        return stat("overrideStats") or max((score + stacking, *fixed))

    def _hit_points(self) -> int:
        sheet, character = self.sheet, self.character
        each = self.granting("bonus", "hit-points-per-level")
        more = sum(number_at(one, "value") * (number_at(one, "levels") or sheet.level) for one in each)
        total = number_at(character, "baseHitPoints") + number_at(character, "bonusHitPoints") + more
        return number_at(character, "overrideHitPoints") or total + sheet.level * sheet.modifier(
            "constitution"
        )

    def _armor(self) -> None:
        worn = {
            number_at(item, "definition.armorTypeId"): item["definition"]
            for item in sorted(self.items, key=lambda item: number_at(item, "definition.armorClass"))
            if is_set(item, "equipped") and number_at(item, "definition.armorClass")
        }
        shield, dexterity = worn.pop(_SHIELD, {}), self.sheet.modifier("dexterity")
        notes = [text_at(shield, "name") and "shield"]
        if worn:
            kind, armor = max(worn.items())
            most = 3 if self.granting("set", "ac-max-dex-armored-modifier") else 2
            agility = {_LIGHT: dexterity, _MEDIUM: min(most, dexterity)}.get(kind, 0)
            base = number_at(armor, "armorClass") + agility + self.bonus("armored-armor-class")
            weight = {_LIGHT: "light", _MEDIUM: "medium", _HEAVY: "heavy"}.get(kind, "")
            notes.insert(0, f"{text_at(armor, 'name')} ({weight})")
        else:
            # A monk's Wisdom does not count behind a shield.
            ways = self.granting("set", "unarmored-armor-class")
            best = max(
                (self.amount(one) for one in ways if not (shield and one.get("statId") == 5)), default=0
            )
            agility = 0 if self.granting("ignore", "unarmored-dex-ac-bonus") else dexterity
            base = 10 + agility + max(0, best) + (0 if shield else self.bonus("unarmored-armor-class"))
        total = (self.added(None, _OWN_BASE_ARMOR) or base) + number_at(shield, "armorClass")
        total += self.bonus("armor-class") + self.added(None, *_ARMOR_BONUSES)
        self.sheet.fields["armor_class"] = self.added(None, _OWN_ARMOR_CLASS) or total
        self.sheet.fields["armor_notes"] = ", ".join(filter(None, notes))

    def _training(self) -> None:
        sheet = self.sheet

        def total(ability: str, subject: str, place: int, training: int, more: int) -> int | None:
            times: float = (
                2 if self.granting("expertise", subject) else int(bool(self.granting("proficiency", subject)))
            )
            if self.by_hand(place, training):
                times = _TIMES_PROFICIENCY.get(self.added(place, training), 0)
            return sheet.modifier(ability) + int(times * sheet.proficiency) + more if times or more else None

        saves, skills = {}, {}
        for place, name in enumerate(ABILITIES, 1):
            subject = f"{name}-saving-throws"
            more = self.bonus(subject, "saving-throws") + self.added(place, *_SAVE_BONUSES)
            saves[name] = self.added(place, _OWN_SAVE) or total(name, subject, place, _SAVE_TRAINING, more)
        for place, name in enumerate(_SKILLS_FROM_ID_2, 2):
            subject = fold(name).replace(" ", "-")
            more = self.bonus(subject, "ability-checks") + self.added(place, *_SKILL_BONUSES)
            ability = ability_by_id(self.added(place, _SKILL_ABILITY)) or SKILLS[name]
            more += sheet.modifier(ability) - sheet.modifier(SKILLS[name])
            skills[name] = self.added(place, _OWN_SKILL) or total(
                SKILLS[name], subject, place, _SKILL_TRAINING, more
            )
        for field, found in (("saves", saves), ("skills", skills)):
            sheet.fields[field] = {name: bonus for name, bonus in found.items() if bonus is not None}
        if more := sum(map(self.amount, self.granting("bonus", "initiative"))):
            sheet.fields["initiative_bonus"] = sheet.modifier("dexterity") + more
        for subject, to in (("spell-save-dc", "dc"), ("spell-attacks", "attack")):
            if more := self.bonus(subject, *(f"{one.name.lower()}-{subject}" for one in sheet.classes)):
                sheet.add("bonuses", {"name": "Spell focus", "amount": more, "to": to, "when": "spell"})

    def _defenses(self) -> None:
        sheet, known = self.sheet, rules.DEFAULT
        for kind, field in (
            ("resistance", "resistances"),
            ("immunity", "immunities"),
            ("vulnerability", "vulnerabilities"),
        ):
            for one in self.granting(kind, *known.damage_types):
                sheet.add(field, one["subType"])
        for one in self.granting("immunity", *known.conditions):
            sheet.add("condition_immunities", one["subType"])
        if self.granting("immunity", "critical-hits"):
            sheet.add("bonuses", {"name": "Adamantine", "to": "attack-against", "does": "no-critical"})
        if self.granting("advantage", "initiative"):
            sheet.add("bonuses", {"name": "Forewarned", "advantage": 1, "to": "initiative"})
        if maps_at(self.character, "customDefenseAdjustments"):
            sheet.warn("The resistances and immunities that were added by hand are not read. Add them here.")


def _casting(taken: Document) -> Document | None:
    """A class that casts only through a subclass still holds the rules for that."""
    ways = (at(taken, "definition"), at(taken, "subclassDefinition"))
    caster = next((one for one in ways if is_set(one, "canCastSpells")), None)
    given = at(taken, "definition.spellRules")
    if not caster or not (pace := number_at(given, "multiClassSpellSlotDivisor")):
        return None
    rounds_up = number_at(given, "multiClassSpellSlotRounding") == 2
    ability = ability_by_id(at(caster, "spellCastingAbilityId"))
    return {"pace": pace, "spell_ability": ability} | ({"rounds": "up"} if rounds_up else {"from": pace})
