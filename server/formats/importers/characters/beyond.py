"""D&D Beyond's JSON. It stores no totals: they are worked out from its base numbers and its modifiers."""

from collections.abc import Iterator
from typing import Any

from domain.base import Document
from domain.model.creatures import ABILITIES, SKILLS
from domain.names import fold
from server import rules
from server.formats.importers.characters import beyond_entries, entries
from server.formats.importers.characters.beyond_entries import ability_by_id
from server.formats.importers.characters.entries import Amount
from server.formats.importers.characters.sheet import (
    Arm,
    ClassLevel,
    Sheet,
    at,
    is_set,
    maps_at,
    number_at,
    text_at,
)
from server.formats.importers.draft import left_out
from server.formats.importers.reading import Caveat

_LIGHT, _MEDIUM, _HEAVY, _SHIELD = 1, 2, 3, 4
_SIZES = {2: "Tiny", 3: "Small", 4: "Medium", 5: "Large"}
_SKILLS_FROM_ID_2 = tuple(SKILLS)
"""D&D Beyond numbers the skills as the SRD lists them: by ability, and then by name."""
# The `typeId` of each number that a player can change by hand, under `characterValues`.
_OWN_ARMOR_CLASS, _ARMOR_BONUSES, _OWN_BASE_ARMOR = 1, (2, 3), 4
_ITEM_NAME, _DAMAGE_BONUS, _OWN_DAMAGE, _TO_HIT_BONUS, _OWN_TO_HIT = 8, 10, 11, 12, 13
_SILVERED, _ADAMANTINE, _PACT_WEAPON, _HEX_WEAPON, _WEAPON_TRAINING = 20, 21, 28, 29, 33
_OWN_SKILL, _SKILL_BONUSES, _SKILL_TRAINING, _SKILL_ABILITY = 23, (24, 25), 26, 27
_OWN_SAVE, _SAVE_BONUSES, _SAVE_TRAINING = 38, (39, 40), 41
_TIMES_PROFICIENCY = {2: 0.5, 3: 1, 4: 2}


def character_in(document: Any) -> Document | None:
    wrapped = (document, at(document, "data"), at(document, "character"))
    return next((one for one in wrapped if maps_at(one, "stats") and maps_at(one, "classes")), None)


def sheets(entries: list[Any], warnings: list[Caveat]) -> Iterator[Sheet]:
    warnings += left_out(("", text_at(entry, "name")) for entry in entries if not character_in(entry))
    return (_Reader(character).read() for character in map(character_in, entries) if character)


