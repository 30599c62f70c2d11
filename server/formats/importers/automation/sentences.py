"""What is known of one sentence, and the table of phrases that each add to that."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TypeVar

from domain.base import Document
from server.formats.importers.prose import damage

WHOSE = r"(?P<whose>its|their|her|his|[\w -]{1,30}'s)"
_AMOUNT = rf"(?:\d{{1,4}} ?)?\({damage.DICE}\)|{damage.DICE}|\d{{1,4}}"
HARM = rf"(?:{_AMOUNT}) (?:\w{{3,12}} )?(?:damage|hit points)(?: plus (?:{_AMOUNT}) \w{{3,12}} damage)?"


@dataclass
class Sentence:
    """`carrier` names the effect that the rest lasts as long as. `marks` are what `outcomes.py` acts on."""

    effects: list[Document] = field(default_factory=list)
    bonuses: list[Document] = field(default_factory=list)
    triggers: list[Document] = field(default_factory=list)
    until: list[str] = field(default_factory=list)
    when: list[str] = field(default_factory=list)
    carrier: str = ""
    duration: str = ""
    escape: str = ""
    marks: dict[str, str] = field(default_factory=dict)
    asides: list[str] = field(default_factory=list)
    unread: str = ""


Reader = Callable[[Sentence, re.Match[str]], int | None]
"""It may return where its phrase ends, or 0 to decline it."""
R = TypeVar("R")


class Phrases(list[tuple[re.Pattern[str], R]]):
    """Patterns, each with the function that reads what it finds."""

    def add(self, pattern: str) -> Callable[[R], R]:
        def register(reader: R) -> R:
            self.append((re.compile(pattern, re.IGNORECASE), reader))
            return reader

        return register


def damage_node(dice: str, kind: str) -> list[Document]:
    if dice in ("", "0"):
        return []
    return [{"kind": "damage", "dice": dice} | ({"damage_type": kind} if kind else {})]


def damage_nodes(words: str) -> list[Document]:
    dealt = damage.read(re.sub(r"(?i)hit points", "damage", words), 0)
    return damage_node(dealt.fields()["damage"], dealt.fields()["damage_type"]) if dealt else []


def is_the_targets(whose: str) -> bool:
    return whose.lower() in ("its", "their", "the target's", "the creature's")
