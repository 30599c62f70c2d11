"""A creature's stat block, as it is copied into a fight. Dice stay text, as they were written."""

from collections.abc import Iterable
from typing import Literal

from domain import limits
from domain.base import Data, Document
from domain.dice import expressions

Side = Literal["players", "allies", "enemies"]
Economy = Literal["action", "bonus-action", "reaction", "interaction", "free"]
Scope = Literal["attack", "weapon-attack", "damage", "save", "check", "dc", "armor-class", "initiative"]
"""`attack` is any attack roll. `weapon-attack` is any attack with a weapon, rolled or not."""

NodeKind = Literal["attack", "save", "check", "damage", "heal", "temp-hit-points", "effect"]
Section = Literal["trait", "action", "bonus-action", "reaction", "legendary", "mythic", "lair", "description"]

ABILITIES = ("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma")


class Bonus(Data, frozen=True):
    """A labelled number, dice or advantage, added to some kinds of roll: a fighting style, a blessing."""

    name: str
    amount: str = ""
    to: tuple[Scope, ...] = ("attack",)
    advantage: int = 0
    disadvantage: int = 0


class Resistance(Data, frozen=True):
    """A damage type in a resistance, immunity or vulnerability, `unless` the damage has such a quality."""

    type: str
    unless: tuple[str, ...] = ()


class Save(Data, frozen=True):
    """The save that an attack calls for, and what failing it brings.

    A success takes `half` of the damage, or none, or, where it only averts the condition, the `full`.
    """

    ability: str = "dexterity"
    dc: int | None = None
    half: bool = True
    full: bool = False
    damage: str = ""
    damage_type: str = ""
    condition: str = ""
    rounds: int | None = None
    repeat: bool = False


class Node(Data, frozen=True):
    """One thing that an activity does to each target or, `on_user`, to whoever uses it.

    The nodes under `then` follow an attack's hit, or a failed save or check. Each step of the
    entry's scaling adds `more` to the `dice`.
    """

    kind: NodeKind
    dice: str = ""
    damage_type: str = ""
    more: str = ""
    on_user: bool = False
    ability: str = ""
    skill: str = ""
    dc: int | None = None
    half: bool = True
    full: bool = False
    condition: str = ""
    rounds: int | None = None
    repeat: bool = False
    bonuses: tuple[Bonus, ...] = ()
    then: "tuple[Node, ...]" = ()


class Scaling(Data, frozen=True):
    """What an activity grows with: one step for each point or, if they are listed, `at` these values."""

    by: Literal["level", "cost"]
    at: tuple[int, ...] = ()


class Weapon(Data, frozen=True):
    """An entry under `attacks`: a weapon, a bite, a breath or a spell, as it is written and stored.

    What it does, damage included, is asked of `activities.activity_of`.
    Only its ammunition makes it `target_optional`: a flare can be loosed into the sky.
    """

    name: str
    damage: str = ""
    damage_type: str = ""
    to_hit: int | None = None
    ability: str = ""
    proficient: bool = True
    magic: int = 0
    properties: tuple[str, ...] = ()
    bonuses: tuple[Bonus, ...] = ()
    reach: int | None = None
    range: tuple[int, ...] = ()
    ammo: str = ""
    capacity: int | None = None
    save: Save | None = None
    area: str = ""
    healing: str = ""
    takes: Economy = "action"
    reload_takes: Economy = "action"
    reload_actions: int = 1
    cost: dict[str, int] = {}
    concentration: bool = False
    target_optional: bool = False
    notes: str = ""
    fields: Document = {}
    nodes: tuple[Node, ...] = ()
    scaling: Scaling | None = None

    def __hash__(self) -> int:
        """A weapon is a key of caches, and its maps cannot be hashed. Equality still compares every field."""
        return hash((self.name, self.damage, self.to_hit, self.notes, self.save, self.nodes))

    @property
    def shoots(self) -> bool:
        """Whether it is never a melee weapon."""
        only_range = bool(self.range) and self.reach is None and "thrown" not in self.properties
        return only_range or "ranged" in self.properties


class Defense(Data, frozen=True):
    """Something that a target may switch on against an attack."""

    name: str
    against: tuple[str, ...] = ()
    cost: dict[str, int] = {}
    armor_class: int = 0
    grants: Literal["", "disadvantage", "resistance", "immunity"] = ""
    lasting: bool = False


class Counter(Data, frozen=True):
    maximum: int
    rest: Literal["short", "long"] = "long"


class Passage(Data, frozen=True):
    """An entry under `texts`: a part of the stat block that is read, and not rolled."""

    section: Section
    name: str = ""
    text: str = ""


class Creature(Data, frozen=True):
    """`fields`, here and on a weapon, holds what the rule system adds."""

    name: str
    side: Side = "enemies"
    alias: str = ""
    group: str = ""
    initiative: int | None = None
    initiative_bonus: int | None = None
    armor_class: int | None = None
    hit_points: int | None = None
    hit_dice: str = ""
    abilities: dict[str, int] = {}
    proficiency_bonus: int = 2
    saves: dict[str, int] = {}
    resistances: tuple[Resistance, ...] = ()
    immunities: tuple[Resistance, ...] = ()
    vulnerabilities: tuple[Resistance, ...] = ()
    condition_immunities: tuple[str, ...] = ()
    features: tuple[str, ...] = ()
    bonuses: tuple[Bonus, ...] = ()
    attacks: tuple[Weapon, ...] = ()
    attacks_per_action: int = 1
    wielding: tuple[str, ...] | None = None
    defenses: tuple[Defense, ...] = ()
    supplies: dict[str, int] = {}
    counters: dict[str, Counter] = {}
    notes: str = ""
    fields: Document = {}
    size: str = ""
    type: str = ""
    tags: str = ""
    alignment: str = ""
    challenge: str = ""
    experience: int | None = None
    level: int | None = None
    source: str = ""
    armor_notes: str = ""
    speed: str = ""
    senses: str = ""
    languages: str = ""
    gear: str = ""
    skills: dict[str, int] = {}
    texts: tuple[Passage, ...] = ()

    def modifier(self, ability: str) -> int:
        return (self.abilities.get(ability, 10) - 10) // 2

    @property
    def weapons(self) -> tuple[Weapon, ...]:
        """A creature with no listed attack still has one; its damage is asked for."""
        return self.attacks or (Weapon("Attack"),)

    def weapon(self, name: str) -> Weapon | None:
        return next((weapon for weapon in self.weapons if weapon.name == name), None)


class Arrival(Data, frozen=True):
    """A creature, and how it enters a fight."""

    creature: Creature
    count: int = 1
    hidden: bool = False
    surprised: bool = False
    reinforcement: bool = False


def usual_hit_points(creature: Creature) -> int | None:
    if creature.hit_points is not None or not creature.hit_dice:
        return creature.hit_points
    return min(limits.NUMBER, max(1, expressions.average(expressions.parse(creature.hit_dice))))


def rating(words: Iterable[str], name: str) -> int:
    """The sum of a numbered property or feature, such as `accurate 2`."""
    return sum(int(word.split()[1]) for word in words if word.startswith(f"{name} "))
