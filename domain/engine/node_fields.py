"""Reading nodes, and the bonuses and triggers that they carry."""

import re
from dataclasses import replace
from functools import cache
from typing import Any, get_args

from domain import limits
from domain.dice import expressions
from domain.engine import bonus_checks, predicates, vocabulary
from domain.engine.ruleset import Ruleset
from domain.engine.vocabulary import ABILITY, CONDITION
from domain.fields import LINE, NAME, NOTES, SWITCH, Field, Kind, choice, expected, list_of, number, record
from domain.model.creatures import CHECKS, Bonus, Node, NodeKind, Scaling, Scope, Trigger
from domain.refusal import Refusal

MOMENTS = (
    *("turn-start", "turn-end", "source-turn-start", "fight-start", "fight-end", "short-rest", "long-rest"),
    *("hit", "miss", "attacks", "casts", "attacked", "is-hit", "damaged", "deals-damage", "saved"),
    *("falling", "dies", "fells", "incapacitated", "source-incapacitated", "ends"),
    *("unharmed", "other-turn-start", "source-turn-end", "source-dies"),
)
_DURATION = re.compile(
    r"[1-9][0-9]{0,3} (round|minute|hour|day)s?|(user|target) (start|end)"
    r"|until dispelled|this turn|fight|none"
)
_CHECK = choice("ability or skill", *CHECKS)
_FIELDS = {
    "attack": ("then", "otherwise"),
    "save": ("ability", "alternative", "dc", "half", "full", "then", "otherwise"),
    "check": ("ability", "alternative", "contest", "dc", "half", "full", "then", "otherwise", "skill"),
    "damage": ("dice", "more", "damage_type"),
    "heal": ("dice", "more", "shared"),
    "temp-hit-points": ("dice", "more"),
    "effect": (
        *("condition", "rounds", "duration", "repeat", "escape", "until", "once", "levels"),
        *("bonuses", "triggers", "actions", "then", "ability", "dc"),
    ),
    "end": ("conditions", "dice"),
    "restore": ("pool", "dice", "more", "beyond"),
    "revive": ("dice",),
    "overcome": ("dice", "more", "then"),
    "roll": ("dice", "more", "then"),
    "remark": ("text",),
    "summon": ("creature", "forms", "dice", "more", "duration", "until", "bonuses", "triggers"),
    "transform": ("creature", "forms", "keeps", "temporary", "duration", "until", "bonuses", "triggers"),
    "counter": ("refund",),
    "reroll": (),
}
_OF_ANY_NODE = ("on_user", "when")
_REQUIRED = {
    **dict.fromkeys(("save", "check"), "ability"),
    **dict.fromkeys(("damage", "heal", "temp-hit-points", "revive", "overcome", "roll"), "dice"),
    **dict.fromkeys(("summon", "transform"), "creature"),
    "restore": "pool",
}


def or_formula(kind: Kind) -> Kind:
    """A value that may hold variables. It is checked once they are filled in: see `entry_fields.checked`."""
    return replace(kind, read=lambda value: LINE.read(value) if "@" in str(value) else kind.read(value))


def _read_duration(value: Any) -> str:
    words: str = CONDITION.read(value)
    if not _DURATION.fullmatch(words):
        raise expected('a duration, such as "1 minute", "8 hours" or "target end"', value)
    return words


def _read_count(value: Any) -> str:
    text: str = NAME.read(value)
    if not re.fullmatch(r"[+-]?[0-9]{1,4}([+-][0-9]{1,4})*", text):
        raise expected("a whole number", value)
    return text


DURATION = or_formula(Kind("text", _read_duration))
COUNT = or_formula(Kind("text", _read_count))
TESTS = list_of(Kind("text", predicates.read))
SAVE_FIELDS = (
    Field("ability", ABILITY, "Ability"),
    Field("dc", number(0, limits.BONUS), "DC"),
    Field("half", SWITCH, "Half damage on a success"),
    Field("full", SWITCH, "Full damage on a success"),
)
DURATION_FIELDS = (
    Field("rounds", number(1), "Rounds that it lasts"),
    Field("repeat", SWITCH, "Save again each turn"),
)
_SCALING = (
    Field("by", choice("scaling", "level", "cost"), "Grows with", required=True),
    Field("at", list_of(number(1)), "Grows only at"),
)
SCALING = Field("scaling", record(_SCALING, Scaling), "Scaling")


