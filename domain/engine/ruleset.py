"""A rule system, as the engine knows it."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, Generic, Literal

from typing_extensions import TypeVar

from domain.base import Document
from domain.dice import chances
from domain.dice.expressions import Plan, flat
from domain.dice.rolls import Roll
from domain.engine import bonuses, modifiers
from domain.engine.catalog import Catalog
from domain.engine.collector import Condition, Declarations
from domain.engine.modifiers import D20Test
from domain.engine.situation import Situation
from domain.engine.steps import Steps
from domain.fields import Field
from domain.model.creatures import Creature, Defense, Weapon
from domain.model.state import (
    CONCENTRATING,
    DEAD,
    READIED,
    SURPRISED,
    Combatant,
    Effect,
    Fight,
    Option,
    RollInput,
    SaveCall,
)
from domain.names import exactly

D = TypeVar("D", default=Any)
"""The `Decision` given to a system's functions. A decision holds its rule system, hence the variable."""


COMMON_CONDITIONS = {
    SURPRISED: Condition(
        "No actions or reactions until its first turn ends.", incapacitates=True, fleeting=True
    ),
    CONCENTRATING: Condition("Holds effects, which end with it."),
    READIED: Condition("May attack out of turn, with its reaction.", fleeting=True),
    DEAD: Condition("Out of the fight.", incapacitates=True),
}
"""The conditions that the engine itself lays, so every system has them."""


@dataclass(frozen=True)
class Move(Generic[D]):
    """Something that only this system lets a combatant do: `do NAME`.

    `make` gets the actor, the targets, the chosen option and what was typed of a roll. `chosen` gives
    the option that is in force, for a move that makes a standing choice. A forecast makes the move on the
    actor itself, with its first option, if its `gain` in hit points is the best on offer.
    """

    name: str
    label: str
    about: str
    make: Callable[[D, Combatant, list[Combatant], str, RollInput], None]
    offered: Callable[[Fight, Combatant], bool] = lambda fight, combatant: True
    targets: Literal["none", "one", "many"] = "none"
    options: tuple[Option, ...] = ()
    chosen: Callable[[Combatant], str] = lambda combatant: ""
    dm_only: bool = False
    gain: Callable[[Fight, Combatant], float] | None = None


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


@dataclass(frozen=True)
class Dying(Generic[D]):
    """What the rules bring about at 0 hit points, which a correction has to work out again.

    `conditions` and `tallies` come and go with hit points. A death save is logged under `save_title`, with
    the words that `save_result` gives for its roll, and `after_save` applies that result to one who is dying.
    `failures_left` is how many more failed saves kill a combatant, or 0 if it is not dying.
    """

    conditions: tuple[str, ...] = ()
    tallies: tuple[str, ...] = ()
    save_title: str = ""
    save_result: Callable[[Plan, Roll], str] = lambda *_: ""
    after_save: Callable[[D, str, str], None] = lambda *_: None
    failures_left: Callable[[Combatant], int] = lambda _: 0

    def brings(self, effect: Effect) -> bool:
        plain = effect == Effect(effect.id, effect.name, note=effect.note)
        return plain and effect.name in (DEAD, *self.conditions)


