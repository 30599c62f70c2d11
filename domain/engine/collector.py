"""The collector: it finds the rules that are in play for a hook, and applies them in order.

A rule is declared by a rule system, or by one of its properties, features or conditions. Any number of
rules may be on one hook. `modifiers.py` and `triggers.py` list the hooks.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from types import MethodType
from typing import Any, Concatenate, Generic, Literal, NamedTuple, ParamSpec, TypeVar

from domain.base import Data, memoized
from domain.engine.situation import NOBODY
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


class InPlay(Data, frozen=True, eq=False):
    """Everything that can bring a rule to one question. The rules of the `other` get `other_label`."""

    holder: Combatant = NOBODY
    properties: tuple[str, ...] = ()
    other: Combatant = NOBODY
    scene: tuple[Effect, ...] = ()
    other_label: str = ""
    may_have_bonuses: bool = False

    def has_written_bonuses(self) -> bool:
        one, other = self.holder.creature, self.other.creature
        if self.may_have_bonuses or one.bonuses or one.repertoire or other.bonuses or other.repertoire:
            return True
        effects = self.holder.effects + self.other.effects + self.scene
        return bool(effects) and any(effect.bonuses for effect in effects)


Found = tuple[int, Source, Callable[..., Any]]
"""A rule in play: its place in the order of application, its source and its function."""
_Named = dict[str, list[tuple[int, Rule]]]


class Index:
    """One system's rules on some hooks, by what brings them into play. Ties keep the declared order.

    A question reads only the sources that have a rule here, so a view is not drawn again for the others.
    """

    def __init__(self, rules: Declarations, hooks: tuple[object, ...]) -> None:
        self._rules = rules
        self._always: tuple[Found, ...] = ()
        self._for_bonuses: tuple[Found, ...] = ()
        self._named: dict[tuple[str, On], _Named] = {}
        conditions = {name: own.rules_of_any_edition for name, own in rules.conditions.items()}
        kinds = {"property": rules.properties, "feature": rules.features, "condition": conditions}
        declared = [("system", "", rule) for rule in rules.general_rules]
        declared += [
            (kind, name, rule) for kind in kinds for name in kinds[kind] for rule in kinds[kind][name]
        ]
        own = sorted(
            (entry for entry in declared if entry[2].hook in hooks), key=lambda entry: entry[2].order
        )
        for place, (kind, name, rule) in enumerate(own):
            if rule.on == "bonuses":
                self._for_bonuses += ((place, Source(rules), rule.apply),)
            elif kind == "system":
                self._always += ((place, Source(rules), rule.apply),)
            else:
                self._named.setdefault((kind, rule.on), {}).setdefault(name, []).append((place, rule))

    def collect(self, in_play: InPlay) -> Sequence[Found]:
        """The rules in play, in order."""
        more = self._for_bonuses if self._for_bonuses and in_play.has_written_bonuses() else ()
        for key in self._named:
            kind, on = key
            party, prefix = (in_play.other, in_play.other_label) if on == "other" else (in_play.holder, "")
            if kind == "condition":
                if effects := in_play.scene if on == "scene" else party.effects:
                    more += self._of_effects(self._named[key], effects, party, prefix)
            elif kind == "property":
                if in_play.properties:
                    more += self._of_words(key, in_play.properties, prefix, False)
            elif words := party.creature.features:
                more += self._of_words(key, words, prefix, not party.is_played)
        return sorted(self._always + more) if more else self._always

    def _of_effects(
        self, named: _Named, effects: tuple[Effect, ...], party: Combatant, prefix: str
    ) -> tuple[Found, ...]:
        found: tuple[Found, ...] = ()
        for name in named.keys() & [effect.name for effect in effects]:
            own = tuple([effect for effect in effects if effect.name == name])
            level, secret = sum(effect.levels for effect in own), all(effect.secret for effect in own)
            source = Source(self._rules, prefix + name, level, secret, own)
            of_edition = self._rules.condition(name, party.edition).rules
            found += tuple([(place, source, rule.apply) for place, rule in named[name] if rule in of_edition])
        return found

    @memoized
    def _of_words(
        self, key: tuple[str, On], words: tuple[str, ...], prefix: str, secret: bool
    ) -> tuple[Found, ...]:
        found: tuple[Found, ...] = ()
        for name, own in self._named[key].items():
            stem = name.removesuffix(" N")
            if level := int(name in words) if stem == name else rating(words, stem):
                source = Source(self._rules, prefix + stem.replace("-", " "), level, secret)
                found += tuple([(place, source, rule.apply) for place, rule in own])
        return found


index_of = cache(Index)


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
        for _, source, apply in index_of(rules, self._hooks).collect(self._in_play(*args, **kwargs)):
            answer = apply(source, answer, *args, **kwargs)
        return answer

    def __set_name__(self, _: type, name: str) -> None:
        self._name = name

    def __get__(self, rules: Declarations, _: type) -> Callable[P, V]:
        """Named in the body of `Ruleset`, a hook is one of its methods. Each system binds it once."""
        method = vars(rules)[self._name] = MethodType(self.__call__, rules)
        return method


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
