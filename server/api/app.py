"""The web application, wired to a host."""

from collections.abc import Collection
from importlib import import_module
from inspect import signature
from pkgutil import iter_modules

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.middleware.cors import CORSMiddleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Mount, Route
from starlette.types import ASGIApp

from domain.base import Document
from domain.refusal import Refusal, quoted
from server.api import routes, wire
from server.api.admission import Admission
from server.api.idempotency import KEY_HEADER
from server.api.options import Options
from server.api.origin_middleware import OriginMiddleware
from server.api.routes import pages
from server.api.routing import ANYONE, HOST, Operation
from server.api.routing import OPERATIONS as OPERATIONS
from server.api.sites import Sites
from server.application.host import Host


def _no_such_route(request: Request, error: Exception) -> Response:
    assert isinstance(error, HTTPException)
    code = "not-found" if error.status_code == 404 else "invalid"
    message = f"{error.detail}: {request.method} {quoted(request.scope['path'])}."
    return wire.reply({"code": code, "message": message}, error.status_code, error.headers)


async def _arguments(request: Request, operation: Operation, wanted: Collection[str]) -> Document:
    """For a handler: its query parameters, and whichever of the other arguments it names.

    The operation's `who` is checked here, so that no handler can forget it.
    """
    known: Document = {"request": request, "host": request.app.state.host, **request.path_params}
    if operation.who == HOST:
        wire.admission_of(request).require_key(request.scope, wire.bearer(request))
    elif operation.who != ANYONE:
        open_table, caller = await wire.enter(request, operation.who)
        known |= {"open_table": open_table, "caller": caller}
        if "fight" in wanted:
            known["audience"] = audience = open_table.audience(caller)
            known["fight"] = await open_table.fight_for(audience, known["encounter"])
    if "body" in wanted:
        known["body"] = wire.decoded(await wire.content_of(request, operation.most_bytes), operation.body)
    return {name: known[name] for name in wanted if name in known} | wire.query_of(request, operation.query)


def _route(name: str, operation: Operation) -> Route:
    wanted = signature(operation.handler).parameters

    async def endpoint(request: Request) -> Response:
        answer = await operation.handler(**await _arguments(request, operation, wanted))
        return answer if isinstance(answer, Response) else wire.reply({} if answer is None else answer)

    method, path = name.split()
    return Route(path.removeprefix(wire.API), endpoint, methods=[method])


# Importing a module of routes enters them in `OPERATIONS`.
for _module in iter_modules(routes.__path__):
    import_module(f"{routes.__name__}.{_module.name}")
API_ROUTES = [_route(name, operation) for name, operation in OPERATIONS.items() if wire.API in name]
ROUTES = [
    *(_route(name, operation) for name, operation in OPERATIONS.items() if wire.API not in name),
    Mount(wire.API, routes=API_ROUTES),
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
