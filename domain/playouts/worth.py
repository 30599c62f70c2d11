"""What one use of an entry is likely to do to one target, by the odds of the rules."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from math import inf

from msgspec.structs import replace

from domain.dice import expressions
from domain.dice.chances import TooManyDiceError
from domain.engine import predicates
from domain.engine.facts import About
from domain.engine.ruleset import Ruleset
from domain.engine.situation import IncomingDamage, Situation, imagined
from domain.forecast import odds
from domain.mechanics import aiming, amounts, effects, save_nodes, using
from domain.model.activities import HARMFUL, SAVES, activity_of, every_node
from domain.model.creatures import Bonus, Node, Weapon
from domain.model.state import Circumstances, Combatant, Effect, Fight
from domain.refusal import Refusal

_OUT_OF_ACTION, _HAMPERED = 1.5, 0.3
"""The turns that a condition is taken to cost its bearer."""
LASTING = 2
"""The turns for which a zone, a summons or a form is taken to work."""
_BOONS = {
    **dict.fromkeys(("attack", "weapon-attack", "damage", "attacks", "actions"), 0.5),
    **dict.fromkeys(("armor-class", "attack-against"), 0.4),
    **dict.fromkeys(("save", "damage-against", "damage-taken"), 0.15),
}
"""The turns of its bearer that a bonus to each scope is taken to be worth."""
AGAINST = frozenset({"attack-against", "damage-against", "damage-taken"})


@dataclass(slots=True)
class Worth:
    """`harm` and `healing` are mean hit points, and `turns` those that the target loses.

    A `boon` is in turns that the target gains. `lays` and `cures` name conditions. So many creatures are
    `summoned`, and `form` is the node that gives the target another. One that `marks` its target
    makes it easier to hurt.
    """

    harm: float = 0
    healing: float = 0
    shielding: float = 0
    turns: float = 0
    ends_with_damage: bool = False
    marks: bool = False
    boon: float = 0
    summoned: int = 0
    form: Node | None = None
    restores: dict[str, float] = field(default_factory=dict)
    lays: set[str] = field(default_factory=set)
    cures: set[str] = field(default_factory=set)


def is_harmful(nodes: Iterable[Node]) -> bool:
    return any(node.kind in HARMFUL and not node.on_user for node in every_node(nodes))


def is_a_bane(rules: Ruleset, node: Node) -> bool:
    """Whether its bearer would rather be without the effect, as with a hunter's mark."""
    return not node.on_user and (
        rules.condition(node.condition).incapacitates
        or any(map(_hampers, node.bonuses))
        or any(is_harmful(trigger.nodes) for trigger in node.triggers)
    )


def _hampers(bonus: Bonus) -> bool:
    if bonus.does:
        return False
    lowers = bool(bonus.disadvantage) or bonus.amount.startswith("-")
    return lowers == AGAINST.isdisjoint(bonus.to)


def of_use(
    rules: Ruleset, empty: Fight, user: Combatant, entry: Weapon, target: Combatant, how: Circumstances
) -> Worth:
    """`empty` is a fight that holds only the settings."""
    pair = {"user": replace(user, id="user"), "target": replace(target, id="target")}
    fight = replace(empty, phase="running", round=1, combatants=pair)
    worth = Worth()
    # Dice that only their moment fills in, or too many to work out, count for nothing.
    with suppress(Refusal, TooManyDiceError):
        entry, said = using.as_loaded(rules, fight, pair["user"], entry, how)
        _add(worth, rules, imagined(fight, "user", entry, "target", said), activity_of(entry).nodes, 1)
        worth.harm *= aiming.repeats(entry)
        if entry.again and entry.again.takes != "action" and is_harmful(activity_of(entry.again).nodes):
            worth.boon = _BOONS["attacks"]
            worth.harm *= LASTING
    return worth


