"""Reading and writing entries: a creature's attacks, spells and features, and the catalog's definitions."""

import dataclasses
from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from typing import Any, get_args

import msgspec

from domain import fields, limits
from domain.base import Document
from domain.engine import entry_checks, form_edits, node_fields, vocabulary
from domain.engine.catalog import Part
from domain.engine.node_fields import COUNT, DURATION, TESTS, by_name
from domain.engine.ruleset import Ruleset
from domain.engine.vocabulary import ABILITY, CONDITION, FEET
from domain.fields import BONUS, DICE, LINE, NAME, NOTES, SWITCH, Field, Kind, choice, list_of, number, record
from domain.model.creatures import Affects, Creature, Economy, Save, Variant, Weapon
from domain.names import fold, hint
from domain.refusal import Refusal, quoted

CHOICES = (
    *("hit", "casting", "attacked", "is-hit", "would-be-damaged", "damaged", "falling"),
    *("misses", "fails-save", "fails-check", "was-attacked"),
    *("other-attacks", "other-hits", "other-damages", "other-casts", "other-fails-save"),
)
"""The moments at which an entry can be chosen."""


def _read_moments(value: Any) -> str:
    """They are stored as one text, as a form gives them."""
    listed = [word.strip() for word in value.split(",")] if isinstance(value, str) else value
    moments = dict.fromkeys(list_of(choice("moment", *CHOICES)).read(listed))
    if len(moments) > 1 and not moments.keys().isdisjoint(CHOICES[:2]):
        raise Refusal("invalid", 'An entry that is chosen on "hit" or "casting" has no other moment.')
    return ", ".join(moments)


HOLDERS = ("at", "subclass", "species")
CATALOG_KEYS = (*HOLDERS, "also", "classes", "changes", "spells", "attacks", "sets")
"""What a definition in the catalog says beside its entry: who gets it, and what else comes with it."""

_TAKES = choice("kind of action", *get_args(Economy))
_AREA = Kind("text", lambda value: "area" if value is True else NAME.read(value))
_AFFECTS = choice("kind of target", *get_args(Affects)[1:])
ARE_ITS_OWN = ("nodes", "options", "bonuses", "triggers", "damage", "healing", "save")


def _action(rules: Ruleset) -> Kind:
    """An entry inside another. With no name, it takes that of the entry around it."""

    def read(value: Any) -> Weapon:
        unnamed = (dataclasses.replace(field, required=False) for field in entry_fields(rules))
        return _entry({"name": "", "feature": True} | fields.read_fields(value, tuple(unnamed)), rules)

    return Kind("record", read, name="entry")


@cache
def _nodes(rules: Ruleset) -> Kind:
    return node_fields.nodes_kind(rules, _action(rules))


def _common_fields(rules: Ruleset, nodes: Kind) -> tuple[Field, ...]:
    damage = (
        Field("damage", vocabulary.typed_dice(rules), "Damage"),
        Field("damage_type", vocabulary.damage_type(rules), "Damage type"),
    )
    save = (
        *node_fields.SAVE_FIELDS,
        *damage,
        Field("condition", CONDITION, "Condition on a failure"),
        *node_fields.DURATION_FIELDS,
    )
    name = Field("name", NAME, "Name", required=True)
    varying = (
        Field("area", _AREA, "Area"),
        Field("takes", _TAKES, "Takes"),
        Field("cost", vocabulary.cost(rules), "Cost"),
        Field("targets", COUNT, "Most targets"),
        Field("affects", _AFFECTS, "Meant for"),
        Field("duration", DURATION, "Lasts"),
        Field("again", _action(rules), "Used again while it lasts"),
    )
    variant = (
        name,
        *varying,
        Field("uses", COUNT, "Share of the uses"),
        Field("nodes", by_name(nodes), "Nodes"),
    )
    return (
        name,
        *damage,
        Field("to_hit", BONUS, "To hit"),
        Field("ability", ABILITY, "Ability"),
        Field("proficient", SWITCH, "Proficient"),
        Field("magic", BONUS, "Magic bonus"),
        Field("properties", list_of(vocabulary.keyword("property", tuple(rules.properties))), "Properties"),
        Field("reach", FEET, "Reach"),
        Field("range", FEET, "Range"),
        Field("save", record(save, Save), "Save"),
        Field("healing", DICE, "Healing"),
        *varying,
        Field("concentration", SWITCH, "Needs concentration"),
        Field("nodes", nodes, "Nodes"),
        node_fields.SCALING,
        Field("times", COUNT, "Darts or rays"),
        Field("options", list_of(record(variant, Variant), limits.OPTIONS), "Options"),
        Field("requires", TESTS, "Usable only when"),
        Field("once_a_turn", SWITCH, "Once a turn"),
        Field("left", LINE, "Left to the table"),
        Field("notes", NOTES, "Notes"),
    )


