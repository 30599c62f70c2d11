"""The collector: it finds the rules that are in play for a hook, and applies them in order.

A rule is declared by a rule system, or by one of its properties, features or conditions. Any number of
rules may be on one hook. `modifiers.py` and `triggers.py` list the hooks.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache, partial
from typing import Any, Concatenate, Generic, Literal, NamedTuple, ParamSpec, TypeVar

from domain.base import Data, memoized
from domain.model.creatures import rating
from domain.model.state import SURPRISED, Combatant, Effect

P = ParamSpec("P")
V = TypeVar("V")
A = TypeVar("A")

BASE, WRITTEN, EARLY, LATE, FINAL = -30, -20, -10, 20, 30
"""Values of `order`: a roll's own numbers, bonuses written in files and commands, and the finishing steps."""

On = Literal["holder", "other", "scene", "bonuses"]
"""Where a rule's source must be: on the creature that is asked about, on the other party, or on the scene.
A general rule that is on `bonuses` is in play only where something has written bonuses.
"""


class Rule(NamedTuple):
    hook: object
    apply: Callable[..., Any]
    order: int
    on: On
    declared: object


@dataclass(frozen=True)
class Condition:
    """One that `needs_source` has a rule that turns on who laid it, as a grapple does. One that is
    `fleeting` ends with the fight, even without a duration. Other rules can ask for its `traits`.
    In a fight that plays one of its `editions`, that condition takes its place. The table clears one
    that `ends_by_moving`, and so does a forecast.
    """

    about: str
    rules: tuple[Rule, ...] = ()
    incapacitates: bool = False
    levels_add: bool = False
    fleeting: bool = False
    ends_by_moving: bool = False
    wards_off: tuple[str, ...] = ()
    needs_source: bool = False
    traits: tuple[str, ...] = ()
    editions: "Mapping[str, Condition]" = field(default_factory=dict)

    @property
    def rules_of_any_edition(self) -> Iterable[Rule]:
        return dict.fromkeys(rule for each in (self, *self.editions.values()) for rule in each.rules)


@dataclass(frozen=True, eq=False, kw_only=True)
class Declarations:
    """All the rules of a system. A property or feature that is named "accurate N" takes a number."""

    general_rules: tuple[Rule, ...] = ()
    properties: Mapping[str, tuple[Rule, ...]] = field(default_factory=dict)
    features: Mapping[str, tuple[Rule, ...]] = field(default_factory=dict)
    conditions: Mapping[str, Condition] = field(default_factory=dict)

    def without(self, *dropped: object) -> tuple[Rule, ...]:
        """The general rules, less some that a system replaces. Each is named by itself or by its function."""
        return tuple(
            rule for rule in self.general_rules if rule not in dropped and rule.declared not in dropped
        )

    def has_feature(self, word: str) -> bool:
        return word in self.features or f"{word.rpartition(' ')[0]} N" in self.features

    def condition(self, name: str, edition: str = "") -> Condition:
        found = self.conditions.get(name, _FREE_TEXT)
        return found.editions.get(edition, found)

    def has_trait(self, combatant: Combatant, trait: str) -> bool:
        return any(trait in self.condition(e.name, combatant.edition).traits for e in combatant.effects)

    def is_fleeting(self, condition: str) -> bool:
        return self.condition(condition).fleeting

    def hindrance(self, combatant: Combatant, *, but: str = "") -> str:
        """What keeps this combatant from acting and reacting, if anything."""
        for effect in combatant.effects:
            if effect.name != but and self.condition(effect.name, combatant.edition).incapacitates:
                return effect.name
        return "defeated" if combatant.defeated else ""

    def is_incapacitated(self, combatant: Combatant) -> bool:
        """A surprised creature cannot act either, but keeps its concentration and its grip."""
        return bool(self.hindrance(combatant, but=SURPRISED))


_FREE_TEXT = Condition("")


class Source(Data, frozen=True):
    """What brings a rule into play. `level` is a condition's, or the N of a property or feature.

    A condition is `secret` if all its `effects` are, and a feature unless a player's character has it.
    """

    rules: Declarations
    label: str = ""
    level: int = 1
    secret: bool = False
    effects: tuple[Effect, ...] = ()


class Holder(Data, frozen=True):
    features: tuple[str, ...] = ()
    effects: tuple[Effect, ...] = ()
    is_played: bool = False
    edition: str = ""
    may_have_bonuses: bool = False


class InPlay(Data, frozen=True):
    """Everything that can bring a rule to one question. It is the key of the collector's cache."""

    holder: Holder = Holder()
    properties: tuple[str, ...] = ()
    other: Holder = Holder()
    scene: tuple[Effect, ...] = ()
    other_label: str = ""
    may_have_bonuses: bool = False

    @property
    def has_written_bonuses(self) -> bool:
        effects = (*self.holder.effects, *self.other.effects, *self.scene)
        is_listed = self.may_have_bonuses or self.holder.may_have_bonuses or self.other.may_have_bonuses
        return is_listed or any(effect.bonuses for effect in effects)


