"""Defences, paid from Power before the roll, and the pause for the DM's modifiers."""

from collections import Counter
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from domain.dice import expressions
from domain.dice.expressions import Reason
from domain.engine import modifiers
from domain.engine.collector import Declarations, Source
from domain.engine.decision import Decision
from domain.engine.procedures import NONE, Task
from domain.engine.situation import Situation
from domain.mechanics import economy, offers
from domain.model.activities import activity_of
from domain.model.creatures import Creature, Defense, Resistance, Weapon
from domain.model.events import ArmorClassRevealed, DefenseChosen
from domain.model.state import DM, Combatant, Option
from domain.refusal import Refusal
from domain.rulesets.d20 import damage

PHYSICAL = "physical"
_PHYSICAL_TYPES = (PHYSICAL, "bludgeoning", "impact", "piercing", "slashing")


def _types(word: str) -> tuple[str, ...]:
    return _PHYSICAL_TYPES if word == PHYSICAL else (word,)


def _against(defense: Defense) -> tuple[str, ...]:
    return tuple(kind for word in defense.against for kind in _types(word))


def by_single_types(creature: Creature) -> Creature:
    """The creature with each type that `physical` stands for among its resistances and their like."""

    def spelt_out(entries: Sequence[Resistance]) -> tuple[Resistance, ...]:
        return tuple(replace(entry, type=kind) for entry in entries for kind in _types(entry.type))

    return replace(
        creature,
        resistances=spelt_out(creature.resistances),
        immunities=spelt_out(creature.immunities),
        vulnerabilities=spelt_out(creature.vulnerabilities),
    )


def up_against(situation: Situation, kind: str) -> tuple[Defense, ...]:
    """The target's defences that name this type of damage, and are free or were switched on."""
    free = (defense for defense in situation.target.creature.defenses if not any(defense.cost.values()))
    return tuple(defense for defense in (*situation.attack.defenses, *free) if kind in _against(defense))


def defend(task: Task) -> None:
    decision, situation = task.decision, task.situation()
    target = situation.target
    not_up = (d for d in target.creature.defenses if not _is_still_up(target, d))
    applying = [d for d in not_up if situation.applies(replace(d, against=_against(d)))]
    if situation.attack.roll is not None:
        # The dice are already rolled, so a defence that only adds one would be paid for in vain.
        applying = [d for d in applying if d.armor_class or d.grants == "immunity"]
    chosen = [defense for defense in applying if not any(defense.cost.values())]
    able = not decision.rules.hindrance(target)
    payable = (d for d in applying if not economy.shortfall(decision.rules, target, d.cost))
    paid = {d.name: d for d in payable if able and d not in chosen}
    if paid:
        options, title = offers.options_of({}, [*paid.values()]), "Defend against the attack?"
        about = "You pay now, even if the attack then misses."
        answer = task.ask(target.id, "defense", title, options, several=len(paid) > 1, about=about)
        chosen += (paid[name] for name in answer.choices if name in paid)
        cost: Counter[str] = sum((Counter(d.cost) for d in chosen), Counter())
        if lack := economy.shortfall(decision.rules, target, cost):
            raise Refusal(lack.code, lack.message)
    if paid or chosen:
        decision.emit(DefenseChosen(situation.attack.id, target.id, tuple(chosen)))
    for defense in chosen:
        offers.switch_on(decision, target, defense)
    if decision.fight.settings["public_armor_class"] and target.seen and not target.armor_class_revealed:
        decision.emit(ArmorClassRevealed(target.id))


def _is_still_up(target: Combatant, defense: Defense) -> bool:
    """A lasting bonus was paid for once, and paying again would add nothing."""
    return defense.lasting and not defense.grants and target.has(defense.name.lower())


def pay(decision: Decision, defender: Combatant, defense: Defense) -> None:
    economy.pay(decision, defender.id, defense.cost, defense.name)


def hold_for_dm(task: Task) -> None:
    if task.decision.fight.settings["hold_for_dm"]:
        about = "Add any environmental modifiers or dice first."
        task.ask(DM, "modifiers", "The attack waits for you", (Option(NONE, "Go on"),), about=about)


def declared_types(weapon: Weapon) -> set[str]:
    """A payload only rides on the hit, and declares no type."""
    activity = activity_of(weapon)
    return {term.type for term in expressions.of_type(activity.damage or "0", activity.damage_type)}


def _covered(rules: Declarations, situation: Situation, entries: Sequence[Resistance]) -> list[bool]:
    """For each damage type that the attack declares, whether one of the entries covers it."""
    qualities = modifiers.QUALITIES(rules, situation.weapon)
    return [damage.covers(entries, kind, qualities) for kind in declared_types(situation.weapon)]


def is_immune(rules: Declarations, situation: Situation) -> bool:
    granted = any(defense.grants == "immunity" for defense in situation.attack.defenses)
    return granted or all(_covered(rules, situation, by_single_types(situation.target.creature).immunities))


def reasons(source: Source, situation: Situation) -> Iterator[Reason]:
    """Immunity to only some of an attack's types counts as resistance."""
    creature = by_single_types(situation.target.creature)
    for defense in situation.attack.defenses:
        if defense.grants in ("disadvantage", "resistance"):
            yield Reason(defense.name, "disadvantage")
    immune = _covered(source.rules, situation, creature.immunities)
    if any(_covered(source.rules, situation, creature.resistances)) or (any(immune) and not all(immune)):
        yield Reason("resistance", "disadvantage")
    if any(_covered(source.rules, situation, creature.vulnerabilities)):
        yield Reason("vulnerability", "advantage")
