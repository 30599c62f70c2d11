"""The hooks that work something out: a roll, a defence, a damage, or a fact about a weapon or a creature.

Their rules change nothing in the fight, so the screens and the odds can ask before anything is rolled.
"""

from collections.abc import Mapping
from typing import Literal, TypeVar

from msgspec.structs import replace

from domain.base import Data
from domain.dice import expressions
from domain.dice.expressions import Plan, Reason, Term, flat
from domain.dice.rolls import Roll
from domain.engine.collector import Declarations, Hook, InPlay, Source, Sum
from domain.engine.situation import NOBODY, IncomingDamage, Situation
from domain.model.creatures import Creature, Defense, Scope, Weapon, slot_pool
from domain.model.events import Portion
from domain.model.state import Armor, Combatant, Fight, Option, Outcome, SaveCall

T = TypeVar("T")
OffTurn = Literal["no", "opportunity", "reaction", "legendary", "lair"]
Addition = int | str | Term | Reason
"""What a rule adds to a roll: a number, dice, "advantage", "disadvantage", or a labelled term or reason."""


class Pool(Data, frozen=True):
    """A number that a creature carries. A `tally` counts up from 0, and is shown once it has.

    `when_empty` says more plainly than its count why nothing can be paid from it. `one_a_turn` names
    what it pays for, if a creature may do that only once on any turn.
    """

    label: str
    maximum: int | None
    rest: Literal["short", "long"] = "long"
    spendable: bool = False
    tally: bool = False
    when_empty: str = ""
    one_a_turn: str = ""
    short: int = 0
    long: int = 0

    def after_rest(self, length: str, left: int) -> int:
        """What a rest leaves in it. `short` and `long` are a `Counter`'s."""
        back = self.long if length == "long" else self.short
        if back:
            return max(left, min(self.start, left + back))
        return self.start if length in ("long", self.rest) else left

    @property
    def start(self) -> int:
        return 0 if self.tally else self.maximum or 0


class Verdict(Data, frozen=True):
    outcome: Outcome
    reason: str = ""


class Passes(str):
    """The reason why a save succeeds with no roll. Any other reason is why it fails."""

    __slots__ = ()


class D20Test(Data, frozen=True):
    """A save, with its `call`, or a check. `listed` is a stat block's bonus, in place of the ability's.

    A death save has no ability. A check also gets the written bonuses of its `scope`.
    """

    fight: Fight
    who: Combatant
    ability: str = ""
    listed: Term | None = None
    call: SaveCall = SaveCall("", (), "", None)
    scope: Scope = "check"


def ability_term(combatant: Combatant, ability: str) -> Term:
    return flat(combatant.creature.modifier(ability), ability[:3].upper())


def in_attack(situation: Situation, *_: object) -> InPlay:
    weapon, scene = situation.weapon, situation.fight.scene
    return InPlay(
        situation.attacker, weapon.properties, situation.target, scene, "target ", bool(weapon.bonuses)
    )


def in_damage(incoming: IncomingDamage, *_: object) -> InPlay:
    if (attack := incoming.situation) is None:
        return InPlay(incoming.target, may_have_bonuses=True)
    weapon, scene = attack.weapon, attack.fight.scene
    return InPlay(
        incoming.target, weapon.properties, attack.attacker, scene, "attacker ", bool(weapon.bonuses)
    )


def in_test(test: D20Test) -> InPlay:
    caller = test.fight.combatants.get(test.call.source, NOBODY)
    return InPlay(test.who, (), caller, test.fight.scene, "attacker ", bool(test.call.bonuses))


def of_combatant(combatant: Combatant, weapon: Weapon | None = None) -> InPlay:
    return InPlay(combatant, weapon.properties if weapon else ())


def of_creature(creature: Creature) -> InPlay:
    return InPlay(replace(NOBODY, creature=creature))


def of_weapon(weapon: Weapon) -> InPlay:
    return InPlay(properties=weapon.properties)


