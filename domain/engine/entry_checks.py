"""An entry that could not be played as it reads is refused."""

from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from domain import limits
from domain.dice import expressions
from domain.engine.ruleset import Ruleset
from domain.model import formulas
from domain.model.activities import SAVES
from domain.model.creatures import ABILITIES, Bonus, Creature, Node, Trigger, Variant, Weapon
from domain.names import hint
from domain.refusal import Refusal

_OF_A_USE = ("ability", "casting", "mod", "dc", "slot", "steps", "amount", "roll", "damage")
_Placed = tuple[Node, tuple[Node, ...]]
"""A node, and those that it is under."""


def checked(entry: Weapon, rules: Ruleset) -> Weapon:
    if entry.is_attack_entry and not (entry.nodes or entry.options or entry.again or entry.scaling):
        return entry
    every = list(_nodes_in(entry))
    if len(every) > limits.ALL_NODES:
        raise Refusal("too-large", f"An entry can have at most {limits.ALL_NODES} nodes in all.")
    if any(len(above) >= limits.NODE_DEPTH for _, above in every):
        raise Refusal("too-large", f"Nodes can be nested at most {limits.NODE_DEPTH} deep.")
    _check_nodes(entry, every)
    _check_formulas(entry, rules)
    return entry


def _check_formulas(entry: Weapon, rules: Ruleset) -> None:
    """Buttons show an entry's dice at any level and with any option, and must not meet a limit there."""
    classes = rules.catalog.named("classes") if rules.catalog else ()
    scores = dict.fromkeys(ABILITIES, 20)
    user = Creature("", abilities=scores, level=limits.LEVEL, classes=dict.fromkeys(classes, 1))
    values: dict[str, int | str] = {**dict.fromkeys((*_OF_A_USE, *rules.damage_types), 1), "option": "1"}

    def check(part: Any) -> Any:
        if isinstance(part, str) and (unknown := formulas.VARIABLE.search(part)):
            near = hint(unknown[1], (*formulas.values_of(user), *values, *entry.scale))
            raise Refusal("invalid", f'There is no variable "@{unknown[1]}".{near}')
        if isinstance(part, Node):
            expressions.parse(part.dice or "0")
        elif isinstance(part, Bonus) and part.does not in ("ability", "type"):
            expressions.parse(part.amount or "0")
        return part

    entry = formulas.with_values(replace(entry, cost=entry.cost or {entry.pool: 1}), {"mod": 1, "dc": 1})
    for option in entry.option_names:
        used = formulas.as_used(entry, user, slot=limits.SPELL_LEVEL, option=option)
        formulas.changed(formulas.with_values(used, values), check)


def _nodes_in(part: Weapon | Variant | Trigger | Node, above: tuple[Node, ...] = ()) -> Iterator[_Placed]:
    if isinstance(part, Node):
        yield part, above
        above += (part,)
    for field in ("nodes", "then", "otherwise", "triggers", "actions", "options"):
        for inner in getattr(part, field, ()):
            yield from _nodes_in(inner, above)
    if again := getattr(part, "again", None):
        yield from _nodes_in(again, above)


def _check_nodes(entry: Weapon, every: list[_Placed]) -> None:
    """The rules that bear on more than one node."""
    grows, scaling = any(node.more for node, _ in every), entry.scaling
    faults = {
        'An entry with "nodes" has its save and healing among them.': entry.nodes
        and (entry.save or entry.healing),
        'Beside "nodes", "damage" is that of their attack, save or check.': entry.nodes
        and (entry.damage or entry.damage_type)
        and not (entry.damage and any(node.kind in ("attack", *SAVES) for node in entry.nodes)),
        'An effect can "repeat" only a save that it follows, or one whose "ability" it gives.': any(
            node.repeat and not node.ability and all(over.kind != "save" for over in above)
            for node, above in every
        ),
        'Under an effect, "then" holds only further effects.': any(
            under.kind != "effect" for node, _ in every if node.kind == "effect" for under in node.then
        ),
        '"scaling" on an entry and "more" on a node need each other.': (
            grows and not scaling and entry.level is None and not entry.slot
        )
        or (scaling and not every),
        'To scale by cost, an entry needs a "cost" of one counter.': scaling
        and scaling.by == "cost"
        and (len(entry.cost) or bool(entry.pool or entry.uses)) != 1,
    }
    for message, holds in faults.items():
        if holds:
            raise Refusal("invalid", message, path=("nodes",))
