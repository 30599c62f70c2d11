"""Which sheet a PDF form is. The fields of the 2024 sheets get the names that those of 2014 have."""

from domain.refusal import Refusal
from server.formats.importers.characters.pdf import Box

_UNKNOWN = (
    "This PDF is a form, but not D&D Beyond's character sheet or one of the publisher's fillable ones. "
    "Make the character from its class and level instead."
)
_SHORT = ("str", "dex", "con", "int", "wis", "cha")
_ROWS = range(1, 7)


def _run(first: int, names: str) -> dict[str, str]:
    return {f"text{number}": name for number, name in enumerate(names.split(), first) if name != "-"}


_NUMBERED = {
    **_run(1, "charactername - - - - - class race subclass - level - ac - - maxhp - - profbonus"),
    **_run(20, "intmod strmod dexmod wismod conmod chamod init speed size"),
    **_run(30, " ".join(f"wpnname{n} wpn{n}atkbonus wpn{n}damage wpnnotes{n}" for n in _ROWS)),
    **_run(54, "traits1 traits2 - traits3 traits4 - - - - int str wis dex con cha"),
    **_run(69, "stintelligence arcana history investigation nature religion"),
    **_run(75, "stwisdom animal insight medicine perception survival"),
    **_run(81, "stcharisma deception intimidation performance persuasion"),
    **_run(86, "stconstitution stdexterity acrobatics sleightofhand stealth ststrength athletics"),
    **_run(94, "spellsavedc0 spellatkbonus0 - - languages equipment alignment"),
    **_run(111, "spellcastingability0 slots1 slots2 slots3 slots6 slots5 slots4 slots7 slots8 slots9"),
    **{
        f"text{number}.{row}": f"spell{column}{row}"
        for number, column in ((105, "level"), (106, "name"), (107, "castingtime"), (109, "range"))
        for row in range(30)
    },
    **{
        f"checkbox{number}.{row - rows.start}": f"spellconcentration{row}"
        for number, rows in ((252, range(7)), (255, range(7, 20)), (258, range(20, 30)))
        for row in rows
    },
    **{
        f"text{number}": f"spellnotes{row}"
        for row, number in enumerate((108, *range(208, 226), *range(227, 231), 244, *range(231, 237)))
    },
}
"""The publisher's sheet of 2024 only numbers its fields."""

_NAMED = {
    "name": "charactername",
    "armorclass": "ac",
    "intimidate": "intimidation",
    "strsave": "ststrength",
    "dexsave": "stdexterity",
    "consave": "stconstitution",
    "intsave": "stintelligence",
    "textfield71": "stwisdom",
    "chasave": "stcharisma",
    "classfeatures1": "traits1",
    "classfeatures2": "traits2",
    "speciestraits": "traits3",
    "feats": "traits4",
    "spellcastingability": "spellcastingability0",
    "spellsavedc": "spellsavedc0",
    "spellattackbonus": "spellatkbonus0",
    **{f"{short}score": short for short in _SHORT},
    **{f"lvl{level}total": f"slots{level}" for level in range(1, 10)},
    **{f"name-weapon{n}": f"wpnname{n}" for n in _ROWS},
    **{f"bonus/dc-weapon{n}": f"wpn{n}atkbonus" for n in _ROWS},
    **{f"damage/type-weapon{n}": f"wpn{n}damage" for n in _ROWS},
    **{f"notes-weapon{n}": f"wpnnotes{n}" for n in _ROWS},
    # Its notes on spells are numbered in another order than their rows.
    **{f"spellnotes{n}": "" for n in range(29)},
}
"""A widespread copy of the same sheet, to which players have added fields."""


def renamed(boxes: list[Box]) -> tuple[list[Box], str]:
    """The boxes, and the edition if the sheet is only for one."""
    names = {box.name for box in boxes}
    if {"text1", "text64", "text106.0", "text270"} <= names:
        table = _NUMBERED
    elif {"name", "strscore", "armorclass", "maxhp"} <= names:
        table = _NAMED
    elif {"charactername", "str"} <= names:
        table = {}
    else:
        raise Refusal("invalid", _UNKNOWN)
    boxes = [box._replace(name=table.get(box.name, box.name)) for box in boxes]
    if len({box.value for box in boxes if box.value and box.name == "charactername"}) > 1:
        raise Refusal("invalid", "This PDF holds the sheets of several characters. Save each by itself.")
    return boxes, "2024" if table else ""
