"""From the paragraphs that cast spells to a creature's `spells`, slots and casting numbers."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import cache

from domain import limits
from domain.base import Document
from domain.engine import entry_fields
from domain.model.activities import activity_of
from domain.model.creatures import Creature, Weapon
from domain.names import fold
from domain.refusal import Refusal
from server import rules
from server.formats.importers.automation import spell_lists
from server.formats.importers.automation.parts import Part
from server.formats.importers.automation.spell_lists import Casting, Listed
from server.formats.importers.prose import usage

ONCE_A_ROUND = re.compile(
    r"(?i)the [\w' -]{1,40} can't take this action again until the start of its next turn\.?"
)
_RULES = rules.DEFAULT
_SURELY_A_SPELL = re.compile(r"(?i)spell ?-?casting|components|innately")
_LASTS = re.compile(r"(?i)(?:lasts|duration is) (\d\d? hours?)|(\d\d?)-hour duration")


def _key(name: str) -> str:
    return re.sub(r"[\W_]", "", name.lower())


@cache
def _catalog() -> dict[str, str]:
    names = entry_fields.catalog_names(_RULES, "spells")
    return {_key(other): name for other, name in names.items()} | {
        _key(name): name for name in names.values()
    }


def _known(name: str) -> str:
    return _catalog().get(_key(name), "")


def _definition(name: str) -> Weapon | None:
    return entry_fields.definition(_RULES, "spells", name, "") if name else None


def _separate(casting: Casting) -> Iterator[Listed]:
    """A spell's name may hold "and", and so may a list."""
    for spell in casting.spells:
        halves = spell.name.split(" and ")
        is_two = len(halves) == 2 and not _known(spell.name) and any(map(_known, halves))
        yield from (replace(spell, name=half) for half in halves) if is_two else (spell,)


def _casting(part: Part) -> Casting | None:
    is_rolled = part.attack and activity_of(part.attack).nodes
    if is_rolled or (part.section == "description" and "spell" not in part.name.lower()):
        return None
    if not (casting := spell_lists.read(part.name, part.text)):
        return None
    casting.spells = [s for s in _separate(casting) if len(s.name) <= 40 and len(s.name.split()) <= 6]
    if not casting.is_list and not _SURELY_A_SPELL.search(f"{part.name} {part.text}"):
        casting.spells = [spell for spell in casting.spells if _known(spell.name)]
    if not casting.is_list and part.section == "trait":
        is_offered = re.search(r"(?i)can (?:also |innately )?cast|^[\w' -]{1,40} casts", part.text)
        casting.spells *= bool(is_offered)
    return casting if casting.spells else None


def casting_fields(creature: Creature, parts: list[Part]) -> Document:
    """The creature's new fields. Each paragraph that casts stays as text."""
    castings = [(part, casting) for part in parts if (casting := _casting(part))]
    for part in parts:
        is_meant = part.passage and "spellcasting" in part.name.lower() and len(part.text) > 20
        if is_meant and all(part is not read for read, _ in castings):
            part.warn("no spell was found in it, so it is kept as text", part.text)
    if not castings:
        return {}
    # The main list comes first, so that its spells keep their plain names and it gives the numbers.
    castings.sort(
        key=lambda pair: (
            not pair[1].slots,
            "spellcasting" not in pair[0].name.lower(),
            not pair[1].is_list,
            not pair[1].dc,
        )
    )
    found = _numbers(creature, castings)
    spells: dict[str, Weapon] = {}
    for part, casting in castings:
        part.become_text()
        _add(spells, part, casting, _other_ability(part, casting, found, creature))
    for part in parts:
        if part.attack and re.fullmatch(r"(?i)[\w' -]{1,40} casts a cantrip\.", part.text):
            cantrips = [s for _, casting in castings for s in casting.spells if s.level == 0]
            if cantrips:
                part.become_text()
                _add(spells, part, Casting(cantrips), {})
    return found | {"spells": tuple(spells.values())[: limits.SPELLS]}


