"""Sorting a draft's entries into attacks, which are rolled or paid for, and texts, which are read."""

import re
from collections.abc import Iterator
from dataclasses import replace

from domain import limits, statblocks
from domain.base import Document
from domain.names import fold
from domain.refusal import Refusal
from server import rules
from server.importers.draft import Draft, Entry
from server.importers.prose import attacks, damage, headings, multiattack, usage
from server.importers.prose.attacks import Understood
from server.importers.prose.usage import Usage
from server.importers.reading import MAX_ENTRIES

_ORDER = ("action", "bonus-action", "reaction", "legendary", "mythic", "lair", "trait", "description")
_TAKES = {"bonus-action": "bonus-action", "reaction": "reaction", "trait": "free"}
_OFFERS = re.compile(r"(?i)\bfollowing\b|\bone of\b|\bat random\b|\beach time\b")
_NUMBERS = re.compile(
    rf"(?i){damage.DICE}\)? (?:\w{{1,12}} )?damage|\d to hit(?! with)|attack roll:|weapon attack:"
)
_OWN = ("name", "notes", "takes", "recharge", "uses", "cost", "legendary", "lair")


class Actions:
    def __init__(self, draft: Draft) -> None:
        self._draft = draft
        self.attacks: list[Document] = []
        self.counters: Document = {}
        self._rolled: set[int] = set()
        self._pools: dict[int, str] = {}
        entries = list(_with_options(draft.entries))
        if len(entries) > MAX_ENTRIES:
            raise Refusal("too-large", f"A creature can have at most {MAX_ENTRIES} traits and actions.")
        # Actions first: others point at them, and the first attack is a creature's usual one.
        for entry, offer in sorted(entries, key=lambda pair: _ORDER.index(pair[0].section)):
            if not any(entry is other for _, other in entries):
                self._add(entry, offer)
        self.texts = [
            text for entry, _ in entries if id(entry) not in self._rolled for text in passages(entry)
        ]

    def _add(self, entry: Entry, offer: Entry | None) -> None:
        if entry.section == "description" or not entry.name or fold(entry.name[:11]) == "multiattack":
            return
        use, text = usage.read(entry.name), entry.text[: limits.NOTES]
        found = self._understood(entry, text)
        limit = usage.read(offer.name) if offer and not use.limited else use
        paid = entry.section in ("legendary", "mythic", "lair") or (
            limit.limited and entry.section != "trait"
        )
        if found is None and _NUMBERS.search(text) and "included in" not in text:
            self._draft.warn(
                f"{use.name[:80]} has numbers that are not rolled for it, and is kept as text.", text
            )
        if found is None and not paid:
            return
        found = found or Understood()
        attack = {"name": self._free_name(use.name, entry.section), **found.fields, "notes": text}
        attack |= _timing(entry, use.cost or limit.cost)
        try:
            statblocks.read_weapon(attack, rules.DEFAULT)
        except Refusal as refusal:
            self._draft.warn(
                f"{use.name[:80]} cannot be rolled, and is kept as text. {refusal.message}", text
            )
            return
        self.attacks.append(
            attack | self._limits(attack["name"], limit, id(entry if limit is use else offer))
        )
        if len(entry.text) <= limits.NOTES:
            self._rolled.add(id(entry))
        for doubt, words in found.doubts:
            self._draft.warn(f"{attack['name']}: {doubt}.", words)
        if found.unread:
            unread = " ".join(dict.fromkeys(found.unread))
            self._draft.warn(f"{attack['name']}: this part is kept as text, for the DM to apply.", unread)

    def _understood(self, entry: Entry, text: str) -> Understood | None:
        found = attacks.read(text)
        if entry.section == "trait":
            fields = found.fields if found else {}
            return (
                found
                if {"damage", "to_hit"} & fields.keys() or "condition" in fields.get("save", ())
                else None
            )
        if found is None:
            return _hinted(entry) or (self._pointer(text) if entry.section != "action" else None)
        stated = found.fields.get("to_hit")
        if stated is not None and entry.to_hit not in (None, 0, stated):
            found.doubts.append((f"the file also gives {entry.to_hit:+} to hit, but its text counts", text))
        return found

    def _pointer(self, text: str) -> Understood | None:
        known = {a["name"]: a for a in self.attacks if {"to_hit", "save"} & a.keys() and "legendary" not in a}
        names = multiattack.pointed_at(text, known)
        if not names:
            return None
        meant = known[names[0]]
        found = Understood({name: value for name, value in meant.items() if name not in _OWN})
        if cost := meant.get("cost") or ({names[0]: 1} if {"recharge", "uses"} & meant.keys() else None):
            found.fields["cost"] = cost
        if re.search(r"\b(?:makes|uses) [^.,]{1,60} or ", text):
            found.doubts.append((f"of its choices, {names[0]} is rolled", text))
        return found

    def _limits(self, name: str, limit: Usage, owner: int) -> Document:
        """The options of one action, such as two breaths, draw on the uses of the first."""
        if not limit.limited:
            return {}
        if (pool := self._pools.setdefault(owner, name)) != name:
            return {"cost": {pool: 1}}
        if limit.short_rest:
            self.counters[name] = {"maximum": limit.short_rest, "rest": "short"}
            return {"cost": {name: 1}}
        return {key: number for key in ("recharge", "uses") if (number := getattr(limit, key))}

    def _free_name(self, name: str, section: str) -> str:
        taken = {fold(attack["name"]) for attack in self.attacks}
        if section != "action":
            # A legendary "Bite" must not be what is typed for "Bite (Bat Form Only)".
            taken |= {other.partition(" (")[0] for other in taken}
        names = [
            name,
            f"{name} ({section.replace('-', ' ')})",
            *(f"{name} {n}" for n in range(2, len(taken) + 3)),
        ]
        if section in ("action", "mythic"):
            del names[section == "action"]
        return next(free for free in names if fold(free) not in taken)


