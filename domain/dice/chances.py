"""The exact chance of each result of a roll.

A spread of results is a polynomial whose coefficients count the ways to each. A pool of like
dice is a power, which a recurrence gives term by term. Unlike spreads are packed into large
integers, and combined by a single multiplication.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import pairwise
from math import comb, prod
from typing import NamedTuple

from msgspec.structs import replace

from domain.dice.expressions import Plan, Term
from domain.dice.rolls import Roll

_MOST_RESULTS = 4_000
_MOST_BONUSES = 128
_MOST_BYTES = 80_000
_MOST_STEPS = 100_000
_MOST_KEPT_WORK = 40_000_000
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
    die = plan.terms[0]
    for natural, chance in of_terms([replace(die, minimum=0)]).chances():
        yield from with_bonus(natural, max(natural, die.minimum), chance, plan.terms[1:])


def with_bonus(
    natural: int | None, face: int, chance: Fraction, terms: Sequence[Term]
) -> Iterator[tuple[Roll, Fraction]]:
    spread = of_terms(terms)
    if len(spread.ways) > _MOST_BONUSES:
        raise TooManyDiceError
    for bonus, likelihood in spread.chances() if chance else ():
        yield Roll(face + bonus, "auto", natural=natural), chance * likelihood


def of_terms(terms: Sequence[Term]) -> Spread:
    lowest, ways = _of_pools(_pooled(terms))
    return Spread(lowest + sum(term.number for term in terms), ways)


def _pooled(terms: Sequence[Term]) -> tuple[Term, ...]:
    """Like dice are one pool, unless some are dropped."""
    pools = [replace(term, label="", type="", secret=False) for term in terms if term.sides]
    apart = [term for term in pools if term.drop_lowest or term.drop_highest]
    counts: Counter[Term] = Counter()
    for term in pools:
        if term not in apart:
            counts[replace(term, count=1)] += term.count
    return (*apart, *(replace(die, count=count) for die, count in counts.items()))


@lru_cache(maxsize=64)
def _of_pools(terms: tuple[Term, ...]) -> Spread:
    dice = [_one_die(term) for term in terms]
    kept = (term.count - term.drop_lowest - term.drop_highest for term in terms)
    if sum(count * (len(faces) - 1) for count, faces in zip(kept, dice, strict=True)) > _MOST_RESULTS:
        raise TooManyDiceError
    spreads = list(map(_of_pool, terms, dice))
    if len(spreads) == 1:
        return spreads[0]
    width = _width(prod(sum(spread.ways) for spread in spreads))
    if width * sum(len(spread.ways) for spread in spreads) > _MOST_BYTES:
        raise TooManyDiceError
    ways = _unpacked(prod(_packed(spread.ways, width) for spread in spreads), width)
    return Spread(sum(spread.lowest for spread in spreads), ways)


def _of_pool(term: Term, faces: Sequence[int]) -> Spread:
    if term.exploding and (term.drop_lowest or term.drop_highest or term.reroll):
        raise TooManyDiceError
    if not term.drop_lowest and not term.drop_highest:
        ways = _power(faces, term.count)
    elif term.twice:
        ways = _without_lowest(_power(faces, term.count // 2), 2)
    elif term.drop_lowest == 1 and not term.drop_highest and len(faces) ** 2 * term.count < _MOST_STEPS:
        ways = _without_lowest(faces, term.count)
    else:
        ways = _kept(faces, term)
    reached = [value for value, count in enumerate(ways) if count]
    trimmed = tuple(ways[reached[0] : reached[-1] + 1])
    return Spread(-reached[-1], trimmed[::-1]) if term.negative else Spread(reached[0], trimmed)


def _power(faces: Sequence[int], count: int) -> list[int]:
    """The ways to each sum of so many dice, from 0.

    For A = P**n, P A' = n P' A gives each coefficient from those before it. Both sides are
    multiplied by (1 - x)**2 first: a die's faces come in equal runs, so few terms are left.
    """
    first = next(face for face, ways in enumerate(faces) if ways)
    die = faces[first:]
    steps = [now - before for before, now in pairwise((0, *die, 0, 0))]
    rule = [
        (back, count * (back * now - (back - 2) * before) + back * (now - before), now - before)
        for back, (before, now) in enumerate(pairwise(steps), 1)
        if before or now
    ]
    sums = [die[0] ** count]
    for at in range(1, (len(die) - 1) * count + 1):
        ways = sum((fixed - at * slope) * sums[at - back] for back, fixed, slope in rule if back <= at)
        sums.append(ways // (at * die[0]))
    return [0] * (first * count) + sums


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


def _without_lowest(faces: Sequence[int], count: int) -> list[int]:
    """Rolls whose lowest die is exactly `face`: all are at least that, but not all are more."""
    above = [0] * ((len(faces) - 1) * count + 1)
    total = above[:]
    for face in reversed(range(len(faces))):
        if faces[face]:
            at_least = _power([*[0] * face, *faces[face:]], count)
            for value in range(face * count, len(total)):
                total[value - face] += at_least[value] - above[value]
            above = at_least
    return total


def _kept(faces: Sequence[int], term: Term) -> list[int]:
    """Deal the dice out in rising order; only those between the dropped ends add to the sum."""
    count, low, high = term.count, term.drop_lowest, term.count - term.drop_highest
    width, steps = _width(sum(faces) ** count), len(faces) * count * count
    if steps > _MOST_STEPS or steps * len(faces) * (high - low) * width > _MOST_KEPT_WORK:
        raise TooManyDiceError
    dealt = [1] + [0] * count
    for face, ways in enumerate(faces):
        for done in reversed(range(count) if ways else ()):
            for more in range(1, count - done + 1):
                counted = max(0, min(done + more, high) - max(done, low))
                dealt[done + more] += (dealt[done] * comb(count - done, more) * ways**more) << (
                    8 * width * face * counted
                )
    return list(_unpacked(dealt[count], width))


def _width(every: int) -> int:
    """The bytes that one coefficient can need."""
    return every.bit_length() // 8 + 1


def _packed(ways: Iterable[int], width: int) -> int:
    return int.from_bytes(b"".join(count.to_bytes(width, "little") for count in ways), "little")


def _unpacked(packed: int, width: int) -> tuple[int, ...]:
    content = packed.to_bytes(packed.bit_length() // 8 + 1, "little")
    return tuple(int.from_bytes(content[at : at + width], "little") for at in range(0, len(content), width))
