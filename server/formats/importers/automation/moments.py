"""The moment that a trait's wording names, at which the DM is shown its text."""

import re

from domain.base import Document
from server.formats.importers.automation.traits import TYPES, damage_test

_IT = r"(?:it|she|he|the (?!target|creature|attack|wearer|spell)[\w' -]{2,30}?)"
_MOMENTS = {
    "turn-start": rf"(?:if|when|whenever) {_IT} starts (?:its|her|his) turn"
    r"|at the start of (?:each of )?(?:its|her|his|the [\w -]{2,30}'s) turn(?<!the target's turn)",
    "other-turn-start": r"creature (?:[\w' ]{0,40} )?starts its turn",
    "turn-end": rf"(?:if|when|whenever) {_IT} ends (?:its|her|his|any) turn"
    r"|(?:^|\. )at the end of (?:each of )?(?:its|her|his|the [\w -]{2,30}'s) turn",
    "attacked": rf"(?:if|when|any time) {_IT} is targeted by|makes an attack roll against it\b",
    "is-hit": rf"\b(?:that|or|roll) hits {_IT}\b|{_IT} is hit by|after hitting the ",
    "damaged": rf"(?:if|when|whenever|trigger:) {_IT} takes (?:(?P<types>{TYPES}) "
    r"|\d\d? (?:or more )?)?damage"
    rf"|is subjected to (?P<types2>{TYPES}) damage|takes only half the damage dealt to it",
    "fells": r"reduces a creature to 0 hit points",
    "falling": rf"(?:if|when) {_IT} drops to 0 hit points",
    "dies": rf"(?:if|when) {_IT} (?:dies|is destroyed)\b(?<!weapon is destroyed)(?<!bag is destroyed)"
    r"|^if destroyed|\ba destroyed [\w ]{2,20} gains|^an? \w{2,20} that dies",
}
_PATTERNS = {moment: re.compile(words, re.IGNORECASE) for moment, words in _MOMENTS.items()}
_NARROWED = {
    "turn-start": re.compile(
        r"(?i)starts its turn (?:(?P<bloodied>bloodied)|with (?P<most>\d{1,3}) hit points or fewer)"
    ),
    "turn-end": re.compile(r"(?i)ends \w{3} turn (?P<bloodied>bloodied)"),
    "is-hit": re.compile(r"(?i)(?:with|by) a (?P<melee>melee) attack"),
    "attacked": re.compile(r"(?i)targeted by a [\w ]{0,30}(?P<spell>spell)"),
}


def remarks(text: str) -> list[Document]:
    """A remark with no text of its own shows the passage that has its feature's name."""
    triggers = []
    for moment, pattern in _PATTERNS.items():
        if not (found := pattern.search(text)):
            continue
        types = found.groupdict().get("types") or found.groupdict().get("types2")
        when = [damage_test(types) + " or bloodied" * ("becomes bloodied" in text.lower())] if types else []
        when += ["target is foe"] * (moment == "other-turn-start")
        if moment in _NARROWED and (narrowed := _NARROWED[moment].search(text)) and narrowed.lastgroup:
            when.append(
                f"hit points <= {narrowed['most']}" if narrowed.lastgroup == "most" else narrowed.lastgroup
            )
        triggers.append({"on": moment, "when": when, "nodes": [{"kind": "remark"}]})
        if found.groupdict().get("types2"):
            # A creature is subjected even to damage that it is immune to.
            triggers.append(
                {"on": "unharmed", "when": [damage_test(found["types2"])], "nodes": [{"kind": "remark"}]}
            )
    return triggers
