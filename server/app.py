"""The web application, wired to a host."""

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Mount, Route

from domain.refusal import Refusal, quoted
from server.live.host import Host
from server.routes import api, pages, sockets, wire


async def _health(_: Request) -> Response:
    return wire.reply({"status": "ok"})


def _no_such_route(request: Request, error: Exception) -> Response:
    assert isinstance(error, HTTPException)
    code = "not-found" if error.status_code == 404 else "invalid"
    message = f"{error.detail}: {request.method} {quoted(request.scope['path'])}."
    response = wire.reply({"code": code, "message": message}, error.status_code)
    response.headers.update(error.headers or {})
    return response


def create_app(host: Host) -> Starlette:
    app = Starlette(
        routes=[
            Route("/healthz", _health),
            Mount("/api/v1", routes=[*api.ROUTES, *sockets.ROUTES]),
            *pages.ROUTES,
        ],
        middleware=[Middleware(pages.CommonHeaders)],
        exception_handlers={
            Refusal: wire.refusal_reply,
            HTTPException: _no_such_route,
            ClientDisconnect: lambda request, _: Response(status_code=400),
            Exception: lambda request, _: wire.refusal_reply(request, wire.internal_fault()),
        },
    )
    app.state.host = host
    return app
