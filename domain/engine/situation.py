"""What the rules look at when they judge an attack, or the damage that a creature takes."""

from collections.abc import Mapping

from msgspec.structs import replace

from domain.base import Data
from domain.dice import expressions
from domain.model.activities import Activity, activity_of
from domain.model.creatures import Creature, Defense, Scope, Weapon
from domain.model.state import Armor, Attack, Circumstances, Combatant, Fight

NOBODY = Combatant("", "", Creature(""))
"""Stands in for the target while none is chosen."""


class Situation(Data, frozen=True, eq=False):
    """An attack in its fight, with its two parties looked up.

    `known_armor` is the target's armour class, given when the secrecy filter has removed its numbers.
    """

    fight: Fight
    attack: Attack
    attacker: Combatant
    target: Combatant
    weapon: Weapon
    circumstances: Circumstances
    known_armor: Armor | None = None

    @property
    def activity(self) -> Activity:
        return activity_of(self.weapon)

    @property
    def ranged(self) -> bool:
        """A weapon that can do both is thrown only when the distance is past its reach."""
        weapon = self.weapon
        if weapon.shoots:
            return True
        can_throw = bool(weapon.range) or "thrown" in weapon.properties
        return can_throw and (self.circumstances.distance or 0) > max(5, weapon.reach or 0)

    @property
    def adjacent(self) -> bool:
        distance = self.circumstances.distance
        return not self.ranged if distance is None else distance <= 5

    @property
    def scopes(self) -> tuple[Scope, ...]:
        """The scopes of the written bonuses that apply to this attack."""
        return ("attack",) if self.activity.is_spell else ("attack", "weapon-attack")

    @property
    def main_damage_type(self) -> str:
        return expressions.parse(self.activity.damage or "0")[0].type or self.activity.damage_type

    def applies(self, defense: Defense) -> bool:
        kinds = {term.type for term in expressions.parse(self.activity.damage or "0")}
        kinds |= {self.activity.damage_type, "ranged" if self.ranged else "melee"}
        return not defense.against or not kinds.isdisjoint(defense.against)


def situation_of(fight: Fight, attack: Attack, known_armor: Armor | None = None) -> Situation:
    everyone = fight.combatants
    attacker, target = everyone.get(attack.attacker, NOBODY), everyone.get(attack.target, NOBODY)
    for one in attack.lent:
        if one.who == target.id:
            target = replace(target, effects=(*target.effects, one.effect))
        elif one.who == attacker.id:
            attacker = replace(attacker, effects=(*attacker.effects, one.effect))
    return Situation(fight, attack, attacker, target, attack.weapon, attack.circumstances, known_armor)


def imagined(
    fight: Fight, attacker: str, weapon: Weapon, target: str = "", circumstances: Circumstances | None = None
) -> Situation:
    """An attack that has not been declared."""
    return situation_of(fight, Attack("", attacker, target, weapon, circumstances or Circumstances()))


class IncomingDamage(Data, frozen=True):
    """Damage that is about to be taken. `target` and `situation` show the state before it.

    `direct` damage goes past every pool, to hit points. Neither it nor damage `as_taken` is resisted.
    `amounts` has all of it as it was rolled, by type. With no attack or call, `entry` is what deals it.
    `bonus_rolls` has, by their names, what the dice of the target's bonuses to it showed.
    """

    target: Combatant
    source: str = ""
    subject: str = ""
    qualities: tuple[str, ...] = ()
    halved: bool = False
    direct: bool = False
    situation: Situation | None = None
    as_taken: bool = False
    fight: Fight | None = None
    amounts: Mapping[str, int] = {}
    bonus_rolls: Mapping[str, int] = {}
    entry: Weapon | None = None

    @property
    def attack(self) -> Attack | None:
        return self.situation.attack if self.situation else None
