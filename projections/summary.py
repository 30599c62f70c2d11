"""The summary: a small, stable view for scripts and overlays."""

from collections.abc import Iterator
from itertools import islice

from domain.base import Document
from domain.model.history import Moment
from domain.model.state import DM
from domain.slicing import yielding
from projections.audience import Audience
from projections.secrecy import sight_of
from projections.updates.timeline import Timeline
from projections.views import initiative

ATTACKS = 200


def summary(timeline: Timeline, audience: Audience, at: int | None = None) -> Document:
    position, standing = timeline.replayed(audience, at)
    sight = sight_of(timeline.history.state(standing.head), timeline.rules, audience)
    turn = initiative.turn(sight)
    return {
        "position": position,
        "round": turn.round,
        "turn": sight.name(turn.acting[0]) if turn.acting and not turn.paused else turn.name,
        "combatants": [
            {
                "id": combatant.id,
                "name": combatant.name,
                "hit_points": combatant.hit_points,
                "health": sight.health(combatant.id),
                "temp_hit_points": sight.temp_hit_points(combatant.id),
                "conditions": list(dict.fromkeys(effect.name for effect in combatant.effects)),
                "pools": {gauge.name: gauge.value for gauge in initiative.pools(sight, combatant)},
                "loaded": combatant.loaded,
                "supplies": combatant.supplies,
            }
            for combatant in yielding(sight.fight.combatants[who] for who in sight.in_order())
            if combatant.place == "present"
        ],
        "attacks": list(islice(_attacks_latest_first(timeline, standing.head, audience), ATTACKS))[::-1],
        "prompts": [
            {
                "id": prompt.id,
                "for": DM if prompt.who == DM else sight.name(prompt.who),
                "kind": prompt.kind,
                "dice": [f"d{sides}" for sides in prompt.dice],
                "options": [option.value for option in prompt.options if option.value],
            }
            for prompt in sight.prompts(audience)
        ],
    }


def _attacks_latest_first(timeline: Timeline, head: Moment, audience: Audience) -> Iterator[Document]:
    corrected: set[str] = set()
    for moment in yielding(head.back()):
        logged = timeline.log_lines(moment.action.number, audience)
        corrected.update(logged.corrected)
        for v in reversed(logged.verdicts):
            if v.attack not in corrected:
                yield {"attacker": v.attacker, "target": v.target, "total": v.total, "outcome": v.outcome}
