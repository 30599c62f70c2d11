"""The table's word: what only the table can see, such as an ally beside the target. See the test `said`."""

from collections.abc import Iterable, Iterator, Sequence

from domain import names
from domain.base import Data, memoized
from domain.engine import bonuses, predicates
from domain.engine.decision import Decision
from domain.engine.predicates import About
from domain.engine.ruleset import Ruleset
from domain.model.activities import SAVES, activity_of, every_node
from domain.model.creatures import Bonus, Node, Trigger, Weapon
from domain.model.state import Combatant, Fight
from domain.refusal import Refusal

ALLY_BESIDE = "ally beside the target"
"""The one word that a forecast, which has no map, can say for itself."""
_SAID = "said"
_OF_THE_ENTRY = frozenset({"weapon", "unarmed", "spell", "cantrip", "with", "property", "school"})
_AS_USER = {"attack": ("attacks", "hit", "miss"), "casting": ("casts",), "damage": ("deals-damage", "fells")}
_AS_TARGET = {
    "attack": ("attack-against", "armor-class", "attacked", "is-hit"),
    "damage": ("damage-against", "damage-taken", "damaged"),
    "dc": ("save",),
}


class Asking(Data, frozen=True):
    """A bonus or a trigger that asks for `words`. `at` are its scopes, or its moment."""

    name: str
    words: tuple[str, ...]
    at: tuple[str, ...]
    when: tuple[str, ...]
    secret: bool


def _in_nodes(nodes: Iterable[Node]) -> tuple[str, ...]:
    return predicates.named_by((test for node in every_node(nodes) for test in node.when), _SAID)


@memoized
def _in_entry(entry: Weapon) -> tuple[str, ...]:
    tests = (*entry.requires, *(test for bonus in entry.bonuses for test in bonus.when))
    nodes = (*entry.nodes, *(node for variant in entry.options for node in variant.nodes))
    return predicates.named_by(tests, _SAID) + _in_nodes(nodes)


@memoized
def _bears_on(entry: Weapon) -> frozenset[str]:
    """The scopes of the bonuses that a use of the entry can meet."""
    activity = activity_of(entry)
    nodes = (*activity.nodes, *(node for variant in entry.options for node in variant.nodes))
    kinds = {
        "check" if node.kind == "check" and node.on_user else "dc" if node.kind in SAVES else node.kind
        for node in every_node(nodes)
    }
    beside = {
        "heal": "healing",
        "dc": "save-against",
        "attack": "attack" if activity.is_spell else "weapon-attack",
    }
    return frozenset(
        {*kinds, *(beside[kind] for kind in kinds & beside.keys()), "casting" * activity.is_spell}
    )


def asking(fight: Fight, who: Combatant) -> list[Asking]:
    """All that a combatant bears which asks for the table's word."""

    def of_bonus(bonus: Bonus, secret: bool) -> Asking:
        return Asking(bonus.name, predicates.named_by(bonus.when, _SAID), bonus.to, bonus.when, secret)

    def of_trigger(name: str, trigger: Trigger, secret: bool) -> Asking:
        words = predicates.named_by(trigger.when, _SAID) + _in_nodes(trigger.nodes)
        return Asking(name, words, (trigger.on,), trigger.when, secret)

    is_foreign = not who.is_played
    found = [of_bonus(b.bonus, b.secret or is_foreign) for b in bonuses.carried(fight, who) if b.bonus.when]
    for entry in who.creature.repertoire:
        found += [of_trigger(entry.name, one, is_foreign) for one in entry.triggers if entry.feature]
    for effect in who.effects:
        found += [of_trigger(effect.name, one, effect.secret or is_foreign) for one in effect.triggers]
    return [one for one in found if one.words]


def _could_hold(tests: Iterable[str], about: About) -> bool:
    """Only the tests of the entry itself are settled before it is aimed."""
    settled = (t for t in tests if all(clause.word in _OF_THE_ENTRY for clause in predicates.clauses(t)))
    return predicates.holds(settled, about)


def _met(found: Iterable[Asking], at: Iterable[str], about: About) -> Iterator[tuple[str, str]]:
    places = set(at)
    for one in found:
        if not places.isdisjoint(one.at) and _could_hold(one.when, about):
            yield from ((words, one.name) for words in one.words)


def offered(
    rules: Ruleset, fight: Fight, user: Combatant, entry: Weapon, own: Sequence[Asking]
) -> dict[str, str]:
    """The words that could matter to a use of the entry, each with the name of what asks for it."""
    found = dict.fromkeys(_in_entry(entry), entry.name)
    if own:
        scopes = _bears_on(entry)
        at = (*scopes, *(moment for scope in scopes for moment in _AS_USER.get(scope, ())))
        found.update(_met(own, at, About(rules, fight, user, entry=entry)))
    return found | {option.value: option.label for option in rules.words(user, entry)}


def read(
    decision: Decision, typed: Sequence[str], user: Combatant, entry: Weapon, targets: Sequence[Combatant]
) -> tuple[str, ...]:
    """The words that were meant. A player can say only those that the players know to be asked for."""

    def known(who: Combatant) -> list[Asking]:
        return [one for one in asking(decision.fight, who) if decision.by_dm or not one.secret]

    rules, fight = decision.rules, decision.fight
    words = offered(rules, fight, user, entry, known(user))
    at = [place for scope in _bears_on(entry) for place in _AS_TARGET.get(scope, ())]
    for target in targets:
        words.update(_met(known(target), at, About(rules, fight, target, user, entry=entry)))
    words |= {entry.name: "" for entry in user.creature.repertoire if entry.on == "casting"}
    if not words:
        raise Refusal("invalid", f"Nothing that can be said with --with bears on {entry.name}.")
    return tuple(dict.fromkeys(names.pick(one, words, "switch", "invalid") for one in typed))
