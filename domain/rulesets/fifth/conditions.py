"""The conditions, and what each does to a d20."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Literal

from domain.base import memoized
from domain.dice.expressions import Plan, Reason, Term, flat
from domain.engine.ruleset import COMMON_CONDITIONS, Condition
from domain.mechanics import effects
from domain.model.state import CONCENTRATING, SURPRISED, Combatant

Gives = Literal["advantage", "disadvantage"]

CONDITIONS = {
    "blinded": Condition("Its attacks have disadvantage; attacks on it have advantage."),
    "charmed": Condition("Cannot attack whoever charmed it.", needs_source=True),
    "deafened": Condition("Cannot hear."),
    "dodging": Condition(
        "Attacks on it have disadvantage; its Dexterity saves have advantage.", fleeting=True
    ),
    "exhaustion": Condition(
        "From level 3, disadvantage on attacks and saves; at 4, half its hit points; at 6, death.",
        levels_add=True,
    ),
    "frightened": Condition("Its attacks have disadvantage."),
    "grappled": Condition(
        "Cannot move. Ends if the grappler is incapacitated.", needs_source=True, fleeting=True
    ),
    "incapacitated": Condition("No actions or reactions.", incapacitates=True),
    "invisible": Condition("Its attacks have advantage; attacks on it have disadvantage."),
    "paralyzed": Condition("Helpless; a hit from within 5 ft is critical.", incapacitates=True),
    "petrified": Condition(
        "Helpless, resists all damage, and is immune to poison.", incapacitates=True, wards_off=("poisoned",)
    ),
    "poisoned": Condition("Its attacks have disadvantage."),
    "prone": Condition(
        "Its attacks have disadvantage; attacks on it have advantage within 5 ft, else disadvantage.",
        fleeting=True,
    ),
    "restrained": Condition(
        "Its attacks and Dexterity saves have disadvantage; attacks on it have advantage."
    ),
    "stunned": Condition(
        "Helpless: fails Strength and Dexterity saves, and attacks on it have advantage.", incapacitates=True
    ),
    "unconscious": Condition("Helpless and prone; a hit from within 5 ft is critical.", incapacitates=True),
    "stable": Condition("At 0 hit points, but rolls no death saves."),
    **COMMON_CONDITIONS,
    CONCENTRATING: Condition("Damage calls for a Constitution save."),
}

HELPLESS = ("paralyzed", "petrified", "stunned", "unconscious")
HIT_IS_CRITICAL = ("paralyzed", "unconscious")


def incapacitated(combatant: Combatant) -> bool:
    """A surprised creature cannot act either, but keeps its concentration and its grip."""
    for effect in combatant.effects:
        if effect.name in HELPLESS or effect.name == "incapacitated":
            return True
    return combatant.defeated


def can_act(combatant: Combatant) -> bool:
    return not incapacitated(combatant) and not combatant.has(SURPRISED)


def exhaustion(combatant: Combatant) -> int:
    return effects.total_level(combatant, "exhaustion") if combatant.effects else 0


def because(combatant: Combatant, names: Iterable[str], gives: Gives, prefix: str = "") -> Iterator[Reason]:
    for name in names if combatant.effects else ():
        if borne := [effect for effect in combatant.effects if effect.name == name]:
            yield Reason(f"{prefix}{name}", gives, secret=all(effect.secret for effect in borne))


def exhausted(combatant: Combatant, level: int) -> Iterator[Reason]:
    return because(combatant, ("exhaustion",) if exhaustion(combatant) >= level else (), "disadvantage")


def dodges(combatant: Combatant) -> bool:
    held = combatant.has("grappled") or combatant.has("restrained")
    return combatant.has("dodging") and not held and not incapacitated(combatant)


def d20(reasons: Iterable[Reason], terms: Sequence[Term]) -> Plan:
    """Advantage and disadvantage cancel, however many there are of each."""
    return _d20(tuple(reasons), tuple(terms))


@memoized
def _d20(given: tuple[Reason, ...], terms: tuple[Term, ...]) -> Plan:
    kinds = {reason.gives for reason in given}
    edge = ("advantage" in kinds) - ("disadvantage" in kinds)
    die = Term(1 + abs(edge), 20, drop_lowest=int(edge > 0), drop_highest=int(edge < 0))
    return Plan((die, *(term for term in terms if term.sides or term.number)), given)


def ability_term(combatant: Combatant, ability: str) -> Term:
    return flat(combatant.creature.modifier(ability), ability[:3].upper())
