"""Armour class, cover, and the defences that cost a reaction."""

from collections.abc import Iterable, Iterator

from domain import dice
from domain.creatures import Defense
from domain.mechanics import economy
from domain.play import Play
from domain.rulesets.fifth import conditions
from domain.situation import Situation, bonus_terms
from domain.state import Armor, Combatant, Modifier

COVER = {"half": 2, "three-quarters": 5}


def summed(label: str, parts: Iterable[Modifier]) -> Armor:
    items = tuple(parts)
    return Armor(label, sum(part.value for part in items), items)


def bonuses(combatant: Combatant) -> Iterator[Modifier]:
    for term in bonus_terms(combatant, "armor-class"):
        yield Modifier(term.label, dice.average([term]), term.secret)


def armor(combatant: Combatant) -> tuple[Armor, ...]:
    base = combatant.creature.armor_class
    return () if base is None else (summed("AC", (Modifier("Base", base), *bonuses(combatant))),)


def against_attack(situation: Situation, standing: Armor) -> Armor:
    """A lasting defence is already among the target's effects."""
    cover = situation.circumstances.cover
    added = [Modifier(f"{cover} cover", COVER[cover])] if cover else []
    added += [
        Modifier(d.name, d.armor_class) for d in situation.attack.defenses if d.armor_class and not d.lasting
    ]
    return summed(standing.label, (*standing.parts, *added))


def attack_armor(situation: Situation) -> Armor | None:
    return next((against_attack(situation, standing) for standing in armor(situation.target)), None)


def _usable(situation: Situation) -> list[Defense]:
    target = situation.target
    if "reaction" in target.spent or not conditions.can_act(target):
        return []
    return [defense for defense in target.creature.defenses if situation.applies(defense)]


def before_roll(situation: Situation) -> tuple[Defense, ...]:
    return tuple(defense for defense in _usable(situation) if defense.grants == "disadvantage")


def after_hit(situation: Situation) -> tuple[Defense, ...]:
    """Those that could turn the hit into a miss, or that soften it."""
    roll, standing = situation.attack.roll, attack_armor(situation)
    assert roll is not None
    if roll.natural == 1 or (standing and roll.natural != 20 and roll.total < standing.value):
        return ()

    def helps(defense: Defense) -> bool:
        if defense.grants:
            return defense.grants != "disadvantage"
        return roll.natural != 20 and (standing is None or roll.total < standing.value + defense.armor_class)

    return tuple(filter(helps, _usable(situation)))


def pay(play: Play, defender: Combatant, defense: Defense) -> None:
    economy.take(play, defender.id, "reaction")
    economy.pay(play, defender.id, defense.cost, defense.name)
