"""Reading an entry's `nodes` and `scaling`. A list that could not be played as it reads is refused."""

from typing import Any, get_args

from domain import limits
from domain.dice import expressions
from domain.engine.vocabulary import ABILITY, CONDITION
from domain.fields import NAME, SWITCH, Field, Kind, choice, list_of, number, record, with_defaults
from domain.model.activities import SAVES, every_node, scaled
from domain.model.creatures import Node, NodeKind, Scaling, Weapon
from domain.refusal import Refusal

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
_FIELDS = {
    "attack": ("then",),
    "save": ("ability", "dc", "half", "full", "then"),
    "check": ("ability", "dc", "half", "full", "then", "skill"),
    "damage": ("dice", "more", "on_user", "damage_type"),
    "heal": ("dice", "more", "on_user"),
    "temp-hit-points": ("dice", "more", "on_user"),
    "effect": ("condition", "rounds", "repeat", "bonuses", "on_user"),
}
_KINDS = get_args(NodeKind)
_KINDS_BY_DEPTH = (_KINDS, _KINDS[1:], ("damage", "effect"))
"""Forms are drawn from the fields, so these cannot nest for ever: an attack, a save, and its failure."""

_SCALING = (
    Field("by", choice("scaling", "level", "cost"), "Grows with", required=True),
    Field("at", list_of(number(1)), "Grows only at"),
)
SCALING = Field("scaling", record(_SCALING, Scaling), "Scaling")


def nodes_field(dice: Kind, damage_type: Kind, bonuses: Field, depth: int = 0) -> Field:
    """The arguments read what depends on the rule system."""
    kinds = _KINDS_BY_DEPTH[depth]
    every = [
        Field("kind", choice("kind of node", *kinds), "Kind", required=True),
        Field("dice", dice, "Dice"),
        Field("damage_type", damage_type, "Damage type"),
        Field("more", dice, "More for each step of scaling"),
        Field("on_user", SWITCH, "On its user"),
        *SAVE_FIELDS,
        Field("skill", NAME, "Skill"),
        Field("condition", CONDITION, "Condition"),
        *DURATION_FIELDS,
        bonuses,
    ]
    if depth + 1 < len(_KINDS_BY_DEPTH):
        every.append(nodes_field(dice, damage_type, bonuses, depth + 1))
    used = (f for f in every if f.name == "kind" or any(f.name in _FIELDS[kind] for kind in kinds))
    nodes = list_of(record(with_defaults(used, Node), _node), limits.NODES)
    return Field("then", nodes, "On a hit or a failure") if depth else Field("nodes", nodes, "Nodes")


def _node(**values: Any) -> Node:
    node, plain = Node(**values), Node(values["kind"])
    own = _FIELDS[node.kind]
    for name, value in values.items():
        if name not in own and value != getattr(plain, name):
            raise Refusal("invalid", f'A node of kind {node.kind} has no use for "{name}".', path=(name,))
    for name in ("dice", "ability", "condition"):
        if name in own and name not in values:
            raise Refusal("invalid", f'The field "{name}" is missing.')
    if any(term.drop_lowest or term.drop_highest for term in expressions.parse(node.more or "0")):
        raise Refusal("invalid", '"more" is multiplied, so it cannot keep or drop dice.', path=("more",))
    if node.kind in SAVES and any(n.on_user or n.kind not in _KINDS_BY_DEPTH[-1] for n in node.then):
        raise Refusal(
            "invalid", "A failure brings only damage and an effect, on whoever failed.", path=("then",)
        )
    return node


def checked(weapon: Weapon) -> Weapon:
    """The entry, if it keeps the rules that bear on more than one node."""
    every = list(every_node(weapon.nodes))
    lists = [weapon.nodes, *(node.then for node in every)]
    under_a_save = [effect for node in every if node.kind == "save" for effect in node.then]
    faults = {
        'An entry with "nodes" has its damage, save and healing among them.': weapon.nodes
        and (weapon.damage or weapon.damage_type or weapon.save or weapon.healing),
        "An attack must be the first node.": any(node.kind == "attack" for node in every[1:]),
        # A correction of the attack roll could not tell such an amount from one that the hit brought.
        'Beside an attack, damage, healing and temporary hit points go under its "then".': any(
            node.dice and weapon.nodes[0].kind == "attack" for node in weapon.nodes
        ),
        "An entry can have only one save or check.": sum(node.kind in SAVES for node in every) > 1,
        "A save or a check must end its list, since its targets answer in their own time.": any(
            node.kind in SAVES for nodes in lists for node in nodes[:-1]
        ),
        'Under one "then", each kind of node can come only once.': any(
            len({node.kind for node in nodes}) < len(nodes) for nodes in lists[1:]
        ),
        'Only an effect that follows a failed save can "repeat" it.': any(
            node.repeat and not any(node is effect for effect in under_a_save) for node in every
        ),
        '"scaling" on an entry and "more" on a node need each other.': bool(weapon.scaling)
        != any(node.more for node in every),
        'To scale by cost, an entry needs a "cost" of one counter.': weapon.scaling
        and weapon.scaling.by == "cost"
        and len(weapon.cost) != 1,
    }
    for message, holds in faults.items():
        if holds:
            raise Refusal("invalid", message, path=("nodes",))
    # Buttons show the dice at any level, and must not meet a limit there.
    for node in every_node(scaled(weapon, limits.LEVEL).nodes):
        expressions.parse(node.dice or "0")
    return weapon
