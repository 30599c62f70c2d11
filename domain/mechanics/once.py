"""Effects that are good for one use."""

from collections.abc import Iterable

from domain.engine.bonuses import Borne
from domain.engine.decision import Decision
from domain.mechanics import effects


def use_up(decision: Decision, applied: Iterable[Borne]) -> None:
    """End each such effect that one of these bonuses came from."""
    for borne in applied:
        if borne.effect and borne.effect.once:
            effects.end(decision, borne.bearer.id, borne.effect, "used up")
