"""The spells and the slots on a PDF sheet."""

import re

from domain import limits
from domain.base import Document
from server.formats.importers.characters import entries, form_features
from server.formats.importers.characters.entries import Numbers
from server.formats.importers.characters.pdf import Box, Form, number_in
from server.formats.importers.characters.sheet import Listed, Sheet
from server.formats.importers.labels import ability_of
from server.formats.importers.prose import counts

_COLUMN = 100
"""Boxes less than this many points apart, from left to right, are in one column of the page of spells."""


def add_casting(sheet: Sheet, form: Form) -> None:
    """With several casting classes there is a number for each, which their own abilities give again."""
    dc = form.text("spellsavedc0", "spellsavedc2")
    if len(re.findall("[0-9]+", dc)) == 1:
        sheet.fields |= {
            "spell_ability": ability_of(form.text("spellcastingability0", "spellcastingability2")),
            "spell_dc": number_in(dc),
            "spell_attack": form.number("spellatkbonus0", "spellatkbonus2"),
        }
    slots = {
        level: form.number(f"slotstotal{18 + level}", f"slots{level}") or 0
        for level in range(1, limits.SPELL_LEVEL + 1)
    }
    for header in form.matching("spellheader[0-9]+"):
        count = re.search(r"([0-9]+) Slots?", form.beside(header, header.name.replace("spell", "spellslot")))
        if count and (level := number_in(header.value) or 0) in slots:
            slots[level] = int(count[1])
    has_pact = any(one.name.lower() == "warlock" for one in sheet.classes)
    if any(slots.values()) and not has_pact:
        sheet.fields["spell_slots"] = list(slots.values())[: max(level for level in slots if slots[level])]


def add_spells(sheet: Sheet, form: Form) -> None:
    """The marks beside them are often left for a pencil, so every spell that is listed is taken."""
    sheet.spells += (_spell(form, box) for box in form.matching(r"spells[0-9]{4,}|spellname[0-9]*"))


def _spell(form: Form, box: Box) -> Listed:
    def cell(column: str) -> str:
        """Some sheets leave `spell` out of these names."""
        row = box.name.removeprefix("spellname")
        return form.beside(box, f"spell{column}{row}") or form.beside(box, f"{column}{row}")

    aim, lasts, notes = cell("savehit"), cell("duration"), cell("notes")
    time = re.search(r"([0-9]+) (round|minute|hour|day)", lasts)
    level = number_in(cell("level")) or 0 if cell("level") else _level_of(form, box)
    own: Document = {
        "level": min(level, limits.SPELL_LEVEL),
        "ritual": "[R]" in box.value,
        "takes": entries.takes_of(cell("castingtime")),
        "concentration": "oncentration" in lasts or bool(cell("concentration")),
        "duration": counts.duration(time[1], time[2]) if time else "",
    }
    own |= entries.fields_of(Numbers(aim.startswith("+"), ability_of(aim)))
    return Listed(box.value, notes, form_features.uses_in(notes) if level else {}, own)


def _level_of(form: Form, spell: Box) -> int:
    """That of the nearest heading above it: in its column or, where the list runs on, on any page."""
    if "name" in spell.name:
        headings = [(box, number_in(box.value) or 0) for box in form.matching("spellheader[0-9]+")]
    else:
        headings = [
            (box, int(box.name[-2:]) - 18)
            for box in form.boxes
            if re.fullmatch(r"slotstotal(19|2[0-7])", box.name) and abs(box.left - spell.left) < _COLUMN
        ]
    above = (((box.page, -box.bottom), level) for box, level in headings)
    return max((one for one in above if one[0] <= (spell.page, -spell.bottom)), default=((), 0))[1]
