"""The odds of an attack, for an audience that knows enough to work them out itself."""

from fractions import Fraction

from domain.dice.chances import TooManyDiceError, of_terms
from domain.dice.expressions import Plan
from domain.engine.situation import Situation, situation_of
from domain.forecast.odds import of_attack
from projections.secrecy import Sight
from projections.shapes import Odds


def odds(sight: Sight, situation: Situation, plan: Plan) -> Odds | None:
    known = situation.attack.attacker and situation.target.id
    armor = sight.attack_armor(situation) if known else None
    if armor is None:
        return None
    against_armor = situation_of(situation.fight, situation.attack, armor)
    try:
        hit, critical, damage = of_attack(sight.rules, against_armor, plan, armor)
    except TooManyDiceError:
        return None
    text = f"{percent(hit)} to hit, {percent(critical)} critical"
    if damage is not None:
        unresisted = "" if sight.is_dm or situation.target.is_character else ", before any resistance"
        text += f", {float(damage):.1f} damage on average{unresisted}"
    average = None if damage is None else round(float(damage), 4)
    return Odds(round(float(hit), 6), round(float(critical), 6), average, text)


def chance_to_fail(plan: Plan | str, dc: int) -> Fraction | None:
    """A save that fails by itself has a reason in place of a plan."""
    if isinstance(plan, str):
        return Fraction(1)
    try:
        return sum((chance for total, chance in of_terms(plan.terms).chances() if total < dc), Fraction(0))
    except TooManyDiceError:
        return None


def percent(chance: Fraction) -> str:
    shown = f"{float(100 * chance):.2f}".rstrip("0").removesuffix(".")
    return f"{'about ' * (shown in ('0', '100') and chance.denominator > 1)}{shown}%"