def _numbers(creature: Creature, castings: list[tuple[Part, Casting]]) -> Document:
    ability = next((casting.ability for _, casting in castings if casting.ability), "")
    alike = [casting for _, casting in castings if casting.ability in ("", ability)]
    dc = next((casting.dc for casting in alike if casting.dc), None)
    attack = next((casting.attack for casting in alike if casting.attack is not None), None)
    if attack is None and dc and dc != 8 + creature.proficiency_bonus + creature.modifier(ability):
        attack = dc - 8
    level = next((casting.caster_level for _, casting in castings if casting.caster_level), None)
    listed = (_definition(_known(spell.name)) for _, casting in castings for spell in casting.spells)
    grows = any(spell and spell.level == 0 and spell.nodes for spell in listed)
    if not level and grows and creature.challenge.isdecimal() and int(creature.challenge) >= 5:
        # A cantrip of a creature with no caster level grows with its challenge rating.
        level = min(int(creature.challenge), limits.LEVEL)
    found: Document = {
        "spell_ability": ability,
        "spell_dc": dc,
        "spell_attack": attack,
        "caster_level": level,
    }
    for _, casting in reversed(castings):
        if casting.slots and casting.is_pact:
            found |= {"pact_level": max(casting.slots), "pact_slots": casting.slots[max(casting.slots)]}
        elif casting.slots:
            found["spell_slots"] = tuple(casting.slots.get(n, 0) for n in range(1, max(casting.slots) + 1))
    return found


def _other_ability(part: Part, casting: Casting, main: Document, creature: Creature) -> Document:
    is_other = casting.ability not in ("", main["spell_ability"])
    dc = 8 + creature.proficiency_bonus + creature.modifier(casting.ability) if is_other else main["spell_dc"]
    if casting.dc not in (None, dc):
        part.warn(f"its spells use DC {dc}, as the creature's other numbers give", f"DC {casting.dc}")
    return {"ability": casting.ability} if is_other else {}


def _add(spells: dict[str, Weapon], part: Part, casting: Casting, ability: Document) -> None:
    for why, words in casting.doubts:
        part.warn(why, words)
    unknown, first = [], ""
    for listed in casting.spells:
        known = _known(listed.name)
        plain = known or listed.name[0].upper() + listed.name[1:]
        name = plain
        if fold(name) in spells:
            name = f"{plain} ({'second' if listed.follows else part.name.partition(' (')[0]})"[: limits.NAME]
        if fold(name) in spells:
            continue
        entry = (
            {"name": name}
            | ability
            | _cost(part, casting, listed, first)
            | _remarks(part, casting, listed, known)
        )
        if not known:
            level = 1 if listed.level is None else listed.level
            entry |= {"level": level, "left": "All that it does"}
        elif name != plain:
            entry["spell"] = known
        try:
            spells[fold(name)] = entry_fields.read_spell(entry, _RULES)
        except Refusal as refusal:
            part.warn(f"this spell is kept as text. {refusal.message.rstrip('.')}", listed.name)
            continue
        first = first or name * ("recharge" in entry and bool(part.use.recharge))
        unknown += [plain + " (taken as level 1)" * (listed.level is None)] * (not known)
    if unknown:
        part.warn("a spell outside the SRD spends its cost, and is left to the table", ", ".join(unknown))


def _cost(part: Part, casting: Casting, listed: Listed, first: str) -> Document:
    """The spells of one limited action share its uses, or the recharge of the `first` of them."""
    use, timing = (
        part.use,
        usage.timing(part.section, part.use.cost)
        | ({"legendary": listed.legendary} if listed.legendary else {}),
    )
    if listed.follows:
        return {"at_will": True, "takes": "free", "once_a_turn": True, "left": f"Only as part of {part.name}"}
    if listed.slots or listed.level == 0:
        return timing
    if listed.uses:
        return timing | {"uses": listed.uses, "rest": listed.rest}
    if listed.recharge or (use.recharge and not listed.at_will and not first):
        return timing | {"at_will": True, "recharge": listed.recharge or use.recharge}
    if use.recharge and not listed.at_will:
        return timing | {"at_will": True, "cost": {first: 1}}
    if use.limited and not listed.at_will:
        shared = {"pool": part.pool} if len(casting.spells) > 1 else {}
        return timing | shared | use.counted
    if part.section == "trait" and not listed.at_will and re.search(r"(?i)innately|once per day", part.text):
        if "innately" in part.text:
            part.warn("no number of uses is given, so it has one a day", listed.name)
        return {"uses": 1}
    return timing | {"at_will": True} | ({"recharge": 1} if ONCE_A_ROUND.search(part.text) else {})


def _remarks(part: Part, casting: Casting, listed: Listed, known: str) -> Document:
    found: Document = {}
    definition = _definition(known)
    if listed.version and definition and listed.version > (definition.level or limits.SPELL_LEVEL):
        found["slot"] = listed.version
    elif listed.remark and not listed.version and "save DC" not in listed.remark:
        found["notes"] = listed.remark
    if listed.remark.startswith("self only") and definition and definition.affects in ("friend", "any"):
        found["affects"] = "self"
    if lasts := _LASTS.search(listed.remark if casting.is_list else part.text):
        found["duration"] = lasts[1] or f"{lasts[2]} hours"
    return found
