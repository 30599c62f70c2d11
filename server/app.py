"""The web application, wired to a host."""

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.middleware.cors import CORSMiddleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Mount, Route
from starlette.types import ASGIApp

from domain.refusal import Refusal, quoted
from server.hosting import schema
from server.hosting.commands import TALLY
from server.hosting.door import Door
from server.hosting.gate import Gate
from server.hosting.options import Options
from server.hosting.sites import Sites
from server.live.host import Host
from server.routes import api, pages, wire
from server.routes.repeats import KEY_HEADER


async def get_health(request: Request) -> Response:
    if TALLY.closed is not None or not await wire.host_of(request).ready():
        raise Refusal("unavailable", "Roundkeeper is stopping, or cannot read or write its store.")
    return wire.reply({"status": "ok"})


async def get_metrics(request: Request) -> Response:
    wire.require_key(request)
    # Here, because its library is slow to load and a laptop never needs it.
    from server.hosting import metrics

    return metrics.exposition(wire.host_of(request), wire.door_of(request), request.headers.get("accept", ""))


def _no_such_route(request: Request, error: Exception) -> Response:
    assert isinstance(error, HTTPException)
    code = "not-found" if error.status_code == 404 else "invalid"
    message = f"{error.detail}: {request.method} {quoted(request.scope['path'])}."
    response = wire.reply({"code": code, "message": message}, error.status_code)
    response.headers.update(error.headers or {})
    return response


ROUTES = [
    Route("/healthz", get_health),
    Route("/metrics", get_metrics),
    Mount(wire.API, routes=[*api.ROUTES, Route("/openapi.json", schema.get_schema)]),
]


def create_app(host: Host, door: Door, options: Options) -> ASGIApp:
    other_sites = Middleware(
        CORSMiddleware,
        allow_origins=options.allow_origin,
        allow_methods=["*"],
        allow_headers=["Authorization", KEY_HEADER],
        expose_headers=["Content-Disposition", "Retry-After"],
    )
    app = Starlette(
        routes=[*ROUTES, *pages.ROUTES],
        middleware=[Middleware(pages.CommonHeaders), *([other_sites] if options.allow_origin else [])],
        exception_handlers={
            Refusal: wire.refusal_reply,
            HTTPException: _no_such_route,
            ClientDisconnect: lambda request, _: Response(status_code=400),
            Exception: lambda request, _: wire.refusal_reply(request, wire.internal_fault()),
        },
    )
    app.state.host, app.state.door = host, door
    return Gate(app, door, Sites(options))
