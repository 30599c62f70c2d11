"""The program of a worker process: it reads batches from its parent, and writes back a tally of each."""

import gc
import os
import pickle
import sys
import threading
from functools import lru_cache
from queue import SimpleQueue

from domain.playouts.playout import Playout
from projections.forecast.plan import Plan
from projections.forecast.tally import Tally
from server import rules

Batch = tuple[bytes, range]
"""A pickled `Plan`, and the numbers of the fights to play."""

_PLANS_KEPT = 8


@lru_cache(maxsize=_PLANS_KEPT)
def _prepared(pickled_plan: bytes) -> tuple[Playout, int]:
    plan: Plan = pickle.loads(pickled_plan)
    return Playout(plan.fight, rules.stored(plan.fight.ruleset), plan.assumptions, plan.library), plan.seed


def _played(pickled_plan: bytes, numbers: range) -> Tally:
    playout, seed = _prepared(pickled_plan)
    tally = Tally(abilities=playout.abilities() if 0 in numbers else {})
    for number in numbers:
        tally.add(playout.result(seed, number))
    return tally


def _read(batches: SimpleQueue[Batch]) -> None:
    """The pipe closes however the parent ends, even by a kill. The worker then ends too, even in a fight."""
    try:
        with open(sys.stdin.fileno(), "rb", closefd=False) as pipe:
            while True:
                batches.put(pickle.load(pipe))
    finally:
        os._exit(0)


def _main() -> None:
    batches: SimpleQueue[Batch] = SimpleQueue()
    threading.Thread(target=_read, args=(batches,), daemon=True).start()
    # Nobody waits on a worker's pauses, and `server.pacing` would add asyncio to its start.
    gc.freeze()
    gc.set_threshold(100_000)
    while True:
        answer = pickle.dumps(_played(*batches.get()))
        try:
            sys.stdout.buffer.write(answer)
            sys.stdout.buffer.flush()
        except OSError:
            os._exit(0)


if __name__ == "__main__":
    _main()