class _Reader:
    def __init__(self, character: Document) -> None:
        self.character = character
        self.sheet = Sheet(text_at(character, "name"))
        self.classes = sorted(
            maps_at(character, "classes"), key=lambda one: not is_set(one, "isStartingClass")
        )
        self.items = maps_at(character, "inventory")
        self.modifiers = [one for one in self._granted() if not text_at(one, "restriction")]

    def _granted(self) -> Iterator[Document]:
        """Each modifier in force. That of a class feature gets the class's level, as `levels`."""
        for source in ("race", "background", "feat"):
            yield from maps_at(self.character, f"modifiers.{source}")
        owners = {
            text_at(feature, "definition.id"): (one, feature)
            for one in self.classes
            for feature in maps_at(one, "classFeatures")
        }
        for modifier in maps_at(self.character, "modifiers.class"):
            one, feature = owners.get(text_at(modifier, "componentId"), ({}, {}))
            is_first_only = at(modifier, "availableToMulticlass") is False and one not in (
                {},
                self.classes[0],
            )
            is_reached = number_at(feature, "definition.requiredLevel") <= number_at(one, "level")
            if is_reached and not is_first_only and text_at(feature, "definition.name") != "Rage":
                yield modifier | {"levels": number_at(one, "level")}
        for item in filter(_is_in_use, self.items):
            yield from maps_at(item, "definition.grantedModifiers")

    def _with(self, kind: str, *subjects: str) -> list[Document]:
        return [one for one in self.modifiers if one.get("type") == kind and one.get("subType") in subjects]

    def _amount(self, modifier: Document) -> int:
        ability = ability_by_id(at(modifier, "statId"))
        return number_at(modifier, "value") + (self.sheet.modifier(ability) if ability else 0)

    def _bonus(self, *subjects: str) -> int:
        """One that an ability gives, such as a paladin's aura, is left to that feature's own rule."""
        return sum(number_at(one, "value") for one in self._with("bonus", *subjects))

    def _by_hand(self, subject: object, *kinds: int) -> list[Document]:
        return [
            one
            for one in maps_at(self.character, "characterValues")
            if number_at(one, "typeId") in kinds
            and at(one, "value") is not None
            and (subject is None or text_at(one, "valueId") == str(subject))
        ]

    def _added(self, subject: object, *kinds: int) -> int:
        return sum(number_at(one, "value") for one in self._by_hand(subject, *kinds))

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
        walk = number_at(character, "race.weightSpeeds.normal.walk") + self._bonus(
            "speed", "unarmored-movement"
        )
        senses = (
            (sense, self._with("set-base", sense)) for sense in ("blindsight", "darkvision", "truesight")
        )
        sheet.fields |= {
            "edition": "2024" if any(name.startswith("Core ") for name in features) else "2014",
            "hit_points": self._hit_points(),
            "size": _SIZES.get(number_at(character, "race.sizeId")),
            "speed": f"{walk} ft." if walk else "",
            "senses": ", ".join(
                f"{name} {max(map(self._amount, found))} ft." for name, found in senses if found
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
        self._gear()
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

        raised = (one for one in self._with("bonus", "ability-score-maximum"))
        most = 20 + sum(number_at(one, "value") for one in raised if number_at(one, "statId") in (0, place))
        score = max(stat("stats"), min(most, stat("stats") + self._bonus(f"{ability}-score"))) + stat(
            "bonusStats"
        )
        fixed = (number_at(one, "value") for one in self._with("set", f"{ability}-score"))
        stacking = sum(number_at(one, "value") for one in self._with("stacking-bonus", f"{ability}-score"))
        return stat("overrideStats") or max((score + stacking, *fixed))

    def _hit_points(self) -> int:
        sheet, character = self.sheet, self.character
        each = self._with("bonus", "hit-points-per-level")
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
            most = 3 if self._with("set", "ac-max-dex-armored-modifier") else 2
            agility = {_LIGHT: dexterity, _MEDIUM: min(most, dexterity)}.get(kind, 0)
            base = number_at(armor, "armorClass") + agility + self._bonus("armored-armor-class")
            weight = {_LIGHT: "light", _MEDIUM: "medium", _HEAVY: "heavy"}.get(kind, "")
            notes.insert(0, f"{text_at(armor, 'name')} ({weight})")
        else:
            # A monk's Wisdom does not count behind a shield.
            ways = self._with("set", "unarmored-armor-class")
            best = max(
                (self._amount(one) for one in ways if not (shield and one.get("statId") == 5)), default=0
            )
            agility = 0 if self._with("ignore", "unarmored-dex-ac-bonus") else dexterity
            base = 10 + agility + max(0, best) + (0 if shield else self._bonus("unarmored-armor-class"))
        total = (self._added(None, _OWN_BASE_ARMOR) or base) + number_at(shield, "armorClass")
        total += self._bonus("armor-class") + self._added(None, *_ARMOR_BONUSES)
        self.sheet.fields["armor_class"] = self._added(None, _OWN_ARMOR_CLASS) or total
        self.sheet.fields["armor_notes"] = ", ".join(filter(None, notes))

    def _training(self) -> None:
        sheet = self.sheet

        def total(ability: str, subject: str, place: int, training: int, more: int) -> int | None:
            times: float = (
                2 if self._with("expertise", subject) else int(bool(self._with("proficiency", subject)))
            )
            if self._by_hand(place, training):
                times = _TIMES_PROFICIENCY.get(self._added(place, training), 0)
            return sheet.modifier(ability) + int(times * sheet.proficiency) + more if times or more else None

        saves, skills = {}, {}
        for place, name in enumerate(ABILITIES, 1):
            subject = f"{name}-saving-throws"
            more = self._bonus(subject, "saving-throws") + self._added(place, *_SAVE_BONUSES)
            saves[name] = self._added(place, _OWN_SAVE) or total(name, subject, place, _SAVE_TRAINING, more)
        for place, name in enumerate(_SKILLS_FROM_ID_2, 2):
            subject = fold(name).replace(" ", "-")
            more = self._bonus(subject, "ability-checks") + self._added(place, *_SKILL_BONUSES)
            ability = ability_by_id(self._added(place, _SKILL_ABILITY)) or SKILLS[name]
            more += sheet.modifier(ability) - sheet.modifier(SKILLS[name])
            skills[name] = self._added(place, _OWN_SKILL) or total(
                SKILLS[name], subject, place, _SKILL_TRAINING, more
            )
        for field, found in (("saves", saves), ("skills", skills)):
            sheet.fields[field] = {name: bonus for name, bonus in found.items() if bonus is not None}
        if more := sum(map(self._amount, self._with("bonus", "initiative"))):
            sheet.fields["initiative_bonus"] = sheet.modifier("dexterity") + more
        for subject, to in (("spell-save-dc", "dc"), ("spell-attacks", "attack")):
            if more := self._bonus(subject, *(f"{one.name.lower()}-{subject}" for one in sheet.classes)):
                sheet.add("bonuses", {"name": "Spell focus", "amount": more, "to": to, "when": "spell"})

    def _defenses(self) -> None:
        sheet, known = self.sheet, rules.DEFAULT
        for kind, field in (
            ("resistance", "resistances"),
            ("immunity", "immunities"),
            ("vulnerability", "vulnerabilities"),
        ):
            for one in self._with(kind, *known.damage_types):
                sheet.add(field, one["subType"])
        for one in self._with("immunity", *known.conditions):
            sheet.add("condition_immunities", one["subType"])
        if self._with("immunity", "critical-hits"):
            sheet.add("bonuses", {"name": "Adamantine", "to": "attack-against", "does": "no-critical"})
        if self._with("advantage", "initiative"):
            sheet.add("bonuses", {"name": "Forewarned", "advantage": 1, "to": "initiative"})
        if maps_at(self.character, "customDefenseAdjustments"):
            sheet.warn("The resistances and immunities that were added by hand are not read. Add them here.")

    def _gear(self) -> None:
        for item in sorted(self.items, key=lambda item: not is_set(item, "equipped")):
            if text_at(item, "definition.filterType") == "Weapon":
                self.sheet.arms.append(self._arm(item))
            elif {text_at(item, "definition.subType"), text_at(item, "definition.filterType")} & {
                "Ammunition",
                "Potion",
            }:
                self.sheet.carried.append((text_at(item, "definition.name"), number_at(item, "quantity")))

    def _arm(self, item: Document) -> Arm:
        weapon, own = at(item, "definition"), text_at(item, "id")
        kind, damage_type = text_at(weapon, "type"), text_at(weapon, "damageType").lower()
        is_awake = is_set(item, "isAttuned") or not is_set(weapon, "canAttune")
        granted = maps_at(weapon, "grantedModifiers") if is_awake else []
        extra = [one for one in granted if one.get("type") == "damage"]
        always = [
            Amount(text_at(one, "dice.diceString") or text_at(one, "value"), text_at(one, "subType"))
            for one in extra
            if not text_at(one, "restriction")
        ]
        if len(always) < len(extra):
            self.sheet.warn(f"{text_at(weapon, 'name')} deals more damage only at times. Add that by hand.")
        damage = text_at(weapon, "damage.diceString") or text_at(weapon, "fixedDamage")
        category = {1: "simple-weapons", 2: "martial-weapons"}.get(
            number_at(weapon, "categoryId"), "firearms"
        )

        def is_marked(mark: int) -> bool:
            return any(is_set(one, "value") for one in self._by_hand(own, mark))

        trained = self._with("proficiency", category, fold(kind).replace(",", "").replace(" ", "-"))
        is_learnt = self._added(at(weapon, "baseItemId") or at(weapon, "id") or 0, _WEAPON_TRAINING) > 2
        # A pact weapon uses Charisma under the 2024 rules, and before them only for a hex warrior.
        pact_uses_charisma = self.sheet.fields["edition"] == "2024" or any(
            "hexblade" in one.subclass.lower() for one in self.sheet.classes
        )
        is_charmed = is_marked(_HEX_WEAPON) or (is_marked(_PACT_WEAPON) and pact_uses_charisma)
        is_better = self.sheet.modifier("charisma") >= max(
            map(self.sheet.modifier, ("strength", "dexterity"))
        )
        fields = entries.damage_of([Amount(damage, damage_type), *always]) | {
            "proficient": bool(trained) or is_learnt or is_marked(_PACT_WEAPON),
            "magic": sum(number_at(one, "value") for one in granted if one.get("subType") == "magic"),
            "ability": "charisma" * (is_charmed and is_better),
            "magical": is_set(weapon, "magic") or is_marked(_PACT_WEAPON),
            "silvered": is_marked(_SILVERED),
            "adamantine": is_marked(_ADAMANTINE),
        }
        if number_at(weapon, "attackType") == 2:
            near, far = number_at(weapon, "range"), number_at(weapon, "longRange")
            fields["range"] = f"{near}/{max(near, far)}"
        name = next((text_at(one, "value") for one in self._by_hand(own, _ITEM_NAME)), "")
        name = name or text_at(weapon, "name").replace(", +", " +")
        if self._by_hand(own, _OWN_DAMAGE):
            self.sheet.warn(f"The damage that was set by hand for {name} is not read. Check it.")
        stated = {"to_hit": self._added(own, _OWN_TO_HIT)} if self._by_hand(own, _OWN_TO_HIT) else {}
        return Arm(
            name, kind, fields, self._added(own, _TO_HIT_BONUS), self._added(own, _DAMAGE_BONUS), stated
        )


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


def _is_in_use(item: Document) -> bool:
    is_awake = is_set(item, "isAttuned") or not is_set(item, "definition.canAttune")
    return is_set(item, "equipped") and is_awake and not is_set(item, "definition.isConsumable")