@dataclass(frozen=True, eq=False, kw_only=True)
class Ruleset(Declarations, Generic[D]):
    """A system's declarations, its words, and the few things of which it has exactly one."""

    name: str
    title: str

    damage_types: tuple[str, ...]
    any_damage_type: bool = False
    settings: tuple[Field, ...] = ()
    creature_fields: tuple[Field, ...] = ()
    attack_fields: tuple[Field, ...] = ()
    hit_points_name: str = "hit points"
    reach_unit: str = " ft"
    armory: tuple[Document, ...] = ()
    catalog: Catalog | None = None
    moves: tuple[Move[D], ...] = ()
    # The optional attack flags that it accepts, of "offhand", "approach" and "charge".
    own_flags: tuple[str, ...] = ()
    # The pools that damage takes before hit points, in order.
    absorbs: tuple[str, ...] = ()
    cost_pool: str = ""
    # The creature fields that players learn along with an armour class.
    armor_fields: tuple[str, ...] = ()
    # The systems whose creatures can join its fights as they are.
    borrows_from: tuple[str, ...] = ()
    budget: Budget | None = None
    dying: Dying[D] = Dying()
    # A procedure with the name of one of the engine's takes its place.
    procedures: tuple[Steps[Any, D, Any], ...] = ()

    # How it reads an attack's d20.
    edges_stack: bool = False
    read_roll: Callable[[Roll], Roll] = lambda roll: roll
    roll_chances: Callable[[Plan], Iterable[tuple[Roll, Fraction]]] = chances.of_d20_roll

    # What attacks and defences take of a turn.
    pay_for_attack: Callable[[D, Situation, bool], None]
    pay_for_defense: Callable[[D, Combatant, Defense], None]

    # How weapons are held, aimed and loaded.
    hands: Callable[[list[Weapon]], list[Weapon]] = lambda weapons: weapons
    long_range: Callable[[Situation], int | None] = lambda _: None
    ammunition: Mapping[str, str] = field(default_factory=dict)
    ammunition_aliases: Mapping[str, str] = field(default_factory=dict)
    ammo_for: Callable[[Combatant, Weapon], tuple[str, ...]] = lambda *_: ()
    with_ammo: Callable[[Situation], Weapon] | None = None
    starts_loading: Callable[[D, Combatant, Weapon, str], bool] = lambda *_: False

    # The hooks that the engine and the screens ask, as methods. A system declares rules on them.
    prepare = modifiers.STAT_BLOCK
    pools = modifiers.POOLS
    max_hit_points = modifiers.MAX_HIT_POINTS
    armor = modifiers.ARMOR
    as_wielded = modifiers.AS_WIELDED
    off_turn = modifiers.OFF_TURN
    weapon_cost = modifiers.COST
    weapon_tags = modifiers.TAGS
    qualities = modifiers.QUALITIES
    attack_flags = modifiers.FLAGS
    words = modifiers.WORDS
    blocked = modifiers.BLOCKED
    untimely = modifiers.UNTIMELY
    fires_at_once = modifiers.FIRES_AT_ONCE
    edges_without_roll = modifiers.EDGES_WITHOUT_ROLL
    defenses_before_roll = modifiers.DEFENSES_BEFORE_ROLL
    attack_roll = modifiers.ATTACK
    attack_armor = modifiers.ATTACK_ARMOR
    judge = modifiers.VERDICT
    defenses_after_hit = modifiers.DEFENSES_AFTER_HIT
    damage_roll = modifiers.DAMAGE
    other_dice = modifiers.OTHER_DICE
    damage_on_miss = modifiers.MISS_DAMAGE
    extra_damage = modifiers.EXTRA_DAMAGE
    healing_roll = modifiers.HEALING
    save_call = modifiers.SAVE_CALL
    mitigate = modifiers.DAMAGE_TAKEN

    def save_roll(self, fight: Fight, combatant: Combatant, call: SaveCall) -> Plan | str:
        """The roll or, where the save needs none, the reason."""
        test = self.test_for(fight, combatant, call)
        reason = "" if call.check else modifiers.SAVE_FAILS(self, test)
        reason = reason or bonuses.foregone(bonuses.on_roll_for(self, test))
        return reason or (modifiers.CHECK if call.check else modifiers.SAVE)(self, test)

    def test_for(self, fight: Fight, combatant: Combatant, call: SaveCall) -> D20Test:
        """A check uses a listed skill's bonus, as a save uses a listed save's."""
        if call.check:
            skill = exactly(call.check, combatant.creature.skills)
            listed = flat(combatant.creature.skills[skill], skill) if skill else None
        else:
            bonus = combatant.creature.saves.get(call.ability)
            listed = None if bonus is None else flat(bonus, f"{call.ability[:3].upper()} save")
        return D20Test(fight, combatant, call.ability, listed, call)

    def starting_pools(self, creature: Creature) -> dict[str, int]:
        return {name: pool.start for name, pool in self.pools(creature).items()}

    def initiative_roll(self, fight: Fight, combatant: Combatant) -> Plan:
        return modifiers.INITIATIVE(self, self.initiative_test(fight, combatant))

    def initiative_test(self, fight: Fight, combatant: Combatant) -> D20Test:
        bonus = combatant.creature.initiative_bonus
        listed = None if bonus is None else flat(bonus, "Initiative")
        return D20Test(fight, combatant, "dexterity", listed, scope="initiative")

    def lair_owner(self, fight: Fight) -> Combatant | None:
        """Who acts on the lair's turn. Every command asks, so the loops are plain: generators cost more."""
        for combatant in fight.combatants.values():
            has_lair = combatant.creature.fields.get("lair")
            for weapon in combatant.creature.attacks:
                has_lair = has_lair or weapon.fields.get("lair")
            if has_lair and combatant.place == "present" and not self.hindrance(combatant):
                return combatant
        return None
