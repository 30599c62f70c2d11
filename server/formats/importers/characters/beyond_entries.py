"""The spells and features in D&D Beyond's JSON."""

import re
from typing import Any

from domain.base import Document
from domain.model.creatures import ABILITIES
from server.formats.importers.characters import entries
from server.formats.importers.characters.entries import Numbers
from server.formats.importers.characters.sheet import Listed, Sheet
from server.formats.importers.prose import counts, usage
from server.formats.importers.prose.damage import Amount
from server.formats.importers.records import values
from server.formats.importers.records.values import at, is_set, maps_at, number_at, text_at

_SOURCES = ("class", "race", "feat", "background")
_TAKES = {1: "action", 3: "bonus-action", 4: "reaction"}
_LONG_TIMES = {6: "minutes", 7: "hours"}
_DAMAGE_TYPES_FROM_ID_1 = (
    *("bludgeoning", "piercing", "slashing", "necrotic", "acid", "cold", "fire"),
    *("lightning", "thunder", "poison", "psychic", "radiant", "force"),
)
_DAMAGE_TYPES = dict(enumerate(_DAMAGE_TYPES_FROM_ID_1, 1))


def ability_by_id(value: Any) -> str:
    return dict(enumerate(ABILITIES, 1)).get(values.number(value) or 0, "")


def _uses(sheet: Sheet, limited: Any) -> Document:
    ability = ability_by_id(at(limited, "statModifierUsesId"))
    count = number_at(limited, "maxUses") + (max(1, sheet.modifier(ability)) if ability else 0)
    count += sheet.proficiency * is_set(limited, "useProficiencyBonus")
    return usage.counted(count, is_short=number_at(limited, "resetType") == 1)


def _text(definition: Any) -> str:
    return entries.prose(text_at(definition, "description") or text_at(definition, "snippet"))


def add_spells(sheet: Sheet, character: Document) -> None:
    prepares = {
        at(one, "id") for one in maps_at(character, "classes") if at(one, "definition.spellPrepareType")
    }
    for listing in maps_at(character, "classSpells"):
        for spell in maps_at(listing, "spells"):
            is_ready = is_set(spell, "prepared") or is_set(spell, "alwaysPrepared")
            if (
                is_ready
                or not number_at(spell, "definition.level")
                or at(listing, "characterClassId") not in prepares
            ):
                sheet.spells.append(_spell(spell, {}))
            else:
                sheet.unprepared.append(text_at(spell, "definition.name"))
    for spell in (spell for source in _SOURCES for spell in maps_at(character, f"spells.{source}")):
        changes = _uses(sheet, at(spell, "limitedUse"))
        is_free = not (changes or is_set(spell, "usesSpellSlot") or is_set(spell, "castOnlyAsRitual"))
        if is_free and number_at(spell, "definition.level"):
            changes["at_will"] = True
        if ability := ability_by_id(at(spell, "spellCastingAbilityId")):
            changes["ability"] = ability
        sheet.spells.append(_spell(spell, changes))
    if of_items := [text_at(spell, "definition.name") for spell in maps_at(character, "spells.item")]:
        sheet.warn("These spells come from items, and are left out:", ", ".join(of_items))


def _spell(spell: Document, changes: Document) -> Listed:
    definition = at(spell, "definition")
    text, level, timing = _text(definition), number_at(definition, "level"), at(definition, "activation")
    amounts = [amount for one in maps_at(definition, "modifiers") if (amount := _amount(one, level))]
    numbers = Numbers(
        is_set(definition, "requiresAttackRoll"),
        ability_by_id(at(definition, "saveDcAbilityId")),
        bool(re.search(r"\bhalf\b", text)) if text else level > 0,
        amounts,
    )
    kind, size = text_at(definition, "range.aoeType").lower(), number_at(definition, "range.aoeValue")
    own = {
        "level": level,
        "school": text_at(definition, "school"),
        "takes": _TAKES.get(number_at(timing, "activationType")),
        "casting_time": counts.duration(
            number_at(timing, "activationTime"), _LONG_TIMES.get(number_at(timing, "activationType"), "")
        ),
        "range": number_at(definition, "range.rangeValue") or None,
        "area": f"{size}-foot {kind}" if size and kind else "",
        "concentration": is_set(definition, "concentration"),
        "ritual": is_set(definition, "ritual"),
        "duration": counts.duration(
            number_at(definition, "duration.durationInterval"), text_at(definition, "duration.durationUnit")
        ),
    }
    return Listed(text_at(definition, "name"), text, changes, own | entries.fields_of(numbers))


