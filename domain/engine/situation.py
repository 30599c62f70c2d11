"""What the rules look at when they judge an attack or a blow."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from domain.base import Data
from domain.dice import expressions
from domain.dice.expressions import Reason, Term
from domain.model.activities import Activity, activity_of
from domain.model.creatures import Bonus, Creature, Defense, Scope, Weapon
from domain.model.state import Armor, Attack, Circumstances, Combatant, Effect, Fight

NOBODY = Combatant("", "", Creature(""))
"""Stands in for the target while none is chosen."""

UNREMARKED = Circumstances()


class Situation(Data, frozen=True, eq=False):
    """An attack in its fight, with what the rules most often want of both at hand.

    `known_armor` is given where the fight is one that the secrecy filter took the numbers from.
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
        if not weapon.range and not weapon.properties:
            return False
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
        """Which effects bear on this attack."""
        return ("attack",) if self.activity.is_spell else ("attack", "weapon-attack")

    @property
    def main_damage_type(self) -> str:
        return expressions.parse(self.activity.damage or "0")[0].type or self.activity.damage_type

    def is_plain(self) -> bool:
        """Whether nothing at all can give a bonus or an edge, as is so for most attacks."""
        attacker, said = self.attacker, self.circumstances
        return not (
            attacker.effects
            or self.target.effects
            or self.fight.scene
            or self.weapon.bonuses
            or attacker.creature.bonuses
            or self.attack.defenses
            or said.advantage
            or said.disadvantage
            or said.bonuses
        )

    def bonuses(self, *scopes: Scope) -> tuple["ActiveBonus", ...]:
        attacker, scene = self.attacker, self.fight.scene
        if not (attacker.effects or scene or self.weapon.bonuses or attacker.creature.bonuses):
            return ()
        return (*active_bonuses(attacker, *scopes, weapon=self.weapon), *_of_effects(scene, scopes))

    def given(self) -> tuple["ActiveBonus", ...]:
        """What the attacker and the DM added by hand."""
        said = self.circumstances
        edges = ActiveBonus(Bonus("given", advantage=said.advantage, disadvantage=said.disadvantage))
        return (edges, *(ActiveBonus(Bonus("Bonus", amount)) for amount in said.bonuses))

    def applies(self, defense: Defense) -> bool:
        kinds = {term.type for term in expressions.parse(self.activity.damage or "0")}
        kinds |= {self.activity.damage_type, "ranged" if self.ranged else "melee"}
        return not defense.against or not kinds.isdisjoint(defense.against)


def situation_of(fight: Fight, attack: Attack, known_armor: Armor | None = None) -> Situation:
    everyone = fight.combatants
    attacker, target = everyone.get(attack.attacker, NOBODY), everyone.get(attack.target, NOBODY)
    return Situation(fight, attack, attacker, target, attack.weapon, attack.circumstances, known_armor)


def imagined(
    fight: Fight, attacker: str, weapon: Weapon, target: str = "", circumstances: Circumstances = UNREMARKED
) -> Situation:
    """An attack that has not been declared."""
    return situation_of(fight, Attack("", attacker, target, weapon, circumstances))


class IncomingDamage(Data, frozen=True):
    """Damage on its way to a target, who is as it was before. So is the attack in `situation`.

    A `direct` blow goes past every pool, to hit points. Neither it nor one `as_taken` is resisted.
    """

    target: Combatant
    source: str = ""
    subject: str = ""
    qualities: tuple[str, ...] = ()
    halved: bool = False
    direct: bool = False
    situation: Situation | None = None
    as_taken: bool = False

    @property
    def attack(self) -> Attack | None:
        return self.situation.attack if self.situation else None


class ActiveBonus(NamedTuple):
    """A bonus, and whether the effect that gives it is secret."""

    bonus: Bonus
    secret: bool = False


def active_bonuses(
    combatant: Combatant, *scopes: Scope, weapon: Weapon | None = None
) -> tuple[ActiveBonus, ...]:
    """The bonuses to these kinds of roll: the weapon's, the creature's, then its effects'.

    Numbers that a stat block gives whole, beside `to_hit`, already hold the creature's own.
    """
    complete = weapon is not None and weapon.to_hit is not None
    own = (weapon.bonuses if weapon else ()) + (() if complete else combatant.creature.bonuses)
    if not own and not combatant.effects:
        return ()
    fitting = (ActiveBonus(bonus) for bonus in own if not set(scopes).isdisjoint(bonus.to))
    return (*fitting, *_of_effects(combatant.effects, scopes))


def _of_effects(effects: Iterable[Effect], scopes: Iterable[Scope]) -> Iterator[ActiveBonus]:
    for effect in effects:
        yield from (ActiveBonus(b, effect.secret) for b in effect.bonuses if not set(scopes).isdisjoint(b.to))


def terms_of(given: Iterable[ActiveBonus]) -> Iterator[Term]:
    for bonus, secret in given:
        if bonus.amount:
            yield from expressions.labelled(bonus.amount, bonus.name, secret=secret)


def edges_of(given: Iterable[ActiveBonus]) -> Iterator[Reason]:
    """One reason for each die of advantage or disadvantage."""
    for bonus, secret in given:
        yield from [Reason(bonus.name, "advantage", secret)] * bonus.advantage
        yield from [Reason(bonus.name, "disadvantage", secret)] * bonus.disadvantage