def to_roll(source: Source, plan: Plan, addition: Addition) -> Plan:
    """A term of 0 is left out, so that the log does not list it."""
    if isinstance(addition, int):
        addition = flat(addition, source.label.capitalize())
    elif addition == "advantage" or addition == "disadvantage":
        addition = Reason(source.label, "advantage" if addition == "advantage" else "disadvantage")
    elif isinstance(addition, str):
        for term in expressions.labelled(addition, source.label.capitalize()):
            plan = to_roll(source, plan, term)
        return plan
    if source.secret:
        addition = replace(addition, secret=True)
    if isinstance(addition, Reason):
        return Plan(plan.terms, (*plan.reasons, addition))
    return Plan((*plan.terms, addition), plan.reasons) if addition.sides or addition.number else plan


def to_damage(source: Source, plan: Plan, addition: Addition) -> Plan:
    """Damage that names no type has the weapon's or, if that has none, the type of the term before it."""
    whole, own = to_roll(source, plan, addition), plan.terms[0].type
    kind = own or (plan.terms[-1].type if plan.terms[-1].label else "")
    return Plan((*plan.terms, *expressions.with_type(whole.terms[len(plan.terms) :], kind)), whole.reasons)


def _to_portion(source: Source, portion: Portion, amount: int) -> Portion:
    """The whole table reads a portion's reasons, so a secret source gives none."""
    reason = () if source.secret else (f"{source.label} {amount:+}",)
    return replace(portion, taken=max(0, portion.taken + amount), reasons=(*portion.reasons, *reason))


def _once(_: Source, found: tuple[T, ...], item: T) -> tuple[T, ...]:
    return found if item in found else (*found, item)


def _own_bonus(test: D20Test) -> Plan:
    own = test.listed or ability_term(test.who, test.ability)
    return Plan((own,) if own.number else ())


def _own_damage(situation: Situation) -> Plan:
    activity = situation.activity
    return Plan(expressions.of_type(activity.damage, activity.damage_type))


_SLOT_LABELS = {slot_pool(level): f"level {level} slots" for level in range(1, 10)}


def _counters(creature: Creature) -> dict[str, Pool]:
    return {
        name: Pool(
            _SLOT_LABELS.get(name) or name.replace("_", " "),
            counter.maximum,
            counter.rest,
            spendable=True,
            short=counter.short,
            long=counter.long,
        )
        for name, counter in creature.counters.items()
    }


def _usual_ability(situation: Situation) -> str:
    if situation.activity.is_spell:
        return max(("intelligence", "wisdom", "charisma"), key=situation.attacker.creature.modifier)
    return "dexterity" if situation.weapon.shoots else "strength"


def ability_of(rules: Declarations, situation: Situation) -> str:
    return situation.weapon.ability or ABILITY(rules, situation)


_NOTHING = Plan(())

# Rolls. Only the weapon's own terms of DAMAGE have no label. SAVE_FAILS gives the reason, if it does.
ABILITY: Hook[[Situation], str] = Hook(_usual_ability, in_attack)
ATTACK: Sum[[Situation], Plan, Addition] = Sum(lambda _: _NOTHING, in_attack, to_roll)
DAMAGE: Sum[[Situation], Plan, Addition] = Sum(_own_damage, in_attack, to_damage)
OTHER_DICE: Hook[[Situation], str] = Hook(lambda _: "", in_attack)
MISS_DAMAGE: Hook[[Situation], Plan | None] = Hook(lambda _: None, in_attack)
EXTRA_DAMAGE: Hook[[Situation, Plan], Plan] = Hook(lambda _, plan: plan, in_attack)
FURTHER_DAMAGE: Hook[[Situation, Plan], Plan] = Hook(lambda _, plan: plan, in_attack)
HEALING: Sum[[Situation, Plan], Plan, Addition] = Sum(lambda _, plan: plan, in_attack, to_roll)
SAVE: Sum[[D20Test], Plan, Addition] = Sum(_own_bonus, in_test, to_roll)
SAVE_FAILS: Hook[[D20Test], str] = Hook(lambda _: "", in_test)
SAVE_DC: Sum[[Situation], Plan, Addition] = Sum(lambda _: _NOTHING, in_attack, to_roll)
SAVE_CALL: Hook[[Situation, SaveCall], SaveCall] = Hook(lambda _, call: call, in_attack)
CHECK: Sum[[D20Test], Plan, Addition] = Sum(_own_bonus, in_test, to_roll)
INITIATIVE: Sum[[D20Test], Plan, Addition] = Sum(_own_bonus, in_test, to_roll, CHECK)
VERDICT: Hook[[Situation, Roll, bool], Verdict] = Hook(
    lambda _, __, reaches: Verdict("hit" if reaches else "miss"), in_attack
)

