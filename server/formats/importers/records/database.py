"""5e-database, and formats with the same flat fields: Open5e, and Obsidian's Fantasy Statblocks."""

import re
from collections.abc import Iterator
from typing import Any

from domain.base import Document
from domain.model.creatures import ABILITIES, Section
from server.formats.importers import labels, stat_lines
from server.formats.importers.draft import Draft, Paragraph
from server.formats.importers.pages import body, markup
from server.formats.importers.prose import headings
from server.formats.importers.reading import MAX_CHARACTERS
from server.formats.importers.records import action_fields
from server.formats.importers.records.values import items, number, record, records, speeds, words
from server.formats.importers.stat_lines import modifier_of

_MARKS = {
    "challenge_rating",
    "special_abilities",
    "actions",
    "strength",
    "stats",
    "cr",
    "hp",
    "ability_scores",
}
_READ_OR_LAYOUT = re.compile(
    r"name|desc|stats|spells|skillsaves|proficiencies|\w+ (?:save|mod)|armor de\w+"
    r"|legendary desc\w*|document.*"
    r"|id|url|ima?ge?.*|layout|statblock|columns?.*|dice|render|bestiary"
)


def recognises(monster: Document) -> bool:
    return not _MARKS.isdisjoint(monster) and "attacks" not in monster and "abilities" not in monster


def draft(monster: Document) -> Draft:
    found = Draft(words(monster.get("name")))
    monster = (
        record(monster.get("resistances_and_immunities")) | record(monster.get("ability_scores")) | monster
    )
    monster = record(monster.get("stats")) | monster
    hand_made = _is_hand_made(monster)
    for field, value in monster.items():
        label = labels.bare(field)
        if (key := labels.LINES.get(label) or labels.SCORES.get(label)) and key != "name":
            # Each resistance of a list is a phrase of its own.
            line = _line(value, "; " if field.startswith("damage") else ", ")
            found.lines[key] = line or found.lines.get(key, "")
        elif (
            hand_made and not (label in labels.SECTIONS or _READ_OR_LAYOUT.fullmatch(label)) and words(value)
        ):
            found.keep(field, words(value), "is not a known field")
    for key in ("damage_resistances", "damage_immunities"):
        if shown := words(monster.get(f"{key}_display")):
            found.lines[key.removeprefix("damage_")] = shown
    if not isinstance(monster.get("stats"), dict):
        found.lines |= dict(zip(ABILITIES, map(words, items(monster.get("stats"))), strict=False))
    found.lines["speed"] = speeds(monster.get("speed"))
    if isinstance(classes := monster.get("armor_class"), list):
        found.lines["armor_class"] = _armor_class(classes)
    elif notes := words(monster.get("armor_desc") or monster.get("armor_detail")):
        found.lines["armor_class"] = f"{found.lines.get('armor_class', '')} ({notes})"
    if roll := words(monster.get("hit_points_roll")):
        found.lines["hit_dice"] = roll
        constitution = modifier_of(number(monster.get("constitution")) or 10)
        parts = re.fullmatch(r"(\d{1,3})d\d{1,3}([+-]\d{1,4})", roll)
        if parts and int(parts[2]) != int(parts[1]) * constitution:
            found.warn("The hit dice do not fit its Constitution, so the hit points may be a misprint.", roll)
    if senses := record(monster.get("senses")):
        passive_last = sorted(senses, key=lambda sense: ("passive" in sense, sense))
        found.lines["senses"] = words({sense: senses[sense] for sense in passive_last})
    if spoken := record(monster.get("languages")):
        found.lines["languages"] = words(spoken.get("as_string", spoken))
    found.lines.setdefault("source", words(monster.get("document__title") or monster.get("document")))
    if "index" in monster:
        # 5e-database leaves out the paragraph that gives the number, which is 3 throughout the SRD.
        found.lines["legendary_actions"] = "3"
    _open5e_lines(monster, found)
    _proficiencies(monster, found)
    _paragraphs(monster, found)
    return found


def _open5e_lines(monster: Document, found: Draft) -> None:
    if rating := words(monster.get("challenge_rating_text") or monster.get("challenge_rating_decimal")):
        found.lines["challenge"] = rating
    senses = stat_lines.senses(lambda sense: number(monster.get(f"{sense}_range")))
    if passive := number(monster.get("passive_perception")):
        found.lines.setdefault("senses", words([senses, f"passive Perception {passive}"]))


def _line(value: Any, joiner: str = ", ") -> str:
    """An item of a list may carry its bonus, or a note, beside its name."""
    details = [(item, record(item)) for item in items(value)]
    return words([words([item, own.get("desc"), own.get("note")], " ") for item, own in details], joiner)


def _armor_class(classes: list[Any]) -> str:
    """Of several, the usual one is the last that needs no spell and no condition."""
    ways = [record(way) if isinstance(way, dict) else {"value": way} for way in classes[:20]]
    standing = [way for way in ways if way.get("type") not in ("spell", "condition")] or ways[:1]
    if not standing:
        return ""
    notes = [
        words(way.get("armor") or way.get("desc")).lower() or "natural armor" * (way.get("type") == "natural")
        for way in standing
    ]
    for way in ways:
        if way not in standing:
            when = f"with {words(way['spell'])}" if "spell" in way else f"while {words(way.get('condition'))}"
            notes.append(f"{words(way.get('value'))} {when.lower()}")
    return f"{words(standing[-1].get('value'))} ({words(notes)})"


