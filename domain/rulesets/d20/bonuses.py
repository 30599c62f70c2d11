"""Bonuses that are written down: in a stat block, on an effect or the scene, or on the command."""

from collections.abc import Iterable, Iterator

from domain.dice import expressions
from domain.dice.expressions import Reason, Term
from domain.engine import modifiers
from domain.engine.collector import LATE, WRITTEN, Source
from domain.engine.situation import Situation
from domain.model.creatures import Bonus, Scope
from domain.model.state import Combatant, Effect


def _additions(bonus: Bonus, *, secret: bool = False, secret_name: bool = False) -> Iterator[Term | Reason]:
    """One reason for each die of advantage or disadvantage, since in some systems they stack."""
    yield from expressions.labelled(bonus.amount, bonus.name, secret=secret) if bonus.amount else ()
    yield from [Reason(bonus.name, "advantage", secret or secret_name)] * bonus.advantage
    yield from [Reason(bonus.name, "disadvantage", secret or secret_name)] * bonus.disadvantage


def _to(
    who: Combatant, own: Iterable[Bonus], effects: Iterable[Effect], *scopes: Scope
) -> Iterator[Term | Reason]:
    """The names in an enemy's stat block are secret. Its amounts are not, or its armour class would drop."""
    found = [(bonus, False, not who.is_character) for bonus in own]
    found += [(bonus, effect.secret, False) for effect in effects for bonus in effect.bonuses]
    for bonus, secret, secret_name in found:
        if not set(scopes).isdisjoint(bonus.to):
            yield from _additions(bonus, secret=secret, secret_name=secret_name)


def _of_attack(situation: Situation, *scopes: Scope) -> Iterator[Term | Reason]:
    """The numbers that a stat block gives beside `to_hit` already hold the creature's own bonuses."""
    attacker, weapon = situation.attacker, situation.weapon
    own = weapon.bonuses + (attacker.creature.bonuses if weapon.to_hit is None else ())
    return _to(attacker, own, attacker.effects + situation.fight.scene, *scopes)


def _of(combatant: Combatant, *scopes: Scope) -> Iterator[Term | Reason]:
    return _to(combatant, combatant.creature.bonuses, combatant.effects, *scopes)


def terms(additions: Iterable[Term | Reason]) -> list[Term]:
    return [addition for addition in additions if isinstance(addition, Term)]


def to_attack(_: Source, situation: Situation) -> Iterator[Term | Reason]:
    """A weapon that calls for saves makes no attack roll, but is still a weapon attack."""
    said = situation.circumstances
    scopes: tuple[Scope, ...] = ("weapon-attack",) if situation.activity.calls_saves else situation.scopes
    yield from _additions(Bonus("given", advantage=said.advantage, disadvantage=said.disadvantage))
    yield from _of_attack(situation, *scopes)
    for amount in said.bonuses:
        yield from expressions.labelled(amount, "Bonus")


RULES = (
    modifiers.ATTACK.add(to_attack, order=WRITTEN),
    modifiers.DAMAGE.add(lambda _, situation: terms(_of_attack(situation, "damage")), order=WRITTEN),
    modifiers.SAVE_DC.add(lambda _, situation: _of_attack(situation, "dc")),
    modifiers.ARMOR_CLASS.add(lambda _, combatant: _of(combatant, "armor-class"), order=WRITTEN),
    modifiers.SAVE.add(lambda _, test: (*test.call.reasons, *_of(test.who, "save")), order=WRITTEN),
    modifiers.CHECK.add(lambda _, test: _of(test.who, "check", test.scope), order=LATE),
)
