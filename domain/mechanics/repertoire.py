"""What a combatant can `cast` or `do`: its spells and features, what its effects allow, standard actions."""

import re
from collections.abc import Iterator
from typing import Literal

from domain.base import Data, memoized
from domain.engine import building, entry_fields, predicates
from domain.engine.facts import About
from domain.engine.ruleset import Ruleset
from domain.mechanics import economy, payments
from domain.model.creatures import Creature, Node, Weapon
from domain.model.state import Combatant, Effect, Fight
from domain.names import fold

_DEPENDS_ON_THE_USE = re.compile(r"\b(target|said|option|advantage|disadvantage|spell level)\b")
"""Tests that cannot be answered before the command is known."""


class Usable(Data, frozen=True):
    """An entry that an effect allows has that `effect`'s id."""

    entry: Weapon
    origin: Literal["effect", "spell", "feature", "standard"]
    effect: str = ""

    @property
    def verb(self) -> Literal["cast", "do"]:
        return "cast" if self.origin == "spell" else "do"


def usable(rules: Ruleset, fight: Fight, combatant: Combatant) -> tuple[Usable, ...]:
    """Whether each can be paid for is asked of `payments`. An earlier one hides a later one of its name."""
    found: dict[tuple[str, str], Usable] = {}
    for one in (*granted(combatant), *own(combatant.creature), *standard(rules, fight, combatant)):
        found.setdefault((one.verb, fold(one.entry.name)), one)
    return tuple(found.values())


def granted(combatant: Combatant) -> Iterator[Usable]:
    """The `actions` of its effects, the latest first. A lasting entry's `again` is among them."""
    for effect in reversed(combatant.effects):
        for action in effect.actions:
            yield Usable(action, "effect", effect.id)
        if effect.escape is not None:
            yield Usable(_escape(effect), "effect", effect.id)


def _escape(effect: Effect) -> Weapon:
    """The check that ends an effect with an `escape`."""
    check = Node(
        "check",
        on_user=True,
        ability="strength",
        skill="Athletics",
        alternative="Acrobatics",
        dc=effect.escape,
        otherwise=(Node("end", conditions=(effect.id,)),),
    )
    return Weapon("Escape", feature=True, affects="self", nodes=(check,))


def own(creature: Creature) -> Iterator[Usable]:
    for entry in creature.repertoire:
        if entry.is_spell:
            yield Usable(entry, "spell")
        elif _is_used(entry):
            yield Usable(entry, "feature")


def _is_used(feature: Weapon) -> bool:
    """One with only bonuses, triggers or text holds at all times."""
    does = feature.nodes or feature.options or feature.damage or feature.healing or feature.save
    spends = (feature.cost or feature.level) and not any(trigger.cost for trigger in feature.triggers)
    return bool(
        does or spends or feature.on or feature.again or feature.duration or feature.takes != "action"
    )


def why_not(rules: Ruleset, fight: Fight, combatant: Combatant, entry: Weapon) -> str:
    """What stands in the way of a use, whatever its target and whatever is said of it."""
    if lack := payments.lack(rules, combatant, entry):
        return lack.message
    if entry.once_a_turn and (combatant.id, entry.name) in fight.spent_this_turn and fight.phase == "running":
        return f"{entry.name} can be used only once a turn."
    tests = (test for test in entry.requires if not entry.on and not _DEPENDS_ON_THE_USE.search(test))
    test = predicates.failing(tests, About(rules, fight, combatant, entry=entry))
    return payments.unmet(entry, test) if test else ""


def standard(rules: Ruleset, fight: Fight, combatant: Combatant) -> Iterator[Usable]:
    """The standard actions that this combatant has. An attack of its own takes the place of one."""
    creature = combatant.creature
    edition = creature.edition or fight.settings.get("edition", "")
    for entry in _standard(rules, edition, tuple(creature.abilities.items()), creature.proficiency_bonus):
        is_apt = all(map(combatant.has, needed_conditions(entry))) and not creature.weapon(entry.name)
        if all(economy.holds(combatant, name) for name in entry.cost) and is_apt:
            yield Usable(entry, "standard")


def needed_conditions(entry: Weapon) -> list[str]:
    return [test.removeprefix("has ") for test in entry.requires if test.startswith("has ")]


def is_for_everyone(entry: Weapon) -> bool:
    """Other standard actions are only for those who carry their supply, or bear their condition."""
    return not entry.cost and not needed_conditions(entry)


def supplies(rules: Ruleset) -> list[str]:
    """Those that standard actions spend."""
    return [name for entry in standard_definitions(rules) for name in entry.cost]


@memoized
def _standard(
    rules: Ruleset, edition: str, abilities: tuple[tuple[str, int], ...], proficiency: int
) -> tuple[Weapon, ...]:
    user = Creature("", abilities=dict(abilities), proficiency_bonus=proficiency)
    return tuple(building.with_own_numbers(entry, user) for entry in standard_definitions(rules, edition))


def standard_definitions(rules: Ruleset, edition: str = "") -> Iterator[Weapon]:
    for document in rules.catalog.listed("standard", edition) if rules.catalog else ():
        if entry := entry_fields.definition(rules, "standard", document["name"], edition):
            yield entry
