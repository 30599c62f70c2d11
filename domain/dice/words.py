"""Dice as the table says them. The notation for keeping and rerolling is for typing only."""

import re
from collections.abc import Iterable

from msgspec.structs import replace

from domain.dice.expressions import Term, parse

_NOTATION = re.compile(r"\b\d*d\d+(?:(?:k[hl]?|d[lh]|(?:rr|ro|r)(?:<=?|=)?|min?)\d+|k[hl]|!)+(?:[+-]\d+\b)?")


def plain(term: Term) -> str:
    """`2d12`, or the number, with no sign."""
    if not term.sides:
        return str(abs(term.number))
    return f"{term.count // 2 if term.twice else term.count}d{term.sides}"


def manner(term: Term) -> str:
    """How the dice are rolled, if not plainly: "reroll 1s, keep the highest"."""
    notes = []
    if term.reroll:
        low, high = term.reroll
        faces = f"{low}s" if low == high else f"{low}–{high}"
        notes.append(f"{'keep rerolling' if term.reroll_until else 'reroll'} {faces}")
    if term.reroll_most:
        notes.append(f"up to {term.reroll_most} may be rolled again")
    if term.minimum:
        notes.append(f"each at least {term.minimum}")
    if term.exploding:
        notes.append(f"another die for each {term.sides}")
    kept = term.count - term.drop_lowest - term.drop_highest
    if term.twice:
        notes.append("the better of two rolls")
    elif kept < term.count:
        end = "lowest" if not term.drop_lowest else "highest" if not term.drop_highest else "middle"
        notes.append(f"keep the {end}" + f" {kept}" * (kept > 1))
    return ", ".join(notes)


def rolled(term: Term) -> str:
    """The dice of a roll that was made. Its faces show which were dropped."""
    how = manner(term if term.twice else replace(term, drop_lowest=0, drop_highest=0))
    return plain(term) + f", {how}" * bool(how)


def worded(terms: Iterable[Term]) -> str:
    """`2d12+4 kinetic + 1d6 fire (2d12: keep the highest)`."""
    items = tuple(terms)
    kinds = dict.fromkeys(term.type for term in items) or {"": None}
    sums = (f"{_sum([term for term in items if term.type == kind])} {kind}".strip() for kind in kinds)
    dice = [term for term in items if term.sides]
    notes = (f"{plain(term)}: " * (len(dice) > 1) + how for term in dice if (how := manner(term)))
    how = "; ".join(dict.fromkeys(notes))
    return " + ".join(sums).replace("+ -", "- ") + f" ({how})" * bool(how)


def in_text(text: str) -> str:
    """A text whose dice have been checked, with any notation in it put into words."""
    return _NOTATION.sub(lambda found: worded(parse(found[0])), text)


def _sum(terms: list[Term]) -> str:
    text = "".join(f"{'-' if term.negative else '+'}{plain(term)}" for term in terms if term.sides)
    number = sum(term.number for term in terms)
    return (text + (f"{number:+}" if number or not text else "")).removeprefix("+")
