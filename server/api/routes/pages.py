"""The screens' files, and the headers of every reply."""

import mimetypes
from pathlib import Path

from starlette.datastructures import MutableHeaders
from starlette.middleware import Middleware
from starlette.middleware.gzip import GZipMiddleware
from starlette.requests import Request
from starlette.responses import FileResponse, PlainTextResponse, Response
from starlette.routing import Route
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp, Message, Receive, Scope, Send

STATIC = Path(__file__).parents[2] / "static"
_ASSETS = StaticFiles(directory=STATIC / "assets", check_dir=False)
_POLICY = (
    "default-src 'self'; connect-src 'self' ws://{0} wss://{0}; img-src 'self' blob: data:; "
    "base-uri 'none'; form-action 'self'; frame-ancestors 'self'"
)

# Some Windows machines have these registered as plain text.
for _type, _suffix in (("text/javascript", ".js"), ("text/css", ".css"), ("image/svg+xml", ".svg")):
    mimetypes.add_type(_type, _suffix)


async def page(request: Request) -> Response:
    if not (STATIC / "index.html").exists():
        return PlainTextResponse("The screens are not built. Start Roundkeeper with scripts/run.", 503)
    # Older browsers do not count a socket to the same host as 'self'.
    host = "".join(c for c in request.url.netloc if c.isalnum() or c in ".-:[]")
    return FileResponse(STATIC / "index.html", headers={"Content-Security-Policy": _POLICY.format(host)})


async def asset(request: Request) -> Response:
    return await _ASSETS.get_response(request.path_params["name"], request.scope)


class CommonHeaders:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                # An asset's name holds a hash of its content.
                lasting = scope["path"].startswith("/assets/") and message["status"] == 200
                headers = MutableHeaders(scope=message)
                headers.setdefault(
                    "Cache-Control", "public, max-age=31536000, immutable" if lasting else "no-store"
                )
                headers["X-Content-Type-Options"] = "nosniff"
                headers["Referrer-Policy"] = "no-referrer"
            await send(message)

        await self._app(scope, receive, send_with_headers if scope["type"] == "http" else send)


ROUTES = [
    *(Route(path, page) for path in ("/", "/dm", "/player", "/table", "/join", "/watch")),
    Route("/assets/{name}", asset, middleware=[Middleware(GZipMiddleware)]),
]
