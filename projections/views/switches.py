"""The switches beside an attack or a spell: the table's word, and the choices that go with a casting."""

from collections.abc import Iterable, Iterator

from domain.base import memoized
from domain.engine import bonuses, predicates
from domain.engine.ruleset import Ruleset
from domain.mechanics import metamagic
from domain.model.activities import activity_of, every_node
from domain.model.creatures import Weapon
from domain.model.state import Combatant, Fight
from projections.entry_shapes import WordSwitch
from projections.views.summaries import capital

_ON_AN_ATTACK = frozenset(("attack", "weapon-attack", "damage", "attacks", "hit", "miss"))
_ON_A_SPELL = frozenset(("casting", "casts", "dc", "save-against", "healing"))


def switches(fight: Fight, rules: Ruleset, who: str) -> tuple[WordSwitch, ...]:
    user = fight.combatants[who]
    return (*_words(fight, user), *_choices(fight, rules, user))


def _said(tests: Iterable[str]) -> tuple[str, ...]:
    return predicates.named_by(tests, "said")


@memoized
def _own_words(entry: Weapon) -> tuple[str, ...]:
    """A choice that is made at a moment asks for no word beforehand, and a feature's bonuses are carried."""
    nodes = every_node((*entry.nodes, *(node for variant in entry.options for node in variant.nodes)))
    tests = [*entry.requires, *(test for node in nodes for test in node.when)]
    tests += [] if entry.feature else [test for bonus in entry.bonuses for test in bonus.when]
    return () if entry.on else _said(tests)


def _carried_words(fight: Fight, user: Combatant) -> list[tuple[tuple[str, ...], tuple[str, ...]]]:
    """The words that its bonuses and triggers ask for, each with its rolls or its moment."""
    triggers = [trigger for entry in user.creature.repertoire if entry.feature for trigger in entry.triggers]
    triggers += [trigger for effect in user.effects for trigger in effect.triggers]
    tested: list[tuple[tuple[str, ...], tuple[str, ...]]] = [((one.on,), one.when) for one in triggers]
    tested += [(borne.bonus.to, borne.bonus.when) for borne in bonuses.carried(fight, user)]
    return [(at, words) for at, tests in tested if (words := _said(tests))]


def _words(fight: Fight, user: Combatant) -> Iterator[WordSwitch]:
    creature, asked = user.creature, _carried_words(fight, user)
    granted = (action for effect in user.effects for action in effect.actions)
    found: dict[str, dict[str, None]] = {}
    for entry in (*creature.weapons, *creature.repertoire, *granted):
        own = [*_own_words(entry)]
        for at, words in asked:
            is_attack = not _ON_AN_ATTACK.isdisjoint(at) and activity_of(entry).rolls_to_hit
            own += words if is_attack or (entry.is_spell and not _ON_A_SPELL.isdisjoint(at)) else ()
        for word in own:
            found.setdefault(word, {})[entry.name] = None
    return (WordSwitch(word, capital(word), tuple(names)) for word, names in found.items())


def _choices(fight: Fight, rules: Ruleset, user: Combatant) -> Iterator[WordSwitch]:
    """A choice whose cost depends on the spell has a switch for each cost."""
    found: dict[tuple[str, str], tuple[Weapon, list[str]]] = {}
    spells = [entry for entry in user.creature.repertoire if entry.is_spell]
    for spell in spells if spells and metamagic.own(user) else ():
        for choice in metamagic.fitting(rules, fight, user, spell):
            cost = ", ".join(f"{amount} {pool.replace('_', ' ')}" for pool, amount in choice.cost.items())
            found.setdefault((choice.name, cost), (choice, []))[1].append(spell.name)
    for (name, cost), (choice, names) in found.items():
        more = any(bonus.does == "extra-target" for bonus in choice.bonuses)
        yield WordSwitch(name, name, tuple(names), cost, more, tuple(one.name for one in choice.options))
