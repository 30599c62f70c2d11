"""The server's forecasts: how many may run at once, and the few fights that are being replayed."""

import asyncio
from collections import Counter, OrderedDict
from collections.abc import AsyncGenerator
from contextlib import aclosing

from msgspec.structs import replace

from domain.engine.ruleset import Ruleset
from domain.model.creatures import Creature
from domain.playouts.assumptions import Assumptions
from domain.playouts.parts import creatures_named
from domain.playouts.playout import require_two_sides
from domain.refusal import Refusal
from projections.audience import THE_DM
from projections.forecast.plan import Plan
from projections.forecast.replay import replayed
from projections.forecast.shapes import Forecast
from projections.updates.timeline import Timeline
from projections.updates.viewer import Viewer
from server.application.forecasts.batches import forecasts
from server.application.forecasts.pool import Pool, usable_cores
from server.pacing import sliced

MOST_FIGHTS = 10_000
MOST_COMBATANTS = 100
MOST_AT_A_TABLE = 4
MOST_AT_ONCE = 32
MOST_WORKERS = 8
_REPLAYS_KEPT = 8


def plan_of(timeline: Timeline, at: int | None, assumptions: Assumptions, seed: int) -> Plan:
    """Refuses a fight that cannot be forecast."""
    position, standing = timeline.at(THE_DM, at)
    fight = timeline.history.state(standing.head)
    if len(list(fight.present())) > MOST_COMBATANTS:
        raise Refusal("too-large", f"A forecast can have at most {MOST_COMBATANTS} combatants.")
    require_two_sides(fight, timeline.rules)
    return Plan(fight, position, assumptions, seed)


def with_library(plan: Plan, creatures: dict[str, Creature]) -> Plan:
    """A worker is sent only those that the fight names."""
    named = sorted(creatures_named(plan.fight) & creatures.keys())
    return replace(plan, library={name: creatures[name] for name in named})


class Forecaster:
    def __init__(self) -> None:
        self.pool = Pool(min(usable_cores(), MOST_WORKERS), low_priority=True)
        self._running: Counter[str] = Counter()
        self._replays: OrderedDict[tuple[object, ...], Viewer] = OrderedDict()
        self._replaying = asyncio.Lock()

    async def run(self, table_id: str, plan: Plan, fights: int) -> AsyncGenerator[Forecast, None]:
        if self._running[table_id] >= MOST_AT_A_TABLE:
            raise Refusal("too-fast", f"A table can run {MOST_AT_A_TABLE} forecasts at once. Wait for one.")
        if self._running.total() >= MOST_AT_ONCE:
            raise Refusal("too-fast", f"This server is running {MOST_AT_ONCE} forecasts. Try again soon.")
        self._running[table_id] += 1
        try:
            async with aclosing(forecasts(self.pool, plan, fights)) as growing:
                async for forecast in growing:
                    yield forecast
        finally:
            self._running -= Counter([table_id])

    async def replay(self, encounter_id: str, plan: Plan, rules: Ruleset, number: int) -> Viewer:
        """A replay asks for each position in turn, so the latest fights are kept."""
        key = encounter_id, plan.at, plan.assumptions, plan.seed, number, *plan.library.values()
        if key not in self._replays:
            async with self._replaying:
                if key not in self._replays:
                    self._replays[key] = Viewer(await sliced(replayed, plan, rules, number), THE_DM)
                if len(self._replays) > _REPLAYS_KEPT:
                    self._replays.popitem(last=False)
        self._replays.move_to_end(key)
        return self._replays[key]
