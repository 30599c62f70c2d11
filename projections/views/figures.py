"""The numbers that an entry or a save will roll, from the rules that will judge it."""

from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from domain.dice.expressions import Plan
from domain.dice.rolls import Roll
from domain.engine.modifiers import Passes
from domain.engine.predicate_words import in_words
from domain.engine.ruleset import Ruleset
from domain.engine.situation import Situation
from domain.mechanics import aiming, amounts, save_nodes
from domain.model.activities import SAVES, activity_of
from domain.model.creatures import Node, Weapon
from domain.model.state import Combatant, Fight, SaveCall
from projections import wording
from projections.shapes import Detail, Figure

TO_HIT = "To hit"
_AMOUNTS = {"damage": "Damage", "heal": "Healing", "temp-hit-points": "Temporary hit points"}
_CASE = ", "
_KINDS = {"attack": "attack", "save": "save", "check": "save"}
_IN_BRIEF = {TO_HIT: "{} to hit", "Healing": "heals {}", "Temporary hit points": "{} temporary"}


def kind_of(entry: Weapon) -> Any:
    activity = activity_of(entry)
    return "healing" if activity.heals else _KINDS.get(activity.kind, "other")


def save_figure(rules: Ruleset, fight: Fight, combatant: Combatant, call: SaveCall, label: str) -> Figure:
    plan = rules.save_roll(fight, combatant, call)
    if isinstance(plan, str):
        result = "succeeds" if isinstance(plan, Passes) else "fails"
        return Figure(label, result, (Detail(str(plan), result),))
    return wording.plan_figure(label, plan, bonus_only=True)


def _is_known(node: Node) -> bool:
    """An amount that depends on the damage dealt is known only then."""
    return "@" not in f"{node.dice}{node.dc}" and all(map(_is_known, node.then if node.kind in SAVES else ()))


def first_call(rules: Ruleset, situation: Situation) -> SaveCall | None:
    saves = (node for node in situation.activity.nodes if node.kind in SAVES and _is_known(node))
    # Where the DC is rolled, or the target picks its ability, no one call gives the odds.
    plain = (node for node in saves if not (node.on_user or node.contest or node.alternative))
    return next((save_nodes.call_of(rules, situation, node) for node in plain), None)


def activity_rolls(rules: Ruleset, situation: Situation) -> Iterator[tuple[str, Plan | str]]:
    """What an activity will roll, node by node, each with its label. A DC or a condition is given as text."""
    activity, labels = situation.activity, set[str]()
    for node in filter(_is_known, (*activity.nodes[:1], *activity.after_hit, *activity.nodes[1:])):
        whose = " (self)" * (node.on_user and situation.weapon.affects != "self")
        if node.kind == "attack":
            yield TO_HIT, (to_hit := rules.attack_roll(situation))
            if activity.damage:
                yield "Damage", rules.damage_roll(_with_edges(situation, to_hit))
        elif node.contest:
            yield "Contest", " or ".join(node.contest)
        elif node.kind in SAVES:
            call = save_nodes.call_of(rules, situation, node)
            # The players' sight has a DC of 0 in place of one that is secret.
            yield f"{node.skill or node.ability[:3].upper()} {node.kind}", f"DC {call.dc or '?'}"
            if call.damage:
                yield "Damage" if activity.calls_saves else "On a failure", call.damage
        elif node.kind in _AMOUNTS:
            label = _AMOUNTS[node.kind] + whose
            case = f"{_CASE}{in_words(node.when)}" if node.when and label in labels else ""
            labels.add(label)
            yield label + case, amounts.plan_of(rules, situation, node)
        elif node.kind == "effect" and node.condition:
            yield f"Effect{whose}", node.condition


def attack_figures(rules: Ruleset, situation: Situation) -> Iterator[Figure]:
    for label, plan in activity_rolls(rules, situation):
        if isinstance(plan, str):
            yield Figure(label, plan)
        else:
            yield wording.plan_figure(label, plan, bonus_only=label == TO_HIT)
    if (times := aiming.repeats(situation.weapon)) > 1:
        yield Figure("Times", str(times))


def gist(rules: Ruleset, situation: Situation) -> str:
    """The first figures, in as few words as a small button holds."""
    words, times = [], ""
    for figure in attack_figures(rules, situation):
        if figure.label == "Times":
            times = f"{figure.value} × "
        elif figure.value.startswith("DC "):
            words.append(
                f"{figure.label.removesuffix(' save')} {figure.value.removeprefix('DC ')}".removesuffix(" ?")
            )
        elif _CASE not in figure.label:
            words.append(_IN_BRIEF.get(figure.label.removesuffix(" (self)"), "{}").format(figure.value))
    saves = (node for node in situation.activity.nodes if node.kind in SAVES)
    failures = (then.condition for node in saves for then in node.then if not then.when)
    shown = list(dict.fromkeys(filter(None, (*words, *failures))))[:2]
    return times + " · ".join(shown) if shown else ""


def _with_edges(situation: Situation, to_hit: Plan) -> Situation:
    """The damage may depend on the roll's advantage, which is known beforehand."""
    if not to_hit.reasons:
        return situation
    roll = Roll(0, "auto", reasons=to_hit.reasons)
    return replace(situation, attack=replace(situation.attack, roll=roll))
