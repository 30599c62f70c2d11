"""The features of creatures and the properties of weapons, each with its rules.

A property with no rules is only a tag, or is read by the code that throws, holds or pays for a weapon.
"""

from domain.dice.expressions import Plan
from domain.engine import modifiers
from domain.engine.collector import BASE, LATE, Rule, Source
from domain.engine.modifiers import DAMAGE, QUALITIES, SAVE, ability_term
from domain.engine.situation import Situation
from domain.model.state import FOLLOWS_SUMMONER
from domain.rulesets.d20 import damage, dying
from domain.rulesets.d20.attack_rolls import ABILITY, OFFHAND, REACH, ability_of


def _better_ability(_: Source, usual: str, situation: Situation) -> str:
    if situation.activity.is_spell:
        return usual
    return max(("dexterity", "strength"), key=situation.attacker.creature.modifier)


def _offhand_ability(source: Source, plan: Plan, situation: Situation) -> Plan:
    """The term is labelled with the ability and does not name the feature, so it is not marked secret."""
    term = ability_term(situation.attacker, ability_of(source.rules, situation))
    restored = situation.circumstances.offhand and damage.adds_own_numbers(situation) and term.number > 0
    return modifiers.to_damage(Source(source.rules), plan, term) if restored else plan


FEATURES: dict[str, tuple[Rule, ...]] = {
    "death-saves": (modifiers.POOLS.change(lambda _, pools, __: {**pools, **dying.POOLS}),),
    FOLLOWS_SUMMONER: (),
    "magic-resistance": (SAVE.add("advantage", when=lambda test: "magical" in test.call.qualities),),
    "two-weapon-fighting": (DAMAGE.change(_offhand_ability, order=BASE + 1),),
}

PROPERTIES: dict[str, tuple[Rule, ...]] = {
    "adamantine": (QUALITIES.add("adamantine", order=1),),
    "ammunition": (),
    "finesse": (ABILITY.change(_better_ability),),
    "heavy": (),
    "light": (OFFHAND,),
    "loading": (),
    "magical": (QUALITIES.add("magical", order=LATE),),
    "natural": (),
    "ranged": (),
    "reach": (REACH.change(lambda _, __, weapon: weapon.reach or 10),),
    "silvered": (QUALITIES.add("silvered"),),
    "special": (),
    "spell": (QUALITIES.add("magical", order=LATE),),
    "thrown": (),
    "two-handed": (),
    "unarmed": (),
    "versatile": (),
}


def properties(*names: str) -> dict[str, tuple[Rule, ...]]:
    """Some of the properties, for a system that does not have them all."""
    return {name: PROPERTIES[name] for name in names}
