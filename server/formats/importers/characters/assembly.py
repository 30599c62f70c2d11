"""From a `Sheet` to a player character. What has no rule here is kept as text, and named in a warning."""

import re
from collections.abc import Iterable
from contextlib import suppress

from domain import limits
from domain.base import Document
from domain.engine import classes, entry_fields, statblocks
from domain.engine.building import built
from domain.engine.catalog import Part
from domain.model.creatures import Creature
from domain.names import fold
from domain.refusal import Refusal
from server import rules
from server.formats.files.creatures import read_fit
from server.formats.importers.characters import arms, entries, totals
from server.formats.importers.characters.sheet import SUBCLASS_CHOICES, Listed, Sheet
from server.formats.importers.reading import Imported
from server.formats.importers.typography import one_line

_RULES = rules.DEFAULT
_ALREADY_IN_THE_NUMBERS = re.compile(
    r"(core \w+ traits|hit points|(bonus )?proficiencies|spellcasting|pact magic|languages?|size|speed|age"
    r"|alignment|creature type|(superior )?darkvision|expertise|fighting style|weapon mastery|equipment"
    r"|.*ability score (improvement|increase)s?|increase \w+ scores?.*|.* (spells|lineage)"
    r"|strength|dexterity|constitution|intelligence|wisdom|charisma|racial traits|unarmed strike"
    r"|tough|dwarven toughness|resilient|keen senses|unarmored movement|.*(proficiency|training)"
    rf"|{SUBCLASS_CHOICES.pattern}|metamagic( options)?|eldritch invocations?|feats?)"
)


def assembled(sheet: Sheet) -> Imported:
    if not (name := one_line(sheet.name[:1000])[: limits.NAME]):
        name = "Unnamed character"
        sheet.warn("The sheet gives no name.")
    try:
        arrival = read_fit(_document(sheet, name), _RULES)
    except Refusal as refusal:
        where = " ".join(str(step) for step in refusal.path if isinstance(step, str)).replace("_", " ")
        return Imported(name, _RULES.name, error=f"{where}: {refusal.message}".lstrip(": "))
    return Imported(name, _RULES.name, arrival, tuple(dict.fromkeys(sheet.warnings)))


def _creature(document: Document) -> Creature:
    return statblocks.read_arrival(document, _RULES).creature


def _document(sheet: Sheet, name: str) -> Document:
    document: Document = {"name": name, "side": "players", "abilities": sheet.abilities} | _choices(sheet)
    document |= _casting(sheet)
    document |= {field: value for field, value in sheet.fields.items() if value not in (None, "", [], {})}
    for field in ("classes", "hit_points", "armor_class"):
        if not document.get(field):
            sheet.warn(f"The sheet gives no {field.replace('_', ' ').replace('armor', 'armour')}.")
    document["supplies"] = arms.supplies(sheet)
    document["spells"] = list(_spells(sheet))
    features, texts = _features(sheet, built(_creature(document), _RULES))
    document |= {"features": features, "texts": [*texts, *document.get("texts", ())][: limits.ITEMS - 1]}
    document["attacks"] = _attacks(sheet, document)
    if sheet.unprepared:
        listed = ", ".join(sorted(set(sheet.unprepared)))[: limits.NOTES]
        document["texts"].append({"section": "description", "name": "Spells not prepared", "text": listed})
    return document | (totals.without_features(_creature(document)) if sheet.states_totals else {})


def _known(field: str, spellings: Iterable[str]) -> str:
    """The first of the spellings that the SRD has as a class, a subclass or a species."""
    kind = next(one.kind for one in classes.choice_fields(_RULES) if one.name == field)
    for spelling in spellings:
        with suppress(Refusal):
            return str((kind.key or kind.item or kind).read(spelling))
    return ""


def _choices(sheet: Sheet) -> Document:
    def named(field: str, what: str, *spellings: str) -> str:
        if not (name := _known(field, spellings)):
            sheet.warn(
                f"The {what} {spellings[0]} is not in the SRD, so only the sheet's numbers are played."
            )
        return name or spellings[0][: limits.NAME - len(classes.OWN)] + classes.OWN

    choices: Document = {
        "classes": {named("classes", "class", one.name): one.level for one in sheet.classes},
        "subclass": [named("subclass", "subclass", one.subclass) for one in sheet.classes if one.subclass],
    }
    if species := [name for name in sheet.species if name]:
        # A Mountain Dwarf is a dwarf, and a Variant Human a human.
        kinds = (word for name in species for word in reversed(re.findall(r"[\w-]+", name)))
        choices["species"] = named("species", "species", *species, *kinds)
    return choices


def _casting(sheet: Sheet) -> Document:
    """The slots of one who casts through a class or a subclass from outside the SRD."""
    known = [(_in_catalog(sheet, "classes", one.name), one) for one in sheet.classes]
    own = {one.name: one.casting for usual, one in known if one.casting and "spell_ability" not in usual}
    if not own:
        return {}
    assert _RULES.catalog
    table = {"slots": next(one["slots"] for one in _RULES.catalog.listed("classes") if "slots" in one)}
    levels = [(own[one.name] | table if one.name in own else usual, one.level) for usual, one in known]
    highest = max((pair for pair in levels if "spell_ability" in pair[0]), key=lambda pair: pair[1])
    found = {"spell_slots": list(classes.slots_of(levels)), "spell_ability": highest[0]["spell_ability"]}
    return {field: value for field, value in found.items() if value}


