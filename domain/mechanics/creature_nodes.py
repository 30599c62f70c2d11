"""Finding the library creature that a `summon` or a `transform` node names, before anything is spent."""

import json
from typing import Any

from msgspec.structs import replace

from domain import names
from domain.engine import predicates, statblocks
from domain.engine.decision import Decision
from domain.engine.facts import About
from domain.engine.predicate_words import in_words
from domain.model import formulas
from domain.model.activities import every_node
from domain.model.creatures import Creature, Node, Weapon
from domain.model.state import Combatant
from domain.refusal import Refusal, quoted

KINDS = ("summon", "transform")


class LibraryNeededError(Exception):
    """The command names a library creature. Few do, so the caller opens the library now and asks again."""


def with_creatures(decision: Decision, user: Combatant, entry: Weapon, typed: str) -> Weapon:
    """The entry with each node's `stat_block`: that of the `typed` creature, or else of the one it names."""
    if entry.is_attack_entry and not entry.nodes and not typed:
        return entry
    if not any(node.kind in KINDS for node in every_node(entry.nodes)):
        if typed:
            raise Refusal("invalid", f"{entry.name} brings in no creature, so it takes no --creature.")
        return entry

    def found(part: Any) -> Any:
        if not (isinstance(part, Node) and part.kind in KINDS):
            return part
        if not typed:
            own = _of_the_catalog(decision, user, entry, part.creature)
            return replace(part, stat_block=own or _library(decision).get(names.fold(part.creature)))
        chosen = _chosen(decision, entry, part, typed)
        return replace(part, creature=chosen.name, stat_block=chosen)

    nodes = formulas.changed(entry.nodes, found)
    named = next(node.creature for node in every_node(nodes) if node.kind in KINDS)
    return replace(entry, nodes=nodes, option=named if typed else entry.option)


def _of_the_catalog(decision: Decision, user: Combatant, entry: Weapon, name: str) -> Creature | None:
    """A creature that the rule system ships for an entry, with the numbers of this use."""
    catalog, caster = decision.rules.catalog, user.creature
    if not (document := catalog and catalog.named("creatures").get(names.fold(name))):
        return None
    slot, modifier = entry.slot or entry.level or 0, caster.modifier(entry.ability)
    usual = caster.proficiency_bonus + modifier
    values: formulas.Values = {
        "slot": slot,
        "steps": slot - (entry.level or 0),
        "option": entry.option,
        "mod": modifier,
        "attack": usual if caster.spell_attack is None else caster.spell_attack,
        "dc": caster.spell_dc or 8 + usual,
    }
    own = {field: value for field, value in (document.get("like", {}) | document).items() if field != "like"}
    written = json.loads(formulas.filled(json.dumps(own), values))
    return statblocks.read_arrival(
        written | {"proficiency_bonus": caster.proficiency_bonus}, decision.rules
    ).creature


def _library(decision: Decision) -> dict[str, Creature]:
    if decision.context.library is None:
        raise LibraryNeededError
    return decision.context.library


def _tests(decision: Decision, node: Node) -> tuple[str, ...]:
    """With no tests of its own, a node takes a creature of its usual one's type and challenge, or weaker."""
    usual = _library(decision).get(names.fold(node.creature))
    if node.forms or usual is None:
        return node.forms or (f"is {node.creature}",)
    kind = usual.type.split()[:1]
    return (*(f"is {word}" for word in kind), f"challenge <= {usual.challenge or 0}")


def _failing(decision: Decision, node: Node, creature: Creature) -> str:
    """Only its type says what a creature is: a Displacer Beast is no beast."""
    bearer = Combatant("form", creature.name, replace(creature, name=""))
    return predicates.failing(_tests(decision, node), About(decision.rules, decision.fight, bearer))


def allowed(decision: Decision, entry: Weapon) -> list[Creature]:
    """The creatures that `--creature` can name for this entry."""
    node = next((node for node in every_node(entry.nodes) if node.kind in KINDS), None)
    return [one for one in _library(decision).values() if node and not _failing(decision, node, one)]


def _chosen(decision: Decision, entry: Weapon, node: Node, typed: str) -> Creature:
    creature = _library(decision).get(names.fold(typed))
    if creature is None:
        near = names.hint(typed, (one.name for one in allowed(decision, entry)))
        raise Refusal("unknown-name", f"There is no creature {quoted(typed)} for {entry.name}.{near}")
    if test := _failing(decision, node, creature):
        decision.forbid(
            "not-allowed",
            f"{entry.name} cannot give a {creature.name}: a creature fits only {in_words([test])}.",
        )
    return creature


def flag_missing(decision: Decision, who: str, node: Node) -> None:
    text = f"needs a {node.creature}, which the library lacks. Download the SRD there, or play it by hand."
    decision.flag(who, text)
