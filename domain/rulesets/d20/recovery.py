"""What time and a long rest mend by the SRD's rules, beside hit points and counters."""

from domain.engine import triggers
from domain.engine.collector import Source
from domain.engine.decision import Decision
from domain.mechanics import damage
from domain.model.creatures import usual_hit_points
from domain.model.events import NumberSet
from domain.model.state import DEAD, ROUNDS_IN
from domain.rulesets.d20.editions import REVISED

_STABLE_FOR = 4 * ROUNDS_IN["hours"]
"""A stable creature wakes after 1d4 hours. No die is asked for, so the longest of those counts."""


def _come_round(_: Source, decision: Decision, who: str, rounds: int) -> None:
    sleeper = decision[who]
    if rounds >= _STABLE_FOR and sleeper.hit_points == 0 and sleeper.has("stable") and not sleeper.has(DEAD):
        damage.heal(decision, who, 1)


def _end_drain(_: Source, decision: Decision, who: str) -> None:
    sleeper = decision[who]
    most, usual = sleeper.max_hit_points, usual_hit_points(sleeper.creature)
    if sleeper.edition == REVISED and sleeper.is_character and most is not None and most < (usual or 0):
        decision.emit(NumberSet(who, "max_hit_points", usual or 0, most, reason="long rest"))


RULES = (triggers.TIME_PASSED.do(_come_round), triggers.LONG_REST.do(_end_drain))
