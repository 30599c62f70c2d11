"""Random trees of nodes, and traits with random triggers, for the cast of a random fight."""

import random

from domain.engine.node_fields import MOMENTS
from tests.support.entries import (
    BURST,
    FORTITUDE,
    REGENERATION,
    effect,
    harm,
    node,
    save,
    trigger,
    with_trait,
)

_TESTS = ("target wounded", "not target bloodied", "target is foe", "not down")
_DURATIONS = ("1 round", "target end", "user start", "this turn", "fight", "none")


class Author:
    def __init__(self, seed):
        self.random = random.Random(seed)

    def _sometimes(self, **fields):
        return {name: value for name, value in fields.items() if self.random.random() < 0.15}

    def _effect(self, depth):
        pick = self.random.choice
        more = self._sometimes(
            until=[pick(MOMENTS)], escape=11, bonuses=[{"amount": "-@damage/4", "to": ["max-hit-points"]}]
        )
        if depth and self.random.random() < 0.5:
            more["triggers"] = [self.trigger(depth - 1)]
        return effect(pick(("", "prone", "poisoned", "stunned")), duration=pick(_DURATIONS), **more)

    def node(self, depth):
        pick = self.random.choice
        dice = pick(("1d4", "2", "@damage/2"))
        plain = (
            lambda: harm(dice),
            lambda: node(pick(("heal", "temp-hit-points", "revive")), dice=dice),
            lambda: self._effect(depth),
            lambda: node("end", **self._sometimes(conditions=["spells", "prone"])),
            lambda: node("remark", text="Look out."),
        )
        branching = (
            lambda: save(*self.nodes(depth - 1), otherwise=self.nodes(depth - 1)),
            lambda: save(harm("1d6"), *self.nodes(depth - 1)),
            lambda: node("attack", harm("1d6"), *self.nodes(depth - 1), otherwise=self.nodes(0)),
            lambda: node("overcome", *self.nodes(0), dice="4d10"),
        )
        made = pick((*plain, *branching) if depth else plain)()
        return made | self._sometimes(when=[pick(_TESTS)], on_user=made["kind"] != "attack")

    def nodes(self, depth):
        return [self.node(depth) for _ in range(self.random.randint(1, 2))]

    def trigger(self, depth):
        pick = self.random.choice
        target = pick(("self", "self", "other", "source", "near"))
        return trigger(pick(MOMENTS), *self.nodes(depth), target=target, **self._sometimes(once_a_turn=True))

    def gifted(self, creature):
        """The creature with one more attack, and a trait."""
        trick = {"name": "Trick", "nodes": self.nodes(2), **self._sometimes(area="cone", concentration=True)}
        known = self.random.choice((REGENERATION, (FORTITUDE,), (BURST,), ()))
        armed = creature | {"attacks": [*creature.get("attacks", ()), trick]}
        return with_trait(armed, "Knack", *known, self.trigger(1))


def with_random_entries(cast, seed):
    author = Author(seed)
    return [author.gifted(one) if isinstance(one, dict) and "name" in one else one for one in cast]
