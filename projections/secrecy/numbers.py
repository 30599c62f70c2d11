"""What players may know of a roll or an armour class."""

from collections.abc import Iterable

from msgspec.structs import replace

from domain.base import memoized
from domain.dice.expressions import Plan, Reason, Term
from domain.dice.rolls import Part, Roll
from domain.model.state import Armor


def _term(term: Term, *, labels: bool) -> Term:
    if term.secret:
        return replace(term, label="a secret" if labels else "", secret=False)
    return term if labels else replace(term, label="")


def _reasons(reasons: Iterable[Reason]) -> tuple[Reason, ...]:
    return tuple(reason for reason in reasons if not reason.secret)


def own_plan(plan: Plan) -> Plan:
    return Plan(tuple(_term(term, labels=True) for term in plan.terms), _reasons(plan.reasons))


@memoized
def own_roll(roll: Roll) -> Roll:
    parts = tuple(Part(_term(part.term, labels=True), part.value, part.dice) for part in roll.parts)
    return Roll(roll.total, roll.way, parts, roll.natural, _reasons(roll.reasons), roll.by)


@memoized
def enemy_roll(roll: Roll, reasons: bool) -> Roll:
    """Players see an enemy's dice and total, but not the scores that make up its bonus."""
    parts = [Part(_term(part.term, labels=False), part.value, part.dice) for part in roll.parts if part.dice]
    flat: dict[str, int] = {}
    for part in roll.parts:
        if not part.dice:
            flat[part.term.type] = flat.get(part.term.type, 0) + part.value
    parts += [Part(Term(number=value, type=kind), value) for kind, value in flat.items() if value]
    told = _reasons(roll.reasons) if reasons else ()
    return Roll(roll.total, roll.way, tuple(parts), roll.natural, told, roll.by)


@memoized
def open_armor(armor: Armor, parts: bool) -> Armor:
    known = tuple(part for part in armor.parts if not part.secret)
    value = armor.value - sum(part.value for part in armor.parts if part.secret)
    return Armor(armor.label, value, known if parts else ())
