"""A creature's stat block, as it is copied into a fight. Dice stay text, as they were written."""

from collections.abc import Iterable
from typing import Literal

from domain import limits
from domain.base import Data, Document
from domain.dice import expressions

Side = Literal["players", "allies", "enemies"]
Economy = Literal["action", "bonus-action", "reaction", "interaction", "free", "attack"]
"""`attack` is one attack of the Attack action."""

RollScope = Literal["attack", "weapon-attack", "damage", "save", "check", "dc", "armor-class", "initiative"]
"""`attack` is any attack roll. `weapon-attack` is any attack with a weapon, rolled or not."""

Scope = Literal[
    RollScope,
    "healing",
    "healing-taken",
    "attack-against",
    "damage-against",
    "save-against",
    "damage-taken",
    "max-hit-points",
    "condition",
    "attacks",
    "actions",
    "reactions",
    "casting",
]

NodeKind = Literal[
    "attack",
    "save",
    "check",
    "damage",
    "heal",
    "temp-hit-points",
    "effect",
    "end",
    "restore",
    "revive",
    "overcome",
    "roll",
    "remark",
    "summon",
    "transform",
    "counter",
    "reroll",
]
Affects = Literal["", "foe", "friend", "any", "self"]
Section = Literal["trait", "action", "bonus-action", "reaction", "legendary", "mythic", "lair", "description"]

ABILITIES = ("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma")
SKILLS = {
    "Athletics": "strength",
    **dict.fromkeys(("Acrobatics", "Sleight of Hand", "Stealth"), "dexterity"),
    **dict.fromkeys(("Arcana", "History", "Investigation", "Nature", "Religion"), "intelligence"),
    **dict.fromkeys(("Animal Handling", "Insight", "Medicine", "Perception", "Survival"), "wisdom"),
    **dict.fromkeys(("Deception", "Intimidation", "Performance", "Persuasion"), "charisma"),
}
CHECKS = {ability.capitalize(): ability for ability in ABILITIES} | SKILLS
"""What a check can be of, with its ability."""

MENTAL_ABILITIES = ABILITIES[3:]
PACT_SLOT = "pact_slot"
FORM = "form"
"""The reason that events give for what a change of form changes."""


def slot_pool(level: int) -> str:
    return f"slot_{level}"


class Bonus(Data, frozen=True):
    """A labelled number, dice or advantage, added to some kinds of roll: a fighting style, a blessing.

    It applies `when` its tests hold. `does` names another change than adding. One that is `listed` is already
    part of any total that the stat block gives.
    """

    name: str
    amount: str = ""
    to: tuple[Scope, ...] = ("attack",)
    advantage: int = 0
    disadvantage: int = 0
    when: tuple[str, ...] = ()
    does: str = ""
    listed: bool = False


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


class Node(Data, frozen=True, cache_hash=True):
    """One thing that an activity does to each target or, `on_user`, to whoever uses it.

    The nodes under `then` follow an attack's hit, or a failed save or check, and those under `otherwise`
    a miss or a success. Each step of the entry's scaling adds `more` to the `dice`. A `dc` is text only
    while it is a formula.
    """

    kind: NodeKind
    dice: str = ""
    damage_type: str = ""
    more: str = ""
    on_user: bool = False
    ability: str = ""
    skill: str = ""
    alternative: str = ""
    contest: tuple[str, ...] = ()
    dc: int | str | None = None
    half: bool = True
    full: bool = False
    condition: str = ""
    rounds: int | None = None
    repeat: bool = False
    bonuses: tuple[Bonus, ...] = ()
    then: "tuple[Node, ...]" = ()
    otherwise: "tuple[Node, ...]" = ()
    when: tuple[str, ...] = ()
    duration: str = ""
    until: tuple[str, ...] = ()
    escape: str = ""
    once: bool = False
    triggers: "tuple[Trigger, ...]" = ()
    actions: "tuple[Weapon, ...]" = ()
    conditions: tuple[str, ...] = ()
    pool: str = ""
    beyond: bool = False
    shared: bool = False
    creature: str = ""
    forms: tuple[str, ...] = ()
    keeps: tuple[str, ...] = ()
    temporary: bool = False
    stat_block: "Creature | None" = None
    text: str = ""
    refund: bool = False
    levels: int | None = None


class Trigger(Data, frozen=True, cache_hash=True):
    """Nodes that are performed by themselves, `on` a moment of their bearer's. `cost` names a pool."""

    on: str
    nodes: tuple[Node, ...] = ()
    when: tuple[str, ...] = ()
    target: Literal["self", "other", "source", "near"] = "self"
    once_a_turn: bool = False
    cost: str = ""


