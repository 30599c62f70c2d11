"""The two PDF sheets that players bring: the publisher's fillable one, and D&D Beyond's."""

import re
from collections.abc import Iterator

from domain.base import Document
from domain.dice import expressions
from domain.model.creatures import ABILITIES, SKILLS
from domain.names import fold
from domain.refusal import Refusal
from server import rules
from server.formats.importers.characters import entries
from server.formats.importers.characters.entries import Numbers
from server.formats.importers.characters.pdf import Box
from server.formats.importers.characters.sheet import Arm, ClassLevel, Listed, Sheet, ability_of

_UNKNOWN = (
    "This PDF is a form, but not D&D Beyond's character sheet or the publisher's fillable one of 2014. "
    "Make the character from its class and level instead."
)
_NUMBER = re.compile(r"[+-]? ?[0-9]{1,3}")
_DAMAGE = re.compile(r"((?:[0-9]*d[0-9]+|[0-9]+)(?: ?[+-] ?(?:[0-9]*d[0-9]+|[0-9]+))*)[ /,(]*([a-z]*)")
_ARMOR = re.compile(
    r"padded|(?:studded )?leather|hide armou?r|chain shirt"
    r"|(?:scale|ring|chain) ?mail|breastplate|(?:half )?plate|splint|shield"
)
_COLUMN = 100
"""Boxes less than this many points apart, from left to right, are in one column of the page of spells."""


def sheet_of(boxes: list[Box]) -> Sheet:
    filled = {box.name: box.value for box in reversed(boxes) if box.value}
    if not {"charactername", "str"} <= {box.name for box in boxes}:
        raise Refusal("invalid", _UNKNOWN)
    return _Reader(boxes, filled).read()


def _number(text: str) -> int | None:
    found = _NUMBER.search(expressions.plain_signs(text))
    return int(found[0].replace(" ", "")) if found else None


