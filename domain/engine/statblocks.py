"""Reading a creature from a document, by the fields of its rule system."""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import Any, get_args

import msgspec
from msgspec.structs import replace

from domain import fields, limits
from domain.base import Document
from domain.engine import node_fields, vocabulary
from domain.engine.ruleset import Ruleset
from domain.engine.vocabulary import ABILITY, CONDITION, FEET
from domain.fields import (
    BONUS,
    DICE,
    LINE,
    NAME,
    NOTES,
    SWITCH,
    Field,
    Kind,
    choice,
    inside,
    list_of,
    map_of,
    number,
    record,
)
from domain.model.creatures import (
    Arrival,
    Bonus,
    Creature,
    Defense,
    Economy,
    Passage,
    Save,
    Scope,
    Section,
    Side,
    Weapon,
)
from domain.names import exactly, fold, hint, numbered, one_each, unnumbered
from domain.refusal import Refusal, quoted

_NAME = Field("name", NAME, "Name", required=True)
_NOTES = Field("notes", NOTES, "Notes")
_RULESET = Field("ruleset", NAME, "Rule system")
_TAKES = choice("kind of action", *get_args(Economy))
ARRIVAL_FIELDS = (
    Field("count", number(1, limits.COMBATANTS), "How many"),
    Field("hidden", SWITCH, "Hidden"),
    Field("surprised", SWITCH, "Surprised"),
    Field("reinforcement", SWITCH, "Waits as a reinforcement"),
)
_PASSAGE = (
    Field("section", choice("section", *get_args(Section)), "Section", required=True),
    Field("name", NAME, "Name"),
    Field("text", NOTES, "Text"),
)
DESCRIPTIVE_FIELDS = (
    Field("size", NAME, "Size"),
    Field("type", NAME, "Type"),
    Field("tags", LINE, "Tags"),
    Field("alignment", LINE, "Alignment"),
    Field("challenge", vocabulary.CHALLENGE, "Challenge"),
    Field("experience", number(), "Experience points"),
    Field("level", number(1, limits.LEVEL), "Level"),
    Field("source", NAME, "Source"),
    Field("armor_notes", LINE, "Armour"),
    Field("speed", LINE, "Speed"),
    Field("senses", LINE, "Senses"),
    Field("languages", LINE, "Languages"),
    Field("gear", LINE, "Gear"),
    Field("skills", map_of(NAME, BONUS), "Skills"),
    Field("texts", list_of(record(_PASSAGE, Passage)), "Traits and other text"),
)
"""No roll depends on these, but for `senses`, a check's `skills` and the `level` that an entry scales by."""


def _bonuses(rules: Ruleset) -> Field:
    parts = (
        _NAME,
        Field("amount", vocabulary.typed_dice(rules), "Number or dice"),
        Field("advantage", number(0, limits.ITEMS), "Advantage"),
        Field("disadvantage", number(0, limits.ITEMS), "Disadvantage"),
        Field("to", list_of(choice("kind of roll", *get_args(Scope))), "Added to"),
    )
    return Field("bonuses", list_of(record(parts, Bonus)), "Bonuses")


def _damage(rules: Ruleset) -> tuple[Field, ...]:
    return (
        Field("damage", vocabulary.typed_dice(rules), "Damage"),
        Field("damage_type", vocabulary.damage_type(rules), "Damage type"),
    )


@cache
def attack_fields(rules: Ruleset) -> tuple[Field, ...]:
    save = (
        *node_fields.SAVE_FIELDS,
        *_damage(rules),
        Field("condition", CONDITION, "Condition on a failure"),
        *node_fields.DURATION_FIELDS,
    )
    return (
        _NAME,
        *_damage(rules),
        Field("to_hit", BONUS, "To hit"),
        Field("ability", ABILITY, "Ability"),
        Field("proficient", SWITCH, "Proficient"),
        Field("magic", BONUS, "Magic bonus"),
        Field("properties", list_of(vocabulary.keyword("property", tuple(rules.properties))), "Properties"),
        _bonuses(rules),
        Field("reach", FEET, "Reach"),
        Field("range", FEET, "Range"),
        Field("ammo", NAME, "Ammunition"),
        Field("capacity", number(1), "Capacity"),
        Field("reload_takes", _TAKES, "Reloading takes", house=True),
        Field("reload_actions", number(1, 999), "Actions that a reload takes", house=True),
        Field("save", record(save, Save), "Save"),
        Field("area", Kind("text", lambda value: "area" if value is True else NAME.read(value)), "Area"),
        Field("healing", DICE, "Healing"),
        Field("takes", _TAKES, "Takes"),
        Field("cost", vocabulary.cost(rules), "Cost"),
        Field("concentration", SWITCH, "Needs concentration"),
        node_fields.nodes_field(vocabulary.typed_dice(rules), vocabulary.damage_type(rules), _bonuses(rules)),
        node_fields.SCALING,
        _NOTES,
        *rules.attack_fields,
    )