@cache
def attack_fields(rules: Ruleset) -> tuple[Field, ...]:
    return (
        *_common_fields(rules, _nodes(rules)),
        node_fields.bonuses_field(rules),
        Field("complete_damage", SWITCH, "Damage includes its bonuses"),
        Field("in_multiattack", number(0, limits.ITEMS), "Most uses in one Multiattack"),
        Field("ammo", NAME, "Ammunition"),
        Field("capacity", number(1), "Capacity"),
        Field("reload_takes", _TAKES, "Reloading takes", house=True),
        Field("reload_actions", number(1, 999), "Actions that a reload takes", house=True),
        *rules.attack_fields,
    )


@cache
def entry_fields(rules: Ruleset) -> tuple[Field, ...]:
    """The fields of a spell or a feature."""
    nodes = by_name(_nodes(rules))
    own = (
        *_common_fields(rules, nodes),
        Field("level", number(0, limits.SPELL_LEVEL), "Spell level"),
        Field("slot", number(1, limits.SPELL_LEVEL), "Always cast at level"),
        Field("spell", NAME, "SRD spell that it casts"),
        Field("school", CONDITION, "School"),
        Field("ritual", SWITCH, "Ritual"),
        Field("casting_time", DURATION, "Long casting time"),
        Field("at_will", SWITCH, "At will"),
        Field("uses", COUNT, "Uses"),
        Field("rest", choice("rest", "short", "long"), "Uses return after a rest that is"),
        Field("short", number(0, 99), "Uses that a short rest returns"),
        Field("long", COUNT, "Most uses that a long rest returns"),
        Field("pool", NAME, "Counter that holds its uses"),
        Field("on", Kind("choice", _read_moments, CHOICES), "Chosen at"),
        node_fields.bonuses_field(rules, named=False),
        node_fields.triggers_field(nodes),
        Field("scale", fields.map_of(NAME, fields.map_of(NAME, NAME)), "Values by level"),
    )
    return (*own, *_system_fields(rules))


def _system_fields(rules: Ruleset) -> tuple[Field, ...]:
    """An attack keeps its daily uses among its rule system's fields, as release 0.1 stored them."""
    return tuple(field for field in rules.attack_fields if field.name != "uses")


def taken(values: Document, some: Iterable[Field]) -> Document:
    return {field.name: values.pop(field.name) for field in some if field.name in values}


def _weapon(values: Document, of_system: Iterable[Field]) -> Weapon:
    reach = values.pop("reach", ())
    if len(reach) > 1:
        values.setdefault("range", reach)
    elif reach:
        values["reach"] = reach[0]
    if values.get("reload_actions", 1) > 1 and "capacity" not in values:
        raise Refusal("invalid", '"reload_actions" needs a "capacity".')
    return Weapon(fields=taken(values, of_system), **values)


def _entry(values: Document, rules: Ruleset) -> Weapon:
    if "area" in values and "damage" in values:
        values.setdefault("save", Save())
    return _weapon(values, _system_fields(rules))


def read_weapon(value: Any, rules: Ruleset) -> Weapon:
    """A weapon's fields, or the name of one in the armoury, or both: `from` names it."""
    if isinstance(value, Weapon):
        return value
    value, was = form_edits.split(value)
    if was:
        weapon = before = read_weapon(value, rules)
        with suppress(Refusal):
            before = read_weapon(value | was | {"name": weapon.name}, rules)
        return form_edits.weapon_after(before, weapon, was)
    if isinstance(value, str):
        value = {"from": value}
    if isinstance(value, dict) and "from" in value:
        armory = {entry["name"]: entry for entry in rules.armory}
        name = choice("weapon in the armoury", *armory).read(value["from"])
        value = armory[name] | {key: entry for key, entry in value.items() if key != "from"}
    values = fields.read_fields(value, attack_fields(rules))
    if "area" in values and not values.keys() & {"nodes", "options"}:
        values.setdefault("save", Save())
    return entry_checks.checked(_weapon(values, rules.attack_fields), rules)


def read_definition(document: Document, rules: Ruleset) -> Weapon:
    """The entry that one of the catalog's documents defines."""
    own = {key: value for key, value in document.items() if key not in CATALOG_KEYS}
    if options := own.get("options"):
        own["options"] = [{key: value for key, value in one.items() if key not in HOLDERS} for one in options]
    with fields.inside(document["name"]):
        values = fields.read_fields(own, entry_fields(rules))
        return entry_checks.checked(_entry(values | {"feature": "level" not in values}, rules), rules)


