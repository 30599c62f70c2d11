"""The seam: all that a rule system tells the engine, as data and small functions."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import TYPE_CHECKING, Any, Literal

from domain.base import Data, Document
from domain.dice import chances
from domain.dice.expressions import Plan
from domain.dice.rolls import Roll
from domain.engine.situation import IncomingDamage, Situation
from domain.fields import Field
from domain.model.creatures import Creature, Defense, Weapon
from domain.model.events import DamageTaken, Portion
from domain.model.state import (
    CONCENTRATING,
    DEAD,
    READIED,
    SURPRISED,
    Armor,
    Combatant,
    Effect,
    Fight,
    Option,
    Outcome,
    RollInput,
    SaveCall,
)

if TYPE_CHECKING:
    from domain.engine.decision import Decision
    from domain.engine.procedures import Procedure

OffTurn = Literal["no", "opportunity", "reaction", "legendary", "lair"]


@dataclass(frozen=True)
class Condition:
    """What the engine needs to know of a condition. Its effect on rolls is the system's affair.

    One that `needs_source` has a rule that turns on who laid it, as a grapple does.
    One that is `fleeting` ends with the fight, even without a duration.
    """

    about: str
    incapacitates: bool = False
    levels_add: bool = False
    fleeting: bool = False
    wards_off: tuple[str, ...] = ()
    needs_source: bool = False


COMMON_CONDITIONS = {
    SURPRISED: Condition(
        "No actions or reactions until its first turn ends.", incapacitates=True, fleeting=True
    ),
    CONCENTRATING: Condition("Holds effects, which end with it."),
    READIED: Condition("May attack out of turn, with its reaction.", fleeting=True),
    DEAD: Condition("Out of the fight.", incapacitates=True),
}
"""Those that the engine lays, which every system has."""


@dataclass(frozen=True)
class Pool:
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

    @property
    def start(self) -> int:
        return 0 if self.tally else self.maximum or 0


class Verdict(Data, frozen=True):
    outcome: Outcome
    reason: str = ""


@dataclass(frozen=True)
class Move:
    """Something that only this system lets a combatant do: `do NAME`.

    `make` gets the actor, the targets, the chosen option and what was typed of a roll. `chosen` gives
    the option that is in force, for a move that makes a standing choice.
    """

    name: str
    label: str
    about: str
    make: Callable[["Decision", Combatant, list[Combatant], str, RollInput], None]
    offered: Callable[[Fight, Combatant], bool] = lambda fight, combatant: True
    targets: Literal["none", "one", "many"] = "none"
    options: tuple[Option, ...] = ()
    chosen: Callable[[Combatant], str] = lambda combatant: ""
    dm_only: bool = False


@dataclass(frozen=True)
class Budget:
    """How a system rates a fight: the points that its enemies are `worth`, against what its characters
    can `bear` at each of the `grades`. In place of a figure, either gives the name of what it lacks.
    """

    grades: tuple[str, ...]
    unit: str
    worth: Callable[[Creature], int | str]
    bear: Callable[[Creature], tuple[int, ...] | str]
    credit: str


def _nothing(*_: object) -> None:
    return None


@dataclass(frozen=True)
class Dying:
    """What the rules bring about at 0 hit points, which a correction has to work out again.

    `conditions` and `tallies` come and go with hit points. A death save is logged under `save_title`, with
    the words that `save_result` gives for its roll, and `after_save` applies that result to one who is dying.
    """

    conditions: tuple[str, ...] = ()
    tallies: tuple[str, ...] = ()
    save_title: str = ""
    save_result: Callable[[Plan, Roll], str] = lambda *_: ""
    after_save: Callable[["Decision", str, str], None] = _nothing

    def brings(self, effect: Effect) -> bool:
        plain = effect == Effect(effect.id, effect.name, note=effect.note)
        return plain and effect.name in (DEAD, *self.conditions)


def counters(creature: Creature) -> dict[str, Pool]:
    return {
        name: Pool(name.replace("_", " "), counter.maximum, counter.rest, spendable=True)
        for name, counter in creature.counters.items()
    }


@dataclass(frozen=True, eq=False, kw_only=True, slots=True)
class Ruleset:
    """A function that takes a `Decision` may emit events and refuse. The others only work things out,
    so the screens can show their results before anything is rolled.
    """

    name: str
    title: str

    # Its words. A property or feature listed as "accurate N" takes a number.
    damage_types: tuple[str, ...]
    any_damage_type: bool = False
    conditions: Mapping[str, Condition] = field(default_factory=dict)
    properties: tuple[str, ...] = ()
    features: tuple[str, ...] = ()
    settings: tuple[Field, ...] = ()
    creature_fields: tuple[Field, ...] = ()
    attack_fields: tuple[Field, ...] = ()
    hit_points_name: str = "hit points"
    reach_unit: str = " ft"
    armory: tuple[Document, ...] = ()
    ammunition: Mapping[str, str] = field(default_factory=dict)
    ammunition_aliases: Mapping[str, str] = field(default_factory=dict)
    moves: tuple[Move, ...] = ()

    # Its creatures. `absorbs` are the pools that damage takes before hit points, in order.
    # `armor_fields` are those of its own fields that players learn along with an armour class.
    prepare: Callable[[Creature], Creature] = lambda creature: creature
    pools: Callable[[Creature], Mapping[str, Pool]] = counters
    absorbs: tuple[str, ...] = ()
    cost_pool: str = ""
    max_hit_points: Callable[[Combatant], int | None] = lambda combatant: combatant.max_hit_points
    armor: Callable[[Combatant], tuple[Armor, ...]]
    armor_fields: tuple[str, ...] = ()
    hands: Callable[[list[Weapon]], list[Weapon]] = lambda weapons: weapons
    starts_loading: Callable[["Decision", Combatant, Weapon, str], bool] = lambda *_: False
    initiative_roll: Callable[[Combatant], Plan]
    lair_owner: Callable[[Fight], Combatant | None] = _nothing

    # Its preparation. `borrows_from` names the systems whose creatures can join its fights as they are.
    borrows_from: tuple[str, ...] = ()
    budget: Budget | None = None

    # Its attacks, in the order that they are called.
    off_turn: Callable[[Weapon], OffTurn]
    weapon_cost: Callable[[Weapon], Mapping[str, int]] = lambda weapon: weapon.cost
    weapon_tags: Callable[[Weapon], tuple[str, ...]] = lambda weapon: weapon.properties
    attack_flags: Callable[[Combatant, Weapon], tuple[Option, ...]] = lambda *_: ()
    ammo_for: Callable[[Combatant, Weapon], tuple[str, ...]] = lambda *_: ()
    with_ammo: Callable[[Situation], Weapon] | None = None
    blocked: Callable[[Combatant, Weapon], str] = lambda *_: ""
    fires_at_once: Callable[[Weapon], bool] = lambda weapon: True
    long_range: Callable[[Situation], int | None] = _nothing
    check_attack: Callable[["Decision", Situation], None]
    pay_for_attack: Callable[["Decision", Situation, bool], None]
    defenses_before_roll: Callable[[Situation], tuple[Defense, ...]] = lambda _: ()
    pay_for_defense: Callable[["Decision", Combatant, Defense], None]
    attack_roll: Callable[[Situation], Plan]
    edges_stack: bool = False
    edges_without_roll: Callable[[Weapon], bool] = lambda weapon: False
    read_roll: Callable[[Roll], Roll] = lambda roll: roll
    roll_chances: Callable[[Plan], Iterable[tuple[Roll, Fraction]]] = chances.of_d20_roll
    attack_armor: Callable[[Situation], Armor | None]
    judge: Callable[[Situation, Roll, bool], Verdict]
    defenses_after_hit: Callable[["Ruleset", Situation], tuple[Defense, ...]] = lambda *_: ()
    damage_roll: Callable[[Situation], Plan]
    extra_damage: Callable[[Situation, Plan], Plan] = lambda situation, plan: plan
    healing_roll: Callable[[Situation], Plan]
    qualities: Callable[[Weapon], tuple[str, ...]]

    # Its saves. `save_roll` gives the reason, in place of a roll, where a save fails by itself.
    save_call: Callable[[Situation, SaveCall], SaveCall]
    save_roll: Callable[[Combatant, SaveCall], Plan | str]

    # What follows. `after_change` runs when a combatant's hit points or conditions have changed.
    mitigate: Callable[[IncomingDamage, str, int], Portion]
    after_damage: Callable[["Decision", IncomingDamage, DamageTaken], None] = _nothing
    after_change: Callable[["Decision", str], None] = _nothing
    dying: Dying = Dying()
    after_use: Callable[["Decision", Situation], None] = _nothing
    turn_started: Callable[["Decision", str], None] = _nothing
    fight_ended: Callable[["Decision"], None] = _nothing
    after_long_rest: Callable[["Decision", str], None] = _nothing

    # Its own procedures. One with the name of the engine's takes its place.
    procedures: tuple["Procedure[Any]", ...] = ()

    def is_fleeting(self, condition: str) -> bool:
        return condition in self.conditions and self.conditions[condition].fleeting

    def hindrance(self, combatant: Combatant) -> str:
        """What keeps this combatant from acting and reacting, if anything."""
        for effect in combatant.effects:
            if (condition := self.conditions.get(effect.name)) and condition.incapacitates:
                return effect.name
        return "defeated" if combatant.defeated else ""
