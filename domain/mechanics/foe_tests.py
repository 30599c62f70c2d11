"""Tests of a foe whose answer the players may not know, such as of its type.

No refusal, button or offer depends on one. The entry is paid for, and does nothing to a foe that fails it.
"""

from collections.abc import Iterable
from typing import Any

from msgspec.structs import replace

from domain.engine import facts, predicates
from domain.engine.decision import Decision
from domain.engine.predicate_words import in_words
from domain.engine.predicates import About, Clause
from domain.engine.ruleset import Ruleset
from domain.model import formulas
from domain.model.creatures import Bonus, Node, Weapon
from domain.model.state import Combatant, Fight

_OF_THE_STAT_BLOCK = frozenset({"immune", "senses", "pool", "sustains", "lately", *facts.CREATURE_NUMBERS})
_PLAIN_TO_SEE = ("size", "sizes larger")
_SIDES = frozenset({"foe", "friend", "ally", "self", "source"})


def is_secret(rules: Ruleset, fight: Fight, test: str) -> bool:
    return any(c.party == "target" and _is_secret(rules, fight, c) for c in predicates.clauses(test))


def _is_secret(rules: Ruleset, fight: Fight, clause: Clause) -> bool:
    if clause.word == "is":
        return not _SIDES.issuperset(clause.names)
    if clause.word == "has":
        # Any other name may be a trait's.
        return not all(name in rules.conditions or name.endswith(" from me") for name in clause.names)
    if clause.word in ("wounded", "bloodied", "down"):
        return bool(fight.settings["enemy_health"] == "nothing")
    return clause.word in _OF_THE_STAT_BLOCK and clause.word not in _PLAIN_TO_SEE


def open_tests(rules: Ruleset, fight: Fight, tests: Iterable[str]) -> tuple[str, ...]:
    return tuple(test for test in tests if not is_secret(rules, fight, test))


def as_seen(foe: Combatant) -> Combatant:
    return replace(foe, effects=tuple(effect for effect in foe.effects if not effect.secret))


def as_hoped(rules: Ruleset, fight: Fight, entry: Weapon) -> Weapon:
    """A reaction as if the foe, and the level of the foe's spell, passed every secret test."""

    def known(tests: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(test for test in open_tests(rules, fight, tests) if "spell level" not in test)

    def hoped(part: Any) -> Any:
        return replace(part, when=known(part.when)) if isinstance(part, Node | Bonus) and part.when else part

    return replace(entry, requires=known(entry.requires), nodes=formulas.changed(entry.nodes, hoped))


def is_spared(decision: Decision, entry: Weapon, about: About) -> bool:
    """Whether the foe fails what an entry that is being used requires. Only the DM is told."""
    test = "" if decision.forced else predicates.failing(entry.requires, about)
    if test:
        who = about.other.id or about.bearer.id
        decision.flag(who, f"is not affected by {entry.name}, which works only {in_words([test])}.")
    return bool(test)
