"""Tests: the few words under `when` and `requires`, such as `target is undead, fiend`.

A test is read once, into clauses of which any will do. `facts.py` has what each clause can ask.
"""

import operator
import re
from collections.abc import Callable, Iterable
from fractions import Fraction
from typing import Any

from msgspec.structs import replace

from domain.base import Data, memoized
from domain.engine import facts
from domain.engine.facts import About
from domain.fields import LINE, choice, expected
from domain.model import formulas
from domain.model.creatures import ABILITIES
from domain.names import fold, hint
from domain.refusal import Refusal, quoted

__all__ = ["About", "failing", "holds", "named_by", "read"]

_SIGNS = {"<": operator.lt, "<=": operator.le, "=": operator.eq, ">=": operator.ge, ">": operator.gt}
CLAUSE = re.compile(r"(not )?(?:(target|source) )?(not )?(.*?)(?: ?(<=|>=|<|>|=) ?(.*))?")
_FLAGGED = ("said", "opportunity", "offhand", "two handed")
_POOL = "pool "
_OF_A_CREATURE = (*facts.CREATURE_IS, *facts.CREATURE_NAMES, *facts.CREATURE_NUMBERS, "pool")
_OF_THE_ROLL = (*facts.ROLL_IS, *facts.ROLL_NAMES, *facts.ROLL_NUMBERS)
_SIZE, _ABILITY = choice("size", *facts.SIZES), choice("ability", *ABILITIES)


class Clause(Data, frozen=True):
    """`word` is the kind of test, and `names` are those that follow it."""

    word: str
    asks: Callable[[About], object]
    negated: bool = False
    names: tuple[str, ...] = ()
    party: str = ""


def holds(tests: Iterable[str], about: About) -> bool:
    return not failing(tests, about)


def failing(tests: Iterable[str], about: About) -> str:
    """The first of the tests that does not hold, if any."""
    for test in tests:
        if not any(bool(clause.asks(about)) != clause.negated for clause in clauses(test)):
            return test
    return ""


def named_by(tests: Iterable[str], word: str) -> tuple[str, ...]:
    """The names that follow a word, such as `said`, in any of the tests."""
    return tuple(name for test in tests for c in clauses(test) if c.word == word for name in c.names)


def depends_on_the_use(tests: Iterable[str]) -> bool:
    """Whether the tests cannot be settled before there is a target, and whatever is said."""
    return any(c.word in _FLAGGED or c.party == "target" for test in tests for c in clauses(test))


def read(value: Any) -> str:
    test: str = LINE.read(value)
    clauses(test)
    return test


@memoized
def clauses(test: str) -> tuple[Clause, ...]:
    return tuple(_clause(text) for text in test.lower().split(" or "))


def _clause(text: str) -> Clause:
    found = CLAUSE.fullmatch(text)
    assert found is not None
    negated, party, words, sign, limit = (
        bool(found[1]) != bool(found[3]),
        found[2],
        fold(found[4]),
        *found.group(5, 6),
    )
    word, _, rest = words.partition(" ")
    names = tuple(name.strip() for name in rest.split(",") if name.strip())
    if word == "ability":
        names = tuple(name if "@" in name else _ABILITY.read(name) for name in names)

    if sign and not party and (words.isdecimal() or formulas.VARIABLE.fullmatch(words)):
        compare = _comparison(words, sign, limit)
        return Clause("@", lambda _: words.isdecimal() and compare(int(words)), negated)
    if sign and words.startswith(_POOL):
        compare = _comparison(words, sign, limit)
        return _of_creature(word, party, negated, lambda _, who: compare(_count(who.pools, rest)))
    if sign and (measure := facts.CREATURE_NUMBERS.get(words)):
        compare = _comparison(words, sign, limit)
        return _of_creature(words, party, negated, lambda about, who: compare(measure(about, who)))
    if not sign and (state := facts.CREATURE_IS.get(words)):
        return _of_creature(words, party, negated, state)
    if not sign and names and (has := facts.CREATURE_NAMES.get(word)):
        clause = _of_creature(word, party, negated, lambda a, who: any(has(a, who, name) for name in names))
        return replace(clause, names=names)
    if not party and sign and (amount := facts.ROLL_NUMBERS.get(words)):
        compare = _comparison(words, sign, limit)
        return Clause(words, lambda about: compare(amount(about)), negated)
    if not party and not sign and words in facts.ROLL_IS:
        return Clause(words, facts.ROLL_IS[words], negated)
    if not party and not sign and names and (names_it := facts.ROLL_NAMES.get(word)):
        return Clause(word, lambda about: any(names_it(about, name) for name in names), negated, names)
    raise _unknown(text, words, _OF_A_CREATURE if party else (*_OF_A_CREATURE, *_OF_THE_ROLL))


def _count(pools: dict[str, int], name: str) -> int:
    return next((count for pool, count in pools.items() if fold(pool) == name), 0)


def _of_creature(word: str, party: str | None, negated: bool, asks: Callable[[About, Any], object]) -> Clause:
    """A test of a party that is not there fails."""
    who = operator.attrgetter({"target": "other", "source": "source", None: "bearer"}[party])
    return Clause(word, lambda about: who(about).id and asks(about, who(about)), negated, party=party or "")


def _comparison(words: str, sign: str, text: str) -> Callable[[int | Fraction | None], bool]:
    """It fails for a number that is not known, and while a variable has no value."""
    if "@" in text:
        return lambda _: False
    if words == "size":
        limit = Fraction(facts.SIZES.index(_SIZE.read(text)))
    elif re.fullmatch(r"[0-9]{1,7}(/[1-9][0-9]?|\.[0-9]{1,3})", text):
        limit = Fraction(text)
    elif re.fullmatch(r"[+-]?[0-9]{1,6}([+-][0-9]{1,6})*", text):
        limit = Fraction(formulas.number(text))
    else:
        raise expected(f'a number after "{words} {sign}"', text)
    return lambda value: value is not None and _SIGNS[sign](value, limit)


def _unknown(text: str, words: str, known: tuple[str, ...]) -> Refusal:
    word = words.partition(" ")[0]
    if words in (*facts.CREATURE_NUMBERS, *facts.ROLL_NUMBERS) or word == "pool":
        advice = f' Compare it with a number, as in "{words} >= 1".'
    elif words in (*facts.CREATURE_NAMES, *facts.ROLL_NAMES):
        advice = f' A name must follow "{words}".'
    else:
        near = [hint(typed, known) for typed in (words, word)]
        advice = next((sentence for sentence in near if sentence.endswith("?")), near[0])
    return Refusal("invalid", f"There is no test {quoted(text)}.{advice}")