def _amount(modifier: Document, level: int) -> Amount | None:
    """A cantrip lists its whole dice at each level, and another spell what each slot adds."""
    dice, is_damage = text_at(modifier, "die.diceString"), modifier.get("type") == "damage"
    if not dice or not (
        is_damage or (modifier.get("type"), modifier.get("subType")) == ("bonus", "hit-points")
    ):
        return None
    higher = next(iter(maps_at(modifier, "atHigherLevels.higherLevelDefinitions")), None)
    if level:
        more = text_at(higher, "dice.diceString") if number_at(higher, "level") == 1 else ""
    else:
        count = number_at(higher, "dice.diceCount") - number_at(modifier, "die.diceCount")
        more = f"{count}d{number_at(higher, 'dice.diceValue')}" if count > 0 else ""
    return Amount(
        dice + "+@mod" * is_set(modifier, "usePrimaryStat"), text_at(modifier, "subType") * is_damage, more
    )


def add_features(sheet: Sheet, character: Document) -> None:
    described = [
        *(
            feature
            for one in maps_at(character, "classes")
            for feature in maps_at(one, "classFeatures")
            if number_at(feature, "definition.requiredLevel") <= number_at(one, "level")
        ),
        *maps_at(character, "race.racialTraits"),
        *maps_at(character, "feats"),
        *(option for source in ("class", "feat") for option in maps_at(character, f"options.{source}")),
    ]
    for one in described:
        if not is_set(one, "definition.hideInSheet"):
            sheet.features.append(Listed(text_at(one, "definition.name"), _text(at(one, "definition"))))
    for action in (action for source in _SOURCES for action in maps_at(character, f"actions.{source}")):
        if own := _action(sheet, action):
            sheet.features.append(Listed(text_at(action, "name"), _text(action), own=own))
    for action in maps_at(character, "customActions"):
        sides, added = number_at(action, "diceType"), number_at(action, "fixedValue")
        dice = f"{number_at(action, 'diceCount') or 1}d{sides}{f'{added:+}' * bool(added)}" * bool(sides)
        as_usual = {
            "dice": {"diceString": dice},
            "activation": action,
            "attackTypeRange": at(action, "rangeId"),
            "abilityModifierStatId": at(action, "statId"),
        }
        if dice or _text(action):
            own = _action(sheet, action | as_usual)
            sheet.features.append(Listed(text_at(action, "name"), _text(action) or dice, own=own))


def _action(sheet: Sheet, action: Document) -> Document:
    """Dice with no damage type may be for anything, so they are left to the table."""
    dice, kind = text_at(action, "dice.diceString"), _DAMAGE_TYPES.get(number_at(action, "damageTypeId"))
    uses = _uses(sheet, at(action, "limitedUse"))
    if not (uses or (dice and kind)):
        return {}
    save = ability_by_id(at(action, "saveStatId"))
    attacks = bool(number_at(action, "attackTypeRange")) and not save
    amounts = [Amount(dice + "+@mod" * attacks, kind)] if dice and kind else []
    numbers = Numbers(
        attacks and bool(amounts), save, "half" in text_at(action, "saveSuccessDescription"), amounts
    )
    own = {
        "takes": _TAKES.get(number_at(action, "activation.activationType"), "free"),
        "ability": ability_by_id(at(action, "abilityModifierStatId")),
        "area": "area" if number_at(action, "range.aoeSize") else "",
    }
    return own | uses | entries.fields_of(numbers)
