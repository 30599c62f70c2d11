"""What the rules look at when they judge an attack or a blow."""

from collections.abc import Iterator
from dataclasses import dataclass

from domain import dice
from domain.creatures import Creature, Defense, Scope, Weapon
from domain.dice import Term
from domain.state import Attack, Circumstances, Combatant, Fight

NOBODY = Combatant("", "", Creature(""))
"""Stands in for the target while none is chosen."""


@dataclass(frozen=True, slots=True)
class Situation:
    fight: Fight
    attack: Attack

    @classmethod
    def imagined(
        cls,
        fight: Fight,
        attacker: str,
        weapon: Weapon,
        target: str = "",
        circumstances: Circumstances | None = None,
    ) -> "Situation":
        """An attack that has not been declared."""
        return cls(fight, Attack("", attacker, target, weapon, circumstances or Circumstances()))

    @property
    def attacker(self) -> Combatant:
        return self.fight.combatants[self.attack.attacker]

    @property
    def target(self) -> Combatant:
        return self.fight.combatants.get(self.attack.target, NOBODY)

    @property
    def weapon(self) -> Weapon:
        return self.attack.weapon

    @property
    def circumstances(self) -> Circumstances:
        return self.attack.circumstances

    @property
    def ranged(self) -> bool:
        """A weapon that can do both is thrown only when the distance is past its reach."""
        weapon = self.weapon
        if weapon.shoots:
            return True
        can_throw = bool(weapon.range) or "thrown" in weapon.properties
        return can_throw and (self.circumstances.distance or 0) > (weapon.reach or 5)

    @property
    def adjacent(self) -> bool:
        distance = self.circumstances.distance
        return not self.ranged if distance is None else distance <= 5

    def applies(self, defense: Defense) -> bool:
        kinds = {term.type for term in dice.parse(self.weapon.damage or "0")}
        kinds |= {self.weapon.damage_type, "ranged" if self.ranged else "melee"}
        return not defense.against or not kinds.isdisjoint(defense.against)


@dataclass(frozen=True, slots=True)
class Blow:
    """Damage on its way to a target, who is as it was before. `attack` too is as it was before."""

    target: Combatant
    source: str = ""
    subject: str = ""
    qualities: tuple[str, ...] = ()
    halved: bool = False
    attack: Attack | None = None


def bonus_terms(combatant: Combatant, scope: Scope, weapon: Weapon | None = None) -> Iterator[Term]:
    """The labelled bonuses to one kind of roll: the weapon's, the creature's, then its effects'.

    Numbers that a stat block gives whole, beside `to_hit`, already hold the creature's own.
    """
    complete = weapon is not None and weapon.to_hit is not None
    own = (*(weapon.bonuses if weapon else ()), *(() if complete else combatant.creature.bonuses))
    sources = [(bonus, False) for bonus in own]
    sources += [(bonus, effect.secret) for effect in combatant.effects for bonus in effect.bonuses]
    for bonus, secret in sources:
        if scope in bonus.to:
            yield from dice.labelled(bonus.amount, bonus.name, secret=secret)