# Defence. ARMOR_CLASS adds to every class among ARMOR, and one attack meets its ATTACK_ARMOR.
ARMOR_CLASS: Sum[[Combatant], Plan, Addition] = Sum(lambda _: _NOTHING, of_combatant, to_roll)
ARMOR: Hook[[Combatant], tuple[Armor, ...]] = Hook(lambda _: (), of_combatant)
ATTACK_ARMOR: Hook[[Situation], Armor | None] = Hook(lambda _: None, in_attack)
DEFENSES_BEFORE_ROLL: Sum[[Situation], tuple[Defense, ...], Defense] = Sum(lambda _: (), in_attack, _once)
DEFENSES_AFTER_HIT: Sum[[Situation], tuple[Defense, ...], Defense] = Sum(lambda _: (), in_attack, _once)

# Damage of one type, on its way to the holder. RESISTANCES are "immunity", "resistance", "vulnerability".
RESISTANCES: Sum[[IncomingDamage, str], tuple[str, ...], str] = Sum(lambda *_: (), in_damage, _once)
DAMAGE_TAKEN: Sum[[IncomingDamage, str, int], Portion, int] = Sum(
    lambda _, kind, amount: Portion(kind, amount, amount), in_damage, _to_portion
)

# Creatures. STAT_BLOCK checks one and fills in its defaults; it runs again after each edit.
STAT_BLOCK: Hook[[Creature], Creature] = Hook(lambda creature: creature, of_creature)
POOLS: Hook[[Creature], Mapping[str, Pool]] = Hook(_counters, of_creature)
MAX_HIT_POINTS: Hook[[Combatant], int | None] = Hook(lambda one: one.max_hit_points, of_combatant)

# Weapons. QUALITIES are what a resistance may make an exception for. BLOCKED gives the reason, if it is.
# WORDS are those that the system lets a user say with `--with`. AS_WIELDED is the entry as bonuses change it.
AS_WIELDED: Hook[[Situation], Weapon] = Hook(lambda situation: situation.weapon, in_attack)
OFF_TURN: Hook[[Weapon], OffTurn] = Hook(lambda _: "no", of_weapon)
COST: Hook[[Weapon], Mapping[str, int]] = Hook(lambda weapon: weapon.cost, of_weapon)
TAGS: Sum[[Weapon], tuple[str, ...], str] = Sum(lambda weapon: weapon.properties, of_weapon, _once)
QUALITIES: Sum[[Weapon], tuple[str, ...], str] = Sum(lambda _: (), of_weapon, _once)
FIRES_AT_ONCE: Hook[[Weapon], bool] = Hook(lambda _: True, of_weapon)
EDGES_WITHOUT_ROLL: Hook[[Weapon], bool] = Hook(lambda _: False, of_weapon)
FLAGS: Sum[[Combatant, Weapon], tuple[Option, ...], Option] = Sum(lambda *_: (), of_combatant, _once)
WORDS: Sum[[Combatant, Weapon], tuple[Option, ...], Option] = Sum(lambda *_: (), of_combatant, _once)
BLOCKED: Hook[[Combatant, Weapon], str] = Hook(lambda *_: "", of_combatant)
# Why an entry's button is greyed, for what paying for its time would refuse.
UNTIMELY: Hook[[Combatant, Weapon, Fight], str] = Hook(
    lambda *_: "", lambda who, entry, _: of_combatant(who, entry)
)
