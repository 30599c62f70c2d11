"""Resistances, immunities and vulnerabilities, with what qualifies them."""

import re
from collections.abc import Iterator

from domain.base import Document
from domain.engine import vocabulary
from domain.model.creatures import Resistance
from server import rules
from server.formats.importers.draft import Draft
from server.formats.importers.prose.damage import PHYSICAL

KEYS = ("resistances", "immunities", "vulnerabilities", "condition_immunities")

_TYPES = {*rules.DEFAULT.damage_types, vocabulary.ALL_TYPES}
_KNOWN = {*_TYPES, *rules.DEFAULT.conditions}
_SPELLINGS = {
    "paralysed": "paralyzed",
    "exhausted": "exhaustion",
    "nonmagic": "nonmagical",
    "silver": "silvered",
}
_QUALITIES = {"nonmagical": "magical", "silvered": "silvered", "adamantine": "adamantine"}
_JOINERS = {"and", "or", "damage"}
_NEGATIONS = {"not", "aren't", "isn't", "non", "except"}
_FILLER = re.compile("attacks?|weapons?|sources|from|by|that|are|is|made|with")
_ITEM = re.compile(r"(?:[^,(]++|\([^()]*+\)|\()++")


def read(key: str, text: str, draft: Draft, document: Document) -> None:
    for phrase in _phrases(text):
        words = _words(phrase)
        kinds = [word for word in words if word in _KNOWN]
        unless = _unless([word for word in words if word not in _KNOWN and word not in _JOINERS])
        if key == "condition_immunities":
            kinds = ["poisoned" if kind == "poison" else kind for kind in kinds]
        misplaced = not _TYPES.issuperset(kinds) and (unless or "immunities" not in key)
        if unless is None or not kinds or misplaced:
            draft.keep(key.replace("_", " ").capitalize(), phrase, "holds something that no rule covers")
            continue
        for kind in kinds:
            into = "condition_immunities" if kind not in _TYPES else key.removeprefix("condition_")
            written = vocabulary.resistance_words(Resistance(kind, unless))
            if written not in document.setdefault(into, []):
                document[into].append(written)


def _words(phrase: str) -> list[str]:
    text = re.sub(r"non[- ]?magic", "nonmagic", phrase.lower())
    text = re.sub(r"\b(?:non|un)(?=silver|adamant)", "not ", text)
    return [_SPELLINGS.get(word, word) for word in re.findall(r"[\w']++", text)]


def _unless(words: list[str]) -> tuple[str, ...] | None:
    """The qualities that bypass a defence. `None` for other wording, such as "from silvered weapons"."""
    said = set(words)
    if not all(map(_FILLER.fullmatch, said - _QUALITIES.keys() - _NEGATIONS)):
        return None
    if bool(said & {"silvered", "adamantine"}) != bool(said & _NEGATIONS):
        return None
    return tuple(quality for word, quality in _QUALITIES.items() if word in said) or (None if said else ())


def _phrases(text: str) -> Iterator[str]:
    """A qualifier belongs to the run of physical types beside it, whether or not a `;` sets that off."""
    for clause in re.split("[;|]", text):
        run: list[str] = []
        is_open = qualified = False
        for item in filter(None, map(str.strip, _ITEM.findall(clause))):
            words = [word for word in _words(item) if word not in _JOINERS]
            if not words:
                continue
            goes_on = (is_open and words[0] in PHYSICAL.values()) or (qualified and _KNOWN.isdisjoint(words))
            if run and not goes_on:
                yield ", ".join(run)
                run = []
            run.append(item)
            is_open, qualified = words[-1] in PHYSICAL.values(), words[-1] not in _KNOWN and len(words) > 1
        if run:
            yield ", ".join(run)
