"""The switches beside an attack or a spell: the table's word, and the choices that go with a casting."""

from collections.abc import Iterator

from domain.engine.ruleset import Ruleset
from domain.mechanics import metamagic, repertoire, said
from domain.model.creatures import Weapon
from domain.model.state import Combatant, Fight
from projections import wording
from projections.entry_shapes import WordSwitch
from projections.wording import capital


def switches(fight: Fight, rules: Ruleset, who: str) -> tuple[WordSwitch, ...]:
    user = fight.combatants[who]
    return (*_words(fight, rules, user), *_choices(fight, rules, user))


def _words(fight: Fight, rules: Ruleset, user: Combatant) -> Iterator[WordSwitch]:
    """A choice that is made at a moment asks for no word beforehand."""
    asking, found = said.asking(fight, user), dict[str, tuple[str, list[str]]]()
    own = (*repertoire.own(user.creature), *repertoire.granted(user))
    usable = (one.entry for one in (repertoire.usable(rules, fight, user) if asking else own))
    for entry in (*user.creature.weapons, *(entry for entry in usable if not entry.on)):
        for words, cause in said.offered(rules, fight, user, entry, asking).items():
            found.setdefault(words, (cause, []))[1].append(entry.name)
    return (WordSwitch(words, capital(words), tuple(names), cause) for words, (cause, names) in found.items())


def _choices(fight: Fight, rules: Ruleset, user: Combatant) -> Iterator[WordSwitch]:
    """A choice whose cost depends on the spell has a switch for each cost."""
    found: dict[tuple[str, str], tuple[Weapon, list[str]]] = {}
    spells = [entry for entry in user.creature.repertoire if entry.is_spell]
    for spell in spells if spells and metamagic.own(user) else ():
        for choice in metamagic.fitting(rules, fight, user, spell):
            cost = wording.cost_words(choice.cost)
            found.setdefault((choice.name, cost), (choice, []))[1].append(spell.name)
    for (name, cost), (choice, names) in found.items():
        more = any(bonus.does == "extra-target" for bonus in choice.bonuses)
        options, most = tuple(one.name for one in choice.options), metamagic.most_targets(choice)
        yield WordSwitch(
            name, name, tuple(names), cost, more, options, most, choice.affects == "foe" and most > 0
        )
