"""Corrected damage keeps the dice that were rolled. Only those that it lacks are asked for."""

from collections import defaultdict
from collections.abc import Callable, Sequence

from msgspec.structs import replace

from domain.dice import rolls
from domain.dice.expressions import Plan, Term
from domain.dice.rolls import Roll
from domain.engine.decision import Decision


def roll_again(decision: Decision, plan: Plan, old: Roll, roll_more: Callable[[Plan], Roll]) -> Roll:
    """Roll `plan` with the faces of `old`. `roll_more` is asked for the dice that `old` lacks."""
    first: defaultdict[tuple[int, str, str], list[int]] = defaultdict(list)
    again: defaultdict[int, list[int]] = defaultdict(list)

    def keep(roll: Roll) -> None:
        for part in roll.parts:
            first[_kind(part.term)] += [die.face for die in part.dice[: part.term.count]]
            again[part.term.sides] += [die.face for die in part.dice[part.term.count :]]

    keep(old)
    lacking = Plan(tuple(_lacking(plan, {kind: len(faces) for kind, faces in first.items()})), plan.reasons)
    more = roll_more(lacking) if lacking.terms else old
    if lacking.terms:
        keep(more)
    # A die that was given only as part of a total counts as 0 here, and its total is added below.
    waves = [[(first[_kind(term)] or [0]).pop(0) for term in plan.terms for _ in range(term.count)]]

    def draw(dice: Sequence[int]) -> list[int]:
        if waves:
            return waves.pop()
        return [again[sides].pop(0) if again[sides] else decision.context.die(sides) for sides in dice]

    typed = old if old.by else more
    roll = rolls.roll(plan, draw, typed.way)
    if more.way == "total":
        return replace(rolls.stated(plan, roll.total + more.total, None), by=more.by)
    return replace(roll, by=typed.by)


def _kind(term: Term) -> tuple[int, str, str]:
    return term.sides, term.type, term.label


def _lacking(plan: Plan, at_hand: dict[tuple[int, str, str], int]) -> list[Term]:
    lacking = []
    for term in plan.terms:
        kept = min(term.count, at_hand.get(_kind(term), 0))
        at_hand[_kind(term)] = at_hand.get(_kind(term), 0) - kept
        if kept < term.count:
            lacking.append(replace(term, count=term.count - kept, drop_lowest=0, drop_highest=0, twice=False))
    return lacking
