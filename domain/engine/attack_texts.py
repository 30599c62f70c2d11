"""Keeping the figures in an attack's text equal to its fields. All the other words stay as they are."""

import re
from collections.abc import Iterator
from itertools import groupby

from domain.dice import expressions
from domain.dice.expressions import Term
from domain.model.activities import SAVES, activity_of, every_node
from domain.model.creatures import Node, Weapon

OTHER_DICE = ("ranged_damage", "two_handed_damage", "bloodied_damage", "advantage_damage")
"""The fields whose dice take the place of an attack's usual ones."""

Part = tuple[Term, ...]
Change = tuple[str, str]
"""A pattern, and the text for its first match. `{}` in the text stands for what was matched."""


def parts_of(dice: str, damage_type: str = "") -> list[Part]:
    """The terms, in runs of one type. Dice that hold a formula have none."""
    terms = expressions.of_type(dice, damage_type) if dice and "@" not in dice else ()
    return [tuple(run) for _, run in groupby(terms, lambda term: term.type)]


def restated(before: Weapon, after: Weapon) -> str:
    text, spans = after.notes, dict[tuple[int, int], str]()
    plain = expressions.plain_signs(text)
    for pattern, new in _changes(before, after) if text else ():
        free = (m for m in re.finditer(pattern, plain, re.IGNORECASE) if not _overlaps(m.span(), spans))
        if found := next(free, None):
            spans[found.span()] = new.replace("{}", text[found.start() : found.end()])
    for (start, end), new in sorted(spans.items(), reverse=True):
        text = text[:start] + new + text[end:]
    return text


def _overlaps(span: tuple[int, int], others: dict[tuple[int, int], str]) -> bool:
    return any(start < span[1] and span[0] < end for start, end in others)


def _changes(before: Weapon, after: Weapon) -> Iterator[Change]:
    if after.to_hit is None and before.to_hit is not None:
        yield r" [+-]\d+ to hit,?|(?<=Attack Roll:) [+-]\d+,?", ""
    elif after.to_hit != before.to_hit:
        yield r"[+-]\d+(?= to hit)|(?<=Attack Roll: )[+-]\d+", f"{after.to_hit:+}"
    if before.reach and after.reach:
        yield rf"(?<=reach ){before.reach}\b", str(after.reach)
    if before.range and after.range:
        yield rf"(?<=range ){before.range[0]}(?: ft\.)?(?:/\d+)?(?= f)", "/".join(map(str, after.range))
    yield from _of_damage(_own_damage(before), _own_damage(after))
    for name in OTHER_DICE:
        old, new = (parts_of(one.fields.get(name, ""), _first_type(one)) for one in (before, after))
        yield from _of_damage(old, new)
    for was, now in zip(_nodes(before), _nodes(after), strict=False):
        if was.kind == now.kind == "damage":
            yield from _of_damage(parts_of(was.dice, was.damage_type), parts_of(now.dice, now.damage_type))
        elif was.kind in SAVES and isinstance(was.dc, int) and isinstance(now.dc, int):
            yield rf"(?<=DC ){was.dc}\b", str(now.dc)
            if was.ability and now.ability:
                yield rf"{was.ability}(?= saving throw)", now.ability.capitalize()


def _nodes(weapon: Weapon) -> Iterator[Node]:
    return every_node(activity_of(weapon).nodes)


def _own_damage(weapon: Weapon) -> list[Part]:
    return parts_of(activity_of(weapon).damage, activity_of(weapon).damage_type)


def _first_type(weapon: Weapon) -> str:
    return next((part[0].type for part in _own_damage(weapon)), "")


def _of_damage(old: list[Part], new: list[Part]) -> Iterator[Change]:
    """A part that has not changed is matched too, so that a later one with the same dice is told from it."""
    for number, part in enumerate(old if new else ()):
        if number >= len(new):
            yield rf",? (?:plus|and) {_pattern(part)}(?: damage)?", ""
            continue
        words = "{}" if part == new[number] else _words(new[number])
        if number == len(old) - 1 and (more := new[len(old) :]):
            words += "".join(f" damage plus {_words(added)}" for added in more)
        yield _pattern(part), words


def _pattern(part: Part) -> str:
    dice = re.escape(expressions.written(part)).replace(r"\+", r" ?\+ ?").replace(r"\-", " ?- ?")
    figures = rf"(?:\d+ ?\({dice}\)|{dice})" if any(term.sides for term in part) else dice
    kind = f"(?: {part[0].type})?" if part[0].type else ""
    return rf"(?<![\w(+/-]){figures}{kind}(?= damage)"


def _words(part: Part) -> str:
    dice = re.sub(r"(?<=.)([+-])", r" \1 ", expressions.written(part))
    figures = f"{max(1, expressions.average(part))} ({dice})" if any(term.sides for term in part) else dice
    return f"{figures} {part[0].type}".strip()
