"""The routes of a fight's forecast. All are the DM's, and none changes or stores anything."""

import asyncio
from collections.abc import AsyncGenerator, AsyncIterator, Awaitable
from contextlib import aclosing, suppress
from typing import Any, TypeVar

import msgspec
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response, StreamingResponse
from starlette.types import Receive, Scope, Send

from domain import fields
from domain.playouts.assumptions import MOST_CAUGHT, Assumptions
from domain.playouts.parts import creatures_named
from domain.refusal import Refusal
from projections.forecast.plan import FIGHTS, MOST_SEED, Plan
from projections.forecast.shapes import Forecast
from projections.shapes import View
from projections.updates.viewer import Viewer
from server import protocol
from server.api.routing import DM, FIGHT, File, route
from server.api.wire import POSITION, Problem
from server.application.forecasts.forecaster import MOST_FIGHTS, plan_of, with_library
from server.application.host import Host
from server.application.open_fight import OpenFight
from server.application.open_table import OpenTable
from server.application.screens import Caller
from server.pacing import sliced

T = TypeVar("T")
_LINES = "application/x-ndjson"
_PLAN = {
    "at": POSITION,
    "seed": fields.number(0, MOST_SEED),
    "enemies": fields.choice("tactic", "spread", "focus"),
    "party": fields.choice("tactic", "spend", "save"),
    "area": fields.number(1, MOST_CAUGHT),
}
_FORECAST = _PLAN | {"fights": fields.number(1, MOST_FIGHTS)}
_REPLAY = _PLAN | {"number": fields.number(0, MOST_FIGHTS - 1)}


async def _plan(
    open_table: OpenTable, fight: OpenFight, at: int | None = None, seed: int = 0, **assumed: Any
) -> Plan:
    timeline = fight.game.timeline
    plan = await sliced(plan_of, timeline, at, Assumptions(**assumed), seed)
    if await sliced(creatures_named, plan.fight):
        # A library that cannot be read only leaves its creatures out, and the forecast says so.
        with suppress(Refusal):
            creatures = await open_table.library.to_summon(plan.fight, timeline.rules, for_dm=True)
            plan = await sliced(with_library, plan, creatures)
    return plan


async def _growing(
    host: Host, open_table: OpenTable, caller: Caller, fight: OpenFight, fights: int = FIGHTS, **query: Any
) -> AsyncGenerator[Forecast, None]:
    plan = await _plan(open_table, fight, **query)
    async with aclosing(host.forecaster.run(open_table.id, plan, fights)) as growing:
        async for forecast in growing:
            # The caller's link may have been revoked since the request began.
            open_table.caller(caller.token)
            yield forecast


async def _while_connected(request: Request, work: Awaitable[T]) -> T:
    """Cancels the work as soon as the client has gone."""

    async def gone() -> None:
        while (await request.receive())["type"] != "http.disconnect":
            pass

    working, watching = asyncio.ensure_future(work), asyncio.create_task(gone())
    try:
        await asyncio.wait((working, watching), return_when=asyncio.FIRST_COMPLETED)
        if not working.done():
            raise ClientDisconnect
        return working.result()
    finally:
        working.cancel()
        watching.cancel()


@route(f"GET {FIGHT}/forecast", "The forecast, once all its fights are played", DM, query=_FORECAST)
async def get_forecast(
    request: Request, host: Host, open_table: OpenTable, caller: Caller, fight: OpenFight, **query: Any
) -> Forecast:
    async def last() -> Forecast:
        async for forecast in _growing(host, open_table, caller, fight, **query):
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


@route(
    f"GET {FIGHT}/forecast/progress",
    "The forecast so far, line by line",
    DM,
    query=_FORECAST,
    reply=File((_LINES,), Forecast),
)
async def get_progress(
    request: Request, host: Host, open_table: OpenTable, caller: Caller, fight: OpenFight, **query: Any
) -> Response:
    growing = _growing(host, open_table, caller, fight, **query)

    # The reply waits for its first line, so that a refusal still gets its status.
    return _Progress(await _while_connected(request, anext(growing)), growing)


async def _replay(
    host: Host, open_table: OpenTable, fight: OpenFight, number: int = 0, **query: Any
) -> Viewer:
    return await host.forecaster.replay(
        fight.id, await _plan(open_table, fight, **query), fight.game.timeline.rules, number
    )


@route(
    f"GET {FIGHT}/forecast/replay",
    "The view of one of its fights",
    DM,
    query=_REPLAY | {"line": POSITION},
)
async def get_replay(
    host: Host, open_table: OpenTable, fight: OpenFight, line: int | None = None, **query: Any
) -> View:
    return await sliced((await _replay(host, open_table, fight, **query)).view, line)


@route(f"GET {FIGHT}/forecast/timeline", "Where each turn of that fight began", DM, query=_REPLAY)
async def get_replay_marks(
    host: Host, open_table: OpenTable, fight: OpenFight, **query: Any
) -> protocol.Marks:
    viewer = await _replay(host, open_table, fight, **query)
    return protocol.Marks((await sliced(viewer.view)).position, await sliced(viewer.marks))