@cache
def bonuses_field(rules: Ruleset, *, named: bool = True) -> Field:
    """A bonus that is not `named` takes the name of the entry or the effect that it belongs to."""
    dice = or_formula(vocabulary.typed_dice(rules))
    words = {"ability": or_formula(ABILITY), "type": or_formula(vocabulary.damage_type(rules))}

    def bonus(name: str = "", amount: str = "", **values: Any) -> Bonus:
        for kind in predicates.named_by(values.get("when", ()), "damage"):
            words["type"].read(kind)
        return bonus_checks.checked(
            Bonus(name, amount and words.get(values.get("does", ""), dice).read(amount), **values)
        )

    parts = (
        Field("name", NAME, "Name", required=named),
        Field("amount", replace(dice, read=LINE.read), "Number or dice"),
        Field("advantage", number(0, limits.ITEMS), "Advantage"),
        Field("disadvantage", number(0, limits.ITEMS), "Disadvantage"),
        Field("to", list_of(choice("kind of roll", *get_args(Scope))), "Added to"),
        Field("when", TESTS, "Only when"),
        Field("does", choice("change", *bonus_checks.CHANGES), "In place of adding"),
        Field("listed", SWITCH, "Already in listed totals"),
    )
    return Field("bonuses", list_of(record(parts, bonus)), "Bonuses")


def triggers_field(nodes: Kind) -> Field:
    parts = (
        Field("on", choice("moment", *MOMENTS), "At", required=True),
        Field("when", TESTS, "Only when"),
        Field("target", choice("target", "self", "other", "source", "near"), "Falls on"),
        Field("once_a_turn", SWITCH, "Once a turn"),
        Field("cost", NAME, "Costs one of"),
        Field("nodes", nodes, "Nodes", required=True),
    )
    return Field("triggers", list_of(record(parts, Trigger), limits.NODES), "Triggers")


def by_name(kind: Kind) -> Kind:
    """The kind without its parts, so that a form's description gives those only once."""
    return Kind(kind.control, kind.read, name=kind.name)


def nodes_kind(rules: Ruleset, action: Kind) -> Kind:
    """`action` reads an entry that an effect lets its bearer use."""
    inner = Kind("list", lambda value: nodes.read(value), name="nodes")
    dice = or_formula(vocabulary.typed_dice(rules))
    parts = (
        Field("kind", choice("kind of node", *get_args(NodeKind)), "Kind", required=True),
        Field("dice", dice, "Dice"),
        Field("damage_type", or_formula(vocabulary.damage_type(rules)), "Damage type"),
        Field("more", dice, "More for each step of scaling"),
        Field("on_user", SWITCH, "On its user"),
        *(replace(f, kind=or_formula(f.kind)) for f in SAVE_FIELDS[:2]),
        Field("half", SWITCH, "Half damage on a success", True),
        SAVE_FIELDS[3],
        Field("skill", NAME, "Skill"),
        Field("alternative", _CHECK, "Or, if the target is better at it"),
        Field("contest", list_of(_CHECK), "Against its user's best check of"),
        Field("condition", replace(CONDITION, choices=tuple(rules.conditions)), "Condition"),
        *DURATION_FIELDS,
        Field("duration", DURATION, "Lasts"),
        Field("until", list_of(choice("moment", *MOMENTS)), "Ends early at"),
        Field("escape", COUNT, "DC to escape"),
        Field("levels", number(1), "Levels that it starts with"),
        Field("once", SWITCH, "Ends with its first use"),
        bonuses_field(rules, named=False),
        triggers_field(inner),
        Field("actions", list_of(action, limits.NODES), "Lets its bearer"),
        Field("conditions", list_of(CONDITION), "Conditions that it ends"),
        Field("pool", NAME, "Counter"),
        Field("beyond", SWITCH, "May pass its maximum"),
        Field("shared", SWITCH, "Shared out, up to half of each one's hit points"),
        Field("creature", NAME, "Creature"),
        Field("refund", SWITCH, "The caster keeps the slot"),
        Field("forms", TESTS, "Other creatures must pass"),
        Field("keeps", list_of(choice("part", "mind", "type", "features", "spells", "hit-points")), "Keeps"),
        Field("temporary", SWITCH, "Gains the form's hit points as temporary ones"),
        Field("text", NOTES, "Text"),
        Field("when", TESTS, "Only when"),
        Field("then", inner, "On a hit or a failure"),
        Field("otherwise", inner, "On a miss or a success"),
    )
    variants = tuple((kind, (*own, *_OF_ANY_NODE)) for kind, own in _FIELDS.items())
    node = replace(record(parts, _node), variants=variants)
    nodes: Kind = replace(list_of(node, limits.NODES), name="nodes")
    return nodes


def _node(**values: Any) -> Node:
    node, plain = Node(**values), Node(values["kind"])
    for name, value in values.items():
        if name not in (*_OF_ANY_NODE, *_FIELDS[node.kind]) and value != getattr(plain, name):
            raise Refusal("invalid", f'A node of kind {node.kind} has no use for "{name}".', path=(name,))
    if (needed := _REQUIRED.get(node.kind)) and needed not in values:
        raise Refusal("invalid", f'The field "{needed}" is missing.')
    more = () if "@" in node.more else expressions.parse(node.more or "0")
    if any(term.drop_lowest or term.drop_highest for term in more):
        raise Refusal("invalid", '"more" is multiplied, so it cannot keep or drop dice.', path=("more",))
    return node
