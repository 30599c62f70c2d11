"""How many attacks a Multiattack makes, and which attack another action points at."""

import re
from collections.abc import Iterable

from domain.dice import expressions
from server.formats.importers.prose import counts, damage, saves

_COUNT = rf"\b(?:{'|'.join(counts.WORDS)}|an?|\d\d?(?:d\d\d?)?)\b"
_ATTACKS = re.compile(
    rf"({_COUNT})(?: (?!{_COUNT})[\w'-]{{1,30}},?){{0,9}}? (?:attacks?|strikes?)\b|(?:and"
    rf"|,) ({_COUNT}) with\b"
    rf"|\battacks? (once|twice|{_COUNT}(?= times))|\band (once|twice) with\b"
)
CHOICE = re.compile(rf"\bor (?=(?:it |the \w{{1,20}} )?(?:can )?(?:makes?|uses?)\b|{_COUNT})")
_BREAKDOWN = re.compile(
    r"(?<=attacks)(?: ?[:—(-]|, (?=only|either|each|using|one of|one with|two with))|(?<=times|twice)[:—]"
)
SWAPS = re.compile(r"\b(?:replaces?|instead|in place of|can't|forgo|substitute)\b")
_POINTS = re.compile(r"\b(?:makes (?:one|an?|1|two|three)|uses|attacks (?:once )?with) ([^.]{1,80})")


def attacks_in(text: str, traits: str) -> tuple[int | None, bool]:
    """The most attacks that it allows, and whether that number can vary."""
    text = text.lower()
    if "as it has heads" in text:
        heads = re.search(rf"has ({_COUNT}) heads", traits.lower())
        return number(heads[1]) if heads else None, True
    most = 0
    for sentence in saves.sentences(text):
        sentence = SWAPS.split(sentence)[0] if not most else "" if SWAPS.search(sentence) else sentence
        count = max(map(_total, CHOICE.split(sentence)))
        adds = re.search(
            r"\b(?:also|then|additional)\b|^if (?:it hits|(?:that|the|both|this) attack)", sentence
        )
        most = most + count if adds else max(most, count)
    if not most and (used := re.search(rf"\buses [^.]{{1,60}} (twice|{_COUNT}(?= times))", text)):
        most = number(used[1])
    return most or None, bool(re.search(rf"makes {damage.DICE}", text))


def _total(choice: str) -> int:
    found = _ATTACKS.finditer(_BREAKDOWN.split(choice)[0])
    return sum(number(next(filter(None, each.groups()))) for each in found)


def count_beside(before: str, after: str) -> int:
    """The number that goes with a name, from the words before and after it; 0 if there is none."""
    if found := re.match(rf" (once|twice|{_COUNT}(?= times))", after):
        return number(found[1])
    counts = re.findall(rf"{_COUNT}|\b(?:once|twice)\b", before)
    return number(counts[-1]) if counts else 0


def number(word: str) -> int:
    if word in counts.BY_WORD:
        return counts.BY_WORD[word]
    return sum(t.count * t.sides + t.number for t in expressions.parse(damage.compact(word) or "0"))


def pointed_at(text: str, names: Iterable[str]) -> list[str]:
    """The attacks that a text such as "The dragon makes a tail attack" names, in its order."""
    said = " ".join(_POINTS.findall(re.sub(r"\buntil\b[^.]*+", "", text.lower()[:1000])))
    words = f" {' '.join(re.findall(r'[^ ,.]++', said))} ".replace("s ", " ")
    places = {name: words.find(f" {name.partition(' (')[0].lower()} ".replace("s ", " ")) for name in names}
    return sorted((name for name in places if places[name] >= 0), key=lambda name: (places[name], -len(name)))
