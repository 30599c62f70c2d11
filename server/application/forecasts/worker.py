"""What a worker process does: it plays a batch of the fights of a pickled `Plan`."""

import pickle
from functools import lru_cache

from domain.playouts.playout import Playout
from projections.forecast.plan import Plan
from projections.forecast.tally import Tally
from server import rules

_PLANS_KEPT = 8


@lru_cache(maxsize=_PLANS_KEPT)
def _prepared(pickled_plan: bytes) -> tuple[Playout, int]:
    plan: Plan = pickle.loads(pickled_plan)
    return Playout(plan.fight, rules.stored(plan.fight.ruleset), plan.assumptions, plan.library), plan.seed


def played(pickled_plan: bytes, numbers: range) -> Tally:
    playout, seed = _prepared(pickled_plan)
    tally = Tally(abilities=playout.abilities() if 0 in numbers else {})
    for number in numbers:
        tally.add(playout.result(seed, number))
    return tally