class _Reader:
    def __init__(self, boxes: list[Box], filled: dict[str, str]) -> None:
        self.boxes, self.filled = boxes, filled
        self.sheet = Sheet(self._text("charactername", "charactername2"), states_totals=True)

    def _text(self, *names: str) -> str:
        return next((self.filled[name] for name in names if name in self.filled), "")

    def _number(self, *names: str) -> int | None:
        return _number(self._text(*names))

    def _all(self, pattern: str) -> str:
        """A long text runs on through numbered boxes."""
        named = sorted(
            (name for name in self.filled if re.fullmatch(pattern, name)), key=lambda n: (len(n), n)
        )
        return "\n".join(self.filled[name] for name in named)

    def read(self) -> Sheet:
        sheet = self.sheet
        self._classes()
        sheet.species = [self._text("race", "species")]
        sheet.abilities = {name: score for name in ABILITIES if (score := self._score(name[:3])) is not None}
        saves = {name: self._number(f"st{name}") for name in ABILITIES}
        skills = {
            name: self._number(name.lower().replace(" ", ""), name.split()[0].lower()) for name in SKILLS
        }
        equipment = self._all(r"equipment")
        sheet.fields |= {
            "hit_points": self._number("maxhp", "hpmax"),
            "armor_class": self._number("ac"),
            "armor_notes": ", ".join(_ARMOR.findall(fold(f"{equipment} {self._all('eqname[0-9]+')}"))[:4]),
            "proficiency_bonus": None
            if self._number("profbonus") == sheet.proficiency
            else self._number("profbonus"),
            "initiative_bonus": self._number("init", "initiative"),
            "saves": {name: bonus for name, bonus in saves.items() if bonus is not None},
            "skills": {name: bonus for name, bonus in skills.items() if bonus is not None},
            "speed": self._text("speed").partition("\n")[0][:80],
            "senses": self._text("additionalsenses").replace("\n", ", ")[:200],
            "alignment": self._text("alignment")[:80],
        }
        self._defenses()
        self._casting()
        self._spells()
        self._attacks()
        self._carried(equipment)
        sheet.features = list(self._features())
        if any(
            feature.name.startswith("Core ") or "Weapon Mastery" in feature.name for feature in sheet.features
        ):
            sheet.fields["edition"] = "2024"
        return sheet

    def _classes(self) -> None:
        """`Cleric 1 / Wizard 3`, `Level 3 Rogue (Thief)`, `5th-level Life Cleric`."""
        written, catalog = self._text("classlevel"), rules.DEFAULT.catalog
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
        texts = [self._text(short), self._text(f"{short}mod")]
        numbers = [number for text in texts if (number := _number(text)) is not None]
        unsigned = [n for text in texts if re.match(r"[0-9]", text) and (n := _number(text)) is not None]
        if unsigned and (max(unsigned) > 5 or (max(unsigned) - 10) // 2 in numbers):
            return max(unsigned)
        self.sheet.warn(
            f"The sheet gives no {ability_of(short).capitalize()} score, so it follows the modifier."
        )
        return 10 + 2 * numbers[0] if numbers else None

    def _defenses(self) -> None:
        known = rules.DEFAULT
        for line in filter(None, self._text("defenses").split("\n")):
            field = next(
                (f for f in ("resistances", "immunities", "vulnerabilities") if f[:5] in line.lower()), ""
            )
            items = [
                fold(item) for item in re.split(r"[,;]", re.sub(r"^[\w ]+[-:]", "", line)) if item.strip()
            ]
            allowed = (*known.damage_types, *(known.conditions if field == "immunities" else ()))
            for item in items:
                if field and item in allowed:
                    self.sheet.add(field, item)
                else:
                    self.sheet.warn("A defence holds only at times, or has no rule, and is left out.", item)

    def _casting(self) -> None:
        """With several casting classes there is a number for each, which their own abilities give again."""
        dc = self._text("spellsavedc0", "spellsavedc2")
        if len(_NUMBER.findall(dc)) == 1:
            self.sheet.fields |= {
                "spell_ability": ability_of(self._text("spellcastingability0", "spellcastingability2")),
                "spell_dc": _number(dc),
                "spell_attack": self._number("spellatkbonus0", "spellatkbonus2"),
            }
        slots = {level: self._number(f"slotstotal{18 + level}") or 0 for level in range(1, 10)}
        for name, header in self.filled.items():
            count = re.search(r"([0-9]+) Slots?", self._text(name.replace("spellheader", "spellslotheader")))
            if name.startswith("spellheader") and count and (level := _number(header)) in slots:
                slots[level or 0] = int(count[1])
        has_pact = any(one.name.lower() == "warlock" for one in self.sheet.classes)
        if any(slots.values()) and not has_pact:
            self.sheet.fields["spell_slots"] = list(slots.values())[
                : max(level for level in slots if slots[level])
            ]

    def _spells(self) -> None:
        """The marks beside them are often left for a pencil, so every spell that is listed is taken."""
        listed = [
            box
            for box in self.boxes
            if box.value and re.fullmatch(r"spells[0-9]{4,}|spellname[0-9]+", box.name)
        ]
        for box in listed:
            level, place = self._level_of(box), box.name.removeprefix("spellname")
            aim, lasts = self._text(f"spellsavehit{place}"), self._text(f"spellduration{place}")
            time = re.search(r"([0-9]+) (round|minute|hour|day)", lasts)
            own: Document = {
                "level": level,
                "ritual": "[R]" in box.value,
                "takes": {"1BA": "bonus-action", "1R": "reaction"}.get(
                    self._text(f"spellcastingtime{place}")
                ),
                "concentration": "oncentration" in lasts,
                "duration": entries.lasting(int(time[1]), time[2]) if time else "",
            }
            own |= entries.fields_of(Numbers(aim.startswith("+"), ability_of(aim)))
            self.sheet.spells.append(Listed(box.value, own=own))

    def _level_of(self, spell: Box) -> int:
        """That of the nearest heading above it: in its column or, where the list runs on, on any page."""
        if "name" in spell.name:
            headings = [
                (box, _number(box.value) or 0)
                for box in self.boxes
                if box.name.startswith("spellheader") and box.value
            ]
        else:
            headings = [
                (box, int(box.name[-2:]) - 18)
                for box in self.boxes
                if re.fullmatch(r"slotstotal(19|2[0-7])", box.name) and abs(box.left - spell.left) < _COLUMN
            ]
        above = (((box.page, -box.bottom), level) for box, level in headings)
        return min(
            9, max((one for one in above if one[0] <= (spell.page, -spell.bottom)), default=((), 0))[1]
        )

    def _attacks(self) -> None:
        """A sheet lists its attack spells here too."""
        catalog, spells = rules.DEFAULT.catalog, {fold(spell.name): spell for spell in self.sheet.spells}
        for place in range(1, 10):
            name = self._text("wpnname" if place == 1 else f"wpnname{place}")
            bonus, written = self._text(f"wpn{place}atkbonus"), self._text(f"wpn{place}damage")
            found = _DAMAGE.match(expressions.plain_signs(written).lower())
            kind = next(
                (
                    one
                    for one in rules.DEFAULT.damage_types
                    if found
                    and found[2]
                    and one.startswith(found[2])
                    and (len(found[2]) > 1 or one in ("bludgeoning", "piercing", "slashing"))
                ),
                "",
            )
            if catalog and fold(name) in catalog.named("spells"):
                self.sheet.spells.append(Listed(name))
            elif name and found and fold(name) in spells:
                spell = spells[fold(name)]
                save = ability_of(re.sub(r"(?i)dc|[^a-z]", "", bonus))
                numbers = Numbers(not save, save, amounts=[entries.Amount(found[1], kind)] if kind else [])
                spell.own |= entries.fields_of(numbers)
            elif name:
                self._weapon(name, bonus, written, found[1] if found else "", kind)
        if more := self._text("attacksspellcasting"):
            self.sheet.add("texts", {"section": "action", "name": "Attacks and spellcasting", "text": more})
            self.sheet.warn("The text below the attacks is kept as text.", more)

    def _weapon(self, name: str, bonus: str, written: str, damage: str, kind: str) -> None:
        fields: Document = {"damage": "".join(damage.split()), "damage_type": kind}
        save = ability_of(re.sub(r"(?i)dc|[^a-z]", "", bonus))
        if save:
            fields["save"] = {"ability": save, "dc": _number(bonus)}
        elif damage:
            fields["to_hit"] = _number(bonus)
        if written and (not damage or len(re.findall(r"d[0-9]", written)) > damage.count("d")):
            self.sheet.warn(f"Not all of the damage of {name} was understood.", written)
        if damage and not save and fields["to_hit"] is None:
            fields["to_hit"] = 0
            self.sheet.warn(f"{name} has no attack bonus, so it is +0.")
        self.sheet.arms.append(Arm(name[:80], name, fields))

    def _carried(self, equipment: str) -> None:
        """`Arrows (20)`, `20 arrows`, `2x Potion of Healing`."""
        for name, item in self.filled.items():
            if re.fullmatch(r"eqname[0-9]+", name):
                self.sheet.carried.append((item, self._number(name.replace("name", "qty")) or 1))
        for item in re.split(r"[\n,;]", equipment):
            count = re.search(r"(?<![+\w])x?([0-9]{1,4})(?:x|\b)", item)
            if count or "otion" in item:
                self.sheet.carried.append((item, int(count[1]) if count else 1))

    def _features(self) -> Iterator[Listed]:
        """D&D Beyond marks a feature with a star, and a choice with a bar. Players list one a line."""
        marked = self._all(r"featurestraits[0-9]+")
        for found in re.finditer(r"(?ms)^ *[*|] +([^\n•]+)[^\n]*(.*?)(?=^ *(?:[*|] |===)|\Z)", marked):
            text = " ".join(found[2].split())
            limited = re.search(r"([0-9]{1,2}) / (Short|Long) Rest", found[0].strip().partition("\n")[0])
            own = (
                {"uses": limited[1], "rest": limited[2], "takes": "free", "left": "All that it does"}
                if limited
                else {}
            )
            yield Listed(re.sub(r":? [0-9]+ / .*|^[0-9]+: ", "", found[1]).strip(), text, own=own)
        for line in self._all(r"featuresandtraits|feat\+traits").split("\n"):
            name, _, text = re.sub(r"^[\W_]+", "", line).partition(": ")
            if len(name) <= 40 and not name.endswith(":"):
                yield Listed(name, text)
            elif not name.endswith(":"):
                self.sheet.add("texts", {"section": "description", "text": line})
