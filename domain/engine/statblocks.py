"""Reading a creature from a document, by the fields of its rule system."""

import re
from collections.abc import Iterable, Sequence
from functools import cache
from typing import Any, get_args

import msgspec
from msgspec.structs import replace

from domain import fields, limits
from domain.base import Document
from domain.engine import classes, entry_fields, form_edits, node_fields, vocabulary
from domain.engine.building import built
from domain.engine.derived import cleared, unbuilt, with_written
from domain.engine.entry_fields import plain, taken, written_weapon
from domain.engine.ruleset import Ruleset
from domain.engine.vocabulary import ABILITY, CONDITION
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
    Creature,
    Defense,
    Passage,
    Section,
    Side,
    Weapon,
)
from domain.names import exactly, fold, hint, numbered, one_each, unnumbered
from domain.refusal import Refusal, quoted


def _read_picture_id(value: Any) -> str:
    if not isinstance(value, str) or not re.fullmatch(r"[0-9a-f]{32}", value):
        raise fields.expected("the id of an uploaded picture", value)
    return value


PICTURE_ID = Kind("text", _read_picture_id)
PORTRAIT = Field("portrait", PICTURE_ID, "Portrait")
_NAME = Field("name", NAME, "Name", required=True)
_NOTES = Field("notes", NOTES, "Notes")
_RULESET = Field("ruleset", NAME, "Rule system")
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


_CASTING_FIELDS = (
    Field("spell_slots", list_of(number(0, 99), limits.SPELL_LEVEL), "Spell slots, from level 1"),
    Field("pact_slots", number(0, 99), "Pact slots"),
    Field("pact_level", number(0, limits.SPELL_LEVEL), "Level of pact slots"),
    Field("spell_ability", ABILITY, "Casting ability"),
    Field("spell_dc", number(0, limits.BONUS), "Spell save DC"),
    Field("spell_attack", BONUS, "Spell attack bonus"),
    Field("caster_level", number(1, limits.LEVEL), "Caster level"),
)


def _catalog_fields(rules: Ruleset) -> tuple[Field, ...]:
    if rules.catalog is None:
        return ()
    return (
        Field("edition", choice("edition", *rules.catalog.editions), "Edition"),
        *classes.choice_fields(rules),
        Field("masteries", list_of(NAME), "Mastered weapons"),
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
        Field("features", entry_fields.features_kind(rules), "Features"),
        node_fields.bonuses_field(rules),
        Field("attacks", list_of(entry_fields.attack_kind(rules)), "Attacks"),
        Field("attacks_per_action", number(1, limits.ITEMS), "Attacks in one action"),
        Field("wielding", list_of(Kind("choice", NAME.read)), "Wielding"),
        Field("defenses", list_of(record(defense, Defense)), "Defences"),
        Field("supplies", map_of(NAME, number()), "Supplies"),
        Field("counters", map_of(NAME, vocabulary.COUNTER), "Counters"),
        _NOTES,
        Field("spells", list_of(entry_fields.spell_kind(rules), limits.SPELLS), "Spells"),
        *_CASTING_FIELDS,
        *_catalog_fields(rules),
        *rules.creature_fields,
        *DESCRIPTIVE_FIELDS,
        PORTRAIT,
    )


def read_arrival(value: Any, rules: Ruleset) -> Arrival:
    value, was = form_edits.split(value)
    values = fields.read_fields(value, (*creature_fields(rules), *ARRIVAL_FIELDS, _RULESET))
    if not exactly(made_for := values.pop("ruleset", rules.name), [rules.name]):
        message = f"{values['name']} is made for {quoted(made_for)}, and this fight plays {rules.name}."
        raise Refusal("invalid", message, path=("ruleset",))
    arrival = taken(values, ARRIVAL_FIELDS)
    creature = amended(Creature(values["name"]), values, rules)
    if was:
        followed = [
            field for field in creature_fields(rules) if field.name in was.keys() & form_edits.LEADING
        ]
        with inside(form_edits.WAS):
            earlier = fields.read_fields({field.name: was[field.name] for field in followed}, followed)
        before = with_written(cleared(creature, *(field.name for field in followed)), earlier)
        creature = form_edits.creature_after(before, creature, was)
    creature = rules.prepare(creature)
    if creature.side != "players" and creature.hit_points is None and not creature.hit_dice:
        raise Refusal("invalid", f'{creature.name} needs "hit_points" or "hit_dice".')
    return Arrival(linked(creature, rules), **arrival)


