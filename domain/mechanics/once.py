"""Effects that are good for one use, and features that are good for one in each turn."""

from collections.abc import Iterable

from domain.engine.bonuses import Borne
from domain.engine.decision import Decision
from domain.mechanics import effects
from domain.model.events import ActionSpent


def use_up(decision: Decision, applied: Iterable[Borne]) -> None:
    """Use up each such effect or feature that one of these bonuses came from."""
    for borne in applied:
        if borne.effect and borne.effect.once:
            effects.end(decision, borne.bearer.id, borne.effect, "used up")
        elif borne.once_a_turn and (borne.bearer.id, borne.once_a_turn) not in decision.fight.spent_this_turn:
            decision.emit(ActionSpent(borne.bearer.id, borne.once_a_turn, for_this_turn=True))
