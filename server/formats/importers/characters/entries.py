"""A spell or a feature from outside the SRD, made from the numbers or the text that a sheet gives for it."""

import html
import re
from dataclasses import dataclass, field

from domain import limits
from domain.base import Document
from domain.engine.entry_fields import written_weapon
from domain.refusal import Refusal
from server.formats.importers.entries.reader import read_entry
from server.formats.importers.prose.damage import Amount, Damage

LEFT = "Whatever its text adds to these numbers"
_TAKES = {"ba$|bonus": "bonus-action", "r$|reaction": "reaction", "a$|action": "action"}
_REFERENCE = re.compile(
    r"&(?:amp;)?[Rr]eference\[(?:\w+=)?([\w -]{1,30}?)(?: \w+=[^\[\]]{0,60})?\](?:\{[^{}]{0,60}\})?"
)
_FROM_THE_TEXT = ("nodes", "scaling", "targets", "times", "affects", "area", "again", "left")


@dataclass
class Numbers:
    attack: bool = False
    save: str = ""
    half: bool = False
    amounts: list[Amount] = field(default_factory=list)


def fields_of(numbers: Numbers) -> Document:
    """Of several amounts, only the first is played: the others are often alternatives, or come later."""
    nodes: list[Document] = []
    for amount in numbers.amounts[:1]:
        kind = {"kind": "damage", "damage_type": amount.type} if amount.type else {"kind": "heal"}
        nodes.append(kind | {"dice": amount.dice, "more": amount.more})
    if numbers.attack:
        nodes = [{"kind": "attack", "then": nodes}]
    elif numbers.save:
        nodes = [{"kind": "save", "ability": numbers.save, "half": numbers.half, "then": nodes}]
    return {"nodes": nodes, "left": LEFT} if nodes else {"left": "All that it does"}


def with_text_read(spell: Document, text: str) -> Document:
    """Where the sheet's numbers hold no dice, the spell's text may still say what it does."""
    if not text or any(node["kind"] in ("damage", "heal") or node["then"] for node in spell.get("nodes", ())):
        return spell
    focus, level = "Concentration, up to " * bool(spell.get("concentration")), spell.get("level", 1)
    reach = f"{spell['range']} feet" if spell.get("range") else "Touch"
    lasts = focus + spell["duration"] if spell.get("duration") else "Instantaneous"
    head = f"Spell\nLevel {level}\nCasting Time: 1 action\nRange: {reach}\nComponents: V\nDuration: {lasts}"
    try:
        read = written_weapon(read_entry(f"{head}\n\n{text}", kind="spell")[0])
    except Refusal:
        return spell
    if not read.get("nodes"):
        return spell
    stated = {key: value for key, value in spell.items() if value and key not in ("nodes", "left")}
    return spell | {"left": ""} | {key: read[key] for key in _FROM_THE_TEXT if key in read} | stated


def prose(marked: str) -> str:
    """A description without its HTML, and without the links and variables of the program that wrote it."""
    text = re.sub(r"(?i)</(p|li|h[1-6]|tr|div)>|<br ?/?>", "\n", marked[: 4 * limits.NOTES])
    text = _REFERENCE.sub(r"\1", text)
    text = re.sub(
        r"@\w{1,20}\[[^\]\[]{0,300}\](?:\{([^{}]{0,100})\})?", r"\1", re.sub(r"<[^<>]{0,500}>", "", text)
    )
    text = re.sub(r"\[\[/\w{1,10} ([^\[\]]{0,100})\]\](?:\{[^{}]{0,100}\})?", r"\1", text)
    text = html.unescape(re.sub(r"\[/?[a-z]{1,20}\]", "", text))
    lines = (
        " ".join("".join(c for c in line if c.isprintable() or c.isspace()).split())
        for line in text.split("\n")
    )
    return "\n".join(filter(None, lines))[: limits.NOTES]


def takes_of(words: str) -> str | None:
    """`1BA`, `Bonus Action`, `bonus`, `1 R`. `None` for any other time."""
    letters = re.sub(r"[^a-z]", "", words.lower())
    return next((takes for start, takes in _TAKES.items() if re.match(start, letters)), None)


def damage_of(amounts: list[Amount]) -> Document:
    """A weapon's fields."""
    return Damage(amounts).fields() if amounts else {}
