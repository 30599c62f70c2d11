"""Dice expressions: `2d6 + 3`, `4d6kh3`, `1d8 slashing + 2d6 fire`."""

import re
from collections.abc import Iterable, Mapping
from typing import Literal

from msgspec.structs import replace

from domain import limits
from domain.base import Data, memoized
from domain.refusal import Refusal, quoted


class Term(Data, frozen=True, cache_hash=True):
    """`count` dice of `sides` sides or, with no sides, the plain `number`.

    Dice that are rolled `twice` are two sets, and the lowest that are dropped are the worse set.
    The roller may pick up to `reroll_most` dice to roll again. `reroll_at` has the places of those picked.
    """

    count: int = 0
    sides: int = 0
    number: int = 0
    negative: bool = False
    drop_lowest: int = 0
    drop_highest: int = 0
    reroll: tuple[int, int] | None = None
    reroll_until: bool = False
    minimum: int = 0
    exploding: bool = False
    type: str = ""
    label: str = ""
    secret: bool = False
    twice: bool = False
    reroll_most: int = 0
    reroll_at: tuple[int, ...] = ()

    def notation(self) -> str:
        """The term without its sign, type and label."""
        if not self.sides:
            return str(abs(self.number))
        text = f"{self.count}d{self.sides}"
        if self.reroll:
            low, high = self.reroll
            text += ("rr" if self.reroll_until else "r") + (f"{low}" if low == high else f"<={high}")
        text += f"min{self.minimum}" if self.minimum else ""
        text += "!" if self.exploding else ""
        if self.twice:
            return f"better of two {self.count // 2}d{text.partition('d')[2]}"
        if self.drop_lowest and self.drop_highest:
            return f"{text}dl{self.drop_lowest}dh{self.drop_highest}"
        if dropped := self.drop_lowest or self.drop_highest:
            text += f"{'kh' if self.drop_lowest else 'kl'}{self.count - dropped}"
        return text


class Reason(Data, frozen=True):
    """A source of advantage or disadvantage on a roll, or a note on how it was made."""

    label: str
    gives: Literal["advantage", "disadvantage", "note"] = "note"
    secret: bool = False
    rerolls: bool = False
    """It matters only if a die is rolled again."""


def edges(label: str, advantage: int, disadvantage: int, *, secret: bool = False) -> tuple[Reason, ...]:
    """One reason for each die, since in some systems they stack."""
    return (Reason(label, "advantage", secret),) * advantage + (
        Reason(label, "disadvantage", secret),
    ) * disadvantage


class Plan(Data, frozen=True, cache_hash=True):
    """A roll that has not been made: its labelled terms, and the reasons for them."""

    terms: tuple[Term, ...]
    reasons: tuple[Reason, ...] = ()

    @property
    def has_dice(self) -> bool:
        return any(term.sides for term in self.terms)

    @property
    def dice(self) -> tuple[int, ...]:
        """The sides of each die, in the order rolled, before any is rolled again."""
        return tuple(term.sides for term in self.terms for _ in range(term.count))


_TERM = re.compile(r"\s*([+-])?\s*(?:(\d+)?\s*d\s*(\d+|%)|(\d+))", re.ASCII)
_KEEP = re.compile(r"\s*(kh|kl|k|dl|dh)(?:\s*(\d+)|(?![a-z]))", re.ASCII)
_REROLL = re.compile(r"\s*(rr|ro|r)\s*(<=|<|=)?\s*(\d+)", re.ASCII)
_MINIMUM = re.compile(r"\s*min?\s*(\d+)", re.ASCII)
_EXPLODE = re.compile(r"\s*!")
_TYPE = re.compile(r"\s*(?:\[\s*([a-z]+)\s*\]|([a-z]{2,})\b)")
_DASHES = dict.fromkeys(map(ord, "\u2212\u2010\u2011\u2012\u2013\u2014"), "-")


@memoized
def flat(number: int, label: str) -> Term:
    return Term(number=number, label=label)


def plain_signs(text: str) -> str:
    return text.translate(_DASHES)


@memoized
def parse(expression: str) -> tuple[Term, ...]:
    """The terms of an expression. If any part cannot be read, the whole is refused."""
    if len(expression) > limits.EXPRESSION:
        raise Refusal("too-large", f"Dice can be at most {limits.EXPRESSION} characters long.")
    text = " ".join(plain_signs(expression).lower().split())
    terms: list[Term] = []
    at = 0
    while at < len(text) or not terms:
        head = _TERM.match(text, at)
        if head is None or (terms and not head[1]):
            where = f"at {quoted(text[at:].strip())}" if at else "at all"
            raise _bad(expression, f"they cannot be read {where}. Write them like 2d6+3")
        term, at = _read_term(expression, text, head)
        if term.type and not term.sides and terms and not terms[-1].type:
            # In "1d8+3 fire" the type closes the whole group, not only the 3.
            terms[-1] = replace(terms[-1], type=term.type)
        terms.append(term)
    if len(terms) > limits.TERMS or sum(term.count for term in terms) > limits.DICE:
        raise Refusal("too-large", f"A roll can have at most {limits.DICE} dice, in {limits.TERMS} terms.")
    return tuple(terms)


