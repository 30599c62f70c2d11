"""Bonuses that change how dice are rolled: again, twice, with a least face, or not at all."""

from collections.abc import Callable

from msgspec.structs import replace

from domain import limits
from domain.dice import expressions
from domain.dice.expressions import Plan, Reason, Term
from domain.engine import bonuses, modifiers, rerolls
from domain.engine.bonuses import Borne, doing, unstacked
from domain.engine.collector import FINAL, Source
from domain.engine.situation import Situation

_AFTER_CRITICALS = FINAL + 3


def _rerolled(term: Term, borne: Borne) -> Term:
    highest = min(max(borne.number, term.reroll[1] if term.reroll else 0), term.sides - 1)
    return replace(term, reroll=(1, highest)) if highest > 0 else term


def _at_least(term: Term, borne: Borne) -> Term:
    return replace(term, minimum=min(max(borne.number, term.minimum), term.sides))


def _twice(term: Term, _: Borne) -> Term:
    if term.drop_lowest or term.drop_highest or term.exploding:
        return term
    return replace(term, count=2 * term.count, drop_lowest=term.count, twice=term.count > 1)


_CHANGES: dict[str, Callable[[Term, Borne], Term]] = {
    "reroll": _rerolled,
    rerolls.DOES: lambda term, borne: replace(term, reroll_most=max(1, borne.number)),
    "minimum": _at_least,
    "best-of-two": _twice,
    "maximum": lambda term, _: expressions.maximum(term),
}


def _changed(plan: Plan, found: list[Borne], is_own: Callable[[Term], bool]) -> Plan:
    """Only a maximum changes the dice that other bonuses added. Each change is noted by its name."""
    for does, change in _CHANGES.items() if found else ():
        for borne in doing(unstacked(found), does):
            terms = tuple(
                change(term, borne)
                if term.sides and not term.negative and (does == "maximum" or is_own(term))
                else term
                for term in plan.terms
            )
            if terms != plan.terms:
                reason = Reason(borne.bonus.name, secret=borne.has_secret_name, rerolls=does == "reroll")
                plan = Plan(terms, (*plan.reasons, reason))
    return plan


def _of_d20(find: Callable[..., list[Borne]]) -> Callable[[Source, Plan, object], Plan]:
    def change(source: Source, plan: Plan, asked: object) -> Plan:
        found = doing(find(source.rules, asked), "reroll", "minimum")
        return _changed(plan, found, lambda term: term.sides == 20)

    return change


def _critical_dice(plan: Plan, situation: Situation, found: list[Borne]) -> Plan:
    own = expressions.of_type(situation.activity.damage or "0", situation.activity.damage_type)
    die = next((term for term in (*plan.terms, *own) if term.sides and not term.label), None)
    for borne in doing(unstacked(found), "critical-dice"):
        if die and (count := min(borne.number, limits.ITEMS)) > 0:
            more = Term(count, die.sides, type=die.type, label=borne.bonus.name, secret=borne.secret)
            plan = Plan((*plan.terms, more), plan.reasons)
    return plan


def _of_damage(source: Source, plan: Plan, situation: Situation) -> Plan:
    if not (found := bonuses.on_damage_roll(source.rules, situation)):
        return plan
    if situation.attack.outcome == "critical-hit":
        plan = _critical_dice(plan, situation, found)
    return _changed(plan, found, lambda term: not term.label)


def _of_further_damage(source: Source, plan: Plan, situation: Situation, _: Plan) -> Plan:
    """Dice beside an entry's main damage, such as its darts, are changed only by its own bonuses."""
    own = situation.weapon.bonuses
    found = (
        [b for b in bonuses.of_attacker(source.rules, situation, "damage") if b.bonus in own] if own else []
    )
    added = bonuses.on_a_dart(source.rules, situation)
    more = (t for b in added for t in expressions.labelled(b.bonus.amount, b.bonus.name, secret=b.secret))
    plan = Plan(expressions.with_type((*plan.terms, *more), ""), plan.reasons) if added else plan
    return _changed(plan, found, lambda term: not term.label)


def _of_healing(source: Source, plan: Plan, situation: Situation, _: Plan) -> Plan:
    return _changed(plan, bonuses.on_healing(source.rules, situation), lambda term: not term.label)


RULES = (
    modifiers.ATTACK.change(_of_d20(bonuses.on_attack_roll), order=_AFTER_CRITICALS),
    modifiers.SAVE.change(_of_d20(bonuses.on_save), order=_AFTER_CRITICALS),
    modifiers.CHECK.change(_of_d20(bonuses.on_check), order=_AFTER_CRITICALS),
    modifiers.DAMAGE.change(_of_damage, order=_AFTER_CRITICALS),
    modifiers.FURTHER_DAMAGE.change(_of_further_damage),
    modifiers.HEALING.change(_of_healing, order=_AFTER_CRITICALS),
)
