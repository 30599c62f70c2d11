"""5etools' text: its `{@tags}`, and its nested entries, as the page would show them."""

import re
from collections.abc import Iterator
from typing import Any

from server.formats.importers import labels
from server.formats.importers.records.values import items, record, words

_TAG = re.compile(r"\{@(\w{1,30}+) ?([^{}]*+)\}")
_NESTING = 8
_FIXED = {
    "h": "Hit: ",
    "m": "Miss: ",
    "hom": "Hit or Miss: ",
    "actsavesuccess": "Success:",
    "actsavesuccessorfail": "Failure or Success:",
    "acttrigger": "Trigger:",
    "actresponse": "Response:",
    "hityourspellattack": "your spell attack modifier",
    "dcyourspellsave": "your spell save DC",
}
_ORDINALS = {"1": "First ", "2": "Second ", "3": "Third "}
_SHOWN_SECOND = ("damage", "dice", "autodice", "d20", "chance")
_SHOWN_FIRST = ("filter", "book", "adventure", "link", "5etools", "footnote", "color", "quickref", "area")


def untagged(text: str) -> str:
    for _ in range(_NESTING):
        text, count = _TAG.subn(_shown, text)
        if not count:
            break
    return text


def _shown(tag: re.Match[str]) -> str:
    name, parts = tag[1].lower(), tag[2].split("|")
    first = parts[0].strip()
    match name:
        case "atk" | "atkr":
            how = " or ".join(word for word in ("Melee", "Ranged") if word[0].lower() in first)
            kind = "Spell " if "s" in first else "Weapon " if "w" in first else ""
            return f"{how} {kind}Attack{' Roll' * (name == 'atkr')}:"
        case "hit":
            return f"+{first}" if first.isdigit() else first
        case "dc":
            return f"DC {first}"
        case "recharge":
            roll = "Recharge 6" if first in ("", "6") else f"Recharge {first}-6"
            return roll if parts[1:] == ["m"] else f"({roll})"
        case "actsave":
            return f"{labels.SCORES.get(first.lower(), first).capitalize()} Saving Throw:"
        case "actsavefail":
            return f"{_ORDINALS.get(first, '')}Failure:"
        case "actsavefailby":
            return f"Failure by {first} or More:"
    if name in _FIXED:
        return _FIXED[name]
    shown = 0 if name in _SHOWN_FIRST else 1 if name in _SHOWN_SECOND else 2
    return (parts[shown] if shown < len(parts) else "") or re.sub(r" \[[^\[\]]*+\]$", "", first)


def rendered(entries: Any) -> str:
    return untagged("\n".join(_paragraphs(entries)))


def _paragraphs(entries: Any) -> Iterator[str]:
    for entry in items(entries):
        if isinstance(entry, list):
            yield from _paragraphs(entry)
        elif not isinstance(entry, dict):
            yield words(entry)
        elif "rows" in entry:
            rows = (entry.get("caption"), entry.get("colLabels"), *items(entry["rows"]))
            yield from (words(row, "; ") for row in rows if row)
        else:
            part = record(entry)
            inner = list(_paragraphs([part[key] for key in ("entry", "entries", "items") if key in part]))
            if name := words(part.get("name")):
                inner[:1] = [f"{name if name[-1] in '.:' else name + '.'} {''.join(inner[:1])}"]
            yield from inner
