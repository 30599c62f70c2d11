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
from server.api import schema, wire
from server.api.admission import Admission
from server.api.idempotency import KEY_HEADER
from server.api.options import Options
from server.api.origin_middleware import OriginMiddleware
from server.api.routes import api, pages
from server.api.sites import Sites
from server.application.host import Host
from server.application.metering import TALLY


async def get_health(request: Request) -> Response:
    if TALLY.closed is not None or not await wire.host_of(request).ready():
        raise Refusal("unavailable", "Roundkeeper is stopping, or cannot read or write its store.")
    return wire.reply({"status": "ok"})


async def get_metrics(request: Request) -> Response:
    wire.require_key(request)
    # Here, because its library is slow to load and a laptop never needs it.
    from server.api import metrics

    return metrics.exposition(
        wire.host_of(request), wire.admission_of(request), request.headers.get("accept", "")
    )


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


def create_app(host: Host, admission: Admission, options: Options) -> ASGIApp:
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
    app.state.host, app.state.admission = host, admission
    return OriginMiddleware(app, admission, Sites(options))
