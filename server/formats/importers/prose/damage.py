"""Damage as stat blocks word it: `7 (1d8 + 3) slashing damage plus 3 (1d6) fire damage`."""

import re
from dataclasses import dataclass, field

from domain.base import Document
from domain.dice import expressions
from domain.refusal import Refusal
from server import rules

DICE = r"(?<![\w])(?:\d{1,3} ?)?d ?\d{1,4}(?: ?[+-] ?(?:\d{0,3}d)?\d{1,4}(?!\d)){0,6}"

PHYSICAL = {"b": "bludgeoning", "p": "piercing", "s": "slashing"}
"""By the letter that people write for each."""
TYPE = "|".join(rules.DEFAULT.damage_types)
AMOUNT = (
    rf"(?:(?<!\w)(?P<average>\d{{1,4}}) ?)?\( ?(?P<dice>{DICE}(?: plus {DICE})?|\d{{1,4}}) ?\)"
    rf"|(?P<bare>{DICE}|(?<![\w+(-])\d{{1,4}})"
)
PART = re.compile(
    rf"(?:{AMOUNT}) ?(?:points? of )?(?P<magical>magical )?"
    rf"(?:(?P<type>{TYPE})(?P<choice>(?:(?:,? or |, )(?:{TYPE})){{1,8}})?(?: ?damage)?"
    r"|(?:(?P<odd>[^\W\d]{3,20}) )?damage|(?=[.,]?$)|(?<=\))(?= (?:if|when) ))",
    re.IGNORECASE,
)
_LINK = re.compile(
    r"[ ,;(—-]{0,4}(?:(?P<plus>plus|and|\+)|(?P<or>or))? ?(?:(?:an )?(?:additional|extra) )?", re.IGNORECASE
)
_PROVISO = re.compile(
    r"(?:,? \(?(?=if\b|when\b|while\b|unless\b)| (?!and\b|or\b|plus\b|of the type|\([\w\' ]{1,30} choice\)"
    r"|\+|-|—)(?=[\w(]))"
    r"(?:(?! or \d| plus \d|--)[^,.;—]){1,200}",
    re.IGNORECASE,
)
_SCANNED = re.compile(r"(?<!\w)(\d{1,4}) ?\(([\dlIO ]{1,4}d[\dlIO ]{1,4}(?:[+-][\dlIO ]{1,4})?)\)")
_INSTEAD = {
    "two_handed_damage": r"(?:two|both|2)[- ]hand|versatile",
    "ranged_damage": r"^(?:at range|(?:if|when) thrown|(?:as|with) a ranged attack)$",
    "bloodied_damage": r"^if the (?!target|creature)[\w -]{1,40} "
    r"(?:is bloodied|has half (?:of )?its hit points or fewer)$",
    "advantage_damage": r"^if the (?!target)[\w -]{1,40} ha[ds] advantage(?: on the attack roll)?$",
}


@dataclass
class Amount:
    """Damage of a `type`. A sheet's spell may add `more` as it grows, and heals if it has no type."""

    dice: str
    type: str = ""
    more: str = ""


@dataclass
class Damage:
    """`instead` is the damage in another case, by its field. `unread` are cases that no field covers."""

    parts: list[Amount]
    end: int = 0
    instead: dict[str, list[Amount]] = field(default_factory=dict)
    unread: list[str] = field(default_factory=list)
    doubts: list[tuple[str, str]] = field(default_factory=list)

    def fields(self) -> Document:
        kind = self.parts[0].type
        cases = {"damage": self.parts} | self.instead
        return {name: _written(parts, kind) for name, parts in cases.items()} | {"damage_type": kind}


def compact(written: str) -> str:
    """Dice without their spaces, or an empty string if they cannot be rolled."""
    text = written.lower().replace("plus", "+").replace(" ", "")
    try:
        expressions.parse(text)
    except Refusal:
        return ""
    return text


def first_in(words: str) -> re.Match[str] | None:
    """The first amount that is surely damage."""
    return next((one for one in PART.finditer(words) if one["type"] or "damage" in one[0].lower()), None)


def unscanned(text: str) -> str:
    """A scanner takes `1d10` for `ldlO`. The digits are put back if the printed average then agrees."""

    def repaired(found: re.Match[str]) -> str:
        digits = found[2].translate(str.maketrans("lIO", "110"))
        written = digits != found[2] and compact(digits)
        fits = written and expressions.average(expressions.parse(written)) == int(found[1])
        return f"{found[1]} ({written})" if fits else found[0]

    return _SCANNED.sub(repaired, text)


def _written(parts: list[Amount], kind: str) -> str:
    if all(part.type == kind for part in parts):
        return "+".join(part.dice for part in parts)
    return " + ".join(_typed(part.dice, part.type or kind) for part in parts)


def _typed(expression: str, kind: str) -> str:
    """In dice notation a type covers only the dice term before it, so the type is repeated after each."""
    return (re.sub(r"(?=[+-]\d*+d)", f" {kind} ", expression) + f" {kind}").strip() if kind else expression


def read(text: str, at: int) -> Damage | None:
    """The damage that starts here, as far as it goes."""
    damage = Damage([], at)
    other: list[Amount] | None = None
    cases: dict[str, tuple[list[Amount], bool]] = {}
    start = at
    for _ in range(12):
        link = _LINK.match(text, damage.end)
        assert link is not None
        found = PART.match(text, link.end() if damage.parts else at)
        if not found or not (part := _part(found, damage)):
            break
        first = not damage.parts
        proviso = _PROVISO.match(text, found.end())
        damage.end = proviso.end() if proviso else found.end()
        said = proviso[0].strip(" ,()").lower() if proviso else ""
        if other is None:
            start = link.end()
        if first:
            damage.parts.append(part)
            damage.unread += [text[start : damage.end]] * (said not in ("", "in melee"))
            continue
        replaces = other is not None or not link["plus"]
        if not replaces and said in ("", "in melee"):
            damage.parts.append(part)
            continue
        other = [*(other or ()), part]
        if said:
            case = next((name for name, words in _INSTEAD.items() if re.search(words, said)), None)
            if case and case not in cases:
                cases[case] = (other, replaces)
            else:
                damage.unread.append(text[start : damage.end])
            other = None
    if other:
        damage.unread.append(text[start : damage.end])
    for case, (parts, replaces) in cases.items():
        damage.instead[case] = _replaced(damage.parts, parts) if replaces else [*damage.parts, *parts]
    return damage if damage.parts else None


def _replaced(usual: list[Amount], others: list[Amount]) -> list[Amount]:
    """Alternative damage replaces the first part, and any later part of a type that it names too."""
    named = {part.type for part in others[1:]}
    first = Amount(others[0].dice, others[0].type or usual[0].type)
    return [first, *others[1:], *(part for part in usual[1:] if part.type not in named)]


def _part(found: re.Match[str], damage: Damage) -> Amount | None:
    written = compact(found["dice"] or found["bare"])
    if not written:
        return None
    kind = (found["type"] or "").lower()
    if found["average"] and int(found["average"]) != max(1, expressions.average(expressions.parse(written))):
        damage.doubts.append(("the average does not fit the dice, which are used", found[0]))
    if found["choice"]:
        damage.doubts.append((f"of its damage types, {kind} is used", found[0]))
    elif found["odd"] or (not kind and damage.parts and damage.parts[0].type):
        counts = f"as {damage.parts[0].type}" if damage.parts and damage.parts[0].type else "as untyped"
        damage.doubts.append((f"this damage has no known type, and counts {counts}", found[0]))
    return Amount(written, kind)
