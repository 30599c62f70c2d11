"""Armour class, cover, and the defences that cost a reaction."""

from collections.abc import Iterator

from domain.dice import expressions
from domain.engine import modifiers
from domain.engine.collector import Declarations, Source
from domain.engine.decision import Decision
from domain.engine.situation import Situation
from domain.mechanics import economy
from domain.model.creatures import Defense
from domain.model.state import Armor, Combatant, Modifier
from domain.rulesets.d20 import protections

COVER = {"half": 2, "three-quarters": 5}


def summed(label: str, parts: tuple[Modifier, ...]) -> Armor:
    return Armor(label, sum(part.value for part in parts), parts)


def bonuses(rules: Declarations, combatant: Combatant) -> list[Modifier]:
    terms = modifiers.ARMOR_CLASS(rules, combatant).terms
    return [Modifier(term.label, expressions.average([term]), term.secret) for term in terms]


def armor(source: Source, _: tuple[Armor, ...], combatant: Combatant) -> tuple[Armor, ...]:
    base = protections.base(source.rules, combatant)
    return (summed("AC", (*base, *bonuses(source.rules, combatant))),) if base else ()


def against_attack(situation: Situation, standing: Armor) -> Armor:
    """Add cover and the chosen defences. A lasting defence is left out: its effect already counts."""
    cover = situation.circumstances.cover
    added = [Modifier(f"{cover} cover", COVER[cover])] if cover else []
    defenses = situation.attack.defenses
    added += [Modifier(d.name, d.armor_class) for d in defenses if d.armor_class and not d.lasting]
    return summed(standing.label, (*standing.parts, *added))


def attack_armor(source: Source, _: Armor | None, situation: Situation) -> Armor | None:
    standing = modifiers.ARMOR(source.rules, situation.target)
    return against_attack(situation, standing[0]) if standing else None


def _usable(rules: Declarations, situation: Situation) -> list[Defense]:
    target = situation.target
    applying = filter(situation.applies, target.creature.defenses)
    return [defense for defense in applying if economy.can_react(rules, target)]


def before_roll(source: Source, situation: Situation) -> list[Defense]:
    return [defense for defense in _usable(source.rules, situation) if defense.grants == "disadvantage"]


def after_hit(source: Source, situation: Situation) -> Iterator[Defense]:
    """The defences that could turn the hit into a miss, or that soften it."""
    rules, roll = source.rules, situation.attack.roll

    def hits(armor_class: int) -> bool:
        """Where the armour class is not known, the DM may rule either way."""
        assert roll is not None
        standing = modifiers.ATTACK_ARMOR(rules, situation)
        reaches = roll.total >= standing.value + armor_class if standing else not armor_class
        return modifiers.VERDICT(rules, situation, roll, reaches).outcome.endswith("hit")

    for defense in _usable(rules, situation):
        if hits(0) and (
            defense.grants != "disadvantage" if defense.grants else not hits(defense.armor_class)
        ):
            yield defense


def pay(decision: Decision, defender: Combatant, defense: Defense) -> None:
    economy.take(decision, defender.id, "reaction")
    economy.pay(decision, defender.id, defense.cost, defense.name)
