"""The PDF sheets that players bring: the publisher's fillable ones, and D&D Beyond's."""

import re

from domain import limits
from domain.model.creatures import ABILITIES, SKILLS
from domain.names import fold
from server import rules
from server.formats.importers.characters import form_attacks, form_features, form_layouts, form_spells
from server.formats.importers.characters.pdf import Box, Form, number_in
from server.formats.importers.characters.sheet import ClassLevel, Sheet
from server.formats.importers.labels import ability_of
from server.formats.importers.stat_lines import SIZES, modifier_of

_ARMOR = re.compile(
    r"padded|(?:studded )?leather|hide armou?r|chain shirt"
    r"|(?:scale|ring|chain) ?mail|breastplate|(?:half )?plate|splint|shield"
)
_REVISED = re.compile(r"(?m)^\W*(?:Core \w+ Traits|Weapon Mastery)|• (?:PHB-2024|BR-2024|free-rules)")


def sheet_of(boxes: list[Box]) -> Sheet:
    return _Reader(*form_layouts.renamed(boxes)).read()


class _Reader:
    def __init__(self, boxes: list[Box], edition: str) -> None:
        self.form = Form(boxes)
        self.sheet = Sheet(self.form.text("charactername", "charactername2"), states_totals=True)
        self.sheet.fields["edition"] = edition

    def read(self) -> Sheet:
        sheet, form = self.sheet, self.form
        self._classes()
        sheet.species = [form.text("race", "species")]
        sheet.abilities = {name: score for name in ABILITIES if (score := self._score(name[:3])) is not None}
        saves = {name: form.number(f"st{name}") for name in ABILITIES}
        skills = {
            name: form.number(name.lower().replace(" ", ""), name.split()[0].lower()) for name in SKILLS
        }
        equipment = form.joined(r"equipment")
        sheet.fields |= {
            "hit_points": form.number("maxhp", "hpmax"),
            "armor_class": form.number("ac"),
            "armor_notes": ", ".join(_ARMOR.findall(fold(f"{equipment} {form.joined('eqname[0-9]+')}"))[:4]),
            "proficiency_bonus": None
            if form.number("profbonus") == sheet.proficiency
            else form.number("profbonus"),
            "initiative_bonus": form.number("init", "initiative"),
            "saves": {name: bonus for name, bonus in saves.items() if bonus is not None},
            "skills": {name: bonus for name, bonus in skills.items() if bonus is not None},
            "speed": form.text("speed").partition("\n")[0][:80],
            "senses": form.text("additionalsenses").replace("\n", ", ")[:200],
            "alignment": form.text("alignment")[:80],
            "languages": form.text("languages").replace("\n", ", ")[:200],
            "size": next((size for size in SIZES if size[0] == form.text("size")[:1].upper()), ""),
        }
        self._defenses()
        form_spells.add_casting(sheet, form)
        form_spells.add_spells(sheet, form)
        form_attacks.add_attacks(sheet, form)
        self._carried(equipment)
        self._features()
        if on_saves := form.text("savemodifiers"):
            sheet.add("texts", {"section": "trait", "name": "Saving throws", "text": on_saves})
        return sheet

    def _features(self) -> None:
        sheet, form = self.sheet, self.form
        printed = form.joined("featurestraits[0-9]+")
        typed = form.joined(r"featuresandtraits|feat\+traits|traits[0-9]")
        features = [*form_features.printed(printed), *form_features.typed(typed)]
        mastered = form_features.masteries(features)
        sheet.features = [one for one in features if one.name and one not in mastered.values()]
        sheet.fields["masteries"] = list(mastered)
        if _REVISED.search(f"{printed}\n{typed}"):
            sheet.fields["edition"] = "2024"
        if nameless := "\n".join(one.text for one in features if not one.name):
            sheet.add("texts", {"section": "description", "text": nameless[: limits.NOTES]})
            sheet.warn("These lines among the features are kept as text.", nameless)
        stated = [one.strip() for one in re.split("[/,;]", form.text("subclass")) if one.strip()]
        chosen = iter(stated or form_features.subclasses(features))
        if not any(one.subclass for one in sheet.classes):
            sheet.classes = [one._replace(subclass=next(chosen, "")) for one in sheet.classes]

    def _classes_and_levels(self) -> str:
        """A sheet of 2024 has a box for each, and a character of two classes may fill them as `3/2`."""
        written, levels = self.form.text("classlevel", "class"), re.findall("[0-9]+", self.form.text("level"))
        if len(names := written.split("/")) == len(levels) and not re.search("[0-9]", written):
            return "/".join(f"{name} {level}" for name, level in zip(names, levels, strict=True))
        return written

    def _classes(self) -> None:
        """`Cleric 1 / Wizard 3`, `Level 3 Rogue (Thief)`, `5th-level Life Cleric`."""
        written, catalog = self._classes_and_levels(), rules.DEFAULT.catalog
        known = list(catalog.named("classes")) if catalog else []
        for part in filter(
            str.strip,
            re.split(r"[/;&+]|,(?! ?(?:[Ll]e?ve?l|[0-9]+\s*$))|(?<=[0-9]) (?=[A-Za-z]+ [0-9])", written),
        ):
            level = re.search(r"[0-9]{1,2}", part)
            words = re.findall(
                r"[^\W\d_]+", re.sub(r"(?i)[0-9]+(st|nd|rd|th)?|\b(level|lvl|lv)\b", " ", part)
            )
            name = next((word for word in words if word.lower() in known), "")
            if words and level:
                subclass = " ".join(word for word in words if word != name) if name else ""
                self.sheet.classes.append(ClassLevel(name or " ".join(words), int(level[0]), subclass))
            else:
                self.sheet.warn("A class or its level was not understood.", part.strip())

    def _score(self, short: str) -> int | None:
        """People put the score in either of an ability's two boxes, and the modifier in the other."""
        texts = [self.form.text(short), self.form.text(f"{short}mod")]
        numbers = [number for text in texts if (number := number_in(text)) is not None]
        unsigned = [n for text in texts if re.match(r"[0-9]", text) and (n := number_in(text)) is not None]
        if unsigned and (max(unsigned) > 5 or modifier_of(max(unsigned)) in numbers):
            return max(unsigned)
        self.sheet.warn(
            f"The sheet gives no {ability_of(short).capitalize()} score, so it follows the modifier."
        )
        return 10 + 2 * numbers[0] if numbers else None

    def _defenses(self) -> None:
        known = rules.DEFAULT
        for line in filter(None, self.form.text("defenses").split("\n")):
            field = next(
                (f for f in ("resistances", "immunities", "vulnerabilities") if f[:5] in line.lower()), ""
            )
            unlabelled = re.sub(r"(?i)\b(?:resist|immun|vulner)\w*(?: to)?|[-:*]", " ", line)
            items = [fold(item) for item in re.split(r"[,;]", unlabelled) if item.strip()]
            allowed = (*known.damage_types, *(known.conditions if field == "immunities" else ()))
            for item in items:
                if field and item in allowed:
                    self.sheet.add(field, item)
                else:
                    self.sheet.warn("A defence holds only at times, or has no rule, and is left out.", item)

    def _carried(self, equipment: str) -> None:
        """`Arrows (20)`, `20 arrows`, `2x Potion of Healing`."""
        for box in self.form.matching("eqname[0-9]+"):
            count_beside = number_in(self.form.beside(box, box.name.replace("name", "qty")))
            self.sheet.carried.append((box.value, count_beside or 1))
        for item in re.split(r"[\n,;]", equipment):
            count = re.search(r"(?<![+\w])x?([0-9]{1,4})(?:x|\b)", item)
            if count or "otion" in item:
                self.sheet.carried.append((item, int(count[1]) if count else 1))