@cache
def creature_fields(rules: Ruleset) -> tuple[Field, ...]:
    either = Kind(
        "choice",
        lambda word: exactly(str(word), ("melee", "ranged")) or vocabulary.damage_type(rules).read(word),
        ("melee", "ranged", *rules.damage_types),
    )
    group = Kind("text", lambda value: value if isinstance(value, bool) else NAME.read(value))
    condition = Kind("choice", CONDITION.read, tuple(rules.conditions))
    weapon_fields = fields.with_defaults(attack_fields(rules), Weapon)
    weapon = Kind("record", lambda value: read_weapon(value, rules), fields=weapon_fields)
    defense = (
        _NAME,
        Field("against", list_of(either), "Against"),
        Field("cost", vocabulary.cost(rules), "Cost"),
        Field("armor_class", BONUS, "Armour class bonus"),
        Field("grants", choice("grant", "disadvantage", "resistance", "immunity"), "Grants"),
        Field("lasting", SWITCH, "Lasts until its next turn"),
    )
    return (
        _NAME,
        Field("side", choice("side", *get_args(Side)), "Side"),
        Field("alias", NAME, "Name that players see"),
        Field("group", group, "Shares a turn with"),
        Field("initiative", BONUS, "Fixed initiative"),
        Field("initiative_bonus", BONUS, "Initiative bonus"),
        Field("armor_class", number(0, limits.BONUS), "Armour class"),
        Field("hit_points", number(), "Hit points"),
        Field("hit_dice", DICE, "Hit dice"),
        Field("abilities", map_of(ABILITY, number(0, limits.BONUS)), "Ability scores"),
        Field("proficiency_bonus", BONUS, "Proficiency bonus"),
        Field("saves", map_of(ABILITY, BONUS), "Save bonuses"),
        Field("resistances", vocabulary.resistances(rules), "Resistances"),
        Field("immunities", vocabulary.resistances(rules, tuple(rules.conditions)), "Immunities"),
        Field("vulnerabilities", vocabulary.resistances(rules), "Vulnerabilities"),
        Field("condition_immunities", list_of(condition), "Condition immunities"),
        Field("features", list_of(vocabulary.keyword("feature", tuple(rules.features))), "Features"),
        _bonuses(rules),
        Field("attacks", list_of(weapon), "Attacks"),
        Field("attacks_per_action", number(1, limits.ITEMS), "Attacks in one action"),
        Field("wielding", list_of(Kind("choice", NAME.read)), "Wielding"),
        Field("defenses", list_of(record(defense, Defense)), "Defences"),
        Field("supplies", map_of(NAME, number()), "Supplies"),
        Field("counters", map_of(NAME, vocabulary.COUNTER), "Counters"),
        _NOTES,
        *rules.creature_fields,
        *DESCRIPTIVE_FIELDS,
    )


def read_arrival(value: Any, rules: Ruleset) -> Arrival:
    values = fields.read_fields(value, (*creature_fields(rules), *ARRIVAL_FIELDS, _RULESET))
    if not exactly(made_for := values.pop("ruleset", rules.name), [rules.name]):
        message = f"{values['name']} is made for {quoted(made_for)}, and this fight plays {rules.name}."
        raise Refusal("invalid", message, path=("ruleset",))
    arrival = _taken(values, ARRIVAL_FIELDS)
    creature = rules.prepare(amended(Creature(values["name"]), values, rules))
    if creature.side != "players" and creature.hit_points is None and not creature.hit_dice:
        raise Refusal("invalid", f'{creature.name} needs "hit_points" or "hit_dice".')
    return Arrival(linked(creature, rules), **arrival)


def _plain(data: Creature | Weapon) -> Document:
    document: Document = msgspec.json.decode(msgspec.json.encode(data))
    own: Document = document.pop("fields", {})
    return document | own


def written_weapon(weapon: Weapon) -> Document:
    document = _plain(weapon)
    if weapon.range:
        document["range"] = "/".join(map(str, weapon.range))
    if weapon.save:
        # Whoever reads a save should not need to know the defaults.
        document["save"] = {"ability": weapon.save.ability} | document["save"] | {"half": weapon.save.half}
    return document