def written(creature: Creature) -> Document:
    """A creature in the form of a file. Reading it gives the same creature."""
    creature = unbuilt(creature)
    document = plain(creature)
    document |= {name: msgspec.to_builtins(getattr(creature, name)) for name in document.pop("stated", ())}
    for name in ("resistances", "immunities", "vulnerabilities"):
        if entries := getattr(creature, name):
            document[name] = [vocabulary.resistance_words(entry) for entry in entries]
    if creature.attacks:
        document["attacks"] = [written_weapon(weapon) for weapon in creature.attacks]
    if creature.spells:
        document["spells"] = [entry_fields.written_entry(spell) for spell in creature.spells]
    if document.pop("own_features", None):
        document["features"] = [*creature.features, *map(entry_fields.written_entry, creature.own_features)]
    return document


def written_arrival(arrival: Arrival) -> Document:
    entering: Document = msgspec.to_builtins(replace(arrival, creature=Creature("")))
    del entering["creature"]
    return entering | written(arrival.creature)


def amended(creature: Creature, values: Document, rules: Ruleset) -> Creature:
    """The creature with these fields, already read, in place of its own."""
    values = dict(values)
    own = {**creature.fields, **taken(values, rules.creature_fields)}
    if isinstance(values.get("group"), bool):
        values["group"] = unnumbered(creature.name) if values["group"] else ""
    if "features" in values:
        listed = values["features"]
        values["features"] = tuple(feature for feature in listed if isinstance(feature, str))
        values["own_features"] = tuple(feature for feature in listed if isinstance(feature, Weapon))
    if "immunities" in values:
        # Stat blocks list conditions among the immunities.
        mixed = values["immunities"]
        values["immunities"] = tuple(r for r in mixed if r.type not in rules.conditions)
        conditions = values.get("condition_immunities", creature.condition_immunities)
        values["condition_immunities"] = (*conditions, *(r.type for r in mixed if r.type in rules.conditions))
    return with_written(replace(creature, fields=own), values)


def linked(creature: Creature, rules: Ruleset) -> Creature:
    """Check the names by which a creature's parts refer to each other, and spell them alike."""
    creature = replace(creature, attacks=_named_apart(creature.attacks))
    classes.check_subclasses(creature, rules)
    whole = built(creature, rules)
    counters = [*rules.pools(whole), *filter(None, [rules.cost_pool])]

    def paid(cost: dict[str, int]) -> dict[str, int]:
        if rules.catalog and not cost.keys() <= set(counters):
            # The edition of the fight that it will join is not known yet.
            counters.extend(built(creature, rules, rules.catalog.editions[-1]).counters)
        with inside("cost"):
            return {_known(name, counters, "counter"): n for name, n in cost.items()}

    attacks: list[Weapon] = []
    for index, weapon in enumerate(creature.attacks):
        with inside("attacks", index):
            ammo = exactly(weapon.ammo, creature.supplies) or weapon.ammo
            attacks.append(replace(weapon, ammo=ammo, cost=paid(weapon.cost)))
    for name, field in (("spells", "spells"), ("features", "own_features")):
        with inside(name):
            entries = tuple(replace(entry, cost=paid(entry.cost)) for entry in getattr(creature, field))
        creature = replace(creature, **{field: entries})
    defenses: list[Defense] = []
    for index, defense in enumerate(creature.defenses):
        with inside("defenses", index):
            fields.once(defense.name, ("none", *(other.name for other in defenses)))
            defenses.append(replace(defense, cost=paid(defense.cost)))
    wielding = creature.wielding
    if wielding is not None:
        known = [weapon.name for weapon in whole.attacks]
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