def _read_term(expression: str, text: str, head: re.Match[str]) -> tuple[Term, int]:
    negative, at = head[1] == "-", head.end()
    if head[4] is not None:
        if int(head[4]) > limits.NUMBER:
            raise Refusal("too-large", f"A number can be at most {limits.NUMBER:,}.")
        term = Term(number=-int(head[4]) if negative else int(head[4]))
    else:
        sides = 100 if head[3] == "%" else int(head[3])
        if sides > limits.SIDES:
            raise Refusal("too-large", f"A die can have at most {limits.SIDES:,} sides.")
        term = Term(count=int(head[2] or 1), sides=sides, negative=negative)
        if not term.count or not sides:
            raise _bad(expression, "there must be at least one die, with at least one side")
        term, at = _read_modifiers(expression, text, term, at)
    if kind := _TYPE.match(text, at):
        term, at = replace(term, type=kind[1] or kind[2]), kind.end()
    return term, at


def _read_modifiers(expression: str, text: str, term: Term, at: int) -> tuple[Term, int]:
    while True:
        if found := _KEEP.match(text, at):
            term = _with_keep(expression, term, found[1], int(found[2] or 1))
        elif not term.reroll and (found := _REROLL.match(text, at)):
            high = int(found[3]) - (found[2] == "<")
            low = 1 if found[2] in ("<", "<=") else high
            if not 1 <= high <= term.sides or high - low + 1 >= term.sides:
                raise _bad(expression, "a reroll must name some of the die's faces, but not all")
            term = replace(term, reroll=(low, high), reroll_until=found[1] == "rr")
        elif not term.minimum and (found := _MINIMUM.match(text, at)):
            if not 1 <= int(found[1]) <= term.sides:
                raise _bad(expression, "the minimum must be a face of the die")
            term = replace(term, minimum=int(found[1]))
        elif not term.exploding and (found := _EXPLODE.match(text, at)):
            if term.sides == 1:
                raise _bad(expression, "a die with one side would explode for ever")
            term = replace(term, exploding=True)
        else:
            return term, at
        at = found.end()


def _with_keep(expression: str, term: Term, word: str, number: int) -> Term:
    left = term.count - term.drop_lowest - term.drop_highest
    dropped = left - number if word.startswith("k") else number
    if not 0 <= dropped < left:
        raise _bad(expression, f"between 1 and {left} of the dice must be kept")
    if word in ("k", "kh", "dl"):
        return replace(term, drop_lowest=term.drop_lowest + dropped)
    return replace(term, drop_highest=term.drop_highest + dropped)


def _bad(expression: str, why: str) -> Refusal:
    return Refusal("invalid", f"{quoted(expression)} are not dice: {why}.")


def fixed(amounts: Mapping[str, int]) -> Plan:
    """Damage that is already known, by type."""
    return Plan(tuple(Term(number=amount, type=kind) for kind, amount in amounts.items()))


def labelled(expression: str, label: str, *, secret: bool = False) -> tuple[Term, ...]:
    """Its plain numbers of one type are summed, so that the label is given once."""
    terms: list[Term] = []
    for term in parse(expression):
        if terms and not (term.sides or terms[-1].sides) and term.type == terms[-1].type:
            terms[-1] = replace(terms[-1], number=terms[-1].number + term.number)
        else:
            terms.append(replace(term, label=label, secret=secret))
    return tuple(terms)


@memoized
def with_type(terms: tuple[Term, ...], default: str) -> tuple[Term, ...]:
    """Give each untyped term the default damage type or, failing that, the one before it."""
    result: list[Term] = []
    for term in terms:
        kind = term.type or default or (result[-1].type if result else "")
        result.append(replace(term, type=kind))
    return tuple(result)


def of_type(expression: str, default: str) -> tuple[Term, ...]:
    return with_type(parse(expression), default)


def written(terms: Iterable[Term]) -> str:
    """The terms as one short expression, with the plain numbers added up."""
    items = list(terms)
    text = "".join(f"{'-' if t.negative else '+'}{t.notation()}" for t in items if t.sides)
    number = sum(term.number for term in items)
    return (text + (f"{number:+}" if number or not text else "")).removeprefix("+")


def written_with_types(terms: Iterable[Term]) -> str:
    """Each term names its type, so that none takes its neighbour's when two sums are joined."""
    signed = (f"{'-' if t.negative or t.number < 0 else '+'} {t.notation()} {t.type}".strip() for t in terms)
    return " ".join(signed).removeprefix("+ ")


def grown(expression: str, more: str, times: int) -> str:
    """The expression with `more` added so many times. Like terms are joined: 1d10 and 2d10 make 3d10."""
    if not more or not times:
        return expression
    terms = list(parse(expression))
    for added in parse(more):
        for at, term in enumerate(terms):
            if added == replace(term, count=added.count, number=added.number, type=added.type and term.type):
                count, number = term.count + times * added.count, term.number + times * added.number
                terms[at] = replace(term, count=count, number=number)
                break
        else:
            terms.append(replace(added, count=times * added.count, number=times * added.number))
    return written_with_types(terms)


def average(terms: Iterable[Term]) -> int:
    """The stat block's figure for plain dice: the mean, rounded down."""
    doubled = 0
    for term in terms:
        kept = term.count - term.drop_lowest - term.drop_highest
        doubled += 2 * term.number + (-1 if term.negative else 1) * kept * (term.sides + 1)
    return doubled // 2


def maximum(term: Term) -> Term:
    """The dice of a term as the plain number that they could show at most."""
    kept = term.count - term.drop_lowest - term.drop_highest
    best = kept * term.sides
    return Term(
        number=-best if term.negative else best,
        type=term.type,
        label=f"{kept}d{term.sides} at most",
        secret=term.secret,
    )
