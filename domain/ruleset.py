"""The seam: all that a rule system tells the engine, as data and small functions."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal

from domain.creatures import Creature, Defense, Weapon
from domain.dice import Plan
from domain.events import DamageTaken, Portion
from domain.fields import Field
from domain.rolls import Roll
from domain.situation import Blow, Situation
from domain.state import Armor, Combatant, Fight, Outcome, SaveCall

if TYPE_CHECKING:
    from domain.play import Play
    from domain.procedures import Procedure

OffTurn = Literal["no", "opportunity", "reaction", "legendary", "lair"]


@dataclass(frozen=True)
class Condition:
    """What the engine needs to know of a condition. Its effect on rolls is the system's affair."""

    about: str
    incapacitates: bool = False
    levels_add: bool = False


@dataclass(frozen=True)
class Pool:
    """A number that a creature carries. A `tally` counts up from 0, and is shown once it has."""

    label: str
    maximum: int | None
    rest: Literal["short", "long"] = "long"
    spendable: bool = False
    tally: bool = False

    @property
    def start(self) -> int:
        return 0 if self.tally else self.maximum or 0


@dataclass(frozen=True)
class Verdict:
    outcome: Outcome
    reason: str = ""


def _nothing(*_: object) -> None:
    return None


def counters(creature: Creature) -> dict[str, Pool]:
    return {
        name: Pool(name.replace("_", " "), counter.maximum, counter.rest, spendable=True)
        for name, counter in creature.counters.items()
    }


@dataclass(frozen=True, eq=False, kw_only=True)
class Ruleset:
    """A function that takes a `Play` may emit events and refuse. The others only work things out,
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

    # Its creatures. `absorbs` are the pools that damage takes before hit points, in order.
    prepare: Callable[[Creature], Creature] = lambda creature: creature
    pools: Callable[[Creature], Mapping[str, Pool]] = counters
    absorbs: tuple[str, ...] = ()
    cost_pool: str = ""
    max_hit_points: Callable[[Combatant], int | None] = lambda combatant: combatant.max_hit_points
    armor: Callable[[Combatant], tuple[Armor, ...]]
    initiative_roll: Callable[[Combatant], Plan]
    lair_owner: Callable[[Fight], Combatant | None] = _nothing

    # Its attacks, in the order that they are called.
    off_turn: Callable[[Weapon], OffTurn]
    weapon_cost: Callable[[Weapon], Mapping[str, int]] = lambda weapon: weapon.cost
    weapon_tags: Callable[[Weapon], tuple[str, ...]] = lambda weapon: weapon.properties
    long_range: Callable[[Situation], int | None] = _nothing
    check_attack: Callable[["Play", Situation], None]
    pay_for_attack: Callable[["Play", Situation, bool], None]
    defenses_before_roll: Callable[[Situation], tuple[Defense, ...]]
    pay_for_defense: Callable[["Play", Combatant, Defense], None]
    attack_roll: Callable[[Situation], Plan]
    attack_armor: Callable[[Situation], Armor | None]
    judge: Callable[[Situation, Roll, bool], Verdict]
    defenses_after_hit: Callable[[Situation], tuple[Defense, ...]] = lambda _: ()
    damage_roll: Callable[[Situation], Plan]
    critical_damage: Callable[[Situation, Plan], Plan]
    healing_roll: Callable[[Situation], Plan]
    qualities: Callable[[Weapon], tuple[str, ...]]

    # Its saves. `save_roll` gives the reason, in place of a roll, where a save fails by itself.
    save_call: Callable[[Situation, SaveCall], SaveCall]
    save_roll: Callable[[Combatant, SaveCall], Plan | str]

    # What follows. `after_change` runs when a combatant's hit points or conditions have changed.
    mitigate: Callable[[Blow, str, int], Portion]
    after_damage: Callable[["Play", Blow, DamageTaken], None] = _nothing
    after_change: Callable[["Play", str], None] = _nothing
    turn_started: Callable[["Play", str], None] = _nothing
    after_long_rest: Callable[["Play", str], None] = _nothing

    # Its own procedures. One with the name of the engine's takes its place.
    procedures: tuple["Procedure", ...] = ()

    def hindrance(self, combatant: Combatant) -> str:
        """What keeps this combatant from acting and reacting, if anything."""
        for effect in combatant.effects:
            if (condition := self.conditions.get(effect.name)) and condition.incapacitates:
                return effect.name
        return "defeated" if combatant.defeated else ""
