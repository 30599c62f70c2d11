"""The exact chance of each result of a roll.

A spread of results is a polynomial whose coefficients count the ways to each. Packed into one
large integer, two spreads are combined by a single multiplication, which keeps large pools quick.
"""

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from functools import lru_cache
from math import comb, prod
from typing import NamedTuple

from domain.dice import Plan, Term
from domain.rolls import Roll

_MOST_RESULTS = 4_000
_MOST_STEPS = 60_000
_RAREST_EXPLOSION = 10**9


class TooManyDiceError(Exception):
    """Working these chances out would hold up play."""


class Spread(NamedTuple):
    """`ways[n]` counts the ways to roll `lowest + n`."""

    lowest: int
    ways: tuple[int, ...]

    def chances(self) -> Iterator[tuple[int, Fraction]]:
        every = sum(self.ways)
        return ((value, Fraction(ways, every)) for value, ways in enumerate(self.ways, self.lowest) if ways)


def of_d20_roll(plan: Plan) -> Iterator[tuple[Roll, Fraction]]:
    """Each result of a roll whose first term gives the natural d20."""
    for natural, chance in of_terms(plan.terms[:1]).chances():
        yield from with_bonus(natural, natural, chance, plan.terms[1:])


def with_bonus(
    natural: int | None, face: int, chance: Fraction, terms: Sequence[Term]
) -> Iterator[tuple[Roll, Fraction]]:
    for bonus, likelihood in of_terms(tuple(terms)).chances():
        yield Roll(face + bonus, "auto", natural=natural), chance * likelihood


@lru_cache(maxsize=256)
def of_terms(terms: tuple[Term, ...]) -> Spread:
    if (
        sum((term.count - term.drop_lowest - term.drop_highest) * term.sides for term in terms)
        > _MOST_RESULTS
    ):
        raise TooManyDiceError
    spreads = [_of_dice(term) for term in terms if term.sides]
    width = _width(prod(sum(spread.ways) for spread in spreads))
    ways = _unpacked(prod(_packed(spread.ways, width) for spread in spreads), width)
    return Spread(sum(term.number for term in terms) + sum(spread.lowest for spread in spreads), ways)


def _of_dice(term: Term) -> Spread:
    if term.exploding and (term.drop_lowest or term.drop_highest or term.reroll or term.count > 10):
        raise TooManyDiceError
    faces = _one_die(term)
    width = _width(sum(faces) ** term.count)
    if not term.drop_lowest and not term.drop_highest:
        packed = _packed(faces, width) ** term.count
    elif term.drop_lowest == 1 and not term.drop_highest:
        packed = _without_lowest(faces, term.count, width)
    else:
        packed = _kept(faces, term, width)
    ways = _unpacked(packed, width)
    return Spread(1 - len(ways), ways[::-1]) if term.negative else Spread(0, ways)


def _one_die(term: Term) -> list[int]:
    """The ways to each value of one die, from 0."""
    sides = term.sides
    again = range(term.reroll[0], term.reroll[1] + 1) if term.reroll else range(0)
    ways = [0] * (sides + 1)
    for face in range(1, sides + 1):
        kept = face not in again
        ways[max(face, term.minimum)] += kept if term.reroll_until or not again else kept * sides + len(again)
    if not term.exploding:
        return ways
    # An explosion has no end; it is followed until one more is rarer than one in a billion.
    one, every = ways[:], sides
    one[sides] -= 1
    while every < _RAREST_EXPLOSION:
        first = [count * every for count in one]
        first[sides] += ways[0]
        ways, every = first + ways[1:], every * sides
    return ways


def _without_lowest(faces: Sequence[int], count: int, width: int) -> int:
    """Rolls whose lowest die is exactly `face`: all are at least that, but not all are more."""
    total = above = 0
    for face in reversed(range(len(faces))):
        if faces[face]:
            at_least = (_packed(faces[face:], width) ** count) << (8 * width * face * count)
            total += (at_least - above) >> (8 * width * face)
            above = at_least
    return total


def _kept(faces: Sequence[int], term: Term, width: int) -> int:
    """Deal the dice out in rising order; only those between the dropped ends add to the sum."""
    count, low, high = term.count, term.drop_lowest, term.count - term.drop_highest
    if len(faces) * count * count * (high - low) > _MOST_STEPS:
        raise TooManyDiceError
    dealt = [1] + [0] * count
    for face, ways in enumerate(faces):
        for done in reversed(range(count) if ways else ()):
            for more in range(1, count - done + 1):
                counted = max(0, min(done + more, high) - max(done, low))
                dealt[done + more] += (dealt[done] * comb(count - done, more) * ways**more) << (
                    8 * width * face * counted
                )
    return dealt[count]


def _width(every: int) -> int:
    """The bytes that one coefficient can need."""
    return every.bit_length() // 8 + 1


def _packed(ways: Iterable[int], width: int) -> int:
    return int.from_bytes(b"".join(count.to_bytes(width, "little") for count in ways), "little")


def _unpacked(packed: int, width: int) -> tuple[int, ...]:
    content = packed.to_bytes(packed.bit_length() // 8 + 1, "little")
    return tuple(int.from_bytes(content[at : at + width], "little") for at in range(0, len(content), width))