def written(creature: Creature) -> Document:
    """A creature in the form of a file. Reading it gives the same creature."""
    document = _plain(creature)
    for name in ("resistances", "immunities", "vulnerabilities"):
        if entries := getattr(creature, name):
            document[name] = [vocabulary.resistance_words(entry) for entry in entries]
    if creature.attacks:
        document["attacks"] = [written_weapon(weapon) for weapon in creature.attacks]
    return document


def written_arrival(arrival: Arrival) -> Document:
    entering: Document = msgspec.to_builtins(replace(arrival, creature=Creature("")))
    del entering["creature"]
    return entering | written(arrival.creature)


def amended(creature: Creature, values: Document, rules: Ruleset) -> Creature:
    """The creature with these fields, already read, in place of its own."""
    values = dict(values)
    own = {**creature.fields, **_taken(values, rules.creature_fields)}
    if isinstance(values.get("group"), bool):
        values["group"] = unnumbered(creature.name) if values["group"] else ""
    if "immunities" in values:
        # Stat blocks list conditions among the immunities.
        mixed = values["immunities"]
        values["immunities"] = tuple(r for r in mixed if r.type not in rules.conditions)
        conditions = values.get("condition_immunities", creature.condition_immunities)
        values["condition_immunities"] = (*conditions, *(r.type for r in mixed if r.type in rules.conditions))
    return replace(creature, fields=own, **values)


def read_weapon(value: Any, rules: Ruleset) -> Weapon:
    """A weapon's fields, or the name of one in the armoury, or both: `from` names it."""
    if isinstance(value, Weapon):
        return value
    if isinstance(value, str):
        value = {"from": value}
    if isinstance(value, dict) and "from" in value:
        armory = {entry["name"]: entry for entry in rules.armory}
        name = choice("weapon in the armoury", *armory).read(value["from"])
        value = armory[name] | {key: entry for key, entry in value.items() if key != "from"}
    values = fields.read_fields(value, attack_fields(rules))
    reach = values.pop("reach", ())
    if len(reach) > 1:
        values.setdefault("range", reach)
    elif reach:
        values["reach"] = reach[0]
    if values.get("reload_actions", 1) > 1 and "capacity" not in values:
        raise Refusal("invalid", '"reload_actions" needs a "capacity".')
    if "area" in values and "nodes" not in values:
        values.setdefault("save", Save())
    return node_fields.checked(Weapon(fields=_taken(values, rules.attack_fields), **values))


def _taken(values: Document, some: Iterable[Field]) -> Document:
    return {field.name: values.pop(field.name) for field in some if field.name in values}


def linked(creature: Creature, rules: Ruleset) -> Creature:
    """Check the names by which a creature's parts refer to each other, and spell them alike."""
    creature = replace(creature, attacks=_named_apart(creature.attacks))
    counters = (*rules.pools(creature), *filter(None, [rules.cost_pool]))

    def paid(cost: dict[str, int]) -> dict[str, int]:
        with inside("cost"):
            return {_known(name, counters, "counter"): n for name, n in cost.items()}

    attacks: list[Weapon] = []
    for index, weapon in enumerate(creature.attacks):
        with inside("attacks", index):
            ammo = exactly(weapon.ammo, creature.supplies) or weapon.ammo
            attacks.append(replace(weapon, ammo=ammo, cost=paid(weapon.cost)))
    defenses: list[Defense] = []
    for index, defense in enumerate(creature.defenses):
        with inside("defenses", index):
            fields.once(defense.name, ("none", *(other.name for other in defenses)))
            defenses.append(replace(defense, cost=paid(defense.cost)))
    wielding = creature.wielding
    if wielding is not None:
        known = [weapon.name for weapon in attacks]
        with inside("wielding"):
            wielding = one_each([_known(name, known, "attack") for name in wielding], known)
    return replace(creature, attacks=tuple(attacks), defenses=tuple(defenses), wielding=wielding)


def _named_apart(weapons: Sequence[Weapon]) -> tuple[Weapon, ...]:
    """A second weapon of one name is numbered, since loads, jams and uses are kept by name."""
    named: dict[str, Weapon] = {}
    for index, weapon in enumerate(weapons):
        name = weapon.name
        if fold(name) in named:
            with inside("attacks", index):
                name = NAME.read(numbered(name, 1, (*named, *(other.name for other in weapons)))[0])
        named[fold(name)] = replace(weapon, name=name)
    return tuple(named.values())


def _known(name: str, names: Iterable[str], what: str) -> str:
    found = exactly(name, names)
    if found is None:
        raise Refusal("invalid", f"This creature has no {what} {quoted(name)}.{hint(name, names)}")
    return found