def holder(combatant: Combatant | None) -> Holder:
    if combatant is None:
        return Holder()
    creature = combatant.creature
    is_gifted = bool(creature.bonuses or creature.repertoire)
    return Holder(creature.features, combatant.effects, combatant.is_played, combatant.edition, is_gifted)


@cache
def _index(rules: Declarations, hooks: tuple[object, ...]) -> list[tuple[str, str, Rule]]:
    """The rules on these hooks, each with the kind and name of its source. Ties keep the declared order."""
    declared = [
        *(("system", "", rule) for rule in rules.general_rules),
        *(("property", name, rule) for name, own in rules.properties.items() for rule in own),
        *(("feature", name, rule) for name, own in rules.features.items() for rule in own),
        *(
            ("condition", name, rule)
            for name, own in rules.conditions.items()
            for rule in own.rules_of_any_edition
        ),
    ]
    return sorted((entry for entry in declared if entry[2].hook in hooks), key=lambda entry: entry[2].order)


@memoized
def collect(
    rules: Declarations, hooks: tuple[object, ...], in_play: InPlay
) -> tuple[tuple[int, Source, Callable[..., Any]], ...]:
    """The rules in play, in order, each with its place in the index and its source."""
    return tuple(
        (place, source, rule.apply)
        for place, (kind, name, rule) in enumerate(_index(rules, hooks))
        for source in _source(rules, kind, name, rule, in_play)
    )


def _source(rules: Declarations, kind: str, name: str, rule: Rule, in_play: InPlay) -> Iterator[Source]:
    on = rule.on
    if on == "bonuses":
        yield from [Source(rules)] * in_play.has_written_bonuses
        return
    party = {"holder": in_play.holder, "other": in_play.other, "scene": Holder(effects=in_play.scene)}[on]
    prefix = in_play.other_label if on == "other" else ""
    if kind == "system":
        yield Source(rules)
    elif kind == "condition":
        effects = tuple(effect for effect in party.effects if effect.name == name)
        if effects and rule in rules.condition(name, party.edition).rules:
            level = sum(effect.levels for effect in effects)
            yield Source(rules, prefix + name, level, all(effect.secret for effect in effects), effects)
    else:
        words, stem = party.features if kind == "feature" else in_play.properties, name.removesuffix(" N")
        if level := int(name in words) if stem == name else rating(words, stem):
            secret = kind == "feature" and not party.is_played
            yield Source(rules, prefix + stem.replace("-", " "), level, secret)


class Hook(Generic[P, V]):
    """A question to the rules. Its answer begins as `start` gives it, and each rule in play may change it.

    The rules of a hook that it `includes` apply to it too.
    """

    def __init__(self, start: Callable[P, V], in_play: Callable[P, InPlay], *includes: object) -> None:
        self._start, self._in_play, self._hooks = start, in_play, (self, *includes)

    def change(
        self, function: Callable[Concatenate[Source, V, P], V], *, order: int = 0, on: On = "holder"
    ) -> Rule:
        return Rule(self, function, order, on, function)

    def __call__(self, rules: Declarations, /, *args: P.args, **kwargs: P.kwargs) -> V:
        answer = self._start(*args, **kwargs)
        for _, source, apply in collect(rules, self._hooks, self._in_play(*args, **kwargs)):
            answer = apply(source, answer, *args, **kwargs)
        return answer

    def __get__(self, rules: Declarations, _: type) -> Callable[P, V]:
        """Named in the body of `Ruleset`, a hook is one of its methods, as a function would be."""
        return partial(self, rules)


class Sum(Hook[P, V], Generic[P, V, A]):
    """A hook that rules can add to. `join` puts one addition into the answer, with its source's label."""

    def __init__(
        self,
        start: Callable[P, V],
        in_play: Callable[P, InPlay],
        join: Callable[[Source, V, A], V],
        *includes: object,
    ) -> None:
        super().__init__(start, in_play, *includes)
        self._join = join

    def add(
        self,
        gives: A | Callable[Concatenate[Source, P], Iterable[A]],
        *,
        when: Callable[P, object] | None = None,
        order: int = 0,
        on: On = "holder",
    ) -> Rule:
        def apply(source: Source, answer: V, /, *args: P.args, **kwargs: P.kwargs) -> V:
            if when is None or when(*args, **kwargs):
                for addition in gives(source, *args, **kwargs) if callable(gives) else (gives,):
                    answer = self._join(source, answer, addition)
            return answer

        return Rule(self, apply, order, on, gives)
