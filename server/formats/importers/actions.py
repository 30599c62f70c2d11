"""Sorting a draft's paragraphs into attacks, which have a roll or a cost, and texts, which are only shown."""

import re
from collections.abc import Iterator
from dataclasses import replace

from domain import limits
from domain.base import Document
from domain.engine import entry_fields
from domain.model.creatures import Weapon
from domain.names import fold
from domain.refusal import Refusal
from server import rules
from server.formats.importers.draft import Draft, Paragraph
from server.formats.importers.prose import attacks, damage, headings, multiattack, saves, usage
from server.formats.importers.prose.attacks import ParsedAction
from server.formats.importers.prose.usage import Usage
from server.formats.importers.reading import MAX_ENTRIES
from server.formats.importers.stat_lines import modifier_of

_ORDER = ("action", "bonus-action", "reaction", "legendary", "mythic", "lair", "trait", "description")
_OFFERS = re.compile(r"(?i)\bfollowing\b|\bone of\b|\brandom|\beach time\b")
_NUMBERS = re.compile(
    rf"(?i){damage.DICE}\)? (?:\w{{1,12}} )?damage|\d to hit(?! with)|attack roll:|weapon attack:"
)
_MAGIC_WEAPONS = re.compile(r"(?i)attacks (?:count as|are) magical")
_AFTER_THE_ATTACKS = "After its attacks"
_OWN = ("name", "notes", "takes", "recharge", "uses", "cost", "legendary", "lair")


class Actions:
    def __init__(self, draft: Draft, scores: dict[str, int]) -> None:
        self._warn, self._scores = draft.warn, scores
        self._magical = bool(_MAGIC_WEAPONS.search(draft.traits))
        self.attacks: list[Weapon] = []
        self._written: dict[str, Document] = {}
        self.counters: Document = {}
        self._rolled: set[int] = set()
        self._pools: dict[int, str] = {}
        paragraphs = list(_with_options(draft.paragraphs))
        if len(paragraphs) > MAX_ENTRIES:
            raise Refusal("too-large", f"A creature can have at most {MAX_ENTRIES} traits and actions.")
        # Actions first: others point at them, and the first attack is a creature's usual one.
        for paragraph, offer in sorted(paragraphs, key=lambda pair: _ORDER.index(pair[0].section)):
            if not any(paragraph is other for _, other in paragraphs):
                self._add(paragraph, offer)
        unrolled = (paragraph for paragraph, _ in paragraphs if id(paragraph) not in self._rolled)
        self.texts = [text for paragraph in unrolled for text in passages(paragraph)]

    def _add(self, paragraph: Paragraph, offer: Paragraph | None) -> None:
        if paragraph.section == "description":
            return
        if fold(paragraph.name[:11]) == "multiattack":
            if saves.SAVE.search(paragraph.text, 0, limits.NOTES):
                # The table says when the hits have brought this on, so it is a button that takes no action.
                self._add(Paragraph("trait", _AFTER_THE_ATTACKS, paragraph.text), None)
            return
        if not paragraph.name:
            if _NUMBERS.search(paragraph.text):
                self._warn("An action with no name is not rolled, and is kept as text.", paragraph.text)
            return
        use, text = usage.read(paragraph.name), paragraph.text[: limits.NOTES]
        found = self._understood(paragraph, text)
        limit = usage.read(offer.name) if offer and not use.limited else use
        paid = paragraph.section in ("legendary", "mythic", "lair") or (
            limit.limited and paragraph.section != "trait"
        )
        if found is None and _NUMBERS.search(text) and "included in" not in text:
            self._warn(f"{use.name[:80]} has numbers that are not rolled for it, and is kept as text.", text)
        if found is None and not paid:
            return
        found = found or ParsedAction()
        name, owner = self._free_name(use.name, paragraph.section), id(paragraph if limit is use else offer)
        attack = {"name": name, **found.fields, "notes": text}
        section = paragraph.section
        attack |= {"takes": "free"} if section == "trait" else usage.timing(section, use.cost or limit.cost)
        attack |= self._from_creature(attack) | _limits(name, limit, self._pools.get(owner, name))
        try:
            self.attacks.append(entry_fields.read_weapon(attack, rules.DEFAULT))
        except Refusal as refusal:
            self._warn(f"{use.name[:80]} cannot be rolled, and is kept as text. {refusal.message}", text)
            return
        self._written[name] = attack
        if self._pools.setdefault(owner, name) == name and limit.short_rest:
            self.counters[name] = {"maximum": limit.short_rest, "rest": "short"}
        if len(paragraph.text) <= limits.NOTES:
            self._rolled.add(id(paragraph))
        for doubt, words in found.doubts:
            self._warn(f"{name}: {doubt}.", words)
        # Once `automation` has read what follows, its own warning takes the place of this one.
        if unread := [*found.unread, *saves.sentences(found.follows)]:
            self._warn(f"{name}: this part is kept as text, for the DM to apply.", _distinct(unread))

    def _from_creature(self, attack: Document) -> Document:
        properties = attack.get("properties", ())
        if "to_hit" in attack:
            return {"properties": list(dict.fromkeys((*properties, "magical")))} if self._magical else {}
        # With no `to_hit`, the rules add an ability to the damage, which a written figure has in it already.
        modifier = modifier_of(self._scores.get("dexterity" if "ranged" in properties else "strength", 10))
        if modifier and "damage" in attack and "save" not in attack:
            return {"bonuses": [{"name": "Already in the dice", "amount": str(-modifier), "to": ["damage"]}]}
        return {}

    def _understood(self, paragraph: Paragraph, text: str) -> ParsedAction | None:
        found = attacks.read(text)
        if paragraph.section == "trait":
            fields = found.fields if found else {}
            rolls = {"damage", "to_hit"} & fields.keys() or "condition" in fields.get("save", ())
            return found if rolls else None
        if found is None:
            from_columns = _from_columns(paragraph)
            return from_columns or (None if paragraph.section == "action" else self._referenced_attack(text))
        stated = found.fields.get("to_hit")
        if stated is not None and paragraph.to_hit not in (None, 0, stated):
            found.doubt(f"the file also gives {paragraph.to_hit:+} to hit, but its text counts", text)
        return found

    def _referenced_attack(self, text: str) -> ParsedAction | None:
        known = {
            n: a for n, a in self._written.items() if {"to_hit", "save"} & a.keys() and "legendary" not in a
        }
        names = multiattack.pointed_at(text, known)
        if not names:
            return None
        meant = known[names[0]]
        found = ParsedAction({name: value for name, value in meant.items() if name not in _OWN})
        if cost := meant.get("cost") or ({names[0]: 1} if {"recharge", "uses"} & meant.keys() else None):
            found.fields["cost"] = cost
        if re.search(r"\b(?:makes|uses) (?:(?!, (?:and|then) )[^.]){1,60} or ", text):
            found.doubt(f"of its choices, {names[0]} is rolled", text)
        if re.search(r"\bmakes (?:two|three)\b", text):
            found.doubt("only one of its attacks is rolled", text)
        found.unread += filter(_NUMBERS.search, saves.sentences(text))
        return found

    def _free_name(self, name: str, section: str) -> str:
        taken = set(map(fold, self._written))
        if section != "action":
            # A legendary "Bite" must not be what is typed for "Bite (Bat Form Only)".
            taken |= {other.partition(" (")[0] for other in taken}
        by_section = f"{name} ({section.replace('-', ' ')})"
        preferred = {"action": [name], "mythic": [by_section]}.get(section, [name, by_section])
        names = [*preferred, *(f"{name} {n}" for n in range(2, len(taken) + 3))]
        return next(free for free in names if fold(free) not in taken)