def _timing(entry: Entry, cost: int) -> Document:
    if entry.section in ("legendary", "mythic"):
        return {"legendary": cost or 1}
    if entry.section == "lair":
        return {"lair": True}
    return {"takes": _TAKES[entry.section]} if entry.section in _TAKES else {}


def _hinted(entry: Entry) -> Understood | None:
    """A spreadsheet's attack has columns and no prose."""
    hurt = damage.read(entry.damage, 0)
    if entry.to_hit is None and not hurt:
        return None
    found = Understood(attacks.distances(entry.text, "", Understood()))
    if entry.to_hit is None:
        found.doubts.append(
            ("the file gives no bonus to hit, so it is worked out from the creature", entry.damage)
        )
    else:
        found.fields["to_hit"] = entry.to_hit
    if hurt:
        found.fields |= hurt.fields()
        found.add(hurt)
    found.unread += filter(None, [entry.damage[hurt.end if hurt else 0 :].strip(" .,")])
    return found


def _with_options(entries: list[Entry]) -> Iterator[tuple[Entry, Entry | None]]:
    """Each entry, and the one that offers it, as "Breath Weapons" offers a Fire Breath."""
    breaths: Entry | None = None
    for entry in entries:
        if breaths and "breath" in entry.name.lower() and not usage.read(entry.name).limited:
            yield entry, breaths
            continue
        breaths = None
        intro, *lines = entry.text.split("\n")
        offers = entry.section != "description" and _OFFERS.search(intro) and not attacks.OPENER.search(intro)
        options: list[Entry] = []
        for line in lines if offers else ():
            named = headings.split(line)
            if named and (named[2] != "possible" or attacks.read(named[1])):
                options.append(Entry(entry.section, *named[:2]))
            elif options:
                options[-1].text += f"\n{line}"
            else:
                intro += f"\n{line}"
        if len(options) <= limits.ITEMS and any(attacks.read(option.text) for option in options):
            offer = replace(entry, text=intro)
            yield offer, None
            yield from ((option, offer) for option in options)
        else:
            breaths = (
                entry if offers and "breath" in entry.name.lower() and not attacks.read(entry.text) else None
            )
            yield entry, None


def passages(entry: Entry) -> Iterator[Document]:
    """A name or a text that is too long for one passage runs on."""
    name, text = entry.name, entry.text
    if len(name) > limits.NAME or not fold(name):
        name, text = "", f"{name} {text}".strip()
    for start in range(0, max(len(text), bool(name)), limits.NOTES):
        yield {
            "section": entry.section,
            "name": "" if start else name,
            "text": text[start : start + limits.NOTES],
        }
