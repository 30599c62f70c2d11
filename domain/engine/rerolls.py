"""Damage dice that their roller may pick to roll again, once they are on the table."""

from collections.abc import Sequence

from msgspec.structs import replace

from domain.dice.expressions import Plan, Term
from domain.engine.decision import Decision
from domain.model.creatures import Weapon
from domain.model.events import NumberSet
from domain.model.state import Option
from domain.refusal import Refusal

KIND, DOES = "reroll", "reroll-chosen"
_LOWEST = "lowest"


def gives_rerolls(entry: Weapon) -> bool:
    """Such an entry is paid for only when dice are rolled again."""
    return any(bonus.does == DOES for bonus in entry.bonuses)


def _entry(decision: Decision, who: str) -> Weapon:
    return next(filter(gives_rerolls, decision[who].creature.repertoire), Weapon("Reroll"))


def is_open(decision: Decision, who: str, plan: Plan) -> bool:
    if not most(plan) or who not in decision.fight.combatants:
        return False
    return all(decision[who].pools.get(pool, 0) >= n for pool, n in _entry(decision, who).cost.items())


def most(plan: Plan) -> int:
    return max((term.reroll_most for term in plan.terms), default=0)


def _dice(plan: Plan) -> list[Term]:
    return [term for term in plan.terms for _ in range(term.count)]


def _lowest(plan: Plan, faces: Sequence[int]) -> list[int]:
    """The places of the dice that stand to gain most. One that is above its mean stands to lose."""
    dice = enumerate(zip(_dice(plan), faces, strict=True))
    gains = sorted((2 * face - term.sides, at) for at, (term, face) in dice if term.reroll_most)
    return [at for gain, at in gains if gain <= 0][: most(plan)]


def question(decision: Decision, who: str, plan: Plan, faces: Sequence[int]) -> tuple[str, list[Option]]:
    lowest = ", ".join(str(faces[at]) for at in _lowest(plan, faces))
    options = [Option(_LOWEST, f"The low ones ({lowest})")] if lowest else []
    dice = [(at, term.sides) for at, term in enumerate(_dice(plan)) if term.reroll_most]
    is_mixed = len({sides for _, sides in dice}) > 1
    options += [
        Option(str(at + 1), f"Die {at + 1}: {faces[at]}{f' (d{sides})' * is_mixed}") for at, sides in dice
    ]
    return f"{_entry(decision, who).name}: roll up to {most(plan)} of these dice again?", options


def chosen(decision: Decision, who: str, plan: Plan, faces: Sequence[int], choices: Sequence[str]) -> Plan:
    """Pay for the choice, and give the plan that rolls those dice again."""
    places = {int(one) - 1 for one in choices if one.isdecimal()}
    places.update(_lowest(plan, faces) if _LOWEST in choices else ())
    entry = _entry(decision, who)
    if len(places) > most(plan):
        raise Refusal("invalid", f"{entry.name} rolls at most {most(plan)} of the dice again.")
    if places and not is_open(decision, who, plan):
        raise Refusal("no-supply", f"{entry.name} can no longer be paid for.")
    for pool, cost in entry.cost.items() if places else ():
        had = decision[who].pools[pool]
        decision.emit(NumberSet(who, "pools", had - cost, had, pool, entry.name))
    terms, first = [], 0
    for term in plan.terms:
        own = tuple(at for at in range(term.count) if first + at in places)
        terms.append(replace(term, reroll_most=0, reroll_at=own))
        first += term.count
    return Plan(tuple(terms), plan.reasons)
