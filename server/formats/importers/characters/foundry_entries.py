"""The spells and features among a Foundry actor's items."""

import re
from typing import Any

from domain.base import Document
from server.formats.importers.characters import entries, foundry_effects
from server.formats.importers.characters.entries import Numbers
from server.formats.importers.characters.sheet import Listed, Sheet
from server.formats.importers.entries.layout import SCHOOLS
from server.formats.importers.labels import ability_of
from server.formats.importers.prose import counts, usage
from server.formats.importers.prose.damage import Amount
from server.formats.importers.records import values
from server.formats.importers.records.values import at, is_set, maps_at, number_at, text_at

_SCHOOL_OF = {name[:3]: name for name in SCHOOLS.split("|")} | {"trs": "transmutation"}


def amount_of(part: Any) -> Amount | None:
    """A part is a map or, before version 4 of the system, a formula with its type."""
    if isinstance(part, list):
        dice, kind, more = values.words(part[:1]), values.words(part[1:2]), ""
    else:
        sides, kind = number_at(part, "denomination"), values.words(values.items(at(part, "types"))[:1])
        rolled = f"{number_at(part, 'number') or 1}d{sides}" * bool(sides)
        dice = "+".join(filter(None, (rolled, text_at(part, "bonus"))))
        dice = text_at(part, "custom.formula") if is_set(part, "custom.enabled") else dice
        grows = sides and text_at(part, "scaling.mode") == "whole"
        more = f"{number_at(part, 'scaling.number') or 1}d{sides}" if grows else ""
    dice = "".join(re.sub(r"\[[^\]]{0,40}\]", "", dice).split())
    return Amount(dice, "" if kind == "healing" else kind, more) if dice and kind != "temphp" else None


def amounts_of(activity: Any) -> list[Amount]:
    """Its damage, and then its healing."""
    parts = [*values.items(at(activity, "damage.parts")), at(activity, "healing")]
    return [amount for part in parts if (amount := amount_of(part))]


def _numbers(system: Any) -> Numbers:
    activity = next((one for one in maps_at(system, "activities") if one.get("type") != "utility"), None)
    source = activity or system
    amounts = amounts_of(source)
    if amounts and not activity:
        amounts[0].more = text_at(system, "scaling.formula") or amounts[0].dice * (
            text_at(system, "scaling.mode") == "cantrip"
        )
    return Numbers(
        at(activity, "type") == "attack" or text_at(system, "actionType").endswith("ak"),
        ability_of(text_at(source, "save.ability")),
        text_at(source, "damage.onSave") == "half" if activity else bool(number_at(system, "level")),
        amounts,
    )


def _uses(sheet: Sheet, item: Document) -> Document:
    """A count that grows by a class's own table belongs to an SRD feature, or is not known."""
    formula, recovery = text_at(item, "system.uses.max"), maps_at(item, "system.uses.recovery")
    plain = re.sub(r"max\(1,|[()]", "", formula) if "@scale" not in formula else ""
    count = max(
        "max(1," in formula, foundry_effects.total(sheet, plain, f"the uses of {text_at(item, 'name')}")
    )
    periods = {text_at(item, "system.uses.per"), *(text_at(one, "period") for one in recovery)}
    return usage.counted(count, is_short="sr" in periods)


def _text(item: Document) -> str:
    return entries.prose(text_at(item, "system.description.value"))


def add_spells(sheet: Sheet, spells: list[Document]) -> None:
    if of_items := [text_at(item, "name") for item in spells if at(item, "flags.dnd5e.cachedFor")]:
        sheet.warn("These spells come from items, and are left out:", ", ".join(of_items))
    own = [item for item in spells if not at(item, "flags.dnd5e.cachedFor")]
    # A class that knows its spells may leave them all unmarked.
    any_marked = any(_is_marked(item) for item in own if number_at(item, "system.level"))
    for item in own:
        system = at(item, "system")
        way = text_at(system, "method") or text_at(system, "preparation.mode")
        if (
            any_marked
            and number_at(system, "level")
            and way in ("spell", "prepared")
            and not _is_marked(item)
        ):
            sheet.unprepared.append(text_at(item, "name"))
            continue
        changes = _uses(sheet, item) or (
            {"at_will": True} if way == "atwill" and number_at(system, "level") else {}
        )
        if ability := ability_of(text_at(system, "ability")):
            changes["ability"] = ability
        sheet.spells.append(Listed(text_at(item, "name"), _text(item), changes, _own_spell(system)))


def _is_marked(item: Document) -> bool:
    return is_set(item, "system.prepared") or is_set(item, "system.preparation.prepared")


def _own_spell(system: Any) -> Document:
    traits = {*map(values.words, values.items(at(system, "properties")))}
    traits |= {word for word in ("concentration", "ritual") if is_set(system, f"components.{word}")}
    shape, size = text_at(system, "target.template.type"), number_at(system, "target.template.size")
    timing = text_at(system, "activation.type")
    return {
        "level": number_at(system, "level"),
        "school": _SCHOOL_OF.get(text_at(system, "school")),
        "takes": entries.takes_of(timing),
        "casting_time": counts.duration(number_at(system, "activation.value"), timing),
        "range": number_at(system, "range.value") or None,
        "area": f"{size}-foot {shape}" if shape else "",
        "concentration": "concentration" in traits,
        "ritual": "ritual" in traits,
        "duration": counts.duration(number_at(system, "duration.value"), text_at(system, "duration.units")),
    } | entries.fields_of(_numbers(system))


def add_features(sheet: Sheet, features: list[Document]) -> None:
    for item in features:
        # No warning is needed here: a feature that the SRD lacks is named in one anyway.
        uses = _uses(Sheet("", abilities=sheet.abilities, classes=sheet.classes), item)
        system = at(item, "system")
        numbers = _numbers(system)
        timing = text_at(next(iter(maps_at(system, "activities")), system), "activation.type")
        own = {"takes": entries.takes_of(timing) or "free"} | uses | entries.fields_of(numbers)
        sheet.features.append(
            Listed(text_at(item, "name"), _text(item), own=own if uses or numbers.amounts else {})
        )
