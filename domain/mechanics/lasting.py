"""Entries that last: the concentration that they hold, the effect that shows them, and their `again`."""

from collections.abc import Sequence

from domain.engine.decision import Decision
from domain.engine.situation import Situation
from domain.mechanics import effects


def begin(decision: Decision, situations: Sequence[Situation]) -> str:
    """Gives the effect that those which the entry lays will end with, if there is one."""
    user, entry = situations[0].attacker, situations[0].weapon
    return effects.concentrate(decision, user.id, entry.name) if entry.concentration else ""
