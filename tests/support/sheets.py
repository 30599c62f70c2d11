"""Character sheets that are written for the tests."""

import io

from pypdf import PdfWriter
from pypdf.generic import DictionaryObject, NameObject, RectangleObject, TextStringObject


def pdf(*pages, password=None):
    """Each page is its fields, from the top down. As in D&D Beyond's files, only the pages list them.

    `Text106.3` is the field `3` under `Text106`.
    """
    writer = PdfWriter()
    for number, fields in enumerate(pages):
        writer.add_blank_page(612, 792)
        for place, (name, value) in enumerate(fields.items()):
            column, _, row = name.rpartition(".")
            widget = {
                "/Subtype": NameObject("/Widget"),
                "/T": TextStringObject(row),
                "/V": TextStringObject(str(value)),
                "/Rect": RectangleObject((40, 780 - 8 * place, 200, 788 - 8 * place)),
            }
            if column:
                widget["/Parent"] = DictionaryObject({NameObject("/T"): TextStringObject(column)})
            writer.add_annotation(number, DictionaryObject({NameObject(k): v for k, v in widget.items()}))
    if password:
        writer.encrypt(password)
    content = io.BytesIO()
    writer.write(content)
    return content.getvalue()


def scores(*values):
    return dict(zip(("STR", "DEX", "CON", "INT", "WIS", "CHA"), values, strict=True))


def beyond_pdf(name="Ysolde", level=3, **changed):
    """A cleric who is also a wizard."""
    front = {
        "CharacterName": name,
        "CLASS  LEVEL": f"Cleric 1 / Wizard {level}",
        "RACE": "Hill Dwarf",
        **scores(10, 14, 14, 16, 13, 8),
        "INTmod": "+3",
        "ST Wisdom": "+3",
        "ST Charisma": "+1",
        "ST Strength": "+0",
        "Arcana": "+5",
        "ProfBonus": "+2",
        "AC": 18,
        "MaxHP": 14 + 6 * level,
        "Init": "+2",
        "Defenses": "Resistances - Poison, Fire\nImmunities - Charmed, Magical Sleep",
        "Wpn Name": "Crossbow, light",
        "Wpn1 AtkBonus": "+4",
        "Wpn1 Damage": "1d8+2 Piercing",
        "Wpn Name 2": "Grave Chill",
        "Wpn2 AtkBonus ": "+5",
        "Wpn2 Damage ": "1d10 Cold",
        "Wpn Name 3": "Fire Bolt",
        "Wpn3 AtkBonus  ": "+5",
        "Wpn3 Damage ": "1d10 Fire",
        "FeaturesTraits1": "=== WIZARD FEATURES ===\n* Arcane Recovery • PHB 115\nSome slots come back.\n"
        "* Lantern Lore • HB 2\nShe knows lamps.\n   | Kindle: 2 / Short Rest • 1 Action",
        "Eq Name0": "Crossbow Bolts",
        "Eq Qty0": 17,
    }
    spells = {
        "spellCastingAbility0": "WIS / INT",
        "spellSaveDC0": "11 / 13",
        "spellHeader0": "=== CANTRIPS ===",
        "spellName0": "Grave Chill",
        "spellHeader1": "=== 1st LEVEL ===",
        "spellSlotHeader1": "4 Slots OOOO",
        "spellName1": "Detect Magic [R]",
        "spellHeader2": "=== 2nd LEVEL ===",
        "spellSlotHeader2": "3 Slots OOO",
        "spellName2": "Melf's Acid Arrow",
    }
    more = {
        "spellName3": "Moth Cloud",
        "spellSaveHit3": "CON 13",
        "spellDuration3": "Concentration, up to 1 minute",
    }
    return pdf(front | changed, spells, more)