def _proficiencies(monster: Document, found: Draft) -> None:
    more = {
        "saves": [f"{name} {n}" for name in ABILITIES if (n := words(monster.get(f"{name}_save")))],
        "skills": [_line(monster.get("skillsaves") or monster.get("skill_bonuses"))],
    }
    for proficiency in records(monster.get("proficiencies")):
        kind, _, name = words(proficiency.get("proficiency") or proficiency.get("name")).partition(": ")
        more["skills" if kind == "Skill" else "saves"].append(f"{name} {words(proficiency.get('value'))}")
    for key, bonuses in more.items():
        found.lines[key] = words([found.lines.get(key), *bonuses])


def _paragraphs(monster: Document, found: Draft) -> None:
    if intro := words(monster.get("legendary_desc") or monster.get("legendary_description")):
        found.paragraphs.append(Paragraph("legendary", "", intro))
    for field, value in monster.items():
        section = labels.SECTIONS.get(labels.bare(field))
        if section == "legendary" and words(value).isdigit():
            found.lines["legendary_actions"] = words(value)
        elif section == "description":
            body.describe(found, "", words(value, "\n"))
        elif section and isinstance(value, str):
            body.read(markup.lines(value[: MAX_CHARACTERS + 1]), found, section)
        elif section:
            for item in _listed(value, found):
                if isinstance(item, str) and section != "legendary" and headings.split(item):
                    body.read(markup.lines(item[: MAX_CHARACTERS + 1]), found, section)
                else:
                    found.paragraphs.append(_paragraph(section, item, is_hand_made=_is_hand_made(monster)))
    if spells := [words(line) for line in items(monster.get("spells"))]:
        found.paragraphs.append(Paragraph("trait", "Spellcasting", "\n".join(spells)))
    body.describe(found, "", words(monster.get("desc"), "\n"))


def _is_hand_made(monster: Document) -> bool:
    return {"index", "slug", "key"}.isdisjoint(monster)


def _listed(value: Any, found: Draft) -> Iterator[Any]:
    """Actions may also be a map from their names, or a list under a count."""
    for item in items(value):
        if not isinstance(item, dict) or record(item).keys() & {"name", "desc", "description"}:
            yield item
            continue
        for name, inner in item.items():
            if labels.bare(name) in ("count", "uses", "per round") and words(inner).isdigit():
                found.lines["legendary_actions"] = words(inner)
            elif isinstance(inner, list) and all(isinstance(one, dict) for one in inner):
                yield from inner
            else:
                yield {"name": name} | (inner if isinstance(inner, dict) else {"desc": inner})


def _paragraph(section: Section, item: Any, *, is_hand_made: bool) -> Paragraph:
    if isinstance(item, list) and len(item) > 1:
        item = {"name": item[0], "desc": item[1:]}
    given = item if isinstance(item, dict) else {"desc": item}
    action = record(given)
    name = words(action.get("name"))
    text = (
        action_fields.text(given, is_hand_made=is_hand_made)
        if "spellcasting" not in action
        else words(action.get("desc"))
    )
    if (limit := _usage(action)) and f"({limit[:8]}".lower() not in name.lower():
        name += f" ({limit})"
    if casting := record(action.get("spellcasting")):
        text = "\n".join(filter(None, [text, *_unsaid_spells(casting, text)]))
    section = labels.SECTIONS.get(labels.bare(words(action.get("action_type"))), section)
    to_hit = action_fields.to_hit(given)
    dealt = action_fields.damage(given) if to_hit or is_hand_made else ""
    return Paragraph(section, name, text, to_hit, dealt)


def _unsaid_spells(casting: Document, text: str) -> Iterator[str]:
    """The fields of 5e-database's spellcasting as a stat block's lines, unless the prose has the list."""
    slots, lists = record(casting.get("slots")), dict[str, list[str]]()
    for spell in records(casting.get("spells")):
        usage, level = record(spell.get("usage")), words(spell.get("level"))
        count = words(slots.get(level))
        by_slot = f"Level {level}{f' ({count} slots)' * bool(count)}" if level != "0" else "Cantrips"
        label = _usage(spell) or ("At will" if usage else by_slot)
        lists.setdefault(label, []).append(words(spell.get("name")))
    is_said = ":" in text.rstrip(": ") or (list(lists) == ["1/Day"] and "innately cast" in text)
    if lists and not is_said:
        ability = labels.SCORES.get(words(casting.get("ability")).lower(), "")
        caster, dc, bonus = (number(casting.get(key)) for key in ("level", "dc", "modifier"))
        numbers = [
            caster and f"Level {caster} spellcaster",
            ability and f"spellcasting ability is {ability.capitalize()}",
            dc and f"spell save DC {dc}",
            bonus and f"{bonus:+} to hit with spell attacks",
        ]
        yield words([part for part in numbers if part])
        yield from (f"{label}: {words(names)}" for label, names in lists.items())


def _usage(action: Document) -> str:
    usage = record(action.get("usage") or action.get("usage_limits"))
    kind = labels.bare(words(usage.get("type")))
    if kind == "per day":
        return f"{words(usage.get('times') or usage.get('param'))}/Day"
    if "rest" in kind:
        rests = words(usage.get("rest_types"), " or ") or "short or long"
        return f"Recharges after a {rests.title().replace(' Or ', ' or ')} Rest"
    if kind.startswith("recharge"):
        return f"Recharge {words(usage.get('min_value') or usage.get('param'))}-6".replace("6-6", "6")
    return action_fields.limit(action)