def _add(worth: Worth, rules: Ruleset, situation: Situation, nodes: Iterable[Node], chance: float) -> None:
    about = About(rules, situation.fight, situation.attacker, situation.target, situation=situation)
    for node in nodes:
        if node.when and predicates.failing(node.when, about):
            continue
        if node.kind == "attack":
            _attack(worth, rules, situation, chance)
        elif node.kind in SAVES:
            _save(worth, rules, situation, node, chance)
        elif node.kind == "effect":
            _effect(worth, rules, situation, node, chance)
        elif node.kind == "end":
            worth.cures.update(node.conditions)
        elif node.kind == "damage" and not node.on_user:
            worth.harm += chance * _mean_taken(rules, situation, node)
        elif node.kind == "heal":
            worth.healing += chance * _mean(rules, situation, node)
        elif node.kind == "temp-hit-points":
            worth.shielding += chance * _mean(rules, situation, node)
        elif node.kind == "restore":
            worth.restores[node.pool] = _mean(rules, situation, node) if node.dice else inf
        elif node.kind == "summon":
            worth.summoned += expressions.average(expressions.parse(node.dice or "1"))
        elif node.kind == "transform":
            worth.form = node
        elif node.kind == "overcome" and _mean(rules, situation, node) >= (situation.target.hit_points or 0):
            _add(worth, rules, situation, node.then, chance)


def _mean(rules: Ruleset, situation: Situation, node: Node) -> int:
    return expressions.average(amounts.plan_of(rules, situation, node).terms)


def _mean_taken(rules: Ruleset, situation: Situation, node: Node) -> int:
    terms, qualities = amounts.plan_of(rules, situation, node).terms, rules.qualities(situation.weapon)
    incoming = IncomingDamage(situation.target, qualities=qualities, fight=situation.fight)
    kinds = dict.fromkeys(term.type for term in terms)
    means = {kind: expressions.average(term for term in terms if term.type == kind) for kind in kinds}
    return sum(rules.mitigate(incoming, kind, max(0, mean)).taken for kind, mean in means.items())


def _attack(worth: Worth, rules: Ruleset, situation: Situation, chance: float) -> None:
    if (armor := rules.attack_armor(situation)) is None:
        return
    hit, _, damage = odds.of_attack(rules, situation, rules.attack_roll(situation), armor)
    if damage is None and situation.activity.damage:
        damage = hit * _mean_taken(rules, situation, Node("damage"))
    worth.harm += chance * float(damage or 0)
    _add(worth, rules, situation, situation.activity.after_hit, chance * float(hit))


def _save(worth: Worth, rules: Ruleset, situation: Situation, node: Node, chance: float) -> None:
    fails, rest = 0.5, node.then
    if not (node.on_user or node.contest):
        call = save_nodes.call_of(rules, situation, node)
        exact = odds.to_fail(rules.save_roll(situation.fight, situation.target, call), call.dc or 0)
        fails = float(exact)
        if (damage := odds.of_save(rules, situation.fight, situation.target, call, exact)) is not None:
            worth.harm += chance * float(damage)
            rest = tuple(one for one in node.then if one.kind != "damage")
    _add(worth, rules, situation, rest, chance * fails)


def _effect(worth: Worth, rules: Ruleset, situation: Situation, node: Node, chance: float) -> None:
    target, scopes = situation.target, {scope for bonus in node.bonuses for scope in bonus.to}
    laid = Effect("", node.condition, source="user", origin=situation.weapon)
    if node.condition and not node.on_user and effects.is_immune(rules, situation.fight, target, laid):
        return
    worth.lays.add(node.condition or situation.weapon.name.lower())
    if not any(bonus.does == "blocks" and "attack" in bonus.to for bonus in node.bonuses):
        helping = (scope for bonus in node.bonuses if not _hampers(bonus) for scope in bonus.to)
        worth.boon = max([worth.boon, *(_BOONS.get(scope, 0) for scope in helping)])
    condition = rules.condition(node.condition, target.edition)
    if condition.rules and not condition.incapacitates and situation.weapon.cost:
        # A condition that someone pays to give a friend must be a good one.
        worth.boon = max(worth.boon, _HAMPERED)
    if not node.on_user and (condition.incapacitates or condition.rules or scopes & _BOONS.keys()):
        worth.turns = max(worth.turns, chance * (_OUT_OF_ACTION if condition.incapacitates else _HAMPERED))
        worth.marks |= bool(scopes & AGAINST) and not condition.incapacitates
        worth.ends_with_damage |= "damaged" in node.until
    for trigger in node.triggers:
        if trigger.on in ("turn-start", "turn-end"):
            _add(
                worth,
                rules,
                situation,
                trigger.nodes,
                chance * (LASTING if situation.weapon.concentration else 1),
            )
    _add(worth, rules, situation, node.then, chance)