def _distinct(parts: list[str]) -> str:
    """The parts as one text, leaving out any that is contained in another."""
    distinct = list(dict.fromkeys(parts))[: limits.ITEMS]
    return " ".join(part for part in distinct if sum(part in other for other in distinct) == 1)


def _limits(name: str, limit: Usage, pool: str) -> Document:
    """The options of one action, such as two breaths, draw on the `pool` of the first."""
    if limit.short_rest or (limit.limited and pool != name):
        return {"cost": {pool: 1}}
    return {key: number for key in ("recharge", "uses") if (number := getattr(limit, key))}


def _from_columns(paragraph: Paragraph) -> ParsedAction | None:
    """A spreadsheet's attack has columns and no prose."""
    dealt = damage.read(paragraph.damage, 0)
    if paragraph.to_hit is None and not dealt:
        return None
    found = ParsedAction(
        attacks.distances(paragraph.text, "ranged" * paragraph.text.startswith("Ranged"), ParsedAction())
    )
    if paragraph.to_hit is None:
        found.doubt("the file gives no bonus to hit, so it is worked out from the creature", paragraph.damage)
    else:
        found.fields["to_hit"] = paragraph.to_hit
    if dealt:
        found.add(dealt)
    found.unread += filter(None, [paragraph.damage[dealt.end if dealt else 0 :].strip(" .,")])
    return found


def _with_options(paragraphs: list[Paragraph]) -> Iterator[tuple[Paragraph, Paragraph | None]]:
    """Each paragraph with its parent, if it is an option of one, as "Breath Weapons" offers a Fire Breath."""
    breaths: Paragraph | None = None
    for paragraph in paragraphs:
        is_breath = "breath" in paragraph.name.lower()
        if breaths and is_breath and not usage.read(paragraph.name).limited:
            yield paragraph, breaths
            continue
        breaths = None
        intro, *lines = paragraph.text.split("\n")
        may_offer = paragraph.section != "description" and (lines or is_breath)
        offers = may_offer and _OFFERS.search(intro) and not attacks.OPENER.search(intro)
        options: list[Paragraph] = []
        for line in lines if offers else ():
            named = headings.split(line)
            if named and (named[2] != "possible" or attacks.read(named[1])):
                options.append(Paragraph(paragraph.section, *named[:2]))
            elif options:
                options[-1].text += f"\n{line}"
            else:
                intro += f"\n{line}"
        if len(options) <= limits.ITEMS and any(attacks.read(option.text) for option in options):
            offer = replace(paragraph, text=intro)
            yield offer, None
            yield from ((option, offer) for option in options)
        else:
            if offers and is_breath and not attacks.read(paragraph.text):
                breaths = paragraph
            yield paragraph, None


def passages(paragraph: Paragraph) -> Iterator[Document]:
    """A name that is too long becomes text, and a text that is too long becomes several passages."""
    name, text = paragraph.name, paragraph.text
    if len(name) > limits.NAME or not fold(name):
        name, text = "", f"{name} {text}".strip()
    for start in range(0, max(len(text), bool(name)), limits.NOTES):
        piece = text[start : start + limits.NOTES]
        yield {"section": paragraph.section, "name": "" if start else name, "text": piece}
