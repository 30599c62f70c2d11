"""How a spell or a feature grows: by slot, by a cantrip's level, or by its user's level."""

import re
from collections.abc import Iterator

from domain.base import Document
from domain.dice import expressions
from domain.model.formulas import CANTRIP_LEVELS
from server.formats.importers.prose import damage

HEADING = re.compile(
    r"(?i)\b(?:at higher levels|using a higher[- ]level spell slot|cantrip upgrade) ?[.:]? ?"
)
_A_SLOT = re.compile(
    r"(?i)for (?:each|every) (?P<two>two )?(?:spell )?(?:slot )?levels? above (?:the )?(?P<level>\d)"
)
_MORE = re.compile(
    rf"(?i)(?P<what>[^,]*?) increases? by (?P<dice>{damage.DICE}|\d{{1,3}})(?= for| when)"
    rf"|gains? (?:an additional )?(?P<gain>{damage.DICE}|\d{{1,3}}) (?:additional )?temporary hit points"
)
_ANOTHER = re.compile(r"(?i)\b(?P<verb>target|affect|creates?) (?:one|an) (?:additional|more) \w+")
_BEAMS = re.compile(r"(?i)two (\w+) at (?:level )?5\D+three \1 at (?:level )?11\D+four \1 at (?:level )?17")
_STEP = re.compile(
    rf"(?i)({damage.DICE}) (?:at|when you reach) (?:\w{{4,9}} )??(?:level )?(\d\d?)(?:th|rd|nd)?\b"
)
_AMOUNTS = ("damage", "heal", "temp-hit-points")


def amounts(nodes: list[Document]) -> Iterator[Document]:
    for node in nodes:
        if node["kind"] in _AMOUNTS:
            yield node
        yield from amounts(node.get("then", []))
        for trigger in node.get("triggers", ()):
            yield from amounts(trigger["nodes"])


def _meant(words: str, entry: Document) -> list[Document]:
    """The amounts that these words mean, or none if they could mean several."""
    words = words.lower()
    if "healing and damage" in words:
        return list(amounts(entry["nodes"]))
    kind = "temp-hit-points" if "temporary" in words else "heal" if "healing" in words else "damage"
    every = [node for node in amounts(entry["nodes"]) if node["kind"] == kind]
    if kind == "damage" and ("damage" not in words or " or " in words):
        return []
    named = [node for node in every if node.get("damage_type", "?") in words]
    if not named and re.search(rf"\b(?:{damage.TYPE})\b", words):
        return []
    meant = named or every
    is_clear = all(node == meant[0] for node in meant) or re.search(r"\b(?:both|all|and)\b", words)
    return meant if is_clear else []


def _by_slot(sentence: str, entry: Document) -> bool:
    slot = _A_SLOT.search(sentence)
    if not slot or int(slot["level"]) != entry.get("level") or re.search(r"(?i)\bif\b|\bmaximum\b", sentence):
        return False
    if (
        sentence.count(" increase") > 1
        or len(_A_SLOT.findall(sentence)) > 1
        or sentence[slot.end() :].strip("stndrh. ")
    ):
        return False
    steps = "@steps/2" if slot["two"] else "@steps"
    if another := _ANOTHER.search(sentence):
        field = "times" if another["verb"].lower().startswith("create") else "targets"
        if field == "times" and field not in entry:
            return False
        entry[field] = f"{entry.get(field, 1)}+{steps}"
        if not re.search(f"{damage.DICE}| increase", sentence):
            return True
    if not (found := _MORE.search(sentence)):
        return False
    meant, more = _meant(found["what"] or "temporary", entry), damage.compact(found["dice"] or found["gain"])
    if not slot["two"]:
        for node in meant:
            node["more"] = more
        return bool(meant and more)
    same_dice = [
        re.match(rf"(\d+)({more[1:]})\b", node["dice"]) for node in meant if re.fullmatch(r"1d\d+", more)
    ]
    for node, dice in zip(meant, same_dice, strict=False):
        node["dice"] = f"({steps}+{dice[1]}){node['dice'][dice.end(1) :]}" if dice else node["dice"]
    return bool(same_dice) and all(same_dice)


def _as_a_cantrip(sentence: str, entry: Document) -> bool:
    if entry.get("level") != 0:
        return False
    if _BEAMS.search(sentence) and not re.search(damage.DICE, sentence):
        entry["times"] = "1+@steps"
        return True
    found = _MORE.search(sentence)
    if not found or not (more := damage.compact(found["dice"] or "")):
        return False
    rest = sentence[found.end() :]
    levels = tuple(map(int, re.findall(r"\d{1,3}", re.sub(damage.DICE, "", rest))))
    totals, meant = list(map(damage.compact, re.findall(damage.DICE, rest))), _meant(found["what"], entry)
    bases = {node["dice"].partition("+@")[0] for node in meant}
    grown = [expressions.grown(base, more, step) for base in bases for step in (1, 2, 3)]
    if levels != CANTRIP_LEVELS or totals not in ([], grown):
        return False
    for node in meant:
        node["more"] = more
    return bool(meant)


def _by_level(sentence: str, entry: Document) -> bool:
    found = re.search(r"(?i)(.*?) increases to ", sentence)
    steps, meant = _STEP.findall(sentence), _meant(found[1], entry) if found else []
    if "level" in entry or len(meant) != 1 or "@" in meant[0]["dice"] or not steps:
        return False
    if len(steps) != len(re.findall(damage.DICE, sentence)):
        return False
    entry["scale"] = {
        "dice": {"1": meant[0]["dice"]} | {level: damage.compact(dice) for dice, level in steps}
    }
    meant[0]["dice"] = "@dice"
    return True


def read(sentence: str, entry: Document) -> bool:
    """Put what the sentence says of growth into the entry. Gives whether all of it was understood."""
    return _by_slot(sentence, entry) or _as_a_cantrip(sentence, entry) or _by_level(sentence, entry)