@cache
def definition(rules: Ruleset, part: Part, name: str, edition: str) -> Weapon | None:
    """The catalog's entry of this name, spelled as the catalog spells it."""
    document = rules.catalog and rules.catalog.named(part, edition).get(fold(name))
    return read_definition(document, rules) if document else None


def catalog_names(rules: Ruleset, part: Part) -> dict[str, str]:
    """The names in every edition, by their folded form."""
    named = rules.catalog.named(part) if rules.catalog else {}
    return {folded: document["name"] for folded, document in named.items()}


def _catalog_name(rules: Ruleset, part: Part, name: str) -> str:
    """A name that one edition has is kept, even if another knows it only as an `also`."""
    catalog, folded = rules.catalog, fold(name)
    found = [catalog.named(part, edition).get(folded) for edition in catalog.editions] if catalog else []
    return min((one["name"] for one in found if one), key=lambda own: fold(own) != folded, default="")


def is_reference(entry: Weapon) -> bool:
    """Whether a listed spell or feature may stand for the catalog's, with its fields laid over that."""
    return entry.level is None and not (entry.feature and any(getattr(entry, name) for name in ARE_ITS_OWN))


def read_spell(value: Any, rules: Ruleset) -> Weapon:
    """A name in the catalog, with any changes, or a spell of one's own, which has a `level`."""
    values = fields.read_fields(value if isinstance(value, dict) else {"name": value}, entry_fields(rules))
    key = "spell" if "spell" in values else "name"
    name = _catalog_name(rules, "spells", values[key])
    if name and values.get("level") and values.keys() <= {"name", "level", "uses", "rest", "at_will"}:
        values["slot"] = values.pop("level")
    if "level" not in values and not name:
        near = hint(values[key], catalog_names(rules, "spells").values())
        message = f'There is no spell {quoted(values[key])}.{near} One of your own needs a "level".'
        raise Refusal("invalid", message)
    if "level" not in values:
        return _entry(values | {key: name}, rules)
    return entry_checks.checked(_entry(values, rules), rules)


def read_feature(value: Any, rules: Ruleset) -> str | Weapon:
    """A word of the rule system, a name in the catalog, or an entry."""
    if isinstance(value, dict):
        values = fields.read_fields(value, [field for field in entry_fields(rules) if field.name != "level"])
        return entry_checks.checked(_entry(values | {"feature": True}, rules), rules)
    try:
        return str(vocabulary.keyword("feature", tuple(rules.features)).read(value))
    except Refusal:
        known = (*rules.features, *catalog_names(rules, "features").values())
        return str(vocabulary.keyword("feature", known).read(value))


def attack_kind(rules: Ruleset) -> Kind:
    described = fields.with_defaults(attack_fields(rules), Weapon)
    return Kind("record", lambda value: read_weapon(value, rules), fields=described)


def spell_kind(rules: Ruleset) -> Kind:
    described = fields.with_defaults(entry_fields(rules), Weapon)
    return Kind("record", lambda value: read_spell(value, rules), fields=described, name="entry")


def features_kind(rules: Ruleset) -> Kind:
    return list_of(Kind("choice", lambda value: read_feature(value, rules), tuple(rules.features)))


def plain(data: Creature | Weapon) -> Document:
    document: Document = msgspec.json.decode(msgspec.json.encode(data))
    own: Document = document.pop("fields", {})
    return document | own


def _as_in_a_file(part: Any) -> Any:
    """Nested entries are stored with a few fields in another form than files give them."""
    if isinstance(part, list):
        return [_as_in_a_file(item) for item in part]
    if not isinstance(part, dict):
        return part
    own = {key: _as_in_a_file(value) for key, value in part.items() if key != "fields"}
    own = {key: value for key, value in own.items() if (key, value) not in (("feature", True), ("name", ""))}
    if isinstance(own.get("range"), list):
        own["range"] = "/".join(map(str, own["range"]))
    return own | part.get("fields", {})


def written_weapon(weapon: Weapon) -> Document:
    document: Document = _as_in_a_file(plain(weapon))
    if weapon.save:
        # Whoever reads a save should not need to know the defaults.
        document["save"] = {"ability": weapon.save.ability} | document["save"] | {"half": weapon.save.half}
    return document


def written_entry(entry: Weapon) -> Document | str:
    return entry.name if entry == Weapon(entry.name) else written_weapon(entry)