class Variant(Data, frozen=True):
    """One of an entry's `options`. What it gives takes the place of the entry's own.

    `uses` is its share of the entry's uses, which are then spent option by option.
    """

    name: str
    nodes: tuple[Node, ...] = ()
    takes: Economy | None = None
    cost: dict[str, int] = {}
    targets: str = ""
    affects: Affects = ""
    duration: str = ""
    area: str = ""
    again: "Weapon | None" = None
    uses: str = ""


class Scaling(Data, frozen=True):
    """What an activity grows with: one step for each point or, if they are listed, `at` these values."""

    by: Literal["level", "cost"]
    at: tuple[int, ...] = ()


class Weapon(Data, frozen=True):
    """An entry under `attacks`, `spells` or `features`, as it is written and stored.

    One with a `level` above 0 spends a slot. Once it is used, `slot` and `option` say how it was.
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
    feature: bool = False
    level: int | None = None
    slot: int | None = None
    school: str = ""
    ritual: bool = False
    casting_time: str = ""
    at_will: bool = False
    uses: str = ""
    rest: Literal["short", "long"] = "long"
    short: int = 0
    long: str = ""
    pool: str = ""
    duration: str = ""
    targets: str = ""
    affects: Affects = ""
    times: str = ""
    options: tuple[Variant, ...] = ()
    option: str = ""
    again: "Weapon | None" = None
    requires: tuple[str, ...] = ()
    once_a_turn: bool = False
    on: str = ""
    triggers: tuple[Trigger, ...] = ()
    scale: dict[str, dict[str, str]] = {}
    left: str = ""
    spell: str = ""
    complete_damage: bool | None = None
    in_multiattack: int = 0

    def __hash__(self) -> int:
        """A weapon is a key of caches, and its maps cannot be hashed. Equality still compares every field."""
        return hash((self.name, self.damage, self.to_hit, self.notes, self.save, self.nodes))

    @property
    def has_complete_damage(self) -> bool:
        """Whether `damage` already holds the creature's own bonuses. It does by default beside `to_hit`."""
        return self.to_hit is not None if self.complete_damage is None else self.complete_damage

    @property
    def is_attack_entry(self) -> bool:
        """Whether it is listed under `attacks`."""
        return self.level is None and not self.feature

    @property
    def is_spell(self) -> bool:
        """Whether to use it is to cast a spell. A feature with a `level` only spends a slot."""
        return self.level is not None and not self.feature

    @property
    def option_names(self) -> list[str]:
        """An entry with no options has one way to be used, with no name."""
        return [variant.name for variant in self.options] or [""]

    @property
    def moments(self) -> list[str]:
        """Those at which it is chosen."""
        return self.on.split(", ") if self.on else []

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
    """One that a long `rest` refills may also get `short` uses back from a short one.

    With `long`, even a long rest gives back only so many.
    """

    maximum: int
    rest: Literal["short", "long"] = "long"
    short: int = 0
    long: int = 0


class Passage(Data, frozen=True):
    """An entry under `texts`: a part of the stat block that is read, and not rolled."""

    section: Section
    name: str = ""
    text: str = ""


class Creature(Data, frozen=True):
    """`fields`, here and on a weapon, holds what the rule system adds.

    `spells` and `own_features` are as they were written; a spell with no level only refers to a definition.
    `repertoire` has a copy of each spell's and feature's definition, with this creature's numbers.
    `derived` names the fields, and the attacks, that its classes and features filled in. `stated` names those
    that were written as their defaults, which its classes therefore leave alone. `portrait` is the id of a
    picture that its table stores.
    """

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
    edition: str = ""
    classes: dict[str, int] = {}
    subclass: tuple[str, ...] = ()
    species: str = ""
    masteries: tuple[str, ...] = ()
    own_features: tuple[Weapon, ...] = ()
    spells: tuple[Weapon, ...] = ()
    spell_slots: tuple[int, ...] = ()
    pact_slots: int = 0
    pact_level: int = 0
    spell_ability: str = ""
    spell_dc: int | None = None
    spell_attack: int | None = None
    caster_level: int | None = None
    repertoire: tuple[Weapon, ...] = ()
    derived: tuple[str, ...] = ()
    stated: tuple[str, ...] = ()
    portrait: str = ""

    def __hash__(self) -> int:
        """An effect or a node that holds a stat block is a key of caches. Equality compares every field."""
        return hash(self.name)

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
