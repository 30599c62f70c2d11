"""The odds of an attack or a save, for an audience that knows enough to work them out itself."""

from fractions import Fraction

from domain.dice.chances import TooManyDiceError
from domain.dice.expressions import Plan
from domain.engine.situation import Situation, situation_of
from domain.forecast import odds as forecast
from domain.mechanics import aiming
from domain.model.state import Combatant, SaveCall
from projections.secrecy import Sight
from projections.shapes import Odds


def odds(sight: Sight, situation: Situation, plan: Plan) -> Odds | None:
    known = situation.attack.attacker and situation.target.id
    armor = sight.attack_armor(situation) if known else None
    if armor is None:
        return None
    against_armor = situation_of(situation.fight, situation.attack, armor)
    try:
        hit, critical, damage = forecast.of_attack(sight.rules, against_armor, plan, armor)
        rays = 1 if situation.attack.id else aiming.repeats(situation.weapon)
        of_all = forecast.of_rays(sight.rules, against_armor, armor, rays) if rays > 1 else None
    except TooManyDiceError:
        return None
    text = f"{percent(hit)} to hit, {percent(critical)} critical"
    if damage is not None:
        unresisted = "" if sight.is_dm or situation.target.is_played else ", before any resistance"
        together = "" if of_all is None else f" ({float(of_all):.1f} for all {rays})"
        text += f", {float(damage):.1f} damage on average{together}{unresisted}"
    average = None if damage is None else round(float(damage), 4)
    return Odds(round(float(hit), 6), round(float(critical), 6), average, text)


def of_save(sight: Sight, target: Combatant, call: SaveCall, plan: Plan | str) -> tuple[Fraction, str] | None:
    """The chance to fail, and the words for it and for the damage."""
    try:
        fails = forecast.to_fail(plan, call.dc or 0)
        damage = forecast.of_save(sight.rules, sight.fight, target, call, fails)
    except TooManyDiceError:
        return None
    return fails, f"{percent(fails)} to fail" + (
        "" if damage is None else f", {float(damage):.1f} damage on average"
    )


def percent(chance: Fraction) -> str:
    shown = f"{float(100 * chance):.2f}".rstrip("0").removesuffix(".")
    return f"{'about ' * (shown in ('0', '100') and chance.denominator > 1)}{shown}%"
