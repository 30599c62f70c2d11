"""The routes of a fight's forecast. All are the DM's, and none changes or stores anything."""

import asyncio
from collections.abc import AsyncGenerator, AsyncIterator, Coroutine
from contextlib import aclosing
from typing import Any, Literal, TypeVar

import msgspec
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response, StreamingResponse
from starlette.types import Receive, Scope, Send

from domain import fields
from domain.playouts.assumptions import MOST_CAUGHT, Assumptions
from domain.refusal import Refusal
from projections.forecast.plan import FIGHTS, MOST_SEED, Plan
from projections.forecast.shapes import Forecast
from projections.shapes import View
from projections.updates.viewer import Viewer
from server import protocol
from server.api.routes.encounters import open_fight
from server.api.routing import DM, FIGHT, File, Routes
from server.api.wire import Problem, caller_of, host_of, number_in, parameter
from server.application.forecasts.forecaster import MOST_FIGHTS, plan_of
from server.application.open_fight import OpenFight
from server.application.open_table import OpenTable
from server.pacing import sliced

T = TypeVar("T")
routes = Routes()
_LINES = "application/x-ndjson"
_ENEMIES, _PARTY = ("spread", "focus"), ("spend", "save")
_PLAN = {
    "at": protocol.Position,
    "seed": int,
    "enemies": Literal[_ENEMIES],
    "party": Literal[_PARTY],
    "area": int,
}
_FORECAST, _REPLAY = _PLAN | {"fights": int}, _PLAN | {"number": int}


async def _plan(request: Request, open_table: OpenTable) -> tuple[OpenFight, Plan]:
    fight, _ = await open_fight(request, open_table)
    usual = Assumptions()
    assumptions = Assumptions(
        enemies=parameter(request, "enemies", fields.choice("tactic", *_ENEMIES), usual.enemies),
        party=parameter(request, "party", fields.choice("tactic", *_PARTY), usual.party),
        area=parameter(request, "area", fields.number(1, MOST_CAUGHT), usual.area),
    )
    seed = parameter(request, "seed", fields.number(0, MOST_SEED), 0)
    return fight, await sliced(plan_of, fight.game.timeline, number_in(request, "at"), assumptions, seed)


async def _growing(request: Request, open_table: OpenTable) -> AsyncGenerator[Forecast, None]:
    fights = parameter(request, "fights", fields.number(1, MOST_FIGHTS), FIGHTS)
    _, plan = await _plan(request, open_table)
    async with aclosing(host_of(request).forecaster.run(open_table.id, plan, fights)) as growing:
        async for forecast in growing:
            # The caller's link may have been revoked since the request began.
            open_table.caller(caller_of(request).token)
            yield forecast


async def _while_connected(request: Request, work: Coroutine[Any, Any, T]) -> T:
    """Cancels the work as soon as the client has gone."""

    async def gone() -> None:
        while (await request.receive())["type"] != "http.disconnect":
            pass

    working, watching = asyncio.create_task(work), asyncio.create_task(gone())
    try:
        await asyncio.wait((working, watching), return_when=asyncio.FIRST_COMPLETED)
        if not working.done():
            raise ClientDisconnect
        return working.result()
    finally:
        working.cancel()
        watching.cancel()


@routes.add(f"GET {FIGHT}/forecast", "The forecast, once all its fights are played", DM, query=_FORECAST)
async def get_forecast(request: Request, open_table: OpenTable) -> Forecast:
    async def last() -> Forecast:
        async for forecast in _growing(request, open_table):
            latest = forecast
        return latest

    return await _while_connected(request, last())


class _Progress(StreamingResponse):
    """A line for each forecast. However the reply ends, the forecast ends with it."""

    def __init__(self, first: Forecast, rest: AsyncGenerator[Forecast, None]) -> None:
        self._rest = rest
        # The header keeps nginx from holding the lines back.
        super().__init__(self._lines(first), headers={"X-Accel-Buffering": "no"}, media_type=_LINES)

    async def _lines(self, first: Forecast) -> AsyncIterator[bytes]:
        yield msgspec.json.encode(first) + b"\n"
        try:
            async for forecast in self._rest:
                yield msgspec.json.encode(forecast) + b"\n"
        except Refusal as refusal:
            yield msgspec.json.encode(Problem(refusal.code, refusal.message)) + b"\n"

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async with aclosing(self._rest):
            await super().__call__(scope, receive, send)


@routes.add(
    f"GET {FIGHT}/forecast/progress",
    "The forecast so far, line by line",
    DM,
    query=_FORECAST,
    reply=File((_LINES,), Forecast),
)
async def get_progress(request: Request, open_table: OpenTable) -> Response:
    growing = _growing(request, open_table)

    # The reply waits for its first line, so that a refusal still gets its status.
    async def first() -> Forecast:
        return await anext(growing)

    return _Progress(await _while_connected(request, first()), growing)


async def _replay(request: Request, open_table: OpenTable) -> Viewer:
    number = parameter(request, "number", fields.number(0, MOST_FIGHTS - 1), 0)
    fight, plan = await _plan(request, open_table)
    return await host_of(request).forecaster.replay(fight.id, plan, fight.game.timeline.rules, number)


@routes.add(
    f"GET {FIGHT}/forecast/replay",
    "The view of one of its fights",
    DM,
    query=_REPLAY | {"line": protocol.Position},
)
async def get_replay(request: Request, open_table: OpenTable) -> View:
    return await sliced((await _replay(request, open_table)).view, number_in(request, "line"))


@routes.add(f"GET {FIGHT}/forecast/timeline", "Where each turn of that fight began", DM, query=_REPLAY)
async def get_replay_marks(request: Request, open_table: OpenTable) -> protocol.Marks:
    viewer = await _replay(request, open_table)
    return protocol.Marks((await sliced(viewer.view)).position, await sliced(viewer.marks))