def _in_catalog(sheet: Sheet, part: Part, name: str) -> Document:
    assert _RULES.catalog
    return _RULES.catalog.named(part, sheet.fields.get("edition", "")).get(fold(name), {})


def _plain(name: str) -> str:
    """Without what a sheet puts around a name: `Channel Divinity: Turn Undead (2/rest)`."""
    return re.sub(r"\s*[(\[].*|\*+$", "", name.rpartition(": ")[2]).strip()[: limits.NAME]


def _readable(sheet: Sheet, entry: Document, *, is_spell: bool) -> Document:
    """Numbers that make no sense lose an entry its rule, and never the character."""
    try:
        (entry_fields.read_spell if is_spell else entry_fields.read_feature)(entry, _RULES)
    except Refusal as refusal:
        sheet.warn(f"The numbers of {entry['name']} were not understood.", refusal.message)
        return {key: entry[key] for key in ("name", "level", "notes") if key in entry} | {"left": "All of it"}
    return entry


def _spells(sheet: Sheet) -> Iterable[Document]:
    """A spell that is listed twice may have free uses in one place, and slots in the other."""
    merged: dict[str, Listed] = {}
    for spell in sheet.spells:
        name = _in_catalog(sheet, "spells", _plain(spell.name)).get("name") or _plain(spell.name)
        first = merged.setdefault(name, spell)
        first.changes = spell.changes | first.changes
    made: dict[bool, list[str]] = {True: [], False: []}
    for name, spell in merged.items():
        if _in_catalog(sheet, "spells", name):
            yield {"name": name} | spell.changes
        elif name:
            entry = (
                {"name": name, "level": 1, "left": "All of it", "notes": spell.text}
                | entries.with_text_read(spell.own, spell.text)
                | spell.changes
            )
            yield (entry := _readable(sheet, entry, is_spell=True))
            made[bool(entry.get("nodes"))].append(name)
    if made[True]:
        sheet.warn(
            "These spells are not in the SRD, and were made from the sheet. Check them:",
            ", ".join(made[True]),
        )
    if made[False]:
        sheet.warn("These spells are not in the SRD, and only spend their slot:", ", ".join(made[False]))


def _features(sheet: Sheet, creature: Creature) -> tuple[list[Document | str], list[Document]]:
    played = {fold(entry.name) for entry in creature.repertoire}
    had = played | set(map(fold, creature.counters))
    had |= {fold(name) for one in sheet.classes for name in (one.name, one.subclass)}
    had |= {"extra attack"} if creature.attacks_per_action > 1 else set()
    features: list[Document | str] = []
    texts: list[Document] = []
    for feature in sorted(sheet.features, key=lambda one: not one.own):
        name = _plain(feature.name)
        folded = fold(name)
        if (
            not name
            or {folded, folded.removesuffix(" points")} & had
            or fold(feature.name.partition(": ")[0]) in played
            or _ALREADY_IN_THE_NUMBERS.fullmatch(folded)
        ):
            continue
        had.add(folded)
        defined = _in_catalog(sheet, "features", name)
        if _RULES.has_feature(word := folded.replace(" ", "-")):
            features.append(word)
        elif defined and _is_the_srds(defined, feature, creature):
            features.append(defined["name"])
        elif feature.own:
            entry = {"name": name, "notes": feature.text} | feature.own
            features.append(_readable(sheet, entry, is_spell=False))
        else:
            texts.append({"section": "trait", "name": name, "text": feature.text})
    if made := [entry["name"] for entry in features if isinstance(entry, dict)]:
        sheet.warn(
            "These features were made from the sheet. Their uses are counted; check the rest:",
            ", ".join(made),
        )
    if texts:
        sheet.warn("These features are kept as text, with no rule:", ", ".join(one["name"] for one in texts))
    return features[: limits.ITEMS], texts


def _is_the_srds(defined: Document, feature: Listed, creature: Creature) -> bool:
    """For one that neither its class nor its species brings. A feat may have the name of a species' trait."""
    if "subclass" in defined:
        return not creature.subclass
    if "at" in defined:
        return not feature.own and any(one.endswith(classes.OWN) for one in creature.classes)
    return "species" not in defined


def _attacks(sheet: Sheet, document: Document) -> list[Document]:
    creature, attacks = _creature(document), dict[str, Document]()
    for arm in sheet.arms[: limits.ITEMS]:
        attack = arms.attack_of(arm, creature.edition, creature.supplies)
        try:
            weapon = entry_fields.read_weapon(attack, _RULES)
        except Refusal as refusal:
            sheet.warn(f"The attack {arm.name} was not understood, and is left out.", refusal.message)
            continue
        if weapon.to_hit is None and not weapon.save:
            attack |= totals.worked_out(creature, weapon, arm) | arm.by_hand
        attacks.setdefault(fold(arm.name), attack)
    return list(attacks.values())
