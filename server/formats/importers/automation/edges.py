"""Advantage and disadvantage: `has advantage on melee attack rolls against any creature that is wounded`."""

import re

from domain.base import Document
from server.formats.importers.labels import ABILITY
from server.formats.importers.prose.saves import CONDITION

_ABILITIES = rf"(?:(?:{ABILITY})(?:-based)?(?:,? (?:and |or )?))*"
_THREAT = rf"(?:{CONDITION}|poison|spells|illusions|other magical effects|magic(?:al effects)?(?! can't))\b"
_ROLL = re.compile(
    rf"(?i)(?:,? (?:and|as well as)|,)? ?(?:on )?(?:all |an? |its )?(?P<abilities>{_ABILITIES})"
    r"(?:(?P<next>the next )?(?P<melee>melee )?(?:weapon )?(?P<attack>attack rolls?)(?: it makes)?"
    r"|(?P<skill>\((?:perception|stealth|insight)\) checks(?: that rely on \w{5,7})?)"
    r"|(?P<check>(?:ability )?checks)|(?P<tests>d20 tests)|(?P<save>saving throws|saves)"
    r"(?:(?P<focus> to maintain concentration)"
    r"|(?: made)? against (?:(?:any )?effects? that (?:would knock it (?P<prone>prone)"
    r"|(?P<turn>turns? undead))"
    rf"|(?P<threats>(?:(?:,? (?:and |or |as well as to resist )?)?(?:being |knocked )?{_THREAT})++)))?)"
)
EDGE = r"\b(?P<edge>(?:dis)?advantage) (?=on )"


def read(edge: str, text: str, at: int) -> tuple[list[Document], int]:
    """The bonuses for the rolls that are listed from `at` on, and where that list ends."""
    bonuses: list[Document] = []
    while (roll := _ROLL.match(text, at)) and len(bonuses) < 8:
        at = roll.end()
        if roll["skill"]:
            continue
        when = ["melee"] if roll["melee"] else []
        if abilities := re.findall(ABILITY, roll["abilities"].lower()):
            when.append(f"ability {', '.join(abilities)}")
        if against := _against(roll):
            when.append(against)
        to = [kind for kind in ("attack", "check", "save") if roll[kind] or roll["tests"]]
        if bonuses and bonuses[-1]["when"] == when:
            bonuses[-1]["to"] += to
        else:
            bonuses.append({edge.lower(): 1, "to": to, "when": when})
    return bonuses, at


def _against(roll: re.Match[str]) -> str:
    if roll["focus"] or roll["prone"] or roll["turn"]:
        return "concentration" if roll["focus"] else "against prone" if roll["prone"] else "with turn undead"
    threats = (roll["threats"] or "").lower()
    conditions = re.findall(CONDITION, re.sub(r"poison\b", "poisoned", threats))
    tests = [f"against {', '.join(conditions)}"] if conditions else []
    words = ((r"poison\b", "damage poison"), ("magic", "magical"), ("spells(?! and other)", "spell"))
    return " or ".join([*tests, *(test for word, test in words if re.search(word, threats))])
