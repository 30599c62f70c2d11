"""One forecast: its fights are shared out in batches, and its report grows as they come back."""

import asyncio
import pickle
from collections.abc import AsyncGenerator
from time import perf_counter

from projections.forecast.plan import Plan
from projections.forecast.report import report
from projections.forecast.shapes import Forecast
from projections.forecast.tally import Tally
from server import rules
from server.application.forecasts.pool import Pool
from server.pacing import sliced

_BATCH_SECONDS = 0.1
_REPORT_SECONDS = 0.15
_MOST_GROWTH = 4


async def forecasts(pool: Pool, plan: Plan, fights: int) -> AsyncGenerator[Forecast, None]:
    """The forecast so far, several times a second. The last has all the fights.

    No more batches are asked for than there are workers, and none once this generator is closed. The first
    ones are of a single fight, so that a first picture comes quickly however slow the fight is.
    """
    pickled_plan, tally = pickle.dumps(plan), Tally()
    system = rules.stored(plan.fight.ruleset)
    playing: set[asyncio.Task[tuple[Tally, float]]] = set()
    given, size, due = 0, 1, 0.0
    try:
        while tally.fights < fights:
            while given < fights and len(playing) < pool.size:
                # The last batches shrink, so that the workers finish together.
                count = max(1, min(size, (fights - given) // pool.size))
                playing.add(asyncio.create_task(pool.play(pickled_plan, range(given, given + count))))
                given += count
            if tally.fights and perf_counter() >= due:
                due = perf_counter() + _REPORT_SECONDS
                yield await sliced(report, plan, system, tally, fights)
            done, _ = await asyncio.wait(playing, return_when=asyncio.FIRST_COMPLETED)
            for task in done:
                playing.remove(task)
                part, seconds = task.result()
                tally.merge(part)
                size = int(part.fights * min(_MOST_GROWTH, _BATCH_SECONDS / seconds))
        yield await sliced(report, plan, system, tally, fights)
    finally:
        for task in playing:
            if not task.cancel() and not task.cancelled():
                # Reading a second failure keeps asyncio from logging it.
                task.exception()
