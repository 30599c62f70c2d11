"""Armour class, cover, and the defences that cost a reaction."""

from collections.abc import Iterable, Iterator

from domain.base import memoized
from domain.dice import expressions
from domain.engine.decision import Decision
from domain.engine.ruleset import Ruleset
from domain.engine.situation import Situation, active_bonuses, terms_of
from domain.mechanics import economy
from domain.model.creatures import Defense
from domain.model.state import Armor, Combatant, Modifier
from domain.rulesets.fifth import conditions

COVER = {"half": 2, "three-quarters": 5}


def summed(label: str, parts: Iterable[Modifier]) -> Armor:
    items = tuple(parts)
    return Armor(label, sum(part.value for part in items), items)


def bonuses(combatant: Combatant) -> Iterator[Modifier]:
    for term in terms_of(active_bonuses(combatant, "armor-class")):
        yield Modifier(term.label, expressions.average([term]), term.secret)


def armor(combatant: Combatant) -> tuple[Armor, ...]:
    base = combatant.creature.armor_class
    if base is None:
        return ()
    return _armor(base, *(bonuses(combatant) if combatant.effects or combatant.creature.bonuses else ()))


@memoized
def _armor(base: int, *added: Modifier) -> tuple[Armor, ...]:
    return (summed("AC", (Modifier("Base", base), *added)),)


def against_attack(situation: Situation, standing: Armor) -> Armor:
    """A lasting defence is already among the target's effects."""
    cover = situation.circumstances.cover
    if not cover and not situation.attack.defenses:
        return standing
    added = [Modifier(f"{cover} cover", COVER[cover])] if cover else []
    added += [
        Modifier(d.name, d.armor_class) for d in situation.attack.defenses if d.armor_class and not d.lasting
    ]
    return summed(standing.label, (*standing.parts, *added))


def attack_armor(situation: Situation) -> Armor | None:
    standing = armor(situation.target)
    return against_attack(situation, standing[0]) if standing else None


def _usable(situation: Situation) -> list[Defense]:
    target = situation.target
    if "reaction" in target.spent or not conditions.can_act(target):
        return []
    return [defense for defense in target.creature.defenses if situation.applies(defense)]


def before_roll(situation: Situation) -> tuple[Defense, ...]:
    if not situation.target.creature.defenses:
        return ()
    return tuple(defense for defense in _usable(situation) if defense.grants == "disadvantage")


def after_hit(rules: Ruleset, situation: Situation) -> tuple[Defense, ...]:
    return _that_help(rules, situation) if situation.target.creature.defenses else ()


def _that_help(rules: Ruleset, situation: Situation) -> tuple[Defense, ...]:
    """Those that could turn the hit into a miss, or that soften it."""
    roll, standing = situation.attack.roll, rules.attack_armor(situation)
    assert roll is not None

    def hits(armor_class: int) -> bool:
        """Where the armour class is not known, the DM may rule either way."""
        reaches = roll.total >= standing.value + armor_class if standing else not armor_class
        return rules.judge(situation, roll, reaches).outcome.endswith("hit")

    def helps(defense: Defense) -> bool:
        return hits(0) and (
            defense.grants != "disadvantage" if defense.grants else not hits(defense.armor_class)
        )

    return tuple(filter(helps, _usable(situation)))


def pay(decision: Decision, defender: Combatant, defense: Defense) -> None:
    economy.take(decision, defender.id, "reaction")
    economy.pay(decision, defender.id, defense.cost, defense.name)
