"""A spell, a feature or an attack, to be read."""

import re
from collections.abc import Iterator

from domain import limits, names
from domain.engine.predicate_words import in_words
from domain.engine.ruleset import Ruleset
from domain.mechanics import repertoire
from domain.model.creatures import Creature, Weapon
from domain.model.formulas import as_used
from domain.model.state import Combatant, Fight
from projections import wording
from projections.entry_shapes import EntryText
from projections.views import summaries
from projections.wording import capital


def named(rules: Ruleset, fight: Fight, combatant: Combatant, name: str) -> Weapon:
    """A lasting spell is read as the spell, and not as its later use."""
    creature, entries = combatant.creature, dict[str, Weapon]()
    others = (one.entry for one in repertoire.usable(rules, fight, combatant))
    for entry in (*creature.repertoire, *creature.attacks, *others):
        entries.setdefault(entry.name, entry)
    return entries[names.pick(name, entries, "spell or feature", "not-found")]


def entry_text(rules: Ruleset, creature: Creature, entry: Weapon) -> EntryText:
    facts = tuple((label, value) for label, value in _facts(rules, creature, entry) if value)
    lines = summary(creature, entry)
    return EntryText(
        entry.name, subtitle(entry), facts, lines, entry.left, entry.notes, _is_used(creature, entry)
    )


def _is_used(creature: Creature, entry: Weapon) -> bool:
    return entry not in creature.repertoire or any(one.entry is entry for one in repertoire.own(creature))


def subtitle(entry: Weapon) -> str:
    if not entry.is_spell:
        return "Attack" if entry.is_attack_entry else "Feature"
    words = f"level {entry.level} {entry.school or 'spell'}" if entry.level else f"{entry.school} cantrip"
    return capital(words.strip()) + " (ritual)" * entry.ritual


def summary(creature: Creature, entry: Weapon) -> tuple[str, ...]:
    lines = [line for option in entry.option_names for line in _lines(creature, entry, option)]
    return (*lines, *_growth(creature, entry))


def _lines(creature: Creature, entry: Weapon, option: str) -> list[str]:
    lines = list(summaries.lines(as_used(entry, creature, option=option)))
    return [f"{capital(option)}. {' '.join(lines)}".strip()] if option else lines


def _growth(creature: Creature, entry: Weapon) -> Iterator[str]:
    """What the first slot that makes a difference changes, or one more of the cost."""
    usual = _sentences(as_used(entry, creature))
    ways: Iterator[tuple[str, Weapon]] = iter(())
    if entry.level and not entry.slot:
        slots = range(entry.level + 1, limits.SPELL_LEVEL + 1)
        ways = ((f"At level {slot}", as_used(entry, creature, slot=slot)) for slot in slots)
    elif entry.scaling and entry.scaling.by == "cost":
        more = sum(entry.cost.values()) + 1
        ways = iter([(f"Spending {more}", as_used(entry, creature, amount=more))])
    for heading, grown in ways:
        if changed := [line for line in _sentences(grown) if line not in usual]:
            yield f"{heading}. {' '.join(changed)}"
            return


def _sentences(used: Weapon) -> list[str]:
    return [sentence for line in summaries.lines(used) for sentence in re.split(r"(?<=\.) ", line)]


def _facts(rules: Ruleset, creature: Creature, entry: Weapon) -> Iterator[tuple[str, str]]:
    used = as_used(entry, creature)
    is_used = _is_used(creature, entry)
    yield "Takes", entry.casting_time or used.takes.replace("-", " ").replace("free", "no action") * is_used
    yield "Offered", summaries.chosen_at(entry.on)
    yield "Reaches", wording.reach_of(rules, used)
    lasts = summaries.lasting(used.duration).removeprefix("for ")
    yield "Lasts", ", ".join(filter(None, (lasts, "with concentration" * entry.concentration)))
    yield "Uses", uses(creature, entry)
    pools = rules.pools(creature)
    costs = [
        f"{n} {pools[name].label if name in pools else name.replace('_', ' ')}"
        for name, n in used.cost.items()
    ]
    yield "Spends", "" if entry.uses else names.listed(costs)
    yield "Only", ", ".join(filter(None, (in_words(entry.requires), "once a turn" * entry.once_a_turn)))


def uses(creature: Creature, entry: Weapon) -> str:
    counter = creature.counters.get(entry.pool) if entry.uses or entry.is_spell else None
    return "at will" if entry.at_will else f"{counter.maximum} per {counter.rest} rest" if counter else ""
