"""Making a roll, from the server's dice or from faces that somebody typed."""

from collections.abc import Callable, Sequence
from typing import Literal

from msgspec.structs import replace

from domain import limits
from domain.base import Data
from domain.dice.expressions import Plan, Reason, Term
from domain.refusal import Refusal

Way = Literal["auto", "faces", "total"]
Draw = Callable[[Sequence[int]], list[int]]
"""Gives one face for each die, named by its sides."""


class Die(Data, frozen=True):
    """`role` tells dice apart where a rule system does. A `cancelled` die was dropped by another."""

    sides: int
    face: int
    dropped: bool = False
    role: str = ""
    cancelled: bool = False


class Part(Data, frozen=True):
    """One term of a roll, with its value and its dice."""

    term: Term
    value: int
    dice: tuple[Die, ...] = ()


class Roll(Data, frozen=True, cache_hash=True):
    """A roll that was made. `natural` is the d20 that counts, where that is known."""

    total: int
    way: Way
    parts: tuple[Part, ...] = ()
    natural: int | None = None
    reasons: tuple[Reason, ...] = ()
    by: str = ""

    def by_type(self) -> dict[str, int]:
        """As damage: the amount of each type. A penalty takes its own type to 0, and no further."""
        return {kind: max(0, amount) for kind, amount in _sums(self.parts).items()}


def _sums(parts: Sequence[Part]) -> dict[str, int]:
    sums: dict[str, int] = {}
    for part in parts:
        sums[part.term.type] = sums.get(part.term.type, 0) + part.value
    return sums


class MoreFaces(Exception):  # noqa: N818 - not a fault
    """The typed faces ran out; these dice are still to be rolled."""

    def __init__(self, dice: Sequence[int]) -> None:
        self.dice = tuple(dice)


class TypedFaces:
    """A `Draw` from faces that a player read off real dice.

    Faces that were typed long before their roll are not `strict`: the dice may have changed
    since, so one that does not fit is asked for again, and not refused.
    """

    def __init__(self, faces: Sequence[int], *, strict: bool) -> None:
        self.left = list(faces)
        self.used: list[int] = []
        self._strict = strict

    def __call__(self, dice: Sequence[int]) -> list[int]:
        start = len(self.used)
        for index, sides in enumerate(dice):
            if self.left and not 1 <= self.left[0] <= sides:
                if self._strict:
                    raise no_such_face(sides, self.left[0])
                self.left.clear()
            if not self.left:
                raise MoreFaces(dice[index:])
            self.used.append(self.left.pop(0))
        return self.used[start:]


def no_such_face(sides: int, face: int) -> Refusal:
    return Refusal("invalid", f"A d{sides} has no face {face}: it shows 1 to {sides}.")


def roll(plan: Plan, draw: Draw, way: Way) -> Roll:
    """Faces are drawn in the order that a table rolls them: every term, then the rerolls."""
    terms = plan.terms
    dice: list[list[Die]] = [[] for _ in terms]
    owed = [(index, False) for index, term in enumerate(terms) for _ in range(term.count)]
    drawn = 0
    while owed:
        faces = draw([terms[index].sides for index, _ in owed])
        drawn += len(owed)
        again: list[tuple[int, bool]] = []
        for (index, rerolled), face in zip(owed, faces, strict=True):
            term = terms[index]
            room = drawn + len(again) < limits.FACES
            is_named = term.reroll is not None and term.reroll[0] <= face <= term.reroll[1]
            reroll = is_named and room and (term.reroll_until or not rerolled)
            reroll = reroll or len(dice[index]) in term.reroll_at
            dice[index].append(Die(term.sides, face, dropped=reroll))
            if reroll or (room and term.exploding and face == term.sides):
                again.append((index, reroll))
        owed = again
    parts = tuple(map(_part, terms, dice))
    sums = _sums(parts)
    # Only damage has several types. Its total must be what is dealt, in which no type is below 0.
    floored = [kind for kind, amount in sums.items() if amount < 0] if len(sums) > 1 else []
    total, reasons = sum(sums.values()), plan.reasons
    for kind in floored:
        total -= sums[kind]
        reasons += (Reason(f"{kind or 'untyped'} damage stops at 0"),)
    return Roll(total, way, parts, _natural(parts), reasons)


def automatic(plan: Plan, die: Callable[[int], int], known: Sequence[int] = ()) -> Roll:
    """A roll with the server's own dice, after any faces that are `known` already."""
    left = list(known)
    return roll(plan, lambda dice: [left.pop(0) if left else die(sides) for sides in dice], "auto")


def stated(plan: Plan, total: int, natural: int | None) -> Roll:
    """A roll of which only the sum is known. As damage, all of it has the first term's type."""
    kind = plan.terms[0].type if plan.terms else ""
    return Roll(total, "total", (Part(Term(number=total, type=kind), total),), natural, plan.reasons)


def _lowest_first(dice: list[Die]) -> list[int]:
    return sorted((at for at, die in enumerate(dice) if not die.dropped), key=lambda at: dice[at].face)


def _worse_set_first(term: Term, dice: list[Die]) -> list[int]:
    """A die that is rolled again stays in the set of the one that it replaces."""
    in_set = [at // (term.count // 2) for at in range(term.count)]
    sets: tuple[list[int], list[int]] = ([], [])
    for at, die in enumerate(dice):
        if die.dropped:
            in_set.append(in_set[at])
        else:
            sets[in_set[at]].append(at)
    worse, better = sorted(sets, key=lambda one: sum(max(dice[at].face, term.minimum) for at in one))
    return worse + better


def _part(term: Term, dice: list[Die]) -> Part:
    if term.drop_lowest or term.drop_highest:
        ranked = _worse_set_first(term, dice) if term.twice else _lowest_first(dice)
        for index in ranked[: term.drop_lowest] + ranked[len(ranked) - term.drop_highest :]:
            dice[index] = replace(dice[index], dropped=True)
    value, least = 0, term.minimum
    for die in dice:
        if not die.dropped:
            value += die.face if die.face > least else least
    return Part(term, term.number + (-value if term.negative else value), tuple(dice))


def _natural(parts: Sequence[Part]) -> int | None:
    kept = [die for die in parts[0].dice if not die.dropped] if parts else []
    return kept[0].face if len(kept) == 1 and kept[0].sides == 20 else None
