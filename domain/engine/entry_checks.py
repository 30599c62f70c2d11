"""An entry that could not be played as it reads is refused."""

from typing import Any

from domain import limits
from domain.dice import expressions
from domain.engine.ruleset import Ruleset
from domain.model import formulas
from domain.model.activities import SAVES, every_node
from domain.model.creatures import ABILITIES, Bonus, Creature, Node, Weapon
from domain.names import hint
from domain.refusal import Refusal

_OF_A_USE = ("mod", "dc", "slot", "steps", "amount", "damage")


def checked(entry: Weapon, rules: Ruleset) -> Weapon:
    if entry.is_attack_entry:
        _check_nodes(entry)
    if entry.nodes or entry.options or entry.triggers or not entry.is_attack_entry:
        _check_formulas(entry, rules)
    return entry


def _check_formulas(entry: Weapon, rules: Ruleset) -> None:
    """Buttons show an entry's dice at any level and with any option, and must not meet a limit there."""
    classes = rules.catalog.named("classes") if rules.catalog else ()
    scores = dict.fromkeys(ABILITIES, 20)
    user = Creature("", abilities=scores, level=limits.LEVEL, classes=dict.fromkeys(classes, 1))
    values: dict[str, int | str] = {**dict.fromkeys(_OF_A_USE, 1), "option": "1"}

    def check(part: Any) -> Any:
        if isinstance(part, str) and (unknown := formulas.VARIABLE.search(part)):
            near = hint(unknown[1], (*formulas.values_of(user), *values, *entry.scale))
            raise Refusal("invalid", f'There is no variable "@{unknown[1]}".{near}')
        if isinstance(part, Node):
            expressions.parse(part.dice or "0")
        elif isinstance(part, Bonus) and part.does not in ("ability", "type"):
            expressions.parse(part.amount or "0")
        return part

    for option in [variant.name for variant in entry.options] or [""]:
        used = formulas.as_used(entry, user, slot=limits.SPELL_LEVEL, option=option)
        formulas.changed(formulas.with_values(used, values), check)


def _check_nodes(weapon: Weapon) -> None:
    """The rules that bear on more than one node."""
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
        "A failure brings only damage and an effect, on whoever failed.": any(
            under.on_user or under.kind not in ("damage", "effect")
            for node in every
            for under in (node.then if node.kind in SAVES else ())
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
